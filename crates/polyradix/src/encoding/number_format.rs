//! One number below a modulus, as bytes. No branch and no address depends on the number, which may be secret.

use alloc::sync::Arc;
use num_bigint::BigUint;
use polyradix_engine::erased;
use polyradix_engine::kernels::{Cpu, Residues};
use polyradix_engine::limbs::{self, Words};

#[derive(Clone)]
pub(crate) enum NumberFormat {
    BigEndian,
    LittleEndian,
    /// a·R modulo a prime, little-endian. R is the least power of 2^64 above the prime.
    Montgomery(Arc<Montgomery>),
}

pub(crate) struct Montgomery {
    modular: Arc<dyn Residues>,
    r: Words,
    r_inverse: Words,
}

/// The bytes in the 64-bit limbs of a number of this many bits.
pub(crate) fn limb_bytes(bits: usize) -> usize {
    8 * bits.div_ceil(64)
}

impl NumberFormat {
    pub fn montgomery(prime: &BigUint, cpu: Cpu) -> Self {
        let modular = erased::residues(prime, cpu);
        let r = limbs::from_big(&((BigUint::from(1u32) << (8 * limb_bytes(prime.bits() as usize))) % prime));
        Self::Montgomery(Arc::new(Montgomery { r_inverse: modular.inverse(&r), r, modular }))
    }

    pub fn is_big_endian(&self) -> bool {
        matches!(self, Self::BigEndian)
    }

    /// The integer that the bytes spell. Test its range before [`NumberFormat::value`] takes it.
    pub fn stored(&self, bytes: &[u8]) -> Words {
        match self {
            Self::BigEndian => limbs::from_be_bytes(bytes).expect("the modulus fits"),
            _ => limbs::from_le_bytes(bytes),
        }
    }

    /// The number that a stored integer stands for.
    pub fn value(&self, stored: &Words) -> Words {
        match self {
            Self::Montgomery(form) => form.modular.product(stored, &form.r_inverse),
            _ => *stored,
        }
    }

    /// Fills `bytes` with a number that is below the modulus.
    pub fn write(&self, value: &Words, bytes: &mut [u8]) {
        match self {
            Self::Montgomery(form) => limbs::write_be_bytes(&form.modular.product(value, &form.r), bytes),
            _ => limbs::write_be_bytes(value, bytes),
        }
        if !self.is_big_endian() {
            bytes.reverse();
        }
    }
}
