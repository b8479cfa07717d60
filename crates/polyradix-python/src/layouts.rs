//! Buffers whose layout a caller names.

use crate::arguments::{Bytes, parsed, wrong_type};
use crate::curve::Curve;
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::packed::{Points, Scalars};
use polyradix::{Layout, PointCodec, ScalarCodec};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyMemoryView, PyString};

/// The layout with this name, and ours for `None`.
pub fn named(name: Option<&str>) -> PyResult<Layout> {
    Ok(parsed(name)?.unwrap_or_default())
}

/// What the items of a buffer may be, if they are wider than a byte.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Items {
    BigEndian,
    LittleEndian,
    Any,
}

/// The bytes of `data`, if it is a buffer. One of numbers in the wrong byte order would be misread, and is refused.
fn buffer(data: &Bound<'_, PyAny>, items: Items) -> PyResult<Option<Bytes>> {
    if data.is_instance_of::<PyString>() {
        return Err(wrong_type("bytes or an iterable", data));
    }
    let Ok(view) = PyMemoryView::from(data) else { return Ok(None) };
    let (format, size): (String, usize) = (view.getattr("format")?.extract()?, view.getattr("itemsize")?.extract()?);
    let is_big_endian = format.starts_with(['>', '!']);
    let is_limb = !is_big_endian && format.ends_with(['H', 'I', 'L', 'Q']);
    let (fits, order, dtype) = match items {
        Items::BigEndian => (is_big_endian, "big-endian", ">u8"),
        Items::LittleEndian => (is_limb, "unsigned and little-endian", "<u8"),
        Items::Any => return data.extract().map(Some),
    };
    if size > 1 && !fits && !format.ends_with(['s', 'x']) {
        return Err(PyTypeError::new_err(format!(
            "the buffer holds items of format '{format}', which are not {order}; give bytes, numbers such as dtype \
             '{dtype}' or a list, or pass another layout=NAME"
        )));
    }
    data.extract().map(Some)
}

/// The points in `data`, if it is a buffer.
pub fn points(
    curve: &polyradix::Curve,
    data: &Bound<'_, PyAny>,
    layout: Layout,
    threads: usize,
) -> PyResult<Option<polyradix::Points>> {
    let (codec, is_ours) = (PointCodec::new(curve, layout).or_raise()?, layout == Layout::default());
    // The curve's equation catches any item that is misread, so an array of structs may come as it is.
    let Some(Bytes(bytes)) = buffer(data, if is_ours { Items::BigEndian } else { Items::Any })? else {
        return Ok(None);
    };
    // A compressed point takes a square root, and so far longer than its bytes suggest.
    if bytes.len() < if is_ours { 1 << 20 } else { 1 << 14 } {
        return data.py().detach(|| codec.read(bytes, 1)).map(Some).or_raise();
    }
    interruptible(data.py(), move || codec.read(bytes, threads))?.map(Some).or_raise()
}

/// The scalars in `data`, if it is a buffer.
pub fn scalars(codec: &ScalarCodec, data: &Bound<'_, PyAny>) -> PyResult<Option<polyradix::Scalars>> {
    let items = if codec.is_big_endian() { Items::BigEndian } else { Items::LittleEndian };
    buffer(data, items)?.map(|Bytes(bytes)| data.py().detach(|| codec.read(bytes)).or_raise()).transpose()
}

/// The error for a layout beside objects, which it could not change.
pub fn needless() -> PyErr {
    PyTypeError::new_err(
        "layout says how to read a buffer, and none was given; to write one, call to_bytes(layout=NAME)",
    )
}

/// The arguments of a sum or a batch.
pub struct Terms<'py> {
    pub scalars: Bound<'py, PyAny>,
    pub points: Bound<'py, PyAny>,
}

impl Terms<'_> {
    /// The same, with each buffer read as a packed array, if a layout is named.
    pub fn in_layout(self, curve: &Bound<'_, Curve>, layout: Option<&str>, threads: usize) -> PyResult<Self> {
        let Some(layout) = parsed(layout)? else { return Ok(self) };
        let (py, own) = (self.scalars.py(), &curve.get().inner);
        let packed_scalars = match PyMemoryView::from(&self.scalars) {
            Ok(_) => scalars(&ScalarCodec::new(own, layout, None).or_raise()?, &self.scalars)?,
            Err(_) => None,
        };
        let packed_points = points(own, &self.points, layout, threads)?;
        if packed_scalars.is_none() && packed_points.is_none() {
            return Err(needless());
        }
        Ok(Self {
            scalars: match packed_scalars {
                Some(inner) => Bound::new(py, Scalars(inner))?.into_any(),
                None => self.scalars,
            },
            points: match packed_points {
                Some(inner) => Bound::new(py, Points { inner, curve: curve.clone().unbind() })?.into_any(),
                None => self.points,
            },
        })
    }
}
