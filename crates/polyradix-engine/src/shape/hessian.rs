//! The map to a Hessian curve X³ + Y³ + Z³ = 3dXYZ.

use super::{AffineOf, Shape, on_curve};
use crate::curve::{Affine, Weierstrass, roots};
use crate::formulas::Point;
use crate::formulas::hessian::{Hessian, extend};
use crate::kernels::PrimeField;

/// The model `hessian`.
///
/// Shifted to a subgroup of order 3, the curve is y² = x³ − 3(αx − β)². Take u³ = α³ − 9β/4. Then
/// (3β − αx + y : 3β − αx − y : 2ux) lies on the Hessian curve with d = α/u.
pub struct HessianShape<F: PrimeField> {
    curve: Weierstrass<F>,
    /// The shift, α, 3β and u.
    map: [F::Elem; 4],
    d: F::Elem,
}

impl<F: PrimeField> HessianShape<F> {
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
}

impl<F: PrimeField> Shape for HessianShape<F> {
    on_curve!(Weierstrass<F>, Hessian<F::Elem>, |this| &this.curve, Hessian { d: this.d });

    fn enter(&self, p: &Affine<F::Elem>) -> Option<AffineOf<Self>> {
        let f = self.field();
        let ([shift, alpha, beta3, u], [x, y]) = (f.lift(self.map), f.lift([p.x, p.y]));
        let (s, inverse) = (beta3 - alpha * (x - shift), (2 * u * (x - shift)).inv());
        (p.is_finite() && !inverse.is_zero())
            .then(|| extend(f, Point::affine(f, [((s + y) * inverse).v, ((s - y) * inverse).v])).slots)
    }

    fn leave(&self, p: &AffineOf<Self>) -> Affine<F::Elem> {
        let ([shift, alpha, beta3, u], [x, y, ..]) = (self.field().lift(self.map), self.field().lift(*p));
        let shifted = beta3 / (u * (x + y) + alpha);
        Affine::new((shifted + shift).v, (shifted * u * (x - y)).v)
    }
}
