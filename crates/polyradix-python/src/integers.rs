//! Python's ints as scalars, and back. The stable ABI reaches their digits only through `to_bytes` and `from_bytes`.

use crate::errors::{LimitError, OrRaise};

use polyradix::{Scalar, SecretScalar};
use pyo3::exceptions::PyOverflowError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyInt};

/// An exact `int`, from anything with `__index__`.
pub struct Int<'py>(pub Bound<'py, PyInt>);

impl<'py> FromPyObject<'_, 'py> for Int<'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        static INDEX: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        Ok(Self(match value.cast_exact::<PyInt>() {
            Ok(int) => int.to_owned(),
            Err(_) => INDEX.import(value.py(), "operator", "index")?.call1((value,))?.cast_into()?,
        }))
    }
}

impl<'py> Int<'py> {
    /// Big-endian in `width` bytes, or `OverflowError`.
    pub fn bytes(&self, width: usize) -> PyResult<Bound<'py, PyBytes>> {
        static TO_BYTES: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = self.0.py();
        let to_bytes =
            TO_BYTES.get_or_try_init(py, || py.get_type::<PyInt>().getattr("to_bytes").map(Bound::unbind))?;
        Ok(to_bytes.bind(py).call1((&self.0, width, intern!(py, "big")))?.cast_into()?)
    }

    fn length(&self) -> PyResult<usize> {
        Ok(self.0.call_method0(intern!(self.0.py(), "bit_length"))?.extract::<usize>()?.div_ceil(8))
    }

    /// With at least `width` bytes.
    fn sign_and_magnitude(&self, width: usize) -> PyResult<Digits<'py>> {
        let length = self.length()?;
        if length > Scalar::MAX_BITS / 8 {
            return Err(LimitError::new_err(format!(
                "the number is longer than the limit of {} bits",
                Scalar::MAX_BITS
            )));
        }
        Ok(Digits { negative: self.0.lt(0)?, magnitude: Self(self.0.abs()?.cast_into()?).bytes(length.max(width))? })
    }

    /// As it is, within the limit on scalars.
    pub fn scalar(&self) -> PyResult<Scalar> {
        scalar(self.sign_and_magnitude(0)?)
    }
}

/// An int as a sign and big-endian bytes.
pub struct Digits<'py> {
    pub negative: bool,
    pub magnitude: Bound<'py, PyBytes>,
}

pub fn scalar(Digits { negative, magnitude }: Digits<'_>) -> PyResult<Scalar> {
    let magnitude = Scalar::from_be_bytes(magnitude.as_bytes()).or_raise()?;
    Ok(if negative { -magnitude } else { magnitude })
}

/// The int with these big-endian bytes.
pub fn from_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), (PyBytes::new(py, bytes), intern!(py, "big")))
}

pub fn from_scalar<'py>(py: Python<'py>, k: &Scalar) -> PyResult<Bound<'py, PyAny>> {
    let magnitude = from_bytes(py, &k.to_be_bytes())?;
    if k.is_negative() { magnitude.neg() } else { Ok(magnitude) }
}

/// A secret scalar. Its sign and its padded length are public.
#[derive(Clone)]
pub struct Secret {
    pub magnitude: SecretScalar,
    pub bits: usize,
    negative: bool,
}

impl Secret {
    /// A row of packed scalars, which is not made an int on its way.
    pub fn of_row(row: &[u8]) -> PyResult<Self> {
        Ok(Self { magnitude: SecretScalar::from_be_bytes(row).or_raise()?, bits: 8 * row.len(), negative: false })
    }

    /// A residue of a curve whose usual scalar has `width` bytes.
    pub fn of_residue(k: &polyradix::Residue, width: usize) -> Self {
        Self { magnitude: k.to_secret(), bits: 8 * width, negative: false }
    }

    /// `multiply` of its magnitude without the GIL, with its sign.
    pub fn product(
        &self,
        py: Python<'_>,
        multiply: impl FnOnce(&SecretScalar) -> polyradix::Point + Send,
    ) -> polyradix::Point {
        self.signed(py.detach(|| multiply(&self.magnitude)))
    }

    /// Its product, from that of its magnitude.
    pub fn signed(&self, product: polyradix::Point) -> polyradix::Point {
        if self.negative { -product } else { product }
    }
}

/// Reads the scalars of one curve.
pub struct Scalars {
    /// The bytes of a usual scalar.
    pub width: usize,
    /// The number of points, where that is proven.
    count: Option<Scalar>,
}

impl Scalars {
    pub fn of(curve: &polyradix::Curve) -> Self {
        Self { width: curve.field_bytes().max(curve.scalar_bytes()), count: curve.point_count() }
    }

    /// Every k from 0 to the usual width takes the same steps here. A longer one is reduced if it can be.
    pub fn sign_and_magnitude<'py>(&self, k: &Int<'py>) -> PyResult<Digits<'py>> {
        let py = k.0.py();
        match (k.bytes(self.width), &self.count) {
            (Ok(bytes), _) => Ok(Digits { negative: false, magnitude: bytes }),
            (Err(error), _) if !error.is_instance_of::<PyOverflowError>(py) => Err(error),
            (_, Some(count)) if k.length()? > self.width => {
                Int(k.0.rem(from_scalar(py, count)?)?.cast_into()?).sign_and_magnitude(self.width)
            }
            _ => k.sign_and_magnitude(self.width),
        }
    }

    pub fn public(&self, k: &Int<'_>) -> PyResult<Scalar> {
        scalar(self.sign_and_magnitude(k)?)
    }

    pub fn secret(&self, k: &Int<'_>) -> PyResult<Secret> {
        let Digits { negative, magnitude } = self.sign_and_magnitude(k)?;
        let bits = 8 * magnitude.as_bytes().len();
        Ok(Secret { magnitude: SecretScalar::from_be_bytes(magnitude.as_bytes()).or_raise()?, bits, negative })
    }
}
