//! Batches over packed arrays.

use super::points::LayoutOne;
use crate::multiply::batch::PIECE;
use crate::system::threads::{Batch, in_rounds};
use crate::{Error, Multiplier, Point, Points, Scalars};
use alloc::vec::Vec;
use polyradix_engine::curve::RawPoint;
use polyradix_engine::signed::Product;

impl Multiplier {
    /// [`Multiplier::mul_batch_vartime`] on packed arrays, which must be equally long. **Its time reveals every scalar.**
    pub fn mul_packed_vartime(&self, points: &Points, scalars: &Scalars) -> Result<Points, Error> {
        Error::check_lengths(points.len(), scalars.len())?;
        self.curve.check_same(&points.curve.identity())?;
        self.packed(points.raw(), points.in_subgroup, scalars)
    }

    /// The same with one point for every row. **Its time reveals every scalar.**
    pub fn mul_packed_scalars_vartime(&self, point: &Point, scalars: &Scalars) -> Result<Points, Error> {
        self.curve.check_same(point)?;
        self.packed(|_| *point.raw(), point.in_subgroup, scalars)
    }

    fn packed(
        &self,
        point: impl Fn(usize) -> RawPoint + Sync,
        in_subgroup: bool,
        scalars: &Scalars,
    ) -> Result<Points, Error> {
        scalars.check_byte_order_vartime(&self.curve)?;
        let (curve, layout, known) = (&self.curve, LayoutOne::of(&self.curve), self.curve.is_marked(in_subgroup));
        let ((scalar, _), width) = (scalars.shortened(curve, known && self.auto), 2 * curve.field_bytes());
        let bytes = in_rounds(Batch { rows: scalars.len(), results_per_row: width }, self.threads, PIECE, |rows| {
            let points: Vec<_> = rows.clone().map(&point).collect();
            let rows: Vec<_> = points.iter().zip(rows).map(|(point, i)| Product { point, scalar: scalar(i) }).collect();
            let mut bytes = Vec::with_capacity(rows.len() * width);
            let products = self.products(&rows, known)?;
            products.iter().for_each(|p| layout.write(p, &mut bytes));
            Ok(bytes)
        })?;
        Ok(Points::written(curve, bytes, in_subgroup))
    }
}
