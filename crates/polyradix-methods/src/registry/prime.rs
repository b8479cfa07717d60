//! A prime-field curve's own model, on the field and the kernel that suit it best.

use super::Request;
use crate::backend::{Bind, bind, bind_for_lanes};
use crate::curve::{TwistedEdwards, Weierstrass};
use crate::formulas::Packed;
use crate::kernels::{Form, Modular, OddField};
use crate::model::{AcrossLanes, Formulas, Guarded, ModelKind};
use crate::shape::{Shape, edwards::ExtendedShape, jacobian::JacobianShape};
use crate::{Refusal, refuse};
use num_bigint::BigUint;
use polyradix_engine::with_prime_field;

/// The backend across lanes of `L` limbs if there are any and the CPU and the method allow, and otherwise on words.
fn on_shape<S, const N: usize, const L: usize>(shape: S, kind: ModelKind, request: Request) -> Bind
where
    S: Shape<Field = Modular<N>, System: Packed<Modular<N>>>,
{
    let mut model = Guarded::new(shape);
    if const { L > 0 } && request.method.suits_lanes() {
        match AcrossLanes::<S, N, L>::new(model, request.cpu) {
            Ok(model) => {
                let choice = request.choice(kind, &model);
                return bind_for_lanes(model, choice);
            }
            Err(serial) => model = serial,
        }
    }
    let choice = request.choice(kind, &model);
    bind(model, choice)
}

/// The backend in a Jacobian model of y² = x³ + ax + b.
pub(super) fn jacobian(p: &BigUint, a: &BigUint, b: &BigUint, request: Request) -> Bind {
    let general = request.model == Some(ModelKind::Jacobian) && a.bits() > 0;
    let form = if general { Form::Weierstrass(None) } else { Form::weierstrass(p, a) };
    with_prime_field!(weierstrass p, request.cpu, Some(form), f, L => {
        let (shape, kind) = jacobian_shape(Weierstrass::new(f, a, b), request)?;
        on_shape::<_, _, L>(shape, kind, request)
    })
}

pub(super) fn jacobian_shape<F: OddField>(
    curve: Weierstrass<F>,
    request: Request,
) -> Result<(JacobianShape<F>, ModelKind), Refusal> {
    let formulas = request.method.formulas.unwrap_or(Formulas::Std);
    let build = if request.model == Some(ModelKind::Jacobian) { JacobianShape::new } else { JacobianShape::fastest };
    match build(curve, formulas) {
        shape if shape.form() == Form::Weierstrass(Some(-3)) => Ok((shape, ModelKind::Jacobian3)),
        _ if request.model == Some(ModelKind::Jacobian3) => {
            refuse!("the curve does not admit jacobian-3, which needs −3/a to be a fourth power")
        }
        shape => Ok((shape, ModelKind::Jacobian)),
    }
}

/// The backend in extended coordinates on ax² + y² = 1 + dx²y².
pub(super) fn edwards(p: &BigUint, a: &BigUint, d: &BigUint, request: Request) -> Bind {
    with_prime_field!(edwards p, request.cpu, Some(Form::edwards(p, a)), f, L => {
        on_shape::<_, _, L>(ExtendedShape::new(TwistedEdwards::of_integers(f, a, d)), ModelKind::ExtendedEdwards, request)
    })
}
