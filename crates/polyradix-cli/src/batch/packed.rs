//! Files of packed scalars and points, read in waves of bounded size.

use super::formats::refuse_other_formats;
use crate::arguments::{file_length, is_stdin, open};
use crate::output::progress;
use anyhow::{Context, Result, bail, ensure};
use polyradix::{ByteOrderCheck, Curve, Points, Scalars};
use std::io::Read;
use std::path::{Path, PathBuf};
use zeroize::Zeroizing;

/// The most bytes of both files in a wave.
const WAVE_BYTES: usize = 32 << 20;

#[derive(clap::Args)]
pub struct PackedArgs {
    /// The file is not CSV, but big-endian scalars of one width, with nothing between them
    #[arg(long, conflicts_with = "hex")]
    pub packed: bool,
    /// With --packed: a point for each scalar, as x and then y, big-endian at the field's width
    #[arg(long, value_name = "FILE", requires = "packed", conflicts_with = "point")]
    points: Option<PathBuf>,
    /// With --packed: the bytes in a scalar [default: those of the curve's order]
    #[arg(long, value_name = "N", requires = "packed", value_parser = clap::value_parser!(u16).range(1..=2048))]
    scalar_bytes: Option<u16>,
}

/// A file of rows of one width.
struct Input<'p> {
    path: &'p Path,
    reader: Box<dyn Read>,
    width: usize,
}

impl<'p> Input<'p> {
    fn open(path: &'p Path, width: usize) -> Result<Self> {
        Ok(Self { reader: open(path).with_context(|| format!("cannot read {}", path.display()))?, path, width })
    }

    /// What `parse` makes of the next `rows`, or of all that are left. They start at the index `first`.
    fn read<T>(
        &mut self,
        first: usize,
        rows: usize,
        parse: impl FnOnce(Vec<u8>) -> Result<T, polyradix::Error>,
    ) -> Result<T> {
        let read = || {
            let mut bytes = Vec::with_capacity(rows * self.width);
            self.reader.by_ref().take((rows * self.width) as u64).read_to_end(&mut bytes)?;
            if first == 0 {
                refuse_other_formats(&bytes)?;
            }
            anyhow::Ok(parse(bytes)?)
        };
        read().with_context(|| self.path.display().to_string())
    }
}

impl PackedArgs {
    /// Passes up to `rows` scalars at a time to `work`, with their points if there is a file of those.
    pub fn each_wave(
        &self,
        path: &Path,
        curve: &Curve,
        rows: usize,
        threads: usize,
        mut work: impl FnMut(&Scalars, Option<&Points>) -> Result<()>,
    ) -> Result<()> {
        let scalar_bytes = self.scalar_bytes.map_or_else(|| curve.scalar_bytes(), usize::from);
        let point_bytes = 2 * curve.field_bytes();
        ensure!(
            !(is_stdin(path) && self.points.as_deref().is_some_and(is_stdin)),
            "only one of the two files can be stdin"
        );
        let (mut scalars, mut points) = (
            Input::open(path, scalar_bytes)?,
            self.points.as_deref().map(|path| Input::open(path, point_bytes)).transpose()?,
        );
        let (rows, bar) =
            (rows.min(WAVE_BYTES / (scalar_bytes + point_bytes)), progress(file_length(path)).with_message("0 rows"));
        let mut byte_order = ByteOrderCheck::new(curve, scalar_bytes);
        for first in (0..).step_by(rows) {
            let scalars = scalars.read(first, rows, |bytes| {
                byte_order.accept(&Scalars::from_bytes_at(Zeroizing::new(bytes), scalar_bytes, first)?)
            })?;
            let points = points
                .as_mut()
                .map(|file| file.read(first, rows, |bytes| Points::from_bytes_at(curve, bytes, first, threads)))
                .transpose()?;
            if let Some(count) = points.as_ref().map(Points::len).filter(|&count| count != scalars.len()) {
                let (short, index) =
                    (if count < scalars.len() { "points" } else { "scalars" }, first + count.min(scalars.len()));
                bail!(
                    "at index {index}: the {short} end first; a scalar is taken to have {} bytes, and a point {}",
                    scalar_bytes,
                    point_bytes
                );
            }
            work(&scalars, points.as_ref())?;
            bar.inc(scalars.as_bytes().len() as u64);
            bar.set_message(format!("{} rows", first + scalars.len()));
            if scalars.len() < rows {
                break;
            }
        }
        Ok(())
    }
}
