//! Choices on secrets in each lane of a field, with no branch and no address that depends on one.

use crate::scan::{Aligned, scan};
use crate::select::mask;
use crate::{ConstantTime, Eight, EightLanes, LaneField, Select, rows};
use core::ops::{BitAnd, BitOr};
use polyradix_formulas::Array;

/// The most lanes that a field has.
pub const MOST_LANES: usize = 8;

/// A secret bit for each lane.
#[derive(Clone, Copy)]
pub struct Mask(pub(crate) u8);

impl Mask {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    /// The same bit in every lane.
    #[inline(always)]
    pub fn of(bit: bool) -> Self {
        Self(mask(bit) as u8)
    }

    #[inline(always)]
    pub fn from_fn(lanes: usize, bit: impl Fn(usize) -> bool) -> Self {
        Self((0..lanes).fold(0, |bits, lane| bits | mask(bit(lane)) as u8 & 1 << lane))
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A secret place in a table for each lane.
pub type Indices = [u64; MOST_LANES];

/// A field whose lanes may hold secrets. Its arithmetic and these operations are constant-time.
pub trait MaskedField: LaneField {
    fn zeros(&self, a: &Self::Elem) -> Mask;
    /// Takes into each element the lanes of its other that `mask` has.
    fn assign(&self, elements: &mut [Self::Elem], others: &[Self::Elem], mask: Mask);
    /// 1/a, where no lane is zero.
    fn inv_nonzero(&self, a: &Self::Elem) -> Self::Elem;
    /// Finds in each lane that lane of the entry with its index.
    fn scan<A: Array<Item = Self::Elem>>(&self, table: &[Aligned<A>], indices: &Indices, found: &mut A);

    /// The same in one table for all lanes, whose entry i is in the lane i mod LANES of `table[i / LANES]`.
    #[inline(always)]
    fn scan_shared<A: Array<Item = Self::Elem>>(&self, table: &[Aligned<A>], indices: &Indices, found: &mut A) {
        self.scan(table, indices, found);
    }

    /// Runs `work`, which must be inlined, with the vectors that move this field's elements fastest.
    #[inline(always)]
    fn with_vectors<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl<F: ConstantTime + LaneField> MaskedField for F {
    #[inline(always)]
    fn zeros(&self, a: &F::Elem) -> Mask {
        Mask(self.is_zero_secret(a).into())
    }

    #[inline(always)]
    fn assign(&self, elements: &mut [F::Elem], others: &[F::Elem], lanes: Mask) {
        let mask = mask(lanes.lane(0));
        elements.iter_mut().zip(others).for_each(|(element, other)| element.assign_masked(other, mask));
    }

    fn inv_nonzero(&self, a: &F::Elem) -> F::Elem {
        self.inv_secret(a)
    }

    #[inline(always)]
    fn scan<A: Array<Item = F::Elem>>(&self, table: &[Aligned<A>], indices: &Indices, found: &mut A) {
        scan(self.cpu(), table, indices[0] as usize, found);
    }
}

fn rows_of<A: Array<Item = Eight<L>>, const L: usize>(table: &[Aligned<A>]) -> &[rows::Row] {
    const { assert!(size_of::<Aligned<A>>() == size_of::<A>()) };
    // SAFETY: the wrapper adds nothing to an entry, which is aligned further already.
    Eight::rows(Array::flatten(unsafe { core::slice::from_raw_parts(table.as_ptr().cast::<A>(), table.len()) }))
}

impl<const L: usize> MaskedField for EightLanes<L> {
    fn zeros(&self, a: &Eight<L>) -> Mask {
        Mask(self.zero_lanes(a))
    }

    #[inline(always)]
    fn assign(&self, elements: &mut [Eight<L>], others: &[Eight<L>], mask: Mask) {
        rows::assign(self.cpu, Eight::rows_mut(elements), Eight::rows(others), mask.0);
    }

    fn inv_nonzero(&self, a: &Eight<L>) -> Eight<L> {
        self.inverse(a, true)
    }

    fn scan<A: Array<Item = Eight<L>>>(&self, table: &[Aligned<A>], indices: &Indices, found: &mut A) {
        rows::scan(self.cpu, rows_of(table), indices, Eight::rows_mut(found.as_mut()));
    }

    fn scan_shared<A: Array<Item = Eight<L>>>(&self, table: &[Aligned<A>], indices: &Indices, found: &mut A) {
        rows::permute(self.cpu, rows_of(table), indices, Eight::rows_mut(found.as_mut()));
    }

    #[inline(always)]
    fn with_vectors<R>(&self, work: impl FnOnce() -> R) -> R {
        self.cpu.on_lanes(work)
    }
}
