//! Batches and tables by a multiplier's method.

use crate::multiply::batch::by_point;
use crate::multiply::tables::Table;
use crate::{Error, FixedBase, Method, Multiplier, Point, Scalar};
use alloc::vec::Vec;
use polyradix_engine::curve::RawPoint;
use polyradix_engine::signed::Product;

impl Multiplier {
    /// The same multiplier, with batches on this many threads; 0 is one for each core. The default is 1.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// k·P for each row, in order. **Its time reveals every k.**
    ///
    /// A point that many rows share gets one table for them all. With `auto`, eight rows run at once where the
    /// CPU has AVX-512 IFMA.
    pub fn mul_batch_vartime(&self, rows: &[(Point, Scalar)]) -> Result<Vec<Point>, Error> {
        self.each(rows.len(), |i| (&rows[i].0, &rows[i].1))
    }

    /// k·P for each point, in order. **Its time reveals k.**
    pub fn mul_points_vartime(&self, points: &[Point], k: &Scalar) -> Result<Vec<Point>, Error> {
        if self.auto {
            return self.each(points.len(), |i| (&points[i], k));
        }
        self.compile_vartime(k)?.mul_batch_vartime(points)
    }

    /// Each scalar times P, in order: a batch without a copy of P in each row. **Its time reveals every scalar.**
    pub fn mul_scalars_vartime(&self, p: &Point, scalars: &[Scalar]) -> Result<Vec<Point>, Error> {
        self.curve.check_same(p)?;
        self.each(scalars.len(), |i| (p, &scalars[i]))
    }

    fn each<'a>(
        &self,
        count: usize,
        row: impl Fn(usize) -> (&'a Point, &'a Scalar) + Sync,
    ) -> Result<Vec<Point>, Error> {
        self.curve.each_row(count, row, self.threads, self.auto, |rows, known| self.products(rows, known))
    }

    /// Each product, on this thread. All the points may be known to be `in_subgroup`.
    pub(crate) fn products(&self, rows: &[Product], in_subgroup: bool) -> Result<Vec<RawPoint>, Error> {
        if self.auto {
            return self.curve.products(rows, in_subgroup, &self.last_table);
        }
        let fresh = |rows: &[Product]| self.backend_for(in_subgroup).mul_each(rows).map_err(Error::refused);
        by_point(rows, |p, uses| (uses > 1).then(|| self.shared_table(p, in_subgroup)), fresh)
    }

    fn shared_table(&self, p: &RawPoint, in_subgroup: bool) -> Table {
        self.last_table.get(p).unwrap_or_else(|| {
            let table = self.backend_for(in_subgroup).clone().fix(p);
            self.last_table.keep(*p, table.clone());
            table
        })
    }

    /// Builds this method's table for `point` once.
    pub fn precompute(&self, point: &Point) -> Result<FixedBase, Error> {
        self.curve.check_same(point)?;
        let backend = self.backend_for(self.curve.has_in_subgroup(point));
        Ok(FixedBase::new(point, backend.choice().method.clone(), backend.clone().fix(point.raw()))
            .with_threads(self.threads))
    }
}

impl FixedBase {
    /// The method.
    pub fn method(&self) -> Method {
        Method(Some(self.method.clone()))
    }
}
