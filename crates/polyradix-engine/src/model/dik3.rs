//! The tripling-oriented curves y² = x³ + 3a(x + 1)² of Doche, Icart and Kohel, in Jacobian coordinates with Z² carried
//! along.
//!
//! The identity has no representation, and an addition fails for P = Q.

use super::jacobian::addition::{Pair, z_powers};
use super::jacobian::table::{inverse_powers, rescale};
use super::jacobian::{self, Operand};
use super::shape::Shape;
use crate::curve::{Affine, Weierstrass};
use crate::field::{Fe, PrimeField};
use crate::recode::Base;

/// The model `3dik`.
///
/// Shifted to a subgroup of order 3, the curve is y² = x³ + A(x + B/2A)². If B/2A = u², then (x/u², y/u³) lies on the
/// curve with 3a = A/u².
pub struct Dik3<F: PrimeField> {
    curve: Weierstrass<F>,
    /// The shift and u.
    map: [F::Elem; 2],
    a: F::Elem,
}

impl<F: PrimeField> Dik3<F> {
    /// What a curve needs.
    pub const CONDITION: &str = "a subgroup of order 3, at an x for which (3x² + a)/6x is a nonzero square";

    /// The model, if `curve` admits it.
    pub fn new(curve: Weierstrass<F>) -> Option<Self> {
        let (map, a) = curve.three_torsion().into_iter().find_map(|shift| {
            let u = curve.sqrt(curve.derivative(shift) / (6 * shift)).filter(|u| !u.is_zero())?;
            Some(([shift.v, u.v], (shift / u.sqr()).v))
        })?;
        Some(Self { curve, map, a })
    }

    fn point(x: Fe<F>, y: Fe<F>, [z, zz]: [Fe<F>; 2]) -> Operand<F::Elem> {
        Operand { z: Some(z.v), zz: Some(zz.v), ..Operand::affine(x.v, y.v) }
    }
}

impl<F: PrimeField> Shape for Dik3<F> {
    type Curve = Weierstrass<F>;
    type Unit = [F::Elem; 2];
    type Point = Operand<F::Elem>;

    fn curve(&self) -> &Weierstrass<F> {
        &self.curve
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<Self::Unit> {
        let ([shift, u], [x, y]) = (self.field().lift(self.map), self.field().lift([p.x, p.y]));
        p.is_finite().then(|| self.rescale(&Operand::affine((x - shift).v, y.v), u.inv()))
    }

    fn leave(&self, p: &Self::Unit) -> Affine<F::Elem> {
        let [shift, u] = self.field().lift(self.map);
        let [x, y] = self.rescale(&self.lift(p), u);
        Affine::new((self.field().el(x) + shift).v, y)
    }

    fn lift(&self, &[x, y]: &Self::Unit) -> Self::Point {
        Operand::affine(x, y)
    }

    fn z(&self, p: &Self::Point) -> Option<F::Elem> {
        p.z
    }

    fn rescale(&self, p: &Self::Point, inverse: Fe<F>) -> Self::Unit {
        let Affine { x, y, .. } = rescale(&jacobian::Point { x: p.x, y: p.y, z: inverse.v }, inverse_powers(inverse));
        [x, y]
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        Operand { y: (-self.field().el(p.y)).v, ..*p }
    }

    fn neg_unit(&self, &[x, y]: &Self::Unit) -> Self::Unit {
        [x, (-self.field().el(y)).v]
    }

    /// Doubling costs 2M+7S+2D (Bernstein, Birkner, Lange and Peters). Tripling, through a 3-isogeny and its dual,
    /// costs 6M+6S+2D.
    fn scale(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point> {
        if base > Base::Three {
            return None;
        }
        let (f, a) = (self.field(), &self.a);
        let ([x, y], z, zz) = (f.lift([p.x, p.y]), p.z.map(|z| f.el(z)), p.zz.map(|zz| f.el(zz)));
        let yy = y.sqr();
        if base == Base::Two {
            let (xx, y4) = (x.sqr(), yy.sqr());
            let m = 3 * (xx + 2 * (x + f.or_one(zz)).times(zz).param(a));
            let g = 2 * Fe::twice_product([x, xx], [yy, y4]);
            let z3 = z.zip(zz).map_or_else(|| 2 * y, |(z, zz)| Fe::twice_product([y, yy], [z, zz]));
            let zz3 = z3.sqr();
            let x3 = m.sqr() - 3 * zz3.param(a) - 2 * g;
            return Some(Self::point(x3, m * (g - x3) - 8 * y4, [z3, zz3]));
        }
        let b = (x + 3 * f.or_one(zz)).sqr().times(zz).param(a);
        let (u, v, w) = (yy + b, y * (yy - 3 * b), x.times(z));
        let ww = w.sqr();
        let c = ww.param(a);
        let e = -(3 * c * (4 * c - 9 * ww - u).sqr());
        let (x3, z3) = (v.sqr() + e, 3 * u * w);
        Some(Self::point(x3, v * (x3 - 4 * e), [z3, z3.sqr()]))
    }

    /// Cost: 11M+4S+1D, mixed 7M+4S+1D, and 1M less for each operand whose Z³ is known.
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        let mut zz3 = None;
        let sum = Pair::new(self.field(), p, q).add_traded(|z3| {
            let zz = z3.sqr();
            zz3 = Some(zz.v);
            Some(3 * zz.param(&self.a))
        });
        Operand { zz: zz3, ..sum.operand() }
    }

    fn cache(&self, p: &mut Self::Point) {
        z_powers(self.field(), p);
    }
}
