//! The instructions of RV32IM, without aliases and with numbered registers.

use super::state::{Cell, State};
use super::{Convention, Flow, number, shift_count, unknown};
use crate::Result;
use crate::circuit::{Node, Op, ZERO};
use crate::claim::Operand::{Out, P, Q};

/// ILP32, for a function of its result and its operands.
pub(super) const CONVENTION: Convention = Convention {
    arguments: &[(10, Out), (11, P), (12, Q)],
    count: None,
    stack: 2,
    alignment: 16,
    link: Some(1),
    preserved: &[3, 4, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27],
};

/// Any but `x0`.
fn register(name: &str) -> Result<usize> {
    let number = name.strip_prefix('x').and_then(|number| number.parse().ok());
    number.filter(|number| (1..32).contains(number)).map_or_else(unknown, Ok)
}

fn read(s: &mut State, operand: &str) -> Result<Cell> {
    Ok(match operand {
        "x0" => Cell::Word(ZERO),
        _ if operand.starts_with('x') => s.register(register(operand)?),
        _ => Cell::Word(s.builder.constant(number(operand)?.cast_unsigned())),
    })
}

/// The address of `offset(base)`.
fn address(s: &mut State, text: &str) -> Result<Cell> {
    let (offset, base) = text.strip_suffix(')').and_then(|text| text.split_once('(')).map_or_else(unknown, Ok)?;
    s.register(register(base)?).offset(number(offset)?)
}

fn add(s: &mut State, a: Node, b: Node) -> Node {
    match [a, b].map(|node| s.builder.circuit.ops[node]) {
        [Op::Constant(a), Op::Constant(b)] => s.builder.constant(a + b),
        [_, Op::Carry(_)] => s.builder.sum(a, ZERO, b, false)[0],
        _ => s.builder.add(a, b),
    }
}

/// A sum of two words is below either of them just if it carried. Any other comparison is the borrow of a difference.
fn is_below(s: &mut State, x: Node, y: Node) -> Node {
    match s.builder.circuit.ops[x] {
        Op::Sum { a, b: other, carry: ZERO, subtract: false }
        | Op::Sum { a, b: ZERO, carry: other, subtract: false }
            if y == a || y == other =>
        {
            s.builder.push(Op::Carry(x))
        }
        _ => s.builder.sum(x, y, ZERO, true)[1],
    }
}

fn compute(s: &mut State, mnemonic: &str, a: &str, b: &str) -> Result<Node> {
    let (count, a, b) = (shift_count(b, 32), read(s, a)?.word()?, read(s, b)?.word()?);
    Ok(match mnemonic {
        "add" | "addi" => add(s, a, b),
        "sub" => s.builder.sub(a, b),
        "sltu" => is_below(s, a, b),
        "mul" | "mulhu" => s.builder.product(a, b, mnemonic == "mulhu"),
        "and" | "andi" => s.builder.push(Op::And(a, b)),
        "xor" => s.builder.push(Op::Xor(a, b)),
        "slli" => s.builder.push(Op::ShiftLeft(a, count?)),
        "srli" | "srai" => s.builder.shift_right(a, count?, mnemonic == "srai"),
        _ => return unknown(),
    })
}

pub(super) fn step(s: &mut State, mnemonic: &str, operands: &[&str]) -> Result<Flow> {
    let (to, cell) = match (mnemonic, operands) {
        ("jalr", ["x0", "0(x1)"]) => return Ok(Flow::Return(s.register(1))),
        ("sw", &[from, at]) => {
            let (cell, at) = (read(s, from)?, address(s, at)?);
            return s.store(at, cell).map(|()| Flow::Next);
        }
        ("lw", &[to, at]) => {
            let at = address(s, at)?;
            (to, s.load(at)?)
        }
        ("lui", &[to, upper]) => (to, Cell::Word(s.builder.constant(number(upper)?.cast_unsigned() << 12))),
        ("addi", &[to, "x2", bytes]) => (to, s.register(2).offset(number(bytes)?)?),
        (_, &[to, a, b]) => (to, Cell::Word(compute(s, mnemonic, a, b)?)),
        _ => return unknown(),
    };
    s.set_register(register(to)?, cell).map(|()| Flow::Next)
}
