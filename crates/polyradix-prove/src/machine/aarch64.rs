//! The instructions of AArch64 on whole registers.

use super::arm::{self, Transfer};
use super::state::{Cell, State};
use super::{Convention, Flow, number, shift_count, target, unknown};
use crate::Result;
use crate::circuit::{Node, Op, ZERO};
use crate::claim::Operand;

const LINK: usize = 30;
const SP: usize = 31;

/// AAPCS64, with the platform's `x18` left alone.
pub(super) const CONVENTION: Convention = Convention {
    arguments: &[(0, Operand::P), (1, Operand::Q), (2, Operand::Out), (3, Operand::Constants)],
    count: Some(4),
    stack: SP,
    alignment: 16,
    link: Some(LINK),
    preserved: &[18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29],
};

fn register(name: &str) -> Result<usize> {
    let number = name.strip_prefix('x').and_then(|number| number.parse().ok()).filter(|&number| number < SP);
    number.or((name == "sp").then_some(SP)).map_or_else(unknown, Ok)
}

fn read(s: &mut State, name: &str) -> Result<Cell> {
    Ok(if name == "xzr" { Cell::Word(ZERO) } else { s.register(register(name)?) })
}

fn word(s: &mut State, name: &str) -> Result<Node> {
    read(s, name)?.word()
}

/// 1 if a condition on the carry holds.
fn condition(s: &mut State, name: &str) -> Result<Node> {
    match name {
        "cs" => s.carry(),
        "cc" => Ok(s.builder.not(s.carry()?)),
        _ => unknown(),
    }
}

fn compute(s: &mut State, mnemonic: &str, sources: &[&str]) -> Result<Node> {
    if let ("csetm", &[when]) = (mnemonic, sources) {
        let when = condition(s, when)?;
        return Ok(s.builder.sum(ZERO, ZERO, when, true)[0]);
    }
    let [first, rest @ ..] = sources else { return unknown() };
    let a = word(s, first)?;
    Ok(match (mnemonic, rest) {
        ("neg", []) => s.builder.sub(ZERO, a),
        ("negs", []) => arm::sum(s, "subs", ZERO, a)?,
        ("ngcs", []) => arm::sum(s, "sbcs", ZERO, a)?,
        ("lsl", &[bits]) => s.builder.push(Op::ShiftLeft(a, shift_count(bits, 64)?)),
        ("lsr" | "asr", &[bits]) => s.builder.shift_right(a, shift_count(bits, 64)?, mnemonic == "asr"),
        (_, &[b, ref rest @ ..]) => {
            let b = word(s, b)?;
            match (mnemonic, rest) {
                ("adds" | "adcs" | "subs" | "sbcs", []) => arm::sum(s, mnemonic, a, b)?,
                ("mul" | "umulh", []) => s.builder.product(a, b, mnemonic == "umulh"),
                ("and", []) => s.builder.push(Op::And(a, b)),
                ("extr", &[bits]) => s.builder.funnel(b, a, shift_count(bits, 64)?),
                ("csel", &[when]) => {
                    let when = condition(s, when)?;
                    s.builder.push(Op::Select { when, then: a, otherwise: b })
                }
                _ => return unknown(),
            }
        }
        _ => return unknown(),
    })
}

pub(super) fn step(s: &mut State, mnemonic: &str, operands: &[&str]) -> Result<Flow> {
    let (to, cell) = match (mnemonic, operands) {
        ("bti", ["c"]) => return Ok(Flow::Next),
        ("ret", []) => return Ok(Flow::Return(s.register(LINK))),
        ("bl", &[to]) => return s.set_register(LINK, s.next).and(target(to)).map(Flow::Call),
        ("b.ne", &[to]) => return target(to).map(Flow::UnlessZero),
        ("ldr" | "str" | "ldp" | "stp", [_, _, ..]) => {
            let (names, address) = operands.split_at(if mnemonic.ends_with('p') { 2 } else { 1 });
            let registers = names.iter().map(|&name| (name != "xzr").then(|| register(name)).transpose());
            Transfer::parse(mnemonic.starts_with('l'), registers.collect::<Result<_>>()?, address, register)?.run(s)?;
            return Ok(Flow::Next);
        }
        ("mov", &[to, from]) => (to, read(s, from)?),
        ("add" | "sub", &[to, from, bytes, ref shift @ ..]) if matches!(shift, [] | ["lsl #12"]) => {
            let scale = (if mnemonic == "add" { 1 } else { -1 }) << (12 * shift.len());
            (to, read(s, from)?.offset(number(bytes)?.saturating_mul(scale))?)
        }
        ("subs", &[to, from, "#0x1"]) => {
            let count = read(s, from)?;
            (to, s.count_down(count)?)
        }
        (_, &[to, ref sources @ ..]) => (to, Cell::Word(compute(s, mnemonic, sources)?)),
        _ => return unknown(),
    };
    s.set_register(register(to)?, cell).map(|()| Flow::Next)
}
