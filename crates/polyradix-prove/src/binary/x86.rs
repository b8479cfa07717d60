//! The instructions of x86-64, AVX2 and VPCLMULQDQ that the compiler uses for binary fields, in Intel syntax.

use super::lanes::{self, shuffle};
use super::machine::Flow;
use super::state::{Base, Cell, Convention, Flags, Rounds, State};
use super::word::Word;
use crate::Result;
use crate::machine::{number, shift_count, target, unknown};

const REGISTERS: [&str; 16] =
    ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"];
const RSP: usize = 4;

/// System V's.
pub const CONVENTION: Convention = Convention {
    arguments: &[7, 6, 2, 1, 8],
    result: 7,
    result_back: Some(0),
    stack: RSP,
    entries: &[8, 24],
    alignment: 8,
    red_zone: 128,
    preserved: &[3, 5, 12, 13, 14, 15],
    preserved_vectors: 0..0,
};

fn register(name: &str) -> Result<usize> {
    REGISTERS.iter().position(|&known| known == name).map_or_else(unknown, Ok)
}

/// The register whose low 32 bits have this name.
fn low_half(name: &str) -> Result<usize> {
    match name.strip_prefix('e') {
        Some(rest) => register(&format!("r{rest}")),
        None => register(name.strip_suffix('d').map_or_else(unknown, Ok)?),
    }
}

fn scalar(s: &State, operand: &str) -> Result<Cell> {
    register(operand).map_or_else(|_| number(operand).map(Cell::number), |register| s.register(register))
}

/// Of `[base+index*scale±displacement]`. `next` is the address of the next instruction.
fn address(s: &State, text: &str, next: u64) -> Result<Cell> {
    let Some(inside) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) else { return unknown() };
    let inside = inside.replace('-', "+-");
    let mut terms = inside.split('+');
    let base = match terms.next() {
        Some("rip") => Cell::Pointer(Base::Image, next.cast_signed()),
        base => scalar(s, base.unwrap_or_default())?,
    };
    terms.try_fold(base, |sum, term| {
        let (index, scale) = term.split_once('*').unwrap_or((term, "1"));
        sum.plus(scalar(s, index)?.known()?.wrapping_mul(number(scale)?))
    })
}

enum Place {
    Register(usize),
    Memory(Cell),
}

/// An operand of a vector instruction.
struct Vector {
    place: Place,
    words: usize,
}

impl Vector {
    fn parse(s: &State, text: &str, next: u64) -> Result<Self> {
        let (place, kind) = match (text.split_once("MMWORD PTR "), text.split_once("mm")) {
            (Some((kind, at)), _) => (Place::Memory(address(s, at, next)?), kind),
            (_, Some((kind, name))) if let Ok(register @ ..16) = name.parse() => (Place::Register(register), kind),
            _ => return unknown(),
        };
        match kind {
            "x" | "X" => Ok(Self { place, words: 2 }),
            "y" | "Y" => Ok(Self { place, words: 4 }),
            _ => unknown(),
        }
    }

    /// An element is aligned to 16 bytes.
    fn is_aligned(&self) -> bool {
        let Place::Memory(Cell::Pointer(base, at)) = self.place else { return true };
        at % (8 * self.words as i64) == 0 && (self.words == 2 || matches!(base, Base::Stack | Base::Image))
    }

    fn read(&self, s: &State) -> Result<Vec<Cell>> {
        match &self.place {
            &Place::Register(register) => Ok(s.vector(register, self.words)),
            Place::Memory(address) => s.load(address, self.words),
        }
    }

    fn write(&self, s: &mut State, cells: Vec<Cell>) -> Result<()> {
        match &self.place {
            _ if cells.len() != self.words => return unknown(),
            &Place::Register(register) => s.set_vector(register, cells),
            Place::Memory(address) => s.store(address, cells)?,
        }
        Ok(())
    }
}

/// `vpshufb` with indices below 16, in a table that is linear in its index.
fn look_up(table: &[Cell], indices: &[Cell]) -> Result<Vec<Cell>> {
    let mut result = Vec::new();
    for (table, indices) in table.chunks(2).zip(indices.chunks(2)) {
        let table = [table[0].known()?.to_le_bytes(), table[1].known()?.to_le_bytes()].concat();
        let is_linear = (0..16).all(|i| (0..16).all(|j| table[i ^ j] == table[i] ^ table[j]));
        if !is_linear || (indices[0].word()?.support() | indices[1].word()?.support()) & 0xf0f0_f0f0_f0f0_f0f0 != 0 {
            return Err("its table is not linear, or an index may pass 15".into());
        }
        result.extend(lanes::linear(indices, |word| {
            u64::from_le_bytes(word.to_le_bytes().map(|i| table[usize::from(i)]))
        })?);
    }
    Ok(result)
}

/// The result of a vector instruction on these sources, and its immediate if it has one.
fn compute(mnemonic: &str, sources: &[Vec<Cell>], immediate: Option<&str>) -> Result<Vec<Cell>> {
    let (all, words) = (sources.concat(), sources.first().map_or(0, Vec::len));
    let n = immediate.map(number).transpose()?.map(|n| usize::from(n as u8));
    // Where the second source starts in `all`, and where the block of byte i starts in the first.
    let (second, block) = (8 * words, |i: usize| i & !15);
    let pick = |pick: &dyn Fn(usize) -> Option<usize>| shuffle(&all, words, pick);
    match (mnemonic, sources, n) {
        ("vmovdqa" | "vmovdqu" | "vmovaps" | "vmovups" | "vmovapd" | "vmovupd", [a], None) => Ok(a.clone()),
        ("vpsllq" | "vpsrlq", [a], Some(_)) => {
            let bits = shift_count(immediate.unwrap_or_default(), 64)?;
            lanes::linear(a, |word| if mnemonic == "vpsllq" { word << bits } else { word >> bits })
        }
        ("vpslldq", [_], Some(n)) => pick(&|i| (i % 16 >= n).then(|| i - n)),
        ("vpsrldq", [_], Some(n)) => pick(&|i| (i % 16 + n < 16).then_some(i + n)),
        ("vpshufd", [_], Some(n)) => pick(&|i| Some(block(i) + 4 * (n >> (i % 16 / 4 * 2) & 3) + i % 4)),
        ("vextracti128", [a], Some(n @ ..2)) if words == 4 => Ok(a[2 * n..][..2].into()),
        ("vinserti128" | "vinsertf128", [a, b], Some(1)) if b.len() == 2 => Ok([&a[..2], b].concat()),
        (_, [_, b], _) if b.len() != words => unknown(),
        ("vpxor" | "vxorps" | "vxorpd", [a, b], None) => lanes::xor(a, b),
        ("vpor", [a, b], None) => lanes::pairwise(a, b, Word::join),
        ("vpand", [a, b], None) => lanes::pairwise(a, b, Word::and),
        ("vpclmullqlqdq", [a, b], None) => lanes::products(a, 0, b, 0),
        ("vpclmulhqlqdq", [a, b], None) => lanes::products(a, 1, b, 0),
        ("vpclmullqhqdq", [a, b], None) => lanes::products(a, 0, b, 1),
        ("vpclmulhqhqdq", [a, b], None) => lanes::products(a, 1, b, 1),
        ("vpshufb", [table, indices], None) => look_up(table, indices),
        ("vpunpcklbw", [_, _], None) => pick(&|i| Some(i % 2 * second + block(i) + i % 16 / 2)),
        ("vpunpckhbw", [_, _], None) => pick(&|i| Some(i % 2 * second + block(i) + i % 16 / 2 + 8)),
        ("vpalignr", [_, _], Some(n @ ..16)) => {
            pick(&|i| Some(if i % 16 + n < 16 { second + i + n } else { i + n - 16 }))
        }
        ("vpblendd", [_, _], Some(n)) => pick(&|i| Some((n >> (i / 4) & 1) * second + i)),
        ("vshufpd", [_, _], Some(n)) => pick(&|i| Some(i / 8 % 2 * second + block(i) + 8 * (n >> (i / 8) & 1) + i % 8)),
        ("vshufps", [_, _], Some(n)) => {
            pick(&|i| Some(i / 8 % 2 * second + block(i) + 4 * (n >> (i % 16 / 4 * 2) & 3) + i % 4))
        }
        ("vperm2i128", [_, _], Some(n)) if n & 0x88 == 0 => pick(&|i| Some(16 * (n >> (i / 16 * 4) & 3) + i % 16)),
        _ => unknown(),
    }
}

fn vector_step(s: &mut State, mnemonic: &str, to: &str, sources: &[&str], next: u64) -> Result<()> {
    let to = Vector::parse(s, to, next)?;
    let result = match (mnemonic, sources) {
        ("vpxor" | "vxorps" | "vxorpd", [a, b]) if a == b => vec![Cell::number(0); to.words],
        ("vpbroadcastb", [from]) if let Some(at) = from.strip_prefix("BYTE PTR ") => {
            shuffle(&s.load(&address(s, at, next)?, 1)?, to.words, |_| Some(0))?
        }
        _ => {
            let immediate = sources.last().copied().filter(|last| last.starts_with("0x"));
            let sources = sources[..sources.len() - usize::from(immediate.is_some())].iter();
            let sources = sources.map(|text| Vector::parse(s, text, next)).collect::<Result<Vec<_>>>()?;
            if matches!(mnemonic, "vmovdqa" | "vmovaps" | "vmovapd")
                && !sources.iter().chain([&to]).all(Vector::is_aligned)
            {
                return Err("an address may not be aligned".into());
            }
            compute(mnemonic, &sources.iter().map(|source| source.read(s)).collect::<Result<Vec<_>>>()?, immediate)?
        }
    };
    to.write(s, result)
}

/// The result of an instruction that replaces its first operand and sets the flags.
fn arithmetic(s: &State, mnemonic: &str, a: Cell, rest: &[&str]) -> Result<Cell> {
    match (mnemonic, rest) {
        ("inc", []) => a.plus(1),
        ("dec", []) => a.plus(-1),
        ("add", [b]) => a.plus(scalar(s, b)?.known()?),
        ("sub", [b]) => a.plus(scalar(s, b)?.known()?.wrapping_neg()),
        ("shl", [bits]) => Ok(Cell::number(a.known()? << shift_count(bits, 64)?)),
        ("and", ["0xffffffffffffffe0"]) if let Cell::Pointer(Base::Stack, at) = a => {
            Ok(Cell::Pointer(Base::Stack, at & -32))
        }
        _ => unknown(),
    }
}

pub fn step(s: &mut State, mnemonic: &str, operands: &[&str], next: u64) -> Result<Flow> {
    match (mnemonic, operands) {
        ("nop", _) | ("xchg", ["ax", "ax"]) => {}
        ("data16" | "cs", [rest])
            if rest.trim_start_matches("data16 ").trim_start_matches("cs ").starts_with("nop ") => {}
        ("ret", []) => return Ok(Flow::Return),
        ("jmp", [to]) => return target(to).map(Flow::Jump),
        ("je" | "jne", [to]) => return Flow::branch(s.flags.zero, mnemonic == "je", to),
        ("ja", [to]) => return Flow::branch(s.flags.above, true, to),
        ("dec", [count]) if let Ok(count) = low_half(count) => return Ok(Flow::CountDown(count)),
        ("test", [a, b])
            if a == b
                && let Ok(count) = low_half(a) =>
        {
            s.flags = Flags::zero(s.count(count)? == Rounds::Exactly(0))
        }
        ("test", [a, b]) if a == b => s.flags = Flags::zero(scalar(s, a)?.known()? == 0),
        ("cmp", [a, b]) => s.flags = Flags::compare(&scalar(s, a)?, &scalar(s, b)?)?,
        ("xor", [a, b]) if a == b => {
            s.set_register(low_half(a)?, Cell::number(0))?;
            s.flags = Flags::zero(true);
        }
        ("mov", [to, from]) => s.set_register(register(to)?, scalar(s, from)?)?,
        ("lea", [to, from]) => s.set_register(register(to)?, address(s, from, next)?)?,
        ("push", [from]) => {
            let (cell, top) = (scalar(s, from)?, s.register(RSP)?.plus(-8)?);
            s.set_register(RSP, top.clone())?;
            s.store(&top, vec![cell])?;
        }
        ("pop", [to]) => {
            let top = s.register(RSP)?;
            let cell = s.load(&top, 1)?.remove(0);
            s.set_register(RSP, top.plus(8)?)?;
            s.set_register(register(to)?, cell)?;
        }
        ("vzeroupper", []) => (0..16).for_each(|register| s.set_vector(register, s.vector(register, 2))),
        (_, [to, sources @ ..]) if mnemonic.starts_with('v') => vector_step(s, mnemonic, to, sources, next)?,
        (_, [to, rest @ ..]) => {
            let result = arithmetic(s, mnemonic, s.register(register(to)?)?, rest)?;
            s.flags = result.known().map(|number| Flags::zero(number == 0)).unwrap_or_default();
            s.set_register(register(to)?, result)?;
        }
        _ => return unknown(),
    }
    Ok(Flow::Next)
}
