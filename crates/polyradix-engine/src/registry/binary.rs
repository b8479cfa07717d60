//! Backends for binary curves.

use super::Request;
use super::prime::Job;
use crate::backend::{Bind, Choice, bind, bind_evaluator};
use crate::cpu::Tier;
use crate::curve::{Binary, Group};
use crate::eval::tau::TauEvaluator;
use crate::field::{BinaryField, Gf2m};
use crate::method::Algorithm;
use crate::model::guarded::Guarded;
use crate::model::{Formulas, Frobenius, ModelKind, lambda::Lambda, lopez_dahab::LopezDahab};
use crate::refuse;
use alloc::boxed::Box;
use num_bigint::BigUint;

/// Evaluates `$body` with `$f` the field of `$degree`, and `$R` the limbs in each part of a reduced scalar.
macro_rules! with_field {
    ($degree:expr, $tier:expr, $f:ident, $R:ident => $body:expr) => {
        with_field!($degree, $tier, $f, $R => $body, 163 2 2, 233 2 2, 283 3 5, 409 4 5, 571 5 5)
    };
    ($degree:expr, $tier:expr, $f:ident, $R:ident => $body:expr, $($m:literal $blocks:literal $r:literal),*) => {
        match $degree {
            $($m => {
                #[allow(dead_code)]
                const $R: usize = $r;
                let $f = Gf2m::<$blocks>::new::<$m>($tier);
                $body
            })*
            _ => unreachable!("binary curves are limited to five fields"),
        }
    };
}

pub(super) fn group(degree: u32, a: &BigUint, b: &BigUint, tier: Tier) -> Box<dyn Group> {
    with_field!(degree, tier, f, R => Box::new(Binary::new(f, a, b)) as Box<dyn Group>)
}

pub(super) fn backend(degree: u32, a: &BigUint, b: &BigUint, request: Request) -> Bind {
    with_field!(degree, request.tier, f, R => {
        let kernel = f.kernel();
        on_curve::<_, R>(Binary::new(f, a, b), kernel, request)
    })
}

/// `job` in López and Dahab's coordinates, which take a point in without an inversion.
pub(super) fn lopez_dahab<J: Job>(degree: u32, [a, b]: [&BigUint; 2], tier: Tier, job: J) -> J::Output {
    with_field!(degree, tier, f, R => {
        let kernel = f.kernel();
        job.on::<_, false>(Guarded(LopezDahab(Binary::new(f, a, b), Formulas::Std)), ModelKind::LopezDahab, kernel)
    })
}

/// The backend for `request` on `curve`, over any binary field whose degree is at most 128R − 16.
pub fn on_curve<F, const R: usize>(curve: Binary<F>, kernel: &'static str, request: Request) -> Bind
where
    F: BinaryField + Send + Sync + 'static,
{
    // Lambda coordinates have the cheaper addition, and López and Dahab's the cheaper doubling.
    let doubles = !matches!(request.method.algorithm, Algorithm::Tau(_));
    let fastest =
        if doubles && request.equation.koblitz().is_some() { ModelKind::LopezDahab } else { ModelKind::Lambda };
    let choice = request.choice(request.model.unwrap_or(fastest), kernel);
    let formulas = request.method.formulas.unwrap_or(Formulas::Std);
    match choice.model {
        ModelKind::Lambda => with_tau::<_, R>(Guarded(Lambda(curve)), choice, request),
        ModelKind::LopezDahab => with_tau::<_, R>(Guarded(LopezDahab(curve, formulas)), choice, request),
        model => refuse!("the curve does not admit {model}: a binary curve has lambda and lopez-dahab"),
    }
}

fn with_tau<M: Frobenius + Send + Sync + 'static, const R: usize>(model: M, choice: Choice, request: Request) -> Bind {
    match (&request.method.algorithm, request.equation.koblitz()) {
        (Algorithm::Tau(tau), Some(ring)) => {
            bind_evaluator(model, TauEvaluator::<R>::new(tau, ring, choice.bits as u32), choice)
        }
        _ => bind(model, choice),
    }
}
