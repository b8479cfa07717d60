//! Registers, flags and memory, with the rules for touching them.

use super::Convention;
use crate::Result;
use crate::circuit::{Builder, Node, Op};
use crate::claim::{Claim, Operand, WordAt};
use std::collections::{BTreeMap, HashMap, HashSet};

/// Aligning the stack pointer lowers it by an amount that is not known. The model lowers it by this much and forbids the
/// gap, which no sum of displacements can cross.
const GAP: i64 = 1 << 60;
/// Displacements are smaller than this.
const REACH: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Argument(Operand),
    /// The caller's stack pointer.
    Stack,
}

/// What a register or a word of memory holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Word(Node),
    /// So many bytes from a base.
    Pointer(Base, i64),
    /// The rounds that are left, of which there is at least one, times `passes`, less `spent`.
    Count {
        passes: u8,
        spent: u8,
    },
    /// A function and an index in it, or `None` for the routine's caller.
    Return(Option<(u64, usize)>),
    /// What the caller left in this register.
    Foreign(usize),
}

impl Cell {
    pub fn word(self) -> Result<Node> {
        if let Self::Word(node) = self { Ok(node) } else { Err(format!("it computes with {self:?}")) }
    }

    pub fn offset(self, bytes: i64) -> Result<Self> {
        match self {
            Self::Pointer(base, at) if bytes.unsigned_abs() < REACH => Ok(Self::Pointer(base, at + bytes)),
            _ => Err("an address is not a fixed distance from an argument or the stack".into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Location {
    Register(usize),
    /// Of a vector register.
    Lane(usize, usize),
    /// Of a mask register. It holds 0 or all ones.
    MaskLane(usize, usize),
    Operand(WordAt),
    Stack(i64),
}

/// A flag without a value may not be read.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub carry: Option<Node>,
    pub overflow: Option<Node>,
    pub zero: Option<Zero>,
}

/// What is known of the zero flag. Only counting down gives it a value.
#[derive(Clone, Copy)]
pub enum Zero {
    Set,
    Clear,
    InLastRound,
}

struct Loop {
    /// What each location held at the head, if that is read before the location is written.
    read: BTreeMap<Location, Cell>,
    written: HashSet<Location>,
    /// What they held at the branch back.
    after: Option<BTreeMap<Location, Cell>>,
}

pub struct State {
    pub builder: Builder,
    pub flags: Flags,
    /// Where a call returns to.
    pub next: Cell,
    /// Whether P, Q and Out are aligned to 64 bytes, as elements on eight lanes are.
    pub is_aligned: bool,
    cells: BTreeMap<Location, Cell>,
    convention: &'static Convention,
    known: HashMap<WordAt, u64>,
    readable: HashSet<WordAt>,
    writable: HashSet<WordAt>,
    /// Whether the result may be one of the inputs.
    may_alias: bool,
    /// The stack pointer before each alignment that is in force.
    gaps: Vec<i64>,
    round: Option<Loop>,
}

impl State {
    pub(super) fn new(claim: Claim, convention: &'static Convention) -> Self {
        let mut cells: BTreeMap<_, _> = (0..32).map(|i| (Location::Register(i), Cell::Foreign(i))).collect();
        let mut set = |register, cell| cells.insert(Location::Register(register), cell);
        for &(register, operand) in convention.arguments {
            set(register, Cell::Pointer(Base::Argument(operand), 0));
        }
        if let Some(register) = convention.count {
            set(register, Cell::Count { passes: 1, spent: 0 });
        }
        set(convention.stack, Cell::Pointer(Base::Stack, if convention.link.is_some() { 0 } else { -8 }));
        cells.insert(convention.link.map_or(Location::Stack(-8), Location::Register), Cell::Return(None));
        Self {
            builder: Builder::new(claim.table.back_end.word_bits()),
            flags: Flags::default(),
            next: Cell::Return(None),
            is_aligned: claim.lanes() == 8,
            cells,
            convention,
            known: claim.table.known_words().into_iter().collect(),
            readable: claim.readable().into_iter().collect(),
            writable: claim.writable().into_iter().collect(),
            may_alias: claim.table.back_end.is_firmware(),
            gaps: Vec::new(),
            round: None,
        }
    }

    fn content(&mut self, location: Location) -> Cell {
        let at_first = |location| match location {
            Location::Operand(at) => self.known.get(&at).map_or(Op::Input(at), |&word| Op::Constant(word)),
            _ => Op::Unknown,
        };
        self.cells.get(&location).copied().unwrap_or_else(|| Cell::Word(self.builder.push(at_first(location))))
    }

    pub fn get(&mut self, location: Location) -> Cell {
        let cell = self.content(location);
        if let Some(round) = self.round.as_mut().filter(|round| !round.written.contains(&location)) {
            round.read.entry(location).or_insert(cell);
        }
        cell
    }

    pub fn set(&mut self, location: Location, cell: Cell) {
        self.cells.insert(location, cell);
        if let Some(round) = &mut self.round {
            round.written.insert(location);
        }
    }

    pub fn register(&mut self, register: usize) -> Cell {
        self.get(Location::Register(register))
    }

    pub fn set_register(&mut self, register: usize, cell: Cell) -> Result<()> {
        if register == self.convention.stack {
            let before = self.stack_pointer();
            let Cell::Pointer(Base::Stack, after @ ..=0) = cell else { return Err("it leaves the stack".into()) };
            if after % self.convention.alignment != 0 {
                return Err("the stack pointer is not aligned".into());
            }
            // A signal may overwrite what is below the stack pointer.
            let freed = self.cells.range(Location::Stack(before.min(after))..Location::Stack(after));
            for location in freed.map(|(&location, _)| location).collect::<Vec<_>>() {
                let unknown = self.builder.push(Op::Unknown);
                self.set(location, Cell::Word(unknown));
            }
            while let Some(gap) = self.gaps.pop_if(|gap| *gap <= after) {
                self.forget_pointers_below(gap - GAP);
            }
            if self.is_in_gap(after - 1) && self.is_in_gap(after) {
                return Err("the stack pointer is in a gap that alignment left".into());
            }
        }
        self.set(Location::Register(register), cell);
        Ok(())
    }

    /// The next aligned frame need not lie where the model puts it beside this one, so no pointer may outlive its frame.
    fn forget_pointers_below(&mut self, top: i64) {
        let is_stale = |cell: &Cell| matches!(*cell, Cell::Pointer(Base::Stack, at) if at < top + GAP / 2);
        let stale = self.cells.iter().filter(|(_, cell)| is_stale(cell)).map(|(&location, _)| location);
        for location in stale.collect::<Vec<_>>() {
            let unknown = self.builder.push(Op::Unknown);
            self.set(location, Cell::Word(unknown));
        }
    }

    fn stack_pointer(&mut self) -> i64 {
        let Cell::Pointer(Base::Stack, at) = self.register(self.convention.stack) else {
            unreachable!("nothing else is put in the stack pointer")
        };
        at
    }

    fn is_in_gap(&self, at: i64) -> bool {
        self.gaps.iter().any(|&gap| (gap - GAP..gap).contains(&at))
    }

    pub fn align_stack(&mut self) -> Result<()> {
        let before = self.stack_pointer();
        if self.gaps.len() > 2 {
            return Err("the stack is aligned too often".into());
        }
        self.gaps.push(before);
        self.set_register(self.convention.stack, Cell::Pointer(Base::Stack, before - GAP))
    }

    pub fn word_bytes(&self) -> i64 {
        i64::from(self.builder.circuit.bits / 8)
    }

    fn locate(&mut self, address: Cell) -> Result<Location> {
        match address.offset(0)? {
            Cell::Pointer(_, at) if at % self.word_bytes() != 0 => Err("an address is not that of a word".into()),
            Cell::Pointer(Base::Argument(operand), at @ 0..) => {
                Ok(Location::Operand(WordAt(operand, (at / self.word_bytes()) as usize)))
            }
            Cell::Pointer(Base::Stack, at @ ..0) if at >= self.stack_pointer() && !self.is_in_gap(at) => {
                Ok(Location::Stack(at))
            }
            _ => Err("an address is outside the arguments and the frame".into()),
        }
    }

    pub fn load(&mut self, address: Cell) -> Result<Cell> {
        let location = self.locate(address)?;
        if let Location::Operand(at @ WordAt(operand, word)) = location {
            if !self.readable.contains(&at) && !self.known.contains_key(&at) && !self.cells.contains_key(&location) {
                return Err(format!("it reads {at:?}, which is not one of its inputs"));
            }
            let is_replaced = self.cells.contains_key(&Location::Operand(WordAt(Operand::Out, word)));
            if self.may_alias && matches!(operand, Operand::P | Operand::Q) && is_replaced {
                return Err(format!("it reads {at:?}, which its result may have replaced"));
            }
        }
        Ok(self.get(location))
    }

    pub fn store(&mut self, address: Cell, cell: Cell) -> Result<()> {
        let location = self.locate(address)?;
        if let Location::Operand(at) = location {
            cell.word()?;
            if !self.writable.contains(&at) {
                return Err(format!("it writes {at:?}, which is not one of its results"));
            }
        }
        self.set(location, cell);
        Ok(())
    }

    pub fn carry(&self) -> Result<Node> {
        self.flags.carry.ok_or_else(|| "it reads a carry that has no value".into())
    }

    /// The count less one, which sets the zero flag.
    pub fn count_down(&mut self, count: Cell) -> Result<Cell> {
        let (less, zero) = match count {
            Cell::Count { passes, spent } if spent < passes => (
                Cell::Count { passes, spent: spent + 1 },
                if spent + 1 < passes { Zero::Clear } else { Zero::InLastRound },
            ),
            Cell::Word(node) if let Op::Constant(count @ 1..) = self.builder.circuit.ops[node] => {
                (Cell::Word(self.builder.constant(count - 1)), if count > 1 { Zero::Clear } else { Zero::Set })
            }
            _ => return Err("it does not count its rounds".into()),
        };
        self.flags = Flags { zero: Some(zero), ..Flags::default() };
        Ok(less)
    }

    pub fn written(&self) -> BTreeMap<WordAt, Node> {
        let word = |(location, cell): (&Location, &Cell)| match (*location, *cell) {
            (Location::Operand(at), Cell::Word(node)) => Some((at, node)),
            _ => None,
        };
        self.cells.iter().filter_map(word).collect()
    }

    pub fn has_loop(&self) -> bool {
        self.round.is_some()
    }

    pub fn begin_loop(&mut self) -> Result<()> {
        if !self.written().is_empty() {
            return Err("its loop does not come first".into());
        }
        self.flags = Flags::default();
        self.round = Some(Loop { read: BTreeMap::new(), written: HashSet::new(), after: None });
        self.stack_pointer();
        Ok(())
    }

    pub fn end_loop(&mut self) -> Result<()> {
        let round =
            self.round.as_mut().filter(|round| round.after.is_none()).ok_or("it has a loop that is not claimed")?;
        round.after = Some(self.cells.clone());
        Ok(())
    }

    /// Each location whose content at the head of the loop is used, that content, and the one for the next round.
    pub fn carried_round(&self) -> Result<Vec<(Location, Cell, Cell)>> {
        let Some(round) = &self.round else { return Ok(Vec::new()) };
        let after = round.after.as_ref().ok_or("it returns from within its loop")?;
        Ok(round.read.iter().map(|(at, &before)| (*at, before, after.get(at).copied().unwrap_or(before))).collect())
    }
}
