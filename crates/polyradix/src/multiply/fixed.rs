//! Precomputed tables for a fixed point.

use crate::multiply::batch::{CHUNK, PIECE};
use crate::system::once::Once;
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::system::wipe::Work;
use crate::{Error, Method, Multiplier, Point, Scalar, SecretScalar};
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::backend::{Fixed, TABLE_LIMIT};
use polyradix_engine::secret::{SecretTable, from_table};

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
    secret_table: Arc<Once<SecretTable>>,
}

impl Multiplier {
    /// Builds this method's table for `point` once.
    pub fn precompute(&self, point: &Point) -> Result<FixedBase, Error> {
        self.curve.check_same(point)?;
        let backend = self.backend_for(self.curve.has_in_subgroup(point)).clone();
        Ok(FixedBase {
            point: point.clone(),
            multiplier: Self { backend: backend.clone(), auto: false, ..self.clone() },
            table: backend.fix(&point.raw),
            secret_table: Arc::default(),
        })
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
        Ok(curve.wrap(self.table.mul(&curve.shortened(k)).map_err(Error::refused)?, self.point.in_subgroup))
    }

    /// The same table, with batches on this many threads; 0 is one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { multiplier: self.multiplier.with_threads(threads), ..self }
    }

    /// Each scalar times the point, in order. **Its time reveals every scalar.**
    pub fn mul_batch_vartime(&self, scalars: &[Scalar]) -> Result<Vec<Point>, Error> {
        let curve = &self.point.curve;
        in_rounds(Batch::of(scalars.len()), self.multiplier.threads, PieceSize { most: CHUNK, ..PIECE }, |rows| {
            let scalars: Vec<_> = scalars[rows].iter().map(|k| curve.shortened(k)).collect();
            let raw = self.table.mul_each(&scalars.iter().map(|k| &**k).collect::<Vec<_>>()).map_err(Error::refused)?;
            Ok(raw.into_iter().map(|p| curve.wrap(p, self.point.in_subgroup)).collect())
        })
    }

    /// k times the point, in constant time, as [`Point::mul`] is.
    ///
    /// The first call builds a table of its own, which [`FixedBase::bytes`] does not count.
    #[allow(clippy::should_implement_trait)]
    pub fn mul(&self, k: &SecretScalar) -> Point {
        let (curve, bits) = (&self.point.curve, self.point.curve.secret_bits());
        if k.bits > bits {
            return self.point.mul(k);
        }
        let table = self.secret_table.get_or_init(|| {
            curve.secret().clone().fix(&self.point.raw, self.point.in_subgroup, bits, curve.table_budget())
        });
        Work::Table(curve.field_bits()).wiped(|| curve.wrap(from_table(table, &k.limbs), self.point.in_subgroup))
    }
}

impl fmt::Debug for FixedBase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "FixedBase({} for {:?})", self.method(), self.point)
    }
}
