//! Arrays of points in any layout, to and from layout 1.

use super::points::LayoutOne;
use super::{Points, check_whole_rows, diagnosis};
use crate::encoding::point_format::PointFormat;
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::{Curve, Error, Layout, Point};
use alloc::format;
use alloc::vec::Vec;
use core::fmt;

/// Long enough to fill the lanes many times over, and short enough for its points to stay in the cache.
const PIECE: PieceSize = PieceSize { least: 256, most: 1024 };

/// Reads and writes the points of one curve in one [`Layout`], a piece at a time if they are a stream.
///
/// ```
/// use polyradix::{Curve, Layout, PointCodec};
///
/// let g = Curve::named("BLS12-381")?.generator()?;
/// let (codec, mut file) = (PointCodec::new(g.curve(), Layout::BlstCompressed)?, Vec::new());
/// codec.push(&g, &mut file)?;
/// assert_eq!((codec.width(), file[0]), (48, 0x97));
/// assert_eq!(codec.read_part(file, 0, 1)?.get(0), Some(g));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct PointCodec {
    curve: Curve,
    layout: Layout,
    /// None for layout 1, whose bytes are kept as they are.
    format: Option<PointFormat>,
}

impl PointCodec {
    /// The codec, unless the layout's library lacks the curve.
    pub fn new(curve: &Curve, layout: Layout) -> Result<Self, Error> {
        layout.check_curve(curve)?;
        Ok(Self { curve: curve.clone(), layout, format: PointFormat::of(curve, layout) })
    }

    /// The bytes in a row.
    pub fn width(&self) -> usize {
        self.format.as_ref().map_or(2 * self.curve.field_bytes(), |format| format.width)
    }

    /// The points of a whole array, which may [begin with its count](Layout::prefix_bytes). Each is checked to lie on the
    /// curve, on this many threads; 0 is one for each core. An error names the index of the first that does not.
    pub fn read(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static, threads: usize) -> Result<Points, Error> {
        match &self.format {
            Some(format) => self.convert_all(format, bytes.as_ref(), threads),
            None => Points::from_bytes_at(&self.curve, bytes, 0, threads),
        }
    }

    /// The same for some rows of a longer array, with no count before them. An error counts its index from `first`.
    pub fn read_part(
        &self,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        first: usize,
        threads: usize,
    ) -> Result<Points, Error> {
        match &self.format {
            Some(format) => {
                let points = self.convert(format, bytes.as_ref(), first, threads);
                points.map_err(|error| diagnosis::with_advice(error, &self.curve, self.layout, bytes.as_ref(), first))
            }
            None => Points::from_bytes_at(&self.curve, bytes, first, threads),
        }
    }

    fn convert_all(&self, format: &PointFormat, bytes: &[u8], threads: usize) -> Result<Points, Error> {
        let rows = &bytes[self.layout.prefix_bytes(bytes, bytes.len() as u64, format.width)..];
        self.convert(format, rows, 0, threads)
            .map_err(|error| diagnosis::with_advice(error, &self.curve, self.layout, rows, 0))
    }

    fn convert(&self, format: &PointFormat, bytes: &[u8], first: usize, threads: usize) -> Result<Points, Error> {
        let (curve, width, own) = (&self.curve, format.width, LayoutOne::of(&self.curve));
        check_whole_rows(bytes.len(), width, "point", first)?;
        let batch = Batch { rows: bytes.len() / width, results_per_row: 2 * curve.field_bytes() };
        let converted = in_rounds(batch, threads, PIECE, |rows| {
            let mut piece = Vec::with_capacity(rows.len() * batch.results_per_row);
            for (i, point) in rows.clone().zip(format.read_each_vartime(&bytes[rows.start * width..rows.end * width])) {
                let point = point.map_err(|fault| {
                    let (index, cause) = (first.saturating_add(i), fault.describe(curve));
                    Error::Point(format!("at index {index}: in the layout {}, {cause}", self.layout))
                })?;
                own.write(&point, &mut piece);
            }
            Ok(piece)
        })?;
        Ok(Points::written(curve, converted, false))
    }

    /// Appends a point as a row. With room for [`PointCodec::width`] more, `bytes` does not move.
    pub fn push(&self, point: &Point, bytes: &mut Vec<u8>) -> Result<(), Error> {
        self.curve.check_same(point)?;
        match &self.format {
            Some(format) => format.write(point.raw(), bytes)?,
            None => point.pack_into(bytes),
        }
        Ok(())
    }

    /// The rows of some points, with no count before them.
    pub fn write(&self, points: &Points) -> Result<Vec<u8>, Error> {
        self.curve.check_same(&points.curve.identity())?;
        let Some(format) = &self.format else { return Ok(points.as_bytes().to_vec()) };
        let (point, mut bytes) = (points.raw(), Vec::with_capacity(points.len() * format.width));
        for i in 0..points.len() {
            let at_index = |error: Error| Error::Point(format!("at index {i}: {error}"));
            format.write(&point(i), &mut bytes).map_err(at_index)?;
        }
        Ok(bytes)
    }
}

impl Points {
    /// A copy of the points that `bytes` hold in `layout`, as [`PointCodec::read`] reads them.
    pub fn from_bytes_in(curve: &Curve, bytes: &[u8], layout: Layout, threads: usize) -> Result<Self, Error> {
        let codec = PointCodec::new(curve, layout)?;
        match &codec.format {
            Some(format) => codec.convert_all(format, bytes, threads),
            None => codec.read(bytes.to_vec(), threads),
        }
    }

    /// The rows of them all in `layout`, with no count before them.
    pub fn to_bytes_in(&self, layout: Layout) -> Result<Vec<u8>, Error> {
        PointCodec::new(&self.curve, layout)?.write(self)
    }
}

impl fmt::Debug for PointCodec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "PointCodec({} on {})", self.layout, self.curve.name())
    }
}
