//! Finding the header of a batch file, under whatever titles come first.

use super::columns::Columns;
use super::records::{MAX_LINE, Record, Records};
use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytes;
use std::io::{Cursor, Read};

const MAX_TITLES: usize = 100;

/// The records after the header, and the columns that it names.
pub fn open(input: impl Read + 'static, all_hex: bool) -> Result<(Records<Box<dyn Read>>, Columns)> {
    let (mut text, mut start) = (DecodeReaderBytes::new(input), Vec::new());
    text.by_ref().take(2 * MAX_LINE as u64).read_to_end(&mut start).context("cannot read the batch file")?;
    let header_under = |separator| Some((find(&mut Records::new(&start[..], separator)).ok()?.0.line, separator));
    let candidates = [b',', b';', b'\t', b'|'].into_iter().filter_map(header_under);
    let separator = candidates.min_by_key(|&(line, _)| line).map_or(b',', |(_, separator)| separator);

    let mut records = Records::new(Box::new(Cursor::new(start).chain(text)) as Box<dyn Read>, separator);
    let (header, titles) = find(&mut records)?;
    let columns = Columns::new(&header, all_hex).with_context(|| format!("line {}", header.line))?;
    // One number may be a year. A scalar with its point is a row, and so are several, as when a file has been sorted.
    let rows: Vec<_> = titles.iter().filter(|title| columns.could_be_row(&title.cells().collect::<Vec<_>>())).collect();
    if rows.len() > usize::from(!columns.has_point()) {
        bail!("line {}: a row comes before the header, which is on line {}", rows[0].line, header.line);
    }
    Ok((records, columns))
}

/// The first record with a cell `k`, and those before it.
fn find(records: &mut Records<impl Read>) -> Result<(Record, Vec<Record>)> {
    let mut titles = Vec::new();
    while titles.len() < MAX_TITLES
        && let Some(record) = records.next()?
    {
        if record.cells().any(|cell| cell.eq_ignore_ascii_case("k")) {
            return Ok((record, titles));
        }
        titles.push(record);
    }
    bail!(
        "line 1: the batch file needs a header with k, and either x and y, or point, or neither, separated by commas, \
         semicolons or tabs"
    )
}
