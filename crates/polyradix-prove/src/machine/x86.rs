//! The instructions of x86-64 on whole registers, in Intel syntax.

use super::state::{Base, Cell, Flags, State};
use super::{Convention, Flow, number, shift_count, target, unknown, vectors};
use crate::Result;
use crate::circuit::{Node, Op, ZERO};
use crate::claim::Operand;

const REGISTERS: [&str; 16] =
    ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"];
const RSP: usize = 4;

/// System V's.
pub(super) const CONVENTION: Convention = Convention {
    arguments: &[(7, Operand::P), (6, Operand::Q), (2, Operand::Out), (1, Operand::Constants)],
    count: Some(8),
    stack: RSP,
    alignment: 8,
    link: None,
    preserved: &[3, 5, 12, 13, 14, 15],
};

fn register(name: &str) -> Option<usize> {
    REGISTERS.iter().position(|&known| known == name)
}

/// The address of `[register±displacement]`.
pub fn address(s: &mut State, text: &str) -> Result<Cell> {
    let Some(inside) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) else { return unknown() };
    let (base, displacement) = inside.split_at(inside.find(['+', '-']).unwrap_or(inside.len()));
    let displacement = if displacement.is_empty() { 0 } else { number(displacement.trim_start_matches('+'))? };
    s.register(register(base).map_or_else(unknown, Ok)?).offset(displacement)
}

fn read(s: &mut State, operand: &str) -> Result<Cell> {
    if let Some(memory) = operand.strip_prefix("QWORD PTR ") {
        let address = address(s, memory)?;
        return s.load(address);
    }
    match register(operand) {
        Some(register) => Ok(s.register(register)),
        None => Ok(Cell::Word(s.builder.constant(number(operand)?.cast_unsigned()))),
    }
}

fn word(s: &mut State, operand: &str) -> Result<Node> {
    read(s, operand)?.word()
}

fn write(s: &mut State, operand: &str, cell: Cell) -> Result<()> {
    if let Some(memory) = operand.strip_prefix("QWORD PTR ") {
        let address = address(s, memory)?;
        return s.store(address, cell);
    }
    s.set_register(register(operand).map_or_else(unknown, Ok)?, cell)
}

fn push(s: &mut State, cell: Cell) -> Result<()> {
    let top = s.register(RSP).offset(-8)?;
    s.set_register(RSP, top)?;
    s.store(top, cell)
}

fn pop(s: &mut State) -> Result<Cell> {
    let top = s.register(RSP);
    let cell = s.load(top)?;
    s.set_register(RSP, top.offset(8)?).map(|()| cell)
}

/// The result of an instruction that replaces its first operand, and the flags after it.
fn compute(s: &mut State, mnemonic: &str, operands: &[&str]) -> Result<(Node, Flags)> {
    let (lost, cleared) = (Flags::default(), Flags { carry: Some(ZERO), overflow: Some(ZERO), zero: None });
    if let ("xor", &[a, b]) = (mnemonic, operands) {
        return if a == b { Ok((ZERO, cleared)) } else { unknown() };
    }
    let [first, rest @ ..] = operands else { return unknown() };
    let a = word(s, first)?;
    Ok(match (mnemonic, rest) {
        ("add" | "adc" | "sub" | "sbb" | "adcx" | "adox", &[b]) => {
            let carry = match mnemonic {
                "add" | "sub" => ZERO,
                "adox" => s.flags.overflow.ok_or("it reads an overflow flag that has no value")?,
                _ => s.carry()?,
            };
            let b = word(s, b)?;
            let [sum, carry] = s.builder.sum(a, b, carry, mnemonic.starts_with('s'));
            let flags = match mnemonic {
                "adcx" => Flags { carry: Some(carry), ..s.flags },
                "adox" => Flags { overflow: Some(carry), ..s.flags },
                _ => Flags { carry: Some(carry), ..lost },
            };
            (sum, flags)
        }
        ("neg", []) => (s.builder.sub(ZERO, a), lost),
        ("and", &[b]) => {
            let b = word(s, b)?;
            (s.builder.push(Op::And(a, b)), cleared)
        }
        ("imul", &[b]) => {
            let b = word(s, b)?;
            (s.builder.product(a, b, false), lost)
        }
        ("shl", &[bits]) => (s.builder.push(Op::ShiftLeft(a, shift_count(bits, 64)?)), lost),
        ("shr" | "sar", &[bits]) => (s.builder.shift_right(a, shift_count(bits, 64)?, mnemonic == "sar"), lost),
        ("shrd", &[high, bits]) => {
            let high = word(s, high)?;
            (s.builder.funnel(a, high, shift_count(bits, 64)?), lost)
        }
        ("cmovb", &[then]) => {
            let (when, then) = (s.carry()?, word(s, then)?);
            (s.builder.push(Op::Select { when, then, otherwise: a }), s.flags)
        }
        _ => return unknown(),
    })
}

pub(super) fn step(s: &mut State, mnemonic: &str, operands: &[&str]) -> Result<Flow> {
    match (mnemonic, operands) {
        ("endbr64", []) => {}
        // AVX2 takes eight lanes in two passes, and changes between them by one bit of each address.
        ("mov", ["r8d", "0x2"]) => return step(s, "mov", &["r8", "0x2"]),
        ("add", ["r8", "r8"]) if s.register(8) == (Cell::Count { passes: 1, spent: 0 }) => {
            write(s, "r8", Cell::Count { passes: 2, spent: 0 })?;
            s.flags = Flags::default();
        }
        ("xor", &[pointer, "0x20"]) if s.is_aligned => {
            let Cell::Pointer(base @ Base::Argument(Operand::P | Operand::Q | Operand::Out), at) = read(s, pointer)?
            else {
                return unknown();
            };
            write(s, pointer, Cell::Pointer(base, at ^ 32))?;
            s.flags = Flags::default();
        }
        ("mov", &[to, from]) => {
            let cell = read(s, from)?;
            write(s, to, cell)?;
        }
        ("lea", &[to, from]) => {
            let address = address(s, from)?;
            write(s, to, address)?;
        }
        ("push", &[from]) => {
            let cell = read(s, from)?;
            push(s, cell)?;
        }
        ("pop", &[to]) => {
            let cell = pop(s)?;
            write(s, to, cell)?;
        }
        ("leave", []) => {
            step(s, "mov", &["rsp", "rbp"])?;
            step(s, "pop", &["rbp"])?;
        }
        ("add" | "sub", &["rsp", bytes]) => {
            let moved =
                s.register(RSP).offset(number(bytes)?.saturating_mul(if mnemonic == "add" { 1 } else { -1 }))?;
            s.set_register(RSP, moved)?;
            s.flags = Flags::default();
        }
        ("and", ["rsp", "0xffffffffffffffc0"]) => {
            s.align_stack()?;
            s.flags = Flags::default();
        }
        ("dec", &[count]) => {
            let whole = read(s, count)?;
            let less = s.count_down(whole)?;
            write(s, count, less)?;
        }
        ("mulx", &[high, low, from]) => {
            let (a, b) = (word(s, from)?, word(s, "rdx")?);
            for (to, is_high) in [(low, false), (high, true)] {
                let half = s.builder.product(a, b, is_high);
                write(s, to, Cell::Word(half))?;
            }
        }
        ("call", &[to]) => return push(s, s.next).and(target(to)).map(Flow::Call),
        ("ret", []) => return pop(s).map(Flow::Return),
        ("jne", &[to]) => return target(to).map(Flow::UnlessZero),
        _ if mnemonic.starts_with(['v', 'k']) => vectors::step(s, mnemonic, operands)?,
        _ => {
            let (result, flags) = compute(s, mnemonic, operands)?;
            write(s, operands[0], Cell::Word(result))?;
            s.flags = flags;
        }
    }
    Ok(Flow::Next)
}
