//! `verify --batch`: one verdict for each row of a file. One thread reads a wave of rows while the others check the last.

mod columns;
mod keys;
mod names;
mod row;
mod tokens;

pub use keys::Keys;

use crate::arguments::{file_length, open};
use crate::batch::{Record, Records, header};
use crate::message::with_cures;
use crate::output::progress;
use crate::signing::{Armor, SchemeArgs};
use crate::threads::Pool;
use anyhow::{Context, Result, bail, ensure};
use columns::Columns;
use encoding_rs_io::DecodeReaderBytes;
use polyradix::{Algorithm, Error, Hash, Scheme, verify_mixed_batch};
use rayon::prelude::*;
use row::{Refusal, Row, Verdict};
use std::io::{Read, Write};
use std::path::Path;

/// The rows that are checked together, and the most bytes of input in a wave of such pieces.
const PIECE: usize = 2048;
const WAVE_BYTES: usize = 4 << 20;

/// What the command line says of every row.
pub struct Rules<'a> {
    pub scheme: Scheme,
    pub options: &'a SchemeArgs,
    pub armor: Armor,
    pub keys: Keys,
    /// Whether the file has tokens, and not CSV.
    pub has_tokens: bool,
}

impl Rules<'_> {
    /// The scheme of a row that may name its own algorithm and hash.
    fn scheme_with(&self, algorithm: Option<Algorithm>, hash: Option<Hash>) -> Result<Scheme> {
        if let Some((own, asked)) = algorithm.zip(self.options.algorithm).filter(|(own, asked)| own != asked) {
            bail!("the row has the algorithm {own}, and --algorithm is {asked}");
        }
        if let Some((own, asked)) = hash.zip(self.options.hash).filter(|(own, asked)| own != asked) {
            bail!("the row has the hash {own}, and --hash is {asked}");
        }
        let scheme = algorithm.into_iter().fold(self.scheme.clone(), Scheme::with_algorithm);
        Ok(hash.into_iter().fold(scheme, Scheme::with_hash))
    }
}

/// What the records of a file are.
enum Layout {
    Csv(Columns),
    Tokens,
}

/// The rows with each [`Verdict`].
#[derive(Default)]
pub struct Tally([usize; 4]);

/// Well-formed rows that do not verify.
#[derive(Debug)]
pub struct Refused(String);

impl std::fmt::Display for Refused {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl Tally {
    /// Nothing, if every row is valid.
    pub fn verdict(&self) -> Result<()> {
        let [valid, invalid, malformed, unsupported] = self.0;
        let more = if unsupported > 0 { format!(", {unsupported} unsupported") } else { String::new() };
        let summary = format!("not every row verifies: {valid} valid, {invalid} invalid, {malformed} malformed{more}");
        ensure!(malformed + unsupported == 0, summary);
        ensure!(invalid == 0, Refused(summary));
        ensure!(valid > 0, "the batch file has no rows");
        Ok(())
    }
}

/// Some records, and how the file ended if it did.
fn read_wave(records: &mut Records<impl Read>, rows: usize) -> (Vec<Record>, Option<Result<()>>) {
    let (mut wave, mut bytes) = (Vec::new(), 0);
    while wave.len() < rows && bytes < WAVE_BYTES {
        match records.next_of_any_length() {
            Ok(Some(record)) => bytes += wave.push_mut(record).bytes(),
            end => return (wave, Some(end.map(drop))),
        }
    }
    (wave, None)
}

/// The verdicts on some records as CSV, and their numbers.
fn check(records: &[Record], layout: &Layout, rules: &Rules) -> Result<(Vec<u8>, Tally)> {
    let mut known = rules.keys.for_piece();
    if let Layout::Csv(columns) = layout {
        known.read_ahead(records.iter().filter_map(|record| columns.key_cell(record, rules)).collect());
    }
    let read = |record| match layout {
        Layout::Csv(columns) => columns.row(record, rules, &mut known).map_err(Refusal::from),
        Layout::Tokens => tokens::row(record, rules, &mut known),
    };
    let rows: Vec<_> = records.iter().map(read).collect();
    let items = rows.iter().flatten().map(|row: &Row| (&*row.key, &*row.message, &*row.signature, &row.scheme));
    let mut verdicts = verify_mixed_batch(&items.collect::<Vec<_>>(), 1)?.into_iter();
    let (mut text, mut tally) = (csv::Writer::from_writer(Vec::new()), Tally::default());
    for (record, row) in records.iter().zip(rows) {
        let (verdict, reason) = match row.map(|row| (row, verdicts.next().expect("each row has one"))) {
            Ok((_, Ok(()))) => (Verdict::Valid, String::new()),
            Ok((row, Err(Error::Invalid(reason)))) => (Verdict::Invalid, with_cures(reason + row.hint())),
            Ok((_, Err(error))) => (Verdict::Malformed, with_cures(error.to_string())),
            Err(Refusal { verdict, reason }) => (verdict, with_cures(reason)),
        };
        tally.0[verdict as usize] += 1;
        text.write_record([&record.line.to_string(), verdict.name(), &reason])?;
    }
    Ok((text.into_inner()?, tally))
}

/// The records of a file, from its first row on.
fn open_rows(input: impl Read + 'static, rules: &Rules) -> Result<(header::Rest, Layout)> {
    if rules.has_tokens {
        return Ok((Records::lines(Box::new(DecodeReaderBytes::new(input)), tokens::SEPARATOR), Layout::Tokens));
    }
    let wanted = "signature, and one of message, message_hex and digest";
    let (records, header, titles) = header::open(input, "signature", wanted)?;
    let columns = Columns::new(&header, rules).with_context(|| format!("line {}", header.line))?;
    if let Some(row) = titles.iter().find(|title| columns.could_be_row(&title.cells().collect::<Vec<_>>())) {
        bail!("line {}: a row comes before the header, which is on line {}", row.line, header.line);
    }
    Ok((records, Layout::Csv(columns)))
}

pub fn run(path: &Path, rules: &Rules, threads: usize, tally: &mut Tally, out: &mut dyn Write) -> Result<()> {
    let input = open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let bar = progress(file_length(path)).with_message("0 rows");
    let (mut records, layout) = open_rows(bar.wrap_read(input), rules)?;
    writeln!(out, "line,verdict,reason")?;
    let pool = Pool::new(threads)?;
    let rows = 2 * PIECE * pool.current_num_threads();
    let mut next = Some(read_wave(&mut records, rows));
    while let Some((wave, end)) = next.take() {
        let (piece, mut results) = (wave.len().div_ceil(2 * pool.current_num_threads()).max(64), Vec::new());
        pool.in_place_scope(|scope| {
            scope.spawn(|_| results = wave.par_chunks(piece).map(|records| check(records, &layout, rules)).collect());
            next = end.is_none().then(|| read_wave(&mut records, rows));
        });
        for result in results {
            let (text, counts) = result?;
            out.write_all(&text).context("not every row was checked")?;
            tally.0.iter_mut().zip(counts.0).for_each(|(total, count)| *total += count);
        }
        bar.set_message(format!("{} rows", tally.0.iter().sum::<usize>()));
        end.transpose().context("not every row was checked")?;
    }
    Ok(())
}
