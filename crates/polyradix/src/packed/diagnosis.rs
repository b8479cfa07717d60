//! Which layout an array of points is in, once it has failed in the one that was asked for. The answer only goes into the
//! error, because the scalars beside the points cannot be told apart in the same way.

use super::points::is_layout_one;
use super::unchecked_count;
use crate::encoding::advice::other_layouts;
use crate::encoding::point_format::PointFormat;
use crate::{Curve, Error, Layout};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The bytes by which an array is judged.
const SAMPLE: usize = 4096;
/// Up to half of all bytes are a compressed point, so fewer rows than this may be points by chance.
const CONVINCING_ROWS: usize = 24;

/// How many whole rows there are, if all are points and not all are the identity, which many layouts write alike.
fn rows_read(format: &PointFormat, bytes: &[u8]) -> Option<usize> {
    let points = bytes.chunks_exact(format.width).map(|row| format.read_vartime(row).ok());
    let (points, identity) = (points.collect::<Option<Vec<_>>>()?, format.curve.engine().identity());
    points.iter().any(|p| *p != identity).then_some(points.len())
}

/// The layouts that read the start of an array, with or without a count before it.
fn readers(curve: &Curve, asked: Layout, sample: &[u8]) -> Vec<Layout> {
    let (mut sure, mut likely) = (Vec::new(), Vec::new());
    for (layout, format) in Layout::all().filter_map(|layout| Some((layout, PointFormat::of(curve, layout)?))) {
        let after = |skipped: usize| rows_read(&format, sample.get(skipped..)?);
        match after(0).or_else(|| after(layout.count_bytes())) {
            Some(_) if !format.is_compressed => sure.push(layout),
            Some(rows) if rows >= CONVINCING_ROWS || layout.source() == asked.source() => likely.push(layout),
            _ => {}
        }
    }
    if sure.is_empty() { likely } else { sure }
}

/// What to add to the error for the rows from `first` on, if they are in another layout than the one `asked` for.
pub(super) fn advice(curve: &Curve, asked: Layout, rows: &[u8], first: usize) -> String {
    let sample = &rows[..rows.len().min(SAMPLE)];
    let begins_well = || match PointFormat::of(curve, asked) {
        Some(format) => rows_read(&format, sample).is_some(),
        None => is_layout_one(curve, sample),
    };
    // Then the layout is right, and the data is damaged.
    if first > 0 || begins_well() {
        return String::new();
    }
    let mut readers = readers(curve, asked, sample);
    if readers.contains(&asked) {
        return format!("; {}", unchecked_count(asked));
    }
    if is_layout_one(curve, sample) && sample.iter().any(|&byte| byte != 0) {
        readers.insert(0, Layout::Polyradix);
    }
    other_layouts(readers)
}

/// An error from reading points, with that advice.
pub(super) fn with_advice(error: Error, curve: &Curve, asked: Layout, rows: &[u8], first: usize) -> Error {
    match error {
        Error::Point(cause) => Error::Point(cause + &advice(curve, asked, rows, first)),
        Error::LengthMismatch(cause) => Error::LengthMismatch(cause + &advice(curve, asked, rows, first)),
        other => other,
    }
}
