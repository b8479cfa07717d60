//! Straight-line RV32IM on values that are each written once, and their registers by Belady's rule.

use crate::backend::Assembly;

pub type Value = usize;

/// The register `zero`.
pub const ZERO: Value = 0;

/// a0 to a2 keep the arguments. The registers that a function must save come last, and so are taken last.
const REGISTERS: [&str; 23] = [
    "t0", "t1", "t2", "t3", "t4", "t5", "t6", "a3", "a4", "a5", "a6", "a7", "s1", "s2", "s3", "s4", "s5", "s6", "s7",
    "s8", "s9", "s10", "s11",
];
const FIRST_SAVED: usize = 12;

/// Where a value can be had when it is in no register.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Nowhere,
    Constant(u32),
    Operand { argument: usize, word: usize },
    Slot(usize),
}

struct Instruction {
    mnemonic: &'static str,
    /// `None` in a store.
    result: Option<Value>,
    reads: Vec<Value>,
    /// What follows the registers.
    rest: String,
}

pub struct Code {
    homes: Vec<Home>,
    instructions: Vec<Instruction>,
}

impl Code {
    pub fn new() -> Self {
        Self { homes: vec![Home::Constant(0)], instructions: Vec::new() }
    }

    fn value(&mut self, home: Home) -> Value {
        self.homes.push(home);
        self.homes.len() - 1
    }

    pub fn constant(&mut self, word: u32) -> Value {
        let home = Home::Constant(word);
        self.homes.iter().position(|&known| known == home).unwrap_or_else(|| self.value(home))
    }

    pub fn array(&mut self, argument: usize, words: usize) -> Vec<Value> {
        (0..words).map(|word| self.value(Home::Operand { argument, word })).collect()
    }

    fn push(&mut self, mnemonic: &'static str, reads: Vec<Value>, rest: String) -> Value {
        let result = self.value(Home::Nowhere);
        self.instructions.push(Instruction { mnemonic, result: Some(result), reads, rest });
        result
    }

    pub fn unary(&mut self, mnemonic: &'static str, a: Value, immediate: u32) -> Value {
        self.push(mnemonic, vec![a], format!(", {immediate}"))
    }

    pub fn binary(&mut self, mnemonic: &'static str, a: Value, b: Value) -> Value {
        self.push(mnemonic, vec![a, b], String::new())
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        if a == ZERO || b == ZERO { a.max(b) } else { self.binary("add", a, b) }
    }

    /// The function that stores these words, after all else since the result may lie over an operand. What they do not
    /// need is left out.
    pub fn assemble(mut self, result: &[Value]) -> Assembly {
        for (i, &word) in result.iter().enumerate() {
            let rest = format!(", {}(a0)", 4 * i);
            self.instructions.push(Instruction { mnemonic: "sw", result: None, reads: vec![word], rest });
        }
        let (mut uses, mut needed) = (vec![Vec::new(); self.homes.len()], Vec::new());
        for (time, step) in self.instructions.iter().enumerate().rev() {
            if step.result.is_none_or(|value| !uses[value].is_empty()) {
                step.reads.iter().for_each(|&value| uses[value].push(time));
                needed.push(step);
            }
        }
        let mut allocator =
            Allocator { homes: self.homes, uses, held: Vec::new(), slots: Vec::new(), lines: Vec::new() };
        needed.into_iter().rev().for_each(|step| allocator.place(step));
        allocator.finish()
    }
}

struct Allocator {
    homes: Vec<Home>,
    /// The times at which each value has yet to be read, the next one last.
    uses: Vec<Vec<usize>>,
    /// What is in each register that was ever taken, and in each word of the frame.
    held: Vec<Value>,
    slots: Vec<Value>,
    lines: Vec<String>,
}

impl Allocator {
    /// Gives `value` the register whose value is needed last. No operand of the instruction at hand is that one.
    fn take(&mut self, value: Value) -> &'static str {
        let next_use = |value: Value| self.uses[value].last().copied().unwrap_or(usize::MAX);
        let victim = (0..self.held.len()).max_by_key(|&r| next_use(self.held[r]));
        let is_full = self.held.len() == REGISTERS.len();
        let Some(register) = victim.filter(|&r| is_full || self.uses[self.held[r]].is_empty()) else {
            self.held.push(value);
            return REGISTERS[self.held.len() - 1];
        };
        let old = std::mem::replace(&mut self.held[register], value);
        if self.homes[old] == Home::Nowhere && !self.uses[old].is_empty() {
            let slot = self.slots.iter().position(|&v| self.uses[v].is_empty()).unwrap_or(self.slots.len());
            self.slots.resize(self.slots.len().max(slot + 1), old);
            (self.slots[slot], self.homes[old]) = (old, Home::Slot(slot));
            self.lines.push(format!("sw {}, {}(sp)", REGISTERS[register], 4 * slot));
        }
        REGISTERS[register]
    }

    fn fetch(&mut self, value: Value) -> &'static str {
        if value == ZERO {
            return "zero";
        }
        if let Some(register) = self.held.iter().position(|&held| held == value) {
            return REGISTERS[register];
        }
        let register = self.take(value);
        match self.homes[value] {
            Home::Operand { argument, word } => self.lines.push(format!("lw {register}, {}(a{argument})", 4 * word)),
            Home::Slot(slot) => self.lines.push(format!("lw {register}, {}(sp)", 4 * slot)),
            Home::Constant(word) => {
                let (upper, lower) = (word.wrapping_add(0x800) >> 12, (word << 20) as i32 >> 20);
                self.lines.extend((upper != 0).then(|| format!("lui {register}, {upper:#x}")));
                self.lines.push(format!("addi {register}, {}, {lower}", if upper == 0 { "zero" } else { register }));
            }
            Home::Nowhere => unreachable!("a value is saved before it loses its register"),
        }
        register
    }

    fn place(&mut self, step: &Instruction) {
        let reads: Vec<_> = step.reads.iter().map(|&value| self.fetch(value)).collect();
        step.reads.iter().for_each(|&value| _ = self.uses[value].pop());
        let registers: Vec<_> = step.result.map(|value| self.take(value)).into_iter().chain(reads).collect();
        self.lines.push(format!("{} {}{}", step.mnemonic, registers.join(", "), step.rest));
    }

    /// Adds the entry and the return of the calling convention.
    fn finish(self) -> Assembly {
        let saved = &REGISTERS[FIRST_SAVED..self.held.len().max(FIRST_SAVED)];
        let frame = (4 * (self.slots.len() + saved.len())).next_multiple_of(16);
        let transfers = |verb: &'static str| {
            (self.slots.len()..).zip(saved).map(move |(word, name)| format!("{verb} {name}, {}(sp)", 4 * word))
        };
        let [grow, shrink] = ["-", ""].map(|sign| (frame > 0).then(|| format!("addi sp, sp, {sign}{frame}")));
        let entry = grow.into_iter().chain(transfers("sw"));
        let lines: Vec<_> =
            entry.chain(self.lines).chain(transfers("lw")).chain(shrink).chain(["ret".into()]).collect();
        Assembly { frame, bytes: 4 * lines.len(), instructions: lines.len(), lines }
    }
}
