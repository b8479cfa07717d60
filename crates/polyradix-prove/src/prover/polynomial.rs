//! Polynomials in the elements that a formula loads.

use super::dyadic::{Dyadic, Ring};
use std::collections::BTreeMap;

/// Each key lists the exponents of the variables, with no 0 at its end. No coefficient is congruent to 0.
#[derive(Clone, Default)]
pub struct Polynomial(BTreeMap<Vec<u32>, Dyadic>);

impl Polynomial {
    pub fn one() -> Self {
        Self([(Vec::new(), 1.into())].into())
    }

    pub fn variable(index: usize) -> Self {
        Self([((0..=index).map(|i| u32::from(i == index)).collect(), 1.into())].into())
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    fn shortened(mut self, ring: &Ring) -> Self {
        self.0.values_mut().for_each(|coefficient| *coefficient = ring.shortened(std::mem::take(coefficient)));
        self.0.retain(|_, coefficient| !coefficient.is_zero());
        self
    }

    fn add_term(&mut self, exponents: Vec<u32>, coefficient: &Dyadic) {
        let sum = self.0.entry(exponents).or_default();
        *sum = &*sum + coefficient;
    }

    /// This plus `factor` times `other`.
    pub fn plus(mut self, other: &Self, factor: &Dyadic, ring: &Ring) -> Self {
        other.0.iter().for_each(|(exponents, coefficient)| self.add_term(exponents.clone(), &(coefficient * factor)));
        self.shortened(ring)
    }

    pub fn times(&self, other: &Self, ring: &Ring) -> Self {
        let mut product = Self::default();
        for (a, x) in &self.0 {
            for (b, y) in &other.0 {
                let exponent = |i: usize| a.get(i).unwrap_or(&0) + b.get(i).unwrap_or(&0);
                product.add_term((0..a.len().max(b.len())).map(exponent).collect(), &(x * y));
            }
        }
        product.shortened(ring)
    }
}
