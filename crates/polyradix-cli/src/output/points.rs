//! Points as results.

use super::print_json;
use anyhow::{Result, ensure};
use polyradix::{Curve, Layout, Point, PointCodec, Points};
use serde_json::json;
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
}

impl PointWriter {
    /// The layout is that of `Packed` and `Hex`. The other formats print plain coordinates.
    pub fn new(curve: &Curve, format: PointFormat, layout: Layout) -> Result<Self> {
        Ok(Self { format, layout, codec: PointCodec::new(curve, layout)? })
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
        Ok(if format == PointFormat::Csv { b"x,y\n" } else { b"" })
    }

    /// Appends a point as a row of a batch.
    pub fn push_row(&self, point: &Point, bytes: &mut Vec<u8>) -> Result<()> {
        match self.format {
            PointFormat::Packed => self.codec.push(point, bytes)?,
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
        let text = point.to_string();
        let (x, y) = text.split_once(',').expect("a point prints as X,Y");
        match self.format {
            PointFormat::Text => Ok(writeln!(out, "x = {x}\ny = {y}")?),
            PointFormat::Json => print_json(out, &json!({"x": x, "y": y})),
            PointFormat::Csv => Ok(writeln!(out, "x,y\n{x},{y}")?),
            PointFormat::Hex => {
                Ok(writeln!(out, "{}", base16ct::lower::encode_string(&point.to_bytes_in(self.layout)?))?)
            }
            PointFormat::Packed => {
                let mut row = Vec::with_capacity(self.codec.width());
                self.codec.push(point, &mut row)?;
                Ok(out.write_all(&row)?)
            }
        }
    }
}
