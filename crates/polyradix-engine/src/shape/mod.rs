//! The maps between a curve and each coordinate system, and the tables that a system builds in a way of its own.
//!
//! A shape need not represent every point. [`Guarded`](crate::model::Guarded) completes it.

pub mod binary;
pub mod edwards;
pub mod jacobian;

use crate::curve::{Affine, Law};
use crate::formulas::point::Z;
use crate::formulas::{Arithmetic, Coordinates, Fe, Words};
use crate::kernels::{Kernel, KernelField, Wiped};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// The points in the table of the default method.
pub const FEW: usize = 8;
/// A table's worth of points, on the stack when there are few.
pub type Few<T> = SmallVec<[T; FEW]>;

/// An element of a shape's field.
pub type ElemOf<S> = <<S as Shape>::Field as Arithmetic>::Elem;
/// A point in a shape's coordinates, with Z ≠ 0.
pub type PointOf<S> = crate::formulas::Point<<<S as Shape>::System as Coordinates<<S as Shape>::Field>>::Slots>;
/// The same with Z = 1.
pub type AffineOf<S> = <<S as Shape>::System as Coordinates<<S as Shape>::Field>>::Affine;
/// The kernel of a shape.
pub type KernelOf<S> = Kernel<<S as Shape>::Field, <S as Shape>::System>;

/// A curve in one coordinate system.
pub trait Shape: Sized + Send + Sync + 'static {
    /// The field.
    type Field: KernelField;
    /// The curve as its user has it.
    type Curve: Law<F = Self::Field>;
    /// The formulas.
    type System: Coordinates<Self::Field> + Send + Sync;

    /// The curve.
    fn curve(&self) -> &Self::Curve;
    /// The formulas, with the curve's parameters.
    fn system(&self) -> Self::System;
    /// Maps a point of the curve in, if the shape can represent it.
    fn enter(&self, p: &Affine<ElemOf<Self>>) -> Option<AffineOf<Self>>;
    /// Maps any point back.
    fn leave(&self, p: &AffineOf<Self>) -> Affine<ElemOf<Self>>;

    /// P as a running sum, if the shape can represent it that way without the inversion that `enter` takes.
    fn enter_projective(&self, _: &Affine<ElemOf<Self>>) -> Option<PointOf<Self>> {
        None
    }

    /// The a and d of its equation, in a shape that takes a user's formulas.
    fn coefficients(&self) -> [ElemOf<Self>; 2] {
        unreachable!("no sheet is for this shape")
    }

    /// Whether no doubling or addition can fail.
    #[inline(always)]
    fn is_complete(&self) -> bool {
        false
    }

    /// Whether a formula's result is a point.
    #[inline(always)]
    fn is_sound(&self, p: &PointOf<Self>) -> bool {
        !p.get(self.field(), Z).is_some_and(Fe::is_zero)
    }

    /// Whether P is the identity, if that shows without an inversion.
    fn is_identity(&self, _: &PointOf<Self>) -> bool {
        false
    }

    /// Whether the x of P on the curve is one of `xs`, if that shows without an inversion.
    fn has_x(&self, _: &PointOf<Self>, _xs: &[Words]) -> Option<bool> {
        None
    }

    /// 3P, 5P, …, (2n+1)P and then 2P, if the shape has a scheme of its own and that succeeds.
    fn odd_multiples(&self, _: &KernelOf<Self>, _: &AffineOf<Self>, _n: usize) -> Option<Vec<PointOf<Self>>> {
        None
    }

    /// Whether (x, y) ↦ (u²x, u³y) leads to a curve with the same formulas. Points on a common Z can then pass for affine.
    fn is_scale_free(&self) -> bool {
        false
    }

    /// Those multiples with Z = 1, each given to `take` from the last back. 2P is left out unless `with_double`. Nothing is tested
    /// but by `invert`, which is given a Z that is zero if the scheme has failed.
    fn odd_multiples_affine(
        &self,
        _: &KernelOf<Self>,
        _: &PointOf<Self>,
        _n: usize,
        _with_double: bool,
        _invert: impl FnOnce(&ElemOf<Self>) -> Option<ElemOf<Self>>,
        _take: impl FnMut(AffineOf<Self>),
    ) -> bool {
        false
    }

    /// [`Group::affine_sums`](crate::group::Group::affine_sums), with the inversion that it is to use.
    fn affine_sums(
        &self,
        _: &KernelOf<Self>,
        _rows: usize,
        _terms: usize,
        _entry: impl FnMut(usize, usize) -> AffineOf<Self>,
        _invert: impl Fn(&ElemOf<Self>) -> ElemOf<Self>,
    ) -> Option<Wiped<AffineOf<Self>>> {
        None
    }

    /// The field.
    #[inline(always)]
    fn field(&self) -> &Self::Field {
        self.curve().field()
    }
}

/// The items that every shape over the field `F` starts with.
#[macro_export]
macro_rules! on_curve {
    ($Curve:ty, $System:ty, |$this:ident| $curve:expr, $system:expr) => {
        type Field = F;
        type Curve = $Curve;
        type System = $System;

        #[inline(always)]
        fn curve(&self) -> &$Curve {
            let $this = self;
            $curve
        }

        fn system(&self) -> $System {
            let $this = self;
            $system
        }
    };
}
pub use on_curve;
