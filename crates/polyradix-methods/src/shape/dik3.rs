//! The map to a tripling-oriented curve y² = x³ + 3a(x + 1)² of Doche, Icart and Kohel.

use super::{AffineOf, Shape, on_curve};
use crate::curve::{Affine, Weierstrass};
use crate::formulas::dik3::Dik3;
use crate::formulas::jacobian::{Point, rescale};
use crate::kernels::OddField;

/// The model `3dik`.
///
/// Shifted to a subgroup of order 3, the curve is y² = x³ + A(x + B/2A)². If B/2A = u², then (x/u², y/u³) lies on the
/// curve with 3a = A/u².
pub struct Dik3Shape<F: OddField> {
    curve: Weierstrass<F>,
    /// The shift and u.
    map: [F::Elem; 2],
    a: F::Elem,
}

impl<F: OddField> Dik3Shape<F> {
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
}

impl<F: OddField> Shape for Dik3Shape<F> {
    on_curve!(Weierstrass<F>, Dik3<F::Elem>, |this| &this.curve, Dik3 { a: this.a });

    fn enter(&self, p: &Affine<F::Elem>) -> Option<AffineOf<Self>> {
        let ([shift, u], [x, y]) = (self.field().lift(self.map), self.field().lift([p.x, p.y]));
        p.is_finite().then(|| rescale(&Point::affine(self.field(), [(x - shift).v, y.v]), u.inv()))
    }

    fn leave(&self, p: &AffineOf<Self>) -> Affine<F::Elem> {
        let [shift, u] = self.field().lift(self.map);
        let [x, y] = rescale(&Point::affine(self.field(), *p), u);
        Affine::new((self.field().el(x) + shift).v, y)
    }
}
