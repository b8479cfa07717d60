//! Which values are in registers when, by Belady's rule: the one that is needed last gives way.

use super::code::{Code, Home, InstructionKind, ThumbInstruction, VirtualRegister};
use std::ops::Range;

const NEVER: usize = usize::MAX;

/// A stretch in which one register is taken: from the step that writes it to the last that reads it. It goes on through
/// a UMAAL that overwrites it.
#[derive(Clone, Copy)]
pub struct Life {
    pub start: usize,
    pub end: usize,
}

/// A value, and the number of the life that holds it.
#[derive(Clone, Copy)]
pub struct Held {
    pub value: VirtualRegister,
    pub life: usize,
}

/// Nothing but an instruction of the code touches the flags.
#[derive(Clone)]
pub enum Step<'c> {
    /// An argument is in its register. These steps come first, and are no instructions.
    Arrive {
        register: usize,
    },
    /// A life, and its word.
    Constant(usize, u32),
    Copy {
        to: usize,
        from: usize,
    },
    /// One word or two neighbours, from the frame unless the life of a pointer is given.
    Load {
        first: Held,
        second: Option<Held>,
        pointer: Option<usize>,
    },
    /// A load that has joined an earlier one.
    Joined,
    /// Its writes and then its reads are these of the schedule's `operands`.
    Compute(&'c ThumbInstruction, Range<usize>),
}

pub struct Schedule<'c> {
    pub code: &'c Code,
    pub steps: Vec<Step<'c>>,
    pub lives: Vec<Life>,
    pub operands: Vec<Held>,
    /// For each value, whether it is ever loaded from the frame. It is then stored as soon as it is made.
    pub is_spilled: Vec<bool>,
}

struct Spiller<'c> {
    schedule: Schedule<'c>,
    registers: usize,
    resident: Vec<Held>,
    /// The next instruction that reads each value.
    next_read: Vec<usize>,
    /// The values that are words behind a pointer.
    words: Vec<VirtualRegister>,
}

impl<'c> Spiller<'c> {
    fn find(&self, value: VirtualRegister) -> Option<Held> {
        self.resident.iter().copied().find(|held| held.value == value)
    }

    /// A pointer is needed for the words that have yet to be loaded.
    fn need(&self, value: VirtualRegister) -> usize {
        let homes = &self.schedule.code.homes;
        if self.next_read[value] != NEVER || !matches!(homes[value], Home::Argument(_)) {
            return self.next_read[value];
        }
        let own = self.words.iter().filter(|&&word| matches!(homes[word], Home::Word(pointer, _) if pointer == value));
        own.filter(|&&word| self.find(word).is_none()).map(|&word| self.next_read[word]).min().unwrap_or(NEVER)
    }

    /// A life that starts at the next step. None of the `kept` values gives way to it.
    fn take(&mut self, value: VirtualRegister, kept: &[VirtualRegister]) -> Held {
        if self.resident.len() == self.registers {
            let others = (0..self.registers).filter(|&i| !kept.contains(&self.resident[i].value));
            let victim = others.max_by_key(|&i| self.need(self.resident[i].value));
            self.resident.swap_remove(victim.expect("no instruction reads every register"));
        }
        let (held, start) = (Held { value, life: self.schedule.lives.len() }, self.schedule.steps.len());
        self.schedule.lives.push(Life { start, end: start + 1 });
        self.resident.push(held);
        held
    }

    /// Lets the next step read a life.
    fn read(&mut self, life: usize) -> usize {
        self.schedule.lives[life].end = self.schedule.steps.len();
        life
    }

    fn fetch(&mut self, value: VirtualRegister, kept: &[VirtualRegister]) -> Held {
        if let Some(held) = self.find(value) {
            return held;
        }
        let step = match self.schedule.code.homes[value] {
            Home::Constant(word) => Step::Constant(self.take(value, kept).life, word),
            Home::Word(pointer, _) => {
                let pointer = self.fetch(pointer, kept).life;
                Step::Load { pointer: Some(self.read(pointer)), first: self.take(value, kept), second: None }
            }
            Home::Argument(_) | Home::Nowhere => {
                self.schedule.is_spilled[value] = true;
                Step::Load { pointer: None, first: self.take(value, kept), second: None }
            }
        };
        self.schedule.steps.push(step);
        self.resident[self.resident.len() - 1]
    }

    /// The life in which UMAAL makes a result: that of the addend or, if that is needed again, of a copy.
    fn overwrite(&mut self, addend: Held, result: VirtualRegister, kept: &[VirtualRegister]) -> Held {
        let place = self.resident.iter().position(|held| held.value == addend.value);
        if let Some(place) = place.filter(|_| self.next_read[addend.value] == NEVER) {
            self.resident[place].value = result;
            return self.resident[place];
        }
        let copy = self.take(result, kept);
        let from = self.read(addend.life);
        self.schedule.steps.push(Step::Copy { to: copy.life, from });
        copy
    }

    /// `later_reads` has the next instruction to read each of its inputs.
    fn place(&mut self, instruction: &'c ThumbInstruction, later_reads: &[usize]) {
        let ThumbInstruction { kind, writes, reads } = instruction;
        let mut inputs = Vec::from_iter(reads.iter().map(|&value| self.fetch(value, reads)));
        reads.iter().zip(later_reads).for_each(|(&value, &next)| self.next_read[value] = next);
        let (first, kept) = (self.schedule.operands.len(), [&reads[..], writes].concat());
        for (i, &result) in writes.iter().enumerate() {
            let output = match kind {
                InstructionKind::Umaal => self.overwrite(inputs[i], result, &kept),
                _ => self.take(result, writes),
            };
            if matches!(kind, InstructionKind::Umaal) {
                inputs[i].life = output.life;
            }
            self.schedule.operands.push(output);
        }
        inputs.iter().for_each(|input| _ = self.read(input.life));
        self.schedule.operands.extend(inputs);
        self.schedule.steps.push(Step::Compute(instruction, first..self.schedule.operands.len()));
    }
}

impl<'c> Schedule<'c> {
    /// The instructions of `code` in this order, with at most so many values in registers.
    pub fn new(code: &'c Code, order: &[&'c ThumbInstruction], registers: usize) -> Self {
        let values = code.homes.len();
        let (mut next_read, mut later_reads) = (vec![NEVER; values], Vec::new());
        for (i, instruction) in order.iter().enumerate().rev() {
            later_reads.extend(instruction.reads.iter().rev().map(|&value| next_read[value]));
            instruction.reads.iter().for_each(|&value| next_read[value] = i);
        }
        later_reads.reverse();
        let is_spilled = vec![false; values];
        let schedule = Self { code, steps: Vec::new(), lives: Vec::new(), operands: Vec::new(), is_spilled };
        let words = (0..values).filter(|&value| matches!(code.homes[value], Home::Word(..))).collect();
        let mut spiller = Spiller { schedule, registers, resident: Vec::new(), next_read, words };
        for (value, &home) in code.homes.iter().enumerate() {
            if let Home::Argument(register) = home {
                spiller.take(value, &[]);
                spiller.schedule.steps.push(Step::Arrive { register });
            }
        }
        let mut later_reads = &later_reads[..];
        for instruction in order {
            spiller.place(instruction, later_reads);
            later_reads = &later_reads[instruction.reads.len()..];
        }
        spiller.schedule
    }
}
