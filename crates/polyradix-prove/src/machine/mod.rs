//! Runs a routine on symbols.
//!
//! A word that comes from an element is a node of a circuit, and nothing turns one into an address or a branch. So a routine
//! that gets through takes the same steps at the same addresses for all elements. Whatever is not modelled is refused.

mod aarch64;
mod arm;
mod halves;
mod riscv;
mod state;
mod thumb;
mod vectors;
mod x86;

use crate::Result;
use crate::circuit::{Circuit, Node, Op};
use crate::claim::{Claim, Operand, WordAt};
use crate::listing::{Architecture, Instruction, Listing};
use state::{Base, Cell, State, Zero};
use std::collections::BTreeMap;

/// More instructions than any routine runs. It stops one that calls itself.
const MOST_STEPS: usize = 1 << 20;

/// Where a routine goes on after an instruction.
enum Flow {
    Next,
    Call(u64),
    Return(Cell),
    /// To this address, unless the zero flag is set.
    UnlessZero(u64),
}

/// Runs one instruction, from its mnemonic and operands.
type Step = fn(&mut State, &str, &[&str]) -> Result<Flow>;

/// The registers of a calling convention.
struct Convention {
    arguments: &'static [(usize, Operand)],
    count: Option<usize>,
    stack: usize,
    /// Of the stack pointer, in bytes.
    alignment: i64,
    /// The one with the return address, unless that is on the stack.
    link: Option<usize>,
    preserved: &'static [usize],
}

/// What a routine leaves in its operands.
pub struct Run {
    pub circuit: Circuit,
    pub written: BTreeMap<WordAt, Node>,
    pub called: Vec<u64>,
}

/// The part of a run that gives the results in one lane, as if that were the first.
#[derive(PartialEq, Eq)]
pub struct Goal {
    pub circuit: Circuit,
    /// The limbs of each element that the formula stores.
    pub results: Vec<Vec<Node>>,
}

impl Run {
    pub fn goal(&self, claim: Claim, lane: usize) -> Result<Goal> {
        let limb = |at| self.written.get(&at).copied().ok_or_else(|| format!("it does not write {at:?}"));
        let results = claim.routine.stores.iter().map(|&(place, _)| claim.words(place, lane).map(limb).collect());
        let mut results: Vec<Vec<Node>> = results.collect::<Result<_>>()?;
        let needed = self.circuit.needed(results.iter().flatten().copied());
        let (mut ops, mut renumbered) = (Vec::new(), vec![0; needed.len()]);
        for (node, &op) in self.circuit.ops.iter().enumerate().filter(|&(node, _)| needed[node]) {
            renumbered[node] = ops.len();
            ops.push(match op {
                Op::Input(WordAt(Operand::Constants, _)) => op,
                Op::Input(WordAt(operand, word)) if word % claim.lanes() == lane => {
                    Op::Input(WordAt(operand, word - lane))
                }
                Op::Input(_) => Op::Unknown,
                _ => op.map(|input| renumbered[input]),
            });
        }
        results.iter_mut().flatten().for_each(|node| *node = renumbered[*node]);
        Ok(Goal { circuit: Circuit { bits: self.circuit.bits, ops }, results })
    }
}

/// A number as `objdump` prints one.
pub(crate) fn number(text: &str) -> Result<i64> {
    let text = text.trim_start_matches('#');
    let digits = text.strip_prefix('-').unwrap_or(text);
    let magnitude = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16));
    let magnitude = magnitude.map_err(|_| format!("`{text}` is not modelled"))?.cast_signed();
    Ok(if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude })
}

/// The count of a shift of a word of so many bits.
pub(crate) fn shift_count(text: &str, bits: u32) -> Result<u32> {
    let count = u32::try_from(number(text)?).ok();
    count.filter(|count| (1..bits).contains(count)).ok_or_else(|| format!("a shift by {text} is not modelled"))
}

pub(crate) fn target(text: &str) -> Result<u64> {
    u64::from_str_radix(text, 16).map_err(|_| "an indirect branch is refused".into())
}

pub(crate) fn unknown<T>() -> Result<T> {
    Err("it is not modelled".into())
}

/// The address to which the routine's own loop goes back, if it has one.
fn loop_head(function: &[Instruction]) -> Option<u64> {
    let branch = function.iter().find(|instruction| matches!(&*instruction.mnemonic, "jne" | "b.ne"))?;
    target(branch.operands.first()?).ok()
}

/// Runs the routine once. If it repeats, this also shows that each further round does the same to the last one's result.
pub fn run(listing: &Listing, claim: Claim) -> Result<Run> {
    let (convention, step): (_, Step) = match claim.table.back_end.architecture() {
        Architecture::X86 => (&x86::CONVENTION, x86::step),
        Architecture::Aarch64 => (&aarch64::CONVENTION, aarch64::step),
        Architecture::Thumb => (thumb::convention(claim), thumb::step),
        Architecture::Riscv => (&riscv::CONVENTION, riscv::step),
    };
    let start = *listing.symbols.get(&claim.routine.symbol).ok_or("it is not in the file")?;
    let (mut state, mut called) = (State::new(claim, convention), Vec::new());
    if claim.routine.has_accumulator {
        thumb::load_accumulator(&mut state, claim.table.limbs)?;
    }
    let (mut function, mut index) = listing.locate(start)?;
    let head = loop_head(&listing.functions[&function]);
    for _ in 0..MOST_STEPS {
        let instruction = listing.functions[&function].get(index).ok_or("it runs past its end")?;
        let context = |cause: String| format!("at {:#x}, `{instruction}`: {cause}", instruction.address);
        if Some(instruction.address) == head && claim.routine.repeats && !state.has_loop() {
            state.begin_loop().map_err(context)?;
        }
        index += 1;
        state.next = Cell::Return(Some((function, index)));
        let operands: Vec<_> = instruction.operands.iter().map(String::as_str).collect();
        match step(&mut state, &instruction.mnemonic, &operands).map_err(context)? {
            Flow::Next => {}
            Flow::Call(callee) => {
                (function, index) = listing.locate(callee).map_err(context)?;
                called.push(function);
            }
            Flow::UnlessZero(to) => match state.flags.zero {
                Some(Zero::Set) => {}
                Some(Zero::Clear) => (function, index) = listing.locate(to).map_err(context)?,
                Some(Zero::InLastRound) if Some(to) == head => state.end_loop().map_err(context)?,
                Some(Zero::InLastRound) => return Err(context("a second loop is refused".into())),
                None => return Err(context("a branch depends on something other than the count".into())),
            },
            Flow::Return(Cell::Return(Some(caller))) => (function, index) = caller,
            Flow::Return(Cell::Return(None)) => return finish(state, claim, convention, called),
            Flow::Return(_) => return Err(context("it does not return to its caller".into())),
        }
    }
    Err("it does not end".into())
}

fn finish(mut state: State, claim: Claim, convention: &Convention, called: Vec<u64>) -> Result<Run> {
    for &register in convention.preserved {
        if state.register(register) != Cell::Foreign(register) {
            return Err(format!("it does not preserve register {register}"));
        }
    }
    if state.register(convention.stack) != Cell::Pointer(Base::Stack, 0) {
        return Err("it does not restore the stack pointer".into());
    }
    if claim.routine.has_accumulator {
        thumb::store_accumulator(&mut state, claim.table.limbs)?;
    }
    let written = state.written();
    if claim.routine.repeats && !state.has_loop() {
        return Err("it does not repeat".into());
    }
    let needed = state.builder.circuit.needed(written.values().copied());
    for (location, before, after) in state.carried_round()? {
        let holds = match before {
            Cell::Count { passes, spent } => spent == 0 && after == Cell::Count { passes, spent: passes },
            Cell::Word(node) => match state.builder.circuit.ops[node] {
                Op::Input(_) if !needed[node] => true,
                Op::Input(at) => after == Cell::Word(written.get(&at).copied().unwrap_or(node)),
                Op::Unknown => true,
                Op::Constant(_) => after == before,
                _ => false,
            },
            _ => after == before,
        };
        if !holds {
            return Err(format!("a second round would not find in {location:?} what the first did"));
        }
    }
    Ok(Run { circuit: state.builder.circuit, written, called })
}
