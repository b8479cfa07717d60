//! The traits of `ff`.

use super::{array, same_scalar, scalar_hex};
use crate::random::Seeded;
use polyradix::ff::{BatchInvert, FromUniformBytes, PrimeField, PrimeFieldBits};

/// Every operation whose result the traits fix, on two scalars.
fn results<K: PrimeField>(a: K, b: K) -> Vec<(&'static str, Option<String>)> {
    let of = |k: K| Some(scalar_hex(k));
    let mut inverses = [a, b, a + b];
    inverses.iter_mut().batch_invert();
    vec![
        ("sum", of(a + b)),
        ("difference", of(a - b)),
        ("product", of(a * b)),
        ("negative", of(-a)),
        ("double", of(a.double())),
        ("square", of(a.square())),
        ("cube", of(a.cube())),
        ("half", of(a * K::TWO_INV)),
        ("power", of(a.pow([0xfeed_0000_0000_0001]) + b.pow_vartime([3, 1]))),
        ("sum of all", of([a, b, a].iter().sum())),
        ("product of all", of([a, b, a].iter().product())),
        ("inverse", a.invert().into_option().and_then(of)),
        ("inverses", Some(inverses.map(scalar_hex).concat())),
        ("selected", of(K::conditional_select(&a, &b, b.is_odd()))),
        ("tests", Some(format!("{:?}", [a.is_zero(), a.is_odd(), a.is_even(), a.ct_eq(&b)].map(bool::from)))),
    ]
}

fn digits(modulus: &str) -> String {
    modulus.trim_start_matches("0x").trim_start_matches('0').to_lowercase()
}

pub fn agree<Ours: PrimeFieldBits, Theirs: PrimeField>() {
    let mut random = Seeded::new(3);
    let scalars = random.scalars::<Ours>();
    for (&a, &b) in scalars.iter().zip(scalars.iter().rev()).chain(scalars.iter().zip(&scalars)) {
        assert_eq!(results(a, b), results::<Theirs>(same_scalar(&a), same_scalar(&b)));
        check_ratio::<Ours, Theirs>(a, b);
        let square = is_square::<Ours, Theirs>(same_scalar(&a)).then_some(a);
        assert_eq!(a.sqrt().into_option().map(|root| root.square()), square);
        assert_eq!(scalar_hex(from_bits::<Theirs>(a.to_le_bits().into_iter())), scalar_hex(a));
    }
    check_ratio::<Ours, Theirs>(Ours::MULTIPLICATIVE_GENERATOR, scalars[4].square());
    let wide = u128::from_le_bytes(random.array());
    assert_eq!(scalar_hex(Ours::from_u128(wide)), scalar_hex(Theirs::from_u128(wide)));
    assert_eq!(Ours::from_str_vartime("9876543210").map(scalar_hex), Some(scalar_hex(Theirs::from(9_876_543_210))));
    constants::<Ours, Theirs>();
    decoding::<Ours, Theirs>(&mut random);
}

fn from_bits<K: PrimeField>(bits: impl DoubleEndedIterator<Item = bool>) -> K {
    bits.rev().fold(K::ZERO, |k, bit| if bit { k.double() + K::ONE } else { k.double() })
}

/// Euler's criterion. The peer's own `sqrt` will not do, since that of ed448-goldilocks calls itself without end.
fn is_square<Ours: PrimeFieldBits, Theirs: PrimeField>(k: Theirs) -> bool {
    power::<Ours, _>(k, 1) != -Theirs::ONE
}

/// k to the power of n without its lowest bits.
fn power<Ours: PrimeFieldBits, Theirs: PrimeField>(k: Theirs, dropped: usize) -> Theirs {
    let bits = &Ours::char_le_bits()[dropped..Ours::NUM_BITS as usize];
    bits.iter().rev().fold(Theirs::ONE, |power, bit| if *bit { power.square() * k } else { power.square() })
}

/// The contract of `sqrt_ratio`, judged by the peer's arithmetic.
fn check_ratio<Ours: PrimeFieldBits, Theirs: PrimeField>(above: Ours, below: Ours) {
    let (has_root, root) = Ours::sqrt_ratio(&above, &below);
    let [above, below, root, z] = [above, below, root, Ours::ROOT_OF_UNITY].map(|k| same_scalar::<_, Theirs>(&k));
    let expected = match below.invert().into_option().map(|inverse| above * inverse) {
        None => (above == Theirs::ZERO, Theirs::ZERO),
        Some(ratio) if is_square::<Ours, _>(ratio) => (true, ratio),
        Some(ratio) => (false, z * ratio),
    };
    assert_eq!((has_root.into(), root.square()), expected);
}

/// Ours must fit each other even where a peer chose another generator.
fn constants<Ours: PrimeFieldBits, Theirs: PrimeField>() {
    assert_eq!((digits(Ours::MODULUS), Ours::S), (digits(Theirs::MODULUS), Theirs::S));
    let modulus = Ours::char_le_bits();
    assert_eq!(from_bits::<Theirs>(modulus.iter().by_vals()), Theirs::ZERO);
    assert_eq!(modulus.last_one(), Some(Ours::NUM_BITS as usize - 1));

    let (g, s) = (same_scalar::<_, Theirs>(&Ours::MULTIPLICATIVE_GENERATOR), Ours::S as usize);
    let to_odd_part = power::<Ours, _>(g, s);
    assert!(!is_square::<Ours, _>(g));
    assert_eq!(scalar_hex(Ours::ROOT_OF_UNITY), scalar_hex(to_odd_part));
    assert_eq!(scalar_hex(Ours::ROOT_OF_UNITY_INV), scalar_hex(to_odd_part.invert().unwrap()));
    assert_eq!(scalar_hex(Ours::DELTA), scalar_hex((0..s).fold(g, |k, _| k.square())));
}

/// n − 1 with each bit turned, of which one is n.
fn decoding<Ours: PrimeField, Theirs: PrimeField>(random: &mut Seeded) {
    let largest = (-Ours::ONE).to_repr().as_ref().to_vec();
    let turned = (0..8 * largest.len()).map(|bit| {
        let mut bytes = largest.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    for bytes in turned.chain([vec![0xff; largest.len()], random.bytes(largest.len())]) {
        let given = hex::encode(&bytes);
        // ed448-goldilocks ignores a 57th byte that is not 0, so the peer must also write the bytes back.
        let theirs = Theirs::from_repr(array(&bytes)).into_option().map(scalar_hex).filter(|again| *again == given);
        assert_eq!(Ours::from_repr(array(&bytes)).into_option().map(scalar_hex), theirs, "{given}");
    }
}

#[test]
fn uniform_bytes_are_reduced_as_the_peers_do_it() {
    fn check<Ours: PrimeField + FromUniformBytes<64>, Theirs: PrimeField + FromUniformBytes<64>>() {
        for bytes in [[0xff; 64], Seeded::new(4).array()] {
            assert_eq!(scalar_hex(Ours::from_uniform_bytes(&bytes)), scalar_hex(Theirs::from_uniform_bytes(&bytes)));
        }
    }
    check::<polyradix::ristretto255::Scalar, curve25519_dalek::Scalar>();
    check::<polyradix::pallas::Scalar, pasta_curves::Fq>();
    check::<polyradix::p256::Scalar, p256::Scalar>();
    check::<polyradix::secp256k1::Scalar, k256::Scalar>();
}
