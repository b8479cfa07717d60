//! Closed intervals of integers.

use num_bigint::BigInt;
use num_traits::Signed;
use std::ops::{Add, Sub};

/// The integers from `lo` to `hi`, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interval {
    pub lo: BigInt,
    pub hi: BigInt,
}

/// 2^bits.
pub(crate) fn two_to(bits: usize) -> BigInt {
    BigInt::from(1) << bits
}

impl Interval {
    /// From 0 to `hi`.
    pub fn up_to(hi: BigInt) -> Self {
        Self { lo: BigInt::ZERO, hi }
    }

    /// One integer.
    pub fn only(value: BigInt) -> Self {
        Self { lo: value.clone(), hi: value }
    }

    pub fn is_signed(&self) -> bool {
        self.lo.is_negative()
    }

    /// Whether it lies between 0 and `limit`.
    pub fn is_within(&self, limit: &BigInt) -> bool {
        !self.is_signed() && self.hi <= *limit
    }

    /// Each member times `factor`.
    pub fn times(&self, factor: &BigInt) -> Self {
        let (a, b) = (&self.lo * factor, &self.hi * factor);
        if factor.is_negative() { Self { lo: b, hi: a } } else { Self { lo: a, hi: b } }
    }

    /// Each member divided by 2^bits, rounded down.
    pub fn shifted_down(&self, bits: usize) -> Self {
        Self { lo: &self.lo >> bits, hi: &self.hi >> bits }
    }

    /// The 64-bit words that hold any member, in two's complement if one is negative.
    pub fn words(&self) -> usize {
        let above = if self.hi.is_negative() { 0 } else { self.hi.bits() };
        let bits = if self.is_signed() { above.max((&self.lo + 1u32).bits()) + 1 } else { above };
        bits.div_ceil(64) as usize
    }
}

impl Add for &Interval {
    type Output = Interval;

    fn add(self, other: Self) -> Interval {
        Interval { lo: &self.lo + &other.lo, hi: &self.hi + &other.hi }
    }
}

impl Sub for &Interval {
    type Output = Interval;

    fn sub(self, other: Self) -> Interval {
        Interval { lo: &self.lo - &other.hi, hi: &self.hi - &other.lo }
    }
}
