//! Sums of products.

use crate::system::threads::{PieceSize, in_ranges};
use crate::{Curve, Error, Point, Scalar};
use alloc::vec::Vec;
use core::ops::Range;
use polyradix_engine::affine::Bases;
use polyradix_engine::curve::RawPoint;
use polyradix_engine::multiply::buckets;
use polyradix_engine::policy;
use polyradix_engine::signed::{Product, Signed};

/// The fewest terms in one thread's piece, and about the most bytes.
pub(crate) const PIECE_TERMS: usize = 128;
const PIECE_BYTES: usize = 48 << 20;

/// The terms of a sum, each by its number.
pub(crate) struct Terms<'t> {
    pub count: usize,
    pub point: &'t (dyn Fn(usize) -> RawPoint + Sync),
    pub scalar: &'t (dyn Fn(usize) -> Signed + Sync),
    /// No scalar is longer.
    pub bits: usize,
    /// Whether every point is known to lie in the subgroup.
    pub in_subgroup: bool,
}

/// The most terms in one thread's piece, for scalars of this length.
pub(crate) fn piece_terms(bases: &dyn Bases, bits: usize) -> usize {
    PIECE_BYTES / (bases.point_bytes(true) + bits / 8 + 16)
}

impl Curve {
    /// The sum of each point times its scalar, on this many threads; 0 is one for each core. The lists must be equally
    /// long. **Its time reveals every scalar.**
    pub fn sum_vartime(&self, points: &[Point], scalars: &[Scalar], threads: usize) -> Result<Point, Error> {
        Error::check_lengths(points.len(), scalars.len())?;
        let (mut in_subgroup, mut bits) = (true, 0);
        for (p, k) in points.iter().zip(scalars) {
            self.check_same(p)?;
            (in_subgroup, bits) = (in_subgroup && self.has_in_subgroup(p), bits.max(k.0.bits() as usize));
        }
        let (point, scalar) = (&|i: usize| *points[i].raw(), &|i: usize| self.shortened_in(&scalars[i], in_subgroup));
        let bits = self.period(in_subgroup).map_or(bits, |n| bits.min(n.bits() as usize));
        self.sum_of(&Terms { count: points.len(), point, scalar, bits, in_subgroup }, threads)
    }

    pub(crate) fn sum_of(&self, terms: &Terms, threads: usize) -> Result<Point, Error> {
        let is_short = terms.count < policy::bucket_terms(self.equation());
        let most = if is_short { PIECE_TERMS } else { self.piece_terms(terms.bits) };
        let parts = in_ranges(terms.count, threads, PieceSize { least: PIECE_TERMS, most }, |range| {
            self.partial_sum(terms, range)
        });
        Ok(self.wrap(self.total(&parts), terms.in_subgroup))
    }

    pub(crate) fn piece_terms(&self, bits: usize) -> usize {
        piece_terms(self.bases(), bits)
    }

    fn partial_sum(&self, terms: &Terms, range: Range<usize>) -> RawPoint {
        let (&Terms { point, scalar, bits, in_subgroup, .. }, first) = (terms, range.start);
        let glv = self.glv(in_subgroup);
        if range.len() >= policy::bucket_terms(self.equation()) {
            let sums =
                buckets::bit_sums(self.bases(), range.len(), |i| point(first + i), |i| scalar(first + i), bits, glv);
            return self.engine().horner_vartime(&sums);
        }
        let points: Vec<_> = range.clone().map(point).collect();
        let products = points.iter().zip(range).map(|(point, i)| Product { point, scalar: scalar(i) });
        if self.equation().koblitz().is_some() {
            return self.total(&products.map(|product| self.product(product, in_subgroup)).collect::<Vec<_>>());
        }
        self.engine().sum_vartime(&products.collect::<Vec<_>>(), glv)
    }

    pub(crate) fn total(&self, points: &[RawPoint]) -> RawPoint {
        if let [point] = points {
            return *point;
        }
        let mut sum = self.engine().empty_sum();
        points.iter().for_each(|p| self.engine().accumulate_vartime(&mut sum, p));
        self.engine().total_vartime(&sum)
    }
}
