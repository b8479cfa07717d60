//! Many products in constant time.

use super::batch::{CHUNK, PIECE};
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::system::wipe::Work;
use crate::{Curve, Error, Point, SecretScalar};
use alloc::vec;
use alloc::vec::Vec;
use polyradix_engine::multiply::table::SecretTable;
use polyradix_engine::policy::{BATCH_REUSE, LANE_ROWS, REUSE};

const SECRET_PIECE: PieceSize = PieceSize { most: CHUNK, ..PIECE };

impl Curve {
    /// Each point times its secret scalar, in order, on this many threads; 0 is one for each core. The lists must be
    /// equally long. It is constant-time as [`Point::mul`] is.
    ///
    /// Eight rows run at once with AVX-512 IFMA, and on Ed25519 with AVX2.
    ///
    /// ```
    /// use polyradix::{Curve, SecretScalar};
    ///
    /// let curve = Curve::named("P-256")?;
    /// let secrets: Vec<_> = (1..=20).map(|i| SecretScalar::from_be_bytes(&[i; 32])).collect::<Result<_, _>>()?;
    /// let public = curve.generator()?.mul_batch(&secrets, 1)?;
    /// let shared = curve.mul_batch(&public, &secrets, 1)?;
    /// assert_eq!(shared[7], public[7].mul(&secrets[7]));
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn mul_batch(&self, points: &[Point], scalars: &[SecretScalar], threads: usize) -> Result<Vec<Point>, Error> {
        Error::check_lengths(points.len(), scalars.len())?;
        points.iter().try_for_each(|p| self.check_same(p))?;
        in_rounds(Batch::of(scalars.len()), threads, SECRET_PIECE, |rows| {
            let points: Vec<_> = points[rows.clone()].iter().collect();
            Ok(self.batch_work().wiped(|| self.secret_products(&points, &scalars[rows], None)))
        })
    }

    /// The same with one secret for every point.
    pub fn mul_each(&self, points: &[Point], k: &SecretScalar, threads: usize) -> Result<Vec<Point>, Error> {
        points.iter().try_for_each(|p| self.check_same(p))?;
        self.times_each(points.len(), &|i| &points[i], k, threads)
    }

    /// For so many points of this curve, each given by its index.
    pub(crate) fn times_each<'p>(
        &self,
        count: usize,
        point: &(dyn Fn(usize) -> &'p Point + Sync),
        k: &SecretScalar,
        threads: usize,
    ) -> Result<Vec<Point>, Error> {
        in_rounds(Batch::of(count), threads, SECRET_PIECE, |rows| {
            let points: Vec<_> = rows.map(point).collect();
            Ok(self.batch_work().wiped(|| self.secret_products(&points, &vec![k.clone(); points.len()], None)))
        })
    }

    fn batch_work(&self) -> Work {
        if self.engine().has_lanes() { Work::Lanes(self.field_bits()) } else { Work::Key }
    }

    /// One thread's piece. If all rows have one point, that may have a `table`.
    fn secret_products(&self, points: &[&Point], scalars: &[SecretScalar], table: Option<&SecretTable>) -> Vec<Point> {
        let known = points.iter().all(|p| self.has_in_subgroup(p));
        let bits = self.usual_secret_bits(known);
        let scalars: Vec<_> = scalars.iter().map(|k| self.shortened_secret(k, known)).collect();
        let factors: Vec<_> = scalars.iter().map(|k| k.factor(bits)).collect();
        let products = match table {
            Some(table) if factors.iter().all(|k| k.bits == bits) => table.mul_each(&factors),
            _ => {
                self.engine().mul_each(&points.iter().map(|p| p.raw()).collect::<Vec<_>>(), &factors, self.trust(known))
            }
        };
        products.iter().zip(points).map(|(&product, p)| self.wrap(product, p.in_subgroup)).collect()
    }
}

impl Point {
    /// This point times each secret scalar, as [`Curve::mul_batch`] does it, with one table for all.
    pub fn mul_batch(&self, scalars: &[SecretScalar], threads: usize) -> Result<Vec<Self>, Error> {
        let (curve, work) = (&self.curve, self.curve.batch_work());
        let table = work.wiped(|| self.table_for_secrets(scalars.len()));
        in_rounds(Batch::of(scalars.len()), threads, SECRET_PIECE, |rows| {
            Ok(work.wiped(|| curve.secret_products(&vec![self; rows.len()], &scalars[rows], table.as_ref())))
        })
    }

    /// A table, if one pays for so many rows.
    fn table_for_secrets(&self, rows: usize) -> Option<SecretTable> {
        let (curve, p) = (&self.curve, self.raw());
        let on_lanes = rows >= LANE_ROWS && curve.engine().has_lanes();
        if self.is_generator {
            let wide = on_lanes.then(|| curve.generator_secret_lanes_table(p, rows)).flatten();
            return wide.or_else(|| curve.generator_secret_table(p, rows)).cloned();
        }
        match on_lanes {
            // Lanes without a table are as fast as words with one.
            true if rows < BATCH_REUSE => None,
            true => {
                curve.secret_lanes_table(p, self.in_subgroup).or_else(|| Some(curve.secret_table(p, self.in_subgroup)))
            }
            false => (rows >= REUSE).then(|| curve.secret_table(p, self.in_subgroup)),
        }
    }
}
