//! Many products at once: shared inversions, shared tables, vector lanes and threads.

use crate::curve::REUSE;
use crate::threads::in_rounds;
use crate::{Curve, Error, Multiplier, Point, Scalar};
use num_bigint::BigInt;
use polyradix_engine::backend::Fixed;
use polyradix_engine::curve::RawPoint;
use std::sync::{Arc, PoisonError};

/// Rows that share one inversion. More would gain nothing and leave the cache.
pub(crate) const CHUNK: usize = 256;
/// The fewest and the most rows in one thread's piece.
pub(crate) const PIECE: [usize; 2] = [16, 512];
/// Rows from which vector lanes pay, and products of one point from which a table for the lanes does.
const LANES: usize = 4;
const LANES_REUSE: usize = 96;

/// Each scalar times one point, from its table.
pub(crate) type Shared = Arc<dyn Fn(&[&BigInt]) -> Result<Vec<RawPoint>, Error> + Send + Sync>;

pub(crate) fn shared(table: Arc<dyn Fixed>) -> Shared {
    Arc::new(move |scalars| table.mul_each(scalars).map_err(Error::refused))
}

impl Curve {
    /// A table for P on vector lanes, if they take one.
    fn lanes_table(&self, p: &RawPoint) -> Option<Shared> {
        let windows = |width, count| self.sums().windows(p, width, count);
        let table = self.bulk()?.clone().fix(self.field_bits() + 1, self.table_budget(), &windows)?;
        let (serial, p) = (self.fastest().clone(), *p);
        Some(Arc::new(move |scalars| {
            let redo =
                |(product, k): (Option<_>, _)| product.map_or_else(|| serial.mul(&p, k).map_err(Error::refused), Ok);
            table(scalars).into_iter().zip(scalars.iter().copied()).map(redo).collect()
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
        in_rounds(rows, self.threads, PIECE, |piece| {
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
            let Some(table) = self.shared_table(jobs[same[0]].0, same.len()) else {
                fresh.extend(same);
                continue;
            };
            for chunk in same.chunks(CHUNK) {
                store(chunk, table(&chunk.iter().map(|&i| jobs[i].1).collect::<Vec<_>>())?);
            }
        }
        for chunk in fresh.chunks(CHUNK) {
            store(chunk, self.fresh_products(&chunk.iter().map(|&i| jobs[i]).collect::<Vec<_>>(), in_subgroup)?);
        }
        Ok(products)
    }

    fn fresh_products(&self, jobs: &[(&RawPoint, &BigInt)], in_subgroup: bool) -> Result<Vec<RawPoint>, Error> {
        let one = |&(p, k): &(&RawPoint, &BigInt)| self.curve.product(p, in_subgroup, k);
        match (self.auto && jobs.len() >= LANES).then(|| self.curve.bulk()).flatten() {
            Some(bulk) => {
                Ok(bulk.mul_each(jobs).into_iter().zip(jobs).map(|(p, job)| p.unwrap_or_else(|| one(job))).collect())
            }
            None if self.auto && in_subgroup && self.curve.endomorphism().is_some() => {
                Ok(jobs.iter().map(one).collect())
            }
            None => self.backend.mul_each(jobs).map_err(Error::refused),
        }
    }

    /// A table for `uses` products of P, if it is worth having.
    fn shared_table(&self, p: &RawPoint, uses: usize) -> Option<Shared> {
        let curve = &self.curve;
        if self.auto && curve.is_generator(p) {
            if uses >= LANES
                && let Some(Some(lanes)) = curve.cache().generator_lanes.get(uses, LANES_REUSE, || curve.lanes_table(p))
            {
                return Some(lanes.clone());
            }
            return Some(shared(curve.generator_table(p, uses)?.clone()));
        }
        if uses < if self.auto { REUSE } else { 2 } {
            return None;
        }
        let last = || self.last_table.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = last().as_ref().filter(|(point, _)| point == p) {
            return Some(table.clone());
        }
        let table = match self.auto {
            // A small comb is no faster than the lanes without any table.
            true if uses < LANES_REUSE && curve.bulk().is_some() => return None,
            true => curve.lanes_table(p).unwrap_or_else(|| shared(curve.table_for(p, uses))),
            false => shared(self.backend.clone().fix(p)),
        };
        *last() = Some((*p, table.clone()));
        Some(table)
    }
}
