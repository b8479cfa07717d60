//! Choices and tests on secrets, without a branch.

use super::{Fe, Field};
use crate::limbs;

/// Plain data that can be overwritten in constant time.
pub trait Select: Copy {
    /// Takes the bits of `other` where `mask`, which is all ones or zero, has any.
    fn assign_masked(&mut self, other: &Self, mask: u64);

    /// Becomes `other` if `condition`.
    #[inline(always)]
    fn assign_if(&mut self, other: &Self, condition: bool) {
        self.assign_masked(other, limbs::mask(condition));
    }
}

impl Select for u64 {
    #[inline(always)]
    fn assign_masked(&mut self, other: &Self, mask: u64) {
        *self = *self & !mask | other & mask;
    }
}

impl<T: Select, const N: usize> Select for [T; N] {
    #[inline(always)]
    fn assign_masked(&mut self, other: &Self, mask: u64) {
        self.iter_mut().zip(other).for_each(|(this, other)| this.assign_masked(other, mask));
    }
}

/// Whether a = 0, in constant time.
pub fn is_zero_secret<F: Field>(a: Fe<F>) -> bool {
    limbs::is_zero(&a.field().export(&a.v))
}
