//! The instructions of AArch64, NEON and PMULL that the compiler uses for binary fields.

use super::lanes::{self, shuffle};
use super::machine::Flow;
use super::state::{Cell, Convention, Flags, Rounds, State};
use super::word::Word;
use crate::Result;
use crate::machine::{number, shift_count, target, unknown};

const SP: usize = 31;

/// AAPCS64, with the platform's `x18` left alone. No routine makes a call, so each returns to what `x30` held.
pub const CONVENTION: Convention = Convention {
    arguments: &[0, 1, 2, 3, 4],
    result: 8,
    result_back: None,
    stack: SP,
    entries: &[0],
    alignment: 16,
    red_zone: 0,
    preserved: &[18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30],
    preserved_vectors: 8..16,
};

/// The number between this prefix and this suffix.
fn numbered(prefix: char, name: &str, suffix: &str) -> Result<usize> {
    let digits = name.strip_prefix(prefix).and_then(|name| name.strip_suffix(suffix));
    digits.and_then(|digits| digits.parse().ok()).map_or_else(unknown, Ok)
}

fn register(name: &str) -> Result<usize> {
    if name == "sp" { Ok(SP) } else { numbered('x', name, "") }
}

fn scalar(s: &State, operand: &str) -> Result<Cell> {
    if operand.starts_with('#') { number(operand).map(Cell::number) } else { s.register(register(operand)?) }
}

/// Loads or stores registers at `[base]`, `[base, #offset]`, `[base, #offset]!` or `[base], #step`.
fn transfer(s: &mut State, loads: bool, names: &[&str], address: &[&str]) -> Result<()> {
    let ([memory] | [memory, _]) = address else { return unknown() };
    let (memory, is_early) = memory.strip_suffix('!').map_or((*memory, false), |memory| (memory, true));
    let Some(inside) = memory.strip_prefix('[').and_then(|memory| memory.strip_suffix(']')) else { return unknown() };
    let (base, offset) = inside.split_once(", ").unwrap_or((inside, "0"));
    if loads && names.get(1) == names.first() || names.contains(&base) {
        return Err("its result may be unpredictable".into());
    }
    let start = scalar(s, base)?;
    let mut at = start.plus(number(offset)?)?;
    if is_early {
        s.set_register(register(base)?, at.clone())?;
    }
    for name in names {
        let words = if name.starts_with('q') { 2 } else { 1 };
        match (numbered('q', name, "").or_else(|_| numbered('d', name, "")), loads) {
            (Ok(vector), true) => s.set_vector(vector, s.load(&at, words)?),
            (Ok(vector), false) => s.store(&at, s.vector(vector, words))?,
            (Err(_), true) => s.set_register(register(name)?, s.load(&at, 1)?.remove(0))?,
            (Err(_), false) => s.store(&at, vec![scalar(s, name)?])?,
        }
        at = at.plus(8 * words as i64)?;
    }
    address.get(1).map_or(Ok(()), |step| s.set_register(register(base)?, start.plus(number(step)?)?))
}

fn vector_step(s: &mut State, mnemonic: &str, to: &str, sources: &[&str]) -> Result<()> {
    let read = |name, arrangement| numbered('v', name, arrangement).map(|register| s.vector(register, 2));
    let (arrangement, result) = match (mnemonic, sources) {
        ("movi", ["#0x0"]) => (".2d", vec![Cell::number(0); 2]),
        ("mov", [a]) => (".16b", read(a, ".16b")?),
        ("dup", [a]) => (".2d", shuffle(&read(a, ".d[0]")?, 2, |i| Some(i % 8))?),
        ("eor", [a, b]) => (".16b", lanes::xor(&read(a, ".16b")?, &read(b, ".16b")?)?),
        ("ext", [a, b, bytes]) => {
            let (both, bytes) = ([read(a, ".16b")?, read(b, ".16b")?].concat(), shift_count(bytes, 16)?);
            (".16b", shuffle(&both, 2, |i| Some(i + bytes as usize))?)
        }
        ("shl" | "ushr" | "usra", [a, bits]) => {
            let bits = shift_count(bits, 64)?;
            let shifted =
                lanes::linear(&read(a, ".2d")?, |word| if mnemonic == "shl" { word << bits } else { word >> bits })?;
            (
                ".2d",
                if mnemonic == "usra" { lanes::pairwise(&read(to, ".2d")?, &shifted, Word::join)? } else { shifted },
            )
        }
        ("pmull", [a, b]) => (".1q", lanes::products(&read(a, ".1d")?, 0, &read(b, ".1d")?, 0)?),
        ("pmull2", [a, b]) => (".1q", lanes::products(&read(a, ".2d")?, 1, &read(b, ".2d")?, 1)?),
        _ => return unknown(),
    };
    s.set_vector(numbered('v', to, arrangement)?, result);
    Ok(())
}

pub fn step(s: &mut State, mnemonic: &str, operands: &[&str], _next: u64) -> Result<Flow> {
    match (mnemonic, operands) {
        ("ret", []) => return Ok(Flow::Return),
        ("b", [to]) => return target(to).map(Flow::Jump),
        ("b.eq" | "b.ne", [to]) => return Flow::branch(s.flags.zero, mnemonic == "b.eq", to),
        ("cbz", [count, to]) if let Ok(count) = numbered('w', count, "") => {
            return Flow::branch(Some(s.count(count)? == Rounds::Exactly(0)), true, to);
        }
        ("cbz", [a, to]) => return Flow::branch(Some(scalar(s, a)?.known()? == 0), true, to),
        ("subs", [to, from, "#0x1"]) if to == from => return numbered('w', to, "").map(Flow::CountDown),
        ("cmp", [a, b]) => s.flags = Flags::compare(&scalar(s, a)?, &scalar(s, b)?)?,
        ("ldr" | "ldur" | "str" | "stur" | "ldp" | "stp", [_, _, ..]) => {
            let (names, address) = operands.split_at(if mnemonic.ends_with('p') { 2 } else { 1 });
            transfer(s, mnemonic.starts_with('l'), names, address)?;
        }
        (_, [to, sources @ ..]) if to.starts_with('v') => vector_step(s, mnemonic, to, sources)?,
        ("mov", [to, value]) if let Ok(to) = numbered('w', to, "") => {
            s.set_register(to, Cell::number(number(value)? & 0xffff_ffff))?;
        }
        ("mov", [to, from]) => s.set_register(register(to)?, scalar(s, from)?)?,
        ("add" | "sub", [to, a, b, shift @ ..]) => {
            let bits = match shift {
                [] => 0,
                [shift] if let Some(bits) = shift.strip_prefix("lsl ") => shift_count(bits, 64)?,
                _ => return unknown(),
            };
            let b = scalar(s, b)?.known()? << bits;
            s.set_register(register(to)?, scalar(s, a)?.plus(if mnemonic == "add" { b } else { b.wrapping_neg() })?)?;
        }
        ("madd", [to, a, b, addend]) => {
            let product = scalar(s, a)?.known()?.wrapping_mul(scalar(s, b)?.known()?);
            s.set_register(register(to)?, scalar(s, addend)?.plus(product)?)?;
        }
        _ => return unknown(),
    }
    Ok(Flow::Next)
}
