//! What a curve needs beside its backends: sums, secrets and batches, each in the curve's own model.

use super::fields::{field, with_field, with_limbs};
use super::prime::{self, Job, Workhorse};
use super::{Request, binary};
use crate::bulk::Bulk;
use crate::cpu::Tier;
use crate::curve::Equation;
use crate::field::Modular;
use crate::method::Method;
use crate::model::ModelKind;
use crate::secret::{self, Count, Secret};
use crate::sums::{self, Endomorphism, Sums};
use alloc::sync::Arc;
use num_bigint::BigUint;

fn in_own_model<J: Job>(equation: &Equation, tier: Tier, job: J) -> J::Output {
    let request = Request { equation, method: &Method::wnaf(5), model: None, tier };
    match equation {
        Equation::Weierstrass { p, a, b } => {
            prime::jacobian([p, a, b], request, job).expect("some Jacobian model suits")
        }
        Equation::Edwards { p, a, d } => prime::edwards([p, a, d], request, job),
        Equation::Binary { degree, a, b } => binary::lopez_dahab(*degree, [a, b], tier, job),
    }
}

impl Job for Option<Endomorphism> {
    type Output = Arc<dyn Sums>;

    fn on<M: Workhorse, const LANES: bool>(self, model: M, _: ModelKind, _: &'static str) -> Self::Output {
        sums::bind(model, self)
    }
}

/// Sums of products on a curve.
pub fn sums(equation: &Equation, tier: Tier, endomorphism: Option<Endomorphism>) -> Arc<dyn Sums> {
    in_own_model(equation, tier, endomorphism)
}

impl Job for Option<Count> {
    const SECRET: bool = true;
    type Output = Arc<dyn Secret>;

    fn on<M: Workhorse, const LANES: bool>(self, model: M, _: ModelKind, kernel: &'static str) -> Self::Output {
        secret::bind(model, self, kernel)
    }
}

fn is_incomplete(equation: &Equation, tier: Tier) -> bool {
    let Equation::Edwards { p, a, d } = equation else { return false };
    with_field!(p, tier, f, _ => !prime::edwards_curve(f, [a, d]).is_complete())
}

/// Constant-time multiplication on a curve.
pub fn secret(equation: &Equation, tier: Tier, count: Option<Count>) -> Arc<dyn Secret> {
    match equation {
        Equation::Edwards { p, a, d } if is_incomplete(equation, tier) => with_field!(p, tier, f, _ => {
            let curve = prime::edwards_curve(f, [a, d]);
            let inner = secret(&curve.weierstrass.equation(), tier, count);
            secret::through_weierstrass(curve, inner)
        }),
        _ => in_own_model(equation, tier, count),
    }
}

/// Arithmetic modulo an odd prime of up to 768 bits.
pub fn modular(p: &BigUint, tier: Tier) -> Arc<dyn Modular> {
    with_limbs!(p, N, L => Arc::new(field::<N>(p, tier).0) as Arc<dyn Modular>)
}

/// Batches on vector lanes, with AVX-512 IFMA.
#[cfg(target_arch = "x86_64")]
pub fn bulk(equation: &Equation, tier: Tier) -> Option<Arc<dyn Bulk>> {
    let (Equation::Weierstrass { p, .. } | Equation::Edwards { p, .. }) = equation else { return None };
    let ifma = tier.ifma().filter(|_| !is_incomplete(equation, tier))?;
    let scalar = modular(p, tier);
    macro_rules! first_of {
        ($($limbs:literal)*) => {
            None$(.or_else(|| {
                let f = crate::field::vertical::Vertical::<$limbs>::new(ifma, p, scalar.clone())?;
                Some(crate::bulk::bind(f, equation))
            }))*
        };
    }
    first_of!(5 8 9 11)
}

/// Batches on vector lanes, of which this architecture has none.
#[cfg(not(target_arch = "x86_64"))]
pub fn bulk(_: &Equation, _: Tier) -> Option<Arc<dyn Bulk>> {
    None
}
