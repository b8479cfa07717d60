//! Files of packed scalars and points, read in waves of bounded size.

use super::formats::refuse_other_formats;
use crate::arguments::{RowArgs, file_length, is_stdin, open};
use crate::output::progress;
use anyhow::{Context, Result, bail, ensure};
use polyradix::{ByteOrderCheck, Curve, Layout, PointCodec, Points, ScalarCodec, Scalars};
use std::io::Read;
use std::path::{Path, PathBuf};
use zeroize::Zeroizing;

/// The most bytes of both files in a wave.
const WAVE_BYTES: usize = 32 << 20;

#[derive(clap::Args)]
pub struct PackedArgs {
    /// The file is not CSV, but scalars of one width with nothing between them, by default big-endian
    #[arg(long, conflicts_with = "hex")]
    pub packed: bool,
    /// With --packed: a point for each scalar, by default as x and then y, big-endian at the field's width
    #[arg(long, value_name = "FILE", requires = "packed", conflicts_with = "point")]
    points: Option<PathBuf>,
    /// With --packed: the bytes in a scalar [default: those of the curve's order]
    #[arg(long, value_name = "N", requires = "packed", value_parser = clap::value_parser!(u16).range(1..=2048))]
    scalar_bytes: Option<u16>,
    /// With --packed: another layout for the scalars than that of the points
    #[arg(long, value_name = "NAME", requires = "packed")]
    scalar_layout: Option<Layout>,
}

/// A file of rows of one width.
struct Input<'p> {
    path: &'p Path,
    reader: Box<dyn Read>,
    width: usize,
}

impl<'p> Input<'p> {
    /// The file from its first row on. Only a known length can confirm a vector's count, so a pipe must have none.
    fn open(path: &'p Path, layout: Layout, width: usize) -> Result<Self> {
        let at_first_row = || {
            let mut reader = open(path)?;
            if let Some(length) = file_length(path).filter(|length| length % width as u64 > 0) {
                let mut start = Zeroizing::new(Vec::with_capacity(16));
                open(path)?.take(8).read_to_end(&mut start)?;
                let prefix = layout.prefix_bytes(&start, length, width);
                reader.read_exact(&mut start[..prefix])?;
            }
            std::io::Result::Ok(reader)
        };
        Ok(Self { reader: at_first_row().with_context(|| format!("cannot read {}", path.display()))?, path, width })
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
        args: &RowArgs,
        mut work: impl FnMut(&Scalars, Option<&Points>) -> Result<()>,
    ) -> Result<()> {
        let (layout, threads) = (args.layout(), args.threads());
        let scalar_layout = self.scalar_layout.unwrap_or(layout);
        let point_codec = PointCodec::new(curve, layout)?;
        let scalar_codec = ScalarCodec::new(curve, scalar_layout, self.scalar_bytes.map(usize::from))
            .context("the scalars, whose layout --scalar-layout can name apart")?;
        let (scalar_bytes, point_bytes) = (scalar_codec.width(), point_codec.width());
        ensure!(
            !(is_stdin(path) && self.points.as_deref().is_some_and(is_stdin)),
            "only one of the two files can be stdin"
        );
        let (mut scalars, mut points) = (
            Input::open(path, scalar_layout, scalar_bytes)?,
            self.points.as_deref().map(|path| Input::open(path, layout, point_bytes)).transpose()?,
        );
        // A compressed point grows when it is read.
        let rows = rows.min(WAVE_BYTES / (scalar_bytes + point_bytes.max(2 * curve.field_bytes())));
        let bar = progress(file_length(path)).with_message("0 rows");
        let mut byte_order = ByteOrderCheck::new(curve, scalar_bytes);
        for first in (0..).step_by(rows) {
            let scalars = scalars
                .read(first, rows, |bytes| byte_order.accept(&scalar_codec.read_part(Zeroizing::new(bytes), first)?))?;
            let points = points
                .as_mut()
                .map(|file| file.read(first, rows, |bytes| point_codec.read_part(bytes, first, threads)))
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
