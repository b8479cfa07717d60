//! Arrays of scalars in any layout, to and from layout 1. They may be secret, so no branch and no address depends on
//! one. All that is made public is whether a scalar is below the order.

use super::{Scalars, check_whole_rows, unchecked_count};
use crate::encoding::layout::{Form, Source};
use crate::encoding::number_format::{NumberFormat, limb_bytes};
use crate::system::wipe::Work;
use crate::{Curve, Error, Layout};
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs::{self, MAX_LIMBS, Words};
use zeroize::Zeroizing;

/// Reads and writes scalars in one [`Layout`], a piece at a time if they are a stream. It takes constant time, and wipes
/// the copies that it makes.
#[derive(Clone)]
pub struct ScalarCodec {
    layout: Layout,
    width: usize,
    numbers: NumberFormat,
    /// What each scalar must be below, in a layout whose scalars are reduced.
    order: Option<Words>,
}

fn refuse<T>(message: impl fmt::Display) -> Result<T, Error> {
    Err(Error::Layout(format!("{message}")))
}

/// The byte order of a layout that is not one of memory.
fn byte_order(layout: Layout) -> NumberFormat {
    match layout.source() {
        Source::Polyradix | Source::Sec1 | Source::Gnark => NumberFormat::BigEndian,
        _ => NumberFormat::LittleEndian,
    }
}

impl ScalarCodec {
    /// The codec for the scalars of a curve. Their `width` is by default the usual one, and can only be another if the
    /// layout does not [reduce them](Layout::has_reduced_scalars).
    pub fn new(curve: &Curve, layout: Layout, width: Option<usize>) -> Result<Self, Error> {
        if !layout.has_reduced_scalars() {
            return Self::without_curve(layout, width.unwrap_or(curve.scalar_bytes()));
        }
        if layout == Layout::BlstMemory {
            return refuse(
                "blst holds scalars in two ways that look alike; for the scalars, name the layout blst if they are \
                 blst_scalar, or blst-fr if they are blst_fr",
            );
        }
        let Ok(subgroup) = curve.subgroup() else {
            return refuse(format!("scalars in the layout {layout} need a prime order, which {} lacks", curve.name()));
        };
        let (numbers, own_width) = match layout.form() {
            Form::Memory => {
                (NumberFormat::montgomery(&subgroup.order, curve.cpu()), limb_bytes(subgroup.order.bits() as usize))
            }
            _ => (byte_order(layout), curve.scalar_bytes()),
        };
        if let Some(width) = width.filter(|&width| width != own_width) {
            return refuse(format!(
                "in the layout {layout}, a scalar of {} has {own_width} bytes, not {width}; the layouts polyradix and \
                 little-endian take any width",
                curve.name()
            ));
        }
        Ok(Self { layout, width: own_width, numbers, order: Some(subgroup.words) })
    }

    /// The codec for integers of `width` bytes, which it does not compare with any order. A layout of memory needs a curve.
    pub fn without_curve(layout: Layout, width: usize) -> Result<Self, Error> {
        super::scalars::check_width(width)?;
        if layout.form() == Form::Memory {
            return refuse(format!(
                "scalars in the layout {layout} are in Montgomery's form, so their curve is needed"
            ));
        }
        Ok(Self { layout, width, numbers: byte_order(layout), order: None })
    }

    /// The bytes in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether a row begins with its most significant byte.
    pub fn is_big_endian(&self) -> bool {
        self.numbers.is_big_endian()
    }

    /// Whether the rows are those of layout 1, and so need no copy.
    fn keeps_bytes(&self) -> bool {
        matches!(self.layout.source(), Source::Polyradix | Source::Sec1)
    }

    /// The scalars of a whole array, which may [begin with its count](Layout::prefix_bytes).
    pub fn read(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Scalars, Error> {
        if self.keeps_bytes() { Scalars::from_bytes(bytes, self.width) } else { self.convert_all(bytes.as_ref()) }
    }

    /// The same for some rows of a longer array, with no count before them. An error counts its index from `first`.
    pub fn read_part(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static, first: usize) -> Result<Scalars, Error> {
        if self.keeps_bytes() {
            return Scalars::from_bytes_at(bytes, self.width, first);
        }
        self.convert(bytes.as_ref(), first)
    }

    fn convert_all(&self, bytes: &[u8]) -> Result<Scalars, Error> {
        self.convert(&bytes[self.layout.prefix_bytes(bytes, bytes.len() as u64, self.width)..], 0)
    }

    fn convert(&self, bytes: &[u8], first: usize) -> Result<Scalars, Error> {
        let (layout, width) = (self.layout, self.width);
        check_whole_rows(bytes.len(), width, "scalar", first).map_err(|error| {
            let may_be_counted = bytes.len() % width == layout.count_bytes();
            if may_be_counted { Error::LengthMismatch(format!("{error}; {}", unchecked_count(layout))) } else { error }
        })?;
        let mut converted = Zeroizing::new(vec![0; bytes.len()]);
        let bad_row = Work::Scalar.wiped(|| {
            bytes.chunks(width).zip(converted.chunks_mut(width)).position(|(row, own)| !self.read_row(row, own))
        });
        if let Some(index) = bad_row {
            return Err(Error::Number(format!(
                "at index {}: the scalar is not below the curve's order, as every one in the layout {layout} is, so the \
                 data has another layout, or a header",
                first.saturating_add(index)
            )));
        }
        Ok(Scalars::from_bytes(converted, width)?.assume_big_endian())
    }

    /// Writes a row big-endian into `own`, unless it is out of range.
    fn read_row(&self, row: &[u8], own: &mut [u8]) -> bool {
        let Some(order) = &self.order else {
            self.reorder(row, own);
            return true;
        };
        let stored = self.numbers.stored(row);
        if !declassify(limbs::is_below(&stored, order)) {
            return false;
        }
        limbs::write_be_bytes(&self.numbers.value(&stored), own);
        true
    }

    /// Copies an integer between this layout's byte order and ours.
    fn reorder(&self, from: &[u8], to: &mut [u8]) {
        to.copy_from_slice(from);
        if !self.is_big_endian() {
            to.reverse();
        }
    }

    /// The rows of some scalars, with no count before them. One that does not fit a row is refused, and not reduced. The
    /// caller wipes these bytes if they are secret.
    pub fn write(&self, scalars: &Scalars) -> Result<Vec<u8>, Error> {
        let mut bytes = Zeroizing::new(vec![0; scalars.len() * self.width]);
        let mut rows = scalars.as_bytes().chunks(scalars.width()).zip(bytes.chunks_mut(self.width));
        match Work::Scalar.wiped(|| rows.position(|(own, row)| !self.write_row(own, row))) {
            Some(index) => {
                let layout = self.layout;
                Err(Error::Number(format!("at index {index}: the scalar is too large for the layout {layout}")))
            }
            None => Ok(core::mem::take(&mut bytes)),
        }
    }

    /// Writes a big-endian integer into a row of zeros, unless it is out of range.
    fn write_row(&self, own: &[u8], row: &mut [u8]) -> bool {
        let (excess, kept) = own.split_at(own.len().saturating_sub(self.width));
        let fits = excess.iter().fold(0, |any, byte| any | byte) == 0;
        let Some(order) = &self.order else {
            let start = if self.is_big_endian() { self.width - kept.len() } else { 0 };
            self.reorder(kept, &mut row[start..][..kept.len()]);
            return declassify(fits);
        };
        let value = limbs::from_be_bytes::<MAX_LIMBS>(kept).expect("the order fits");
        if !declassify(fits & limbs::is_below(&value, order)) {
            return false;
        }
        self.numbers.write(&value, row);
        true
    }
}

impl Scalars {
    /// A copy of the scalars of `curve` that `bytes` hold in `layout`, at their usual width, as [`ScalarCodec::read`]
    /// reads them.
    pub fn from_bytes_in(curve: &Curve, bytes: &[u8], layout: Layout) -> Result<Self, Error> {
        let codec = ScalarCodec::new(curve, layout, None)?;
        if codec.keeps_bytes() { codec.read(Zeroizing::new(bytes.to_vec())) } else { codec.convert_all(bytes) }
    }

    /// The rows of them all in `layout`, at the usual width on `curve`, with no count before them.
    pub fn to_bytes_in(&self, curve: &Curve, layout: Layout) -> Result<Vec<u8>, Error> {
        ScalarCodec::new(curve, layout, None)?.write(self)
    }
}

impl fmt::Debug for ScalarCodec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "ScalarCodec({} in {} bytes)", self.layout, self.width)
    }
}
