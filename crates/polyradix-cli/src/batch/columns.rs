//! What the columns of a batch file mean.

use super::records::Record;
use anyhow::{Result, bail, ensure};
use polyradix_engine::quoted;

/// The cells of one row that matter.
pub struct Row {
    pub line: u64,
    pub k: String,
    /// x and y, an encoded point, or nothing.
    pub point: Vec<String>,
}

pub struct Columns {
    width: usize,
    k: usize,
    point: Vec<usize>,
}

impl Columns {
    pub fn new(header: &Record) -> Result<Self> {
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
        Ok(Self { width: names.len(), k: find("k")?.expect("a header is a record that has k"), point })
    }

    pub fn has_point(&self) -> bool {
        !self.point.is_empty()
    }

    pub fn row(&self, record: &Record) -> Result<Row> {
        let cells: Vec<_> = record.cells().collect();
        ensure!(
            cells.iter().skip(self.width).all(|cell| cell.is_empty()),
            "the row has {} cells and the header {}; quote a cell that holds the separator, and do not group digits",
            cells.len(),
            self.width
        );
        let cell = |&index: &usize| cells.get(index).map_or_else(String::new, |cell| cell.to_string());
        Ok(Row { line: record.line, k: cell(&self.k), point: self.point.iter().map(cell).collect() })
    }
}
