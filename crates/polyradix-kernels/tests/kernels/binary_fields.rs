//! The binary fields on every kernel against shift-and-add on big integers.

use crate::{random_bits, two_to};
use num_bigint::BigUint;
use polyradix_formulas::{Arithmetic, BinaryArithmetic, Canonical, Field};
use polyradix_kernels::binary::{Gf2m, Poly, tail};
use polyradix_kernels::{ConstantTime, Cpu, Tier};
use polyradix_limbs::{from_big, to_big};

fn check<const M: u32, const H: usize>() {
    let modulus: BigUint = tail(M).iter().chain([&M]).map(|&e| two_to(e)).sum();
    let reduce = |a: BigUint| {
        (M.into()..a.bits()).rev().fold(a, |a, i| if a.bit(i) { a ^ (&modulus << (i - u64::from(M))) } else { a })
    };
    let product = |a: &BigUint, b: &BigUint| {
        reduce((0..b.bits()).filter(|&i| b.bit(i)).fold(BigUint::ZERO, |sum, i| sum ^ (a << i)))
    };
    let (bits, mut rng) = (128 * H as u32, fastrand::Rng::with_seed(4));
    let mut values = vec![0u32.into(), 1u32.into(), modulus.clone(), &modulus << (bits - M - 1), two_to(bits) - 1u32];
    values.extend([two_to(M) - 1u32, two_to(M), two_to(bits - 1), two_to(64), two_to(127)]);
    values.extend((0..8).map(|_| random_bits(&mut rng, bits.into())));
    for (tier, _) in Tier::ALL {
        let f = Gf2m::<H>::new::<M>(Cpu::new(tier));
        let value = |a: Poly<H>| to_big(&f.export(&a));
        for x in &values {
            let a = f.import(&from_big(x));
            assert_eq!(value(a), reduce(x.clone()));
            assert_eq!(f.is_zero(&a), value(a) == BigUint::ZERO);
            assert_eq!(value(f.sqr(&a)), product(x, x));
            assert_eq!(product(&value(f.inv(&a)), x), u32::from(!f.is_zero(&a)).into());
            assert_eq!(value(f.inv_secret(&a)), value(f.inv(&a)));
            for y in &values {
                let b = f.import(&from_big(y));
                assert_eq!(value(f.add(&a, &b)), reduce(x ^ y));
                assert_eq!(value(f.mul(&a, &b)), product(x, y));
                assert_eq!(f.mul2([&a, &b], [&b, &b]).map(value), [product(x, y), product(y, y)]);
                let (mut two, mut three) = ([a, b], [b, f.one(), a]);
                f.square_each(&mut two, 2);
                f.square_each(&mut three, 2);
                let [a4, b4] = [a, b].map(|c| value(f.sqr(&f.sqr(&c))));
                assert_eq!((two.map(value), three.map(value)), ([a4.clone(), b4.clone()], [b4, 1u32.into(), a4]));
            }
        }
    }
}

#[test]
fn all_five() {
    check::<163, 2>();
    check::<233, 2>();
    check::<283, 3>();
    check::<409, 4>();
    check::<571, 5>();
}
