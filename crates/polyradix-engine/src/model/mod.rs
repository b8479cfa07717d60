//! Coordinate systems: the point formulas of each, its tables, and its maps to and from the curve.

pub mod dik3;
pub mod edwards;
pub mod guarded;
pub mod hessian;
pub mod intersection;
pub mod jacobian;
mod kind;
pub mod lambda;
pub mod lopez_dahab;
mod multiples;
pub mod operation;
pub mod quartic;
mod regular;
pub mod shape;
pub mod triple;

pub use kind::ModelKind;
pub use multiples::{odd_multiples, odd_multiples_affine, scale_by_additions};
pub use polyradix_formulas::Formulas;
pub use regular::Regular;

use crate::curve::RawPoint;
use crate::field::Field;
use crate::recode::Base;
use alloc::vec::Vec;
use smallvec::SmallVec;

/// A table's worth of points, on the stack when there are few.
pub type Few<T> = SmallVec<[T; 8]>;

/// A group of points in some coordinates. Every operation is right for every input.
pub trait Model: Sized {
    /// The field.
    type F: Field;
    /// A running sum.
    type Point: Copy + Send + Sync;
    /// A point with Z = 1, for mixed additions. A model that gains nothing from those may leave Z in its tables.
    type Affine: Copy + Send + Sync;
    /// A projective point with what its additions can reuse.
    type Cached: Copy + Send + Sync;

    /// The field.
    fn field(&self) -> &Self::F;
    /// Maps a point of the curve in.
    fn enter(&self, p: &RawPoint) -> Self::Affine;
    /// Maps several in, with one inversion for all if that takes any.
    fn enter_each(&self, points: &[&RawPoint]) -> Vec<Self::Affine> {
        points.iter().map(|p| self.enter(p)).collect()
    }
    /// Maps a point back to the curve.
    fn leave(&self, p: &Self::Affine) -> RawPoint;
    /// Brings points to Z = 1 with one inversion.
    fn normalize(&self, points: &[Self::Point]) -> Few<Self::Affine>;

    /// The neutral element.
    fn identity(&self) -> Self::Point;
    /// P as a running sum.
    fn lift(&self, p: &Self::Affine) -> Self::Point;
    /// P, prepared for repeated addition.
    fn cache(&self, p: &Self::Point) -> Self::Cached;
    /// P as a running sum.
    fn uncache(&self, p: &Self::Cached) -> Self::Point;
    /// −P.
    fn neg(&self, p: &Self::Point) -> Self::Point;
    /// −P.
    fn neg_affine(&self, p: &Self::Affine) -> Self::Affine;
    /// −P.
    fn neg_cached(&self, p: &Self::Cached) -> Self::Cached;

    /// P ← base^count·P.
    fn scale(&self, p: &mut Self::Point, base: Base, count: u32);
    /// base·P, by the Z = 1 formula where there is one.
    fn scale_affine(&self, p: &Self::Affine, base: Base) -> Self::Point {
        let mut p = self.lift(p);
        self.scale(&mut p, base, 1);
        p
    }

    /// P ← base·P, where an addition comes next.
    fn scale_for_addition(&self, p: &mut Self::Point, base: Base) {
        self.scale(p, base, 1);
    }

    /// P, with nothing cached yet. The operations on held points leave in them what could be used again.
    fn hold(&self, p: &Self::Point) -> Self::Cached;
    /// P, with its Z known to be 1.
    fn hold_affine(&self, p: &Self::Affine) -> Self::Cached;
    /// base·P, for a point that additions will use.
    fn scale_held(&self, p: &mut Self::Cached, base: Base) -> Self::Cached;
    /// P + Q.
    fn add_held(&self, p: &mut Self::Cached, q: &mut Self::Cached) -> Self::Cached;

    /// Adds P to a sum that may be empty, in which case that costs nothing.
    fn accumulate<'s>(&self, sum: &'s mut Option<Self::Point>, p: Self::Point) -> &'s Self::Point {
        if let Some(sum) = sum {
            self.add(sum, &p);
        }
        sum.get_or_insert(p)
    }

    /// P ← P + Q.
    fn add(&self, p: &mut Self::Point, q: &Self::Point) {
        self.add_cached(p, &self.cache(q));
    }
    /// P ← P + Q.
    fn add_cached(&self, p: &mut Self::Point, q: &Self::Cached);
    /// P ← P + Q.
    fn add_affine(&self, p: &mut Self::Point, q: &Self::Affine);

    /// P ← 2^count·P + Q, for count ≥ 1.
    fn double_add_cached(&self, p: &mut Self::Point, count: u32, q: &Self::Cached) {
        self.scale(p, Base::Two, count);
        self.add_cached(p, q);
    }
    /// P ← 2^count·P + Q, for count ≥ 1.
    fn double_add_affine(&self, p: &mut Self::Point, count: u32, q: &Self::Affine) {
        self.scale(p, Base::Two, count);
        self.add_affine(p, q);
    }

    /// 3P, 5P, …, (2n+1)P and then 2P, for n ≥ 1, without an inversion.
    fn odd_multiples(&self, p: &Self::Affine, n: usize) -> Few<Self::Point> {
        odd_multiples(self, p, n)
    }
    /// 3P, 5P, …, (2n+1)P and then, if asked for, 2P, all with Z = 1.
    fn odd_multiples_affine(&self, p: &Self::Affine, n: usize, with_double: bool) -> Few<Self::Affine> {
        odd_multiples_affine(self, p, n, with_double)
    }
}

/// A model of a Koblitz curve, with τ(x, y) = (x², y²).
pub trait Frobenius: Model {
    /// P ← τ^count·P.
    fn frobenius(&self, p: &mut Self::Point, count: u32);
    /// P ← τ^count·P.
    fn frobenius_affine(&self, p: &mut Self::Affine, count: u32);
    /// P ← τ^count·P + Q.
    fn frobenius_add(&self, p: &mut Self::Point, count: u32, q: &Self::Affine);
}
