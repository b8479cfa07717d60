//! Arguments that several functions share.

use crate::errors::{LimitError, OrRaise};
use crate::integers::Int;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PySlice, PyString};
use std::ops::RangeInclusive;
use std::str::FromStr;
use zeroize::Zeroizing;

/// A `TypeError` that says what was wanted.
pub fn wrong_type(wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {wanted}, not {name}")),
        Err(error) => error,
    }
}

/// The items of a sequence that must have exactly N.
pub fn items<'py, const N: usize>(value: &Bound<'py, PyAny>, wanted: &str) -> PyResult<[Bound<'py, PyAny>; N]> {
    value.extract().map_err(|_| PyTypeError::new_err(format!("expected {wanted}")))
}

/// Any bytes-like object. One that can change is copied.
pub struct Bytes(pub PyBackedBytes);

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = value.cast::<PyBytes>() {
            return Ok(Self(bytes.to_owned().into()));
        }
        let view = PyMemoryView::from(&value).map_err(|_| wrong_type("bytes", &value))?;
        Ok(Self(view.call_method0("tobytes")?.cast_into::<PyBytes>()?.into()))
    }
}

/// Any bytes-like object that may be a secret. Every copy that is made of it is wiped.
pub struct SecretBytes(pub Zeroizing<Vec<u8>>);

impl FromPyObject<'_, '_> for SecretBytes {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let view = PyMemoryView::from(&value).map_err(|_| wrong_type("bytes", &value))?;
        // The stable ABI of Python 3.10 cannot read a buffer in place, and only a bytearray can be overwritten.
        let copy = PyByteArray::from(&view)?;
        let bytes = Zeroizing::new(copy.to_vec());
        copy.set_item(PySlice::full(value.py()), PyBytes::new(value.py(), &vec![0; bytes.len()]))?;
        Ok(Self(bytes))
    }
}

/// The contents of a key file, as bytes or as text.
pub struct File(pub Zeroizing<Vec<u8>>);

impl FromPyObject<'_, '_> for File {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.cast::<PyString>() {
            Ok(text) => Ok(Self(Zeroizing::new(text.to_str()?.into()))),
            Err(_) => value
                .extract()
                .map(|SecretBytes(bytes)| Self(bytes))
                .map_err(|_| wrong_type("a file's contents", &value)),
        }
    }
}

/// The argument `name`, if it is given, which must lie in `range`.
pub fn within<T>(name: &str, value: Option<Int<'_>>, range: RangeInclusive<T>) -> PyResult<Option<T>>
where
    T: TryFrom<u64> + PartialOrd + std::fmt::Display,
{
    let Some(Int(value)) = value else { return Ok(None) };
    match value.extract::<u64>().ok().and_then(|n| T::try_from(n).ok()).filter(|n| range.contains(n)) {
        None => Err(LimitError::new_err(format!("{name} must be from {} to {}", range.start(), range.end()))),
        number => Ok(number),
    }
}

/// A number of threads as the library takes it: 0, for `None`, is one for each core.
pub fn threads(value: Option<Int<'_>>) -> PyResult<usize> {
    Ok(within("threads", value, 1..=1024)?.unwrap_or(0))
}

/// A method, a model or a hash, if it is given.
pub fn parsed<T: FromStr<Err = polyradix::Error>>(text: Option<&str>) -> PyResult<Option<T>> {
    text.map(T::from_str).transpose().or_raise()
}

/// The value that the argument `name` picks from `choices`, in any letter case; otherwise the message for an error.
pub fn choice<T: Copy>(name: &str, text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(text)).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        format!("{name} must be one of {}, not {}", names.join(", "), polyradix::text::quoted(text))
    })
}
