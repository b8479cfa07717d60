//! Registers and memory, with the rules for touching them.
//!
//! Only numbers that no element has a part in can reach an address or a flag.

use super::word::Word;
use crate::Result;
use std::collections::BTreeMap;

/// With a red zone, a larger one could step over the page that guards the stack.
const LARGEST_FRAME: i64 = 4096 - 128;

/// The registers and the stack of a calling convention.
pub struct Convention {
    pub arguments: &'static [usize],
    /// The register with the address for a returned value. If it is the first of `arguments`, the others move up.
    pub result: usize,
    /// The one in which that address must come back.
    pub result_back: Option<usize>,
    pub stack: usize,
    /// What the stack pointer may be on entry, modulo 32 where that can matter.
    pub entries: &'static [i64],
    /// Of the stack pointer, in bytes.
    pub alignment: i64,
    /// The bytes below the stack pointer that no signal overwrites.
    pub red_zone: i64,
    pub preserved: &'static [usize],
    /// The vector registers whose low words are preserved.
    pub preserved_vectors: std::ops::Range<usize>,
}

/// A count of 32 bits. The rest of its register is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounds {
    Exactly(u32),
    AtLeastOne,
}

#[derive(Clone)]
pub enum Argument {
    /// The address of these words, which may only be read.
    Input(Vec<Word>),
    /// The address of these words, which become the result.
    InPlace(Vec<Word>),
    Number(u64),
    Count(Rounds),
}

pub struct Call {
    pub arguments: Vec<Argument>,
    /// The words of the returned value, or 0 if the result is in place.
    pub returned: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Base {
    Input(usize),
    Result,
    /// A multiple of 32.
    Stack,
    /// Where the program is loaded.
    Image,
}

/// What a register, a lane of a vector or a word of memory holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Word(Word),
    /// So many bytes from a base.
    Pointer(Base, i64),
    Count(Rounds),
    /// What the caller left there.
    Foreign(Location),
    Unknown,
}

impl Cell {
    pub fn number(value: i64) -> Self {
        Self::Word(Word::constant(value.cast_unsigned()))
    }

    pub fn word(&self) -> Result<&Word> {
        if let Self::Word(word) = self { Ok(word) } else { Err(format!("it computes with {self:?}")) }
    }

    pub fn known(&self) -> Result<i64> {
        Ok(self.word()?.known().ok_or("an address or a flag may depend on an element")?.cast_signed())
    }

    /// A pointer or a known number, plus `addend`.
    pub fn plus(&self, addend: i64) -> Result<Self> {
        match *self {
            Self::Pointer(base, at) => Ok(Self::Pointer(base, at.wrapping_add(addend))),
            _ => Ok(Self::number(self.known()?.wrapping_add(addend))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    Register(usize),
    /// A word of a vector register.
    Lane(usize, usize),
    Memory(Base, i64),
}

/// The program's section of constants.
#[derive(Default)]
pub struct Constants {
    pub address: u64,
    pub bytes: Vec<u8>,
}

/// A flag without a value may not be read.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub zero: Option<bool>,
    /// Whether the first of two unsigned numbers was the greater.
    pub above: Option<bool>,
}

impl Flags {
    pub fn zero(is_zero: bool) -> Self {
        Self { zero: Some(is_zero), above: None }
    }

    pub fn compare(a: &Cell, b: &Cell) -> Result<Self> {
        let (a, b) = (a.known()?.cast_unsigned(), b.known()?.cast_unsigned());
        Ok(Self { zero: Some(a == b), above: Some(a > b) })
    }
}

#[derive(Clone)]
pub struct State<'a> {
    pub flags: Flags,
    /// What is not here is unknown.
    cells: BTreeMap<Location, Cell>,
    convention: &'static Convention,
    constants: &'a Constants,
    /// The stack pointer on entry.
    entry: i64,
    result_words: usize,
    is_returned: bool,
}

impl<'a> State<'a> {
    pub fn new(convention: &'static Convention, constants: &'a Constants, call: &Call, entry: i64) -> Self {
        let cells = preserved(convention).map(|location| (location, Cell::Foreign(location))).collect();
        let (result_words, is_returned) = (call.returned, call.returned > 0);
        let mut state =
            Self { flags: Flags::default(), cells, convention, constants, entry, result_words, is_returned };
        state.set(Location::Register(convention.stack), Cell::Pointer(Base::Stack, entry));
        if is_returned {
            state.set(Location::Register(convention.result), Cell::Pointer(Base::Result, 0));
        }
        let registers = convention.arguments.iter().filter(|&&register| !is_returned || register != convention.result);
        for (&register, argument) in registers.zip(&call.arguments) {
            let cell = match argument {
                Argument::Input(words) => state.place(Base::Input(register), words),
                Argument::InPlace(words) => {
                    state.result_words = words.len();
                    state.place(Base::Result, words)
                }
                &Argument::Number(number) => Cell::Word(Word::constant(number)),
                &Argument::Count(rounds) => Cell::Count(rounds),
            };
            state.set(Location::Register(register), cell);
        }
        state
    }

    fn place(&mut self, base: Base, words: &[Word]) -> Cell {
        (0..).zip(words).for_each(|(i, word)| self.set(Location::Memory(base, 8 * i), Cell::Word(word.clone())));
        Cell::Pointer(base, 0)
    }

    fn get(&self, location: Location) -> Cell {
        self.cells.get(&location).cloned().unwrap_or(Cell::Unknown)
    }

    fn set(&mut self, location: Location, cell: Cell) {
        self.cells.insert(location, cell);
    }

    /// The count is never copied, so counting down leaves no stale one.
    pub fn register(&self, register: usize) -> Result<Cell> {
        match self.get(Location::Register(register)) {
            Cell::Count(_) => Err("it uses the count other than to count down".into()),
            cell => Ok(cell),
        }
    }

    pub fn count(&self, register: usize) -> Result<Rounds> {
        let Cell::Count(rounds) = self.get(Location::Register(register)) else {
            return Err("that is not the count".into());
        };
        Ok(rounds)
    }

    /// Leaves so many rounds in the register, and sets the zero flag by them.
    pub fn set_count(&mut self, register: usize, rounds: Rounds) {
        self.set(Location::Register(register), Cell::Count(rounds));
        self.flags = Flags::zero(rounds == Rounds::Exactly(0));
    }

    pub fn set_register(&mut self, register: usize, cell: Cell) -> Result<()> {
        if register == self.convention.stack {
            let Cell::Pointer(Base::Stack, at) = cell else { return Err("it leaves the stack".into()) };
            if !(self.entry - LARGEST_FRAME..=self.entry).contains(&at) || at % self.convention.alignment != 0 {
                return Err("the stack pointer is out of its frame, or not aligned".into());
            }
            let floor = at - self.convention.red_zone;
            self.cells.retain(|location, _| !matches!(*location, Location::Memory(Base::Stack, at) if at < floor));
        }
        self.set(Location::Register(register), cell);
        Ok(())
    }

    pub fn vector(&self, register: usize, words: usize) -> Vec<Cell> {
        (0..words).map(|lane| self.get(Location::Lane(register, lane))).collect()
    }

    /// The words above these become 0.
    pub fn set_vector(&mut self, register: usize, mut cells: Vec<Cell>) {
        cells.resize(4, Cell::number(0));
        cells.into_iter().enumerate().for_each(|(lane, cell)| self.set(Location::Lane(register, lane), cell));
    }

    /// A word of the result or the frame, or of an input if it is only to be read.
    fn locate(&self, address: &Cell, is_read: bool) -> Result<Location> {
        let &Cell::Pointer(base, at) = address else {
            return Err("an address is not a fixed distance from an argument or the stack".into());
        };
        let is_inside = match (base, self.get(Location::Register(self.convention.stack))) {
            (Base::Input(_), _) => is_read && self.cells.contains_key(&Location::Memory(base, at)),
            (Base::Result, _) => (0..8 * self.result_words as i64).contains(&at),
            (Base::Stack, Cell::Pointer(_, top)) => (top - self.convention.red_zone..self.entry).contains(&at),
            _ => false,
        };
        (is_inside && at % 8 == 0)
            .then_some(Location::Memory(base, at))
            .ok_or("it touches a word that it may not".into())
    }

    pub fn load(&self, address: &Cell, words: usize) -> Result<Vec<Cell>> {
        let word = |i: usize| match address.plus(8 * i as i64)? {
            Cell::Pointer(Base::Image, at) => {
                let rest = self.constants.bytes.get(at.cast_unsigned().wrapping_sub(self.constants.address) as usize..);
                let bytes = rest.and_then(<[u8]>::first_chunk).ok_or("it reads outside the constants")?;
                Ok(Cell::number(i64::from_le_bytes(*bytes)))
            }
            address => Ok(self.get(self.locate(&address, true)?)),
        };
        (0..words).map(word).collect()
    }

    pub fn store(&mut self, address: &Cell, cells: Vec<Cell>) -> Result<()> {
        for (i, cell) in (0..).zip(cells) {
            self.set(self.locate(&address.plus(8 * i)?, false)?, cell);
        }
        Ok(())
    }

    /// The result, at a return.
    pub fn result(&self) -> Result<Vec<Word>> {
        if let Some(location) =
            preserved(self.convention).find(|&location| self.get(location) != Cell::Foreign(location))
        {
            return Err(format!("it does not preserve {location:?}"));
        }
        if self.register(self.convention.stack)? != Cell::Pointer(Base::Stack, self.entry) {
            return Err("it does not restore the stack pointer".into());
        }
        let address = Cell::Pointer(Base::Result, 0);
        if self.is_returned
            && self.convention.result_back.is_some_and(|back| self.get(Location::Register(back)) != address)
        {
            return Err("it does not return the address of its result".into());
        }
        let word = |cell: &Cell| cell.word().cloned().map_err(|_| "a word of its result has no value".into());
        self.load(&address, self.result_words)?.iter().map(word).collect()
    }

    /// The locations that have a value here, and another or none there.
    pub fn differences(&self, other: &Self) -> Vec<Location> {
        let differs = |(&location, cell): (&Location, &Cell)| *cell != Cell::Unknown && *cell != other.get(location);
        self.cells.iter().filter(|&entry| differs(entry)).map(|(&location, _)| location).collect()
    }

    pub fn forget(&mut self, location: Location) {
        self.set(location, Cell::Unknown);
    }
}

fn preserved(convention: &Convention) -> impl Iterator<Item = Location> {
    let vectors = convention.preserved_vectors.clone().map(|register| Location::Lane(register, 0));
    convention.preserved.iter().copied().map(Location::Register).chain(vectors)
}
