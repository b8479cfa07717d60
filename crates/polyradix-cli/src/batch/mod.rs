//! Batch files: rows are read in waves, multiplied on threads, and written in order.

mod columns;
mod records;

use crate::output::progress;
use anyhow::{Context, Error, Result, ensure};
use columns::{Columns, Row};
use polyradix::{Curve, Multiplier, Point, Scalar, internal};
use rayon::prelude::*;
use records::Records;
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// Rows in one thread's piece of a wave, and the most rows and bytes of input in a wave.
const PIECE: usize = 128;
const WAVE_ROWS: usize = 8192;
const WAVE_BYTES: usize = 8 << 20;

pub struct Job<'a> {
    pub curve: &'a Curve,
    pub multiplier: &'a Multiplier,
    /// The point for rows that have none, if not the generator.
    pub point: Option<Point>,
    pub all_hex: bool,
}

impl Job<'_> {
    /// Writes the product of each row of `path`, up to the first bad one. 0 threads means one for each core.
    pub fn run(mut self, path: &Path, threads: usize, out: &mut dyn Write) -> Result<()> {
        let (input, length): (Box<dyn Read>, _) = if path.as_os_str() == "-" {
            (Box::new(io::stdin()), None)
        } else {
            let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
            let length = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
            (Box::new(file), length)
        };
        let bar = progress(length).with_message("0 rows");
        let (mut records, header) = Records::open(bar.wrap_read(input))?;
        let columns = Columns::new(&header).with_context(|| format!("line {}", header.line))?;
        if columns.has_point() {
            ensure!(self.point.is_none(), "the file has its own points, so --point cannot be used");
        } else if self.point.is_none() {
            self.point = Some(self.curve.generator()?);
        }

        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        writeln!(out, "x,y")?;
        let mut done = 0;
        loop {
            let (wave, stop) = read_wave(&mut records, &columns);
            let pieces: Vec<_> = pool.install(|| wave.par_chunks(PIECE).map(|piece| self.multiply(piece)).collect());
            for (text, error) in pieces {
                out.write_all(text.as_bytes())?;
                error.map_or(Ok(()), Err)?;
            }
            done += wave.len();
            bar.set_message(format!("{done} rows"));
            if let Some(result) = stop {
                return result;
            }
        }
    }

    fn parse(&self, row: &Row) -> Result<(Point, Scalar)> {
        let k = internal::read_scalar(&row.k, self.all_hex).context("k")?;
        let point = match &row.point[..] {
            [x, y] => internal::read_coordinates(self.curve, x, y, self.all_hex)?,
            [point] => internal::read_point(self.curve, point, self.all_hex)?,
            _ => self.point.clone().expect("rows without a point have a default"),
        };
        Ok((point, k))
    }

    /// The output of the rows before the first bad one, and what is wrong with that.
    fn multiply(&self, rows: &[Row]) -> (String, Option<Error>) {
        let parsed = rows.iter().map(|row| self.parse(row)).collect::<Result<Vec<_>>>();
        match parsed.and_then(|jobs| Ok(self.multiplier.mul_batch_vartime(&jobs)?)) {
            Ok(products) => {
                let mut text = String::new();
                products.iter().for_each(|product| writeln!(text, "{product}").expect("a string takes any text"));
                (text, None)
            }
            Err(error) if rows.len() == 1 => (String::new(), Some(error.context(format!("line {}", rows[0].line)))),
            Err(_) => {
                let (first, second) = rows.split_at(rows.len() / 2);
                let (text, error) = self.multiply(first);
                let (rest, error) = if error.is_some() { (String::new(), error) } else { self.multiply(second) };
                (text + &rest, error)
            }
        }
    }
}

/// Some rows, and how the file ended if it did.
fn read_wave(records: &mut Records<impl Read>, columns: &Columns) -> (Vec<Row>, Option<Result<()>>) {
    let (mut wave, mut bytes) = (Vec::new(), 0);
    while wave.len() < WAVE_ROWS && bytes < WAVE_BYTES {
        let row = records.next().and_then(|record| {
            record.map(|record| columns.row(&record).with_context(|| format!("line {}", record.line))).transpose()
        });
        match row {
            Ok(Some(row)) => {
                bytes += row.k.len() + row.point.iter().map(String::len).sum::<usize>();
                wave.push(row);
            }
            end => return (wave, Some(end.map(drop))),
        }
    }
    (wave, None)
}
