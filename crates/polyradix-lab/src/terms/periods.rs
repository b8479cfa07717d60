//! Whether terms add up to a scalar, on a curve.

use super::refuse;
use crate::Refusal;
use num_bigint::BigInt;
use polyradix::{Curve, internal};
use polyradix_engine::curve::Equation;
use polyradix_engine::recode::Summand;
use polyradix_engine::recode::tau::{Element, Ring};

/// What a curve lets terms differ from their scalar by.
#[derive(Default)]
pub struct Periods {
    /// The number of points and the order of the subgroup, where they are proven.
    orders: Option<[BigInt; 2]>,
    lambda: Option<BigInt>,
    /// Z[τ], and the power of τ that is 1.
    pub(super) ring: Option<(Ring, u32)>,
}

impl Periods {
    /// Those of a curve of which only the kind is known.
    pub fn of_equation(equation: &Equation) -> Self {
        Self { ring: equation.koblitz().map(|ring| (ring, equation.field_bits() as u32)), ..Self::default() }
    }

    pub fn of(curve: &Curve) -> Self {
        let orders =
            curve.point_count().zip(curve.order()).map(|(count, n)| [count, n].map(|n| internal::integer(&n).clone()));
        let lambda = internal::endomorphism(curve).map(|map| map.lambda().clone().into());
        Self { orders, lambda, ..Self::of_equation(internal::equation(curve)) }
    }

    /// Whether the terms are k only in the subgroup. Those that are not k at all are refused.
    pub(super) fn check(&self, k: &BigInt, terms: &[Summand]) -> Result<bool, Refusal> {
        let (mut sum, splits) = (BigInt::ZERO, terms.iter().any(|term| term.lambda));
        for term in terms {
            sum += match &self.lambda {
                _ if !term.lambda => term.digit * term.powers.value(),
                Some(lambda) => term.digit * term.powers.value() * lambda,
                None => return refuse("a term has lambda, which needs a curve that glv runs on"),
            };
        }
        let is_period = |i: usize| self.orders.as_ref().is_some_and(|orders| (&sum - k) % &orders[i] == BigInt::ZERO);
        match () {
            _ if !splits && (sum == *k || is_period(0)) => Ok(false),
            _ if is_period(1) => Ok(true),
            _ => refuse(format!("the terms add up to {sum:#x}, not to k = {k:#x}")),
        }
    }

    /// The same for an element of Z[τ], with `None` if it is not k at all.
    pub(super) fn check_element(&self, k: &BigInt, [a, b]: Element) -> Option<bool> {
        let ((ring, degree), difference) = (self.ring?, [a - k, b]);
        let divides = |modulus: &Element| ring.remainder(&difference, modulus) == Element::default();
        let [c, d] = ring.power(degree);
        if divides(&[c - 1, d]) {
            return Some(false);
        }
        // δ = (τ^m − 1)/(τ − 1) takes every point of odd order to the identity.
        (self.orders.is_some() && divides(&ring.sum((0..degree as u16).rev().map(|position| (position, [1, 0])))))
            .then_some(true)
    }
}
