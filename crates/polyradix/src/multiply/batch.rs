//! Many products at once: shared inversions, shared tables, vector lanes and threads.

use crate::curve::REUSE;
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::{Curve, Error, Multiplier, Point, Scalar};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use num_bigint::BigInt;
use polyradix_engine::affine::Comb;
use polyradix_engine::backend::Fixed;
use polyradix_engine::bulk::{BulkTable, Factor};
use polyradix_engine::curve::RawPoint;
use polyradix_engine::limbs::bit_length;
use polyradix_engine::sums::Signed;

/// Rows that share one inversion. More would gain nothing and leave the cache.
pub(crate) const CHUNK: usize = 256;
/// The fewest and the most rows in one thread's piece.
pub(crate) const PIECE: PieceSize = PieceSize { least: 16, most: 512 };
/// Rows from which vector lanes pay.
pub(crate) const LANES: usize = 4;
/// Products of one point from which a table for batches repays its cost, and from which one call repays using it.
pub(crate) const BATCH_REUSE: usize = 192;
pub(crate) const BATCH_ROWS: usize = 16;

/// Each scalar times one point, from its table.
pub(crate) type Shared = Arc<dyn Fn(&[&BigInt]) -> Result<Vec<RawPoint>, Error> + Send + Sync>;

pub(crate) fn shared(table: Arc<dyn Fixed>) -> Shared {
    Arc::new(move |scalars| table.mul_each(scalars).map_err(Error::refused))
}

/// The limbs of some scalars, which [`factors`] can lend.
fn magnitudes<'k>(scalars: impl Iterator<Item = &'k BigInt>) -> Vec<Signed> {
    scalars.map(Signed::from).collect()
}

fn factors(scalars: &[Signed]) -> Vec<Factor<'_>> {
    scalars.iter().map(|k| Factor { limbs: &k.limbs, bits: bit_length(&k.limbs), negative: k.negative }).collect()
}

impl Curve {
    /// A table for batches of products of P: a comb of affine additions, or on an Edwards curve one on lanes. A Koblitz
    /// curve has none that beats its τ-comb.
    pub(crate) fn batch_table(&self, p: &RawPoint, in_subgroup: bool) -> Option<Shared> {
        let bits = self.equation().koblitz().is_none().then(|| self.scalar_bits(false))?;
        let table: BulkTable = if self.is_edwards() {
            self.lanes_table(p, in_subgroup, bits)?
        } else {
            let comb = Comb::new(self.bases(), p, bits, self.table_budget());
            Box::new(move |scalars| comb.mul_each(&scalars.iter().map(|k| (k.limbs, k.negative)).collect::<Vec<_>>()))
        };
        let (serial, p) = (self.fastest().clone(), *p);
        Some(Arc::new(move |scalars| {
            let (is_long, zero) = (|k: &BigInt| k.bits() as usize > bits, &BigInt::ZERO);
            let mut products = table(&factors(&magnitudes(scalars.iter().map(|&k| if is_long(k) { zero } else { k }))));
            for (product, k) in products.iter_mut().zip(scalars).filter(|(_, k)| is_long(k)) {
                *product = serial.mul(&p, k).map_err(Error::refused)?;
            }
            Ok(products)
        }))
    }
}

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
        self.each(rows, |(p, k)| (p, k))
    }

    /// k·P for each point, in order. **Its time reveals k.**
    pub fn mul_points_vartime(&self, points: &[Point], k: &Scalar) -> Result<Vec<Point>, Error> {
        if self.auto {
            return self.each(points, |p| (p, k));
        }
        self.compile_vartime(k)?.mul_batch_vartime(points)
    }

    pub(crate) fn each<'a, T: Sync>(
        &self,
        rows: &'a [T],
        row: impl Fn(&'a T) -> (&'a Point, &'a Scalar) + Sync,
    ) -> Result<Vec<Point>, Error> {
        in_rounds(Batch::of(rows.len()), self.threads, PIECE, |range| {
            let piece = &rows[range];
            piece.iter().try_for_each(|item| self.curve.check_same(row(item).0))?;
            let known = piece.iter().all(|item| self.curve.has_in_subgroup(row(item).0));
            let scalars: Vec<_> =
                piece.iter().map(|item| self.curve.shortened_in(row(item).1, known && self.auto)).collect();
            let jobs: Vec<_> = piece.iter().zip(&scalars).map(|(item, k)| (&row(item).0.raw, &**k)).collect();
            let wrap = |(raw, item)| self.curve.wrap(raw, row(item).0.in_subgroup);
            Ok(self.products(&jobs, known)?.into_iter().zip(piece).map(wrap).collect())
        })
    }

    /// Each product, on this thread. All the points may be known to be `in_subgroup`.
    pub(crate) fn products(&self, jobs: &[(&RawPoint, &BigInt)], in_subgroup: bool) -> Result<Vec<RawPoint>, Error> {
        let mut order: Vec<_> = (0..jobs.len()).collect();
        order.sort_by_cached_key(|&i| (jobs[i].0.x[0], jobs[i].0.y[0]));
        let (mut products, mut fresh) = (vec![self.curve.group().identity(); jobs.len()], Vec::new());
        let mut store =
            |indices: &[usize], raw: Vec<_>| indices.iter().zip(raw).for_each(|(&i, raw)| products[i] = raw);
        for same in order.chunk_by(|&i, &j| jobs[i].0 == jobs[j].0) {
            let Some(table) = self.shared_table(jobs[same[0]].0, in_subgroup, same.len()) else {
                fresh.extend(same);
                continue;
            };
            for chunk in same.chunks(PIECE.most) {
                store(chunk, table(&chunk.iter().map(|&i| jobs[i].1).collect::<Vec<_>>())?);
            }
        }
        for chunk in fresh.chunks(CHUNK) {
            store(chunk, self.fresh_products(&chunk.iter().map(|&i| jobs[i]).collect::<Vec<_>>(), in_subgroup)?);
        }
        Ok(products)
    }

    fn fresh_products(&self, jobs: &[(&RawPoint, &BigInt)], in_subgroup: bool) -> Result<Vec<RawPoint>, Error> {
        let curve = &self.curve;
        if !self.auto || curve.equation().koblitz().is_some() {
            return self.backend_for(in_subgroup).mul_each(jobs).map_err(Error::refused);
        }
        let (points, scalars): (Vec<_>, _) =
            (jobs.iter().map(|&(p, _)| p).collect(), magnitudes(jobs.iter().map(|&(_, k)| k)));
        let Some(bulk) = (jobs.len() >= LANES).then(|| curve.bulk()).flatten() else {
            return Ok(curve.sums().mul_each(&points.into_iter().zip(scalars).collect::<Vec<_>>(), in_subgroup));
        };
        let subgroup = curve.lanes_subgroup(in_subgroup && points.iter().all(|p| p.is_finite()));
        let mut products = bulk.mul_each(&points, &factors(&scalars), subgroup);
        for (product, (p, k)) in
            products.iter_mut().zip(jobs).filter(|(product, _)| subgroup.is_none() && !product.is_finite())
        {
            *product = curve.product(p, in_subgroup, k);
        }
        Ok(products)
    }

    /// A table for `uses` products of P, if it is worth having.
    fn shared_table(&self, p: &RawPoint, in_subgroup: bool, uses: usize) -> Option<Shared> {
        let curve = &self.curve;
        if self.auto && curve.is_generator(p) {
            let build = || curve.batch_table(p, true);
            if uses >= BATCH_ROWS
                && let Some(Some(table)) = curve.cache().generator_batches.get(uses, BATCH_REUSE, build)
            {
                return Some(table.clone());
            }
            return Some(shared(curve.generator_table(p, uses)?.clone()));
        }
        if uses < if self.auto { REUSE } else { 2 } {
            return None;
        }
        if let Some(table) = self.last_table.get(p) {
            return Some(table);
        }
        let table = match self.auto {
            // A small comb is no faster than the lanes without any table.
            true if uses < BATCH_REUSE && curve.bulk().is_some() => return None,
            true => (uses >= BATCH_REUSE)
                .then(|| curve.batch_table(p, in_subgroup))
                .flatten()
                .unwrap_or_else(|| shared(curve.table_for(p, uses))),
            false => shared(self.backend_for(in_subgroup).clone().fix(p)),
        };
        self.last_table.keep(*p, table.clone());
        Some(table)
    }
}
