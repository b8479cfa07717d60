//! Instructions on values that are each defined once, and their allocation to registers.
//!
//! The code is a straight line, so the allocator knows the future: it evicts the value whose next use is the furthest
//! (Belady). A value that memory already holds is dropped instead of spilled.

use crate::Operand;

/// A word or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub usize);

/// What an address is relative to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AddressBase {
    Argument(Operand),
    Frame,
}

/// How many words a load reads. Fewer than a register holds are repeated across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoadSpan {
    Whole,
    Word,
    Pair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub base: AddressBase,
    /// In words.
    pub offset: usize,
    pub span: LoadSpan,
}

impl Address {
    pub fn new(base: AddressBase, offset: usize) -> Self {
        Self { base, offset, span: LoadSpan::Whole }
    }

    pub fn plus(self, words: usize) -> Self {
        Self { offset: self.offset + words, ..self }
    }
}

/// How an instruction takes an operand.
#[derive(Clone, Copy, Debug)]
pub enum Use {
    Defines(Value),
    Register(Value),
    RegisterOrMemory(Value),
    /// Reads the first, and leaves the second in its register.
    Updates(Value, Value),
    At(Address),
}

/// What an instruction does besides defining values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideEffect {
    None,
    /// It matters to its neighbours, through the flags or a register that is not allocated.
    Order,
    /// The same, and its first two operands can change places.
    OrderCommuting,
    /// It calls a routine, which keeps no register.
    Call,
}

#[derive(Clone, Debug)]
pub enum Action<Op> {
    Op(Op),
    /// To the first operand from the second, of which at most one is in memory.
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Register(usize),
    Memory(Address),
}

struct Line<Op> {
    action: Action<Op>,
    operands: Vec<Use>,
    effect: SideEffect,
}

pub struct PlacedLine<Op> {
    pub action: Action<Op>,
    pub at: Vec<Location>,
}

/// Instructions with their operands in place.
pub struct Listing<Op> {
    pub lines: Vec<PlacedLine<Op>>,
    /// The words of stack that it needs.
    pub frame: usize,
}

/// Instructions before allocation.
pub struct Machine<Op> {
    lines: Vec<Line<Op>>,
    /// Where each value is at the start, unless an instruction defines it.
    homes: Vec<Option<Location>>,
    frame: usize,
    /// Words in a register.
    words: usize,
    /// Whether two neighbours in memory take one instruction to load.
    pub loads_pairs: bool,
}

impl<Op> Machine<Op> {
    /// For registers of this many words, with the first `reserved` words of the frame left alone.
    pub fn new(words: usize, reserved: usize) -> Self {
        Self { lines: Vec::new(), homes: Vec::new(), frame: reserved, words, loads_pairs: false }
    }

    pub fn value(&mut self) -> Value {
        self.homes.push(None);
        Value(self.homes.len() - 1)
    }

    /// The value that a place in memory, or a register that is not allocated, holds from now on.
    pub fn held(&mut self, home: Location) -> Value {
        self.homes.push(Some(home));
        Value(self.homes.len() - 1)
    }

    /// Room in the frame for this many registers.
    pub fn area(&mut self, registers: usize) -> Address {
        self.frame += registers * self.words;
        Address::new(AddressBase::Frame, self.frame - registers * self.words)
    }

    pub fn push(&mut self, op: Op, operands: Vec<Use>, effect: SideEffect) {
        self.lines.push(Line { action: Action::Op(op), operands, effect });
    }

    pub fn store(&mut self, address: Address, value: Value) {
        let operands = vec![Use::At(address), Use::Register(value)];
        self.lines.push(Line { action: Action::Move, operands, effect: SideEffect::Order });
    }

    fn reads(operands: &[Use]) -> impl Iterator<Item = Value> {
        operands.iter().filter_map(|operand| match *operand {
            Use::Register(value) | Use::RegisterOrMemory(value) | Use::Updates(value, _) => Some(value),
            Use::Defines(_) | Use::At(_) => None,
        })
    }

    /// Drops the instructions that nothing needs.
    fn prune(&mut self) {
        let mut needed = vec![false; self.homes.len()];
        self.lines.reverse();
        self.lines.retain(|Line { operands, effect, .. }| {
            let gives = |operand: &Use| matches!(*operand, Use::Defines(v) | Use::Updates(_, v) if needed[v.0]);
            let keep = *effect != SideEffect::None || operands.iter().any(gives);
            Self::reads(operands).filter(|_| keep).for_each(|value| needed[value.0] = true);
            keep
        });
        self.lines.reverse();
    }

    /// Whether anything is addressed through an argument.
    pub fn addresses(&self, operand: Operand) -> bool {
        let base = AddressBase::Argument(operand);
        self.lines.iter().any(|Line { operands, .. }| {
            let home = |value: Value| matches!(self.homes[value.0], Some(Location::Memory(at)) if at.base == base);
            Self::reads(operands).any(home) || operands.iter().any(|o| matches!(o, Use::At(at) if at.base == base))
        })
    }

    /// Places every operand, in these registers.
    pub fn allocate(mut self, registers: &[usize]) -> Listing<Op> {
        self.prune();
        let mut uses = vec![Vec::new(); self.homes.len()];
        for (i, Line { operands, .. }) in self.lines.iter().enumerate().rev() {
            Self::reads(operands).for_each(|value| uses[value.0].push(i));
        }
        let mut state = Allocator {
            listing: Listing { lines: Vec::new(), frame: self.frame },
            registers: registers.iter().map(|&register| RegisterState { register, held: None }).collect(),
            homes: self.homes,
            uses,
            spills: Vec::new(),
            words: self.words,
            loads_pairs: self.loads_pairs,
        };
        for (i, line) in self.lines.into_iter().enumerate() {
            state.place(i, line);
        }
        state.listing
    }
}

struct RegisterState {
    register: usize,
    held: Option<Value>,
}

struct SpillSlot {
    address: Address,
    /// The slot is free once nothing reads this.
    last: Value,
}

struct Allocator<Op> {
    listing: Listing<Op>,
    registers: Vec<RegisterState>,
    homes: Vec<Option<Location>>,
    /// The lines that have still to read each value, the last first.
    uses: Vec<Vec<usize>>,
    spills: Vec<SpillSlot>,
    words: usize,
    loads_pairs: bool,
}

impl<Op> Allocator<Op> {
    fn slot_of(&self, value: Value) -> Option<usize> {
        self.registers.iter().position(|state| state.held == Some(value))
    }

    fn location(&self, value: Value) -> Location {
        let register = self.slot_of(value).map(|slot| Location::Register(self.registers[slot].register));
        register.or(self.homes[value.0]).expect("a value is defined before it is read")
    }

    fn emit_move(&mut self, to: Location, from: Location) {
        self.listing.lines.push(PlacedLine { action: Action::Move, at: vec![to, from] });
    }

    fn evict(&mut self, slot: usize) {
        let RegisterState { register, held } = &mut self.registers[slot];
        let from = Location::Register(*register);
        let Some(value) = held.take().filter(|v| self.homes[v.0].is_none() && !self.uses[v.0].is_empty()) else {
            return;
        };
        let free = self.spills.iter().position(|spill| self.uses[spill.last.0].is_empty()).unwrap_or_else(|| {
            self.spills.push(SpillSlot { address: Address::new(AddressBase::Frame, self.listing.frame), last: value });
            self.listing.frame += self.words;
            self.spills.len() - 1
        });
        self.spills[free].last = value;
        self.homes[value.0] = Some(Location::Memory(self.spills[free].address));
        self.emit_move(Location::Memory(self.spills[free].address), from);
    }

    /// A register for `value`, other than those of the values in `busy`.
    fn take(&mut self, value: Value, busy: &[Value]) -> Location {
        let distance = |&slot: &usize| match self.registers[slot].held {
            None => Some((usize::MAX, std::cmp::Reverse(slot))),
            Some(held) if busy.contains(&held) => None,
            Some(held) => Some((self.uses[held.0].last().map_or(usize::MAX, |&line| line), std::cmp::Reverse(slot))),
        };
        let slot = (0..self.registers.len()).max_by_key(distance).expect("there are registers");
        self.evict(slot);
        self.registers[slot].held = Some(value);
        Location::Register(self.registers[slot].register)
    }

    fn load(&mut self, value: Value, busy: &[Value]) {
        if let from @ Location::Memory(address) = self.location(value) {
            let to = self.take(value, busy);
            self.emit_move(to, from);
            if self.loads_pairs {
                self.load_early(Value(value.0 + 1), address.plus(1), busy);
            }
        }
    }

    /// Loads a value now if it lies at this address, will be read, and a register is idle.
    fn load_early(&mut self, value: Value, address: Address, busy: &[Value]) {
        let (from, is_dead) = (Location::Memory(address), |value: Value| self.uses[value.0].is_empty());
        let is_wanted =
            self.homes.get(value.0) == Some(&Some(from)) && !is_dead(value) && self.slot_of(value).is_none();
        if is_wanted && self.registers.iter().any(|state| state.held.is_none_or(is_dead)) {
            let to = self.take(value, busy);
            self.emit_move(to, from);
        }
    }

    /// Whether the register of `value` is free after this line.
    fn dies(&self, value: Value, line: usize) -> bool {
        self.slot_of(value).is_some() && self.uses[value.0].first().is_none_or(|&last| last == line)
    }

    /// Rescues what is only in a place that is about to be written.
    fn vacate(&mut self, address: Address, busy: &[Value]) {
        for value in (0..self.homes.len()).map(Value) {
            if self.homes[value.0] == Some(Location::Memory(address)) && !self.uses[value.0].is_empty() {
                self.load(value, busy);
                self.homes[value.0] = None;
            }
        }
    }

    fn place(&mut self, line: usize, Line { action, mut operands, effect }: Line<Op>) {
        if let (SideEffect::OrderCommuting, [Use::Updates(a, _), Use::RegisterOrMemory(b), ..]) =
            (effect, &mut operands[..])
        {
            let in_memory = |value| self.slot_of(value).is_none();
            if !self.dies(*a, line) && (self.dies(*b, line) || in_memory(*b) && !in_memory(*a)) {
                std::mem::swap(a, b);
            }
        }
        if effect == SideEffect::Call {
            (0..self.registers.len()).for_each(|slot| self.evict(slot));
        }
        let mut busy: Vec<_> = Machine::<Op>::reads(&operands).collect();
        for operand in &operands {
            match *operand {
                Use::Register(value) => self.load(value, &busy),
                Use::RegisterOrMemory(value) => {
                    if let Location::Memory(Address { span: LoadSpan::Pair, .. }) = self.location(value) {
                        self.load(value, &busy);
                    }
                }
                Use::At(address @ Address { base: AddressBase::Argument(_), .. }) if matches!(action, Action::Move) => {
                    self.vacate(address, &busy);
                }
                _ => {}
            }
        }
        // An operand that is overwritten is copied first, unless this is its last use.
        for operand in &operands {
            if let Use::Updates(old, new) = *operand
                && !self.dies(old, line)
            {
                let from = self.location(old);
                let to = self.take(new, &busy);
                self.emit_move(to, from);
                busy.push(new);
            }
        }
        let mut locations: Vec<_> = (operands.iter())
            .map(|operand| match *operand {
                Use::Register(value) | Use::RegisterOrMemory(value) => Some(self.location(value)),
                Use::Updates(old, new) => Some(self.location(if self.slot_of(new).is_some() { new } else { old })),
                Use::At(address) => Some(Location::Memory(address)),
                Use::Defines(_) => None,
            })
            .collect();
        for operand in &operands {
            if let Use::Updates(old, new) = *operand
                && self.slot_of(new).is_none()
            {
                let slot = self.slot_of(old).expect("it dies in a register");
                self.registers[slot].held = Some(new);
                busy.push(new);
            }
        }
        if let (Action::Move, &[Use::At(address), Use::Register(value)]) = (&action, &operands[..])
            && address.base != AddressBase::Argument(Operand::Out)
        {
            self.homes[value.0].get_or_insert(Location::Memory(address));
        }
        // A result can take the register of an operand that dies here. Its spill slot must last until the line is out.
        let read: Vec<_> = Machine::<Op>::reads(&operands).collect();
        for &value in &read {
            if self.dies(value, line) {
                let slot = self.slot_of(value).expect("it dies in a register");
                self.registers[slot].held = None;
            }
        }
        for (operand, location) in operands.iter().zip(&mut locations) {
            if let Use::Defines(value) = *operand {
                *location = Some(self.take(value, &busy));
                busy.push(value);
            }
        }
        read.iter().for_each(|value| _ = self.uses[value.0].pop());
        self.listing.lines.push(PlacedLine { action, at: locations.into_iter().flatten().collect() });
    }
}
