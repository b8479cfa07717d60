//! Routines for 2^255 − 19 on AVX2, whose multiplier takes 32 bits.
//!
//! An element is ten signed digits of 26 and 25 bits in turn (Bernstein's radix 2^25.5), two to a word. So it fills the five
//! words that it has for AVX-512 IFMA, and the routines take operands of the same shapes.
//!
//! The *weight* of a lane bounds each of its digits, in units of [`unit`]. A product has the weight 1, as has every element
//! in memory, and a sum has that of its terms together.

mod builder;
mod eight;
mod four;
mod linear;
mod product;
mod text;

use super::Schedule;
use crate::abi::{Entry, Literals};
use crate::bounds::Representation;
use crate::interval::two_to;
use crate::{Modulus, Program};
use builder::DigitBuilder;

pub const WORDS: usize = 5;
const DIGITS: usize = 2 * WORDS;
/// 2^255 modulo p.
const WRAP: i64 = 19;
/// The most by which a carry that is not passed on may swell a digit.
const SLACK: i64 = 1 << 14;

const fn bits(digit: usize) -> u32 {
    26 - digit as u32 % 2
}

/// Half the radix of a digit. Adding it before a carry is taken, and subtracting it afterwards, centres the digit on 0.
const fn centre(digit: usize) -> i64 {
    1 << (bits(digit) - 1)
}

const fn unit(digit: usize) -> i64 {
    centre(digit) + SLACK
}

pub struct Generator {
    pub representation: Representation,
    /// What the routines so far read.
    pub literals: Literals,
}

impl Generator {
    /// There is none for another modulus.
    pub fn new(modulus: Modulus) -> Option<Self> {
        let p = Some(modulus.value()).filter(|p| *p == two_to(255) - WRAP)?;
        // The magnitude of an element in memory is below p.
        let representation = Representation { stored: p, ..super::Generator::new(modulus).representation };
        Some(Self { representation, literals: Literals::default() })
    }

    /// A routine on eight elements, which takes them four at a time.
    pub fn eight_lanes(&mut self, program: &Program, entry: Entry) -> String {
        let mut b = DigitBuilder::new(&mut self.literals);
        eight::write(&mut b, program);
        text::routine(&b.finish(), entry, 8)
    }

    /// The subroutine of those routines for a square, or for a product. They name them `{sqr}` and `{mul}`.
    pub fn eight_lanes_product(&mut self, square: bool) -> String {
        let mut b = DigitBuilder::new(&mut self.literals);
        eight::subroutine(&mut b, square);
        text::routine(&b.finish(), Entry::Subroutine, 4)
    }

    /// A routine on one point, in a system whose entries fill the four lanes too.
    pub fn four_lanes(&mut self, schedule: &Schedule, entry: Entry) -> String {
        let mut b = DigitBuilder::new(&mut self.literals);
        four::write(&mut b, schedule);
        text::routine(&b.finish(), entry, 4)
    }
}
