//! The memory that a method's stored points take.

use crate::cost::Platform;
use polyradix_engine::method::{Algorithm, Method, Order, TauRecoder};
use polyradix_engine::recode::{DigitSet, SignedComb};
use polyradix_methods::eval::yao::{Terms, Yao};
use polyradix_methods::eval::{Horner, Scheme};

/// The points that a method stores beside P and the running sum.
pub struct Storage {
    pub points: usize,
    pub bytes: usize,
}

impl Platform<'_> {
    pub fn storage(&self, method: &Method) -> Storage {
        let (points, affine) = match &method.algorithm {
            Algorithm::Horner(Horner { recoder, table }) => {
                let keeps_double = *table != Scheme::Affine && matches!(recoder.digits(), DigitSet::Odd(2..));
                (recoder.digits().stored() + usize::from(keeps_double), *table != Scheme::Projective)
            }
            Algorithm::Mbns(_) => (0, false),
            // One more for the bucket that is being summed.
            Algorithm::Yao(Yao { terms, stored }) => {
                let (doubles, others) = match terms {
                    Terms::DoubleBase(greedy) => greedy.bounds(self.bits),
                    Terms::Window { width, .. } => (self.bits, (1 << (width - 1)) - 1),
                };
                ([doubles, others][*stored] as usize + 1, false)
            }
            Algorithm::Comb(comb) => (comb.entries() - 1, true),
            &Algorithm::SignedComb(comb, is_regular) => (SignedComb::entries(comb) + usize::from(is_regular), true),
            Algorithm::Interleaved(windows) => (windows.entries() - 1, true),
            Algorithm::Tau(tau) => match tau.recoder {
                TauRecoder::Naf(width, order) => ((1 << (width - 2)) - 1, order == Order::Horner),
                TauRecoder::Comb(comb) => (comb.entries() - 1, true),
                TauRecoder::SignedComb(comb) => (SignedComb::entries(comb), true),
                TauRecoder::Regular(width) => ((1 << (width - 1)) - 1, true),
            },
        };
        Storage { points, bytes: self.bytes(points, affine) }
    }

    pub(crate) fn bytes(&self, points: usize, affine: bool) -> usize {
        points * self.model.elements()[usize::from(affine)] * self.equation.field_bits().div_ceil(8)
    }
}
