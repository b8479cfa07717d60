//! The tables that a secret's digits pick from. They are built and read in constant time, so their point may be secret too.

use super::plan::{Lookup, Plan};
use crate::group::{Group, Mask, MaybeAbsent};
use crate::kernels::{Aligned, Wiped};
use crate::limbs::Words;

/// P, 3P, …, (2^width − 1)P and, for a correction, 2P: once for all windows, or for each window times its power of 2.
pub struct Multiples<G: Group> {
    entries: Wiped<Aligned<G::Entry>>,
    /// The lanes in which each entry is the identity. It is empty where the plan has no gaps.
    absent: Wiped<Mask>,
    /// The elements of `entries` for one window.
    length: usize,
    /// Whether all lanes have one point, whose entries then fill the lanes of each element.
    is_shared: bool,
}

impl<G: Group> Multiples<G> {
    /// Room for the tables of so many windows.
    pub fn empty(plan: &Plan, windows: usize, is_shared: bool) -> Self {
        let length = plan.entries().div_ceil(if is_shared { G::LANES } else { 1 });
        let absent = Wiped::with_capacity(if plan.has_gaps { windows * length } else { 0 });
        Self { entries: Wiped::with_capacity(windows * length), absent, length, is_shared }
    }

    pub fn push(&mut self, plan: &Plan, p: MaybeAbsent<G::Entry>) {
        self.entries.push(Aligned(p.entry));
        if plan.has_gaps {
            self.absent.push(p.absent);
        }
    }

    /// Appends the table of P. Returns the lanes in which that is not to be used, since P is the identity or, with a plan that
    /// mends nothing, of a tiny order.
    #[inline(never)]
    pub fn push_table(&mut self, group: &G, plan: &Plan, p: &MaybeAbsent<G::Entry>) -> Mask {
        let (n, start) = ((1 << (plan.width - 1)) - 1, self.entries.len() + 1);
        self.push(plan, *p);
        let take = |entry| self.entries.push(Aligned(entry));
        if !plan.has_gaps
            && let Some(failed) = group.odd_multiples(&p.entry, n, plan.has_correction(), take)
        {
            self.entries[start..].reverse();
            return failed | p.absent;
        }
        let mut double = group.lift_or_identity(p);
        group.double(&mut double, 1);
        let (mut sums, mut sum) = (Wiped::with_capacity(n + 1), double);
        if plan.has_gaps {
            group.add_any_entry(&mut sum, p)
        } else {
            group.add_entry(&mut sum, 0, &p.entry)
        }
        sums.push(sum);
        group.cache(&mut double);
        for _ in 1..n {
            if plan.has_gaps {
                group.add(&mut sum, &double)
            } else {
                group.add_distinct(&mut sum, &double)
            }
            sums.push(sum);
        }
        sums.push(double);
        group.normalize(&sums[..plan.entries() - 1], |multiple| self.push(plan, multiple));
        p.absent
    }

    /// The same multiples of (βx, y).
    pub fn turned(&self, group: &G, beta: &Words) -> Self {
        let mut entries = Wiped::of(self.entries.iter().copied());
        group.turn(&mut entries, beta);
        Self { entries, absent: Wiped::of(self.absent.iter().copied()), ..*self }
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
