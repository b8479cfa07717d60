//! Lays out instructions, and resolves the jumps between them.

use crate::block::Block;
use crate::datapath::{ADDER_LATENCY, Datapath};
use crate::isa::{Command, Instruction, Modulus, Op, Status};
use crate::registers::{Register, Source, ZERO};
use crate::schedule::schedule;
use polyradix_formulas::Base;

/// A place in the microcode. The function that defines a routine says what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Command(Command),
    Finish(Status),
    CheckPoint,
    CheckKey,
    Invert(Modulus),
    Affine,
    Double,
    Chord,
    Mend,
    TakeChord,
    CompleteAdd,
    GuardedAdd,
    Table,
    NextMultiple,
    FillWindow(Register),
    FastWindow,
    CompleteWindow,
    FastGenerator,
    CompleteGenerator,
    SecretProduct,
    FeedScalar,
    FeedWord,
    NextStep,
    Steps,
    Scale(Base),
    Add,
    Subtract,
    SkipStep,
    SkipSteps,
    CompareSignature,
}

pub struct Line {
    pub labels: Vec<Label>,
    pub instruction: Instruction,
    pub jumps_to: Option<Label>,
}

pub struct Program {
    pub lines: Vec<Line>,
}

impl Program {
    /// The cycles of a command that takes no conditional jump, as those on a secret do when they succeed.
    pub fn cycles(&self, command: Command) -> usize {
        let (mut address, mut stack, mut cycles) = (command.code(), Vec::new(), 0);
        loop {
            let Instruction { op, target, delay, .. } = self.lines[address].instruction;
            cycles += 1 + delay;
            if op == Op::Call {
                stack.push(address + 1);
            }
            address = match (op, target) {
                (Op::Finish, _) => return cycles,
                (Op::Jump | Op::Call, Some(target)) => target,
                (Op::Return, _) => stack.pop().expect("a return follows a call"),
                _ => address + 1,
            };
        }
    }
}

/// After each of its methods, every result can be read. The hardware nests four calls.
pub struct Assembler {
    pub datapath: Datapath,
    lines: Vec<Line>,
    labels: Vec<Label>,
}

impl Assembler {
    pub fn new(datapath: Datapath) -> Self {
        Self { datapath, lines: Vec::new(), labels: Vec::new() }
    }

    fn push(&mut self, instruction: Instruction, jumps_to: Option<Label>) {
        self.lines.push(Line { labels: std::mem::take(&mut self.labels), instruction, jumps_to });
    }

    pub fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    pub fn block(&mut self, block: &Block) {
        schedule(block, self.datapath).into_iter().for_each(|instruction| self.push(instruction, None));
    }

    /// Instructions of the adder, none of which reads what another writes.
    pub fn together(&mut self, instructions: impl IntoIterator<Item = Instruction>) {
        instructions.into_iter().for_each(|instruction| self.push(instruction, None));
        self.lines.last_mut().expect("there is an instruction").instruction.delay = ADDER_LATENCY - 1;
    }

    /// Copies each source to the destination in the same place.
    pub fn copy<const N: usize>(&mut self, destinations: [Register; N], sources: [impl Into<Source>; N]) {
        self.together(destinations.into_iter().zip(sources).map(|(to, from)| Instruction::copy(to, from.into())));
    }

    /// Sets the flag.
    pub fn test(&mut self, op: Op, a: Register, b: Register) {
        self.together([Instruction::new(op, ZERO, a, b)]);
    }

    /// Sets the flag if the register is not zero.
    pub fn test_nonzero(&mut self, register: Register) {
        self.test(Op::Below, ZERO, register);
    }

    /// Shifts the top bit of a register into the window.
    pub fn shift_left(&mut self, register: Register) {
        self.together([Instruction::new(Op::ShiftLeft, register, register, register)]);
    }

    /// Fills a register with entropy from this word up.
    pub fn random(&mut self, register: Register, first_word: usize) {
        let words = first_word..self.datapath.words();
        self.together(words.map(|word| Instruction::new(Op::Load, register, ZERO, Register(word as u8))));
    }

    /// An instruction of the sequencer that has a target.
    pub fn go(&mut self, op: Op, label: Label) {
        self.push(Instruction::control(op, 0), Some(label));
    }

    pub fn call(&mut self, label: Label) {
        self.go(Op::Call, label);
    }

    pub fn jump(&mut self, label: Label) {
        self.go(Op::Jump, label);
    }

    pub fn ret(&mut self) {
        self.push(Instruction::control(Op::Return, 0), None);
    }

    pub fn feed(&mut self) {
        self.push(Instruction::control(Op::Feed, 0), None);
    }

    pub fn finish(&mut self, status: Status) {
        self.push(Instruction::control(Op::Finish, status as usize), None);
    }

    /// Ends the command unless a is below b.
    pub fn require_below(&mut self, a: Register, b: Register, otherwise: Status) {
        self.test(Op::Below, a, b);
        self.go(Op::JumpUnless, Label::Finish(otherwise));
    }

    pub fn require_zero(&mut self, register: Register, otherwise: Status) {
        self.test_nonzero(register);
        self.go(Op::JumpIf, Label::Finish(otherwise));
    }

    /// Jumps that the hardware finds by putting a code in the three low bits of their address.
    pub fn jump_table(&mut self, label: Option<Label>, targets: impl IntoIterator<Item = Label>) {
        while !self.lines.len().is_multiple_of(8) {
            self.finish(Status::BadCommand);
        }
        self.labels.extend(label);
        targets.into_iter().for_each(|target| self.jump(target));
    }

    pub fn link(mut self) -> Program {
        for address in 0..self.lines.len() {
            if let Some(label) = self.lines[address].jumps_to {
                let target = self.lines.iter().position(|line| line.labels.contains(&label));
                self.lines[address].instruction.target = Some(target.expect("every label is defined"));
            }
        }
        Program { lines: self.lines }
    }
}
