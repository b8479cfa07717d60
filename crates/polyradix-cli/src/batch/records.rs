//! The records of a batch file as people save it, in bounded memory and with true line numbers.

use anyhow::{Context, Result, ensure};
use csv::{ByteRecord, ReaderBuilder};
use std::borrow::Cow;
use std::io::{self, Chain, Read};

pub const MAX_LINE: usize = 64 << 10;
/// A last line of our own. An unclosed quote swallows it, with every row between.
const END: &[u8] = b"\n\0end\0\n";

/// A record that is not blank.
pub struct Record {
    pub line: u64,
    cells: ByteRecord,
    separator: u8,
}

impl Record {
    /// The cells, without spaces around them or the quotes that follow such a space.
    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        fn bare(cell: &str) -> &str {
            let cell = cell.trim();
            cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
        }
        self.cells.iter().map(|cell| match String::from_utf8_lossy(cell) {
            Cow::Borrowed(text) => bare(text).into(),
            owned => owned,
        })
    }

    /// Whether a quoted cell goes on over several lines.
    pub fn has_breaks(&self) -> bool {
        self.cells.as_slice().contains(&b'\n')
    }

    /// The lines that there would be without quotes, each as its cells. Those cells stay whole that `is_whole` picks.
    pub fn unquoted(&self, is_whole: impl Fn(usize) -> bool) -> Vec<Vec<String>> {
        let separator = char::from(self.separator).to_string();
        let cell = |(i, cell)| String::from_utf8_lossy(cell).replace('\n', if is_whole(i) { " " } else { "\n" });
        let text = self.cells.iter().enumerate().map(cell).collect::<Vec<_>>().join(&separator);
        text.lines()
            .map(|line| line.split(&separator).map(|cell| cell.trim_matches([' ', '"']).into()).collect())
            .collect()
    }
}

/// Makes every line end `\n`, and ends the input early when one record has taken its allowance.
struct Lines<R> {
    input: R,
    after_return: bool,
    allowance: usize,
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 && self.allowance > 0 {
            let count = self.input.read(buffer)?;
            if count == 0 {
                break;
            }
            for i in 0..count {
                let byte = buffer[i];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
        }
        // Blank lines between records count against no record.
        self.allowance = self.allowance.saturating_sub(kept * usize::from(buffer[..kept].iter().any(|&b| b != b'\n')));
        Ok(kept)
    }
}

pub struct Records<R> {
    reader: csv::Reader<Lines<Chain<R, &'static [u8]>>>,
    separator: u8,
}

impl<R: Read> Records<R> {
    pub fn new(input: R, separator: u8) -> Self {
        let lines = Lines { input: input.chain(END), after_return: false, allowance: 0 };
        Self {
            reader: ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(lines),
            separator,
        }
    }

    /// The next record that is not blank. A lone `""` is not: that is how a row is written whose one cell is empty.
    pub fn next(&mut self) -> Result<Option<Record>> {
        let mut record = Record { line: 0, cells: ByteRecord::with_capacity(256, 4), separator: self.separator };
        loop {
            self.reader.get_mut().allowance = 2 * MAX_LINE;
            let start = self.reader.position().clone();
            let more = self.reader.read_byte_record(&mut record.cells).context("cannot read the batch file")?;
            let (bytes, end) = (record.cells.as_slice(), self.reader.position());
            if !more || bytes == END.trim_ascii() {
                return Ok(None);
            }
            let cut_short = self.reader.get_ref().allowance == 0 || bytes.ends_with(END);
            let breaks = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
            record.line = end.line() - breaks - u64::from(!cut_short);
            ensure!(!(cut_short && breaks > 0), "line {}: a quote is opened and not closed", record.line);
            let length = bytes.len() + record.cells.len() - 1;
            ensure!(!cut_short && length <= MAX_LINE, "line {}: longer than the limit of 64 KiB", record.line);
            // All that the reader drops, beside separators and the ends of lines, is quotes.
            let is_quoted = end.byte() - start.byte() + breaks > length as u64 + end.line() - start.line();
            if record.cells().any(|cell| !cell.is_empty())
                || (record.cells.len() == 1 && (is_quoted || bytes.contains(&b'"')))
            {
                return Ok(Some(record));
            }
        }
    }
}
