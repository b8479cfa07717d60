//! The one place where the methods meet fields and models, and so the only place where they are compiled.

pub mod binary;
pub mod counted;
pub mod ledger;
mod mapped;
mod prime;
mod shapes;

use crate::backend::{Bind, Choice};
use crate::counting::Counting;
use crate::curve::{Binary, Equation, TwistedEdwards, Weierstrass};
use crate::kernels::{Cpu, Modular};
use crate::method::Method;
use crate::model::{Formulas, Model, ModelKind};
use crate::sheet::Sheet;
use alloc::boxed::Box;
use polyradix_engine::multiply::glv::Endomorphism;
use polyradix_engine::with_binary_field;
use shapes::Attempt;

/// Evaluates `$body` with `$f` the field modulo `$p`. A model that is only there to be compared is compiled for the smallest
/// size, which is the one that counts, and for the largest.
macro_rules! with_any_field {
    ($p:expr, $cpu:expr, $f:ident => $body:expr) => {
        if $p.bits() <= 256 {
            let $f = Counting::idle(Modular::<4>::new($p, $cpu, None));
            $body
        } else {
            let $f = Modular::<12>::new($p, $cpu, None);
            $body
        }
    };
}

/// What to multiply with.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The curve.
    pub equation: &'a Equation,
    /// The method.
    pub method: &'a Method,
    /// The model; `None` for what measured fastest.
    pub model: Option<ModelKind>,
    /// The kernels allowed.
    pub cpu: Cpu,
    /// What some requests need besides.
    pub extras: Extras<'a>,
}

/// What a method may use beside the curve's equation and the library's formulas.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    /// The map that splits a scalar.
    pub endomorphism: Option<&'a Endomorphism>,
    /// A user's formulas, for the model of the request.
    pub sheet: Option<&'a Sheet>,
}

impl Request<'_> {
    fn choice(&self, model: ModelKind, on: &impl Model) -> Choice {
        Choice {
            method: counted::priced(self.method, self.equation, model, Formulas::Std),
            model,
            kernel: on.kernel(),
            bits: self.equation.field_bits(),
            endomorphism: self.extras.endomorphism.filter(|_| self.method.splits()).cloned().map(Box::new),
        }
    }
}

/// The backend for a request.
pub fn backend(request: Request) -> Bind {
    let attempt = |model: Option<_>| Attempt { request, model: model.expect("a sheet comes with its model") };
    let is_plain = request.extras.sheet.is_none();
    match (request.equation, request.model) {
        (Equation::Weierstrass { p, a, b }, None | Some(ModelKind::Jacobian | ModelKind::Jacobian3)) if is_plain => {
            prime::jacobian(p, a, b, request)
        }
        (Equation::Edwards { p, a, d }, None | Some(ModelKind::ExtendedEdwards)) if is_plain => {
            prime::edwards(p, a, d, request)
        }
        (Equation::Weierstrass { p, a, b }, model) => {
            with_any_field!(p, request.cpu, f => attempt(model).on_weierstrass(Weierstrass::new(f, a, b)))
        }
        (Equation::Edwards { p, a, d }, model) => {
            with_any_field!(p, request.cpu, f => attempt(model).on_edwards(TwistedEdwards::of_integers(f, a, d)))
        }
        (Equation::Binary { degree, a, b }, _) => {
            with_binary_field!(*degree, request.cpu, f, R => binary::on_curve::<_, R>(Binary::new(f, a, b), request))
        }
    }
}
