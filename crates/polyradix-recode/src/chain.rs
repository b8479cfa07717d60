//! Multi-base chains, the recodings that Horner's rule evaluates.

use crate::Base;
use core::ops::{Index, IndexMut};
use num_bigint::BigInt;
use smallvec::SmallVec;

/// A product of powers of the bases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Exponents(pub [u16; Base::COUNT]);

impl Exponents {
    /// base^exponent.
    #[inline]
    pub fn power(base: Base, exponent: u16) -> Self {
        let mut power = Self::default();
        power[base] = exponent;
        power
    }

    /// Whether an odd base divides the product.
    #[inline(always)]
    pub fn has_odd_factor(&self) -> bool {
        self.0[1..] != [0; Base::COUNT - 1]
    }

    /// The product.
    pub fn value(&self) -> BigInt {
        Base::ALL.into_iter().map(|base| BigInt::from(base.value()).pow(self[base].into())).product()
    }
}

impl Index<Base> for Exponents {
    type Output = u16;
    #[inline(always)]
    fn index(&self, base: Base) -> &u16 {
        &self.0[base as usize]
    }
}

impl IndexMut<Base> for Exponents {
    #[inline(always)]
    fn index_mut(&mut self, base: Base) -> &mut u16 {
        &mut self.0[base as usize]
    }
}

/// One step of a chain: add `digit`·P, then multiply the sum by `scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    /// Never zero.
    pub digit: i32,
    /// The factor of this term and of all the more significant ones.
    pub scale: Exponents,
}

/// k = s₀·(d₀ + s₁·(d₁ + …)), least significant term first. Zero has no term.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    pub terms: SmallVec<[Term; 128]>,
}

impl Chain {
    /// The integer that the chain stands for.
    pub fn value(&self) -> BigInt {
        self.terms.iter().rev().fold(BigInt::ZERO, |sum, term| (sum + term.digit) * term.scale.value())
    }
}
