//! Vector instructions, each with the interval of every lane of its result.

use super::{BITS, Routine, avx512, twin};
use crate::Operand;
use crate::abi::{self, Entry, Literals};
use crate::bounds::{Overflow, Representation};
use crate::machine::{Address, Base, Effect, Location, Machine, Span, Use, Value};
use Use::{Defines, Register, RegisterOrMemory, Updates};

/// The largest limb.
pub const MASK: i128 = (1 << BITS) - 1;
/// The interval of a limb whose carry has been taken out.
pub const EXACT: [i128; 2] = [0, MASK];

/// What an instruction does to each lane of its result, from that lane of `a` and `b` and from its immediate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    /// b.
    Copy,
    /// The lanes of b, two bits of the immediate for each.
    Permute,
    Zero,
    Add,
    Sub,
    And,
    ShiftLeft,
    /// Repeating the sign.
    ShiftRight,
    /// The result so far, plus the low or the high 52 bits of the product of the low 52 bits of a and b.
    AddLow,
    AddHigh,
    /// Marks the lanes in which a and b share a bit, for [`Mask::Tested`].
    Test,
    /// Writes the first two lanes.
    StorePair,
    /// The subroutine for a product, or with an immediate of 1 for a square.
    Call,
    /// The start and the end of what is repeated.
    Repeat,
    Until,
}

/// The lanes that an instruction writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mask {
    All,
    Only(u8),
    /// These, and the others become 0.
    Zeroing(u8),
    Tested,
}

#[derive(Clone, Copy, Debug)]
pub struct Op {
    pub code: Opcode,
    pub mask: Mask,
    pub immediate: u8,
}

impl From<Opcode> for Op {
    fn from(code: Opcode) -> Self {
        Self { code, mask: Mask::All, immediate: 0 }
    }
}

/// One limb in each lane, with an interval that holds them all.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    pub value: Value,
    pub range: [i128; 2],
}

/// Σ limb·2^(52i) in each lane.
pub type Limbs = Vec<Limb>;

fn union([a, b]: [i128; 2], [c, d]: [i128; 2]) -> [i128; 2] {
    [a.min(c), b.max(d)]
}

pub struct Builder<'a> {
    pub r: &'a Representation,
    pub machine: Machine<Op>,
    pub lanes: usize,
    literals: &'a mut Literals,
    overflow: Option<Overflow>,
}

impl<'a> Builder<'a> {
    pub fn new(r: &'a Representation, literals: &'a mut Literals, lanes: usize) -> Self {
        // The frame starts with the arguments of a routine that calls.
        Self { r, machine: Machine::new(lanes, 8), lanes, literals, overflow: None }
    }

    pub fn limbs(&self) -> usize {
        self.r.width / BITS
    }

    /// Fails the routine unless `limb` lies within `range`.
    pub fn require(&mut self, limb: [i128; 2], range: [i128; 2]) {
        if union(limb, range) != range {
            self.overflow.get_or_insert(Overflow(format!("a limb within {limb:x?} must lie within {range:x?}")));
        }
    }

    /// Defines a limb. With `old`, that is what the lanes outside the mask keep, and what a product is added to.
    fn limb(&mut self, op: Op, old: Option<Limb>, inputs: &[Limb], range: [i128; 2]) -> Limb {
        self.require(range, [i64::MIN.into(), i64::MAX.into()]);
        let value = self.machine.value();
        let mut operands = vec![old.map_or(Defines(value), |old| Updates(old.value, value))];
        for (i, input) in inputs.iter().enumerate() {
            operands.push(if i + 1 == inputs.len() { RegisterOrMemory(input.value) } else { Register(input.value) });
        }
        self.machine.push(op, operands, Effect::None);
        let kept = old.map_or([0, 0], |old| old.range);
        Limb { value, range: if op.mask == Mask::All { range } else { union(range, kept) } }
    }

    /// The limbs of an element in memory, `step` words apart.
    pub fn load(&mut self, address: Address, step: usize, range: [i128; 2]) -> Limbs {
        let limb = |i| Limb { value: self.machine.held(Location::Memory(address.plus(i * step))), range };
        (0..self.r.width / BITS).map(limb).collect()
    }

    pub fn store(&mut self, address: Address, limbs: &[Limb], range: [i128; 2]) {
        for (i, limb) in limbs.iter().enumerate() {
            self.require(limb.range, range);
            self.machine.store(address.plus(i * self.lanes), limb.value);
        }
    }

    fn constant(offset: usize) -> Address {
        Address { span: Span::Word, ..Address::new(Base::Argument(Operand::Constants), offset) }
    }

    /// A row of the constants, in every lane.
    pub fn row(&mut self, row: usize) -> Limbs {
        self.load(Self::constant(row * abi::ROW), 1, EXACT)
    }

    /// k·p, for k ≥ 1.
    pub fn multiple(&mut self, k: u64) -> Limbs {
        assert!((1..=abi::MULTIPLES as u64).contains(&k), "the constants have no {k}p");
        self.row(abi::MODULUS + k as usize - 1)
    }

    pub fn literal(&mut self, word: i64) -> Limb {
        let address = Self::constant(self.literals.place(word as u64));
        Limb { value: self.machine.held(Location::Memory(address)), range: [word.into(); 2] }
    }

    pub fn zero(&mut self) -> Limb {
        self.limb(Opcode::Zero.into(), None, &[], [0, 0])
    }

    /// a ± b in the lanes of `mask`, and a in the others.
    pub fn add_in(&mut self, mask: Mask, subtract: bool, a: Limb, b: Limb) -> Limb {
        let ([lo, hi], [least, most]) = (a.range, b.range);
        let (code, range) =
            if subtract { (Opcode::Sub, [lo - most, hi - least]) } else { (Opcode::Add, [lo + least, hi + most]) };
        let op = Op { mask, ..code.into() };
        if mask == Mask::All { self.limb(op, None, &[a, b], range) } else { self.limb(op, Some(a), &[b], range) }
    }

    pub fn add(&mut self, a: Limb, b: Limb) -> Limb {
        self.add_in(Mask::All, false, a, b)
    }

    /// a + b, where either may be absent.
    pub fn sum(&mut self, a: Option<Limb>, b: Option<Limb>) -> Option<Limb> {
        a.zip(b).map(|(a, b)| self.add(a, b)).or(a).or(b)
    }

    /// The low bits of a.
    pub fn low_bits(&mut self, a: Limb, bits: usize) -> Limb {
        let mask = self.literal((1 << bits) - 1);
        self.limb(Opcode::And.into(), None, &[a, mask], [0, mask.range[1]])
    }

    pub fn shift_left(&mut self, a: Limb, bits: usize) -> Limb {
        self.limb(Op { immediate: bits as u8, ..Opcode::ShiftLeft.into() }, None, &[a], a.range.map(|end| end << bits))
    }

    pub fn shift_right(&mut self, mask: Mask, a: Limb, bits: usize) -> Limb {
        let op = Op { code: Opcode::ShiftRight, mask, immediate: bits as u8 };
        self.limb(op, (mask != Mask::All).then_some(a), &[a], a.range.map(|end| end >> bits))
    }

    /// Lane `order[i]` of a in each lane i, and 0 outside `keep`.
    pub fn permute(&mut self, a: Limb, order: Option<[usize; 4]>, keep: Option<u8>) -> Limb {
        let (code, mask) =
            (if order.is_some() { Opcode::Permute } else { Opcode::Copy }, keep.map_or(Mask::All, Mask::Zeroing));
        let immediate = order.iter().flatten().rfold(0, |bits, &lane| bits << 2 | lane as u8);
        if order.is_none() && keep.is_none() { a } else { self.limb(Op { code, mask, immediate }, None, &[a], a.range) }
    }

    /// `sum` plus a half of a·b, in the lanes of `mask`. A half that must be 0 costs nothing.
    pub fn add_product(&mut self, mask: Mask, high: bool, sum: Option<Limb>, a: Limb, b: Limb) -> Option<Limb> {
        let most = |limb: Limb| if limb.range[0] < 0 { MASK } else { limb.range[1].min(MASK) };
        let most = if high { (most(a) * most(b)) >> BITS } else { (most(a) * most(b)).min(MASK) };
        if most == 0 {
            return sum;
        }
        let (sum, code) = (sum.unwrap_or_else(|| self.zero()), if high { Opcode::AddHigh } else { Opcode::AddLow });
        Some(self.limb(Op { mask, ..code.into() }, Some(sum), &[a, b], [sum.range[0], sum.range[1] + most]))
    }

    /// Marks the lanes of `mask` in which `a` has a bit of `bits`.
    pub fn test(&mut self, mask: Mask, a: Limb, bits: i64) {
        let operands = vec![Register(a.value), RegisterOrMemory(self.literal(bits).value)];
        self.machine.push(Op { mask, ..Opcode::Test.into() }, operands, Effect::Order);
    }

    /// Each limb plus the carry of the one before. That stays behind as well, where a product ignores it.
    pub fn carried(&mut self, a: &[Limb]) -> Limbs {
        let mut out = a.to_vec();
        for i in 1..out.len() {
            if union(out[i - 1].range, EXACT) != EXACT {
                let carry = self.shift_right(Mask::All, out[i - 1], BITS);
                out[i] = self.add(out[i], carry);
            }
        }
        out
    }

    /// The limbs below 2^52 of a carried number that lies between 0 and a factor, so that its top limb is one already.
    pub fn exact(&mut self, carried: &[Limb]) -> Limbs {
        let is_exact = |i: usize| i + 1 == carried.len() || union(carried[i].range, EXACT) == EXACT;
        let limb =
            |i: usize| if is_exact(i) { Limb { range: EXACT, ..carried[i] } } else { self.low_bits(carried[i], BITS) };
        (0..carried.len()).map(limb).collect()
    }

    /// a/2 modulo p in the lanes of `mask`: a/2 rounded down, and (p + 1)/2 more if a is odd.
    pub fn half(&mut self, mask: Mask, a: &[Limb]) -> Limbs {
        self.test(mask, a[0], 1);
        let (bit, half) = (self.literal(1 << (BITS - 1)), self.row(abi::HALF));
        let limb = |i: usize| {
            let own = self.shift_right(mask, a[i], 1);
            let whole = a.get(i + 1).and_then(|&above| self.add_product(mask, false, Some(own), above, bit));
            self.add_in(Mask::Tested, false, whole.unwrap_or(own), half[i])
        };
        (0..a.len()).map(limb).collect()
    }

    /// Allocates the registers from `reserved` up, and writes the routine.
    pub fn finish(self, entry: Entry, reserved: usize) -> Result<Routine, Overflow> {
        self.overflow.map_or(Ok(()), Err)?;
        let listing = self.machine.allocate(&(reserved..32).collect::<Vec<_>>());
        let text = avx512::text(&listing, self.lanes, entry, self.literals);
        Ok(Routine { text, bytes: twin::bytes(&listing, self.lanes) })
    }
}
