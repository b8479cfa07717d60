//! Arithmetic modulo a prime on plain integers, for callers that know no field type.

use super::{Field, invert_all};
use crate::limbs::Words;
use smallvec::SmallVec;

/// Variable-time arithmetic on integers below a prime.
pub trait Modular: Send + Sync {
    /// a·b.
    fn product(&self, a: &Words, b: &Words) -> Words;
    /// Replaces each by its inverse, with one inversion for all. Zeros stay zero.
    fn invert_each(&self, numbers: &mut [Words]);
}

impl<F: Field + Send + Sync> Modular for F {
    fn product(&self, a: &Words, b: &Words) -> Words {
        self.export(&self.mul(&self.import(a), &self.import(b)))
    }

    fn invert_each(&self, numbers: &mut [Words]) {
        let mut elements: SmallVec<[_; 8]> = numbers.iter().map(|n| self.import(n)).collect();
        invert_all(self, &mut elements);
        numbers.iter_mut().zip(elements).for_each(|(n, inverse)| *n = self.export(&inverse));
    }
}
