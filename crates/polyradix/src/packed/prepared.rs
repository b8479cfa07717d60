//! Points that are kept ready for many sums.

use crate::multiply::sum::PIECE_TERMS;
use crate::system::threads::{PieceSize, in_ranges};
use crate::{Error, Point, Points, Scalars};
use alloc::format;
use alloc::sync::Arc;
use core::fmt;
use polyradix_engine::affine::{Bases, Entering, MOST_BASES};
use polyradix_engine::multiply::buckets::{Buckets, Columns};

/// Points with some of their multiples, which make each sum over them faster. Cheap to clone, and safe to share.
///
/// [`Points`] has an example.
#[derive(Clone)]
pub struct PreparedPoints {
    points: Points,
    bases: Arc<dyn Bases>,
    buckets: Buckets,
}

impl Points {
    /// The points, prepared within `max_bytes`. That must hold one copy of them, which takes about twice their packed
    /// size. Each further copy is a multiple of the first, and lets more windows of a scalar share their buckets.
    pub fn prepare(&self, max_bytes: usize) -> Result<PreparedPoints, Error> {
        let (curve, count) = (&self.curve, self.len());
        if count > MOST_BASES {
            return Err(Error::Limit(format!(
                "{count} points are more than the limit of {MOST_BASES} for a prepared set"
            )));
        }
        let (once, bits) = (count * curve.bases().point_bytes(true), curve.scalar_bits(self.in_subgroup));
        if once > max_bytes {
            return Err(Error::Limit(format!(
                "{count} prepared points take at least {once} bytes, and {max_bytes} are allowed"
            )));
        }
        // A long sum goes in pieces, whose length decides the windows.
        let copies = (max_bytes / once.max(1)).min(MOST_BASES / count.max(1)).max(1);
        let buckets = Buckets::cheapest(count.min(curve.piece_terms(bits)) * bits, bits, copies);
        let mut bases = curve.bases().like(count * buckets.copies, true);
        bases.push(count, &self.raw(), Entering::Plain);
        buckets.copy(&mut *bases);
        Ok(PreparedPoints { points: self.clone(), bases: bases.into(), buckets })
    }
}

impl PreparedPoints {
    /// The points.
    pub fn points(&self) -> &Points {
        &self.points
    }

    /// The bytes that the copies take.
    pub fn bytes(&self) -> usize {
        self.bases.present().len() * self.bases.point_bytes(true)
    }

    /// The sum of each scalar times its point, on this many threads; 0 is one for each core. There may be fewer scalars
    /// than points, and then the first points are used. **Its time reveals every scalar.**
    pub fn sum_vartime(&self, scalars: &Scalars, threads: usize) -> Result<Point, Error> {
        self.sum_from(0, scalars, threads)
    }

    /// The same with the points from `first` on.
    pub(crate) fn sum_from(&self, first: usize, scalars: &Scalars, threads: usize) -> Result<Point, Error> {
        let (Points { curve, in_subgroup, .. }, count) = (&self.points, scalars.len());
        Error::check_lengths(self.points.len().min(first + count), first + count)?;
        scalars.check_byte_order_vartime(curve)?;
        let (scalar, bits) = scalars.shortened(curve, *in_subgroup);
        // The windows suit neither a few terms, nor scalars that are long for want of a proven order.
        let is_long = |i| polyradix_engine::limbs::bit_length(&scalar(i).limbs) > curve.scalar_bits(*in_subgroup);
        if count < self.points.len().min(curve.piece_terms(bits)) / 8
            || bits > curve.scalar_bits(*in_subgroup) && (0..count).any(is_long)
        {
            return self.points.slice(first..first + count).expect("there are enough").sum_vartime(scalars, threads);
        }
        let parts =
            in_ranges(count, threads, PieceSize { least: PIECE_TERMS, most: curve.piece_terms(bits) }, |rows| {
                let (start, mut scalars) = (first + rows.start, Columns::with_capacity(rows.len(), bits));
                rows.map(&scalar).for_each(|k| scalars.push(&k.limbs, k.negative));
                curve.engine().horner_vartime(&self.buckets.bit_sums(&*self.bases, start, &scalars))
            });
        Ok(curve.wrap(curve.total(&parts), *in_subgroup))
    }
}

impl fmt::Debug for PreparedPoints {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "PreparedPoints({:?} in {} bytes)", self.points, self.bytes())
    }
}
