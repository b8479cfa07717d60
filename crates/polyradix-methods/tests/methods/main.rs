//! Formulas against their counts, recoders against their definitions.

mod binary_curves;
mod counts;
mod double_base;
mod jacobian_counts;
mod optimal;
mod recoders;
mod shape_counts;
mod tau;

use num_bigint::BigUint;

fn random_bits(rng: &mut fastrand::Rng, bits: u64) -> BigUint {
    let mut bytes = vec![0; bits.div_ceil(8) as usize];
    rng.fill(&mut bytes);
    BigUint::from_bytes_le(&bytes) >> (8 * bytes.len() as u64 - bits)
}

fn two_to(bits: u32) -> BigUint {
    BigUint::from(1u32) << bits
}
