//! Signed integers in limbs.

use crate::curve::RawPoint;
use crate::limbs;
use crate::recode::Limbs;
use num_bigint::{BigInt, Sign};

/// A signed integer in limbs, which stays off the heap.
#[derive(Clone)]
pub struct Signed {
    /// The magnitude.
    pub limbs: Limbs,
    /// Whether it is below zero.
    pub negative: bool,
}

impl From<&BigInt> for Signed {
    fn from(k: &BigInt) -> Self {
        Self { limbs: k.iter_u64_digits().collect(), negative: k.sign() == Sign::Minus }
    }
}

impl Signed {
    /// The integer with this magnitude and sign.
    pub fn new(magnitude: &[u64], negative: bool) -> Self {
        Self { limbs: magnitude[..limbs::bit_length(magnitude).div_ceil(64)].into(), negative }
    }
}

/// A point and its scalar.
pub type Product<'a> = (&'a RawPoint, Signed);
