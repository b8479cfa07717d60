//! Counts of field operations, and what they cost.

use polyradix_engine::recode::prices::Weights;
use std::ops::{Add, Mul};

/// What is counted.
#[derive(Clone, Copy)]
pub enum FieldOp {
    Mul,
    Sqr,
    Add,
    Sub,
    Half,
    /// A product with a curve parameter.
    Param,
    Invert,
    /// An instruction outside the field's routines, on a Cortex-M4.
    Other,
}

/// The price of each [`FieldOp`].
pub type OpPrices = [f64; 8];

pub fn in_products(weights: &Weights) -> OpPrices {
    [1.0, weights.sqr, weights.add, weights.add, weights.add, weights.param, weights.inv, 0.0]
}

/// The mean count of each [`FieldOp`].
#[derive(Clone, Copy, Default)]
pub struct Workload([f64; 8]);

impl Workload {
    pub fn of(op: FieldOp) -> Self {
        let mut work = Self::default();
        work.0[op as usize] = 1.0;
        work
    }

    pub fn other(instructions: f64) -> Self {
        Self::of(FieldOp::Other) * instructions
    }

    pub fn cost(&self, prices: &OpPrices) -> f64 {
        self.0.iter().zip(prices).map(|(count, price)| count * price).sum()
    }
}

impl Add for Workload {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Mul<f64> for Workload {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self(self.0.map(|count| count * times))
    }
}
