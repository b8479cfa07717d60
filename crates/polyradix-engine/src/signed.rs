//! Signed integers in limbs.

use crate::curve::RawPoint;
use crate::limbs;
use crate::recode::Limbs;
use num_bigint::{BigInt, Sign};

/// A signed integer in limbs, which stays off the heap.
#[derive(Clone, Debug)]
pub struct Signed {
    /// The magnitude.
    pub limbs: Limbs,
    pub negative: bool,
}

impl From<&BigInt> for Signed {
    fn from(k: &BigInt) -> Self {
        Self { limbs: k.iter_u64_digits().collect(), negative: k.sign() == Sign::Minus }
    }
}

impl From<&Signed> for BigInt {
    fn from(k: &Signed) -> Self {
        Self::from_biguint(if k.negative { Sign::Minus } else { Sign::Plus }, limbs::to_big(&k.limbs))
    }
}

impl Signed {
    /// The integer with this magnitude and sign.
    pub fn new(magnitude: &[u64], negative: bool) -> Self {
        Self { limbs: magnitude[..limbs::bit_length(magnitude).div_ceil(64)].into(), negative }
    }

    pub fn factor(&self) -> Factor<'_> {
        Factor { limbs: &self.limbs, bits: limbs::bit_length(&self.limbs), negative: self.negative }
    }

    /// The a and b, both of its sign, for which it is a + 2^bit·b and |a| is below 2^bit.
    #[inline(never)]
    pub fn split_at(&self, bit: usize) -> [Self; 2] {
        let mut low: Limbs = (0..=bit / 64).map(|i| limbs::window(&self.limbs, 64 * i)).collect();
        low[bit / 64] &= (1 << (bit % 64)) - 1;
        let high = (bit..64 * self.limbs.len()).step_by(64).map(|start| limbs::window(&self.limbs, start));
        [low, high.collect()].map(|limbs| Self { limbs, negative: self.negative })
    }
}

/// A scalar that may be secret.
#[derive(Clone, Copy)]
pub struct Factor<'k> {
    /// The magnitude.
    pub limbs: &'k [u64],
    /// A public bound on the length of the magnitude.
    pub bits: usize,
    pub negative: bool,
}

/// A public point and its public scalar.
#[derive(Clone)]
pub struct Product<'p> {
    pub point: &'p RawPoint,
    pub scalar: Signed,
}
