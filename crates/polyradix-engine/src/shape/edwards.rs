//! Extended coordinates on twisted Edwards curves.

use super::{PointOf, Shape, on_curve};
use crate::curve::{Affine, Law, TwistedEdwards};
use crate::formulas::Fe;
use crate::formulas::edwards::extended::{Coefficient, ExtendedEdwards};
use crate::kernels::{Form, OddField};

/// A curve with x scaled, so that its a takes the value that some formulas need.
#[derive(Clone)]
pub struct Chart<F: OddField> {
    pub curve: TwistedEdwards<F>,
    /// The factor of x on the way in and on the way out, unless it is 1.
    factors: Option<[F::Elem; 2]>,
    /// a and d after the scaling.
    pub a: F::Elem,
    pub d: F::Elem,
}

impl<F: OddField> Chart<F> {
    /// Whether `curve` can be scaled to the coefficient `a`.
    pub fn exists(curve: &TwistedEdwards<F>, a: Fe<F>) -> bool {
        curve.weierstrass.sqrt(curve.field().el(curve.a) / a).is_some()
    }

    /// `curve` scaled to the coefficient `a`, if it can be.
    pub fn new(curve: TwistedEdwards<F>, a: F::Elem) -> Option<Self> {
        let [old, d, a] = curve.field().lift([curve.a, curve.d, a]);
        let factors = if old == a { None } else { Some(curve.weierstrass.sqrt(old / a).map(|c| [c.v, c.inv().v])?) };
        let [a, d] = [a.v, (d * a / old).v];
        Some(Self { curve, factors, a, d })
    }

    fn scaled(&self, x: F::Elem, direction: usize) -> F::Elem {
        self.factors.map_or(x, |factors| self.curve.field().mul(&x, &factors[direction]))
    }

    pub fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        p.is_finite().then(|| [self.scaled(p.x, 0), p.y])
    }

    pub fn leave(&self, [x, y]: [F::Elem; 2]) -> Affine<F::Elem> {
        Affine::new(self.scaled(x, 1), y)
    }
}

/// The model `extended-edwards`.
#[derive(Clone)]
pub struct ExtendedShape<F: OddField> {
    chart: Chart<F>,
    a: Coefficient<F::Elem>,
    complete: bool,
}

impl<F: OddField> ExtendedShape<F> {
    /// The model on `curve`, scaled to a = −1 if it can be, or else to a = 1.
    pub fn new(curve: TwistedEdwards<F>) -> Self {
        let one = curve.field().int(1);
        let special = [(-one, Coefficient::MinusOne), (one, Coefficient::One)]
            .into_iter()
            .find(|(a, _)| Chart::exists(&curve, *a));
        let (value, a) = special.map_or((curve.a, Coefficient::Other(curve.a)), |(value, a)| (value.v, a));
        Self { complete: curve.is_complete(), chart: Chart::new(curve, value).expect("this chart exists"), a }
    }

    /// The model on the curve itself, with the formulas for its a.
    pub fn unscaled(curve: TwistedEdwards<F>) -> Self {
        let a = match (curve.field().el(curve.a), curve.field().int(1)) {
            (a, one) if a == -one => Coefficient::MinusOne,
            (a, one) if a == one => Coefficient::One,
            _ => Coefficient::Other(curve.a),
        };
        Self { complete: curve.is_complete(), chart: Chart { factors: None, a: curve.a, d: curve.d, curve }, a }
    }

    /// The same model over another form of its field.
    pub fn over<G: OddField>(&self, g: G) -> ExtendedShape<G> {
        let (Chart { curve, factors, a, d }, carry) = (&self.chart, |c: F::Elem| g.import(&self.field().export(&c)));
        let chart = Chart {
            curve: curve.over(g.clone()),
            factors: factors.map(|both| both.map(carry)),
            a: carry(*a),
            d: carry(*d),
        };
        let a = match self.a {
            Coefficient::MinusOne => Coefficient::MinusOne,
            Coefficient::One => Coefficient::One,
            Coefficient::Other(_) => Coefficient::Other(chart.a),
        };
        ExtendedShape { chart, a, complete: self.complete }
    }

    /// The routines that it needs.
    pub fn form(&self) -> Form {
        Form::Edwards(match self.a {
            Coefficient::MinusOne => Some(-1),
            Coefficient::One => Some(1),
            Coefficient::Other(_) => None,
        })
    }
}

impl<F: OddField> Shape for ExtendedShape<F> {
    on_curve!(
        TwistedEdwards<F>,
        ExtendedEdwards<F::Elem>,
        |this| &this.chart.curve,
        ExtendedEdwards { a: this.a, d: this.chart.d }
    );

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 3]> {
        let [x, y] = self.field().lift(self.chart.enter(p)?);
        Some(self.system().affine(x, y))
    }

    fn leave(&self, p: &[F::Elem; 3]) -> Affine<F::Elem> {
        let [u, v, _] = self.field().lift(*p);
        self.chart.leave(self.system().coordinates(u, v).map(|c| c.v))
    }

    fn coefficients(&self) -> [F::Elem; 2] {
        [self.chart.a, self.chart.d]
    }

    #[inline(always)]
    fn is_complete(&self) -> bool {
        self.complete
    }

    /// Every valid signature gives the identity.
    fn is_identity(&self, p: &PointOf<Self>) -> bool {
        let (x, y, z) = p.open(self.field());
        x.is_zero() && y == self.field().or_one(z)
    }
}
