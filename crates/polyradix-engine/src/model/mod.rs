//! Groups of points in some coordinates, with every operation right for every input. Variable time.

mod across;
mod guarded;
mod multiples;

pub use crate::formulas::Formulas;
pub use crate::shape::Few;
pub use across::AcrossLanes;
pub use guarded::{Either, Guarded};
pub use multiples::scale_by_additions;

use crate::curve::RawPoint;
use crate::formulas::{Arithmetic, Base, Words};
use crate::kernels::KernelField;
use alloc::vec::Vec;

/// A stored multiple.
pub enum Multiple<'t, M: Model> {
    /// Takes a mixed addition.
    Affine(&'t M::Affine),
    /// Takes a readdition.
    Cached(&'t M::Point),
}

/// What a public scalar is evaluated on. Its fast formulas are tested, and redone where they fail.
pub trait Model: Sized + Send + Sync + 'static {
    /// The field.
    type F: KernelField;
    /// A running sum.
    type Point: Copy + Send + Sync;
    /// A point of a table, with Z = 1 if the model gains from that.
    type Affine: Copy + Send + Sync;

    /// Whether a running sum is spread over vector lanes, on which only an entry of a table is cheap to add.
    const ON_LANES: bool = false;

    /// The field.
    fn field(&self) -> &Self::F;
    /// What benchmarks call the kernel that does the work.
    fn kernel(&self) -> &'static str;
    /// Maps a point of the curve in.
    fn enter(&self, p: &RawPoint) -> Self::Affine;
    /// Maps several in, with one inversion for all if that takes any.
    fn enter_each(&self, points: &[&RawPoint]) -> Vec<Self::Affine> {
        points.iter().map(|p| self.enter(p)).collect()
    }
    /// Maps points back to the curve with one inversion, and gives each to `take`.
    fn leave_each(&self, points: &[Self::Point], take: impl FnMut(RawPoint));
    /// Whether P is finite on the curve, and its x there is one of `xs`.
    fn has_x(&self, p: &Self::Point, xs: &[Words]) -> bool;
    /// Brings points to the form of a table, with at most one inversion.
    fn normalize(&self, points: &[Self::Point]) -> Few<Self::Affine>;

    /// The neutral element.
    fn identity(&self) -> Self::Point;
    /// P as a running sum.
    fn lift(&self, p: &Self::Affine) -> Self::Point;
    /// −P.
    fn neg(&self, p: &Self::Point) -> Self::Point;
    /// −P.
    fn neg_affine(&self, p: &Self::Affine) -> Self::Affine;
    /// (βx, y), on a Weierstrass curve with a = 0.
    fn endomorphism(&self, p: &Self::Affine, beta: &<Self::F as Arithmetic>::Elem) -> Self::Affine;
    /// P as a running sum, without what it kept as a point of a table.
    fn settled(&self, p: &Self::Point) -> Self::Point {
        *p
    }
    /// Computes what additions of P can use again.
    fn cache(&self, _: &mut Self::Point) {}

    /// P ← base^count·P.
    fn scale(&self, p: &mut Self::Point, base: Base, count: u32);
    /// P ← 2^doublings·P + Q.
    fn add(&self, p: &mut Self::Point, doublings: u32, q: &Self::Point);
    /// P ← 2^doublings·P + Q.
    fn add_affine(&self, p: &mut Self::Point, doublings: u32, q: &Self::Affine);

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
    /// P ← base·P ± Q in one step, unless there is no formula for that or it fails.
    fn multiple_add(&self, _p: &mut Self::Point, _: Base, _q: Multiple<Self>, _negative: bool) -> bool {
        false
    }
    /// 3P, 5P, …, (2n+1)P and then 2P, for n ≥ 1, without an inversion.
    fn odd_multiples(&self, p: &Self::Affine, n: usize) -> Vec<Self::Point> {
        multiples::odd_multiples(self, p, n)
    }
    /// Appends 3P, 5P, …, (2n+1)P and then, if asked for, 2P.
    fn odd_multiples_affine(&self, p: &Self::Affine, n: usize, with_double: bool, table: &mut Few<Self::Affine>);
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

/// Adds P to a sum that may be empty, in which case that costs nothing.
#[inline(never)]
pub fn accumulate<'s, M: Model>(m: &M, sum: &'s mut Option<M::Point>, p: M::Point) -> &'s M::Point {
    if let Some(sum) = sum {
        m.add(sum, 0, &p);
    }
    sum.get_or_insert(p)
}

/// This many copies of P. Out of line, since copying a point takes many instructions.
#[inline(never)]
pub fn copies<P: Copy>(p: &P, count: usize) -> Vec<P> {
    let mut all = Vec::with_capacity(count);
    while all.len() < count {
        push(&mut all, p);
    }
    all
}

/// Appends a copy of P, out of line for the same reason.
#[inline(never)]
pub fn push<P: Copy>(list: &mut Vec<P>, p: &P) {
    list.push(*p);
}

/// P as a point of the curve.
#[inline(never)]
pub fn leave_one<M: Model>(m: &M, p: &M::Point) -> RawPoint {
    let mut point = None;
    m.leave_each(core::slice::from_ref(p), |p| point = Some(p));
    point.expect("one point went in")
}

/// The points as points of the curve.
#[inline(never)]
pub fn leave_all<M: Model>(m: &M, points: &[M::Point]) -> Vec<RawPoint> {
    let mut all = Vec::with_capacity(points.len());
    m.leave_each(points, |p| all.push(p));
    all
}
