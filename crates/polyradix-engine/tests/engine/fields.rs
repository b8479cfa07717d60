//! Every prime field on every kernel against big integers, on limbs chosen to stress carries.

use crate::{random_bits, two_to};
use num_bigint::BigUint;
use polyradix_engine::field::crandall::{Crandall, ED25519, SECP256K1};
use polyradix_engine::field::kernel::{Kernel, P256_PRIME, Portable};
use polyradix_engine::field::{Montgomery, P256, PrimeField, SquareRoots, fold, invert_all};
use polyradix_engine::limbs::{from_big, to_big};

/// Integers below `bound`: its neighbours, p's, powers of two, and mixtures of extreme limbs.
fn awkward(p: &BigUint, bound: &BigUint) -> Vec<BigUint> {
    let mut rng = fastrand::Rng::with_seed(1);
    let limbs = [0, 1, u64::MAX, u64::MAX - 1, 1 << 63, 0xffff_ffff, 1 << 32, 0xffff_ffff_0000_0000, (1 << 52) - 1];
    let mut values: Vec<BigUint> = (0..3u32).flat_map(|d| [d.into(), p + d, p - d, bound - d, (p >> 1) + d]).collect();
    values.extend((1..bound.bits() as u32).step_by(61).map(two_to));
    for _ in 0..40 {
        let mixture: Vec<u64> = (0..p.bits().div_ceil(64)).map(|_| rng.choice(limbs).unwrap()).collect();
        values.extend([to_big(&mixture), random_bits(&mut rng, bound.bits())]);
    }
    values.into_iter().map(|value| value % bound).collect()
}

/// `bound` limits the limbs that the field accepts as an element.
fn check<F: PrimeField<Elem = [u64; N]>, const N: usize>(f: &F, bound: &BigUint) {
    let p = &f.modulus();
    let unscale = to_big(&f.one()).modinv(p).unwrap();
    let value = |a: [u64; N]| {
        assert!(to_big(&a) < *bound);
        let value = to_big(&a) * &unscale % p;
        assert_eq!(to_big(&f.export(&a)), value);
        assert_eq!(f.is_zero(&a), value == BigUint::ZERO);
        value
    };
    let elements: Vec<[u64; N]> = awkward(p, bound).iter().map(from_big).collect();
    let mut inverses = elements.clone();
    invert_all(f, &mut inverses);
    let roots = SquareRoots::new(f);
    assert!([BigUint::from(1u32), two_to(64 * N as u32) % p].contains(&to_big(&f.one())));
    for (a, batched) in elements.iter().zip(inverses) {
        let x = &value(*a);
        assert_eq!(value(f.import(&from_big(x))), *x);
        assert_eq!(value(f.sqr(a)), x * x % p);
        assert_eq!(value(f.half(a)) * 2u32 % p, *x);
        assert_eq!(value(f.inv(a)), x.modinv(p).unwrap_or_default());
        assert_eq!(value(batched), x.modinv(p).unwrap_or_default());
        assert_eq!(value(f.el(*a).inv_secret().v), x.modinv(p).unwrap_or_default());
        assert_eq!(value(f.el(*a).pow(x).v), x.modpow(x, p));
        let is_square = x.modpow(&(p >> 1), p) <= 1u32.into();
        assert_eq!(roots.sqrt(f.el(*a)).map(|root| value(root.sqr().v)), is_square.then(|| x.clone()));
        for b in &elements {
            let y = &value(*b);
            assert_eq!(value(f.add(a, b)), (x + y) % p);
            assert_eq!(value(f.sub(a, b)), (x + p - y) % p);
            assert_eq!(value(f.mul(a, b)), x * y % p);
        }
    }
}

fn primes() -> Vec<BigUint> {
    let below = |bits, gap: u32| two_to(bits) - gap;
    let small = [5u32, 17, 65_537].map(BigUint::from);
    let special = [to_big(&P256_PRIME), two_to(224) - two_to(96) + 1u32];
    let large = [(127, 1), (255, 19), (256, 189), (384, 317), (512, 569), (521, 1), (576, 789), (768, 825)];
    small.into_iter().chain(special).chain(large.map(|(bits, gap)| below(bits, gap))).collect()
}

fn check_kernel(kernel: impl Kernel) {
    check(&P256(kernel), &two_to(256));
    check(&Crandall::<_, SECP256K1>(kernel), &two_to(256));
    check(&Crandall::<_, ED25519>(kernel), &two_to(256));
    macro_rules! tuned {
        ($($Prime:ident)*) => {$(
            check(&Montgomery::with_fold(&fold::$Prime::prime(), kernel, fold::$Prime), &fold::$Prime::prime());
        )*};
    }
    tuned!(P224 P256 P384 P448 P521);
    check(&Montgomery::<7, _>::new(&fold::P448::prime(), kernel), &fold::P448::prime());
    for p in &primes() {
        match p.bits() {
            ..=256 => check(&Montgomery::<4, _>::new(p, kernel), p),
            257..=384 => check(&Montgomery::<6, _>::new(p, kernel), p),
            385..=512 => check(&Montgomery::<8, _>::new(p, kernel), p),
            513..=576 => check(&Montgomery::<9, _>::new(p, kernel), p),
            _ => check(&Montgomery::<12, _>::new(p, kernel), p),
        }
    }
}

#[test]
fn portable_kernel() {
    check_kernel(Portable);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::*;
    use polyradix_engine::field::form::{CRANDALL, SPARSE_P256, SPARSE_P448, SPARSE_P521};
    use polyradix_engine::field::kernel::Adx;
    use polyradix_engine::field::lanes::{Ifma, Lanes};
    use polyradix_engine::field::vertical::{LANES, Vertical, Zmm};
    use polyradix_engine::registry;
    use polyradix_engine::{cpu::Tier, field::Field, field::splat::BITS};

    #[test]
    fn adx_kernel() {
        let Some(adx) = Adx::detect() else { return eprintln!("skipped: this CPU has no ADX") };
        check_kernel(adx);
    }

    fn check_lanes<const L: usize, const FORM: u32>(ifma: Ifma, p: &BigUint) -> bool {
        let Some(f) = Lanes::<L, FORM>::new(ifma, p) else { return false };
        let factors = awkward(p, &(p * 16u32));
        for a in factors.chunks_exact(4) {
            for b in &factors {
                let load = |n: &BigUint| f.load(&Lanes::<L, FORM>::digits(&n.to_u64_digits()));
                // Subtracting and adding leaves limbs of both signs.
                let products =
                    f.mul([0, 1, 2, 3].map(|i| (load(&a[i]), f.p(7) - load(&(p * 7u32 + 1u32)) + load(&(b + 1u32)))));
                for (a, product) in a.iter().zip(products) {
                    let value = to_big(&Lanes::<L, FORM>::words::<12>(&f.store(product)));
                    assert!(value <= p + (p >> 8));
                    assert!(&value % p != BigUint::ZERO || f.may_be_zero(product));
                    assert_eq!((value << Lanes::<L, FORM>::SHIFT) % p, a * b % p);
                }
            }
        }
        true
    }

    /// Elements take every value below 2p, and each lane has its own.
    fn check_vertical<const L: usize>(ifma: Ifma, p: &BigUint) -> bool {
        let Some(f) = Vertical::<L>::new(ifma, p, registry::modular(p, Tier::Portable)) else { return false };
        let (raw, unscale) = (awkward(p, &(p * 2u32)), two_to((BITS * L) as u32).modinv(p).unwrap());
        let element = |start: usize| {
            let mut limbs = f.zero();
            for (i, lane) in (0..L).flat_map(|i| (0..LANES).map(move |lane| (i, lane))) {
                let [limb] = from_big(&((&raw[(start + lane) % raw.len()] >> (BITS * i)) % two_to(BITS as u32)));
                limbs[i].lanes_mut()[lane] = limb;
            }
            limbs
        };
        let values = |a: [Zmm; L]| {
            let value = |lane: usize| {
                assert!(a.iter().all(|limb| limb.lanes()[lane] >> BITS == 0));
                let whole: BigUint = (0..L).map(|i| BigUint::from(a[i].lanes()[lane]) << (BITS * i)).sum();
                assert!(whole < p * 2u32);
                whole * &unscale % p
            };
            (0..LANES).map(value).collect::<Vec<_>>()
        };
        for a in (0..raw.len()).step_by(LANES).map(element) {
            let x = values(a);
            let expect = |result, rule: &dyn Fn(usize) -> BigUint| {
                assert!(values(result).into_iter().eq((0..LANES).map(|i| rule(i) % p)))
            };
            assert!(f.export_each(&a).iter().zip(&x).all(|(words, x)| to_big(words) == *x));
            assert_eq!(f.is_zero(&a), x.contains(&BigUint::ZERO));
            expect(f.import_each(&|lane| from_big(&x[lane])), &|i| x[i].clone());
            expect(f.sqr(&a), &|i| &x[i] * &x[i]);
            expect(f.half(&a), &|i| &x[i] * (p / 2u32 + 1u32));
            expect(f.inv(&a), &|i| x[i].modinv(p).unwrap_or_default());
            for b in (0..raw.len()).map(element) {
                let y = values(b);
                expect(f.add(&a, &b), &|i| &x[i] + &y[i]);
                expect(f.sub(&a, &b), &|i| &x[i] + p - &y[i]);
                expect(f.mul(&a, &b), &|i| &x[i] * &y[i]);
            }
        }
        true
    }

    #[test]
    fn one_number_in_each_lane() {
        let Some(ifma) = Ifma::detect() else { return eprintln!("skipped: this CPU has no AVX-512 IFMA") };
        for p in &primes() {
            let fitted = check_vertical::<5>(ifma, p) || check_vertical::<8>(ifma, p) || check_vertical::<11>(ifma, p);
            assert_eq!(fitted, p.bits() <= 570);
        }
        assert!(check_vertical::<9>(ifma, &fold::P448::prime()));
    }

    #[test]
    fn ifma_lanes() {
        let Some(ifma) = Ifma::detect() else { return eprintln!("skipped: this CPU has no AVX-512 IFMA") };
        assert!(check_lanes::<5, SPARSE_P256>(ifma, &to_big(&P256_PRIME)));
        assert!(check_lanes::<5, CRANDALL>(ifma, &(two_to(255) - 19u32)));
        assert!(check_lanes::<5, CRANDALL>(ifma, &(two_to(256) - SECP256K1)));
        assert!(check_lanes::<9, SPARSE_P448>(ifma, &fold::P448::prime()));
        assert!(check_lanes::<11, SPARSE_P521>(ifma, &fold::P521::prime()));
        for p in &primes() {
            let fitted = check_lanes::<5, 0>(ifma, p)
                || check_lanes::<8, 0>(ifma, p)
                || check_lanes::<10, 0>(ifma, p)
                || check_lanes::<11, 0>(ifma, p);
            assert_eq!(fitted, p.bits() <= 556);
        }
    }
}
