//! Formulas that keep an element in r0 and up from one routine of the field to the next.
//!
//! Those routines then have a convention of their own. The first operand and the result are the accumulator, and r8 points
//! to the second operand and r10 to the modulus. Only r11 is preserved, so the other registers are saved once for a formula.

use super::listing::function;
use super::registers::{LINK, NAMES, STACK, list};
use crate::backend::Assembly;
use std::ops::RangeInclusive;

/// The words of an element. LDM and STM move at least two.
pub const WORDS: RangeInclusive<usize> = 2..=8;
pub const OPERAND: usize = 8;
pub const MODULUS: usize = 10;
/// Holds a formula's first argument.
pub const BASE: usize = 11;
/// The most pointers that a formula takes.
pub const ARGUMENTS: usize = 4;

/// The element at this index, behind an argument or else among the temporaries.
#[derive(Clone, Copy, PartialEq)]
pub struct Address {
    pub argument: Option<usize>,
    pub index: usize,
}

pub enum Move {
    Load(Address),
    Store(Address),
    /// The symbol of a routine, and its second operand.
    Call(String, Option<Address>),
}

/// A function under Arm's calling convention.
pub struct Formula {
    pub moves: Vec<Move>,
    pub arguments: usize,
    /// Whether the last argument is the modulus.
    pub reads_modulus: bool,
    pub temporaries: usize,
    pub words: usize,
}

struct Writer<'f> {
    formula: &'f Formula,
    lines: Vec<String>,
    /// What [`OPERAND`] points to.
    operand: Option<Address>,
}

impl Writer<'_> {
    fn fetch(&mut self, register: usize, argument: usize) {
        let word = self.formula.temporaries * self.formula.words + argument - 1;
        self.lines.push(format!("ldr {}, [sp, #{}]", NAMES[register], 4 * word));
    }

    /// Returns the register that then holds the address.
    fn point_to(&mut self, address: Address) -> usize {
        let base = match address.argument {
            _ if self.operand == Some(address) => return OPERAND,
            None => STACK,
            Some(0) => BASE,
            Some(argument) => {
                self.fetch(OPERAND, argument);
                OPERAND
            }
        };
        if address.index == 0 {
            return base;
        }
        self.lines.push(format!("add {}, #{}", list([OPERAND, base]), 4 * self.formula.words * address.index));
        OPERAND
    }

    fn transfer(&mut self, verb: &str, address: Address) {
        let base = self.point_to(address);
        let moves_on = base == OPERAND;
        if moves_on {
            self.operand = Some(Address { index: address.index + 1, ..address });
        }
        let (base, writeback) = (NAMES[base], if moves_on { "!" } else { "" });
        self.lines.push(format!("{verb} {base}{writeback}, {{{}}}", list(0..self.formula.words)));
    }

    fn call(&mut self, symbol: &str, operand: Option<Address>) {
        if let Some(base) = operand.map(|address| self.point_to(address)).filter(|&base| base != OPERAND) {
            self.lines.push(format!("mov {}", list([OPERAND, base])));
        }
        if self.formula.reads_modulus {
            self.fetch(MODULUS, self.formula.arguments - 1);
        }
        self.lines.push(format!("bl {symbol}"));
        self.operand = None;
    }
}

impl Formula {
    pub fn assembly(&self) -> Assembly {
        let mut writer = Writer { formula: self, lines: vec![format!("mov {}, r0", NAMES[BASE])], operand: None };
        for step in &self.moves {
            match *step {
                Move::Load(address) => writer.transfer("ldm", address),
                Move::Store(address) => writer.transfer("stm", address),
                Move::Call(ref symbol, operand) => writer.call(symbol, operand),
            }
        }
        let (arguments, saved) = (Vec::from_iter(1..self.arguments), [4, 5, 6, 7, 8, 10, 11, LINK]);
        function(writer.lines, &arguments, &saved, self.temporaries * self.words)
    }
}
