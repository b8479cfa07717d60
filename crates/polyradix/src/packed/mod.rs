//! Arrays of points and of scalars as plain bytes, and the sums and batches over them.

mod byte_order;
mod diagnosis;
mod partial_sum;
mod point_codec;
mod points;
mod prepared;
#[cfg(feature = "methods")]
mod products;
mod scalar_codec;
mod scalars;
mod sum;

pub use byte_order::ByteOrderCheck;

pub use point_codec::PointCodec;
pub use points::{Points, PointsBuilder};
pub use prepared::PreparedPoints;
pub use scalar_codec::ScalarCodec;
pub use scalars::Scalars;

use crate::{Error, Layout};
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use core::ops::Range;

/// Some rows of one width, among bytes that may be shared.
#[derive(Clone)]
struct Rows {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    width: usize,
    range: Range<usize>,
}

/// Nothing, unless `length` bytes end within a row. An error calls that row a `noun`, and counts from `first`.
fn check_whole_rows(length: usize, width: usize, noun: &str, first: usize) -> Result<(), Error> {
    let (index, rest) = (first.saturating_add(length / width), length % width);
    if rest > 0 {
        return Err(Error::LengthMismatch(format!(
            "at index {index}: the data ends after {rest} of the {noun}'s {width} bytes"
        )));
    }
    Ok(())
}

/// What to say of data that seems to begin with a vector's count, which was not skipped.
fn unchecked_count(layout: Layout) -> String {
    format!(
        "the data may begin with a vector's count of {} bytes, which is skipped only where the data's length is known \
         and agrees with it",
        layout.count_bytes()
    )
}

impl Rows {
    /// All of `bytes`, which are whole rows.
    fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, width: usize) -> Self {
        Self { range: 0..(*bytes).as_ref().len() / width, bytes, width }
    }

    fn bytes(&self) -> &[u8] {
        &(*self.bytes).as_ref()[self.range.start * self.width..self.range.end * self.width]
    }

    fn row(&self, index: usize) -> &[u8] {
        &self.bytes()[index * self.width..][..self.width]
    }

    fn slice(&self, range: Range<usize>) -> Option<Self> {
        let start = self.range.start;
        (range.start <= range.end && range.end <= self.range.len())
            .then(|| Self { range: start + range.start..start + range.end, ..self.clone() })
    }
}
