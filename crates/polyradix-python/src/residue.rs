//! The class `Residue`, and the factors of a constant-time product.

use crate::arguments::{SecretBytes, choice};
use crate::curve::Curve;
use crate::errors::{CurveMismatchError, Error, OrRaise};
use crate::integers::{self, Int, Secret};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMemoryView};
use zeroize::Zeroizing;

type Computed = Result<polyradix::Residue, polyradix::Error>;

/// A secret integer modulo the order of a curve, made by `Curve.residue`, `Curve.decode_residue` or `Curve.random_residue`.
///
/// `+`, `-`, `*`, `==` and `k * P` are constant-time. It is wiped when it is freed, and is never printed, pickled, hashed or
/// turned into an int, so nothing that ends in `_vartime` takes it.
#[pyclass(frozen, module = "polyradix")]
pub struct Residue {
    pub inner: polyradix::Residue,
    /// The curve.
    #[pyo3(get)]
    pub curve: Py<Curve>,
}

/// Turns big-endian bytes to the order with this name, or back.
fn ordered(mut bytes: Zeroizing<Vec<u8>>, byteorder: &str) -> PyResult<Zeroizing<Vec<u8>>> {
    if choice("byteorder", byteorder, &[("big", false), ("little", true)]).map_err(Error::new_err)? {
        bytes.reverse();
    }
    Ok(bytes)
}

impl Residue {
    pub fn new(curve: &Bound<'_, Curve>, inner: polyradix::Residue) -> Self {
        Self { inner, curve: curve.clone().unbind() }
    }

    /// `Curve.residue`.
    pub fn reduced(curve: &Bound<'_, Curve>, value: &Bound<'_, PyAny>, byteorder: &str) -> PyResult<Self> {
        let own = &curve.get().inner;
        // An int comes first, because NumPy's are buffers too.
        let inner = match value.extract::<Int>() {
            Ok(k) => {
                ordered(Zeroizing::default(), byteorder)?;
                let integers::Digits { negative, magnitude } = curve.get().scalars.sign_and_magnitude(&k)?;
                own.residue(magnitude.as_bytes()).map(|k| if negative { -&k } else { k })
            }
            Err(error) if PyMemoryView::from(value).is_err() => return Err(error),
            Err(_) => own.residue(&ordered(value.extract::<SecretBytes>()?.0, byteorder)?),
        };
        Ok(Self::new(curve, inner.or_raise()?))
    }

    /// `Curve.decode_residue`.
    pub fn decode(curve: &Bound<'_, Curve>, data: SecretBytes, byteorder: &str) -> PyResult<Self> {
        Ok(Self::new(curve, curve.get().inner.decode_residue(&ordered(data.0, byteorder)?).or_raise()?))
    }

    /// Its value, if that is one modulo the order of `curve`.
    pub fn on(&self, curve: &Curve) -> PyResult<&polyradix::Residue> {
        if self.inner.is_of(&curve.inner) {
            return Ok(&self.inner);
        }
        let (ours, theirs) = (self.curve.get().inner.name(), curve.inner.name());
        Err(CurveMismatchError::new_err(format!("the residue is modulo the order of {ours}, not that of {theirs}")))
    }

    fn combined(
        &self,
        py: Python<'_>,
        other: &Self,
        operation: fn(&polyradix::Residue, &polyradix::Residue) -> Computed,
    ) -> PyResult<Self> {
        Ok(Self::new(self.curve.bind(py), operation(&self.inner, other.on(self.curve.get())?).or_raise()?))
    }
}

#[pymethods]
impl Residue {
    /// Its least nonnegative value at the width of the order. RFC 8032 and RFC 9496 write scalars with `byteorder="little"`.
    #[pyo3(signature = (byteorder = "big"))]
    fn to_bytes<'py>(&self, py: Python<'py>, byteorder: &str) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &ordered(self.inner.to_be_bytes().into(), byteorder)?))
    }

    /// Whether it is 0.
    fn is_zero(&self) -> bool {
        self.inner.is_zero()
    }

    /// Its inverse. 0 raises `Error`.
    fn invert(&self, py: Python<'_>) -> PyResult<Self> {
        if self.inner.is_zero() {
            return Err(Error::new_err("0 has no inverse"));
        }
        Ok(Self::new(self.curve.bind(py), self.inner.invert()))
    }

    fn __add__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, polyradix::Residue::add)
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, polyradix::Residue::sub)
    }

    fn __mul__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, polyradix::Residue::mul)
    }

    fn __neg__(&self, py: Python<'_>) -> Self {
        Self::new(self.curve.bind(py), -&self.inner)
    }

    fn __bool__(&self) -> bool {
        !self.inner.is_zero()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __repr__(&self) -> String {
        format!("<Residue on {}>", self.curve.get().inner.name())
    }
}

/// What multiplies a point in constant time.
pub enum Factor<'py> {
    Residue(Bound<'py, Residue>),
    Int(Int<'py>),
}

impl<'py> FromPyObject<'_, 'py> for Factor<'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match value.cast::<Residue>() {
            Ok(residue) => Ok(Self::Residue(residue.to_owned())),
            Err(_) => value.extract().map(Self::Int),
        }
    }
}

impl Factor<'_> {
    pub fn secret(&self, curve: &Curve) -> PyResult<Secret> {
        match self {
            Self::Residue(k) => Ok(Secret::of_residue(k.get().on(curve)?, curve.scalars.width)),
            Self::Int(k) => curve.scalars.secret(k),
        }
    }
}
