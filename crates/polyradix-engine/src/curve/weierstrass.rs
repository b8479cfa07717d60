//! Short Weierstrass curves.

use super::{Affine, Equation, Law, RawPoint};
use crate::field::{Fe, Field, PrimeField, SquareRoots, roots};
use crate::limbs::{self, Words};
use alloc::vec::Vec;
use num_bigint::BigUint;

/// y² = x³ + ax + b.
pub struct Weierstrass<F: PrimeField> {
    /// The field.
    pub f: F,
    /// The coefficient of x.
    pub a: F::Elem,
    /// The constant.
    pub b: F::Elem,
    pub(super) roots: SquareRoots<F::Elem>,
}

impl<F: PrimeField> Weierstrass<F> {
    /// The curve with the reduced coefficients `a` and `b`.
    pub fn new(f: F, a: &BigUint, b: &BigUint) -> Self {
        let coefficients = [a, b].map(|c| f.import(&limbs::from_big(c)));
        Self::with(f, coefficients)
    }

    /// The curve with these coefficients.
    pub fn with(f: F, [a, b]: [F::Elem; 2]) -> Self {
        Self { a, b, roots: SquareRoots::new(&f), f }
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

/// The line through two finite points, before the division that gives its slope.
pub struct Chord<E> {
    /// x1, y1, x2, and the numerator of the slope.
    known: [E; 4],
    /// The denominator of the slope.
    pub run: E,
}

impl<E: Copy> Chord<E> {
    /// The chord or tangent on a curve with this `a`, unless it is vertical.
    #[inline(always)]
    pub fn new<F: Field<Elem = E>>(f: &F, a: &E, p: &Affine<E>, q: &Affine<E>) -> Option<Self> {
        let [x1, y1, x2, y2] = f.lift([p.x, p.y, q.x, q.y]);
        let (mut rise, mut run) = (y2 - y1, x2 - x1);
        if run.is_zero() {
            if !rise.is_zero() || y1.is_zero() {
                return None;
            }
            (rise, run) = (3 * x1.sqr() + f.el(*a), 2 * y1);
        }
        Some(Self { known: [p.x, p.y, q.x, rise.v], run: run.v })
    }

    /// The sum of the points, from the inverse of `run`. Cost: 2M+1S.
    #[inline(always)]
    pub fn sum<F: Field<Elem = E>>(&self, f: &F, inverse: &E) -> Affine<E> {
        let [x1, y1, x2, rise] = f.lift(self.known);
        let slope = rise * f.el(*inverse);
        let x3 = slope.sqr() - x1 - x2;
        Affine::new(x3.v, (slope * (x1 - x3) - y1).v)
    }
}

impl<F: PrimeField> Law for Weierstrass<F> {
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
        let chord = Chord::new(&self.f, &self.a, p, q);
        chord.map_or(Affine::infinity(&self.f), |chord| chord.sum(&self.f, &self.f.inv(&chord.run)))
    }

    fn sign(&self, p: &RawPoint) -> bool {
        p.y[0] & 1 == 1
    }

    fn decompress(&self, x: &Words, sign: bool) -> Option<RawPoint> {
        let y = self.sqrt(self.cubic(self.f.el(self.f.import(x))))?;
        [y, -y].into_iter().map(|y| Affine::new(*x, self.f.export(&y.v))).find(|p| self.sign(p) == sign)
    }
}
