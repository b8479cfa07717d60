//! Arithmetic modulo a prime on plain integers, for callers that know no field type.

use crate::{ConstantTime, Modular, invert_all, invert_nonzero};
use polyradix_formulas::{Arithmetic, Canonical, Words};
use polyradix_limbs as limbs;
use smallvec::SmallVec;
use zeroize::Zeroize;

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
    /// Replaces each by its inverse, with one inversion for all. One zero makes them all zero.
    fn invert_each(&self, numbers: &mut [Words]);
    /// The same, and zeros stay zero.
    fn invert_each_vartime(&self, numbers: &mut [Words]);
}

/// The bits of `a` from `start` up, `length` of them.
fn bits_of<const N: usize>(a: &[u64], start: usize, length: usize) -> [u64; N] {
    let kept = |i: usize| u64::MAX.checked_shr((64 * (i + 1)).saturating_sub(length) as u32).unwrap_or(0);
    core::array::from_fn(|i| limbs::window(a, start + 64 * i) & kept(i))
}

/// Sums and differences keep whatever factor an element carries, and so does a product with one that was imported. So
/// integers go in as they are.
impl<const N: usize> Residues for Modular<N> {
    fn reduce(&self, a: &[u64]) -> Words {
        // By Horner's rule, on pieces that are each below the prime.
        let length = limbs::bit_length(self.words()) - 1;
        let radix = self.import(&core::array::from_fn(|i| u64::from(i == length / 64) << (length % 64)));
        let pieces = (0..64 * a.len()).step_by(length).rev().map(|start| bits_of(a, start, length));
        let sum = pieces.reduce(|sum, piece| self.add(&self.mul(&sum, &radix), &piece));
        limbs::resize(&self.reduced(&sum.unwrap_or(self.zero())))
    }

    fn sum(&self, a: &Words, b: &Words) -> Words {
        limbs::resize(&self.reduced(&self.add(&limbs::resize(a), &limbs::resize(b))))
    }

    fn difference(&self, a: &Words, b: &Words) -> Words {
        limbs::resize(&self.reduced(&self.sub(&limbs::resize(a), &limbs::resize(b))))
    }

    fn product(&self, a: &Words, b: &Words) -> Words {
        limbs::resize(&self.reduced(&self.mul(&self.import(a), &limbs::resize(b))))
    }

    fn invert_each(&self, numbers: &mut [Words]) {
        let mut elements: SmallVec<[_; 1]> = numbers.iter().map(|n| self.import(n)).collect();
        invert_nonzero(self, elements.iter_mut(), &|product| self.inv_secret(product));
        numbers.iter_mut().zip(&elements).for_each(|(n, inverse)| *n = self.export(inverse));
        elements.iter_mut().zeroize();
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
