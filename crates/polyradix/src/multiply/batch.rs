//! Many products with public scalars: shared inversions, shared tables, vector lanes and threads.

use super::tables::Table;
use crate::system::recent::Recent;
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::{Curve, Error, Point, Scalar};
use alloc::vec;
use alloc::vec::Vec;
use polyradix_engine::curve::RawPoint;
use polyradix_engine::policy::{BATCH_REUSE, BATCH_ROWS, REUSE};
use polyradix_engine::signed::Product;

/// Rows that share one inversion. More would gain nothing and leave the cache.
pub(crate) const CHUNK: usize = 256;
/// The fewest and the most rows in one thread's piece.
pub(crate) const PIECE: PieceSize = PieceSize { least: 16, most: 512 };

/// The table that a piece built last, for the pieces after it.
pub(crate) type LastTable = Recent<RawPoint, Table>;

/// Each product, in order. `table` is asked once for each point, with the number of its rows, and the rows that get none go
/// to `fresh`.
pub(crate) fn by_point(
    rows: &[Product],
    table: impl Fn(&RawPoint, usize) -> Option<Table>,
    fresh: impl Fn(&[Product]) -> Result<Vec<RawPoint>, Error>,
) -> Result<Vec<RawPoint>, Error> {
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by_cached_key(|&i| (rows[i].point.x[0], rows[i].point.y[0]));
    let (mut products, mut without_table) = (vec![RawPoint::new([0; _], [0; _]); rows.len()], Vec::new());
    let mut store = |indices: &[usize], raw: Vec<_>| indices.iter().zip(raw).for_each(|(&i, raw)| products[i] = raw);
    for same in order.chunk_by(|&i, &j| rows[i].point == rows[j].point) {
        let Some(table) = table(rows[same[0]].point, same.len()) else {
            without_table.extend(same);
            continue;
        };
        for chunk in same.chunks(PIECE.most) {
            let scalars: Vec<_> = chunk.iter().map(|&i| rows[i].scalar.factor()).collect();
            store(chunk, table.mul_each(&scalars).map_err(Error::refused)?);
        }
    }
    for chunk in without_table.chunks(CHUNK) {
        store(chunk, fresh(&chunk.iter().map(|&i| rows[i].clone()).collect::<Vec<_>>())?);
    }
    Ok(products)
}

impl Curve {
    /// Each point times its scalar, in order, on this many threads; 0 is one for each core. The lists must be equally
    /// long. **Its time reveals every scalar.**
    ///
    /// A point that many rows share gets one table for them all. Eight rows run at once with AVX-512 IFMA, and on Ed25519 with AVX2.
    ///
    /// ```
    /// let curve = polyradix::Curve::named("P-256")?;
    /// let g = curve.generator()?;
    /// let products = curve.mul_batch_vartime(&[g.clone(), -&g], &[5.into(), (-5).into()], 1)?;
    /// assert_eq!(products, [g.mul_vartime(&5.into()), g.mul_vartime(&5.into())]);
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn mul_batch_vartime(&self, points: &[Point], scalars: &[Scalar], threads: usize) -> Result<Vec<Point>, Error> {
        Error::check_lengths(points.len(), scalars.len())?;
        let last = LastTable::default();
        let row = |i: usize| (&points[i], &scalars[i]);
        self.each_row(points.len(), row, threads, true, |rows, known| self.products(rows, known, &last))
    }

    /// Cuts `count` rows into pieces for `products`, which is told whether all their points lie in the subgroup. If they
    /// do, scalars are reduced by its order if `by_order` allows.
    pub(crate) fn each_row<'a>(
        &self,
        count: usize,
        row: impl Fn(usize) -> (&'a Point, &'a Scalar) + Sync,
        threads: usize,
        by_order: bool,
        products: impl Fn(&[Product], bool) -> Result<Vec<RawPoint>, Error> + Sync,
    ) -> Result<Vec<Point>, Error> {
        in_rounds(Batch::of(count), threads, PIECE, |range| {
            let piece = || range.clone().map(&row);
            piece().try_for_each(|(p, _)| self.check_same(p))?;
            let known = piece().all(|(p, _)| self.has_in_subgroup(p));
            let rows: Vec<_> = piece()
                .map(|(p, k)| Product { point: p.raw(), scalar: self.shortened_in(k, known && by_order) })
                .collect();
            Ok(products(&rows, known)?
                .into_iter()
                .zip(piece())
                .map(|(raw, (p, _))| self.wrap(raw, p.in_subgroup))
                .collect())
        })
    }

    /// Each product by the fastest way, on this thread. All the points may be known to be `in_subgroup`.
    pub(crate) fn products(
        &self,
        rows: &[Product],
        in_subgroup: bool,
        last: &LastTable,
    ) -> Result<Vec<RawPoint>, Error> {
        let fresh = |rows: &[Product]| Ok(self.engine().mul_each_vartime(rows, self.trust(in_subgroup)));
        by_point(rows, |p, uses| self.shared_table(p, in_subgroup, uses, last), fresh)
    }

    /// A table for `uses` products of P, if it is worth having.
    fn shared_table(&self, p: &RawPoint, in_subgroup: bool, uses: usize, last: &LastTable) -> Option<Table> {
        if self.is_generator_vartime(p) {
            let for_batches = (uses >= BATCH_ROWS).then(|| self.generator_batch_table(p, uses)).flatten();
            return for_batches.or_else(|| self.generator_comb(p, uses)).cloned();
        }
        if uses < REUSE {
            return None;
        }
        if let Some(table) = last.get(p) {
            return Some(table);
        }
        // A small comb is no faster than the lanes without any table.
        if uses < BATCH_REUSE && self.engine().has_lanes() {
            return None;
        }
        let for_batches = (uses >= BATCH_REUSE).then(|| self.batch_table(p, in_subgroup)).flatten();
        let table = for_batches.unwrap_or_else(|| self.comb_for(p, uses));
        last.keep(*p, table.clone());
        Some(table)
    }
}
