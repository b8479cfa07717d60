//! A routine with its registers: what it costs, and its text.

use super::code::{Code, Home, InstructionKind, ThumbInstruction, VirtualRegister, is_immediate};
use super::frame::Neighbours;
use super::registers::{Assignment, LINK, NAMES, USABLE, list};
use super::spill::{Held, Schedule, Step};
use crate::backend::Assembly;

pub struct Listing<'c> {
    schedule: Schedule<'c>,
    neighbours: Neighbours,
    assignment: Assignment,
}

/// At most the bytes of an instruction. Of those with a short form, only the ones that always take it count as 2.
fn width(line: &str) -> usize {
    let (mnemonic, operands) = line.split_once(' ').expect("it has operands");
    let is_low = |operand: &str| NAMES[..8].contains(&operand);
    let is_short = match (mnemonic, &Vec::from_iter(operands.split(", "))[..]) {
        ("add" | "sub", ["sp", _]) | ("movs" | "bx", _) => true,
        ("mov", [_, from]) => !from.starts_with('#'),
        ("adds" | "subs", operands) => operands.iter().all(|operand| is_low(operand)),
        ("adcs" | "sbcs", &[result, a, b]) => result == a && is_low(a) && is_low(b),
        ("ldr" | "str", &[register, "[sp", _]) => is_low(register),
        _ => false,
    };
    if is_short { 2 } else { 4 }
}

/// A function with these lines, which pushes the `arguments` and the `saved` registers, and has `own` words below them.
pub fn function(mut body: Vec<String>, arguments: &[usize], saved: &[usize], own: usize) -> Assembly {
    let pushed = [arguments, saved].concat();
    let mut lines = Vec::from_iter((!pushed.is_empty()).then(|| format!("push {{{}}}", list(pushed.iter().copied()))));
    lines.extend((own > 0).then(|| format!("sub sp, #{}", 4 * own)));
    lines.append(&mut body);
    lines.extend((own + arguments.len() > 0).then(|| format!("add sp, #{}", 4 * (own + arguments.len()))));
    lines.extend((!saved.is_empty()).then(|| format!("pop {{{}}}", list(saved.iter().copied())).replace("lr", "pc")));
    lines.extend((!saved.contains(&LINK)).then(|| "bx lr".into()));
    Assembly {
        frame: 4 * (own + pushed.len()),
        bytes: lines.iter().map(|line| width(line)).sum::<usize>().next_multiple_of(4),
        instructions: lines.len(),
        lines,
    }
}

fn constant(register: usize, word: u32) -> Vec<String> {
    let name = NAMES[register];
    match word {
        // The short form leaves the carry alone.
        ..256 if register < 8 => vec![format!("movs {name}, #{word}")],
        _ if is_immediate(word) || is_immediate(!word) => vec![format!("mov {name}, #{word:#x}")],
        _ => vec![format!("movw {name}, #{:#x}", word & 0xffff), format!("movt {name}, #{:#x}", word >> 16)],
    }
}

impl<'c> Listing<'c> {
    /// The instructions of `code` in this order, on so many of the usable registers.
    pub fn new(code: &'c Code, order: &[&'c ThumbInstruction], registers: usize) -> Self {
        let mut schedule = Schedule::new(code, order, registers);
        let neighbours = schedule.pair_loads(registers);
        Self { assignment: schedule.assign(&USABLE[..registers]), schedule, neighbours }
    }

    fn spilled(&self) -> impl Iterator<Item = Home> {
        self.schedule.code.homes.iter().zip(&self.schedule.is_spilled).filter(|(_, is)| **is).map(|(&home, _)| home)
    }

    fn saved(&self) -> Vec<usize> {
        let must_save = |register: &usize| self.schedule.code.preserved.contains(register) || *register == LINK;
        (0..=LINK).filter(must_save).filter(|register| self.assignment.registers.contains(register)).collect()
    }

    /// Cycles on a Cortex-M4 plus instructions, apart from what every order of the code shares.
    pub fn cost(&self) -> usize {
        let price = |step: &Step| match step {
            Step::Arrive { .. } | Step::Joined => 0,
            Step::Constant(..) | Step::Copy { .. } | Step::Compute(..) => 2,
            Step::Load { second, .. } => 3 + usize::from(second.is_some()),
        };
        let stores: usize = self.spilled().map(|home| if home == Home::Nowhere { 2 } else { 1 }).sum();
        let saved = self.saved().len();
        let saving = if saved == 0 { 0 } else { 2 * saved + 2 };
        self.schedule.steps.iter().map(price).sum::<usize>() + stores + saving + 2 * self.assignment.moves.len()
    }

    fn name(&self, life: usize) -> &'static str {
        NAMES[self.assignment.registers[life]]
    }

    fn names(&self, operands: &[Held]) -> String {
        list(operands.iter().map(|held| self.assignment.registers[held.life]))
    }

    fn instruction(&self, kind: &InstructionKind, operands: &[Held]) -> Vec<String> {
        match kind {
            InstructionKind::Plain(mnemonic, rest) => vec![format!("{mnemonic} {}{rest}", self.names(operands))],
            InstructionKind::Umaal => vec![format!("umaal {}", self.names(&operands[2..]))],
            InstructionKind::Store(word) => {
                let (double, pointer) = (if operands.len() == 3 { "d" } else { "" }, self.name(operands[0].life));
                vec![format!("str{double} {}, [{pointer}, #{}]", self.names(&operands[1..]), 4 * word)]
            }
            InstructionKind::Return => {
                self.assignment.moves.iter().map(|step| format!("mov {}", list([step.to, step.from]))).collect()
            }
        }
    }

    pub fn assembly(&self) -> Assembly {
        let Schedule { code, steps, operands, .. } = &self.schedule;
        let slots = self.schedule.slots(&self.neighbours);
        let own = slots.iter().flatten().max().map_or(0, |last| last + 1);
        let arguments = Vec::from_iter((0..LINK).filter(|&r| self.spilled().any(|home| home == Home::Argument(r))));
        let offset = |value: VirtualRegister| match code.homes[value] {
            Home::Word(_, word) => 4 * word,
            Home::Argument(register) => 4 * (own + arguments.partition_point(|&other| other < register)),
            _ => 4 * slots[value].expect("it is spilled"),
        };
        let mut lines = Vec::new();
        for step in steps {
            match *step {
                Step::Arrive { .. } | Step::Joined => {}
                Step::Constant(life, word) => lines.extend(constant(self.assignment.registers[life], word)),
                // What was copied may have given way just then.
                Step::Copy { to, from } if self.name(to) == self.name(from) => {}
                Step::Copy { to, from } => lines.push(format!("mov {}, {}", self.name(to), self.name(from))),
                Step::Load { first, second, pointer } => {
                    let base = pointer.map_or("sp", |life| self.name(life));
                    let (double, names) =
                        second.map_or(("", self.names(&[first])), |it| ("d", self.names(&[first, it])));
                    lines.push(format!("ldr{double} {names}, [{base}, #{}]", offset(first.value)));
                }
                Step::Compute(instruction, ref range) => {
                    let operands = &operands[range.clone()];
                    lines.extend(self.instruction(&instruction.kind, operands));
                    // Two single stores take a cycle less than STRD.
                    for made in operands[..instruction.writes.len()].iter().filter(|made| slots[made.value].is_some()) {
                        lines.push(format!("str {}, [sp, #{}]", self.name(made.life), offset(made.value)));
                    }
                }
            }
        }
        function(lines, &arguments, &self.saved(), own)
    }
}
