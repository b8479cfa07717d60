//! The instructions of AVX2 and of AVX-512 F, VL and IFMA, on lanes of 64 bits.

use super::state::{Cell, Location, State};
use super::x86::address;
use super::{halves, number, shift_count, unknown};
use crate::Result;
use crate::circuit::{Node, Op, ZERO};

const LANES: usize = 8;

/// The number of a vector register, and the lanes that its name covers.
fn register(name: &str) -> Option<(usize, usize)> {
    let (kind, number) = name.split_once("mm")?;
    let lanes = 2 << ["x", "y", "z"].iter().position(|&known| known == kind)?;
    Some((number.parse().ok().filter(|&number| number < 32)?, lanes))
}

fn mask_register(name: &str) -> Result<usize> {
    name.strip_prefix('k').and_then(|k| k.parse().ok()).filter(|k| (1..8).contains(k)).map_or_else(unknown, Ok)
}

/// The address of a whole vector in memory, and its lanes.
fn memory(s: &mut State, operand: &str) -> Result<(Cell, usize)> {
    match operand.split_once(" PTR ") {
        Some(("QWORD", at)) => Ok((address(s, at)?, 1)),
        Some(("XMMWORD", at)) => Ok((address(s, at)?, 2)),
        Some(("YMMWORD", at)) => Ok((address(s, at)?, 4)),
        Some(("ZMMWORD", at)) => Ok((address(s, at)?, 8)),
        _ => unknown(),
    }
}

/// An operand with this many lanes.
pub fn read(s: &mut State, operand: &str, lanes: usize) -> Result<Vec<Node>> {
    if let Some(at) = operand.strip_prefix("QWORD BCST ") {
        let at = address(s, at)?;
        return Ok(vec![s.load(at)?.word()?; lanes]);
    }
    if let Some((register, covered)) = register(operand) {
        let words = (0..lanes).map(|lane| s.get(Location::Lane(register, lane)).word());
        return if covered == lanes { words.collect() } else { unknown() };
    }
    let (at, covered) = memory(s, operand)?;
    if covered == lanes {
        (0..lanes).map(|lane| s.load(at.offset(8 * lane as i64)?)?.word()).collect()
    } else {
        unknown()
    }
}

/// The first operand of an instruction.
struct Destination<'a> {
    name: &'a str,
    mask: Option<usize>,
    /// Whether the lanes outside the mask become 0.
    zeroes: bool,
}

/// Whether an instruction writes a lane.
enum Choice {
    Yes,
    No,
    /// If this word is all ones, and not if it is 0.
    By(Node),
}

impl<'a> Destination<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let (text, zeroes) = text.strip_suffix("{z}").map_or((text, false), |text| (text, true));
        match text.strip_suffix('}').and_then(|text| text.split_once('{')) {
            Some((name, mask)) => Ok(Self { name, mask: Some(mask_register(mask)?), zeroes }),
            None => Ok(Self { name: text, mask: None, zeroes }),
        }
    }

    fn choice(&self, s: &mut State, lane: usize) -> Result<Choice> {
        let Some(mask) = self.mask else { return Ok(Choice::Yes) };
        let word = s.get(Location::MaskLane(mask, lane)).word()?;
        Ok(match s.builder.circuit.ops[word] {
            Op::Constant(0) => Choice::No,
            Op::Constant(_) => Choice::Yes,
            _ => Choice::By(word),
        })
    }
}

fn constant(s: &State, node: Node) -> Result<u64> {
    if let Op::Constant(word) = s.builder.circuit.ops[node] { Ok(word) } else { unknown() }
}

/// `vptestmq` with the lowest or the highest bit.
fn test(s: &mut State, to: &Destination, a: &str, b: &str) -> Result<()> {
    let (_, lanes) = register(a).map_or_else(unknown, Ok)?;
    let (a, b) = (read(s, a, lanes)?, read(s, b, lanes)?);
    for lane in 0..LANES {
        let word = match if lane < lanes { to.choice(s, lane)? } else { Choice::No } {
            Choice::No => ZERO,
            Choice::Yes if constant(s, b[lane])? == 1 => s.builder.parity_mask(a[lane]),
            Choice::Yes if constant(s, b[lane])? == 1 << 63 => s.builder.shift_right(a[lane], 63, true),
            _ => return unknown(),
        };
        s.set(Location::MaskLane(mask_register(to.name)?, lane), Cell::Word(word));
    }
    Ok(())
}

/// What an instruction gives in every lane, before its mask.
fn compute(s: &mut State, mnemonic: &str, to: &str, lanes: usize, sources: &[&str]) -> Result<Vec<Node>> {
    let each = 0..lanes;
    Ok(match (mnemonic, sources) {
        ("vmovdqu" | "vmovdqu64", &[from]) => read(s, from, lanes)?,
        ("vpbroadcastq", &[from]) => read(s, from, 1)?.repeat(lanes),
        ("vbroadcasti32x4", &[from]) => read(s, from, 2)?.repeat(lanes / 2),
        ("vpxorq", &[a, b]) if a == b => vec![ZERO; lanes],
        ("vpermq", &[from, order]) if lanes >= 4 => {
            let (from, order) = (read(s, from, lanes)?, number(order)? as usize);
            each.map(|lane| from[lane & !3 | order >> (2 * (lane % 4)) & 3]).collect()
        }
        ("vpsllq" | "vpsraq" | "vpsrlq", &[from, bits]) => {
            let bits = shift_count(bits, 64)?;
            let op = |a| {
                if mnemonic == "vpsllq" {
                    Op::ShiftLeft(a, bits)
                } else {
                    Op::ShiftRight { a, bits, signed: mnemonic == "vpsraq" }
                }
            };
            read(s, from, lanes)?.into_iter().map(|a| s.builder.push(op(a))).collect()
        }
        ("vpaddq" | "vpsubq" | "vpandq", &[a, b]) => {
            let (a, b) = (read(s, a, lanes)?, read(s, b, lanes)?);
            let result = |lane: usize| match mnemonic {
                "vpaddq" => s.builder.add(a[lane], b[lane]),
                "vpsubq" => s.builder.sub(a[lane], b[lane]),
                _ => s.builder.push(Op::And(a[lane], b[lane])),
            };
            each.map(result).collect()
        }
        ("vpmadd52luq" | "vpmadd52huq", &[a, b]) => {
            let (sums, a, b) = (read(s, to, lanes)?, read(s, a, lanes)?, read(s, b, lanes)?);
            let result = |lane: usize| {
                let half =
                    s.builder.push(Op::Product { a: a[lane], b: b[lane], bits: 52, high: mnemonic == "vpmadd52huq" });
                s.builder.add(sums[lane], half)
            };
            each.map(result).collect()
        }
        _ => halves::compute(s, mnemonic, lanes, sources)?,
    })
}

pub(super) fn step(s: &mut State, mnemonic: &str, operands: &[&str]) -> Result<()> {
    let [to, sources @ ..] = operands else {
        if mnemonic != "vzeroupper" {
            return unknown();
        }
        (0..16)
            .for_each(|register| (2..LANES).for_each(|lane| s.set(Location::Lane(register, lane), Cell::Word(ZERO))));
        return Ok(());
    };
    let to = Destination::parse(to)?;
    match (mnemonic, register(to.name), sources) {
        ("vptestmq", _, &[a, b]) => test(s, &to, a, b),
        ("kmovw", _, &[from]) => {
            let at = address(s, from.strip_prefix("WORD PTR ").map_or_else(unknown, Ok)?)?;
            let word = s.load(at)?.word()?;
            for lane in 0..LANES {
                let word = s.builder.constant((constant(s, word)? >> lane & 1).wrapping_neg());
                s.set(Location::MaskLane(mask_register(to.name)?, lane), Cell::Word(word));
            }
            Ok(())
        }
        ("vmovdqu" | "vmovdqu64", None, &[from]) if to.mask.is_none() => {
            let (at, lanes) = memory(s, to.name)?;
            let mut words = (0..).zip(read(s, from, lanes)?);
            words.try_for_each(|(lane, word)| s.store(at.offset(8 * lane)?, Cell::Word(word)))
        }
        // The others' masks are by halves of lanes.
        _ if to.mask.is_some() && !(mnemonic.ends_with('q') || mnemonic == "vmovdqu64") => unknown(),
        (_, Some((register, lanes)), _) => {
            let mut words = compute(s, mnemonic, to.name, lanes, sources)?;
            for (lane, word) in words.iter_mut().enumerate() {
                *word = match (to.choice(s, lane)?, sources) {
                    (Choice::Yes, _) => *word,
                    (Choice::No, _) if to.zeroes => ZERO,
                    (Choice::No, _) => s.get(Location::Lane(register, lane)).word()?,
                    (Choice::By(mask), &[a, b]) if mnemonic == "vpaddq" && a == to.name && !to.zeroes => {
                        let (a, b) = (s.get(Location::Lane(register, lane)).word()?, read(s, b, lanes)?[lane]);
                        let addend = s.builder.push(Op::And(mask, b));
                        s.builder.sum(a, addend, ZERO, false)[0]
                    }
                    (Choice::By(_), _) => return unknown(),
                };
            }
            words.resize(LANES, ZERO);
            words
                .into_iter()
                .enumerate()
                .for_each(|(lane, word)| s.set(Location::Lane(register, lane), Cell::Word(word)));
            Ok(())
        }
        _ => unknown(),
    }
}
