//! The map to a Jacobi intersection S² + C² = Z², aS² + D² = Z².

use super::{AffineOf, Shape, on_curve};
use crate::curve::{Affine, Weierstrass};
use crate::formulas::intersection::{C, D, Intersection, S, extend};
use crate::formulas::{Fe, Formulas};
use crate::kernels::OddField;

/// The model `jacobi-intersection`.
///
/// A shift and a scaling take the curve to y² = x(x + 1)(x + λ). Then (−2y : x² − λ : x² + 2λx + λ : x² + 2x + λ)
/// lies on the intersection with a = 1 − λ (Liardet and Smart).
pub struct IntersectionShape<F: OddField> {
    curve: Weierstrass<F>,
    /// The shift and the scale.
    map: [F::Elem; 2],
    a: F::Elem,
    formulas: Formulas,
}

impl<F: OddField> IntersectionShape<F> {
    /// The model, if `curve` admits it, which is when it admits the quartic.
    pub fn new(curve: Weierstrass<F>, formulas: Formulas) -> Option<Self> {
        let with_roots = |[r, r2, r3]: [Fe<F>; 3]| Some(([r.v, curve.sqrt(r - r2)?.v], ((r3 - r2) / (r - r2)).v));
        let (map, a) = curve.two_torsion_triples().find_map(with_roots)?;
        Some(Self { curve, map, a, formulas })
    }
}

impl<F: OddField> Shape for IntersectionShape<F> {
    on_curve!(
        Weierstrass<F>,
        Intersection<F::Elem>,
        |this| &this.curve,
        Intersection { a: this.a, formulas: this.formulas }
    );

    fn enter(&self, p: &Affine<F::Elem>) -> Option<AffineOf<Self>> {
        let f = self.field();
        let ([r, u], [x, y, a, one]) = (f.lift(self.map), f.lift([p.x, p.y, self.a, f.one()]));
        if !p.is_finite() {
            return Some(extend([y, one, one], None).slots);
        }
        // With x left u² times too large, every coordinate is u⁴ times too large.
        let (x, uu, lambda) = (x - r, u.sqr(), one - a);
        let constant = lambda * uu.sqr();
        let inverse = Some((x.sqr() + 2 * x * uu + constant).inv()).filter(|inverse| !inverse.is_zero())?;
        let coordinates = [-(2 * y * u), x.sqr() - constant, x.sqr() + 2 * lambda * x * uu + constant];
        Some(extend(coordinates.map(|c| c * inverse), None).slots)
    }

    fn leave(&self, p: &AffineOf<Self>) -> Affine<F::Elem> {
        let f = self.field();
        let ([r, u], [s, c, d, a, one]) = (f.lift(self.map), f.lift([p[S], p[C], p[D], self.a, f.one()]));
        let factor = (one - a) * u.sqr() / (a * (one - c) - (one - d));
        if factor.is_zero() {
            Affine::infinity(f)
        } else {
            Affine::new(((one - d) * factor + r).v, (-s * a * u * factor).v)
        }
    }
}
