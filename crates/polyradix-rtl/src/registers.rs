//! What each of the 256 registers holds. Coordinates are in Montgomery's form, except at the port.

use crate::isa::{Operand, WINDOW};
use std::fmt;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register(pub u8);

impl Register {
    pub const fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset as u8)
    }
}

/// What an instruction reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Register(Register),
    /// The entry for the size of the window's digit, in a column of [`ENTRIES`] registers.
    Entry(Register),
    /// The same, in a column that goes on with the entries for negative digits.
    SignedEntry(Register),
}

impl From<Register> for Source {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

impl Source {
    pub fn encode(self) -> usize {
        match self {
            Self::Register(register) => register.0.into(),
            Self::Entry(column) => 0x100 | usize::from(column.0),
            Self::SignedEntry(column) => 0x300 | usize::from(column.0),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Register(Register(address)) => write!(f, "r{address}"),
            Self::Entry(Register(address)) => write!(f, "r{address}[|digit|]"),
            Self::SignedEntry(Register(address)) => write!(f, "r{address}[digit]"),
        }
    }
}

/// X, Y and Z in Jacobian coordinates.
pub type Point = [Register; 3];

pub const X: Register = Register(Operand::X as u8);
pub const Y: Register = Register(Operand::Y as u8);
pub const SCALAR: Register = Register(Operand::Scalar as u8);
pub const DIGEST: Register = Register(Operand::Digest as u8);
pub const R: Register = Register(Operand::R as u8);
pub const S: Register = Register(Operand::S as u8);
pub const KEY: Register = Register(Operand::Key as u8);

pub const SUM: Point = [Register(8), Register(9), Register(10)];
/// The point that is multiplied, and later the one that is added to the sum.
pub const ADDEND: Point = [Register(11), Register(12), Register(13)];
pub const CHORD: Point = [Register(14), Register(15), Register(16)];
pub const DOUBLED: Point = [Register(17), Register(18), Register(19)];
/// Z² and Z³ of the sum and of the addend, while a table is built.
pub const SUM_POWERS: [Register; 2] = [Register(20), Register(21)];
pub const ADDEND_POWERS: [Register; 2] = [Register(22), Register(23)];
/// The bits from which windows are taken, and those of a second scalar or of a scalar's lower part.
pub const BITS: Register = Register(24);
pub const OTHER_BITS: Register = Register(25);
pub const SECRET: Register = Register(26);
pub const RANDOM: [Register; 2] = [Register(27), Register(28)];
pub const INVERSE: Register = Register(29);
/// Results that are not yet shown at the port.
pub const RESULT: [Register; 2] = [Register(30), Register(31)];
/// For the values within a block.
pub const TEMPORARIES: Range<u8> = 32..64;

/// A table holds P, 3P, 5P and so on, with a column for each coordinate. A column's address is a multiple of its length.
pub const ENTRIES: usize = 1 << (WINDOW - 1);
pub const TABLE_X: Register = Register(64);
pub const TABLE_Z: Register = Register(80);
pub const TABLE_Y: Register = Register(96);
pub const TABLE_POWERS: [Register; 2] = [Register(128), Register(144)];

pub const FIRST_CONSTANT: u8 = 160;
pub const GENERATOR_Y: Register = Register(160);
pub const GENERATOR_X: Register = Register(192);
pub const ZERO: Register = Register(208);
/// A product with this leaves Montgomery's form.
pub const INTEGER_ONE: Register = Register(209);
pub const PRIME: Register = Register(210);
pub const ORDER: Register = Register(211);
/// The top bit of a register.
pub const TOO_LONG: Register = Register(212);
/// A scalar that no base divides, so that the recoder writes all its memories.
pub const IRREDUCIBLE: Register = Register(213);
pub const ONE: Register = Register(214);
pub const A: Register = Register(215);
pub const B: Register = Register(216);
/// R² mod p. A product with it enters Montgomery's form.
pub const PRIME_R2: Register = Register(217);
pub const ORDER_R2: Register = Register(218);
/// R mod n. A product with it reduces any register modulo n.
pub const ORDER_R: Register = Register(219);
/// 2^bits·R mod n, the weight of a second register.
pub const UPPER_WEIGHT: Register = Register(220);
/// 2^(blinding bits)·R mod n, the weight of the register whose top holds those bits.
pub const BLINDING_WEIGHT: Register = Register(221);
/// 2^L − 1 mod n, for the L bits of a scalar's windows, and for those of a blinded one.
pub const ALL_ONES: Register = Register(222);
pub const BLINDED_ALL_ONES: Register = Register(223);
