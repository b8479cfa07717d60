//! The instructions of Thumb: those of ARMv6-M, and of Thumb-2 with UMAAL. None is conditional.

use super::arm::{self, Transfer};
use super::state::{Base, Cell, Flags, State};
use super::{Convention, Flow, number, shift_count, target, unknown};
use crate::Result;
use crate::circuit::{Node, Op, ZERO};
use crate::claim::Claim;
use crate::claim::Operand::{Constants, Out, P, Q};

const REGISTERS: [&str; 15] =
    ["r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "sl", "fp", "ip", "sp", "lr"];
const SP: usize = 13;
const LINK: usize = 14;
/// Where a load of `pc` puts its word.
const PC: usize = 15;

/// AAPCS, for a function of its result, two operands and the modulus.
const BINARY: Convention = Convention {
    arguments: &[(0, Out), (1, P), (2, Q), (3, Constants)],
    count: None,
    stack: SP,
    alignment: 4,
    link: Some(LINK),
    preserved: &[4, 5, 6, 7, 8, 9, 10, 11],
};

/// The first operand and the result are in r0 and up.
const ACCUMULATING: Convention = Convention { arguments: &[(8, Q), (10, Constants)], preserved: &[9, 11], ..BINARY };

/// Puts the first operand into the accumulator.
pub(super) fn load_accumulator(s: &mut State, words: usize) -> Result<()> {
    (0..words).try_for_each(|i| {
        let word = s.load(Cell::Pointer(Base::Argument(P), 4 * i as i64))?;
        s.set_register(i, word)
    })
}

pub(super) fn store_accumulator(s: &mut State, words: usize) -> Result<()> {
    (0..words).try_for_each(|i| {
        let word = s.register(i);
        s.store(Cell::Pointer(Base::Argument(Out), 4 * i as i64), word)
    })
}

pub(super) fn convention(claim: Claim) -> &'static Convention {
    if claim.routine.has_accumulator {
        return &ACCUMULATING;
    }
    // A routine that is not given the modulus has no row for it.
    match (claim.loads().any(|place| place.0 == Q), claim.table.row > 0) {
        (true, true) => &BINARY,
        (true, false) => &Convention { arguments: &[(0, Out), (1, P), (2, Q)], ..BINARY },
        (false, true) => &Convention { arguments: &[(0, Out), (1, P), (2, Constants)], ..BINARY },
        (false, false) => &Convention { arguments: &[(0, Out), (1, P)], ..BINARY },
    }
}

fn register(name: &str) -> Result<usize> {
    REGISTERS.iter().position(|&known| known == name).map_or_else(unknown, Ok)
}

fn read(s: &mut State, operand: &str) -> Result<Cell> {
    if operand.starts_with('#') {
        return Ok(Cell::Word(s.builder.constant(number(operand)?.cast_unsigned())));
    }
    Ok(s.register(register(operand)?))
}

fn word(s: &mut State, operand: &str) -> Result<Node> {
    read(s, operand)?.word()
}

/// The two sources of an instruction whose result may be its first, and whose last may be shifted.
fn sources(s: &mut State, operands: &[&str]) -> Result<[Node; 2]> {
    match *operands {
        [a, b] | [_, a, b] => Ok([word(s, a)?, word(s, b)?]),
        [_, a, b, shift] => {
            let bits = shift_count(shift.strip_prefix("lsr ").map_or_else(unknown, Ok)?, 32)?;
            let (a, b) = (word(s, a)?, word(s, b)?);
            Ok([a, s.builder.shift_right(b, bits, false)])
        }
        _ => unknown(),
    }
}

fn compute(s: &mut State, mnemonic: &str, operands: &[&str]) -> Result<Node> {
    Ok(match (mnemonic, operands) {
        ("sbc" | "sbcs", &[a, b] | &[_, a, b]) if a == b => arm::sum(s, mnemonic, ZERO, ZERO)?,
        ("add" | "adds" | "adc" | "adcs" | "subs" | "sbc" | "sbcs", _) => {
            let [a, b] = sources(s, operands)?;
            arm::sum(s, mnemonic, a, b)?
        }
        ("lsls" | "lsrs" | "asrs", &[_, from, bits]) => {
            let (a, bits) = (word(s, from)?, shift_count(bits, 32)?);
            s.flags = Flags::default();
            if mnemonic == "lsls" {
                s.builder.push(Op::ShiftLeft(a, bits))
            } else {
                s.builder.shift_right(a, bits, mnemonic == "asrs")
            }
        }
        ("uxth", &[_, from]) => {
            let (a, half) = (word(s, from)?, s.builder.constant(0xffff));
            s.builder.push(Op::And(a, half))
        }
        ("mvns", &[_, from]) if !from.starts_with('#') => {
            let (ones, a) = (s.builder.constant(u64::MAX), word(s, from)?);
            s.builder.sub(ones, a)
        }
        ("orrs", &[a, b]) => {
            let (a, b) = (word(s, a)?, word(s, b)?);
            // Words that share no bit, as these, may be added.
            let [Op::ShiftRight { bits: right, signed: false, .. }, Op::ShiftLeft(_, left)] =
                [a, b].map(|node| s.builder.circuit.ops[node])
            else {
                return unknown();
            };
            if left + right >= 32 { s.builder.add(a, b) } else { return unknown() }
        }
        ("and", _) | ("ands", [_, _]) => {
            let [a, b] = sources(s, operands)?;
            s.builder.push(Op::And(a, b))
        }
        ("mul", [_, _, _]) | ("muls", [_, _]) => {
            let [a, b] = sources(s, operands)?;
            s.builder.product(a, b, false)
        }
        ("mvn", &[_, immediate]) if immediate.starts_with('#') => {
            s.builder.constant(!number(immediate)?.cast_unsigned())
        }
        ("movt", &[to, high]) => {
            let low = word(s, to)?;
            let Op::Constant(low) = s.builder.circuit.ops[low] else { return unknown() };
            s.builder.constant(low & 0xffff | number(high)?.cast_unsigned() << 16)
        }
        ("sbfx", &[_, from, "#0", "#1"]) => {
            let a = word(s, from)?;
            s.builder.parity_mask(a)
        }
        ("rrxs", &[_, from]) | ("movs", &[_, from, "rrx"]) => {
            let (a, carry, one) = (word(s, from)?, s.carry()?, s.builder.constant(1));
            s.flags = Flags { carry: Some(s.builder.push(Op::And(a, one))), ..Flags::default() };
            s.builder.funnel(a, carry, 1)
        }
        _ => return unknown(),
    })
}

/// A load or a store of the registers in `list`.
fn transfer_many(s: &mut State, mnemonic: &str, base: &str, list: &str) -> Result<Flow> {
    let Some(names) = list.strip_prefix('{').and_then(|list| list.strip_suffix('}')) else { return unknown() };
    let loads = mnemonic == "ldmia";
    let number = |name| if loads && name == "pc" { Ok(Some(PC)) } else { register(name).map(Some) };
    let registers = names.split(", ").map(number).collect::<Result<Vec<_>>>()?;
    let (returns, bytes) = (registers.contains(&Some(PC)), 4 * registers.len() as i64);
    let (offset, step) = if mnemonic == "stmdb" { (-bytes, -bytes) } else { (0, bytes) };
    let writeback = base.ends_with('!').then_some(step);
    Transfer { loads, registers, base: register(base.trim_end_matches('!'))?, offset, writeback }.run(s)?;
    Ok(if returns { Flow::Return(s.register(PC)) } else { Flow::Next })
}

pub(super) fn step(s: &mut State, mnemonic: &str, operands: &[&str]) -> Result<Flow> {
    // The narrow forms of these keep the carry, and a wide one with an immediate need not.
    let mnemonic = mnemonic
        .strip_suffix(".w")
        .filter(|plain| !["movs", "mvns", "ands", "orrs"].contains(plain) || operands.ends_with(&["rrx"]))
        .unwrap_or(mnemonic);
    let (to, cell) = match (mnemonic, operands) {
        ("bx", &[to]) => return read(s, to).map(Flow::Return),
        ("bl", &[to]) => return s.set_register(LINK, s.next).and(target(to)).map(Flow::Call),
        ("push", &[list]) => return transfer_many(s, "stmdb", "sp!", list),
        ("pop", &[list]) => return transfer_many(s, "ldmia", "sp!", list),
        ("ldmia" | "stmia" | "stmdb", &[base, list]) => return transfer_many(s, mnemonic, base, list),
        ("ldr" | "str" | "ldrd" | "strd", [_, _, ..]) => {
            let (names, address) = operands.split_at(if mnemonic.ends_with('d') { 2 } else { 1 });
            let registers = names.iter().map(|name| register(name).map(Some)).collect::<Result<_>>()?;
            return Transfer::parse(mnemonic.starts_with('l'), registers, address, register)?
                .run(s)
                .map(|()| Flow::Next);
        }
        ("mov" | "movs" | "movw", &[to, from]) => (to, read(s, from)?),
        ("add" | "sub" | "addw" | "subw", &[to @ "sp", bytes] | &[to, "sp", bytes]) => {
            let sign = if mnemonic.starts_with('a') { 1 } else { -1 };
            (to, s.register(SP).offset(number(bytes)?.saturating_mul(sign))?)
        }
        ("adds", &[to, bytes]) if bytes.starts_with('#') && matches!(read(s, to)?, Cell::Pointer(..)) => {
            s.flags = Flags::default();
            (to, read(s, to)?.offset(number(bytes)?)?)
        }
        ("umull" | "umaal", &[low_name, high_name, a, b]) if low_name != high_name => {
            let (a, b) = (word(s, a)?, word(s, b)?);
            let [mut low, mut high] = [false, true].map(|is_high| s.builder.product(a, b, is_high));
            for addend in [low_name, high_name].into_iter().filter(|_| mnemonic == "umaal") {
                let addend = word(s, addend)?;
                let [sum, carry] = s.builder.sum(low, addend, ZERO, false);
                (low, high) = (sum, s.builder.sum(high, ZERO, carry, false)[0]);
            }
            s.set_register(register(low_name)?, Cell::Word(low))?;
            (high_name, Cell::Word(high))
        }
        (_, &[to, ..]) => (to, Cell::Word(compute(s, mnemonic, operands)?)),
        _ => return unknown(),
    };
    s.set_register(register(to)?, cell).map(|()| Flow::Next)
}
