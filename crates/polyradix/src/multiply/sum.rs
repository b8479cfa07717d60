//! Sums of products.

use crate::system::threads::{PieceSize, in_ranges};
use crate::{Curve, Error, Point, Scalar};
use alloc::vec::Vec;
use core::ops::Range;
use num_bigint::BigInt;
use polyradix_engine::affine::{Entering, buckets};
use polyradix_engine::curve::RawPoint;
use polyradix_engine::sums::Signed;

/// Terms from which buckets beat shared doublings, or on a Koblitz curve separate products over τ.
const MANY: usize = 16;
const MANY_WITH_TAU: usize = 32;
/// The most terms for which an endomorphism saves more in the buckets than it takes in memory.
const SPLIT: usize = 1 << 14;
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

impl Curve {
    /// a·G + b·P, with the doublings shared. **Its time reveals a and b.**
    ///
    /// ```
    /// use polyradix::Curve;
    ///
    /// let curve = Curve::named("P-384")?;
    /// let g = curve.generator()?;
    /// let p = g.mul_vartime(&10.into());
    /// assert_eq!(curve.double_mul_vartime(&3.into(), &4.into(), &p)?, g.mul_vartime(&43.into()));
    /// assert!(curve.sum_vartime(&[g, p], &[20.into(), (-2).into()], 1)?.is_identity());
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn double_mul_vartime(&self, a: &Scalar, b: &Scalar, p: &Point) -> Result<Point, Error> {
        self.check_same(p)?;
        let (g, known) = (self.generator()?.raw, self.has_in_subgroup(p));
        Ok(self.wrap(self.double_product(&self.shortened_in(a, true), &g, &self.shortened_in(b, known), p), known))
    }

    pub(crate) fn double_product(&self, a: &BigInt, g: &RawPoint, b: &BigInt, p: &Point) -> RawPoint {
        let known = self.has_in_subgroup(p);
        if self.equation().koblitz().is_some() {
            return self.group().sum(&self.product(g, true, a), &self.product(&p.raw, known, b));
        }
        self.generator_sum(g).sum(&a.into(), &[(&p.raw, b.into())], known)
    }

    /// The sum of each point times its scalar, on this many threads; 0 is one for each core. The lists must be equally
    /// long. **Its time reveals every scalar.**
    pub fn sum_vartime(&self, points: &[Point], scalars: &[Scalar], threads: usize) -> Result<Point, Error> {
        Error::check_lengths(points.len(), scalars.len())?;
        let (mut in_subgroup, mut bits) = (true, 0);
        for (p, k) in points.iter().zip(scalars) {
            self.check_same(p)?;
            (in_subgroup, bits) = (in_subgroup && self.has_in_subgroup(p), bits.max(k.0.bits() as usize));
        }
        let (point, scalar) =
            (&|i: usize| points[i].raw, &|i| Signed::from(&*self.shortened_in(&scalars[i], in_subgroup)));
        let bits = self.period(in_subgroup).map_or(bits, |n| bits.min(n.bits() as usize));
        self.sum_of(&Terms { count: points.len(), point, scalar, bits, in_subgroup }, threads)
    }

    pub(crate) fn sum_of(&self, terms: &Terms, threads: usize) -> Result<Point, Error> {
        let most = if terms.count < MANY { MANY } else { self.piece_terms(terms.bits) };
        let parts = in_ranges(terms.count, threads, PieceSize { least: PIECE_TERMS, most }, |range| {
            self.partial_sum(terms, range)
        });
        Ok(self.wrap(self.total(&parts), terms.in_subgroup))
    }

    /// The most terms in one thread's piece.
    pub(crate) fn piece_terms(&self, bits: usize) -> usize {
        PIECE_BYTES / (self.bases().point_bytes(true) + bits / 8 + 16)
    }

    fn partial_sum(&self, terms: &Terms, range: Range<usize>) -> RawPoint {
        let (&Terms { point, scalar, bits, in_subgroup, .. }, count) = (terms, range.len());
        let has_tau = self.equation().koblitz().is_some();
        if count < if has_tau { MANY_WITH_TAU } else { MANY } {
            let points: Vec<_> = range.clone().map(point).collect();
            let products: Vec<_> = points.iter().zip(range.map(scalar)).collect();
            if !has_tau {
                return self.sums().sum(&products, in_subgroup);
            }
            return self
                .total(&products.iter().map(|(p, k)| self.product(p, in_subgroup, &k.into())).collect::<Vec<_>>());
        }
        let endomorphism = self.endomorphism().filter(|_| in_subgroup && count <= SPLIT);
        let split = endomorphism.and_then(|e| Some((e, e.half_bits(bits).filter(|&half| half < bits)?)));
        let (entering, length, bits) =
            split.map_or((Entering::Plain, count, bits), |(e, half)| (Entering::WithImages(e.beta()), 2 * count, half));
        let (mut bases, mut scalars) = (self.bases().like(length, true), buckets::Scalars::with_capacity(length, bits));
        bases.push(count, &|i| point(range.start + i), entering);
        for k in range.map(scalar) {
            match split {
                Some((e, _)) => {
                    e.halves(&k.limbs).iter().for_each(|(half, minus)| scalars.push(half, minus ^ k.negative))
                }
                None => scalars.push(&k.limbs, k.negative),
            }
        }
        self.horner(&scalars.windows().bit_sums(&*bases, 0, &scalars))
    }

    pub(crate) fn total(&self, points: &[RawPoint]) -> RawPoint {
        if let [point] = points {
            return *point;
        }
        let mut sum = self.sums().clone().running();
        points.iter().for_each(|p| sum.add(p));
        sum.total()
    }
}
