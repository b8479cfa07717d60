//! Backends for binary curves.

use super::Request;
use crate::backend::{Bind, Choice, bind, bind_evaluator};
use crate::curve::{Binary, BinaryField, Equation};
use crate::eval::tau::TauEvaluator;
use crate::method::Algorithm;
use crate::model::{Caching, Formulas, Frobenius, Guarded, ModelKind};
use crate::refuse;
use crate::shape::binary::{LambdaShape, LopezDahabShape, Mu4Shape};
use alloc::boxed::Box;
use polyradix_engine::policy;

/// The backend for `request` on `curve`, over any binary field whose degree is at most 128R − 16.
pub fn on_curve<F: BinaryField, const R: usize>(curve: Binary<F>, request: Request) -> Bind {
    // Lambda coordinates have the cheaper addition, and López and Dahab's the cheaper doubling.
    let fastest = match request.method.algorithm {
        _ if request.equation.koblitz().is_none() => ModelKind::Lambda,
        _ if policy::prefers_mu4(request.equation) => ModelKind::Mu4,
        Algorithm::Tau(_) => ModelKind::Lambda,
        _ => ModelKind::LopezDahab,
    };
    let formulas = request.method.formulas.unwrap_or(Formulas::Std);
    match request.model.unwrap_or(fastest) {
        kind @ ModelKind::Lambda => with_tau::<_, R>(Guarded::new(LambdaShape(curve)), kind, request),
        kind @ ModelKind::LopezDahab => with_tau::<_, R>(Guarded::new(LopezDahabShape(curve, formulas)), kind, request),
        kind @ ModelKind::Mu4 => with_tau::<_, R>(Guarded::new(Mu4Shape(curve)), kind, request),
        model => refuse!("the curve does not admit {model}: a binary curve has lambda, lopez-dahab and mu4"),
    }
}

fn with_tau<M: Frobenius + Caching, const R: usize>(model: M, kind: ModelKind, request: Request) -> Bind {
    let choice = request.choice(kind, &model);
    bind_with_tau::<_, R>(model, choice, request.equation)
}

/// Binds any method, with τ if the curve has it.
pub(super) fn bind_with_tau<M: Frobenius + Caching, const R: usize>(
    model: M,
    choice: Choice,
    equation: &Equation,
) -> Bind {
    match (&choice.method.algorithm, equation.koblitz()) {
        (Algorithm::Tau(tau), Some(ring)) => {
            bind_evaluator(model, Box::new(TauEvaluator::<R>::new(tau, ring, choice.bits as u32)), choice, None)
        }
        _ => bind(model, choice),
    }
}
