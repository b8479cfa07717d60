//! Merging a run into the CSV file. Machines differ, so a run must keep whatever it did not measure.

use super::Figure;
use std::error::Error;
use std::path::Path;

fn is_same_case(a: &Figure, b: &Figure) -> bool {
    a.machine == b.machine && a.section == b.section && a.curve == b.curve && a.job == b.job && a.kernels == b.kernels
}

/// A case is replaced whole, since its figures can change with the run: another peer may have been the fastest. It
/// keeps its place, so that the file's diff shows the new figures beside the old.
fn merged(old: Vec<Figure>, mut new: Vec<Figure>) -> Vec<Figure> {
    let measured = new.clone();
    let mut rows = Vec::new();
    for row in old {
        if measured.iter().any(|figure| is_same_case(figure, &row)) {
            rows.extend(new.extract_if(.., |figure| is_same_case(figure, &row)));
        } else {
            rows.push(row);
        }
    }
    rows.extend(new);
    rows
}

pub fn update(path: &Path, new: Vec<Figure>) -> Result<(), Box<dyn Error>> {
    let mut old = Vec::new();
    if path.try_exists()? {
        old = csv::Reader::from_path(path)?.deserialize().collect::<Result<_, _>>()?;
    }
    // The rows of other machines cannot be measured again here, so a write that fails must leave the old file.
    let draft = path.with_added_extension("draft");
    let mut writer = csv::Writer::from_path(&draft)?;
    for row in merged(old, new) {
        writer.serialize(row)?;
    }
    writer.flush()?;
    Ok(std::fs::rename(draft, path)?)
}
