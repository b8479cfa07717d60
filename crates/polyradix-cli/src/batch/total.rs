//! A spreadsheet's line of totals. Where k is the only number it passes for a row, and would double a sum.
//!
//! The scalars may be secret, so they are added up without a branch. All that is made public is the verdict on a row
//! with a label.

use super::columns::{Columns, Row};
use super::records::Record;
use anyhow::{Result, ensure};
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs::mask;
use zeroize::Zeroizing;

const LABELS: [&str; 4] = ["total", "totals", "subtotal", "sum"];
/// The most digits that a spreadsheet adds up, after any zeros.
const DIGITS: usize = 19;

/// The scalars so far that are short enough for a spreadsheet to add up.
#[derive(Default)]
pub struct Total {
    sum: Zeroizing<i128>,
    rows: u64,
}

/// A number as a spreadsheet sees it.
struct Amount {
    /// Zero, unless it counts.
    value: i128,
    /// All ones if it is decimal and short.
    counts: u64,
}

impl Amount {
    fn read(text: &[u8]) -> Self {
        let has_sign = |sign| text.first().is_some_and(|&first| declassify(first == sign));
        let is_negative = has_sign(b'-');
        let digits = &text[usize::from(is_negative || has_sign(b'+'))..];
        let (zeros, digits) = digits.split_at(digits.len().saturating_sub(DIGITS));
        let (mut value, mut counts) = (0u64, mask(zeros.iter().fold(0, |any, byte| any | (byte ^ b'0')) == 0));
        for digit in digits.iter().map(|byte| byte.wrapping_sub(b'0')) {
            counts &= mask(digit < 10);
            value = value.wrapping_mul(10).wrapping_add(digit.into());
        }
        let value = i128::from(value & counts);
        Self {
            value: if is_negative { value.wrapping_neg() } else { value },
            counts: counts & mask(!digits.is_empty()),
        }
    }
}

fn is_label(cell: &str) -> bool {
    cell.to_lowercase().split([' ', ':']).any(|word| LABELS.contains(&word))
}

impl Total {
    /// Adds a row, unless it both says that it is a total and is one.
    pub fn add(&mut self, row: &Row, columns: &Columns, record: &Record) -> Result<()> {
        let k = Amount::read(row.k.as_bytes());
        let is_labelled = (0..record.len()).any(|index| !columns.uses(index) && is_label(&record.cell(index)));
        ensure!(
            !(is_labelled && declassify(k.counts & mask(self.rows >= 2) & mask(k.value == *self.sum) != 0)),
            "line {}: this is the total of the rows above; remove it, or label it otherwise if it is a row",
            row.line
        );
        *self.sum = self.sum.wrapping_add(k.value);
        self.rows = self.rows.wrapping_add(k.counts & 1);
        Ok(())
    }
}
