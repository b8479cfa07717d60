//! Backends for the prime-field models other than the Jacobian ones, and the maps between the two forms of curve.
//!
//! These run on a field behind a trait object, so each is compiled once for a size of element.

use super::Request;
use super::mapped::{Map, Mapped};
use crate::backend::{Bind, bind};
use crate::curve::{Affine, Law, TwistedEdwards, Weierstrass};
use crate::field::{Field, PrimeField, Shared};
use crate::model::edwards::{Chart, extended::ExtendedEdwards, inverted::InvertedEdwards, standard::Edwards};
use crate::model::guarded::Guarded;
use crate::model::shape::Shape;
use crate::model::{Formulas, ModelKind, dik3::Dik3, hessian::Hessian, intersection::Intersection, quartic::Quartic};
use crate::refuse;
use alloc::sync::Arc;

type F<const N: usize> = Shared<[u64; N]>;

const EDWARDS: &str = "a point of order 4";
const TWISTED_EDWARDS: &str = "the form of a Montgomery curve, whose number of points is a multiple of 4";

/// One request, in a model that the curve may not admit.
pub struct Attempt<'a> {
    pub request: Request<'a>,
    pub model: ModelKind,
    pub kernel: &'static str,
}

impl Attempt<'_> {
    fn bind<S: Shape + Send + Sync + 'static>(&self, shape: Option<S>, condition: &str) -> Bind {
        shape.map_or_else(
            || self.refuse(condition),
            |shape| bind(Guarded(shape), self.request.choice(self.model, self.kernel)),
        )
    }

    fn refuse(&self, condition: &str) -> Bind {
        refuse!("the curve does not admit {}, which needs {condition}", self.model)
    }

    fn formulas(&self) -> Formulas {
        self.request.method.formulas.unwrap_or(Formulas::Fewest)
    }

    /// The backend on a Weierstrass curve.
    pub fn on_weierstrass<const N: usize>(&self, curve: Weierstrass<F<N>>) -> Bind {
        match self.model {
            ModelKind::JacobiQuartic => self.bind(Quartic::new(curve), Quartic::<F<N>>::CONDITION),
            ModelKind::JacobiIntersection => {
                self.bind(Intersection::new(curve, self.formulas()), Quartic::<F<N>>::CONDITION)
            }
            ModelKind::Hessian => self.bind(Hessian::new(curve), Hessian::<F<N>>::CONDITION),
            ModelKind::Dik3 => self.bind(Dik3::new(curve), Dik3::<F<N>>::CONDITION),
            ModelKind::Edwards | ModelKind::InvertedEdwards | ModelKind::ExtendedEdwards => {
                self.through_edwards(&curve)
            }
            ModelKind::Jacobian | ModelKind::Jacobian3 => {
                super::backend(Request { equation: &curve.equation(), ..self.request })
            }
            ModelKind::Lambda | ModelKind::LopezDahab => self.refuse("a binary curve"),
        }
    }

    fn through_edwards<const N: usize>(&self, curve: &Weierstrass<F<N>>) -> Bind {
        let (f, extended) = (&curve.f, self.model == ModelKind::ExtendedEdwards);
        let has_chart = |[a, _]: &[[u64; N]; 2]| curve.sqrt(if extended { -f.el(*a) } else { f.el(*a) }).is_some();
        let forms = TwistedEdwards::forms_of(curve).filter(|form| extended || has_chart(form));
        let Some([a, d]) = forms.min_by_key(|form| !has_chart(form)) else {
            return self.refuse(if extended { TWISTED_EDWARDS } else { EDWARDS });
        };
        let [back, there] = maps(TwistedEdwards::new(f.clone(), a, d));
        Ok(Arc::new(Mapped { inner: self.on_edwards(TwistedEdwards::new(f.clone(), a, d))?, there, back }))
    }

    /// The backend on a twisted Edwards curve.
    pub fn on_edwards<const N: usize>(&self, curve: TwistedEdwards<F<N>>) -> Bind {
        let f = curve.field().clone();
        let has_chart = || Chart::exists(&curve, f.int(1));
        match self.model {
            ModelKind::ExtendedEdwards => self.bind(Some(ExtendedEdwards::new(curve)), TWISTED_EDWARDS),
            ModelKind::Edwards if has_chart() => {
                self.bind(Chart::new(curve, f.one()).map(|chart| Edwards(chart, self.formulas())), EDWARDS)
            }
            ModelKind::InvertedEdwards if has_chart() => {
                self.bind(Chart::new(curve, f.one()).map(|chart| InvertedEdwards(chart, self.formulas())), EDWARDS)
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
fn maps<const N: usize>(curve: TwistedEdwards<F<N>>) -> [Map; 2] {
    let curve = Arc::new(curve);
    [TwistedEdwards::to_weierstrass, TwistedEdwards::from_weierstrass].map(|map| {
        let curve = curve.clone();
        Arc::new(move |p: &_| map(&curve, &Affine::import(curve.field(), p)).export(curve.field())) as Map
    })
}
