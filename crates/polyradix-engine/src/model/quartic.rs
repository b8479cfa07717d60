//! Jacobi quartics y² = x⁴ + 2ax² + 1 in extended coordinates: (x, y) = (X/Z, Y/Z²), with X² and Z² carried along
//! and R = 2XZ kept once it is known (Hisil, Wong, Carter and Dawson; the counts of Méloni and Hasan).
//!
//! The two points at infinity have no representation. An addition fails when P − Q is one of them.

use super::shape::Shape;
use super::triple::Triple;
use crate::curve::{Affine, Weierstrass};
use crate::field::{Fe, PrimeField};
use crate::recode::Base;

/// The model `jacobi-quartic`.
///
/// With a root r of the cubic, the curve is Y² = X(X² + AX + B) in X = x − r. If A² − 4B = c⁴, then
/// (cX/Y, (X² − B)/(X² + AX + B)) lies on the quartic with a = −A/c².
pub struct Quartic<F: PrimeField> {
    curve: Weierstrass<F>,
    /// r, B and c.
    map: [F::Elem; 3],
    a: F::Elem,
    a_minus_one: F::Elem,
}

/// (X : Y : Z) with X², Z² and perhaps R.
#[derive(Clone, Copy)]
pub struct Point<E> {
    xyz: Triple<E>,
    xx: E,
    zz: E,
    r: Option<E>,
}

impl<F: PrimeField> Quartic<F> {
    /// What a curve needs.
    pub const CONDITION: &str = "three points of order 2, two of whose x differ by a square";

    /// The model, if `curve` admits it.
    pub fn new(curve: Weierstrass<F>) -> Option<Self> {
        let (map, a, a_minus_one) = curve.two_torsion_triples().find_map(|[r, r2, r3]| {
            let (c, a) = (curve.sqrt(r2 - r3)?, -(3 * r) / (r2 - r3));
            Some(([r.v, ((r - r2) * (r - r3)).v, c.v], a.v, (a - curve.f.int(1)).v))
        })?;
        Some(Self { curve, map, a, a_minus_one })
    }

    /// R. Cost: 1S the first time.
    fn r(&self, p: &mut Point<F::Elem>) -> Fe<'_, F> {
        let (f, (x, _, z)) = (self.field(), p.xyz.open(self.field()));
        f.el(*p
            .r
            .get_or_insert_with(|| z.map_or_else(|| 2 * x, |z| Fe::twice_product([x, f.el(p.xx)], [z, f.el(p.zz)])).v))
    }

    /// The point with this X and Z, and the Y that `y` makes of their squares. Cost: 2S.
    fn finish<'f>(x: Fe<'f, F>, z: Fe<'f, F>, y: impl FnOnce(Fe<'f, F>, Fe<'f, F>) -> Fe<'f, F>) -> Point<F::Elem> {
        let (xx, zz) = (x.sqr(), z.sqr());
        Point { xyz: Triple::new(x, y(xx, zz), z), xx: xx.v, zz: zz.v, r: None }
    }
}

impl<F: PrimeField> Shape for Quartic<F> {
    type Curve = Weierstrass<F>;
    /// x, y and x².
    type Unit = [F::Elem; 3];
    type Point = Point<F::Elem>;

    fn curve(&self) -> &Weierstrass<F> {
        &self.curve
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<Self::Unit> {
        let f = self.field();
        let ([r, b, c], [x, y, one]) = (f.lift(self.map), f.lift([p.x, p.y, f.one()]));
        let u = x - r;
        let (x, y) = match (p.is_finite(), u.is_zero(), y.is_zero()) {
            (false, ..) => (y, one),
            (_, true, _) => (y, -one),
            (_, _, true) => return None,
            _ => {
                let inverse = y.inv();
                (c * u * inverse, u * (u.sqr() - b) * inverse.sqr())
            }
        };
        Some([x.v, y.v, x.sqr().v])
    }

    fn leave(&self, p: &Self::Unit) -> Affine<F::Elem> {
        let f = self.field();
        let ([r, _, c], [x, y, _], one) = (f.lift(self.map), f.lift(*p), f.el(f.one()));
        if x.is_zero() {
            return if y == one { Affine::infinity(f) } else { Affine::new(r.v, x.v) };
        }
        let inverse = c / x;
        let u = ((y + one) * inverse.sqr() - 3 * r).half();
        Affine::new((u + r).v, (u * inverse).v)
    }

    fn lift(&self, &[x, y, xx]: &Self::Unit) -> Self::Point {
        Point { xyz: Triple::unit(self.field(), &[x, y]), xx, zz: self.field().one(), r: None }
    }

    fn z(&self, p: &Self::Point) -> Option<F::Elem> {
        p.xyz.z()
    }

    fn rescale(&self, p: &Self::Point, inverse: Fe<F>) -> Self::Unit {
        let (x, y, _) = p.xyz.open(self.field());
        let x = x * inverse;
        [x.v, (y * inverse.sqr()).v, x.sqr().v]
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        let (x, y, _) = p.xyz.open(self.field());
        Point { xyz: p.xyz.with(-x, y), r: p.r.map(|r| (-self.field().el(r)).v), ..*p }
    }

    fn neg_unit(&self, &[x, y, xx]: &Self::Unit) -> Self::Unit {
        [(-self.field().el(x)).v, y, xx]
    }

    /// Doubling costs 2M+5S+1D, and tripling 8M+4S+2D.
    fn scale(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point> {
        if base > Base::Three {
            return None;
        }
        let ((x, y, z), [xx, zz]) = (p.xyz.open(self.field()), self.field().lift([p.xx, p.zz]));
        let g = (zz - xx) * (zz + xx);
        let (x3, z3, rest) = if base == Base::Two {
            (y * self.r(p), g, 2 * y.sqr().sqr())
        } else {
            let (p, q) = (2 * y.times(z.map(|_| zz)), 2 * y * xx);
            (x * ((p - g) * (p + g)), ((g - q) * (g + q)).times(z), (y + xx.param(&self.a) + zz) * (p - g).sqr().sqr())
        };
        Some(Self::finish(x3, z3, |xx3, zz3| rest - xx3.param(&self.a) - zz3))
    }

    /// Cost: 7M+2S+1D, mixed 6M+2S+1D, and 1S for each projective operand whose R is not known yet.
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        let (f, r1, r2) = (self.field(), self.r(p), self.r(q));
        let ((_, y1, z1), (_, y2, z2)) = (p.xyz.open(f), q.xyz.open(f));
        let [xx1, zz1, xx2, zz2] = f.lift([p.xx, p.zz, q.xx, q.zz]);
        let (u, w) = (xx1 * xx2, f.or_one(Fe::product(z1.map(|_| zz1), z2.map(|_| zz2))));
        let (c, e, k) = (r1 * r2, y1 * y2, (xx1 + zz1) * (xx2 + zz2));
        let rest = (2 * (w + u) + c) * (2 * (k + e) + c.param(&self.a_minus_one));
        Self::finish((r1 + y1) * (r2 + y2) - c - e, 2 * (w - u), |xx3, zz3| rest - xx3 - zz3)
    }

    fn cache(&self, p: &mut Self::Point) {
        self.r(p);
    }
}
