//! Three coordinate systems on binary curves.

use super::{PointOf, Shape, on_curve};
use crate::curve::{Affine, Binary, BinaryField};
use crate::formulas::lopez_dahab::{Coefficient, LopezDahab};
use crate::formulas::{Formulas, Point, lambda::Lambda, mu4::Mu4};

/// The model `lopez-dahab`.
#[derive(Clone)]
pub struct LopezDahabShape<F: BinaryField>(pub Binary<F>, pub Formulas);

impl<F: BinaryField> Shape for LopezDahabShape<F> {
    on_curve!(
        Binary<F>,
        LopezDahab<F::Elem>,
        |this| &this.0,
        LopezDahab { a: this.0.a, b: this.0.b, formulas: this.1 }
    );

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        p.is_finite().then_some([p.x, p.y])
    }

    fn leave(&self, &[x, y]: &[F::Elem; 2]) -> Affine<F::Elem> {
        Affine::new(x, y)
    }
}

/// The model `lambda`.
pub struct LambdaShape<F: BinaryField>(pub Binary<F>);

impl<F: BinaryField> Shape for LambdaShape<F> {
    on_curve!(Binary<F>, Lambda<F::Elem>, |this| &this.0, Lambda { a: this.0.a });

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        let [x, y] = self.field().lift([p.x, p.y]);
        (!x.is_zero()).then(|| [p.x, (x + y / x).v])
    }

    fn enter_projective(&self, p: &Affine<F::Elem>) -> Option<PointOf<Self>> {
        let [x, y] = self.field().lift([p.x, p.y]);
        (!x.is_zero()).then(|| x.sqr()).map(|xx| Point::new(xx, xx + y, x))
    }

    fn leave(&self, p: &[F::Elem; 2]) -> Affine<F::Elem> {
        let [x, l] = self.field().lift(*p);
        Affine::new(x.v, (x * (x + l)).v)
    }
}

/// The model `mu4`.
pub struct Mu4Shape<F: BinaryField>(pub Binary<F>);

impl<F: BinaryField> Mu4Shape<F> {
    fn root(&self) -> Coefficient<F::Elem> {
        let (f, Coefficient::Other(b)) = (&self.0.f, &self.0.b) else { return self.0.b };
        Coefficient::Other(f.sqr_times(b, f.degree() - 1))
    }
}

impl<F: BinaryField> Shape for Mu4Shape<F> {
    on_curve!(Binary<F>, Mu4<F::Elem>, |this| &this.0, Mu4 { a: this.0.a, root: this.root() });

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        let [x, y] = self.field().lift([p.x, p.y]);
        p.is_finite().then(|| [p.x, (x.sqr() + y).v])
    }

    fn leave(&self, p: &[F::Elem; 2]) -> Affine<F::Elem> {
        let [x, y] = self.field().lift(*p);
        Affine::new(x.v, (x.sqr() + y).v)
    }
}
