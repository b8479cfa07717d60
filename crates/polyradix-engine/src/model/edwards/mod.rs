//! Three coordinate systems on twisted Edwards curves, and the formulas that they share.

pub mod extended;
pub mod inverted;
#[cfg(target_arch = "x86_64")]
pub mod parallel;
mod regular;
pub mod standard;
pub mod twist;

use crate::curve::{Affine, Law, TwistedEdwards};
use crate::field::{Fe, PrimeField};
use crate::recode::Base;

/// A curve with x scaled, so that its a takes the value that some formulas need.
pub struct Chart<F: PrimeField> {
    curve: TwistedEdwards<F>,
    /// The factor of x on the way in and on the way out, unless it is 1.
    factors: Option<[F::Elem; 2]>,
    /// d after the scaling.
    d: F::Elem,
}

impl<F: PrimeField> Chart<F> {
    /// Whether `curve` can be scaled to the coefficient `a`.
    pub fn exists(curve: &TwistedEdwards<F>, a: Fe<F>) -> bool {
        curve.weierstrass.sqrt(curve.field().el(curve.a) / a).is_some()
    }

    /// `curve` scaled to the coefficient `a`, if it can be.
    pub fn new(curve: TwistedEdwards<F>, a: F::Elem) -> Option<Self> {
        let [old, d, a] = curve.field().lift([curve.a, curve.d, a]);
        let factors = if old == a { None } else { Some(curve.weierstrass.sqrt(old / a).map(|c| [c.v, c.inv().v])?) };
        let d = (d * a / old).v;
        Some(Self { curve, factors, d })
    }

    fn scaled(&self, x: F::Elem, direction: usize) -> F::Elem {
        self.factors.map_or(x, |factors| self.curve.field().mul(&x, &factors[direction]))
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        p.is_finite().then(|| [self.scaled(p.x, 0), p.y])
    }

    fn leave(&self, [x, y]: [F::Elem; 2]) -> Affine<F::Elem> {
        Affine::new(self.scaled(x, 1), y)
    }
}

/// X1·X2, Y1·Y2 and X1·Y2 + X2·Y1. Cost: 3M.
#[inline(always)]
fn cross<'f, F: PrimeField>([x1, y1]: [Fe<'f, F>; 2], [x2, y2]: [Fe<'f, F>; 2]) -> [Fe<'f, F>; 3] {
    let (p, q) = (x1 * x2, y1 * y2);
    [p, q, (x1 + y1) * (x2 + y2) - p - q]
}

/// The e, f, g, h for which 3P or 5P is (X·e·f : Y·g·h : Z·f·g) (Bernstein, Chuengsatiansup and Lange; the count of
/// Al Musa and Xu). Cost: 3M, or 9M for 5P.
///
/// `xx` is aX², and `zz` is Z², or dZ² in inverted coordinates.
#[inline(always)]
fn odd_factors<'f, F: PrimeField>(base: Base, xx: Fe<'f, F>, yy: Fe<'f, F>, zz: Fe<'f, F>) -> [Fe<'f, F>; 4] {
    let s = yy + xx;
    let (k, u) = (s * (yy - xx), 2 * (s - 2 * zz));
    let (m, n) = (xx * u, yy * u);
    if base == Base::Three {
        return [k - n, k + n, k - m, -(k + m)];
    }
    let (p, q) = ((k - m) * (k + m), (k - n) * (k + n));
    let (kp, kq, mq, np) = (k * p, k * q, m * q, n * p);
    [-(kq + np), kq - np, kp + mq, mq - kp]
}

/// (X·e·f : Y·g·h : Z·f·g). Cost: 6M.
#[inline(always)]
fn odd_multiple<'f, F: PrimeField>(
    (x, y, z): super::triple::Open<'f, F>,
    [e, f, g, h]: [Fe<'f, F>; 4],
) -> [Fe<'f, F>; 3] {
    [x * e * f, y * h * g, (f * g).times(z)]
}

/// [`odd_multiple`] with two products traded for three squarings, from the squares of Y and Z. Cost: 4M+3S.
fn odd_multiple_traded<'f, F: PrimeField>(
    x: Fe<'f, F>,
    y: [Fe<'f, F>; 2],
    z: [Fe<'f, F>; 2],
    [e, f, g, h]: [Fe<'f, F>; 4],
) -> [Fe<'f, F>; 3] {
    let g = [g, g.sqr()];
    [2 * x * e * f, h * Fe::twice_product(g, y), f * Fe::twice_product(g, z)]
}
