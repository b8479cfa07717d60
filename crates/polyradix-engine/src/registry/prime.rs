//! Backends for prime-field curves.

use super::Request;
use crate::backend::{Bind, bind};
use crate::cpu::Tier;
use crate::curve::{Group, Weierstrass};
use crate::field::kernel::{Kernel, P256_PRIME, Portable};
use crate::field::{Erased, Montgomery, P256, PrimeField, Shared};
use crate::model::jacobian::Jacobian;
use crate::model::{Formulas, ModelKind};
use crate::{limbs, refuse};
use alloc::{boxed::Box, sync::Arc};
use num_bigint::BigUint;

/// Evaluates `$body` with `$N` limbs, the fewest of those compiled that hold `$p`, and `$L` limbs of 52 bits.
macro_rules! with_limbs {
    ($p:expr, $N:ident, $L:ident => $body:expr) => {
        with_limbs!($p, $N, $L => $body, 4 5, 6 8, 8 10, 9 11, 12 0)
    };
    ($p:expr, $N:ident, $L:ident => $body:expr, $($n:literal $l:literal),*) => {
        match $p.bits() {
            $(bits if bits <= 64 * $n => {
                const $N: usize = $n;
                #[allow(dead_code)]
                const $L: usize = $l;
                $body
            })*
            _ => unreachable!("curves are limited to 768 bits"),
        }
    };
}

/// Evaluates `$body` with `$kernel` the best integer kernel of `$tier`.
macro_rules! with_kernel {
    ($tier:expr, $kernel:ident => $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $tier.adx() {
                break 'chosen ($body);
            }
            let ($kernel, _) = (Portable, $tier);
            $body
        }
    };
}

fn shared<F: PrimeField + Send + Sync + 'static>(f: F) -> Shared<F::Elem> {
    Erased(Arc::new(f))
}

pub(super) fn group(p: &BigUint, a: &BigUint, b: &BigUint, tier: Tier) -> Box<dyn Group> {
    with_kernel!(tier, kernel => with_limbs!(p, N, L => {
        Box::new(Weierstrass::new(shared(Montgomery::<N, _>::new(p, kernel)), a, b)) as Box<dyn Group>
    }))
}

pub(super) fn backend(p: &BigUint, a: &BigUint, b: &BigUint, request: Request) -> Bind {
    with_kernel!(request.tier, kernel => {
        if *p == limbs::to_big(&P256_PRIME) {
            jacobian::<_, _, 4, 5, true>(P256(kernel), kernel, [a, b], request)
        } else {
            with_limbs!(p, N, L => jacobian::<_, _, N, L, false>(Montgomery::<N, _>::new(p, kernel), kernel, [a, b], request))
        }
    })
}

/// A Jacobian backend, on `L` limbs of vector lanes if `L` is not 0 and the CPU and the method allow.
fn jacobian<F, K: Kernel, const N: usize, const L: usize, const IS_P256: bool>(
    f: F,
    _: K,
    [a, b]: [&BigUint; 2],
    request: Request,
) -> Bind
where
    F: PrimeField<Elem = [u64; N]> + Clone + Send + Sync + 'static,
{
    let formulas = request.method.formulas.unwrap_or(Formulas::Std);
    let curve = Weierstrass::new(shared(f.clone()), a, b);
    let scale = if request.model == Some(ModelKind::Jacobian) { None } else { curve.scale_to_minus_three() };
    let (model, kind) = match (scale, request.model) {
        (Some(u), None | Some(ModelKind::Jacobian3)) => (Jacobian::minus_three(f, u.v, formulas), ModelKind::Jacobian3),
        (_, None | Some(ModelKind::Jacobian)) => (Jacobian::new(f, curve.a, formulas), ModelKind::Jacobian),
        (_, Some(ModelKind::Jacobian3)) => {
            refuse!("the curve does not admit jacobian-3: −3/a is not a fourth power, so no isomorph has a = −3")
        }
        (_, Some(model)) => refuse!("the curve does not admit {model}, which is for binary curves"),
    };
    #[cfg(target_arch = "x86_64")]
    if const { K::ACCELERATED && L > 0 }
        && let Some(ifma) = request.tier.ifma().filter(|_| request.method.suits_lanes())
        && let Some(lanes) = crate::field::lanes::Lanes::<L, IS_P256>::new(ifma, &curve.f.modulus())
    {
        return bind(crate::model::jacobian::parallel::Parallel::new(lanes, model), request.choice(kind, "ifma"));
    }
    bind(model, request.choice(kind, K::NAME))
}
