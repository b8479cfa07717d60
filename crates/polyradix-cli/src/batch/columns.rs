//! What the columns of a batch file mean.

use super::records::Record;
use anyhow::{Result, bail, ensure};
use polyradix::text::{Radix, quoted};
use zeroize::Zeroizing;

pub const SWALLOWED: &str = "a quote is opened and not closed on its line, so that rows after it are part of one cell";

/// The cells of one row that matter.
pub struct Row {
    pub line: u64,
    pub k: Zeroizing<String>,
    /// x and y, an encoded point, or nothing.
    pub point: Vec<String>,
}

pub struct Columns {
    names: Vec<String>,
    k: usize,
    point: Vec<usize>,
    radix: Radix,
}

impl Columns {
    pub fn new(header: &Record, radix: Radix) -> Result<Self> {
        let names: Vec<_> = header.cells().map(|cell| cell.to_lowercase()).collect();
        let find = |name: &str| {
            ensure!(names.iter().filter(|&other| other == name).count() < 2, "the header has {name} twice");
            Ok(names.iter().position(|other| other == name))
        };
        let point = match (find("x")?, find("y")?, find("point")?) {
            (Some(x), Some(y), None) => vec![x, y],
            (None, None, Some(point)) => vec![point],
            (None, None, None) => {
                // Passing over columns like Qx and Qy would silently multiply the wrong point.
                let has_twin = |name: &String| name.contains('x') && names.contains(&name.replacen('x', "y", 1));
                let is_point =
                    |name: &String| name.split([' ', '_', '-']).any(|word| ["point", "points"].contains(&word));
                if let Some(name) = names.iter().find(|name| has_twin(name) || is_point(name)) {
                    bail!("the column {} looks like part of a point; name the columns x and y, or point", quoted(name));
                }
                vec![]
            }
            (_, _, Some(_)) => bail!("the header has both point and x or y; keep one form"),
            _ => bail!("the header has only one of x and y"),
        };
        let columns = Self { k: find("k")?.expect("a header is a record that has k"), names, point, radix };
        ensure!(columns.rows_within(header) == 0, SWALLOWED);
        Ok(columns)
    }

    pub fn has_point(&self) -> bool {
        !self.point.is_empty()
    }

    pub fn uses(&self, index: usize) -> bool {
        index == self.k || self.point.contains(&index)
    }

    /// How a message refers to a column.
    pub fn label(&self, index: usize) -> String {
        if self.names[index].is_empty() { (index + 1).to_string() } else { quoted(&self.names[index]) }
    }

    /// Whether a column is named for a digest, which nothing else tells from a coordinate.
    pub fn is_digest(&self, index: usize) -> bool {
        ["hash", "sha", "digest", "txid"].iter().any(|word| self.names[index].contains(word))
    }

    /// Whether these cells have a number under k, and something like one under each column of the point. Any of
    /// them may be a secret.
    pub fn could_be_row(&self, cells: &[impl AsRef<str>]) -> bool {
        let cell = |index: usize| cells.get(index).map_or("", AsRef::as_ref);
        let is_number = |text: &str| Radix::Hex.parse_secret(text).is_ok();
        let is_part = |text: &str| text.eq_ignore_ascii_case("infinity") || text.split([',', '(', ')']).any(is_number);
        self.radix.parse_secret(cell(self.k)).is_ok() && self.point.iter().all(|&i| is_part(cell(i)))
    }

    /// How many lines of a record would each be a row but for quotes. Two stray quotes make one note of all between.
    fn rows_within(&self, record: &Record) -> usize {
        let lines = if record.has_breaks() { record.unquoted(|index| self.uses(index)) } else { Vec::new() };
        lines.iter().filter(|cells| cells.len() > 1 && self.could_be_row(cells)).count()
    }

    pub fn row(&self, record: &Record) -> Result<Row> {
        ensure!(self.rows_within(record) < 2, SWALLOWED);
        let cells: Vec<_> = record.cells().collect();
        ensure!(
            cells.iter().skip(self.names.len()).all(|cell| cell.is_empty()),
            "the row has {} cells and the header {}; quote a cell that holds the separator, and do not group digits",
            cells.len(),
            self.names.len()
        );
        let cell = |&index: &usize| cells.get(index).map_or_else(String::new, |cell| cell.to_string());
        Ok(Row { line: record.line, k: cell(&self.k).into(), point: self.point.iter().map(cell).collect() })
    }
}
