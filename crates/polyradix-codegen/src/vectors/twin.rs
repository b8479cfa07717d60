//! Allocated vector instructions as bytes, for a portable interpreter.
//!
//! A routine starts with its lanes and the words of its frame, in one and two bytes. An instruction is then its opcode,
//! its kind of mask, the lanes of that, its immediate and its number of operands. An operand is a register below 32;
//! or 32 + 8·span + base, for a base of P, Q, Out, the constants or the frame, and then its offset in words.

use super::builder::{Mask, Opcode, VectorOp};
use crate::machine::{Action, AddressBase, Listing, Location, PlacedLine};
use Opcode::*;

const OPCODES: [Opcode; 15] =
    [Copy, Permute, Zero, Add, Sub, And, ShiftLeft, ShiftRight, AddLow, AddHigh, Test, StorePair, Call, Repeat, Until];

/// The opcodes as Rust, for the interpreter: an enum, and the array that decodes it.
pub fn declarations() -> String {
    let names = OPCODES.map(|code| format!("{code:?}"));
    let (variants, all) = (names.join(", "), names.map(|name| format!("Opcode::{name}")).join(", "));
    let count = OPCODES.len();
    format!(
        "#[derive(Clone, Copy)]\npub enum Opcode {{ {variants} }}\npub const OPCODES: [Opcode; {count}] = [{all}];\n"
    )
}

pub fn bytes(listing: &Listing<VectorOp>, lanes: usize) -> Vec<u8> {
    let short = |words: usize| u16::try_from(words).expect("no frame is that large").to_le_bytes();
    let mut bytes = [&[lanes as u8][..], &short(listing.frame)].concat();
    for PlacedLine { action, at } in &listing.lines {
        let VectorOp { code, mask, immediate } = if let Action::Op(op) = action { *op } else { Copy.into() };
        let [kind, only] = match mask {
            Mask::All => [0, u8::MAX],
            Mask::Only(only) => [0, only],
            Mask::Zeroing(only) => [1, only],
            Mask::Tested => [2, 0],
        };
        let code = OPCODES.iter().position(|&known| known == code).expect("every opcode is listed");
        bytes.extend([code as u8, kind, only, immediate, at.len() as u8]);
        for location in at {
            match *location {
                Location::Register(register) => bytes.push(register as u8),
                Location::Memory(address) => {
                    let base = if let AddressBase::Argument(operand) = address.base { operand as u8 } else { 4 };
                    bytes.push(32 + 8 * address.span as u8 + base);
                    bytes.extend(short(address.offset));
                }
            }
        }
    }
    bytes
}
