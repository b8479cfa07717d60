//! What a curve needs beside its backends: sums, secrets and batches, each in the curve's own model.

use super::prime::{self, Job};
use super::widths::with_field;
use super::{Request, binary};
use crate::backend::{Bind, Choice};
use crate::bulk::{self, Bulk};
use crate::curve::{Equation, Weierstrass};
use crate::formulas::edwards::extended::{self, ExtendedEdwards};
use crate::formulas::jacobian::{self, Jacobian};
use crate::formulas::{Canonical, Formulas};
use crate::kernels::{Cpu, EightLanes, Form};
use crate::limbs::from_big;
use crate::method::Method;
use crate::model::ModelKind;
use crate::residues::Residues;
use crate::secret::{self, GroupOrder, Secret, SecretModel};
use crate::sums::{self, AffineBuckets, BitSums, Endomorphism, Sums};
use alloc::{boxed::Box, sync::Arc};
use num_bigint::BigUint;

fn in_own_model<J: Job>(equation: &Equation, cpu: Cpu, job: J) -> J::Output {
    let request = Request { equation, method: &Method::wnaf(5), model: None, cpu };
    match equation {
        Equation::Weierstrass { p, a, b } => {
            prime::jacobian([p, a, b], request, job).expect("some Jacobian model suits")
        }
        Equation::Edwards { p, a, d } => prime::edwards([p, a, d], request, job),
        Equation::Binary { degree, a, b } => binary::lopez_dahab(*degree, [a, b], cpu, job),
    }
}

/// `Some($body)` with `$lanes` the field `$f` on eight lanes, in the first of these numbers of limbs that the CPU has.
macro_rules! on_eight_lanes {
    ($f:expr, $cpu:expr, $form:expr, [$($limbs:literal)*], $lanes:ident => $body:expr) => {
        None$(.or_else(|| {
            if const { !cfg!(target_arch = "x86_64") } {
                return None;
            }
            EightLanes::<$limbs>::new($f, $cpu, $form).map(|$lanes| $body)
        }))*
    };
}

fn affine_buckets(p: &BigUint, a: &BigUint, cpu: Cpu) -> Box<dyn BitSums> {
    let (a, form) = (from_big(a), Form::weierstrass(p, a));
    with_field!(weierstrass p, cpu, Some(form), f, L => {
        on_eight_lanes!(&f, cpu, form, [5 8 10 11], f => Box::new(AffineBuckets::new(f, &a)) as Box<dyn BitSums>)
            .unwrap_or_else(|| Box::new(AffineBuckets::new(f, &a)))
    })
}

impl Job for (Option<Endomorphism>, Option<Box<dyn BitSums>>) {
    type Output = Arc<dyn Sums>;

    fn on<M: SecretModel>(self, model: M, _: ModelKind, _: fn(M, Choice) -> Bind) -> Self::Output {
        sums::bind(model, self.0, self.1)
    }
}

/// Sums of products on a curve.
pub fn sums(equation: &Equation, cpu: Cpu, endomorphism: Option<Endomorphism>) -> Arc<dyn Sums> {
    let affine = if let Equation::Weierstrass { p, a, .. } = equation { Some(affine_buckets(p, a, cpu)) } else { None };
    in_own_model(equation, cpu, (endomorphism, affine))
}

impl Job for Option<GroupOrder> {
    type Output = Arc<dyn Secret>;

    fn on<M: SecretModel>(self, model: M, _: ModelKind, _: fn(M, Choice) -> Bind) -> Self::Output {
        secret::bind(model, self)
    }
}

/// Constant-time multiplication on a curve.
pub fn secret(equation: &Equation, cpu: Cpu, order: Option<GroupOrder>) -> Arc<dyn Secret> {
    if let Equation::Edwards { p, a, d } = equation {
        with_field!(edwards p, cpu, None, f, L => {
            let curve = prime::edwards_curve(f, [a, d]);
            if !curve.is_complete() {
                let inner = secret(&curve.weierstrass.equation(), cpu, order);
                return secret::through_weierstrass(curve, inner);
            }
        });
    }
    if let (Equation::Binary { degree, a, b }, Some(ring)) = (equation, equation.koblitz()) {
        return binary::secret(*degree, [a, b], ring, cpu, order);
    }
    in_own_model(equation, cpu, order)
}

/// Arithmetic modulo an odd prime of up to 768 bits.
pub fn residues(p: &BigUint, cpu: Cpu) -> Arc<dyn Residues> {
    with_field!(weierstrass p, cpu, None, f, L => Arc::new(f) as Arc<dyn Residues>)
}

/// Batches on eight lanes, if the CPU has them: on a Weierstrass curve, or a complete Edwards curve.
pub fn bulk(equation: &Equation, cpu: Cpu) -> Option<Arc<dyn Bulk>> {
    match equation {
        Equation::Weierstrass { p, a, b } => with_field!(weierstrass p, cpu, None, f, L => {
            let (curve, own) = (Weierstrass::new(f.clone(), a, b), Form::weierstrass(p, a));
            let u = (own == Form::Weierstrass(None)).then(|| curve.scale_to_minus_three()).flatten().map(|u| f.export(&u.v));
            let form = if u.is_some() { Form::Weierstrass(Some(-3)) } else { own };
            on_eight_lanes!(&f, cpu, form, [5 8 10 11], f => {
                let a = match form {
                    Form::Weierstrass(Some(0)) => jacobian::Coefficient::Zero,
                    Form::Weierstrass(Some(-3)) => jacobian::Coefficient::MinusThree,
                    _ => jacobian::Coefficient::Any(f.import(&from_big(a))),
                };
                bulk::bind(f, Jacobian { a, formulas: Formulas::Std }, u.as_ref())
            })
        }),
        Equation::Edwards { p, a, d } => with_field!(edwards p, cpu, None, f, L => {
            on_eight_lanes!(&f, cpu, Form::edwards(p, a), [5 9], f => {
                let (d, a) = (f.import(&from_big(d)), match Form::edwards(p, a) {
                    Form::Edwards(Some(1)) => extended::Coefficient::One,
                    Form::Edwards(Some(-1)) => extended::Coefficient::MinusOne,
                    _ => extended::Coefficient::Other(f.import(&from_big(a))),
                });
                bulk::bind(f, ExtendedEdwards { a, d }, None)
            })
            .filter(|_| prime::edwards_curve(f, [a, d]).is_complete())
        }),
        Equation::Binary { .. } => None,
    }
}
