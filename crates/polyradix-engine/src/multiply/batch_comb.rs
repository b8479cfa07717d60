//! A comb for a batch: every row takes each step at the same time, so that they share its inversion.

use super::FixedTable;
use super::table::TableSize;
use crate::Refusal;
use crate::affine::{Bases, Entering, Groups, Member, NONE};
use crate::curve::RawPoint;
use crate::recode::{self, Matrix};
use crate::signed::Factor;
use alloc::{boxed::Box, vec, vec::Vec};

/// The table of one point of a Weierstrass curve.
pub struct BatchComb {
    matrix: Matrix,
    /// Entry `index` of table `t` is at (index − 1)·tables + t.
    entries: Box<dyn Bases>,
}

impl BatchComb {
    /// The fastest of this size. `empty` gives the curve.
    pub fn new(empty: &dyn Bases, p: &RawPoint, TableSize { bits, bytes }: TableSize) -> Self {
        let combs = (1..=16).flat_map(|width| (1..=32).map(move |tables| recode::Comb { width, tables }));
        let fitting =
            combs.filter(|comb| comb.entries() * empty.point_bytes(false) <= bytes).map(|comb| comb.over(bits));
        let matrix =
            fitting.min_by_key(|m| (4 * m.row + 5 * m.span, m.comb.entries())).expect("there is room for one entry");
        let (tables, count) = (matrix.comb.tables as usize, matrix.comb.entries());

        let mut one = empty.like(1, false);
        one.push(1, &|_| *p, Entering::Plain);
        let (mut groups, mut point, mut position) = (Groups::new(&*one), [if p.is_finite() { 0 } else { NONE }], 0);
        let tooth = |i: usize| {
            let next = i / tables * matrix.row + (i % tables * matrix.span).min(matrix.row);
            groups.double(&mut point, next - core::mem::replace(&mut position, next));
            point[0]
        };
        let teeth: Vec<_> = (0..matrix.comb.width as usize * tables).map(tooth).collect();
        let of_entry = |entry: usize| {
            let own = (entry % tables..teeth.len())
                .step_by(tables)
                .filter(move |&i| (entry / tables + 1) >> (i / tables) & 1 == 1);
            own.map(|i| teeth[i]).map(move |tooth| [entry as u32, tooth])
        };
        let sums = groups.sums(count, &(0..count).flat_map(of_entry).collect::<Vec<_>>());
        let (points, mut entries) = (groups.finish(&sums), empty.like(count, false));
        entries.push(count, &|i| points[i], Entering::Exported);
        Self { matrix, entries }
    }
}

impl FixedTable for BatchComb {
    fn bytes(&self) -> usize {
        self.entries.present().len() * self.entries.point_bytes(false)
    }

    fn mul_into(&self, k: Factor, product: &mut RawPoint) -> Result<(), Refusal> {
        *product = self.mul_each(&[k])?[0];
        Ok(())
    }

    /// A scalar that is longer than the table was made for makes every row slower.
    fn mul_each(&self, scalars: &[Factor]) -> Result<Vec<RawPoint>, Refusal> {
        let (rows, tables, is_present) = (scalars.len(), self.matrix.comb.tables as usize, self.entries.present());
        let (mut entries, mut columns) = (Vec::with_capacity(rows * self.matrix.row), 0);
        for (row, k) in scalars.iter().enumerate() {
            self.matrix.walk(k.limbs, |column, table, index| {
                let entry = (index - 1) * tables + table;
                entries
                    .push([(column * rows + row) as u32, if is_present[entry] { 2 * entry as Member } else { NONE }]);
                columns = columns.max(column + 1);
            });
        }
        let (mut groups, mut totals) = (Groups::new(&*self.entries), vec![NONE; rows]);
        for column in groups.sums(columns * rows, &entries).chunks(rows.max(1)).rev() {
            groups.double(&mut totals, 1);
            let both =
                (0..).zip(totals.iter().zip(column)).flat_map(|(row, (&total, &sum))| [[row, total], [row, sum]]);
            totals = groups.sums(rows, &both.collect::<Vec<_>>());
        }
        let mut products = groups.finish(&totals);
        for (p, _) in products.iter_mut().zip(scalars).filter(|(p, k)| k.negative && p.is_finite()) {
            p.y = self.entries.opposite(p);
        }
        Ok(products)
    }
}
