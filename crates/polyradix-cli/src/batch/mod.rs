//! Batch files, read in waves of bounded size.

mod columns;
mod formats;
pub mod header;
mod packed;
pub mod products;
mod records;
mod strays;
mod total;

pub use columns::{Row, SWALLOWED};
pub use packed::PackedArgs;
pub use records::{Record, Records};

use crate::arguments::{RowArgs, file_length, open};
use crate::output::progress;
use anyhow::{Context, Result, bail, ensure};
use columns::Columns;
use indicatif::ProgressBar;
use polyradix::text::{Radix, SignedSecret};
use polyradix::{Curve, Layout, Point, Scalar};
use std::path::Path;
use strays::Strays;
use total::Total;

/// The most rows and bytes of input in a wave.
const WAVE_ROWS: usize = 8192;
const WAVE_BYTES: usize = 8 << 20;

/// Turns the cells of a row into a point and a scalar.
pub struct Parser {
    curve: Curve,
    /// The point for rows that have none.
    point: Option<Point>,
    radix: Radix,
    /// That of a cell which holds a whole point in hex.
    layout: Layout,
}

impl Parser {
    pub fn parse(&self, row: &Row) -> Result<(Point, Scalar)> {
        let k = self.radix.parse_scalar(&row.k).context("k")?;
        Ok((self.point_of(row)?, k))
    }

    /// The same in constant time, with no error that quotes the scalar.
    pub fn parse_secret(&self, row: &Row) -> Result<(Point, SignedSecret)> {
        let k = self.radix.parse_secret(&row.k).context("k")?;
        Ok((self.point_of(row)?, k.shortened(&self.curve)))
    }

    fn point_of(&self, row: &Row) -> Result<Point> {
        Ok(match &row.point[..] {
            [x, y] => self.radix.parse_coordinates(&self.curve, x, y)?,
            [point] => self.radix.parse_point_in(&self.curve, point, self.layout)?,
            _ => self.point.clone().expect("rows without a point have a default"),
        })
    }
}

/// A batch file whose header has been read.
pub struct Rows {
    records: header::Rest,
    columns: Columns,
    /// Only for a file without a point column.
    strays: Option<Strays>,
    total: Total,
    parser: Parser,
    bar: ProgressBar,
}

impl Rows {
    /// `point` is for rows that have none, in place of the generator.
    pub fn open(path: &Path, curve: &Curve, mut point: Option<Point>, args: &RowArgs) -> Result<Self> {
        let (radix, layout) = (args.radix(), args.layout());
        let input = open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let bar = progress(file_length(path)).with_message("0 rows");
        let wanted = "k, and either x and y, or point, or neither";
        let (records, header, titles) = header::open(bar.wrap_read(input), "k", wanted)?;
        let columns = Columns::new(&header, radix).with_context(|| format!("line {}", header.line))?;
        // One number may be a year. A scalar with its point is a row, and so are several, as when a file has been sorted.
        let rows: Vec<_> =
            titles.iter().filter(|title| columns.could_be_row(&title.cells().collect::<Vec<_>>())).collect();
        if rows.len() > usize::from(!columns.has_point()) {
            bail!("line {}: a row comes before the header, which is on line {}", rows[0].line, header.line);
        }
        let strays = (!columns.has_point()).then(|| Strays::new(curve));
        if columns.has_point() {
            ensure!(point.is_none(), "the file has its own points, so --point cannot be used");
        } else if point.is_none() {
            point = Some(curve.generator()?);
        }
        Ok(Self {
            records,
            columns,
            strays,
            total: Total::default(),
            parser: Parser { curve: curve.clone(), point, radix, layout },
            bar,
        })
    }

    /// Passes the rows to `work` in order, up to the first that cannot be read.
    pub fn each_wave(&mut self, mut work: impl FnMut(&Parser, &[Row]) -> Result<()>) -> Result<()> {
        let mut done = 0;
        loop {
            let (wave, stop) = self.read_wave();
            self.strays.iter().try_for_each(|strays| strays.check(&self.columns))?;
            work(&self.parser, &wave)?;
            done += wave.len();
            self.bar.set_message(format!("{done} rows"));
            if let Some(result) = stop {
                self.bar.finish_and_clear();
                return result;
            }
        }
    }

    /// Some rows, and how the file ended if it did.
    fn read_wave(&mut self) -> (Vec<Row>, Option<Result<()>>) {
        let (mut wave, mut bytes) = (Vec::new(), 0);
        while wave.len() < WAVE_ROWS && bytes < WAVE_BYTES {
            match self.read_row() {
                Ok(Some(row)) => {
                    bytes += row.k.len() + row.point.iter().map(String::len).sum::<usize>();
                    wave.push(row);
                }
                end => return (wave, Some(end.map(drop))),
            }
        }
        (wave, None)
    }

    fn read_row(&mut self) -> Result<Option<Row>> {
        let Some(record) = self.records.next()? else { return Ok(None) };
        let row = self.columns.row(&record).with_context(|| format!("line {}", record.line))?;
        self.total.add(&row, &self.columns, &record)?;
        if let Some(strays) = &mut self.strays {
            strays.see(&self.columns, &record);
        }
        Ok(Some(row))
    }
}
