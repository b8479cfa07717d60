//! Straight-line Thumb-2 on values that have no registers yet. Each value is written once.

use std::ops::RangeInclusive;

pub type VirtualRegister = usize;

/// Where a value can be had when it is in no register.
#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Nowhere,
    Constant(u32),
    /// What came in this register, which the entry pushes if it is needed again.
    Argument(usize),
    /// A word of the array that an argument points to.
    Word(VirtualRegister, usize),
}

/// The last operand of an instruction.
#[derive(Clone, Copy)]
pub enum LastOperand {
    Register(VirtualRegister),
    ShiftedRight(VirtualRegister, u32),
    Immediate(u32),
}

pub enum InstructionKind {
    /// A mnemonic, and what follows its registers.
    Plain(&'static str, String),
    /// Its two results replace its first two inputs.
    Umaal,
    /// Its inputs after the pointer go to the result, from this word on.
    Store(usize),
    /// Its inputs stay in r0 and up.
    Return,
}

pub struct ThumbInstruction {
    pub kind: InstructionKind,
    pub writes: Vec<VirtualRegister>,
    pub reads: Vec<VirtualRegister>,
}

/// A function.
pub struct Code {
    pub homes: Vec<Home>,
    pub instructions: Vec<ThumbInstruction>,
    /// The registers that it must leave as it found them.
    pub preserved: RangeInclusive<usize>,
}

/// Whether an instruction can hold this constant.
pub fn is_immediate(word: u32) -> bool {
    let [low, second, ..] = word.to_le_bytes().map(u32::from);
    [low * 0x0001_0001, second * 0x0100_0100, low * 0x0101_0101].contains(&word)
        || word.leading_zeros() + word.trailing_zeros() >= 24
}

impl Code {
    pub fn new(preserved: RangeInclusive<usize>) -> Self {
        Self { homes: Vec::new(), instructions: Vec::new(), preserved }
    }

    pub fn value(&mut self, home: Home) -> VirtualRegister {
        self.homes.push(home);
        self.homes.len() - 1
    }

    pub fn constant(&mut self, word: u32) -> VirtualRegister {
        self.homes
            .iter()
            .position(|&home| home == Home::Constant(word))
            .unwrap_or_else(|| self.value(Home::Constant(word)))
    }

    /// The words that the argument in this register points to.
    pub fn array(&mut self, register: usize, words: usize) -> Vec<VirtualRegister> {
        let pointer = self.value(Home::Argument(register));
        (0..words).map(|i| self.value(Home::Word(pointer, i))).collect()
    }

    fn push<const N: usize>(&mut self, kind: InstructionKind, reads: &[VirtualRegister]) -> [VirtualRegister; N] {
        let writes = [(); N].map(|()| self.value(Home::Nowhere));
        self.instructions.push(ThumbInstruction { kind, writes: writes.into(), reads: reads.into() });
        writes
    }

    pub fn unary(&mut self, mnemonic: &'static str, a: VirtualRegister, rest: &str) -> VirtualRegister {
        self.push::<1>(InstructionKind::Plain(mnemonic, rest.into()), &[a])[0]
    }

    pub fn binary(&mut self, mnemonic: &'static str, a: VirtualRegister, b: LastOperand) -> VirtualRegister {
        match b {
            LastOperand::Register(b) => self.push::<1>(InstructionKind::Plain(mnemonic, String::new()), &[a, b])[0],
            LastOperand::ShiftedRight(b, bits) => {
                self.push::<1>(InstructionKind::Plain(mnemonic, format!(", lsr #{bits}")), &[a, b])[0]
            }
            LastOperand::Immediate(b) => self.unary(mnemonic, a, &format!(", #{b:#x}")),
        }
    }

    /// The low and high words of a·b plus up to two addends.
    pub fn multiply(&mut self, [a, b]: [VirtualRegister; 2], addends: &[VirtualRegister]) -> [VirtualRegister; 2] {
        match *addends {
            [] => self.push(InstructionKind::Plain("umull", String::new()), &[a, b]),
            [x] => {
                let zero = self.value(Home::Constant(0));
                self.push(InstructionKind::Umaal, &[x, zero, a, b])
            }
            _ => self.push(InstructionKind::Umaal, &[addends[0], addends[1], a, b]),
        }
    }

    /// Stores the result behind r0. It may be an input too: its words must be made after the last input is read.
    pub fn store(&mut self, words: &[VirtualRegister]) {
        let pointer = self.value(Home::Argument(0));
        for (i, words) in words.chunks(2).enumerate() {
            let made = self.instructions.iter().rposition(|step| step.writes.iter().any(|v| words.contains(v)));
            let store = ThumbInstruction {
                kind: InstructionKind::Store(2 * i),
                writes: Vec::new(),
                reads: [&[pointer], words].concat(),
            };
            self.instructions.insert(made.expect("a result is computed") + 1, store);
        }
    }

    pub fn finish(&mut self, results: Vec<VirtualRegister>) {
        self.instructions.push(ThumbInstruction { kind: InstructionKind::Return, writes: Vec::new(), reads: results });
    }
}
