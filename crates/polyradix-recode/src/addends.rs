//! Entries of several tables, each at a power of one base, so that all share the multiplications by that base.

use crate::regular::{Digit, Windows};
use crate::{Base, naf};
use smallvec::SmallVec;

/// An entry times a power of the base, which is 2 or τ.
#[derive(Clone, Copy)]
pub struct Addend {
    /// The power.
    pub position: u32,
    /// The number of the table.
    pub table: usize,
    /// ±(2i + 1) for plus or minus the entry i. In a table of the odd multiples, that is the multiple.
    pub digit: i16,
}

impl Addend {
    /// The place of its entry in the table.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.digit.unsigned_abs()) / 2
    }
}

/// The terms of a sum, each in one word.
#[derive(Clone, Default)]
pub struct Addends(SmallVec<[u64; 96]>);

impl Addends {
    pub const MAX_ENTRIES: usize = 1 << 14;

    #[inline(always)]
    pub fn push(&mut self, Addend { position, table, digit }: Addend) {
        self.0.push(u64::from(position) << 32 | (table as u64) << 16 | u64::from(digit as u16));
    }

    /// Adds plus or minus an entry of a table.
    pub fn push_entry(&mut self, position: usize, table: usize, Digit { index, negative }: Digit) {
        let digit = (2 * index + 1) as i16;
        self.push(Addend { position: position as u32, table, digit: if negative { -digit } else { digit } });
    }

    /// Adds the window NAF of ±k·2^position, for a table with so many `entries` of P, 3P, 5P, ….
    #[inline(never)]
    pub fn push_naf(&mut self, (k, negative): (&[u64], bool), mut position: u32, table: usize, entries: usize) {
        for term in &naf::frac_wnaf(k, 2 * entries as u32 - 1).terms {
            position += u32::from(term.scale[Base::Two]);
            self.push(Addend { position, table, digit: if negative { -term.digit } else { term.digit } as i16 });
        }
    }

    /// Adds `count` windows of this width, and their correction.
    pub fn push_windows(&mut self, (windows, negative): (&Windows, bool), [width, count]: [usize; 2], table: usize) {
        let digits = (0..count).map(|i| (width * i, windows.digit(i)));
        for (position, digit) in digits.chain(windows.correction().map(|digit| (0, digit))) {
            self.push_entry(position, table, Digit { negative: digit.negative != negative, ..digit });
        }
    }

    #[inline(never)]
    fn sort(&mut self) {
        self.0.sort_unstable();
    }

    /// Them all, from the highest position down.
    #[inline(always)]
    pub fn descending(&mut self) -> impl Iterator<Item = Addend> {
        self.sort();
        let unpack = |&word: &u64| Addend {
            position: (word >> 32) as u32,
            table: usize::from((word >> 16) as u16),
            digit: word as i16,
        };
        self.0.iter().rev().map(unpack)
    }
}
