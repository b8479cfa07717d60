//! Counts of field operations, and what they cost.

use polyradix_engine::recode::prices::Weights;
use std::ops::{Add, Mul};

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

/// What each [`FieldOp`] costs, in instructions or in products.
#[derive(Clone, Copy)]
pub struct OpPrices {
    pub mul: f64,
    pub sqr: f64,
    pub add: f64,
    pub sub: f64,
    pub half: f64,
    pub param: f64,
    pub invert: f64,
    pub other: f64,
}

pub fn in_products(&Weights { sqr, inv, add, param }: &Weights) -> OpPrices {
    OpPrices { mul: 1.0, sqr, add, sub: add, half: add, param, invert: inv, other: 0.0 }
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
        let OpPrices { mul, sqr, add, sub, half, param, invert, other } = *prices;
        let prices = [mul, sqr, add, sub, half, param, invert, other];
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
