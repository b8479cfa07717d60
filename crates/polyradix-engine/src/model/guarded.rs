//! Makes a complete model out of incomplete formulas.
//!
//! A [`Shape`] need not represent every point, and its formulas may fail as long as they then leave Z = 0.
//! [`Guarded`] tests each result. It redoes a zero with the curve's plain affine law, and carries a point that the
//! shape cannot represent as a plain point until a later operation gives one that it can.

use super::shape::{ElemOf, FieldOf, KoblitzShape, Shape};
use super::{Few, Frobenius, Model, scale_by_additions};
use crate::curve::{Affine, Law, RawPoint};
use crate::field::{Field, invert_all};
use crate::recode::Base;
use alloc::vec::Vec;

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
