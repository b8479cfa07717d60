//! Short Weierstrass curves.

use super::{Affine, Law, RawPoint};
use crate::field::{Fe, PrimeField, SquareRoots};
use crate::limbs::{self, Words};
use num_bigint::BigUint;

/// y² = x³ + ax + b.
pub struct Weierstrass<F: PrimeField> {
    /// The field.
    pub f: F,
    /// The coefficient of x.
    pub a: F::Elem,
    /// The constant.
    pub b: F::Elem,
    roots: SquareRoots<F::Elem>,
}

impl<F: PrimeField> Weierstrass<F> {
    /// The curve with the reduced coefficients `a` and `b`.
    pub fn new(f: F, a: &BigUint, b: &BigUint) -> Self {
        let [a, b] = [a, b].map(|c| f.import(&limbs::from_big(c)));
        Self { a, b, roots: SquareRoots::new(&f), f }
    }

    /// One square root of `x`, if it has any.
    pub fn sqrt<'f>(&self, x: Fe<'f, F>) -> Option<Fe<'f, F>> {
        self.roots.sqrt(x)
    }

    /// x³ + ax + b.
    pub fn cubic<'f>(&'f self, x: Fe<'f, F>) -> Fe<'f, F> {
        (x.sqr() + self.f.el(self.a)) * x + self.f.el(self.b)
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

impl<F: PrimeField> Law for Weierstrass<F> {
    type F = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.f
    }

    fn holds(&self, x: Fe<F>, y: Fe<F>) -> bool {
        y.sqr() == self.cubic(x)
    }

    fn neg(&self, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        Affine { y: (-self.f.el(p.y)).v, ..*p }
    }

    fn add(&self, p: &Affine<F::Elem>, q: &Affine<F::Elem>) -> Affine<F::Elem> {
        if !p.is_finite() || !q.is_finite() {
            return if p.is_finite() { *p } else { *q };
        }
        let [x1, y1, x2, y2, a] = self.f.lift([p.x, p.y, q.x, q.y, self.a]);
        let (rise, run) = if x1 == x2 && y1 == y2 { (3 * x1.sqr() + a, 2 * y1) } else { (y2 - y1, x2 - x1) };
        if run.is_zero() {
            return Affine::infinity(&self.f);
        }
        let slope = rise / run;
        let x3 = slope.sqr() - x1 - x2;
        Affine::new(x3.v, (slope * (x1 - x3) - y1).v)
    }

    fn sign(&self, p: &RawPoint) -> bool {
        p.y[0] & 1 == 1
    }

    fn decompress(&self, x: &Words, sign: bool) -> Option<RawPoint> {
        let y = self.sqrt(self.cubic(self.f.el(self.f.import(x))))?;
        [y, -y].into_iter().map(|y| Affine::new(*x, self.f.export(&y.v))).find(|p| self.sign(p) == sign)
    }
}
