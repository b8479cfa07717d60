//! Backends for prime-field curves.

use super::Request;
use super::shapes::Attempt;
use crate::backend::{Bind, bind};
use crate::cpu::Tier;
use crate::curve::{Equation, Group, TwistedEdwards, Weierstrass};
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
        match $tier {
            #[cfg(target_arch = "x86_64")]
            tier if let Some($kernel) = tier.adx() => $body,
            _ => {
                let $kernel = Portable;
                $body
            }
        }
    };
}

fn shared<F: PrimeField + Send + Sync + 'static>(f: F) -> Shared<F::Elem> {
    Erased(Arc::new(f))
}

/// A curve in either form.
enum Form<const N: usize> {
    Weierstrass(Weierstrass<Shared<[u64; N]>>),
    Edwards(TwistedEdwards<Shared<[u64; N]>>),
}

fn edwards<F: PrimeField>(f: F, a: &BigUint, d: &BigUint) -> TwistedEdwards<F> {
    let [a, d] = [a, d].map(|c| f.import(&limbs::from_big(c)));
    TwistedEdwards::new(f, a, d)
}

impl<const N: usize> Form<N> {
    /// The curve, and the name of its kernel.
    fn new(p: &BigUint, equation: &Equation, tier: Tier) -> (Self, &'static str) {
        let (f, kernel) = with_kernel!(tier, kernel => (shared(Montgomery::<N, _>::new(p, kernel)), kernel.name()));
        match equation {
            Equation::Weierstrass { a, b, .. } => (Self::Weierstrass(Weierstrass::new(f, a, b)), kernel),
            Equation::Edwards { a, d, .. } => (Self::Edwards(edwards(f, a, d)), kernel),
            Equation::Binary { .. } => unreachable!("the field is prime"),
        }
    }
}

pub(super) fn group(p: &BigUint, equation: &Equation, tier: Tier) -> Box<dyn Group> {
    with_limbs!(p, N, L => match Form::<N>::new(p, equation, tier).0 {
        Form::Weierstrass(curve) => Box::new(curve) as Box<dyn Group>,
        Form::Edwards(curve) => Box::new(curve),
    })
}

pub(super) fn shape_backend(p: &BigUint, request: Request) -> Bind {
    let model = request.model.unwrap_or(ModelKind::ExtendedEdwards);
    // An Edwards curve's own model is inlined where that pays.
    #[cfg(target_arch = "x86_64")]
    if let (Equation::Edwards { a, d, .. }, ModelKind::ExtendedEdwards, ..=256, Some(adx)) =
        (request.equation, model, p.bits(), request.tier.adx())
    {
        use crate::model::{edwards::extended::ExtendedEdwards, guarded::Guarded};
        let shape = ExtendedEdwards::new(edwards(Montgomery::<4, _>::new(p, adx), a, d));
        return bind(Guarded(shape), request.choice(model, adx.name()));
    }
    with_limbs!(p, N, L => match Form::<N>::new(p, request.equation, request.tier) {
        (Form::Weierstrass(curve), kernel) => Attempt { request, model, kernel }.on_weierstrass(curve),
        (Form::Edwards(curve), kernel) => Attempt { request, model, kernel }.on_edwards(curve),
    }, 4 0, 8 0, 12 0)
}

pub(super) fn jacobian_backend(p: &BigUint, a: &BigUint, b: &BigUint, request: Request) -> Bind {
    with_kernel!(request.tier, kernel => {
        if *p == limbs::to_big(&P256_PRIME) {
            jacobian::<_, _, 4, 5, true>(P256(kernel), kernel, [a, b], request)
        } else {
            with_limbs!(p, N, L => {
                jacobian::<_, _, N, L, false>(Montgomery::<N, _>::new(p, kernel), kernel, [a, b], request)
            })
        }
    })
}

/// A Jacobian backend, on `L` limbs of vector lanes if `L` is not 0 and the CPU and the method allow.
fn jacobian<F, K: Kernel, const N: usize, const L: usize, const IS_P256: bool>(
    f: F,
    kernel: K,
    [a, b]: [&BigUint; 2],
    request: Request,
) -> Bind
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
    if const { K::ACCELERATED && L > 0 }
        && let Some(ifma) = request.tier.ifma().filter(|_| request.method.suits_lanes())
        && let Some(lanes) = crate::field::lanes::Lanes::<L, IS_P256>::new(ifma, &curve.f.modulus())
    {
        return bind(crate::model::jacobian::parallel::Parallel::new(lanes, model), request.choice(kind, "ifma"));
    }
    bind(model, request.choice(kind, kernel.name()))
}
