//! The tripling-oriented curves y² = x³ + 3a(x + 1)² of Doche, Icart and Kohel, in Jacobian coordinates with Z² carried
//! along.
//!
//! The identity has no representation, and an addition fails for P = Q.

use crate::jacobian::addition::{Pair, z_powers};
use crate::jacobian::{self, Point, ZZ};
use crate::point::Y;
use crate::{Arithmetic, Base, Coordinates, Fe};

/// The model `3dik`.
#[derive(Clone, Copy)]
pub struct Dik3<E> {
    pub a: E,
}

impl<F: Arithmetic> Coordinates<F> for Dik3<F::Elem> {
    type Slots = [F::Elem; 8];
    type Affine = [F::Elem; 2];

    fn name(&self) -> &'static str {
        "3dik"
    }

    fn parameters(&self, f: &F) -> [F::Elem; 2] {
        [self.a, f.zero()]
    }

    fn lift(&self, f: &F, p: &Self::Affine) -> Point<F::Elem> {
        Point::affine(f, *p)
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        jacobian::rescale(p, inverse)
    }

    fn neg(&self, f: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        p.negated(f, &[Y])
    }

    fn neg_affine(&self, f: &F, &[x, y]: &Self::Affine) -> Self::Affine {
        [x, (-f.el(y)).v]
    }

    /// Doubling costs 2M+7S+2D (Bernstein, Birkner, Lange and Peters). Tripling, through a 3-isogeny and its dual,
    /// costs 6M+6S+2D.
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        if base > Base::Three {
            return None;
        }
        let ((x, y, z), zz, a) = (p.open(f), p.get(f, ZZ), &self.a);
        let yy = y.sqr();
        if base == Base::Two {
            let (xx, y4) = (x.sqr(), yy.sqr());
            let m = 3 * (xx + 2 * (x + f.or_one(zz)).times(zz).param(a));
            let g = 2 * Fe::twice_product([x, xx], [yy, y4]);
            let z3 = z.zip(zz).map_or_else(|| 2 * y, |(z, zz)| Fe::twice_product([y, yy], [z, zz]));
            let zz3 = z3.sqr();
            let x3 = m.sqr() - 3 * zz3.param(a) - 2 * g;
            return Some(Point::new(x3, m * (g - x3) - 8 * y4, z3).with(ZZ, zz3));
        }
        let b = (x + 3 * f.or_one(zz)).sqr().times(zz).param(a);
        let (u, v, w) = (yy + b, y * (yy - 3 * b), x.times(z));
        let ww = w.sqr();
        let c = ww.param(a);
        let e = -(3 * c * (4 * c - 9 * ww - u).sqr());
        let (x3, z3) = (v.sqr() + e, 3 * u * w);
        Some(Point::new(x3, v * (x3 - 4 * e), z3).with(ZZ, z3.sqr()))
    }

    /// Cost: 11M+4S+1D, mixed 7M+4S+1D, and 1M less for each operand whose Z³ is known.
    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        let mut zz3 = f.el(f.one());
        let sum = Pair::new(f, p, q).add_traded(|z3| {
            zz3 = z3.sqr();
            Some(3 * zz3.param(&self.a))
        });
        sum.with(ZZ, zz3)
    }

    fn cache(&self, f: &F, p: &mut Point<F::Elem>) {
        z_powers(f, p);
    }
}
