//! Vector instructions, each with the interval of every lane of its result.

use super::{BITS, Routine, avx512, twin};
use crate::Operand;
use crate::abi::{self, Entry, Literals};
use crate::bounds::{Overflow, Representation};
use crate::machine::{Address, AddressBase, LoadSpan, Location, Machine, SideEffect, Use, Value};
use Use::{Defines, Register, RegisterOrMemory, Updates};

/// The largest limb.
pub const MASK: i128 = (1 << BITS) - 1;
/// The interval of a limb whose carry has been taken out.
pub const EXACT: LimbRange = LimbRange { lo: 0, hi: MASK };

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
pub struct VectorOp {
    pub code: Opcode,
    pub mask: Mask,
    pub immediate: u8,
}

impl From<Opcode> for VectorOp {
    fn from(code: Opcode) -> Self {
        Self { code, mask: Mask::All, immediate: 0 }
    }
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimbRange {
    pub lo: i128,
    pub hi: i128,
}

impl LimbRange {
    pub const SIGNED_WORD: Self = Self { lo: i64::MIN as i128, hi: i64::MAX as i128 };

    fn only(value: i128) -> Self {
        Self { lo: value, hi: value }
    }

    fn union(self, other: Self) -> Self {
        Self { lo: self.lo.min(other.lo), hi: self.hi.max(other.hi) }
    }

    fn contains(self, other: Self) -> bool {
        self.lo <= other.lo && other.hi <= self.hi
    }
}

/// One limb in each lane, with an interval that holds them all.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    pub value: Value,
    pub range: LimbRange,
}

/// Σ limb·2^(52i) in each lane.
pub type VectorLimbs = Vec<Limb>;

pub struct VectorBuilder<'a> {
    pub r: &'a Representation,
    pub machine: Machine<VectorOp>,
    pub lanes: usize,
    literals: &'a mut Literals,
    overflow: Option<Overflow>,
}

impl<'a> VectorBuilder<'a> {
    pub fn new(r: &'a Representation, literals: &'a mut Literals, lanes: usize) -> Self {
        // The frame starts with the arguments of a routine that calls.
        Self { r, machine: Machine::new(lanes, 8), lanes, literals, overflow: None }
    }

    pub fn limbs(&self) -> usize {
        self.r.width / BITS
    }

    /// Fails the routine unless `limb` lies within `range`.
    pub fn require(&mut self, limb: LimbRange, range: LimbRange) {
        if !range.contains(limb) {
            self.overflow.get_or_insert(Overflow(format!("a limb within {limb:x?} must lie within {range:x?}")));
        }
    }

    /// Defines a limb. With `old`, that is what the lanes outside the mask keep, and what a product is added to.
    fn limb(&mut self, op: VectorOp, old: Option<Limb>, inputs: &[Limb], range: LimbRange) -> Limb {
        self.require(range, LimbRange::SIGNED_WORD);
        let value = self.machine.value();
        let mut operands = vec![old.map_or(Defines(value), |old| Updates(old.value, value))];
        for (i, input) in inputs.iter().enumerate() {
            operands.push(if i + 1 == inputs.len() { RegisterOrMemory(input.value) } else { Register(input.value) });
        }
        self.machine.push(op, operands, SideEffect::None);
        let kept = old.map_or(LimbRange::only(0), |old| old.range);
        Limb { value, range: if op.mask == Mask::All { range } else { range.union(kept) } }
    }

    /// The limbs of an element in memory, `step` words apart.
    pub fn load(&mut self, address: Address, step: usize, range: LimbRange) -> VectorLimbs {
        let limb = |i| Limb { value: self.machine.held(Location::Memory(address.plus(i * step))), range };
        (0..self.r.width / BITS).map(limb).collect()
    }

    pub fn store(&mut self, address: Address, limbs: &[Limb], range: LimbRange) {
        for (i, limb) in limbs.iter().enumerate() {
            self.require(limb.range, range);
            self.machine.store(address.plus(i * self.lanes), limb.value);
        }
    }

    fn constant(offset: usize) -> Address {
        Address { span: LoadSpan::Word, ..Address::new(AddressBase::Argument(Operand::Constants), offset) }
    }

    /// A row of the constants, in every lane.
    pub fn row(&mut self, row: usize) -> VectorLimbs {
        self.load(Self::constant(row * abi::ROW), 1, EXACT)
    }

    /// k·p, for k ≥ 1.
    pub fn multiple(&mut self, k: u64) -> VectorLimbs {
        assert!((1..=abi::MULTIPLES as u64).contains(&k), "the constants have no {k}p");
        self.row(abi::MODULUS + k as usize - 1)
    }

    pub fn literal(&mut self, word: i64) -> Limb {
        let address = Self::constant(self.literals.place(word as u64));
        Limb { value: self.machine.held(Location::Memory(address)), range: LimbRange::only(word.into()) }
    }

    pub fn zero(&mut self) -> Limb {
        self.limb(Opcode::Zero.into(), None, &[], LimbRange::only(0))
    }

    /// a ± b in the lanes of `mask`, and a in the others.
    pub fn add_in(&mut self, mask: Mask, subtract: bool, a: Limb, b: Limb) -> Limb {
        let (LimbRange { lo, hi }, LimbRange { lo: least, hi: most }) = (a.range, b.range);
        let (code, range) = if subtract {
            (Opcode::Sub, LimbRange { lo: lo - most, hi: hi - least })
        } else {
            (Opcode::Add, LimbRange { lo: lo + least, hi: hi + most })
        };
        let op = VectorOp { mask, ..code.into() };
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
        self.limb(Opcode::And.into(), None, &[a, mask], LimbRange { lo: 0, hi: mask.range.hi })
    }

    pub fn shift_left(&mut self, a: Limb, bits: usize) -> Limb {
        let range = LimbRange { lo: a.range.lo << bits, hi: a.range.hi << bits };
        self.limb(VectorOp { immediate: bits as u8, ..Opcode::ShiftLeft.into() }, None, &[a], range)
    }

    pub fn shift_right(&mut self, mask: Mask, a: Limb, bits: usize) -> Limb {
        let op = VectorOp { code: Opcode::ShiftRight, mask, immediate: bits as u8 };
        self.limb(
            op,
            (mask != Mask::All).then_some(a),
            &[a],
            LimbRange { lo: a.range.lo >> bits, hi: a.range.hi >> bits },
        )
    }

    /// Lane `order[i]` of a in each lane i, and 0 outside `keep`.
    pub fn permute(&mut self, a: Limb, order: Option<[usize; 4]>, keep: Option<u8>) -> Limb {
        let (code, mask) =
            (if order.is_some() { Opcode::Permute } else { Opcode::Copy }, keep.map_or(Mask::All, Mask::Zeroing));
        let immediate = order.iter().flatten().rfold(0, |bits, &lane| bits << 2 | lane as u8);
        if order.is_none() && keep.is_none() {
            a
        } else {
            self.limb(VectorOp { code, mask, immediate }, None, &[a], a.range)
        }
    }

    /// `sum` plus a half of a·b, in the lanes of `mask`. A half that must be 0 costs nothing.
    pub fn add_product(&mut self, mask: Mask, high: bool, sum: Option<Limb>, a: Limb, b: Limb) -> Option<Limb> {
        let most = |limb: Limb| if limb.range.lo < 0 { MASK } else { limb.range.hi.min(MASK) };
        let most = if high { (most(a) * most(b)) >> BITS } else { (most(a) * most(b)).min(MASK) };
        if most == 0 {
            return sum;
        }
        let (sum, code) = (sum.unwrap_or_else(|| self.zero()), if high { Opcode::AddHigh } else { Opcode::AddLow });
        Some(self.limb(
            VectorOp { mask, ..code.into() },
            Some(sum),
            &[a, b],
            LimbRange { hi: sum.range.hi + most, ..sum.range },
        ))
    }

    /// Marks the lanes of `mask` in which `a` has a bit of `bits`.
    pub fn test(&mut self, mask: Mask, a: Limb, bits: i64) {
        let operands = vec![Register(a.value), RegisterOrMemory(self.literal(bits).value)];
        self.machine.push(VectorOp { mask, ..Opcode::Test.into() }, operands, SideEffect::Order);
    }

    /// Each limb plus the carry of the one before. That stays behind as well, where a product ignores it.
    pub fn carried(&mut self, a: &[Limb]) -> VectorLimbs {
        let mut out = a.to_vec();
        for i in 1..out.len() {
            if !EXACT.contains(out[i - 1].range) {
                let carry = self.shift_right(Mask::All, out[i - 1], BITS);
                out[i] = self.add(out[i], carry);
            }
        }
        out
    }

    /// The limbs below 2^52 of a carried number that lies between 0 and a factor, so that its top limb is one already.
    pub fn exact(&mut self, carried: &[Limb]) -> VectorLimbs {
        let is_exact = |i: usize| i + 1 == carried.len() || EXACT.contains(carried[i].range);
        let limb =
            |i: usize| if is_exact(i) { Limb { range: EXACT, ..carried[i] } } else { self.low_bits(carried[i], BITS) };
        (0..carried.len()).map(limb).collect()
    }

    /// a/2 modulo p in the lanes of `mask`: a/2 rounded down, and (p + 1)/2 more if a is odd.
    pub fn half(&mut self, mask: Mask, a: &[Limb]) -> VectorLimbs {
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
