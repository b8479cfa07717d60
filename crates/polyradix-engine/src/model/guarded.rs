//! Makes a complete model out of incomplete formulas.
//!
//! A [`Shape`] need not represent every point, and its formulas may fail as long as they then leave Z = 0.
//! [`Guarded`] tests each result. It redoes a zero with the curve's plain affine law, and carries a point that the
//! shape cannot represent as a plain point until a later operation gives one that it can.

use super::{Few, Frobenius, Model, scale_by_additions};
use crate::curve::{Affine, Law, RawPoint};
use crate::field::{Fe, Field, invert_all};
use crate::recode::Base;
use alloc::vec::Vec;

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

    /// [`Model::odd_multiples_affine`], if the shape has a scheme of its own and that succeeds.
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

/// A point in a shape's coordinates, or on its curve.
#[derive(Clone, Copy)]
pub enum Either<P, E> {
    /// In the shape's coordinates.
    Shaped(P),
    /// On the curve.
    Plain(Affine<E>),
}

use Either::{Plain, Shaped};

/// The complete model of a shape.
pub struct Guarded<S>(pub S);

type Point<S> = Either<<S as Shape>::Point, ElemOf<S>>;
type Unit<S> = Either<<S as Shape>::Unit, ElemOf<S>>;

impl<S: Shape> Guarded<S> {
    fn unit(&self, p: &Affine<ElemOf<S>>) -> Unit<S> {
        self.0.enter(p).map_or(Plain(*p), Shaped)
    }

    fn plain(&self, p: &Unit<S>) -> Affine<ElemOf<S>> {
        match p {
            Shaped(p) => self.0.leave(p),
            Plain(p) => *p,
        }
    }

    #[cold]
    fn exceptional_sum(&self, p: &Point<S>, q: &Point<S>) -> Point<S> {
        match (p, q) {
            (Plain(identity), other) | (other, Plain(identity)) if self.0.curve().is_identity(identity) => *other,
            _ => {
                let both = self.normalize(&[*p, *q]);
                self.lift(&self.unit(&self.0.curve().add(&self.plain(&both[0]), &self.plain(&both[1]))))
            }
        }
    }

    #[inline(always)]
    fn sum(&self, p: &mut Point<S>, q: &mut Point<S>) -> Point<S> {
        if let (Shaped(p), Shaped(q)) = (&mut *p, &mut *q) {
            let sum = self.0.add(p, q);
            if self.0.is_sound(&sum) {
                return Shaped(sum);
            }
        }
        self.exceptional_sum(p, q)
    }

    #[inline(never)]
    fn multiple(&self, p: &mut Point<S>, base: Base) -> Point<S> {
        if let Shaped(p) = p
            && let Some(multiple) = self.0.scale(p, base).filter(|multiple| self.0.is_sound(multiple))
        {
            return Shaped(multiple);
        }
        if base == Base::Two { self.exceptional_sum(p, p) } else { scale_by_additions(self, p, base) }
    }
}

impl<S: Shape> Model for Guarded<S> {
    type F = FieldOf<S>;
    type Point = Point<S>;
    type Affine = Unit<S>;
    type Cached = Point<S>;

    fn field(&self) -> &Self::F {
        self.0.field()
    }

    fn enter(&self, p: &RawPoint) -> Unit<S> {
        self.unit(&Affine::import(self.field(), p))
    }

    fn enter_each(&self, points: &[&RawPoint]) -> Vec<Unit<S>> {
        let projective = |p: &&RawPoint| self.0.enter_projective(&Affine::import(self.field(), p)).map(Shaped);
        match points.iter().map(projective).collect::<Option<Vec<_>>>() {
            Some(points) => self.normalize(&points).into_vec(),
            None => points.iter().map(|p| self.enter(p)).collect(),
        }
    }

    fn leave(&self, p: &Unit<S>) -> RawPoint {
        self.plain(p).export(self.field())
    }

    fn normalize(&self, points: &[Point<S>]) -> Few<Unit<S>> {
        let f = self.field();
        let z = |p: &Point<S>| if let Shaped(p) = p { self.0.z(p) } else { None };
        let mut inverses: Few<_> = points.iter().filter_map(z).collect();
        invert_all(f, &mut inverses);
        let mut inverses = inverses.iter();
        let unit = |p: &Point<S>| match p {
            Shaped(shaped) => {
                Shaped(self.0.rescale(shaped, f.el(z(p).and_then(|_| inverses.next().copied()).unwrap_or(f.one()))))
            }
            Plain(p) => Plain(*p),
        };
        points.iter().map(unit).collect()
    }

    fn identity(&self) -> Point<S> {
        Plain(self.0.curve().identity())
    }

    #[inline(always)]
    fn lift(&self, p: &Unit<S>) -> Point<S> {
        match p {
            Shaped(p) => Shaped(self.0.lift(p)),
            Plain(p) => Plain(*p),
        }
    }

    fn cache(&self, p: &Point<S>) -> Point<S> {
        let mut p = *p;
        if let Shaped(p) = &mut p {
            self.0.cache(p);
        }
        p
    }

    fn uncache(&self, p: &Point<S>) -> Point<S> {
        *p
    }

    #[inline(always)]
    fn neg_affine(&self, p: &Unit<S>) -> Unit<S> {
        match p {
            Shaped(p) => Shaped(self.0.neg_unit(p)),
            Plain(p) => Plain(self.0.curve().neg(p)),
        }
    }

    fn neg_cached(&self, p: &Point<S>) -> Point<S> {
        self.neg(p)
    }

    fn neg(&self, p: &Point<S>) -> Point<S> {
        match p {
            Shaped(p) => Shaped(self.0.neg(p)),
            Plain(p) => Plain(self.0.curve().neg(p)),
        }
    }

    #[inline(never)]
    fn scale(&self, p: &mut Point<S>, base: Base, count: u32) {
        if let (Shaped(p), Base::Two, 1..) = (&mut *p, base, count)
            && let Some(multiple) = self.0.double_run(p, count)
        {
            *p = multiple;
            return;
        }
        for _ in 0..count {
            *p = self.multiple(p, base);
        }
    }

    fn scale_for_addition(&self, p: &mut Point<S>, base: Base) {
        *p = self.scale_held(p, base);
    }

    fn hold(&self, p: &Point<S>) -> Point<S> {
        *p
    }

    fn hold_affine(&self, p: &Unit<S>) -> Point<S> {
        self.lift(p)
    }

    fn scale_held(&self, p: &mut Point<S>, base: Base) -> Point<S> {
        let special = if let Shaped(p) = p { self.0.scale_for_addition(p, base) } else { None };
        special.filter(|multiple| self.0.is_sound(multiple)).map_or_else(|| self.multiple(p, base), Shaped)
    }

    #[inline(never)]
    fn add_held(&self, p: &mut Point<S>, q: &mut Point<S>) -> Point<S> {
        self.sum(p, q)
    }

    fn odd_multiples_affine(&self, p: &Unit<S>, n: usize, with_double: bool) -> Few<Unit<S>> {
        let own = if let Shaped(p) = p { self.0.odd_multiples_affine(p, n, with_double) } else { None };
        own.map_or_else(
            || super::odd_multiples_affine(self, p, n, with_double),
            |table| table.into_iter().map(Shaped).collect(),
        )
    }

    fn add(&self, p: &mut Point<S>, q: &Point<S>) {
        self.add_cached(p, q);
    }

    fn add_cached(&self, p: &mut Point<S>, q: &Point<S>) {
        *p = self.add_held(p, &mut { *q });
    }

    #[inline(never)]
    fn add_affine(&self, p: &mut Point<S>, q: &Unit<S>) {
        *p = self.sum(p, &mut self.lift(q));
    }
}

impl<S: KoblitzShape> Guarded<S> {
    #[inline(always)]
    fn apply<P>(&self, p: &mut Either<P, ElemOf<S>>, count: u32, shaped: impl FnOnce(&mut P)) {
        match p {
            Shaped(p) => shaped(p),
            Plain(p) => (0..count).for_each(|_| (p.x, p.y) = (self.field().sqr(&p.x), self.field().sqr(&p.y))),
        }
    }
}

impl<S: KoblitzShape> Frobenius for Guarded<S> {
    #[inline]
    fn frobenius(&self, p: &mut Point<S>, count: u32) {
        self.apply(p, count, |p| self.0.frobenius(p, count));
    }

    #[inline]
    fn frobenius_affine(&self, p: &mut Unit<S>, count: u32) {
        self.apply(p, count, |p| self.0.frobenius_unit(p, count));
    }

    #[inline]
    fn frobenius_add(&self, p: &mut Point<S>, count: u32, q: &Unit<S>) {
        if let (Shaped(p), Shaped(q)) = (&mut *p, q) {
            let sum = self.0.frobenius_add(p, count, q);
            if self.0.is_sound(&sum) {
                *p = sum;
                return;
            }
        }
        self.frobenius(p, count);
        self.add_affine(p, q);
    }
}
