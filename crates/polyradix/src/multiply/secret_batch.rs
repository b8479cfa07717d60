//! Many products with secret scalars. Which way a row goes depends only on its point and on its scalar's length.

use crate::curve::REUSE;
use crate::multiply::batch::{BATCH_REUSE, CHUNK, LANES, PIECE};
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::system::wipe::Work;
use crate::{Curve, Error, Point, SecretScalar};
use alloc::vec::Vec;
use core::ops::Range;
use polyradix_engine::bulk::{BulkTable, Factor};
use polyradix_engine::curve::RawPoint;

/// Gives each product of some rows, in order.
type Together<'a> = &'a (dyn Fn(&[&RawPoint], &[Factor], bool) -> Vec<RawPoint> + Sync);

impl Curve {
    /// Whether lanes give every product of P right.
    pub(crate) fn suits_lanes(&self, p: &Point) -> bool {
        self.is_edwards() || self.lanes_subgroup(self.has_in_subgroup(p)).is_some() && p.raw.is_finite()
    }

    /// The product of each scalar and its `point`: `together` for those that `suit` it, and one at a time for the others.
    fn secret_products<'p>(
        &self,
        point: &(dyn Fn(usize) -> &'p Point + Sync),
        scalars: &[SecretScalar],
        threads: usize,
        (suits, together): (&(dyn Fn(&Point) -> bool + Sync), Together),
    ) -> Result<Vec<Point>, Error> {
        let bits = self.secret_bits();
        let piece = |rows: Range<usize>| {
            let joins = |&i: &usize| scalars[i].bits <= bits && suits(point(i));
            let row = |i: usize| (&point(i).raw, Factor { limbs: &scalars[i].limbs, bits, negative: false });
            let (points, factors): (Vec<_>, Vec<_>) = rows.clone().filter(joins).map(row).unzip();
            let known = rows.clone().filter(joins).all(|i| self.has_in_subgroup(point(i)));
            let products = if points.is_empty() { Vec::new() } else { together(&points, &factors, known) };
            let mut products = products.iter();
            let product = |i: usize| match joins(&i) {
                true => self.wrap(*products.next().expect("each row has its product"), point(i).in_subgroup),
                false => self.wrap(point(i).raw, point(i).in_subgroup).mul_unwiped(&scalars[i]),
            };
            Ok(rows.map(product).collect())
        };
        let work = if self.bulk().is_some() { Work::Lanes(self.field_bits()) } else { Work::Key };
        in_rounds(Batch::of(scalars.len()), threads, PieceSize { most: CHUNK, ..PIECE }, |rows| {
            work.wiped(|| piece(rows))
        })
    }

    /// The same, on lanes where there are any.
    fn fresh_secret_products<'p>(
        &self,
        point: &(dyn Fn(usize) -> &'p Point + Sync),
        scalars: &[SecretScalar],
        threads: usize,
    ) -> Result<Vec<Point>, Error> {
        let bulk = (scalars.len() >= LANES).then(|| self.bulk()).flatten();
        let together: Together = &|points, factors, known| {
            bulk.expect("no row suits without lanes").mul_each(points, factors, self.lanes_subgroup(known))
        };
        self.secret_products(point, scalars, threads, (&|p| bulk.is_some() && self.suits_lanes(p), together))
    }

    /// Each point times its secret scalar, in order, on this many threads; 0 is one for each core. The lists must be
    /// equally long. It is constant-time as [`Point::mul`] is.
    ///
    /// With AVX-512 IFMA, eight rows run at once. On a Weierstrass curve with a cofactor that takes points which are
    /// [marked](Point::into_subgroup).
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
        self.fresh_secret_products(&|i| &points[i], scalars, threads)
    }
}

impl Point {
    /// The table on lanes of this point, which is the generator, if `uses` more make it due.
    pub(crate) fn generator_lanes(&self, uses: usize) -> Option<&Option<BulkTable>> {
        let build = || self.curve.lanes_table(&self.raw, self.curve.is_marked(true), self.curve.secret_bits());
        self.curve.cache().generator_secret_lanes.get(uses, BATCH_REUSE, build)
    }

    /// This point times each secret scalar, as [`Curve::mul_batch`] does it, with one table for all.
    pub fn mul_batch(&self, scalars: &[SecretScalar], threads: usize) -> Result<Vec<Self>, Error> {
        let (curve, p, uses, bits) = (&self.curve, &self.raw, scalars.len(), self.curve.secret_bits());
        let run = |together: Together| curve.secret_products(&|_| self, scalars, threads, (&|_| true, together));
        let on_lanes = uses >= LANES && curve.bulk().is_some() && curve.suits_lanes(self);
        let (mut own_lanes, mut own_table) = (None, None);
        let lanes = match on_lanes {
            true if curve.is_generator(p) => self.generator_lanes(uses),
            true if uses >= BATCH_REUSE => Some(&*own_lanes.insert(curve.lanes_table(p, self.in_subgroup, bits))),
            _ => None,
        };
        if let Some(Some(table)) = lanes {
            return run(&|_, factors, _| table(factors));
        }
        let table = curve.secret_generator_table(p, uses).or_else(|| {
            let pays = uses >= REUSE && !on_lanes;
            pays.then(|| {
                &*own_table.insert(curve.secret().clone().fix(p, self.in_subgroup, bits, curve.table_budget()))
            })
        });
        let Some(table) = table else { return curve.fresh_secret_products(&|_| self, scalars, threads) };
        run(&|_, factors, _| {
            let mut products = Vec::with_capacity(factors.len());
            table(&factors.iter().map(|k| k.limbs).collect::<Vec<_>>(), &mut |p| products.push(p));
            products
        })
    }
}
