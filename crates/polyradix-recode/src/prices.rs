//! What point operations cost, for the searches that minimise it.

use super::Base;

/// The cost of field operations, relative to a product.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    pub sqr: f64,
    pub inv: f64,
    pub add: f64,
    /// A product with a curve parameter.
    pub param: f64,
}

impl Weights {
    pub const PAPERS: Self = Self { sqr: 0.8, inv: 100.0, add: 0.0, param: 0.0 };
    /// No weight is larger.
    pub const LIMIT: f64 = 1e6;

    /// A weight from its text, if that is a number from 0 to [`Self::LIMIT`].
    pub fn parse_one(text: &str) -> Option<f64> {
        text.trim().parse().ok().filter(|weight| (0.0..=Self::LIMIT).contains(weight)).map(f64::abs)
    }

    /// The cost of a count, in M.
    pub fn of(&self, count: &polyradix_formulas::Count) -> f64 {
        let weighted = [(count.sqr, self.sqr), (count.inv, self.inv), (count.add, self.add), (count.param, self.param)];
        count.mul as f64 + weighted.iter().map(|&(n, weight)| n as f64 * weight).sum::<f64>()
    }
}

/// The cost of each step of a chain. Of each pair, the first is for a projective point and the second for an affine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prices {
    /// Multiplying by each of [`Base::SMALL`].
    pub scale: [[f64; 2]; 4],
    /// Adding a stored point.
    pub add: [f64; 2],
    /// Doubling a projective point and adding a stored one, merged if that is cheaper.
    pub double_add: [f64; 2],
}

impl Prices {
    /// base·P, and then an addition if `added` says whether its operand is affine.
    pub fn step(&self, base: Base, from_affine: bool, added: Option<bool>) -> f64 {
        let scale = self.scale[base as usize][usize::from(from_affine)];
        match added.map(usize::from) {
            None => scale,
            Some(kind) if base == Base::Two && !from_affine => self.double_add[kind],
            Some(kind) => scale + self.add[kind],
        }
    }
}
