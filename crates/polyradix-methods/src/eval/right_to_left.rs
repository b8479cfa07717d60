//! Evaluation of on-the-fly terms as they arrive (Chabrier and Tisserand, Fig. 4).
//!
//! The paper calls this left-to-right, but it is P that gets multiplied, so no addition is a mixed one.

use super::Evaluator;
use crate::Refusal;
use crate::model::{Model, accumulate};
use crate::recode::mbns::Mbns;
use crate::recode::{Base, Recoding};

impl<M: Model> Evaluator<M> for Mbns {
    type Table = M::Affine;

    fn bytes(&self) -> usize {
        size_of::<M::Affine>()
    }

    fn prepare(&self, _: &M, p: &M::Affine) -> M::Affine {
        *p
    }

    #[inline(never)]
    fn mul(&self, m: &M, p: &M::Affine, k: &[u64]) -> Result<M::Point, Refusal> {
        let Some(stream) = self.stream(k) else { return Ok(m.identity()) };
        let (mut p, mut sum) = (m.lift(p), None);
        for (digit, scale) in stream {
            if digit != 0 {
                accumulate(m, &mut sum, if digit < 0 { m.neg(&p) } else { p });
            }
            Base::ALL.into_iter().rev().for_each(|base| m.scale(&mut p, base, scale[base].into()));
        }
        Ok(*accumulate(m, &mut sum, p))
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        Ok(Recoding::of_stream(self, k))
    }
}
