//! What a coordinate system with incomplete formulas provides. [`Guarded`](super::guarded::Guarded) completes it.

use super::Few;
use crate::curve::{Affine, Law};
use crate::field::{Fe, Field};
use crate::recode::Base;

/// The field of a shape.
pub type FieldOf<S> = <<S as Shape>::Curve as Law>::F;
/// An element of a shape's field.
pub type ElemOf<S> = <FieldOf<S> as Field>::Elem;

/// Formulas in one coordinate system, for generic inputs.
pub trait Shape: Sized {
    /// The curve that the shape maps to.
    type Curve: Law;
    /// A point with Z = 1.
    type Unit: Copy + Send + Sync;
    /// A point with Z ≠ 0. Formulas take it by `&mut` to leave in it what they could use again.
    type Point: Copy + Send + Sync;

    /// The curve.
    fn curve(&self) -> &Self::Curve;
    /// Maps a point of the curve in, if the shape can represent it.
    fn enter(&self, p: &Affine<ElemOf<Self>>) -> Option<Self::Unit>;
    /// P as a running sum, if the shape can represent it that way without the inversion that `enter` takes.
    fn enter_projective(&self, _: &Affine<ElemOf<Self>>) -> Option<Self::Point> {
        None
    }
    /// Maps any point back.
    fn leave(&self, p: &Self::Unit) -> Affine<ElemOf<Self>>;
    /// P, with its Z known to be 1.
    fn lift(&self, p: &Self::Unit) -> Self::Point;
    /// Z, or `None` if it is known to be 1.
    fn z(&self, p: &Self::Point) -> Option<ElemOf<Self>>;
    /// P, from the inverse of its Z.
    fn rescale(&self, p: &Self::Point, inverse: Fe<FieldOf<Self>>) -> Self::Unit;
    /// −P.
    fn neg(&self, p: &Self::Point) -> Self::Point;
    /// −P.
    fn neg_unit(&self, p: &Self::Unit) -> Self::Unit;
    /// base·P, or `None` if there is no formula. There is always one for 2.
    fn scale(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point>;
    /// P + Q.
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point;

    /// Whether a formula's result is a point.
    #[inline(always)]
    fn is_sound(&self, p: &Self::Point) -> bool {
        self.z(p).is_none_or(|z| !self.field().is_zero(&z))
    }

    /// base·P, if there is another formula for when an addition comes next.
    fn scale_for_addition(&self, _: &mut Self::Point, _: Base) -> Option<Self::Point> {
        None
    }

    /// 2^count·P for count ≥ 1, if the shape can do that without failing.
    fn double_run(&self, _: &Self::Point, _: u32) -> Option<Self::Point> {
        None
    }

    /// [`Model::odd_multiples_affine`](super::Model::odd_multiples_affine), if the shape has a scheme of its own and that succeeds.
    fn odd_multiples_affine(&self, _: &Self::Unit, _: usize, _: bool) -> Option<Few<Self::Unit>> {
        None
    }

    /// Computes what additions of P can use again.
    fn cache(&self, _: &mut Self::Point) {}

    /// The field.
    #[inline(always)]
    fn field(&self) -> &FieldOf<Self> {
        self.curve().field()
    }
}

/// A shape of a binary curve on which τ squares each coordinate.
pub trait KoblitzShape: Shape {
    /// P ← τ^count·P.
    fn frobenius(&self, p: &mut Self::Point, count: u32);
    /// P ← τ^count·P.
    fn frobenius_unit(&self, p: &mut Self::Unit, count: u32);

    /// τ^count·P + Q.
    #[inline(always)]
    fn frobenius_add(&self, p: &Self::Point, count: u32, q: &Self::Unit) -> Self::Point {
        let mut p = *p;
        self.frobenius(&mut p, count);
        self.add(&mut p, &mut self.lift(q))
    }
}
