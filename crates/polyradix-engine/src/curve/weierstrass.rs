//! Short Weierstrass curves.

use super::{Affine, Compressed, Equation, Law, RawPoint, SquareRoots, roots};
use crate::formulas::Fe;
use crate::formulas::affine::{along, slope};
use crate::kernels::OddField;
use crate::limbs::{self, Words};
use alloc::vec::Vec;
use num_bigint::BigUint;

/// y² = x³ + ax + b.
#[derive(Clone)]
pub struct Weierstrass<F: OddField> {
    /// The field.
    pub f: F,
    /// The coefficient of x.
    pub a: F::Elem,
    /// The constant.
    pub b: F::Elem,
    pub roots: SquareRoots<F::Elem>,
}

impl<F: OddField> Weierstrass<F> {
    /// The curve with the reduced coefficients `a` and `b`.
    pub fn new(f: F, a: &BigUint, b: &BigUint) -> Self {
        let coefficients = [a, b].map(|c| f.import(&limbs::from_big(c)));
        Self::with(f, coefficients)
    }

    /// The curve with these coefficients.
    pub fn with(f: F, [a, b]: [F::Elem; 2]) -> Self {
        Self { a, b, roots: SquareRoots::new(&f), f }
    }

    /// The same curve over another form of its field.
    pub fn over<G: OddField>(&self, g: G) -> Weierstrass<G> {
        let [a, b] = [self.a, self.b].map(|c| g.import(&self.f.export(&c)));
        Weierstrass { a, b, roots: self.roots.over(&self.f, &g), f: g }
    }

    /// The curve, with canonical coefficients.
    pub fn equation(&self) -> Equation {
        let [a, b] = [self.a, self.b].map(|c| limbs::to_big(&self.f.export(&c)));
        Equation::Weierstrass { p: self.f.modulus(), a, b }
    }

    /// One square root of `x`, if it has any.
    pub fn sqrt<'f>(&self, x: Fe<'f, F>) -> Option<Fe<'f, F>> {
        self.roots.sqrt(x)
    }

    /// x³ + ax + b.
    pub fn cubic<'f>(&'f self, x: Fe<'f, F>) -> Fe<'f, F> {
        (x.sqr() + self.f.el(self.a)) * x + self.f.el(self.b)
    }

    /// The point with this x and this sign of y. The `power` from which its square root starts may be known.
    fn with_x(&self, x: &Words, sign: bool, power: Option<&Words>) -> Option<RawPoint> {
        let (f, yy) = (&self.f, self.cubic(self.f.el(self.f.import(x))));
        let y = yy * self.roots.inverse_sqrt(yy, power.map(|power| f.el(f.import(power))))?;
        [y, -y].into_iter().map(|y| Affine::new(*x, f.export(&y.v))).find(|p| self.sign(p) == sign)
    }

    /// 3x² + a.
    pub fn derivative<'f>(&'f self, x: Fe<'f, F>) -> Fe<'f, F> {
        3 * x.sqr() + self.f.el(self.a)
    }

    /// The x of each point of order 2.
    pub fn two_torsion(&self) -> Vec<Fe<'_, F>> {
        roots(&self.f, &self.f.lift([self.b, self.a, self.f.zero()]))
    }

    /// The three x of order 2 in each of their six orders; nothing if there are fewer.
    pub fn two_torsion_triples(&self) -> impl Iterator<Item = [Fe<'_, F>; 3]> {
        let orders = |[a, b, c]: [_; 3]| [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
        self.two_torsion().try_into().ok().into_iter().flat_map(orders)
    }

    /// The x of each subgroup of order 3, whose y need not be in the field: the roots of the 3-division polynomial.
    pub fn three_torsion(&self) -> Vec<Fe<'_, F>> {
        let [a, b, zero] = self.f.lift([self.a, self.b, self.f.zero()]);
        roots(&self.f, &[-a.sqr() / self.f.int(3), 4 * b, 2 * a, zero])
    }

    /// A u for which (x, y) ↦ (u²x, u³y) leads to a curve with a = −3.
    pub fn scale_to_minus_three(&self) -> Option<Fe<'_, F>> {
        let (a, minus_three) = (self.f.el(self.a), -self.f.int(3));
        if a == minus_three {
            return Some(self.f.int(1));
        }
        let uu = self.sqrt(minus_three / a).filter(|_| !a.is_zero())?;
        self.sqrt(uu).or_else(|| self.sqrt(-uu))
    }
}

impl<F: OddField> Law for Weierstrass<F> {
    type F = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.f
    }

    fn holds(&self, p: &Affine<F::Elem>) -> bool {
        p.is_finite() && self.f.el(p.y).sqr() == self.cubic(self.f.el(p.x))
    }

    fn neg(&self, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        Affine { y: (-self.f.el(p.y)).v, ..*p }
    }

    fn add(&self, p: &Affine<F::Elem>, q: &Affine<F::Elem>) -> Affine<F::Elem> {
        if !p.is_finite() || !q.is_finite() {
            return if p.is_finite() { *p } else { *q };
        }
        let [x1, y1, x2, y2, a] = self.f.lift([p.x, p.y, q.x, q.y, self.a]);
        if x1 == x2 && y1 == -y2 {
            return Affine::infinity(&self.f);
        }
        let [rise, run, x2] = slope(x1 == x2, [x1, y1, if x1 == x2 { a } else { x2 }, y2]);
        let [x, y] = along(rise / run, [x1, y1], x2);
        Affine::new(x, y)
    }

    fn sign(&self, p: &RawPoint) -> bool {
        p.y[0] & 1 == 1
    }

    fn decompress(&self, x: &Words, sign: bool) -> Option<RawPoint> {
        self.with_x(x, sign, None)
    }

    fn decompress_each(&self, points: &[Compressed], powers: impl Fn(&mut [Words], &BigUint)) -> Vec<Option<RawPoint>> {
        let f = &self.f;
        let mut numbers: Vec<_> = points.iter().map(|p| f.export(&self.cubic(f.el(f.import(&p.kept))).v)).collect();
        powers(&mut numbers, self.roots.exponent());
        points.iter().zip(&numbers).map(|(p, power)| self.with_x(&p.kept, p.sign, Some(power))).collect()
    }
}
