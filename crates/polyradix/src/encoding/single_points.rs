//! One point in a layout, and what is said of one whose layout was not named.

use super::advice::other_layouts;
use super::layout::{Layout, Source};
use super::point_format::PointFormat;
use crate::text::Advice;
use crate::{Curve, Error, Point};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

/// SEC 1 writes the identity as one zero byte, which only an array pads to a row.
const SEC1_IDENTITY: [u8; 1] = [0];

impl PointFormat {
    /// The point in a row of this format's width.
    pub(super) fn decode(&self, row: &[u8]) -> Result<Point, Error> {
        let raw = self.read_vartime(row).map_err(|fault| Error::Point(fault.describe(&self.curve)))?;
        Ok(self.curve.decoded(raw))
    }
}

impl Point {
    /// The point as `layout` writes one. For [`Layout::Polyradix`] that is [`Point::to_bytes`].
    pub fn to_bytes_in(&self, layout: Layout) -> Result<Vec<u8>, Error> {
        layout.check_curve(&self.curve)?;
        let Some(format) = PointFormat::of(&self.curve, layout) else { return self.to_bytes() };
        if layout.source() == Source::Sec1 && self.is_identity() {
            return Ok(SEC1_IDENTITY.to_vec());
        }
        let mut bytes = Vec::new();
        format.write(self.raw(), &mut bytes).map(|()| bytes)
    }

    /// The same in the compressed form of the layout's library, which a layout of memory does not have.
    pub fn to_compressed_bytes_in(&self, layout: Layout) -> Result<Vec<u8>, Error> {
        if layout == Layout::Polyradix {
            return self.to_compressed_bytes();
        }
        let compresses = |&other: &Layout| PointFormat::of(&self.curve, other).is_some_and(|form| form.is_compressed);
        let missing = || Error::Layout(format!("the layout {layout} has no compressed form on {}", self.curve.name()));
        self.to_bytes_in(layout.and_sibling().find(compresses).ok_or_else(missing)?)
    }
}

impl Curve {
    /// Reads a point as `layout` writes one, compressed or not. For [`Layout::Polyradix`] that is [`Curve::decode_point`].
    /// The point is not tested for the subgroup.
    pub fn decode_point_in(&self, bytes: &[u8], layout: Layout) -> Result<Point, Error> {
        if layout == Layout::Polyradix {
            return self.decode_point(bytes);
        }
        layout.check_curve(self)?;
        if layout.source() == Source::Sec1 && bytes == SEC1_IDENTITY {
            return Ok(self.identity());
        }
        let formats: Vec<_> = layout.and_sibling().filter_map(|layout| PointFormat::of(self, layout)).collect();
        let point = match formats.iter().find(|format| format.width == bytes.len()) {
            Some(format) => format.decode(bytes),
            None => {
                let mut widths: Vec<_> = formats.iter().map(|format| format.width.to_string()).collect();
                widths.dedup();
                let (name, widths, length) = (self.name(), widths.join(" or "), bytes.len());
                Err(Error::Point(format!("a point on {name} has {widths} bytes, not {length}")))
            }
        };
        point.map_err(|error| Error::Point(format!("in the layout {layout}, {error}{}", self.layouts_of(bytes))))
    }

    /// The advice that names the layouts in which the bytes are a point, if there are any.
    fn layouts_of(&self, bytes: &[u8]) -> String {
        let reads = |format: PointFormat| format.width == bytes.len() && format.read_vartime(bytes).is_ok();
        other_layouts(Layout::all().filter(|&layout| PointFormat::of(self, layout).is_some_and(reads)))
    }

    /// The verdict on bytes that came with no layout, given how the standard encodings read them.
    ///
    /// What this library writes on a curve is always read back as it was written, though the same bytes may be another
    /// point to another library. Anything else that has two readings is refused.
    pub(crate) fn without_layout(&self, bytes: &[u8], standard: Result<Point, Error>) -> Result<Point, Error> {
        match standard {
            // Compressed SEC 1, which is not how these curves are written. arkworks' form is as long on Pallas and Vesta.
            Ok(point) if self.proof_encoding().is_some() && bytes.len() == self.field_bytes() + 1 => {
                let format = PointFormat::of(self, Layout::ArkworksCompressed).filter(|form| form.width == bytes.len());
                if format.is_some_and(|format| format.decode(bytes).is_ok_and(|other| other != point)) {
                    return Err(Error::Point(format!(
                        "the data is one point of {} in the layout sec1 and another in arkworks, so {}",
                        self.name(),
                        Advice::NameLayout
                    )));
                }
                Ok(point)
            }
            Err(Error::Point(cause)) if self.is_of_proof_systems() => {
                Err(Error::Point(cause + &self.layouts_of(bytes)))
            }
            other => other,
        }
    }
}
