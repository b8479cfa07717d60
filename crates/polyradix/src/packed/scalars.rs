//! A packed array of public scalars.

use super::{Rows, check_whole_rows};
use crate::element::scalar::check_scalar_bytes;
use crate::text::Advice;
use crate::{Curve, Error, Scalar};
use alloc::format;
use alloc::sync::Arc;
use core::fmt;
use core::ops::Range;
use num_bigint::BigUint;
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::signed::Signed;

/// Public nonnegative integers, each big-endian in the same number of bytes. Cheap to clone, and safe to share.
///
/// A sum or a batch refuses scalars that are evidently little-endian: many are above the curve's order as they stand, and
/// none is when reversed. Random bytes are refused with a probability below 2^−40.
///
/// [`Points`](crate::Points) has an example, and [`Scalars::from_bytes_in`] converts any other [`Layout`](crate::Layout).
#[derive(Clone)]
pub struct Scalars {
    rows: Rows,
    /// Whether they were packed from integers, or have passed the test of their byte order already.
    pub(super) is_big_endian: bool,
}

pub(super) fn check_width(width: usize) -> Result<(), Error> {
    if width == 0 {
        return Err(Error::Limit("a packed scalar has at least 1 byte".into()));
    }
    check_scalar_bytes(width)
}

impl Scalars {
    /// The integers of `width` bytes, from 1 to 2,048, that `bytes` hold one after another. Those are kept, not copied,
    /// and may be a mapped file.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static, width: usize) -> Result<Self, Error> {
        Self::from_bytes_at(bytes, width, 0)
    }

    /// The same for a part of a longer array, which starts at the index `first`. Only errors use that.
    pub fn from_bytes_at(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        width: usize,
        first: usize,
    ) -> Result<Self, Error> {
        check_width(width)?;
        let length = bytes.as_ref().len();
        check_whole_rows(length, width, "scalar", first).map_err(|error| match length % width {
            4 | 8 => Error::LengthMismatch(format!(
                "{error}; if it is a vector of arkworks or gnark-crypto, which begins with its count, {}",
                Advice::NameLayout
            )),
            _ => error,
        })?;
        Ok(Self { rows: Rows::new(Arc::new(bytes), width), is_big_endian: false })
    }

    /// The same scalars, which no sum or batch will test for their byte order. It is for those that you packed yourself.
    pub fn assume_big_endian(&self) -> Self {
        Self { rows: self.rows.clone(), is_big_endian: true }
    }

    /// The bytes of them all.
    pub fn as_bytes(&self) -> &[u8] {
        self.rows.bytes()
    }

    /// The bytes in one.
    pub fn width(&self) -> usize {
        self.rows.width
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.rows.range.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One of them, or `None` beyond the end.
    pub fn get(&self, index: usize) -> Option<Scalar> {
        (index < self.len()).then(|| Scalar(BigUint::from_bytes_be(self.rows.row(index)).into()))
    }

    /// Some of them, without a copy, or `None` if the range is not within the array.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        Some(Self { rows: self.rows.slice(range)?, ..*self })
    }

    /// Each scalar by its number, as [`Curve::shortened_in`] has it, and a bound on their length.
    pub(super) fn shortened<'s>(
        &'s self,
        curve: &'s Curve,
        in_subgroup: bool,
    ) -> (impl Fn(usize) -> Signed + Sync, usize) {
        let (bytes, width) = (self.as_bytes(), self.width());
        let bits = curve.period(in_subgroup).map_or(8 * width, |n| (8 * width).min(n.bits() as usize));
        let scalar = move |i: usize| match limbs::from_be_bytes(&bytes[i * width..][..width]) {
            Some::<Words>(k) if limbs::bit_length(&k) <= bits => Signed::new(&k, false),
            _ => curve.shortened_in(&self.get(i).expect("it is there"), in_subgroup),
        };
        (scalar, bits)
    }
}

impl fmt::Debug for Scalars {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Scalars({} of {} bytes)", self.len(), self.width())
    }
}
