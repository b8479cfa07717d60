//! The map to a Jacobi quartic y² = x⁴ + 2ax² + 1.

use super::{AffineOf, Shape, on_curve};
use crate::curve::{Affine, Weierstrass};
use crate::formulas::quartic::Quartic;
use crate::kernels::OddField;

/// The model `jacobi-quartic`.
///
/// With a root r of the cubic, the curve is Y² = X(X² + AX + B) in X = x − r. If A² − 4B = c⁴, then
/// (cX/Y, (X² − B)/(X² + AX + B)) lies on the quartic with a = −A/c².
pub struct QuarticShape<F: OddField> {
    curve: Weierstrass<F>,
    /// r, B and c.
    map: [F::Elem; 3],
    a: F::Elem,
    a_minus_one: F::Elem,
}

impl<F: OddField> QuarticShape<F> {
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
}

impl<F: OddField> Shape for QuarticShape<F> {
    on_curve!(
        Weierstrass<F>,
        Quartic<F::Elem>,
        |this| &this.curve,
        Quartic { a: this.a, a_minus_one: this.a_minus_one }
    );

    fn enter(&self, p: &Affine<F::Elem>) -> Option<AffineOf<Self>> {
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

    fn leave(&self, p: &AffineOf<Self>) -> Affine<F::Elem> {
        let f = self.field();
        let ([r, _, c], [x, y, _], one) = (f.lift(self.map), f.lift(*p), f.el(f.one()));
        if x.is_zero() {
            return if y == one { Affine::infinity(f) } else { Affine::new(r.v, x.v) };
        }
        let inverse = c / x;
        let u = ((y + one) * inverse.sqr() - 3 * r).half();
        Affine::new((u + r).v, (u * inverse).v)
    }
}
