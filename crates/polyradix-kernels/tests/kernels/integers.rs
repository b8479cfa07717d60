//! Big integers to test with. The suites of the engine and of the methods use this file too.

use num_bigint::BigUint;

pub fn random_bits(rng: &mut fastrand::Rng, bits: u64) -> BigUint {
    let mut bytes = vec![0; bits.div_ceil(8) as usize];
    rng.fill(&mut bytes);
    BigUint::from_bytes_le(&bytes) >> (8 * bytes.len() as u64 - bits)
}

pub fn two_to(bits: u32) -> BigUint {
    BigUint::from(1u32) << bits
}
