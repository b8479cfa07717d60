//! Arithmetic modulo a prime, and square roots, against big integers.

use crate::{random_bits, two_to};
use num_bigint::BigUint;
use polyradix_engine::curve::SquareRoots;
use polyradix_engine::erased;
use polyradix_engine::formulas::{Arithmetic, Canonical};
use polyradix_engine::kernels::{Cpu, Modular, Tier};
use polyradix_engine::limbs::{from_big, to_big};

fn primes() -> impl Iterator<Item = BigUint> {
    let below = [(64, 59), (127, 1), (255, 19), (256, 189), (320, 197), (521, 1), (768, 825u32)];
    let small = [3u32, 5, 17, 65_537].map(BigUint::from).into_iter().chain([two_to(224) - two_to(96) + 1u32]);
    small.chain(below.map(|(bits, gap)| two_to(bits) - gap))
}

fn numbers(p: &BigUint) -> Vec<BigUint> {
    let mut rng = fastrand::Rng::with_seed(3);
    (0..12).map(|_| random_bits(&mut rng, p.bits()) % p).chain([0u32.into(), 1u32.into(), p - 1u32, p >> 1]).collect()
}

#[test]
fn residues_agree_with_big_integers() {
    for (p, tier) in primes().flat_map(|p| [(p.clone(), Tier::Portable), (p, Tier::Native)]) {
        let (f, numbers) = (erased::residues(&p, Cpu::new(tier)), numbers(&p));
        let mut inverses: Vec<_> = numbers.iter().map(from_big).collect();
        f.invert_each_vartime(&mut inverses);
        for (x, inverse) in numbers.iter().zip(inverses) {
            assert_eq!([f.inverse(&from_big(x)), inverse], [from_big(&x.modinv(&p).unwrap_or_default()); 2]);
            for y in &numbers {
                let (a, b, long) = (&from_big(x), &from_big(y), (x << 1000u32) + y * &p + two_to(900) - 1u32);
                let results = [f.sum(a, b), f.difference(a, b), f.product(a, b), f.reduce(&long.to_u64_digits())];
                assert_eq!(results.map(|words| to_big(&words)), [x + y, x + &p - y, x * y, long].map(|n| n % &p));
            }
        }
        assert_eq!(to_big(&f.reduce(&[])), BigUint::ZERO);
    }
}

#[test]
fn a_square_has_a_root_and_nothing_else_has() {
    for p in primes() {
        let f = Modular::<12>::new(&p, Cpu::new(Tier::Native), None);
        let roots = SquareRoots::new(&f);
        for x in numbers(&p) {
            let is_square = x.modpow(&(&p >> 1), &p) <= 1u32.into();
            let root = roots.sqrt(f.el(f.import(&from_big(&x))));
            assert_eq!(root.map(|root| to_big(&f.export(&root.sqr().v))), is_square.then_some(x));
        }
    }
}
