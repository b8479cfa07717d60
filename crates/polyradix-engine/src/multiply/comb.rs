//! The fixed-base comb (Lim and Lee), over doublings or over τ (Hanser and Wagner, Algorithms 1 and 3). Variable time.

use super::FixedTable;
use crate::Refusal;
use crate::curve::RawPoint;
use crate::model::{Few, Model, copies, leave_all, leave_one};
use crate::recode::{Base, Matrix};
use crate::signed::Factor;
use alloc::{sync::Arc, vec::Vec};

/// Entries that share an inversion while a table is built.
pub const CHUNK: usize = 128;

/// P times the power that each tooth stands for, with tooth r of table t at r·tables + t.
#[inline(never)]
pub fn teeth<M: Model>(m: &M, p: &M::Affine, matrix: Matrix, shift: impl Fn(&mut M::Point, u32)) -> Few<M::Affine> {
    let (tables, mut point, mut position) = (matrix.comb.tables as usize, m.lift(p), 0);
    let mut points = copies(&point, matrix.comb.width as usize * tables);
    for (i, tooth) in points.iter_mut().enumerate() {
        let next = i / tables * matrix.row + (i % tables * matrix.span).min(matrix.row);
        shift(&mut point, (next - core::mem::replace(&mut position, next)) as u32);
        *tooth = point;
    }
    m.normalize(&points)
}

/// A comb's tables for one point. `shift(p, n)` multiplies by the n-th power of the base, 2 or τ.
pub struct CombTable<M: Model> {
    matrix: Matrix,
    /// Entry `index` of table `t` is at (index − 1)·tables + t.
    entries: Vec<M::Affine>,
}

impl<M: Model> CombTable<M> {
    /// Builds the tables.
    #[inline(never)]
    pub fn new(m: &M, p: &M::Affine, matrix: Matrix, shift: impl Fn(&mut M::Point, u32)) -> Self {
        let (tables, teeth) = (matrix.comb.tables as usize, teeth(m, p, matrix, shift));
        let mut points = copies(&m.identity(), CHUNK.min(matrix.comb.entries()));
        let mut entries = Vec::with_capacity(matrix.comb.entries());
        for teeth in teeth.chunks(tables) {
            let below = entries.len();
            entries.extend_from_slice(teeth);
            for start in (0..below).step_by(CHUNK) {
                let sums = &mut points[..CHUNK.min(below - start)];
                for (i, sum) in (start..).zip(&mut *sums) {
                    *sum = m.lift(&entries[i]);
                    m.add_affine(sum, 0, &teeth[i % tables]);
                }
                entries.extend_from_slice(&m.normalize(sums));
            }
        }
        Self { matrix, entries }
    }

    /// The point times the number whose digits in the base are the bits of `digits`. `shift_add` is `shift`, at least
    /// once, and then an addition.
    #[inline(always)]
    pub fn mul(
        &self,
        m: &M,
        digits: &[u64],
        shift: impl Fn(&mut M::Point, u32),
        shift_add: impl Fn(&mut M::Point, u32, &M::Affine),
    ) -> M::Point {
        let (mut sum, mut above) = (None, 0);
        self.matrix.walk(digits, |column, table, index| {
            let entry = &self.entries[(index - 1) * self.matrix.comb.tables as usize + table];
            match &mut sum {
                None => sum = Some(m.lift(entry)),
                Some(sum) if above > column => shift_add(sum, (above - column) as u32, entry),
                Some(sum) => m.add_affine(sum, 0, entry),
            }
            above = column;
        });
        let Some(mut sum) = sum else { return m.identity() };
        shift(&mut sum, above as u32);
        sum
    }

    /// The same in the base 2.
    #[inline(never)]
    pub fn mul_binary(&self, m: &M, k: &[u64]) -> M::Point {
        self.mul(m, k, |p, n| m.scale(p, Base::Two, n), |p, n, q| m.add_affine(p, n, q))
    }
}

/// A comb with its model. `product` writes a magnitude in the comb's base, and walks the table.
pub struct FixedComb<M: Model, P> {
    pub model: Arc<M>,
    pub table: CombTable<M>,
    pub product: P,
}

impl<M: Model, P: Fn(&CombTable<M>, &M, &[u64]) -> M::Point> FixedComb<M, P> {
    fn signed_product(&self, k: &Factor) -> M::Point {
        let product = (self.product)(&self.table, &self.model, k.limbs);
        if k.negative { self.model.neg(&product) } else { product }
    }
}

impl<M: Model, P: Fn(&CombTable<M>, &M, &[u64]) -> M::Point + Send + Sync> FixedTable for FixedComb<M, P> {
    fn bytes(&self) -> usize {
        size_of_val(&self.table.entries[..])
    }

    fn mul_into(&self, k: Factor, product: &mut RawPoint) -> Result<(), Refusal> {
        *product = leave_one(&*self.model, &self.signed_product(&k));
        Ok(())
    }

    fn mul_each(&self, scalars: &[Factor]) -> Result<Vec<RawPoint>, Refusal> {
        Ok(leave_all(&*self.model, &scalars.iter().map(|k| self.signed_product(k)).collect::<Vec<_>>()))
    }
}

/// The comb of P in the base 2.
pub fn fix<M: Model>(model: Arc<M>, p: &RawPoint, matrix: Matrix) -> Arc<dyn FixedTable> {
    let table = CombTable::new(&*model, &model.enter(p), matrix, |p, n| model.scale(p, Base::Two, n));
    Arc::new(FixedComb { model, table, product: CombTable::mul_binary })
}
