//! Lambda coordinates on binary curves: x = X/Z and x + y/x = L/Z (Oliveira, López, Aranha and Rodríguez-Henríquez).
//!
//! The identity and the point of order 2, which has x = 0, have no representation.

use super::shape::{KoblitzShape, Shape};
use super::triple::{Open, Triple};
use crate::curve::{Affine, Binary};
use crate::field::binary::Formula;
use crate::field::{BinaryField, Fe};
use crate::recode::Base;

/// The model `lambda`.
pub struct Lambda<F: BinaryField>(pub Binary<F>);

/// a·z and b·z, where `None` is 1.
#[inline(always)]
fn both_times<'f, F: BinaryField>(a: Fe<'f, F>, b: Fe<'f, F>, z: Option<Fe<'f, F>>) -> [Fe<'f, F>; 2] {
    match z {
        Some(z) => Fe::mul2([a, z], [b, z]),
        None => [a, b],
    }
}

/// P + Q. Cost: 11M+2S, mixed 8M+2S. Fails for P = Q, and when the sum has no representation.
#[inline(always)]
fn add<'f, F: BinaryField>((x1, l1, z1): Open<'f, F>, (x2, l2, z2): Open<'f, F>) -> Triple<F::Elem> {
    let ([u, r1], [v, r2]) = (both_times(x1, l1, z2), both_times(x2, l2, z1));
    let (r, b) = (r1 + r2, (u + v).sqr());
    let [rv, ru] = Fe::mul2([r, v], [r, u]);
    let [w, x3] = Fe::mul2([r.times(z2), b], [ru, rv]);
    let square = (rv + b).sqr();
    let [wl, z3] = match z1 {
        Some(z1) => Fe::mul2([w, l1 + z1], [w, z1]),
        None => [w * l1 + w, w],
    };
    Triple::new(x3, square + wl, z3)
}

/// τ^count·P + Q, as P, count and Q.
struct Sum<'p, E>(&'p Triple<E>, u32, &'p Triple<E>);

impl<E: Copy> Formula<E> for Sum<'_, E> {
    type Output = Triple<E>;

    #[inline(always)]
    fn run<F: BinaryField<Elem = E>>(self, f: &F) -> Triple<E> {
        let mut p = *self.0;
        if self.1 > 0 {
            p.frobenius(f, self.1);
        }
        match (p.open(f), self.2.open(f)) {
            // The mixed addition of the main loops gets a copy that has no branch.
            ((x1, l1, Some(z1)), (x2, l2, None)) => add((x1, l1, Some(z1)), (x2, l2, None)),
            (p, q) => add(p, q),
        }
    }
}

impl<F: BinaryField> Shape for Lambda<F> {
    type Curve = Binary<F>;
    type Unit = [F::Elem; 2];
    type Point = Triple<F::Elem>;

    #[inline(always)]
    fn curve(&self) -> &Binary<F> {
        &self.0
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<Self::Unit> {
        let [x, y] = self.field().lift([p.x, p.y]);
        (!x.is_zero()).then(|| [p.x, (x + y / x).v])
    }

    fn enter_projective(&self, p: &Affine<F::Elem>) -> Option<Self::Point> {
        let [x, y] = self.field().lift([p.x, p.y]);
        (!x.is_zero()).then(|| x.sqr()).map(|xx| Triple::new(xx, xx + y, x))
    }

    fn leave(&self, p: &Self::Unit) -> Affine<F::Elem> {
        let [x, l] = self.field().lift(*p);
        Affine::new(x.v, (x * (x + l)).v)
    }

    super::triple::on_triples!();

    fn rescale(&self, p: &Self::Point, inverse: Fe<F>) -> Self::Unit {
        let (x, l, _) = p.open(self.field());
        Fe::mul2([x, inverse], [l, inverse]).map(|c| c.v)
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        let (x, l, z) = p.open(self.field());
        p.with(x, l + self.field().or_one(z))
    }

    #[inline(always)]
    fn neg_unit(&self, [x, l]: &Self::Unit) -> Self::Unit {
        [*x, self.field().add(l, &self.field().one())]
    }

    /// Doubling. Cost: 4M+4S, and 1D unless a is 0 or 1. Fails for P of order 4.
    #[inline(always)]
    fn scale(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point> {
        if base != Base::Two {
            return None;
        }
        let (x, l, z) = p.open(self.field());
        let zz = z.map(Fe::sqr);
        let [w, xz] = both_times(l, x, z);
        let t = self.0.a.add_product(l.sqr() + w, self.field().or_one(zz));
        let (x3, xxzz) = (t.sqr(), xz.sqr());
        let [z3, tw] = zz.map_or_else(|| [t, t * w], |zz| Fe::mul2([t, zz], [t, w]));
        Some(Triple::new(x3, xxzz + x3 + tw + z3, z3))
    }

    #[inline(always)]
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        self.field().fuse(Sum(p, 0, q))
    }
}

impl<F: BinaryField> KoblitzShape for Lambda<F> {
    super::triple::frobenius!();

    #[inline(always)]
    fn frobenius_add(&self, p: &Self::Point, count: u32, q: &Self::Unit) -> Self::Point {
        self.field().fuse(Sum(p, count, &self.lift(q)))
    }
}
