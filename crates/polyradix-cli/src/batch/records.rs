//! The records of a batch file as people save it, in bounded memory and with true line numbers.

use anyhow::{Context, Result, ensure};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

pub const MAX_LINE: usize = 64 << 10;
/// The most bytes that are passed over to reach the end of a line that is too long.
const MAX_SKIPPED: usize = 64 << 20;

/// One line, or several if a quoted cell has line ends.
pub struct Record {
    pub line: u64,
    separator: u8,
    /// The cells, one after the other. Those beyond the limit are missing.
    text: Vec<u8>,
    cells: Vec<Cell>,
    /// The bytes of all cells and of the separators between them.
    length: usize,
}

struct Cell {
    end: usize,
    /// Whether all of it stood between quotes, which are gone. A cell that goes on after its closing quote is kept as
    /// the file has it.
    is_quoted: bool,
}

fn is_line_end(byte: &u8) -> bool {
    b"\r\n".contains(byte)
}

impl Record {
    /// The cells, each as [`Record::cell`] gives it.
    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// A cell, without spaces around it or the quotes that follow such a space. One beyond the last is empty.
    pub fn cell(&self, index: usize) -> Cow<'_, str> {
        fn bare(cell: &str) -> &str {
            let cell = cell.trim();
            cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
        }
        let cell = self.exact(index);
        str::from_utf8(cell).map_or_else(|_| String::from_utf8_lossy(cell), |text| bare(text).into())
    }

    /// A cell with its spaces, and with the line ends that the file has.
    pub fn exact(&self, index: usize) -> &[u8] {
        let Some(cell) = self.cells.get(index) else { return &[] };
        &self.text[index.checked_sub(1).map_or(0, |before| self.cells[before].end)..cell.end]
    }

    pub fn is_quoted(&self, index: usize) -> bool {
        self.cells.get(index).is_some_and(|cell| cell.is_quoted)
    }

    pub fn separator(&self) -> u8 {
        self.separator
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of::<Cell>() * self.len()
    }

    /// Nothing, if it is within the limit, and so whole.
    pub fn check_length(&self) -> Result<()> {
        ensure!(self.length <= MAX_LINE, "longer than the limit of 64 KiB");
        Ok(())
    }

    /// Whether a quoted cell goes on over several lines.
    pub fn has_breaks(&self) -> bool {
        self.text.iter().any(is_line_end)
    }

    /// The lines that there would be without quotes, each as its cells. Those cells stay whole that `is_whole` picks.
    pub fn unquoted(&self, is_whole: impl Fn(usize) -> bool) -> Vec<Vec<String>> {
        let separator = char::from(self.separator).to_string();
        let cell =
            |i| String::from_utf8_lossy(self.exact(i)).replace(['\r', '\n'], if is_whole(i) { " " } else { "\n" });
        let text = (0..self.len()).map(cell).collect::<Vec<_>>().join(&separator);
        text.lines()
            .map(|line| line.split(&separator).map(|cell| cell.trim_matches([' ', '"']).into()).collect())
            .collect()
    }

    /// A lone `""` is not blank: that is how a row is written whose one cell is empty.
    fn is_blank(&self) -> bool {
        let is_empty_row = self.len() == 1 && (self.is_quoted(0) || self.text.contains(&b'"'));
        self.length <= MAX_LINE && !is_empty_row && self.cells().all(|cell| cell.is_empty())
    }
}

/// Counts lines, whether they end in LF, CR or both.
struct Position {
    line: u64,
    after_return: bool,
}

impl Position {
    fn pass(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.after_return));
            self.after_return = byte == b'\r';
        }
    }
}

pub struct Records<R> {
    input: BufReader<R>,
    parser: Reader,
    position: Position,
    separator: u8,
    has_quoting: bool,
    /// The current cell as the file has it, and the parser's room for it.
    raw: Vec<u8>,
    parsed: Box<[u8]>,
}

impl<R: Read> Records<R> {
    pub fn new(input: R, separator: u8) -> Self {
        Self::with_quoting(input, separator, true)
    }

    /// Lines in which a quote is a character like any other. Only one with nothing but spaces is blank.
    pub fn lines(input: R, separator: u8) -> Self {
        Self::with_quoting(input, separator, false)
    }

    fn with_quoting(input: R, separator: u8, has_quoting: bool) -> Self {
        // The parser's default looks each byte up in a table, which would show the digits of a secret in the cache.
        let parser = ReaderBuilder::new().delimiter(separator).quoting(has_quoting).nfa(true).build();
        let (input, position) = (BufReader::new(input), Position { line: 1, after_return: false });
        let parsed = vec![0; input.capacity()].into();
        Self { input, parser, position, separator, has_quoting, raw: Vec::new(), parsed }
    }

    /// The next record that is not blank.
    pub fn next(&mut self) -> Result<Option<Record>> {
        let record = self.next_within(2 * MAX_LINE)?;
        record.iter().try_for_each(|record| record.check_length().with_context(|| format!("line {}", record.line)))?;
        Ok(record)
    }

    /// The same, but a line that is too long comes back cut, and the next one can still be read.
    pub fn next_of_any_length(&mut self) -> Result<Option<Record>> {
        self.next_within(MAX_SKIPPED)
    }

    fn next_within(&mut self, limit: usize) -> Result<Option<Record>> {
        while self.skip_line_ends()? {
            let (text, cells) = (Vec::with_capacity(256), Vec::with_capacity(8));
            let mut record = Record { line: self.position.line, separator: self.separator, text, cells, length: 0 };
            while self.read_cell(&mut record, limit)? {
                record.length += 1;
            }
            if !record.is_blank() || (!self.has_quoting && record.len() > 1) {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    /// Whether anything comes after them.
    fn skip_line_ends(&mut self) -> Result<bool> {
        loop {
            let input = self.input.fill_buf().context("cannot read the batch file")?;
            let count = input.iter().take_while(|byte| is_line_end(byte)).count();
            if count == 0 {
                return Ok(!input.is_empty());
            }
            self.position.pass(&input[..count]);
            self.input.consume(count);
        }
    }

    /// Appends a cell to a record of at most `limit` bytes, and returns whether another follows.
    fn read_cell(&mut self, record: &mut Record, limit: usize) -> Result<bool> {
        let (start, line) = (record.text.len(), record.line);
        let unclosed = || format!("line {line}: a quote is opened and not closed");
        self.raw.clear();
        let is_last = loop {
            let input = self.input.fill_buf().context("cannot read the batch file")?;
            // A line end of our own ends the file's last cell, unless a quote is open.
            let is_at_end = input.is_empty();
            let input = if is_at_end { b"\n" } else { input };
            let (result, read, written) = self.parser.read_field(input, &mut self.parsed);
            self.position.pass(&input[..read]);
            if record.length <= MAX_LINE {
                self.raw.extend(&input[..read]);
                record.text.extend(&self.parsed[..written]);
            }
            record.length += written;
            self.input.consume(if is_at_end { 0 } else { read });
            ensure!(
                record.length <= limit || self.position.line > line,
                "line {line}: longer than the limit of 64 KiB"
            );
            match result {
                ReadFieldResult::Field { record_end } => break record_end,
                _ => ensure!(!is_at_end && (self.position.line == line || record.length <= 2 * MAX_LINE), unclosed()),
            }
        };
        if record.length <= MAX_LINE {
            self.end_cell(record, start);
        }
        Ok(!is_last)
    }

    /// The parser joins whatever follows a closing quote to the cell, and so would read `"pay" 5` as `pay 5`.
    fn end_cell(&self, record: &mut Record, start: usize) {
        let raw = &self.raw[..self.raw.len() - 1];
        let mut is_quoted = self.has_quoting && raw.starts_with(b"\"");
        if is_quoted {
            let cell = &record.text[start..];
            let doubled = cell.iter().filter(|&&byte| byte == b'"').count();
            is_quoted = raw.ends_with(b"\"") && raw.len() == cell.len() + doubled + 2;
            if !is_quoted {
                record.text.splice(start.., raw.iter().copied());
            }
        }
        record.cells.push(Cell { end: record.text.len(), is_quoted });
    }
}
