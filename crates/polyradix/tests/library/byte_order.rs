//! Packed data that is little-endian is refused, and data that is merely large is not.

use crate::{assert_refused, integer, random_scalar};
use num_bigint::BigInt;
use polyradix::{ByteOrderCheck, Curve, Points, Scalars, internal};

fn little_endian(numbers: &[BigInt], width: usize) -> Scalars {
    let row = |k: &BigInt| k.to_bytes_le().1.into_iter().chain(std::iter::repeat(0)).take(width);
    Scalars::from_bytes(numbers.iter().flat_map(row).collect::<Vec<_>>(), width).unwrap()
}

fn reversed(bytes: &[u8], width: usize) -> Vec<u8> {
    bytes.chunks(width).flat_map(|row| row.iter().rev()).copied().collect()
}

fn big_endian(numbers: &[BigInt], width: usize) -> Scalars {
    Scalars::from_bytes(reversed(little_endian(numbers, width).as_bytes(), width), width).unwrap()
}

/// The verdict of the test for secrets, with which the quicker one for public scalars must agree.
fn passes(curve: &Curve, scalars: &Scalars) -> bool {
    let verdict = ByteOrderCheck::new(curve, scalars.width()).accept(scalars).is_ok();
    assert_eq!(scalars.check_byte_order_vartime(curve).is_ok(), verdict);
    verdict
}

#[test]
fn every_call_refuses_little_endian_scalars() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (name, width, count) in
        [("BN254", 32, 32), ("BLS12-381", 32, 100), ("Ed25519", 32, 20), ("P-521", 66, 10), ("P-256", 35, 10)]
    {
        let curve = Curve::named(name).unwrap();
        let (g, n) = (curve.generator().unwrap(), integer(&curve.order().unwrap()));
        let numbers: Vec<_> = (0..count).map(|_| integer(&random_scalar(&mut rng, 600)) % &n).collect();
        let (points, scalars) = (Points::from_points(&curve, vec![&g; count]).unwrap(), little_endian(&numbers, width));
        let multiplier = curve.multiplier(&Default::default(), None).unwrap();
        assert_refused(points.sum_vartime(&scalars, 1), "little-endian");
        assert_refused(points.prepare(1 << 16).unwrap().sum_vartime(&scalars, 1), "little-endian");
        assert_refused(multiplier.mul_packed_vartime(&points, &scalars), "little-endian");
        assert_refused(multiplier.mul_packed_scalars_vartime(&g, &scalars), "little-endian");
        assert!(!passes(&curve, &scalars));
        let sum = internal::scalar(numbers.iter().sum()).unwrap();
        assert_eq!(points.sum_vartime(&big_endian(&numbers, width), 1).unwrap(), g.mul_vartime(&sum));
    }
}

#[test]
fn large_big_endian_scalars_pass() {
    let mut rng = fastrand::Rng::with_seed(7);
    for curve in ["BN254", "BLS12-381", "Ed25519", "P-256", "P-521"].map(|name| Curve::named(name).unwrap()) {
        let (n, width) = (integer(&curve.order().unwrap()), curve.scalar_bytes());
        for count in 0..200 {
            let bytes: Vec<_> = (0..count * width).map(|_| rng.u8(..)).collect();
            assert!(passes(&curve, &Scalars::from_bytes(bytes, width).unwrap()));
        }
        // Each of these is above the order, and below it when reversed.
        let round: Vec<_> = (1..100).map(|i| ((&n >> 16) + i) << 16).collect();
        let repeated = vec![BigInt::from(0xffff) << (8 * width - 16); 100];
        let powers: Vec<_> = (0..8 * width).map(|i| BigInt::from(1) << i).collect();
        for numbers in [round, repeated, powers] {
            assert!(passes(&curve, &big_endian(&numbers, width)), "{curve:?}");
        }
    }
}

/// The numbers of witnesses in the manual, from which its bound on a false alarm follows.
#[test]
fn so_many_witnesses_refuse_and_one_row_clears() {
    for (name, needed) in [("BN254", 17), ("BLS12-381", 36), ("Pallas", 21), ("Ed25519", 11), ("P-521", 6)] {
        let curve = Curve::named(name).unwrap();
        let (width, mut numbers) = (curve.scalar_bytes(), Vec::from_iter((0..needed).map(|i| BigInt::from(255 - i))));
        assert!(passes(&curve, &little_endian(&numbers[1..], width)), "{name}");
        assert!(!passes(&curve, &little_endian(&numbers, width)), "{name}");
        numbers.push(integer(&curve.order().unwrap()));
        assert!(!passes(&curve, &little_endian(&numbers, width)), "{name}");
        numbers.push(integer(&curve.order().unwrap()) + 1);
        assert!(passes(&curve, &little_endian(&numbers, width)), "{name}");
    }
}

#[test]
fn little_endian_points_are_named() {
    for curve in ["BN254", "BLS12-381", "Ed25519", "K-233"].map(|name| Curve::named(name).unwrap()) {
        let (g, width) = (curve.generator().unwrap(), curve.field_bits().div_ceil(8));
        let good = Points::from_points(&curve, &[curve.identity(), g.mul_vartime(&5.into()), g]).unwrap();
        let mut bytes = reversed(good.as_bytes(), width);
        assert_refused(Points::from_bytes(&curve, bytes.clone()), "if read little-endian");
        // A flag in the top bit of y spoils that row either way.
        bytes[4 * width - 1] |= 0x80;
        assert_refused(Points::from_bytes(&curve, bytes[2 * width..].to_vec()), "if read little-endian");
        let mut damaged = good.as_bytes().to_vec();
        damaged[3 * width - 1] ^= 1;
        assert!(!Points::from_bytes(&curve, damaged).unwrap_err().to_string().contains("endian"));
    }
}
