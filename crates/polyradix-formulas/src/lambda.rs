//! Lambda coordinates on binary curves: x = X/Z and x + y/x = L/Z (Oliveira, López, Aranha and Rodríguez-Henríquez).
//!
//! The identity and the point of order 2, which has x = 0, have no representation.

use crate::lopez_dahab::Coefficient;
use crate::point::{Open, X, Y, Z};
use crate::{Base, BinaryArithmetic, Coordinates, Element, Fe, Fused, Koblitz};

type Point<E> = crate::Point<[E; 3]>;

#[derive(Clone, Copy)]
pub struct Lambda<E> {
    pub a: Coefficient<E>,
}

/// a·z and b·z, where `None` is 1.
#[inline(always)]
fn both_times<'f, F: BinaryArithmetic>(a: Fe<'f, F>, b: Fe<'f, F>, z: Option<Fe<'f, F>>) -> [Fe<'f, F>; 2] {
    match z {
        Some(z) => Fe::mul2([a, z], [b, z]),
        None => [a, b],
    }
}

/// P + Q. Cost: 11M+2S, mixed 8M+2S. Fails for P = Q, and when the sum has no representation.
#[inline(always)]
fn add<'f, F: BinaryArithmetic>((x1, l1, z1): Open<'f, F>, (x2, l2, z2): Open<'f, F>) -> Point<F::Elem> {
    let ([u, r1], [v, r2]) = (both_times(x1, l1, z2), both_times(x2, l2, z1));
    let (r, b) = (r1 + r2, (u + v).sqr());
    let [rv, ru] = Fe::mul2([r, v], [r, u]);
    let [w, x3] = Fe::mul2([r.times(z2), b], [ru, rv]);
    let square = (rv + b).sqr();
    let [wl, z3] = match z1 {
        Some(z1) => Fe::mul2([w, l1 + z1], [w, z1]),
        None => [w * l1 + w, w],
    };
    Point::new(x3, square + wl, z3)
}

/// 2P. Cost: 4M+4S, and 1D unless a is 0 or 1. Fails for P of order 4.
#[inline(always)]
fn double<F: BinaryArithmetic>(a: &Coefficient<F::Elem>, (x, l, z): Open<F>) -> Point<F::Elem> {
    let zz = z.map(Fe::sqr);
    let [w, xz] = both_times(l, x, z);
    let t = a.add_product(l.sqr() + w, x.field().or_one(zz));
    let (x3, xxzz) = (t.sqr(), xz.sqr());
    let [z3, tw] = match zz {
        Some(zz) => Fe::mul2([t, zz], [t, w]),
        None => [t, t * w],
    };
    Point::new(x3, xxzz + x3 + tw + z3, z3)
}

/// 2P, as a and a P that has its Z.
struct Double<'p, E>(&'p Coefficient<E>, &'p Point<E>);

impl<E: Element> Fused<E> for Double<'_, E> {
    type Output = Point<E>;

    #[inline(always)]
    fn run<F: BinaryArithmetic<Elem = E>>(self, f: &F) -> Point<E> {
        let [x, l, z] = self.1.read(f, [X, Y, Z]);
        double(self.0, (x, l, Some(z)))
    }
}

/// τ^count·P + Q, as P, count and Q.
struct Sum<'p, E>(&'p Point<E>, u32, &'p Point<E>);

impl<E: Element> Fused<E> for Sum<'_, E> {
    type Output = Point<E>;

    #[inline(always)]
    fn run<F: BinaryArithmetic<Elem = E>>(self, f: &F) -> Point<E> {
        let mut p = *self.0;
        if self.1 > 0 {
            Lambda::frobenius(f, &mut p, self.1);
        }
        match (p.open(f), self.2.open(f)) {
            // The mixed addition of the main loops gets a copy that has no branch.
            ((x1, l1, Some(z1)), (x2, l2, None)) => add((x1, l1, Some(z1)), (x2, l2, None)),
            (p, q) => add(p, q),
        }
    }
}

impl<F: BinaryArithmetic> Coordinates<F> for Lambda<F::Elem> {
    type Slots = [F::Elem; 3];
    type Affine = [F::Elem; 2];

    fn name(&self) -> &'static str {
        "lambda"
    }

    #[inline(always)]
    fn lift(&self, f: &F, p: &Self::Affine) -> Point<F::Elem> {
        Point::affine(f, *p)
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        let (x, l, _) = p.open(inverse.field());
        Fe::mul2([x, inverse], [l, inverse]).map(|c| c.v)
    }

    fn neg(&self, f: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        let (_, l, z) = p.open(f);
        p.with(Y, l + f.or_one(z))
    }

    #[inline(always)]
    fn neg_affine(&self, f: &F, [x, l]: &Self::Affine) -> Self::Affine {
        [*x, f.add(l, &f.one())]
    }

    #[inline(always)]
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        // The doubling of the main loops gets a copy that has no branch.
        (base == Base::Two).then(|| if p.knows(Z) { f.fuse(Double(&self.a, p)) } else { double(&self.a, p.open(f)) })
    }

    #[inline(always)]
    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        f.fuse(Sum(p, 0, q))
    }
}

impl<F: BinaryArithmetic> Koblitz<F> for Lambda<F::Elem> {
    #[inline(always)]
    fn frobenius_add(&self, f: &F, p: &Point<F::Elem>, count: u32, q: &[F::Elem; 2]) -> Point<F::Elem> {
        f.fuse(Sum(p, count, &self.lift(f, q)))
    }
}
