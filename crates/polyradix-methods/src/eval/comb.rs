//! The engine's comb as a method.

use super::Evaluator;
use crate::Refusal;
use crate::model::Model;
use crate::recode::{Base, Matrix, Recoding};
use polyradix_engine::multiply::comb::CombTable;

impl<M: Model> Evaluator<M> for Matrix {
    type Table = CombTable<M>;

    fn bytes(&self) -> usize {
        self.comb.entries().saturating_mul(size_of::<M::Affine>())
    }

    fn prepare(&self, m: &M, p: &M::Affine) -> CombTable<M> {
        CombTable::new(m, p, *self, |p, n| m.scale(p, Base::Two, n))
    }

    #[inline(never)]
    fn mul(&self, m: &M, table: &CombTable<M>, k: &[u64]) -> Result<M::Point, Refusal> {
        Ok(table.mul_binary(m, k))
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        Ok(Recoding::of_comb(self, k))
    }
}
