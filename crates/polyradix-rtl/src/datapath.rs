//! The sizes of the processor for one curve, and the cycles that its units take. `rtl/core/` must agree with the latter.

use crate::domain::Domain;
use crate::isa::{Modulus, WINDOW};
use num_bigint::BigUint;

/// The bits of an unsigned operand that fit the DSP blocks of Xilinx, Lattice's ECP5 and Intel alike.
pub const DIGIT: usize = 17;
/// The cycles from any instruction of the adder to one that can use its result.
pub const ADDER_LATENCY: usize = 5;
/// A sparse prime has at most this many terms ±2^i beside its −1. Each takes an adder.
const SPARSE_TERMS: u64 = 4;
const BLINDING_BITS: usize = 64;

#[derive(Clone, Copy)]
pub struct Datapath {
    /// The bits of a register. Unless they fill its last word, the top one marks a number that was too long.
    pub bits: usize,
    pub dsps: usize,
    /// The cycles in which the DSP blocks multiply an element by a digit.
    pub slices: usize,
    /// Whether the reduction modulo p takes no DSP block.
    pub is_sparse: bool,
}

/// The odd digits of a scalar, in windows.
#[derive(Clone, Copy)]
pub struct Windows {
    pub count: usize,
    /// The zeros that fill up the first.
    pub padding: usize,
}

impl Windows {
    fn of(bits: usize) -> Self {
        Self { count: bits.div_ceil(WINDOW), padding: bits.next_multiple_of(WINDOW) - bits }
    }
}

impl Datapath {
    pub fn new(domain: &Domain, most_dsps: usize) -> Self {
        // The hardware takes for granted a second word and a second digit.
        let needed = domain.p.bits().max(domain.n.bits()).max(33) as usize;
        let bits = if needed.is_multiple_of(32) { needed } else { needed + 1 };
        let digits = bits.div_ceil(DIGIT);
        let slices = digits.div_ceil(most_dsps);
        let above = &domain.p + 1u32;
        let terms = ((&above * 3u32) ^ &above).count_ones();
        let is_sparse = above.trailing_zeros() >= Some(DIGIT as u64) && terms <= SPARSE_TERMS;
        Self { bits, dsps: digits.div_ceil(slices), slices, is_sparse }
    }

    pub fn words(self) -> usize {
        self.bits.div_ceil(32)
    }

    pub fn digits(self) -> usize {
        self.bits.div_ceil(DIGIT)
    }

    /// Montgomery's R.
    pub fn radix(self) -> BigUint {
        BigUint::from(1u32) << (DIGIT * self.digits())
    }

    /// The cycles of a step that reduces on the DSP blocks. Its q is known three cycles after the step before.
    pub fn period(self) -> usize {
        self.slices + self.slices.max(3)
    }

    /// The cycles from one product to the next.
    pub fn product_interval(self, modulus: Modulus) -> usize {
        if self.is_sparse && modulus == Modulus::Prime {
            self.digits() * self.slices
        } else {
            (self.digits() + 1) * self.period()
        }
    }

    /// The cycles after which a product ends in the adder, as an addition would that issued then.
    pub fn product_joins_adder(self, modulus: Modulus) -> usize {
        self.product_interval(modulus) + 4
    }

    /// The lowest of the words at the top of a register that hold the random bits above a blinded scalar.
    pub fn first_blinding_word(self) -> usize {
        self.bits.saturating_sub(BLINDING_BITS) / 32
    }

    pub fn blinding_bits(self) -> usize {
        self.bits - 32 * self.first_blinding_word()
    }

    pub fn windows(self) -> Windows {
        Windows::of(self.bits)
    }

    pub fn blinded_windows(self) -> Windows {
        Windows::of(self.bits + self.blinding_bits())
    }
}
