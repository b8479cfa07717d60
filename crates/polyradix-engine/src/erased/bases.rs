//! The field in which a curve's points are added in bulk.

use crate::affine::{Bases, BinaryChords, FromEdwards, PrimeChords, empty_bases};
use crate::curve::{Binary, Equation, TwistedEdwards};
use crate::kernels::{Cpu, EightLanes, Form};
use crate::limbs::from_big;
use crate::{with_binary_field, with_prime_field};
use alloc::boxed::Box;
use num_bigint::BigUint;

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

/// Affine points of y² = x³ + ax + b, on the routines for curves of this form.
fn prime_bases(p: &BigUint, a: &BigUint, form: Form, cpu: Cpu, mut edwards: Option<FromEdwards>) -> Box<dyn Bases> {
    let a = from_big(a);
    with_prime_field!(weierstrass p, cpu, Some(form), f, L => {
        on_eight_lanes!(&f, cpu, form, [5 8 9 10 11], f => empty_bases(PrimeChords::new(f, &a), edwards.take()))
            .unwrap_or_else(|| empty_bases(PrimeChords::new(f, &a), edwards))
    })
}

/// No points of a curve, in the form for affine additions. An Edwards curve's are on its Weierstrass form.
pub fn bases(equation: &Equation, cpu: Cpu) -> Box<dyn Bases> {
    match equation {
        Equation::Weierstrass { p, a, .. } => prime_bases(p, a, Form::weierstrass(p, a), cpu, None),
        Equation::Edwards { p, a, d } => with_prime_field!(edwards p, cpu, None, f, L => {
            let (curve, form) = (TwistedEdwards::of_integers(f, a, d), Form::edwards(p, a));
            let Equation::Weierstrass { a, .. } = curve.weierstrass.equation() else { unreachable!("it is one") };
            prime_bases(p, &a, form, cpu, Some(FromEdwards::of(curve)))
        }),
        Equation::Binary { degree, a, b } => {
            with_binary_field!(*degree, cpu, f, R => empty_bases(BinaryChords(f.clone(), Binary::new(f, a, b).a), None))
        }
    }
}
