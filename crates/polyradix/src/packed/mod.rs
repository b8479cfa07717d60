//! Arrays of points and of scalars as plain bytes, and the sums and batches over them.

mod byte_order;
mod partial_sum;
mod points;
mod prepared;
#[cfg(feature = "methods")]
mod products;
mod scalars;
mod sum;

pub use byte_order::ByteOrderCheck;

pub use points::{Points, PointsBuilder};
pub use prepared::PreparedPoints;
pub use scalars::Scalars;

use crate::Error;
use alloc::format;
use alloc::sync::Arc;
use core::ops::Range;

/// Some rows of one width, among bytes that may be shared.
#[derive(Clone)]
struct Rows {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    width: usize,
    range: Range<usize>,
}

impl Rows {
    /// All of `bytes`, unless they end within a row. An error calls that row a `noun`, and counts from `first`.
    fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, width: usize, noun: &str, first: usize) -> Result<Self, Error> {
        let length = (*bytes).as_ref().len();
        if length % width > 0 {
            let (index, rest) = (first.saturating_add(length / width), length % width);
            return Err(Error::LengthMismatch(format!(
                "at index {index}: the data ends after {rest} of the {noun}'s {width} bytes"
            )));
        }
        Ok(Self { bytes, width, range: 0..length / width })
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
