//! The constant-time reader of numbers against the ordinary one.

use crate::{assert_refused, integer};
use num_bigint::BigInt;
use polyradix::internal;
use polyradix::text::Radix;
use polyradix::{Curve, Point};

/// Both readers refuse the text, or both give one product.
fn agree(p: &Point, text: &str, radix: Radix) -> bool {
    let expected = radix.parse_scalar(text).ok().map(|k| p.mul_vartime(&k));
    let read = || radix.parse_secret(text).ok();
    assert_eq!(read().map(|k| k.times(p)), expected, "{text:?}");
    assert_eq!(read().map(|k| k.shortened(p.curve()).times(p)), expected, "{text:?}");
    expected.is_some()
}

#[test]
fn the_same_texts_are_numbers() {
    let (g, mut rng) = (Curve::named("secp160r1").unwrap().generator().unwrap(), fastrand::Rng::with_seed(13));
    let pieces: Vec<_> =
        "0|1|9|a|F|07|5c|123456789|0x|0X|1x|x|-|+|−| |:|\n|\t|\u{a0}|.|/|@|G|`|g|é".split('|').collect();
    let mut numbers = 0;
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        numbers += usize::from(agree(&g, &text, if rng.bool() { Radix::Hex } else { Radix::ByPrefix }));
    }
    assert!(numbers > 1000, "{numbers}");
}

#[test]
fn long_and_negative_numbers_give_the_same_products() {
    let unproven = Curve::weierstrass(&97.into(), &2.into(), &3.into()).unwrap();
    let named =
        ["P-256", "secp160r1", "P-521", "Ed25519", "BLS12-381", "K-163"].map(|name| Curve::named(name).unwrap());
    for curve in named.into_iter().chain([unproven]) {
        let count = curve.point_count().map_or(100.into(), |count| integer(&count));
        let powers = [64, 256, 264, 1000].map(|bits| (BigInt::from(1) << bits) - 1);
        let near_count = [&count - 1, count.clone(), &count + 1, 2 * &count - 1, &count * &count + 3];
        // The samples need not lie in the subgroup.
        for p in internal::sample_points(&curve).into_iter().take(2).chain(curve.generator()) {
            for k in powers.iter().chain(&near_count) {
                assert!(
                    agree(&p, &format!("{k}"), Radix::ByPrefix) && agree(&p, &format!("-0x00{k:X}"), Radix::ByPrefix)
                );
            }
        }
    }
}

#[test]
fn the_limit_is_on_the_value() {
    let (g, limit) = (Curve::named("P-256").unwrap().generator().unwrap(), BigInt::from(1) << 16_384);
    let greatest: BigInt = &limit - 1;
    for text in [format!("{greatest}"), format!("0x{greatest:x}"), format!("{}7", "0".repeat(60_000))] {
        assert!(agree(&g, &text, Radix::ByPrefix));
    }
    for text in [format!("{limit}"), format!("0x{limit:x}"), format!("0x{limit:x}{}", "0".repeat(5000))] {
        assert_refused(Radix::ByPrefix.parse_secret(&text).map(drop), "16384 bits");
    }
}
