//! The two ways of halving a scalar, against big integers.

use crate::{random_bits, two_to};
use num_bigint::{BigInt, BigUint};
use polyradix_engine::curve::Affine;
use polyradix_engine::limbs::{from_big, resize, to_big};
use polyradix_engine::multiply::{glv::Endomorphism, half};
use polyradix_engine::signed::Signed;

fn value(k: &Signed) -> BigInt {
    BigInt::from(to_big(&k.limbs)) * if k.negative { -1 } else { 1 }
}

fn below(n: &BigUint) -> Vec<BigUint> {
    let mut rng = fastrand::Rng::with_seed(21);
    let random = (0..500).map(|_| random_bits(&mut rng, n.bits()) % n);
    random
        .chain(
            (0..n.bits() as u32).step_by(7).flat_map(|bits| [two_to(bits) - 1u32, n - two_to(bits), n >> (bits + 1)]),
        )
        .collect()
}

#[test]
fn a_ratio_is_exact_and_nearly_always_short() {
    for n in [two_to(255) - 19u32, two_to(448) - two_to(224) - 1u32] {
        for (i, k) in below(&n).into_iter().enumerate() {
            let [r, f] = half::ratio(&from_big(&k), &from_big(&n)).each_ref().map(value);
            assert_eq!((&f * BigInt::from(k) - &r) % BigInt::from(n.clone()), BigInt::ZERO);
            assert!((1..n.bits()).contains(&f.bits()));
            assert!(i >= 500 || r.bits().max(f.bits()) <= n.bits() / 2 + 4);
        }
    }
}

#[test]
fn an_endomorphism_splits_every_long_scalar_in_half() {
    for n in [
        two_to(127) - 1u32,
        two_to(255) - 19u32,
        two_to(384) - two_to(128) - two_to(96) + two_to(32) - 1u32,
        two_to(383) - 31u32,
    ] {
        let (lambda, g) = (std::cell::RefCell::new(BigInt::ZERO), Affine::new(resize(&[1]), resize(&[1])));
        let found = Endomorphism::new(&7u32.into(), &n, &g, |k| (lambda.replace(k.clone().into()), g).1);
        assert_eq!(found.is_some(), &n % 3u32 == 1u32.into());
        for (endomorphism, k) in found.iter().flat_map(|e| below(&n).into_iter().map(move |k| (e, -BigInt::from(k)))) {
            let Some([a, b]) = endomorphism.split(&(&k).into()).map(|halves| halves.each_ref().map(value)) else {
                assert!(k.bits() <= n.bits() / 2);
                continue;
            };
            assert!(a.bits().max(b.bits()) <= n.bits() / 2 + 2);
            assert_eq!((a + b * &*lambda.borrow() - k) % BigInt::from(n.clone()), BigInt::ZERO);
        }
    }
}
