//! The values of the constant registers.

use crate::datapath::{Datapath, Windows};
use crate::domain::Domain;
use crate::isa::WINDOW;
use crate::registers::{self as r, ENTRIES, FIRST_CONSTANT};
use num_bigint::BigUint;
use polyradix::{Curve, Scalar};

/// The registers from [`FIRST_CONSTANT`] to the last.
pub fn values(curve: &Curve, domain: &Domain, datapath: Datapath) -> Vec<BigUint> {
    let (p, n, radix) = (&domain.p, &domain.n, datapath.radix());
    let power = |exponent: usize| BigUint::from(1u32) << exponent;
    let in_field = |value: &BigUint| value * &radix % p;
    let all_ones = |windows: Windows| (power(WINDOW * windows.count) - 1u32) % n;
    let mut constants = vec![
        (r::INTEGER_ONE, power(0)),
        (r::PRIME, p.clone()),
        (r::ORDER, n.clone()),
        (r::TOO_LONG, power(datapath.bits - 1)),
        (r::IRREDUCIBLE, BigUint::from(11u32)),
        (r::ONE, &radix % p),
        (r::A, in_field(&domain.a)),
        (r::B, in_field(&domain.b)),
        (r::PRIME_R2, in_field(&radix)),
        (r::ORDER_R2, &radix * &radix % n),
        (r::ORDER_R, &radix % n),
        (r::UPPER_WEIGHT, power(datapath.bits) * &radix % n),
        (r::BLINDING_WEIGHT, power(datapath.blinding_bits()) * &radix % n),
        (r::ALL_ONES, all_ones(datapath.windows())),
        (r::BLINDED_ALL_ONES, all_ones(datapath.blinded_windows())),
    ];
    let generator = curve.generator().expect("a domain has a generator");
    for i in 0..ENTRIES {
        let multiple = generator.mul_vartime(&Scalar::from(2 * i as u64 + 1));
        let [x, y] = [multiple.x(), multiple.y()].map(|bytes| bytes.expect("the order is above every multiple"));
        let [x, y] = [x, y].map(|bytes| in_field(&BigUint::from_bytes_be(&bytes)));
        constants.push((r::GENERATOR_Y.plus(ENTRIES + i), p - &y));
        constants.extend([(r::GENERATOR_X.plus(i), x), (r::GENERATOR_Y.plus(i), y)]);
    }
    let mut values = vec![BigUint::ZERO; 256 - usize::from(FIRST_CONSTANT)];
    for (register, value) in constants {
        values[usize::from(register.0 - FIRST_CONSTANT)] = value;
    }
    values
}
