//! Points as results.

use super::print_json;
use anyhow::{Result, ensure};
use polyradix::{Curve, Layout, Point, PointCodec, Points};
use serde_json::Value;
use std::io::{IsTerminal, Write};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum PointFormat {
    Text,
    Json,
    Csv,
    Packed,
    Hex,
}

/// Writes the results of one command line.
pub struct PointWriter {
    format: PointFormat,
    layout: Layout,
    codec: PointCodec,
    /// Whether text has the standard encoding in place of coordinates, which no other program has for these groups.
    is_encoded: bool,
}

fn hex(point: &Point, layout: Layout) -> Result<String> {
    Ok(base16ct::lower::encode_string(&point.to_bytes_in(layout)?))
}

impl PointWriter {
    /// The layout is that of `Packed` and `Hex`. The other formats print plain coordinates, or an element of RFC 9496.
    pub fn new(curve: &Curve, format: PointFormat, layout: Layout) -> Result<Self> {
        Ok(Self { format, layout, codec: PointCodec::new(curve, layout)?, is_encoded: curve.is_quotient() })
    }

    /// Nothing, unless plain bytes would go to a terminal.
    pub fn check_stdout(&self) -> Result<()> {
        ensure!(
            self.format != PointFormat::Packed || !std::io::stdout().is_terminal(),
            "--format packed writes plain bytes; send them to a file"
        );
        Ok(())
    }

    /// What comes before the rows of a batch, if this format can write one.
    pub fn batch_header(&self) -> Result<&'static [u8]> {
        let Self { format, .. } = *self;
        ensure!(matches!(format, PointFormat::Csv | PointFormat::Packed), "a batch prints CSV only, or packed points");
        Ok(match format {
            PointFormat::Csv if self.is_encoded => b"point\n",
            PointFormat::Csv => b"x,y\n",
            _ => b"",
        })
    }

    /// Appends a point as a row of a batch.
    pub fn push_row(&self, point: &Point, bytes: &mut Vec<u8>) -> Result<()> {
        match self.format {
            PointFormat::Packed => self.codec.push(point, bytes)?,
            _ if self.is_encoded => writeln!(bytes, "{}", hex(point, Layout::Polyradix)?)?,
            _ => writeln!(bytes, "{point}")?,
        }
        Ok(())
    }

    /// Appends a row for each point.
    pub fn push_rows(&self, points: &Points, bytes: &mut Vec<u8>) -> Result<()> {
        if self.format == PointFormat::Packed {
            bytes.append(&mut self.codec.write(points)?);
            return Ok(());
        }
        (0..).map_while(|i| points.get(i)).try_for_each(|point| self.push_row(&point, bytes))
    }

    /// Prints a result that stands alone.
    pub fn print(&self, out: &mut dyn Write, point: &Point) -> Result<()> {
        match self.format {
            PointFormat::Hex => Ok(writeln!(out, "{}", hex(point, self.layout)?)?),
            PointFormat::Packed => {
                let mut row = Vec::with_capacity(self.codec.width());
                self.codec.push(point, &mut row)?;
                Ok(out.write_all(&row)?)
            }
            _ if self.is_encoded => print_fields(out, self.format, &[("point", &hex(point, Layout::Polyradix)?)]),
            _ => {
                let text = point.to_string();
                let (x, y) = text.split_once(',').expect("a point prints as X,Y");
                print_fields(out, self.format, &[("x", x), ("y", y)])
            }
        }
    }
}

/// Prints the named parts of one result as JSON, as CSV, or else as text.
pub fn print_fields(out: &mut dyn Write, format: PointFormat, fields: &[(&str, &str)]) -> Result<()> {
    match format {
        PointFormat::Json => print_json(out, &Value::from_iter(fields.iter().copied())),
        PointFormat::Csv => {
            let (names, values): (Vec<_>, Vec<_>) = fields.iter().copied().unzip();
            Ok(writeln!(out, "{}\n{}", names.join(","), values.join(","))?)
        }
        _ => Ok(fields.iter().try_for_each(|(name, value)| writeln!(out, "{name} = {value}"))?),
    }
}
