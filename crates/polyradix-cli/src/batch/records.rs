//! The records of a batch file as people save it, in bounded memory and with true line numbers.

use anyhow::{Context, Result, bail, ensure};
use csv::{ByteRecord, ReaderBuilder};
use encoding_rs_io::DecodeReaderBytes;
use std::borrow::Cow;
use std::io::{self, Chain, Cursor, Read};

const MAX_LINE: usize = 64 << 10;
/// A last line of our own. An unclosed quote swallows it, with every row between.
const END: &[u8] = b"\n\0end\0\n";

/// A record that is not blank.
pub struct Record {
    pub line: u64,
    cells: ByteRecord,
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

    fn is_header(&self) -> bool {
        self.cells().any(|cell| cell.eq_ignore_ascii_case("k"))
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
}

pub type Decoded<R> = Chain<Cursor<Vec<u8>>, DecodeReaderBytes<R, Vec<u8>>>;

impl<R: Read> Records<Decoded<R>> {
    /// The records after the header, and the header: the first record with a cell `k`.
    pub fn open(input: R) -> Result<(Self, Record)> {
        let (mut text, mut start) = (DecodeReaderBytes::new(input), Vec::new());
        text.by_ref().take(2 * MAX_LINE as u64).read_to_end(&mut start).context("cannot read the batch file")?;
        let header_under = |separator| Some((Records::new(&start[..], separator).header().ok()?, separator));
        let candidates = [b',', b';', b'\t', b'|'].into_iter().filter_map(header_under);
        let separator = candidates.min_by_key(|(header, _)| header.line).map_or(b',', |(_, separator)| separator);
        let mut records = Self::new(Cursor::new(start).chain(text), separator);
        let header = records.header()?;
        Ok((records, header))
    }
}

impl<R: Read> Records<R> {
    fn new(input: R, separator: u8) -> Self {
        let lines = Lines { input: input.chain(END), after_return: false, allowance: 0 };
        Self { reader: ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(lines) }
    }

    /// Passes over titles, but not over anything that could be a row.
    fn header(&mut self) -> Result<Record> {
        const WANTED: &str = "a header with k, and either x and y, or point, or neither";
        for _ in 0..100 {
            let Some(record) = self.next()? else { break };
            if record.is_header() {
                return Ok(record);
            }
            let is_number = |cell: Cow<str>| cell.parse::<polyradix::Scalar>().is_ok();
            ensure!(!record.cells().take(1).any(is_number), "line {}: a row comes before {WANTED}", record.line);
        }
        bail!("line 1: the batch file needs {WANTED}, separated by commas, semicolons or tabs")
    }

    /// The next record that is not blank.
    pub fn next(&mut self) -> Result<Option<Record>> {
        let mut record = Record { line: 0, cells: ByteRecord::with_capacity(256, 4) };
        while record.cells().all(|cell| cell.is_empty()) {
            self.reader.get_mut().allowance = 2 * MAX_LINE;
            let more = self.reader.read_byte_record(&mut record.cells).context("cannot read the batch file")?;
            let bytes = record.cells.as_slice();
            if !more || bytes == END.trim_ascii() {
                return Ok(None);
            }
            let cut_short = self.reader.get_ref().allowance == 0 || bytes.ends_with(END);
            let breaks = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
            record.line = self.reader.position().line() - breaks - u64::from(!cut_short);
            ensure!(!(cut_short && breaks > 0), "line {}: a quote is opened and not closed", record.line);
            let length = bytes.len() + record.cells.len() - 1;
            ensure!(!cut_short && length <= MAX_LINE, "line {}: longer than the limit of 64 KiB", record.line);
        }
        Ok(Some(record))
    }
}
