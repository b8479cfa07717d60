//! Precomputed tables for a fixed point.

use crate::multiplier::CHUNK;
use crate::{Error, Method, Multiplier, Point, Scalar};
use polyradix_engine::backend::{Fixed, TABLE_LIMIT};
use std::{fmt, sync::Arc};

/// One point with a table that makes its products several times faster. Cheap to clone, and safe to share.
///
/// ```
/// use polyradix::{Curve, FixedBase};
///
/// let p = Curve::named("K-233")?.generator()?.mul_vartime(&12345.into());
/// let table = FixedBase::within_bytes(&p, 32 << 10)?;
/// assert!(table.bytes() <= 32 << 10);
/// assert_eq!(table.mul_vartime(&(-99).into())?, p.mul_vartime(&(-99).into()));
/// assert_eq!(FixedBase::with_width(&p, 8)?.method().to_string(), "tau-comb:w=8");
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct FixedBase {
    point: Point,
    multiplier: Multiplier,
    table: Arc<dyn Fixed>,
}

impl Multiplier {
    /// Builds this method's table for `point` once.
    pub fn precompute(&self, point: &Point) -> Result<FixedBase, Error> {
        self.curve.check_same(point)?;
        Ok(FixedBase { point: point.clone(), multiplier: self.clone(), table: self.backend.clone().fix(&point.raw) })
    }
}

impl FixedBase {
    /// A comb of 2^width − 1 points: the τ-comb on a Koblitz curve, and Lim and Lee's on any other.
    pub fn with_width(point: &Point, width: u32) -> Result<Self, Error> {
        let name = if point.curve.equation().koblitz().is_some() { "tau-comb" } else { "comb" };
        point.curve.multiplier(&format!("{name}:w={width}").parse()?, None)?.precompute(point)
    }

    /// The fastest comb whose points take at most `bytes`, and at most 64 MiB.
    pub fn within_bytes(point: &Point, bytes: usize) -> Result<Self, Error> {
        let too_small = || Error::Limit(format!("{bytes} bytes do not hold one point of the table"));
        let method = point.curve.comb_within(usize::MAX, bytes.min(TABLE_LIMIT)).ok_or_else(too_small)?;
        point.curve.multiplier(&Method(Some(method)), None)?.precompute(point)
    }

    /// The point.
    pub fn point(&self) -> &Point {
        &self.point
    }

    /// The method.
    pub fn method(&self) -> Method {
        self.multiplier.method()
    }

    /// The bytes that the table's points take.
    pub fn bytes(&self) -> usize {
        self.multiplier.backend.table_bytes()
    }

    /// k times the point. **Its time reveals k.**
    pub fn mul_vartime(&self, k: &Scalar) -> Result<Point, Error> {
        let curve = &self.point.curve;
        Ok(curve.wrap(self.table.mul(&curve.shortened(k)).map_err(Error::refused)?))
    }

    /// Each scalar times the point, in order, on this thread. **Its time reveals every scalar.**
    pub fn mul_batch_vartime(&self, scalars: &[Scalar]) -> Result<Vec<Point>, Error> {
        let (curve, mut products) = (&self.point.curve, Vec::with_capacity(scalars.len()));
        for chunk in scalars.chunks(CHUNK) {
            let scalars: Vec<_> = chunk.iter().map(|k| curve.shortened(k)).collect();
            let raw = self.table.mul_each(&scalars.iter().map(|k| &**k).collect::<Vec<_>>()).map_err(Error::refused)?;
            products.extend(raw.into_iter().map(|p| curve.wrap(p)));
        }
        Ok(products)
    }
}

impl fmt::Debug for FixedBase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "FixedBase({} for {:?})", self.method(), self.point)
    }
}
