//! Fixed windows of odd digits: the one loop for a secret and for the eight lanes of a batch.
//!
//! Every scalar takes the same steps, and nothing here branches on one.

use crate::kernels::{Lookup, PointKernel, SharedTable};
use crate::recode::regular::{Digit, Windows};
use alloc::vec::Vec;

/// The multiples of one point for each window: [`window_table`](crate::eval::window_table).
pub trait WindowTable<K: PointKernel> {
    /// The entry for each lane's digit, and whether that is an identity which the kernel cannot represent.
    fn entry(&self, kernel: &K, window: usize, digit: impl Fn(usize) -> (usize, bool)) -> (K::Entry, bool);
}

/// Tables that a lookup reads whole: one for each window, or one for all.
pub struct Scanned<E> {
    entries: Vec<E>,
    /// For each table, a bit for each entry that is absent.
    absent: Vec<u128>,
}

impl<E: Copy> Scanned<E> {
    /// One table, with no entry absent.
    pub fn whole(entries: Vec<E>) -> Self {
        Self { entries, absent: alloc::vec![0] }
    }

    /// From equally long tables. An entry that is absent is kept as `filler`.
    pub fn new<T: IntoIterator<Item = Option<E>>>(tables: impl IntoIterator<Item = T>, filler: E) -> Self {
        let mut all = Self { entries: Vec::new(), absent: Vec::new() };
        for table in tables {
            let mut absent = 0;
            for (i, entry) in table.into_iter().enumerate() {
                absent |= u128::from(entry.is_none()) << i;
                all.entries.push(entry.unwrap_or(filler));
            }
            all.absent.push(absent);
        }
        all
    }
}

impl<K: Lookup<[<K as PointKernel>::Entry]>> WindowTable<K> for Scanned<K::Entry> {
    #[inline(always)]
    fn entry(&self, kernel: &K, window: usize, digit: impl Fn(usize) -> (usize, bool)) -> (K::Entry, bool) {
        let (length, table) = (self.entries.len() / self.absent.len(), window.min(self.absent.len() - 1));
        // Which entries are absent is public, and nearly always none is.
        let is_absent =
            |index| (0..length).fold(false, |any, i| any | ((self.absent[table] >> i & 1 == 1) & (i == index)));
        let absent = self.absent[table] != 0 && is_absent(digit(0).0);
        (kernel.lookup(&self.entries[table * length..][..length], digit), absent)
    }
}

/// A table for each window, of this many entries, that all lanes share.
impl<K: Lookup<SharedTable<L>>, const L: usize> WindowTable<K> for (SharedTable<L>, usize) {
    #[inline(always)]
    fn entry(&self, kernel: &K, window: usize, digit: impl Fn(usize) -> (usize, bool)) -> (K::Entry, bool) {
        let placed = |(index, negative)| (window * self.1 + index, negative);
        (kernel.lookup(&self.0, |lane| placed(digit(lane))), false)
    }
}

/// One product of a sum: a table, and for each lane a magnitude and whether it is negative.
pub struct Term<'t, T> {
    pub table: &'t T,
    pub scalars: &'t [(Windows, bool)],
}

/// The order in which the windows are taken.
#[derive(Clone, Copy)]
pub enum Order {
    /// From the top, with this many doublings between them and one table for all.
    Horner(u32),
    /// From the bottom, with a table for each.
    Tabulated,
}

/// The sum of the terms, which have `count` windows each.
///
/// `step` is [`PointKernel::step`] or a stand-in. It is also told how many windows the sum has with this step, or
/// `None` for a last correction, and whether the entry is absent.
#[inline(always)]
pub fn evaluate<K: PointKernel, T: WindowTable<K>>(
    kernel: &K,
    terms: &[Term<T>],
    (count, order): (usize, Order),
    step: impl Fn(&mut K::Point, u32, &K::Entry, (Option<usize>, bool)),
) -> K::Point {
    let mut sum = None;
    for (i, (j, term)) in (0..=count).flat_map(|i| terms.iter().enumerate().map(move |term| (i, term))) {
        let (window, doublings) = match order {
            _ if i == count => (0, 0),
            Order::Horner(doublings) => (count - 1 - i, if j == 0 { doublings } else { 0 }),
            Order::Tabulated => (i, 0),
        };
        let digit = |lane: usize| {
            let (digits, minus) = &term.scalars[lane];
            let Digit { index, negative } = if i == count { digits.correction() } else { digits.digit(window) };
            (index, negative ^ minus)
        };
        let (entry, absent) = term.table.entry(kernel, window, digit);
        match &mut sum {
            Some(sum) => step(sum, doublings, &entry, ((i < count).then_some(i + 1), absent)),
            None => sum = Some(kernel.start(&entry, absent)),
        }
    }
    sum.expect("there is a window")
}
