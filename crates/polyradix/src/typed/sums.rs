//! Sums of typed points with public scalars. Variable time.

use super::backend::{Backend, ShapeOf};
use super::context::{FieldOf, context};
use super::law::Law;
use super::{AffinePoint, Curve, Point, Scalar};
use crate::Error;
use crate::multiply::sum::{PIECE_TERMS, Terms, piece_terms};
use crate::system::threads::{PieceSize, in_ranges};
use crate::system::wipe::Lazy;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;
use polyradix_engine::affine::{Bases, FromEdwards};
use polyradix_engine::curve::{Affine, RawPoint};
use polyradix_engine::formulas::Canonical;
use polyradix_engine::model::{Guarded, Model, leave_one};
use polyradix_engine::multiply::glv::Endomorphism;
use polyradix_engine::multiply::{buckets, public};
use polyradix_engine::policy::BUCKET_TERMS;
use polyradix_engine::shape::jacobian::JacobianShape;
use polyradix_engine::signed::{Product, Signed};

/// The models in which a curve's public sums are taken.
pub struct Summer<C: Curve> {
    on_words: Guarded<ShapeOf<C::Backend>>,
    across: Option<<C::Backend as Backend>::Across>,
    long: Lazy<LongSums<C>>,
}

/// Long sums run on the Weierstrass form.
struct LongSums<C: Curve> {
    bases: Box<dyn Bases>,
    model: Guarded<JacobianShape<FieldOf<C>>>,
}

/// The endomorphism acts as its eigenvalue only on the subgroup.
fn endomorphism<C: Curve>(in_subgroup: bool) -> Option<&'static Endomorphism> {
    if in_subgroup { context::<C>().trust().endomorphism() } else { None }
}

fn short_sum<C: Curve, M: Model>(model: &M, products: &[Product], in_subgroup: bool) -> Point<C> {
    let sum = public::sum(model, None, products, endomorphism::<C>(in_subgroup));
    AffinePoint::from_raw(&leave_one(model, &sum)).into()
}

impl<C: Curve> Summer<C> {
    fn get() -> &'static Self {
        context::<C>().summer.get_or_init(|| {
            let shape = context::<C>().law.shape();
            let across = if const { C::Backend::HAS_LANES } { C::Backend::across(shape) } else { None };
            Self { on_words: Guarded::new(shape.clone()), across, long: Lazy::new() }
        })
    }

    fn long(&self) -> &LongSums<C> {
        self.long.get_or_init(|| {
            let (law, f) = (&context::<C>().law, context::<C>().field());
            let (curve, edwards) = (law.weierstrass(), law.edwards().cloned().map(FromEdwards::of));
            let bases = C::Backend::bases(f, &f.export(&curve.a), const { C::DEFINITION.form() }, edwards);
            LongSums { bases, model: Guarded::new(JacobianShape::unscaled(curve.clone())) }
        })
    }

    /// By shared doublings.
    fn short_sum(&self, products: &[Product], in_subgroup: bool) -> Point<C> {
        if const { C::Backend::HAS_LANES } {
            if let Some(model) = &self.across {
                return short_sum(model, products, in_subgroup);
            }
        }
        short_sum(&self.on_words, products, in_subgroup)
    }

    /// By buckets.
    fn long_sum(&self, terms: &Terms, range: Range<usize>) -> Point<C> {
        let (LongSums { bases, model }, first, context) = (self.long(), range.start, context::<C>());
        let (point, scalar) = (|i| (terms.point)(first + i), |i| (terms.scalar)(first + i));
        let sums =
            buckets::bit_sums(&**bases, range.len(), point, scalar, terms.bits, endomorphism::<C>(terms.in_subgroup));
        let sum = Affine::import(context.field(), &leave_one(model, &public::horner(model, &sums)));
        let sum = context.law.edwards().map_or(sum, |curve| curve.from_weierstrass(&sum));
        AffinePoint([sum.x, sum.y]).into()
    }
}

impl<C: Curve> Point<C> {
    /// The sum of `count` terms, whose scalars are below the order. Unless the points are `in_subgroup` the curve must have an odd
    /// number of points, for the law that adds the pieces, and the result is only good for its coordinates.
    pub(crate) fn sum_of_terms(
        count: usize,
        point: &(dyn Fn(usize) -> RawPoint + Sync),
        scalar: &(dyn Fn(usize) -> Signed + Sync),
        in_subgroup: bool,
        threads: usize,
    ) -> Self {
        let summer = Summer::<C>::get();
        if count < BUCKET_TERMS {
            let points: Vec<_> = (0..count).map(point).collect();
            let products = points.iter().enumerate().map(|(i, point)| Product { point, scalar: scalar(i) });
            return summer.short_sum(&products.collect::<Vec<_>>(), in_subgroup);
        }
        let terms = Terms { count, point, scalar, bits: C::DEFINITION.order_bits(), in_subgroup };
        let size = PieceSize { least: PIECE_TERMS, most: piece_terms(&*summer.long().bases, terms.bits) };
        in_ranges(count, threads, size, |range| summer.long_sum(&terms, range)).into_iter().sum()
    }

    /// k times this point, a little faster than `*`. **Its time reveals k and the point.**
    pub fn mul_vartime(&self, k: &Scalar<C::Order>) -> Self {
        Summer::get()
            .short_sum(&[Product { point: &self.to_affine().to_raw(), scalar: Signed::new(&k.words(), false) }], true)
    }

    /// The sum of each point times its scalar, on this many threads; 0 is one for each core. The lists must be equally long. **Its time
    /// reveals every scalar and point.**
    pub fn sum_vartime(points: &[Self], scalars: &[Scalar<C::Order>], threads: usize) -> Result<Self, Error> {
        Error::check_lengths(points.len(), scalars.len())?;
        AffinePoint::sum_vartime(&Self::to_affine_batch(points), scalars, threads)
    }
}

impl<C: Curve> AffinePoint<C> {
    /// [`Point::sum_vartime`] for points that need no normalising. **Its time reveals every scalar and point.**
    pub fn sum_vartime(points: &[Self], scalars: &[Scalar<C::Order>], threads: usize) -> Result<Point<C>, Error> {
        Error::check_lengths(points.len(), scalars.len())?;
        Ok(Point::sum_of_terms(
            points.len(),
            &|i| points[i].to_raw(),
            &|i| Signed::new(&scalars[i].words(), false),
            true,
            threads,
        ))
    }
}
