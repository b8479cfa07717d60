//! The maps to a twisted Hessian curve X³ + Y³ + aZ³ = 3dXYZ, and to a Hessian one, which has a = 1.
//!
//! Shifted to a subgroup of order 3, the curve is y² = x³ − 3(αx − β)². Take any u and a with au³ = α³ − 9β/4. Then
//! (3β − αx + y : 3β − αx − y : 2ux) lies on the curve with d = α/u.

use super::{AffineOf, Shape, on_curve};
use crate::curve::{Affine, Weierstrass, roots};
use crate::formulas::Point;
use crate::formulas::hessian::{Hessian, extend};
use crate::formulas::twisted_hessian::TwistedHessian;
use crate::kernels::OddField;

struct Map<F: OddField> {
    curve: Weierstrass<F>,
    /// The shift, α, 3β and u.
    constants: [F::Elem; 4],
    /// a and d.
    coefficients: [F::Elem; 2],
}

impl<F: OddField> Map<F> {
    fn new(curve: Weierstrass<F>, is_twisted: bool) -> Option<Self> {
        let (f, zero) = (&curve.f, curve.f.int(0));
        let (constants, coefficients) = curve.three_torsion().into_iter().find_map(|shift| {
            let beta = curve.sqrt(-curve.cubic(shift) / f.int(3))?;
            let alpha = curve.derivative(shift) / (6 * beta);
            let cube = alpha.sqr() * alpha - (9 * beta).half().half();
            let [u, a] =
                if is_twisted { [f.int(1), cube] } else { [*roots(f, &[-cube, zero, zero]).first()?, f.int(1)] };
            Some(([shift.v, alpha.v, (3 * beta).v, u.v], [a.v, (alpha / u).v]))
        })?;
        Some(Self { curve, constants, coefficients })
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        let ([shift, alpha, beta3, u], [x, y]) = (self.curve.f.lift(self.constants), self.curve.f.lift([p.x, p.y]));
        let (s, inverse) = (beta3 - alpha * (x - shift), (2 * u * (x - shift)).inv());
        (p.is_finite() && !inverse.is_zero()).then(|| [((s + y) * inverse).v, ((s - y) * inverse).v])
    }

    fn leave(&self, p: [F::Elem; 2]) -> Affine<F::Elem> {
        let ([shift, alpha, beta3, u], [x, y]) = (self.curve.f.lift(self.constants), self.curve.f.lift(p));
        let shifted = beta3 / (u * (x + y) + alpha);
        Affine::new((shifted + shift).v, (shifted * u * (x - y)).v)
    }
}

/// The model `hessian`.
pub struct HessianShape<F: OddField>(Map<F>);

impl<F: OddField> HessianShape<F> {
    /// What a curve needs.
    pub const CONDITION: &str = "a point of order 3, and nine such if p ≡ 1 modulo 3";

    /// The model, if `curve` admits it.
    pub fn new(curve: Weierstrass<F>) -> Option<Self> {
        Map::new(curve, false).map(Self)
    }
}

impl<F: OddField> Shape for HessianShape<F> {
    on_curve!(Weierstrass<F>, Hessian<F::Elem>, |this| &this.0.curve, Hessian { d: this.0.coefficients[1] });

    fn enter(&self, p: &Affine<F::Elem>) -> Option<AffineOf<Self>> {
        self.0.enter(p).map(|p| extend(self.field(), Point::affine(self.field(), p)).slots)
    }

    fn leave(&self, &[x, y, ..]: &AffineOf<Self>) -> Affine<F::Elem> {
        self.0.leave([x, y])
    }
}

/// The model `twisted-hessian`.
pub struct TwistedHessianShape<F: OddField>(Map<F>);

impl<F: OddField> TwistedHessianShape<F> {
    /// What a curve needs.
    pub const CONDITION: &str = "a point of order 3";

    /// The model, if `curve` admits it.
    pub fn new(curve: Weierstrass<F>) -> Option<Self> {
        Map::new(curve, true).map(Self)
    }
}

impl<F: OddField> Shape for TwistedHessianShape<F> {
    on_curve!(
        Weierstrass<F>,
        TwistedHessian<F::Elem>,
        |this| &this.0.curve,
        TwistedHessian { a: this.0.coefficients[0], d: this.0.coefficients[1] }
    );

    fn enter(&self, p: &Affine<F::Elem>) -> Option<AffineOf<Self>> {
        self.0.enter(p)
    }

    fn leave(&self, p: &AffineOf<Self>) -> Affine<F::Elem> {
        self.0.leave(*p)
    }

    fn coefficients(&self) -> [F::Elem; 2] {
        self.0.coefficients
    }
}
