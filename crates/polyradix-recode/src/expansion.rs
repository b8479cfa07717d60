//! Expansions, the recodings that Yao's algorithm evaluates. Unlike a chain's, their exponents are in no order.

use super::Base;
use alloc::vec::Vec;
use num_bigint::{BigInt, BigUint, Sign};

/// One of the two sets of numbers whose products are an expansion's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Number i is base^i.
    Powers(Base),
    /// Number i is 2i + 1.
    Odd,
}

/// Plus or minus one number of each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Product {
    pub negative: bool,
    /// Which number of each axis.
    pub indices: [u32; 2],
}

impl Product {
    /// `magnitude` with this term's sign.
    pub fn signed(&self, magnitude: BigUint) -> BigInt {
        BigInt::from_biguint(if self.negative { Sign::Minus } else { Sign::Plus }, magnitude)
    }
}

/// A sum of products.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion {
    pub axes: [Axis; 2],
    pub terms: Vec<Product>,
}

impl Expansion {
    /// The integer that it stands for.
    pub fn value(&self) -> BigInt {
        let number = |(axis, &i): (&Axis, &u32)| match axis {
            Axis::Powers(base) => BigUint::from(base.value()).pow(i),
            Axis::Odd => BigUint::from(2 * i + 1),
        };
        let magnitude = |term: &Product| self.axes.iter().zip(&term.indices).map(number).product();
        self.terms.iter().map(|term| term.signed(magnitude(term))).sum()
    }
}

/// An expansion in any bases and digits: each term is a power of 2 times a stored multiple of P.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// The multiples that come first, ascending from 1.
    pub digits: Vec<u32>,
    /// Each further one, as the place of an earlier one and the base that multiplies it.
    pub branches: Vec<(usize, Base)>,
    /// The terms. Their indices are the power of 2 and the place of the multiple.
    pub terms: Vec<Product>,
}
