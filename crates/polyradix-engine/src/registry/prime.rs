//! A prime-field curve's own model, on the field and the kernel that suit it best.
//!
//! Formulas are inlined only into four-limb fields on this machine's best kernel. Larger products hide the cost of a
//! call.

use super::Request;
use super::fields::{field, padded_field, shared, with_limbs};
use crate::curve::{TwistedEdwards, Weierstrass};
use crate::field::crandall::{Crandall, ED25519, SECP256K1};
use crate::field::form::{CRANDALL, SPARSE_P256, SPARSE_P448, SPARSE_P521};
use crate::field::kernel::Kernel;
use crate::field::{Montgomery, P256, PrimeField, fold};
use crate::model::edwards::extended::ExtendedEdwards;
use crate::model::guarded::Guarded;
use crate::model::jacobian::Jacobian;
use crate::model::{Formulas, ModelKind, Regular};
use crate::sums::Buckets;
use crate::{Refusal, limbs, refuse};
use num_bigint::BigUint;

/// A model that can do every job.
pub(super) trait Workhorse: Regular + Buckets + Send + Sync + 'static {}
impl<M: Regular + Buckets + Send + Sync + 'static> Workhorse for M {}

/// What is to be built on a model.
pub(super) trait Job: Sized {
    /// Whether the field must be constant-time.
    const SECRET: bool = false;
    type Output;

    /// Builds it. A model on `LANES` gets only the methods that suit them.
    fn on<M: Workhorse, const LANES: bool>(self, model: M, kind: ModelKind, kernel: &'static str) -> Self::Output;
}

#[cfg(target_arch = "x86_64")]
fn inlined_kernel(request: &Request) -> Option<impl Kernel + use<>> {
    request.tier.adx()
}

#[cfg(not(target_arch = "x86_64"))]
fn inlined_kernel(_: &Request) -> Option<impl Kernel + use<>> {
    Some(crate::field::kernel::Portable)
}

/// Lanes for GF(p), if there are any of `L` limbs and the CPU and the method allow.
#[cfg(target_arch = "x86_64")]
fn lanes<const L: usize, const FORM: u32>(
    p: &BigUint,
    request: &Request,
) -> Option<crate::field::lanes::Lanes<L, FORM>> {
    crate::field::lanes::Lanes::new(request.tier.ifma().filter(|_| request.method.suits_lanes())?, p)
}

/// `job` in a Jacobian model of y² = x³ + ax + b.
pub(super) fn jacobian<J: Job>([p, a, b]: [&BigUint; 3], request: Request, job: J) -> Result<J::Output, Refusal> {
    let ab = [a, b];
    if let Some(kernel) = inlined_kernel(&request).filter(|_| p.bits() <= 256) {
        let (k1, name) = (Crandall::<_, SECP256K1>(kernel), kernel.name());
        return if *p == k1.modulus() {
            jacobian_on::<_, _, 4, 5, CRANDALL>((k1, name), ab, request, job)
        } else if *p == fold::P224::prime() {
            jacobian_on::<_, _, 4, 5, 0>((Montgomery::with_fold(p, kernel, fold::P224), name), ab, request, job)
        } else if *p != fold::P256::prime() {
            jacobian_on::<_, _, 4, 5, 0>((Montgomery::new(p, kernel), name), ab, request, job)
        } else if const { J::SECRET } {
            let f = Montgomery::with_fold(p, kernel, fold::P256);
            jacobian_on::<_, _, 4, 5, SPARSE_P256>((f, name), ab, request, job)
        } else {
            jacobian_on::<_, _, 4, 5, SPARSE_P256>((P256(kernel), name), ab, request, job)
        };
    }
    if *p == fold::P521::prime() {
        return jacobian_on::<_, _, 9, 11, SPARSE_P521>(field(p, request.tier), ab, request, job);
    }
    with_limbs!(p, N, L => {
        jacobian_on::<_, _, N, L, 0>(field(p, request.tier), ab, request, job)
    }, 4 0, 6 8, 8 10, 9 0, 12 0)
}

fn jacobian_on<F, J: Job, const N: usize, const L: usize, const FORM: u32>(
    (f, kernel): (F, &'static str),
    [a, b]: [&BigUint; 2],
    request: Request,
    job: J,
) -> Result<J::Output, Refusal>
where
    F: PrimeField<Elem = [u64; N]> + Clone + Send + Sync + 'static,
{
    let formulas = request.method.formulas.unwrap_or(Formulas::Std);
    let curve = Weierstrass::new(shared(f.clone()), a, b);
    let scale = if request.model == Some(ModelKind::Jacobian) { None } else { curve.scale_to_minus_three() };
    let (model, kind) = match scale {
        Some(u) => (Jacobian::minus_three(f, u.v, formulas), ModelKind::Jacobian3),
        None if request.model == Some(ModelKind::Jacobian3) => {
            refuse!("the curve does not admit jacobian-3, which needs −3/a to be a fourth power")
        }
        None => (Jacobian::new(f, curve.a, formulas), ModelKind::Jacobian),
    };
    #[cfg(target_arch = "x86_64")]
    if const { L > 0 }
        && let Some(lanes) = lanes::<L, FORM>(&curve.f.modulus(), &request)
    {
        return Ok(job.on::<_, true>(crate::model::jacobian::parallel::Parallel::new(lanes, model), kind, "ifma"));
    }
    Ok(job.on::<_, false>(model, kind, kernel))
}

/// ax² + y² = 1 + dx²y² over `f`.
pub(super) fn edwards_curve<F: PrimeField>(f: F, [a, d]: [&BigUint; 2]) -> TwistedEdwards<F> {
    let [a, d] = [a, d].map(|c| f.import(&limbs::from_big(c)));
    TwistedEdwards::new(f, a, d)
}

/// `job` in extended coordinates on ax² + y² = 1 + dx²y².
pub(super) fn edwards<J: Job>([p, a, d]: [&BigUint; 3], request: Request, job: J) -> J::Output {
    let ad = [a, d];
    if let Some(kernel) = inlined_kernel(&request).filter(|_| p.bits() <= 256) {
        let (ed, name) = (Crandall::<_, ED25519>(kernel), kernel.name());
        return if *p == ed.modulus() {
            edwards_on::<_, _, 4, 5, CRANDALL>((ed, name), ad, request, job)
        } else {
            edwards_on::<_, _, 4, 5, 0>((Montgomery::new(p, kernel), name), ad, request, job)
        };
    }
    if *p == fold::P448::prime() {
        return edwards_on::<_, _, 7, 9, SPARSE_P448>(field(p, request.tier), ad, request, job);
    }
    if p.bits() <= 256 {
        return edwards_on::<_, _, 4, 0, 0>(field(p, request.tier), ad, request, job);
    }
    edwards_on::<_, _, 12, 0, 0>(padded_field(p, request.tier), ad, request, job)
}

fn edwards_on<F, J: Job, const N: usize, const L: usize, const FORM: u32>(
    (f, kernel): (F, &'static str),
    ad: [&BigUint; 2],
    request: Request,
    job: J,
) -> J::Output
where
    F: PrimeField<Elem = [u64; N]> + Send + Sync + 'static,
{
    let (p, kind) = (f.modulus(), ModelKind::ExtendedEdwards);
    let model = ExtendedEdwards::new(edwards_curve(f, ad));
    #[cfg(target_arch = "x86_64")]
    if const { L > 0 }
        && let Some(lanes) = lanes::<L, FORM>(&p, &request).filter(|_| model.complete)
    {
        return job.on::<_, true>(crate::model::edwards::parallel::Parallel::new(lanes, model), kind, "ifma");
    }
    let _ = (p, request);
    job.on::<_, false>(Guarded(model), kind, kernel)
}
