//! Backends for the prime-field models other than the Jacobian ones, and the maps between the two forms of curve.

use super::Request;
use super::mapped::{Map, Mapped};
use super::prime::jacobian_shape;
use crate::backend::{Bind, bind};
use crate::curve::{Affine, Law, TwistedEdwards, Weierstrass};
use crate::kernels::OddField;
use crate::model::{Formulas, Guarded, ModelKind};
use crate::refuse;
use crate::shape::edwards::{Chart, EdwardsShape, ExtendedShape, InvertedShape};
use crate::shape::hessian::{HessianShape, TwistedHessianShape};
use crate::shape::{Shape, dik3::Dik3Shape, intersection::IntersectionShape, quartic::QuarticShape};
use alloc::sync::Arc;

const EDWARDS: &str = "a point of order 4";
const TWISTED_EDWARDS: &str = "the form of a Montgomery curve, whose number of points is a multiple of 4";

/// One request, in a model that the curve may not admit.
pub struct Attempt<'a> {
    pub request: Request<'a>,
    pub model: ModelKind,
}

impl Attempt<'_> {
    pub fn bind<S: Shape<Field: OddField>>(&self, shape: Option<S>, condition: &str) -> Bind {
        let Some(mut model) = shape.map(Guarded::new) else { return self.refuse(condition) };
        if let Some(sheet) = self.request.extras.sheet {
            sheet.enter(&mut model)?;
        }
        let choice = self.request.choice(self.model, &model);
        bind(model, choice)
    }

    fn refuse(&self, condition: &str) -> Bind {
        refuse!("the curve does not admit {}, which needs {condition}", self.model)
    }

    fn formulas(&self) -> Formulas {
        self.request.method.formulas.unwrap_or(Formulas::Fewest)
    }

    /// The backend on a Weierstrass curve.
    pub fn on_weierstrass<F: OddField>(&self, curve: Weierstrass<F>) -> Bind {
        match self.model {
            ModelKind::JacobiQuartic => self.bind(QuarticShape::new(curve), QuarticShape::<F>::CONDITION),
            ModelKind::JacobiIntersection => {
                self.bind(IntersectionShape::new(curve, self.formulas()), QuarticShape::<F>::CONDITION)
            }
            ModelKind::Hessian => self.bind(HessianShape::new(curve), HessianShape::<F>::CONDITION),
            ModelKind::TwistedHessian => {
                self.bind(TwistedHessianShape::new(curve), TwistedHessianShape::<F>::CONDITION)
            }
            ModelKind::Dik3 => self.bind(Dik3Shape::new(curve), Dik3Shape::<F>::CONDITION),
            ModelKind::Edwards | ModelKind::InvertedEdwards | ModelKind::ExtendedEdwards => {
                self.through_edwards(&curve)
            }
            ModelKind::Jacobian | ModelKind::Jacobian3 if self.request.extras.sheet.is_some() => {
                self.bind(Some(jacobian_shape(curve, self.request)?.0), "nothing")
            }
            ModelKind::Jacobian | ModelKind::Jacobian3 => {
                super::backend(Request { equation: &curve.equation(), ..self.request })
            }
            ModelKind::Lambda | ModelKind::LopezDahab | ModelKind::Mu4 => self.refuse("a binary curve"),
        }
    }

    fn through_edwards<F: OddField>(&self, curve: &Weierstrass<F>) -> Bind {
        let (f, extended) = (&curve.f, self.model == ModelKind::ExtendedEdwards);
        let has_chart = |[a, _]: &[F::Elem; 2]| curve.sqrt(if extended { -f.el(*a) } else { f.el(*a) }).is_some();
        let forms = TwistedEdwards::forms_of(curve).filter(|form| extended || has_chart(form));
        let Some([a, d]) = forms.min_by_key(|form| !has_chart(form)) else {
            return self.refuse(if extended { TWISTED_EDWARDS } else { EDWARDS });
        };
        let [back, there] = maps(TwistedEdwards::new(f.clone(), a, d));
        Ok(Arc::new(Mapped { inner: self.on_edwards(TwistedEdwards::new(f.clone(), a, d))?, there, back }))
    }

    /// The backend on a twisted Edwards curve.
    pub fn on_edwards<F: OddField>(&self, curve: TwistedEdwards<F>) -> Bind {
        let f = curve.field().clone();
        let has_chart = || Chart::exists(&curve, f.int(1));
        match self.model {
            ModelKind::ExtendedEdwards => self.bind(Some(ExtendedShape::new(curve)), TWISTED_EDWARDS),
            ModelKind::Edwards if has_chart() => {
                self.bind(Chart::new(curve, f.one()).map(|chart| EdwardsShape(chart, self.formulas())), EDWARDS)
            }
            ModelKind::InvertedEdwards if has_chart() => {
                self.bind(Chart::new(curve, f.one()).map(|chart| InvertedShape(chart, self.formulas())), EDWARDS)
            }
            _ => {
                let inner = self.on_weierstrass(Weierstrass::with(f, [curve.weierstrass.a, curve.weierstrass.b]))?;
                let [there, back] = maps(curve);
                Ok(Arc::new(Mapped { inner, there, back }))
            }
        }
    }
}

/// To the Weierstrass form, and back.
fn maps<F: OddField>(curve: TwistedEdwards<F>) -> [Map; 2] {
    let curve = Arc::new(curve);
    [TwistedEdwards::to_weierstrass, TwistedEdwards::from_weierstrass].map(|map| {
        let curve = curve.clone();
        Arc::new(move |p: &_| map(&curve, &Affine::import(curve.field(), p)).export(curve.field())) as Map
    })
}
