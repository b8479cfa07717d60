//! Arithmetic modulo a prime on plain integers, for callers that know no field type.

use crate::formulas::{Arithmetic, Canonical, Words};
use crate::kernels::{ConstantTime, Modular, PrimeField, invert_all};
use crate::limbs;
use smallvec::SmallVec;

/// Arithmetic on integers below a prime. It is constant-time but for [`Residues::invert_each_vartime`].
pub trait Residues: Send + Sync {
    /// An integer of any length, modulo the prime. Only that length is public.
    fn reduce(&self, a: &[u64]) -> Words;
    /// a + b.
    fn sum(&self, a: &Words, b: &Words) -> Words;
    /// a − b.
    fn difference(&self, a: &Words, b: &Words) -> Words;
    /// a·b.
    fn product(&self, a: &Words, b: &Words) -> Words;
    /// 1/a, and 0 for a = 0.
    fn inverse(&self, a: &Words) -> Words;
    /// Replaces each by its inverse, with one inversion for all. Zeros stay zero.
    fn invert_each_vartime(&self, numbers: &mut [Words]);
}

/// The bits of `a` from `start` up, `length` of them.
fn bits_of(a: &[u64], start: usize, length: usize) -> Words {
    let kept = |i: usize| u64::MAX.checked_shr((64 * (i + 1)).saturating_sub(length) as u32).unwrap_or(0);
    core::array::from_fn(|i| limbs::window(a, start + 64 * i) & kept(i))
}

fn apply<F: ConstantTime>(f: &F, operation: fn(&F, &F::Elem, &F::Elem) -> F::Elem, a: &Words, b: &Words) -> Words {
    f.export(&operation(f, &f.import(a), &f.import(b)))
}

impl<const N: usize> Residues for Modular<N> {
    fn reduce(&self, a: &[u64]) -> Words {
        // By Horner's rule, on pieces that are each below the prime.
        let length = self.modulus().bits() as usize - 1;
        let radix = self.import(&core::array::from_fn(|i| u64::from(i == length / 64) << (length % 64)));
        let pieces = (0..64 * a.len()).step_by(length).rev().map(|start| self.import(&bits_of(a, start, length)));
        self.export(&pieces.fold(self.zero(), |sum, piece| self.add(&self.mul(&sum, &radix), &piece)))
    }

    fn sum(&self, a: &Words, b: &Words) -> Words {
        apply(self, Self::add, a, b)
    }

    fn difference(&self, a: &Words, b: &Words) -> Words {
        apply(self, Self::sub, a, b)
    }

    fn product(&self, a: &Words, b: &Words) -> Words {
        apply(self, Self::mul, a, b)
    }

    fn inverse(&self, a: &Words) -> Words {
        self.export(&self.inv_secret(&self.import(a)))
    }

    fn invert_each_vartime(&self, numbers: &mut [Words]) {
        let mut elements: SmallVec<[_; 8]> = numbers.iter().map(|n| self.import(n)).collect();
        invert_all(self, &mut elements);
        numbers.iter_mut().zip(elements).for_each(|(n, inverse)| *n = self.export(&inverse));
    }
}
