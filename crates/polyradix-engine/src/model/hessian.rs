//! Hessian curves X³ + Y³ + Z³ = 3dXYZ, with the squares and the doubled products of the coordinates carried along
//! (Hisil, Wong, Carter and Dawson; the counts of Méloni and Hasan).
//!
//! The points with Z = 0, the identity among them, have no representation. An addition fails when P − Q is one.

use super::shape::Shape;
use super::triple::Triple;
use crate::curve::{Affine, Weierstrass};
use crate::field::{Fe, PrimeField, roots};
use crate::recode::Base;

/// The model `hessian`.
///
/// Shifted to a subgroup of order 3, the curve is y² = x³ − 3(αx − β)². Take u³ = α³ − 9β/4. Then
/// (3β − αx + y : 3β − αx − y : 2ux) lies on the Hessian curve with d = α/u.
pub struct Hessian<F: PrimeField> {
    curve: Weierstrass<F>,
    /// The shift, α, 3β and u.
    map: [F::Elem; 4],
    d: F::Elem,
}

/// (X : Y : Z); X², Y², Z²; 2YZ, 2XZ, 2XY.
#[derive(Clone, Copy)]
pub struct Point<E> {
    xyz: Triple<E>,
    squares: [E; 3],
    products: [E; 3],
}

impl<F: PrimeField> Hessian<F> {
    /// What a curve needs.
    pub const CONDITION: &str = "a point of order 3, and nine such if p ≡ 1 modulo 3";

    /// The model, if `curve` admits it.
    pub fn new(curve: Weierstrass<F>) -> Option<Self> {
        let (f, zero) = (&curve.f, curve.f.int(0));
        let (map, d) = curve.three_torsion().into_iter().find_map(|shift| {
            let beta = curve.sqrt(-curve.cubic(shift) / f.int(3))?;
            let alpha = curve.derivative(shift) / (6 * beta);
            let u = *roots(f, &[(9 * beta).half().half() - alpha.sqr() * alpha, zero, zero]).first()?;
            Some(([shift.v, alpha.v, (3 * beta).v, u.v], (alpha / u).v))
        })?;
        Some(Self { curve, map, d })
    }

    /// Cost: 6S, or 3S for Z = 1.
    fn extend(&self, xyz: Triple<F::Elem>) -> Point<F::Elem> {
        let (x, y, z) = xyz.open(self.field());
        let (x, y, z) = ([x, x.sqr()], [y, y.sqr()], z.map(|z| [z, z.sqr()]));
        let with_z = |c: [_; 2]| z.map_or_else(|| 2 * c[0], |z| Fe::twice_product(c, z)).v;
        let squares = [x[1].v, y[1].v, self.field().or_one(z.map(|z| z[1])).v];
        Point { xyz, squares, products: [with_z(y), with_z(x), Fe::twice_product(x, y).v] }
    }
}

impl<F: PrimeField> Shape for Hessian<F> {
    type Curve = Weierstrass<F>;
    type Unit = Point<F::Elem>;
    type Point = Point<F::Elem>;

    fn curve(&self) -> &Weierstrass<F> {
        &self.curve
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<Self::Unit> {
        let f = self.field();
        let ([shift, alpha, beta3, u], [x, y]) = (f.lift(self.map), f.lift([p.x, p.y]));
        let (s, inverse) = (beta3 - alpha * (x - shift), (2 * u * (x - shift)).inv());
        (p.is_finite() && !inverse.is_zero())
            .then(|| self.extend(Triple::unit(f, &[((s + y) * inverse).v, ((s - y) * inverse).v])))
    }

    fn leave(&self, p: &Self::Unit) -> Affine<F::Elem> {
        let ([shift, alpha, beta3, u], (x, y, _)) = (self.field().lift(self.map), p.xyz.open(self.field()));
        let shifted = beta3 / (u * (x + y) + alpha);
        Affine::new((shifted + shift).v, (shifted * u * (x - y)).v)
    }

    fn lift(&self, p: &Self::Unit) -> Self::Point {
        *p
    }

    fn z(&self, p: &Self::Point) -> Option<F::Elem> {
        p.xyz.z()
    }

    fn rescale(&self, p: &Self::Point, inverse: Fe<F>) -> Self::Unit {
        self.extend(Triple::unit(self.field(), &p.xyz.divided(inverse)))
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        let ((x, y, _), swap) = (p.xyz.open(self.field()), |[a, b, c]: [F::Elem; 3]| [b, a, c]);
        Point { xyz: p.xyz.with(y, x), squares: swap(p.squares), products: swap(p.products) }
    }

    fn neg_unit(&self, p: &Self::Unit) -> Self::Unit {
        self.neg(p)
    }

    /// Doubling costs 3M+6S. Tripling, through a 3-isogeny and its dual, costs 6M+8S+2D.
    fn scale(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point> {
        let f = self.field();
        let ((x, y, z), [sx, sy, sz], [px, py, pz]) = (p.xyz.open(f), f.lift(p.squares), f.lift(p.products));
        let s = 2 * (sx + sy);
        Some(self.extend(match base {
            Base::Two => {
                Triple::new((py + 2 * (sx + sz)) * (pz - px), (px + 2 * (sy + sz)) * (py - pz), (pz + s) * (px - py))
            }
            Base::Three => {
                let (n, l) = (pz.times(z), (x - y) * (s + pz));
                let m = 3 * (x + y) * (s - pz) - 6 * n.param(&self.d);
                let (ll, mm) = (l.sqr(), m.sqr());
                let z3 = 6 * n * (3 * ll + mm);
                let (q, r) = (z3.param(&self.d) + m * (mm - 9 * ll), 3 * l * (mm - ll));
                Triple::new(q + r, q - r, z3)
            }
            _ => return None,
        }))
    }

    /// Cost: 6M+6S, mixed 5M+6S.
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        let f = self.field();
        let half = |p: &Self::Point, q: &Self::Point, i: usize| {
            f.el(q.products[i]).times((i < 2 || p.xyz.z().is_some()).then(|| f.el(p.squares[i])))
        };
        let [x, y, z] = [1, 0, 2].map(|i| half(p, q, i) - half(q, p, i));
        self.extend(Triple::new(x, y, z))
    }
}
