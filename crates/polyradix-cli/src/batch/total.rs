//! A spreadsheet's line of totals. Where k is the only number it passes for a row, and would double a sum.

use super::columns::Row;
use super::records::Record;
use anyhow::{Result, ensure};

const LABELS: [&str; 4] = ["total", "totals", "subtotal", "sum"];

/// The scalars so far that are short enough for a spreadsheet to add up.
#[derive(Default)]
pub struct Total {
    sum: i128,
    rows: u64,
}

impl Total {
    /// Adds a row, unless it both says that it is a total and is one.
    pub fn add(&mut self, row: &Row, record: &Record) -> Result<()> {
        let Ok(k) = row.k.parse::<i64>().map(i128::from) else { return Ok(()) };
        let is_label = |cell: &str| cell.to_lowercase().split([' ', ':']).any(|word| LABELS.contains(&word));
        ensure!(
            self.rows < 2 || k != self.sum || !record.cells().any(|cell| is_label(&cell)),
            "line {}: this is the total of the rows above; remove it, or label it otherwise if it is a row",
            row.line
        );
        (self.sum, self.rows) = (self.sum + k, self.rows + 1);
        Ok(())
    }
}
