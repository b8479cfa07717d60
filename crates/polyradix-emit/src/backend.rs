//! What a core's back end gives the generator: a prime field's routines in assembly, with no branch on an operand.

use crate::group::words;
use num_bigint::BigUint;

/// The a24 of RFC 7748.
pub const A24: u32 = 121_665;
/// 2^255 less the one prime whose products are folded.
pub const FOLD: u32 = 19;

/// A function of the result, one or two operands, and perhaps the modulus. The result may lie over an operand.
#[derive(Clone, Copy, PartialEq)]
pub enum FieldRoutine {
    Mul,
    Sqr,
    Add,
    Sub,
    Half,
    /// The product with [`A24`], where products are folded.
    TimesA24,
}

impl FieldRoutine {
    pub fn operands(self) -> usize {
        if matches!(self, Self::Mul | Self::Add | Self::Sub) { 2 } else { 1 }
    }

    /// As the C calls it.
    pub fn name(self) -> &'static str {
        ["fe_mul", "fe_sqr", "fe_add", "fe_sub", "fe_half", "fe_times_a24"][self as usize]
    }
}

/// An odd prime. Operands and results are below it or, where products are folded, below twice it.
pub struct Modulus<'p> {
    pub p: &'p BigUint,
    /// Whether p is 2^255 − 19, and a product's top is folded into its bottom. Otherwise it is Montgomery's.
    pub is_folded: bool,
    /// Whether short code matters more than speed.
    pub is_compact: bool,
}

/// ±2^(32·word).
#[derive(Clone, Copy)]
pub struct SignedPower {
    pub word: usize,
    pub is_negative: bool,
}

impl Modulus<'_> {
    pub fn words(&self) -> Vec<u32> {
        self.p.to_u32_digits()
    }

    /// The words of what operands and results are below, and so of what a sum or a difference is brought back by.
    pub fn bound(&self) -> Vec<u32> {
        (self.p << u8::from(self.is_folded)).to_u32_digits()
    }

    /// The terms of p + 1, if each of its words is 0, 1 or −1 and the first is 0. A word of a product is then its own
    /// quotient in Montgomery's reduction, and adding the quotient times p + 1 takes no multiplication.
    pub fn sparse_successor(&self) -> Option<Vec<SignedPower>> {
        let (mut terms, mut carry) = (Vec::new(), 0);
        for (word, digit) in words(&(self.p + 1u32).into(), self.words().len() + 1).into_iter().enumerate() {
            let (digit, overflows) = digit.overflowing_add(carry);
            carry = u32::from(overflows || digit == u32::MAX);
            match digit {
                0 => {}
                1 | u32::MAX if word > 0 => terms.push(SignedPower { word, is_negative: digit != 1 }),
                _ => return None,
            }
        }
        Some(terms)
    }
}

/// A whole function.
pub struct Assembly {
    pub lines: Vec<String>,
    /// Bytes of stack.
    pub frame: usize,
    /// At most this many bytes of code.
    pub bytes: usize,
    /// The instructions that one call runs.
    pub instructions: usize,
}

pub trait Backend {
    fn routine(&self, routine: FieldRoutine, modulus: &Modulus) -> Assembly;

    /// Whether the routines for elements of this many words work on [`crate::thumb::accumulator`], and are not for C to call.
    fn has_accumulator(&self, _words: usize) -> bool {
        false
    }

    /// `select_entry` for entries of this many words, where assembly beats the C.
    fn selection(&self, _words: usize) -> Option<Assembly> {
        None
    }

    /// Whether the routines read the modulus from memory, and so take it as their last argument.
    fn reads_modulus(&self, modulus: &Modulus) -> bool;
}
