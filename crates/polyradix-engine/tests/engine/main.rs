//! The engine's arithmetic on scalars against big integers, and its layers.

mod layers;
mod residues;
mod splits;

use num_bigint::BigUint;

fn random_bits(rng: &mut fastrand::Rng, bits: u64) -> BigUint {
    let mut bytes = vec![0; bits.div_ceil(8) as usize];
    rng.fill(&mut bytes);
    BigUint::from_bytes_le(&bytes) >> (8 * bytes.len() as u64 - bits)
}

fn two_to(bits: u32) -> BigUint {
    BigUint::from(1u32) << bits
}
