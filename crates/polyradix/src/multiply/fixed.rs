//! Precomputed tables for a fixed point.

use super::batch::{CHUNK, PIECE};
use super::tables::Table;
use crate::system::once::Once;
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::system::wipe::Work;
use crate::{Error, Point, Scalar, SecretScalar};
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::method::Method;
use polyradix_engine::multiply::table::SecretTable;
use polyradix_engine::policy::{self, TABLE_LIMIT};
use polyradix_engine::recode::Comb;
use polyradix_engine::signed::Signed;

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
    pub(crate) method: Method,
    table: Table,
    secret_table: Arc<Once<SecretTable>>,
    threads: usize,
}

impl FixedBase {
    pub(crate) fn new(point: &Point, method: Method, table: Table) -> Self {
        Self { point: point.clone(), method, table, secret_table: Arc::default(), threads: 1 }
    }

    fn with_comb(point: &Point, comb: Comb) -> Self {
        Self::new(point, policy::comb_method(point.curve.equation(), comb), point.curve.comb(point.raw(), comb))
    }

    /// A comb of 2^width − 1 points: the τ-comb on a Koblitz curve, and Lim and Lee's on any other.
    pub fn with_width(point: &Point, width: u32) -> Result<Self, Error> {
        let name = if point.curve.equation().koblitz().is_some() { "tau-comb" } else { "comb" };
        let method = format!("{name}:w={width}").parse().map_err(Error::refused)?;
        let comb = Comb { width, tables: 1 };
        policy::check_table(&method, comb.entries() * point.curve.engine().comb_entry_bytes())
            .map_err(Error::refused)?;
        Ok(Self::with_comb(point, comb))
    }

    /// The fastest comb whose points take at most `bytes`, and at most 64 MiB.
    pub fn within_bytes(point: &Point, bytes: usize) -> Result<Self, Error> {
        let too_small = || Error::Limit(format!("{bytes} bytes do not hold one point of the table"));
        Ok(Self::with_comb(point, point.curve.comb_within(usize::MAX, bytes.min(TABLE_LIMIT)).ok_or_else(too_small)?))
    }

    /// The point.
    pub fn point(&self) -> &Point {
        &self.point
    }

    /// The bytes that the table's points take.
    pub fn bytes(&self) -> usize {
        self.table.bytes()
    }

    /// k times the point. **Its time reveals k.**
    pub fn mul_vartime(&self, k: &Scalar) -> Result<Point, Error> {
        let curve = &self.point.curve;
        Ok(curve
            .wrap(self.table.mul_vartime(curve.shortened(k).factor()).map_err(Error::refused)?, self.point.in_subgroup))
    }

    /// The same table, with batches on this many threads; 0 is one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Each scalar times the point, in order. **Its time reveals every scalar.**
    pub fn mul_batch_vartime(&self, scalars: &[Scalar]) -> Result<Vec<Point>, Error> {
        let curve = &self.point.curve;
        in_rounds(Batch::of(scalars.len()), self.threads, PieceSize { most: CHUNK, ..PIECE }, |rows| {
            let scalars: Vec<_> = scalars[rows].iter().map(|k| curve.shortened(k)).collect();
            let raw =
                self.table.mul_each(&scalars.iter().map(Signed::factor).collect::<Vec<_>>()).map_err(Error::refused)?;
            Ok(raw.into_iter().map(|p| curve.wrap(p, self.point.in_subgroup)).collect())
        })
    }

    /// k times the point, in constant time, as [`Point::mul`] is.
    ///
    /// The first call builds a table of its own, which [`FixedBase::bytes`] does not count.
    #[allow(clippy::should_implement_trait)]
    pub fn mul(&self, k: &SecretScalar) -> Point {
        let (point, curve) = (&self.point, &self.point.curve);
        if k.bits > curve.secret_bits() {
            return point.mul(k);
        }
        let table = self.secret_table.get_or_init(|| curve.secret_table(point.raw(), point.in_subgroup));
        Work::Table(curve.field_bits()).wiped(|| curve.wrap(point.secret_product(k, Some(table)), point.in_subgroup))
    }
}

impl fmt::Debug for FixedBase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "FixedBase({} for {:?})", self.method, self.point)
    }
}
