//! Follows a routine's branches, and shows that each round of its loop does what the first does.

use super::state::{Call, Constants, Convention, Rounds, State};
use super::word::Word;
use super::{aarch64, x86};
use crate::Result;
use crate::listing::{Architecture, Instruction};
use crate::machine::target;

/// More instructions than any routine runs in one round.
const MOST_STEPS: usize = 1 << 13;

/// Where a routine goes on after an instruction.
pub enum Flow {
    Next,
    Jump(u64),
    /// To the next instruction, once 1 is taken from the count in this register.
    CountDown(usize),
    Return,
}

impl Flow {
    /// A jump if `flag` is as `wanted`.
    pub fn branch(flag: Option<bool>, wanted: bool, to: &str) -> Result<Self> {
        if flag.ok_or("it branches on a flag that has no value")? == wanted {
            target(to).map(Self::Jump)
        } else {
            Ok(Self::Next)
        }
    }
}

/// One routine. It may not leave these instructions.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub architecture: Architecture,
    pub instructions: &'a [Instruction],
    pub constants: &'a Constants,
}

#[derive(Clone)]
struct Machine<'a> {
    code: Code<'a>,
    state: State<'a>,
    /// The index of the next instruction.
    next: usize,
}

impl<'a> Machine<'a> {
    /// Runs to the return, or until a count that is not known is to be lowered. Then it gives the count's register.
    fn advance(&mut self) -> Result<Option<usize>> {
        let code = self.code.instructions;
        let step = if self.code.architecture == Architecture::X86 { x86::step } else { aarch64::step };
        for _ in 0..MOST_STEPS {
            let instruction = code.get(self.next).ok_or("it runs past its end")?;
            let context = |cause: String| format!("at {:#x}, `{instruction}`: {cause}", instruction.address);
            self.next += 1;
            // The 0 does no harm: an instruction with an address relative to the next goes on to that, and there is none.
            let after = code.get(self.next).map_or(0, |next| next.address);
            let operands: Vec<_> = instruction.operands.iter().map(String::as_str).collect();
            match step(&mut self.state, &instruction.mnemonic, &operands, after).map_err(context)? {
                Flow::Next => {}
                Flow::Jump(to) => {
                    let index = code.binary_search_by_key(&to, |instruction| instruction.address);
                    self.next = index.map_err(|_| context("it leaves the routine".into()))?;
                }
                Flow::CountDown(register) => match self.state.count(register).map_err(context)? {
                    Rounds::AtLeastOne => return Ok(Some(register)),
                    Rounds::Exactly(0) => return Err(context("it counts below 0".into())),
                    Rounds::Exactly(rounds) => self.state.set_count(register, Rounds::Exactly(rounds - 1)),
                },
                Flow::Return => return Ok(None),
            }
        }
        Err("it does not end".into())
    }

    fn finish(mut self) -> Result<Vec<Word>> {
        if self.advance()?.is_some() { Err("its loop is not claimed".into()) } else { self.state.result() }
    }

    /// Runs to where the count is lowered.
    fn round(mut self) -> Result<Round<'a>> {
        let register = self.advance()?.ok_or("it returns with rounds left")?;
        Ok(Round { machine: self, register })
    }
}

/// A machine that is just lowering its count.
#[derive(Clone)]
struct Round<'a> {
    machine: Machine<'a>,
    register: usize,
}

impl<'a> Round<'a> {
    fn leaving(&self, rounds: Rounds) -> Machine<'a> {
        let mut machine = self.machine.clone();
        machine.state.set_count(self.register, rounds);
        machine
    }
}

impl<'a> Code<'a> {
    fn convention(self) -> &'static Convention {
        if self.architecture == Architecture::X86 { &x86::CONVENTION } else { &aarch64::CONVENTION }
    }

    fn start(self, call: &Call, entry: i64) -> Machine<'a> {
        Machine { code: self, state: State::new(self.convention(), self.constants, call, entry), next: 0 }
    }

    /// What `run` gives for every alignment of the stack.
    fn on_any_stack(self, run: impl Fn(i64) -> Result<Vec<Word>>) -> Result<Vec<Word>> {
        let mut results = self.convention().entries.iter().map(|&entry| run(entry)).collect::<Result<Vec<_>>>()?;
        results.dedup();
        results.pop().filter(|_| results.is_empty()).ok_or("its result depends on where the stack is".into())
    }

    /// The result of a call whose count, if it has one, is known.
    pub fn run(self, call: &Call) -> Result<Vec<Word>> {
        self.on_any_stack(|entry| self.start(call, entry).finish())
    }

    /// R(x), where the result of `call(x)` is R applied as many times as any count from 1 up says.
    ///
    /// Let S(x) be the state when the count is first lowered, less what a round leaves stale. If the count reaches 0,
    /// S(x) leads to R(x). If not, it must lead to S(R(x)) at the same instruction. Induction does the rest.
    pub fn run_repeated(self, x: &[Word], call: impl Fn(&[Word]) -> Call) -> Result<Vec<Word>> {
        self.on_any_stack(|entry| {
            let mut first = self.start(&call(x), entry).round()?;
            let once = first.leaving(Rounds::Exactly(0)).finish()?;
            let mut anew = self.start(&call(&once), entry).round()?;
            let second = first.leaving(Rounds::AtLeastOne).round()?;
            for stale in anew.machine.state.differences(&second.machine.state) {
                first.machine.state.forget(stale);
                anew.machine.state.forget(stale);
            }
            let unlike = |cause: String| format!("a second round would not do what the first did: {cause}");
            let second = first.leaving(Rounds::AtLeastOne).round().map_err(unlike)?;
            if first.leaving(Rounds::Exactly(0)).finish().map_err(unlike)? != once
                || [anew.machine.next, second.machine.next] != [first.machine.next; 2]
                || !anew.machine.state.differences(&second.machine.state).is_empty()
            {
                return Err(unlike("it starts from another state".into()));
            }
            Ok(once)
        })
    }
}
