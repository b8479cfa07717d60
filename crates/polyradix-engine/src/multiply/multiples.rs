//! The tables that a secret's digits pick from. They are built and read in constant time, so their point may be secret too.

use super::plan::{Lookup, Plan};
use crate::formulas::point::Z;
use crate::group::{Finish, Group, Mask, MaybeAbsent, OddMultiples};
use crate::kernels::{Aligned, WipedList};
use crate::limbs::Words;

/// P, 3P, …, (2^width − 1)P and, for a correction, 2P: once for all windows, or for each window times its power of 2.
///
/// Up to `FEW` entries take no heap.
pub struct Multiples<G: Group, const FEW: usize = 0> {
    entries: WipedList<Aligned<G::Entry>, FEW>,
    /// The lanes in which each entry is the identity. It is empty where the plan has no gaps.
    absent: WipedList<Mask, FEW>,
    /// The elements of `entries` for one window.
    length: usize,
    /// Whether all lanes have one point, whose entries then fill the lanes of each element.
    is_shared: bool,
}

impl<G: Group, const FEW: usize> Multiples<G, FEW> {
    /// Room for the tables of so many windows.
    #[inline(always)]
    pub fn empty(plan: &Plan, windows: usize, is_shared: bool) -> Self {
        let length = plan.entries().div_ceil(if is_shared { G::LANES } else { 1 });
        let absent = WipedList::with_capacity(if plan.has_gaps { windows * length } else { 0 });
        Self { entries: WipedList::with_capacity(windows * length), absent, length, is_shared }
    }

    pub fn push(&mut self, plan: &Plan, p: MaybeAbsent<G::Entry>) {
        self.entries.push(Aligned(p.entry));
        if plan.has_gaps {
            self.absent.push(p.absent);
        }
    }

    /// Appends the table of P. Its entries may be left on a common Z if nothing else is ever added to them.
    #[inline(never)]
    pub fn push_table(&mut self, group: &G, plan: &Plan, p: &G::Element, may_share_z: bool) -> Finish<G::Coordinate> {
        let table = OddMultiples { more: (1 << (plan.width - 1)) - 1, with_double: plan.has_correction(), may_share_z };
        let start = self.entries.len();
        if !plan.has_gaps
            && let Some(finish) = group.odd_multiples(p, table, |entry| self.entries.push(Aligned(entry)))
        {
            self.entries[start..].reverse();
            return finish;
        }
        Finish { cleared: self.push_sums(group, plan, p), shared_z: None }
    }

    /// The same by plain additions. Returns the lanes in which P is the identity.
    #[inline(never)]
    fn push_sums(&mut self, group: &G, plan: &Plan, p: &G::Element) -> Mask {
        let mut sums = WipedList::<_, FEW>::with_capacity(plan.entries());
        let (mut sum, mut double) = (*p, group.doubled(p));
        group.cache(&mut double);
        sums.push(sum);
        let mut entry = None;
        if !G::HAS_AFFINE_ENTRIES {
            group.normalize(&[double], |double| entry = Some(double.entry));
        }
        for _ in 1..1 << (plan.width - 1) {
            match &entry {
                Some(double) => group.add_entry(&mut sum, 0, double),
                None if plan.has_gaps => group.add(&mut sum, &double),
                None => group.add_distinct(&mut sum, &double),
            }
            sums.push(sum);
        }
        if plan.has_correction() {
            sums.push(double);
        }
        group.normalize(&sums, |multiple| self.push(plan, multiple));
        if G::IS_COMPLETE { Mask::NONE } else { group.is_zero(p, Z) }
    }

    /// The same multiples of (βx, y).
    pub fn turned(&self, group: &G, beta: &Words) -> Self {
        let mut entries = WipedList::of(self.entries.iter().copied());
        group.turn(&mut entries, beta);
        Self { entries, absent: WipedList::of(self.absent.iter().copied()), ..*self }
    }

    pub fn entries(&self) -> &[Aligned<G::Entry>] {
        &self.entries
    }

    /// Whether each window has a table of its own.
    pub fn has_each_window(&self) -> bool {
        self.entries.len() > self.length
    }

    /// Finds each lane's multiple, by reading the whole table of this window.
    #[inline(always)]
    pub fn look_up(&self, group: &G, window: usize, digit: &Lookup, found: &mut MaybeAbsent<G::Entry>) {
        let start = if self.has_each_window() { window * self.length } else { 0 };
        group.scan(&self.entries[start..][..self.length], self.is_shared, &digit.indices, &mut found.entry);
        group.negate_entry(&mut found.entry, digit.negative);
        found.absent = Mask::NONE;
        for (index, &absent) in (0..).zip(self.absent.get(start..start + self.length).unwrap_or_default()) {
            found.absent = found.absent | absent & Mask::from_fn(G::LANES, |lane| digit.indices[lane] == index);
        }
    }
}
