//! Jacobi intersections S² + C² = Z², aS² + D² = Z², with SC and DZ carried along (Hisil, Wong, Carter and Dawson;
//! the counts of Méloni and Hasan).
//!
//! The points with Z = 0, which have order 4, have no representation. An addition fails when P − Q is one of them.

use super::Formulas;
use super::shape::Shape;
use crate::curve::{Affine, Weierstrass};
use crate::field::{Fe, PrimeField};
use crate::recode::Base;

/// The model `jacobi-intersection`.
///
/// A shift and a scaling take the curve to y² = x(x + 1)(x + λ). Then (−2y : x² − λ : x² + 2λx + λ : x² + 2x + λ)
/// lies on the intersection with a = 1 − λ (Liardet and Smart).
pub struct Intersection<F: PrimeField> {
    curve: Weierstrass<F>,
    /// The shift and the scale.
    map: [F::Elem; 2],
    a: F::Elem,
    formulas: Formulas,
}

/// S, C, D, Z, SC and DZ.
#[derive(Clone, Copy)]
pub struct Point<E> {
    coordinates: [E; 6],
    /// Whether Z is known to be 1.
    unit: bool,
}

impl<F: PrimeField> Intersection<F> {
    /// The model, if `curve` admits it, which is when it admits the quartic.
    pub fn new(curve: Weierstrass<F>, formulas: Formulas) -> Option<Self> {
        let with_roots = |[r, r2, r3]: [Fe<F>; 3]| Some(([r.v, curve.sqrt(r - r2)?.v], ((r3 - r2) / (r - r2)).v));
        let (map, a) = curve.two_torsion_triples().find_map(with_roots)?;
        Some(Self { curve, map, a, formulas })
    }

    /// Cost: 2M, or 1M for Z = 1.
    fn extend(&self, [s, c, d]: [Fe<F>; 3], z: Option<Fe<F>>) -> Point<F::Elem> {
        Point { coordinates: [s, c, d, self.field().or_one(z), s * c, d.times(z)].map(|c| c.v), unit: z.is_none() }
    }

    /// The S, C, D and Z of 2P, the first only on demand. Cost: 4S+1D, and 1S for S.
    fn double(&self, p: &Point<F::Elem>) -> (impl FnOnce() -> F::Elem, [Fe<'_, F>; 3]) {
        let [_, c, _, _, sc, dz] = self.field().lift(p.coordinates);
        let (u, v) = (sc.sqr(), dz.sqr());
        let t = u.param(&self.a);
        (move || Fe::twice_product([sc, u], [dz, v]).v, [2 * (c.sqr().sqr() + u) - v - t, v - t, v + t])
    }

    /// Twice the products CZ, DZ and CD of 2P's coordinates, mostly by squarings. Cost: 10S+3D.
    fn traded_products(&self, p: &Point<F::Elem>) -> [Fe<'_, F>; 3] {
        let [s, _, _, z, ..] = self.field().lift(p.coordinates);
        let (ss, zz) = (s.sqr(), z.sqr());
        let (s4, z4) = (ss.sqr(), zz.sqr());
        let (w, t) = (Fe::twice_product([ss, s4], [zz, z4]), s4.param(&self.a));
        let [c, z] = [z4 + t - w, z4 - t].map(|x| [x, x.sqr()]);
        let d = [z4 + t - w.param(&self.a), z[1] + (c[1] - z[1]).param(&self.a)];
        [Fe::twice_product(c, z), Fe::twice_product(d, z), Fe::twice_product(c, d)]
    }
}

impl<F: PrimeField> Shape for Intersection<F> {
    type Curve = Weierstrass<F>;
    type Unit = Point<F::Elem>;
    type Point = Point<F::Elem>;

    fn curve(&self) -> &Weierstrass<F> {
        &self.curve
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<Self::Unit> {
        let f = self.field();
        let ([r, u], [x, y, a, one]) = (f.lift(self.map), f.lift([p.x, p.y, self.a, f.one()]));
        if !p.is_finite() {
            return Some(self.extend([y, one, one], None));
        }
        // With x left u² times too large, every coordinate is u⁴ times too large.
        let (x, uu, lambda) = (x - r, u.sqr(), one - a);
        let constant = lambda * uu.sqr();
        let inverse = Some((x.sqr() + 2 * x * uu + constant).inv()).filter(|inverse| !inverse.is_zero())?;
        let coordinates = [-(2 * y * u), x.sqr() - constant, x.sqr() + 2 * lambda * x * uu + constant];
        Some(self.extend(coordinates.map(|c| c * inverse), None))
    }

    fn leave(&self, p: &Self::Unit) -> Affine<F::Elem> {
        let f = self.field();
        let ([r, u], [s, c, d, one, ..], a) = (f.lift(self.map), f.lift(p.coordinates), f.el(self.a));
        let factor = (one - a) * u.sqr() / (a * (one - c) - (one - d));
        if factor.is_zero() {
            Affine::infinity(f)
        } else {
            Affine::new(((one - d) * factor + r).v, (-s * a * u * factor).v)
        }
    }

    fn lift(&self, p: &Self::Unit) -> Self::Point {
        *p
    }

    fn z(&self, p: &Self::Point) -> Option<F::Elem> {
        (!p.unit).then_some(p.coordinates[3])
    }

    fn rescale(&self, p: &Self::Point, inverse: Fe<F>) -> Self::Unit {
        let [s, c, d, ..] = self.field().lift(p.coordinates);
        self.extend([s * inverse, c * inverse, d * inverse], None)
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        let [s, c, d, z, sc, dz] = self.field().lift(p.coordinates);
        Point { coordinates: [-s, c, d, z, -sc, dz].map(|c| c.v), ..*p }
    }

    fn neg_unit(&self, p: &Self::Unit) -> Self::Unit {
        self.neg(p)
    }

    /// Doubling costs 2M+5S+1D. Tripling costs 6M+10S+3D in the papers, and 9M+4S+1D with the fewest operations.
    fn scale(&self, point: &mut Self::Point, base: Base) -> Option<Self::Point> {
        let f = self.field();
        let [p, q, r] = match base {
            Base::Two => {
                let (s, [c, d, z]) = self.double(point);
                return Some(self.extend([f.el(s()), c, d], Some(z)));
            }
            Base::Three if self.formulas.are_the_papers() => self.traded_products(point),
            Base::Three => {
                let [c, d, z] = self.double(point).1;
                [c * z, d * z, c * d]
            }
            _ => return None,
        };
        let ([s, c, d, ..], z) = (f.lift(point.coordinates), self.z(point).map(|z| f.el(z)));
        Some(self.extend([s * (p + q + r), c * (p - q + r), d * (q + r - p)], Some((p + q - r).times(z))))
    }

    /// Cost: 11M+1S+2D, mixed 10M+1S+2D.
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        let field = self.field();
        let ([s1, c1, d1, _, sc1, dz1], [s2, c2, d2, _, sc2, dz2]) =
            (field.lift(p.coordinates), field.lift(q.coordinates));
        let [z1, z2] = [p, q].map(|p| self.z(p).map(|z| field.el(z)));
        let (e, f, g, h) = (c2.times(z1), d1 * s2, s1 * d2, c1.times(z2));
        let (j, k) = (sc1 * dz2, dz1 * sc2);
        let d3 = (dz1 - sc1.param(&self.a)) * (sc2 + dz2) + j.param(&self.a) - k;
        self.extend([(e + h) * (g + f) - j - k, (e + g) * (h - f) - j + k, d3], Some((e + f).sqr() - 2 * k))
    }
}
