//! The class `Point`.

use crate::curve::Curve;
use crate::errors::OrRaise;
use crate::integers::{self, Int};
use crate::interrupt::Watch;
use crate::residue::Factor;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use zeroize::Zeroize;

/// An immutable point of a curve, made by `Curve.point`, `Curve.decode_point` or arithmetic.
///
/// `k * P` runs in constant time for a `Residue`, and for any int k from 0 to the field's width, though Python's own
/// handling of an int may leak it. The point may be secret: `+`, `-`, `==` and `to_bytes` are constant-time too, and a
/// chain of additions takes one inversion, when it is read. Points of different curves are unequal, and adding them
/// raises `CurveMismatchError`.
#[pyclass(frozen, module = "polyradix")]
pub struct Point {
    pub inner: polyradix::Point,
    /// The curve.
    #[pyo3(get)]
    pub curve: Py<Curve>,
}

impl Point {
    /// `inner` must have been made by `curve`, and not just by an equal one.
    pub fn new(curve: &Bound<'_, Curve>, inner: polyradix::Point) -> Self {
        Self { inner, curve: curve.clone().unbind() }
    }

    /// Another point of this one's curve.
    pub fn sibling(&self, py: Python<'_>, inner: polyradix::Point) -> Self {
        Self::new(self.curve.bind(py), inner)
    }
}

/// `X,Y`, or the hex of an element of RFC 9496.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.inner.curve().is_quotient().then(|| self.inner.to_bytes()) {
            Some(Ok(bytes)) => bytes.iter().try_for_each(|byte| write!(out, "{byte:02x}")),
            _ => write!(out, "{}", self.inner),
        }
    }
}

/// It may be a secret.
impl Drop for Point {
    fn drop(&mut self) {
        self.inner.zeroize();
    }
}

#[pymethods]
impl Point {
    /// x as an int, or None at infinity. On a binary curve, bit i is the coefficient of z^i.
    #[getter]
    fn x<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.inner.x().map(|x| integers::from_bytes(py, &x)).transpose()
    }

    /// y as an int, or None at infinity.
    #[getter]
    fn y<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.inner.y().map(|y| integers::from_bytes(py, &y)).transpose()
    }

    /// Whether this is the neutral element.
    fn is_identity(&self) -> bool {
        self.inner.is_identity()
    }

    /// Whether the curve's order times this point is the identity. Its time depends on the point.
    fn is_in_subgroup(&self, py: Python<'_>) -> PyResult<bool> {
        py.detach(|| self.inner.is_in_subgroup()).or_raise()
    }

    /// The SEC 1 encoding, with one zero byte for the identity; on an Edwards curve always that of RFC 8032. BN254,
    /// BLS12-381, Pallas and Vesta have their own, and ristretto255 and decaf448 that of RFC 9496. `layout` names
    /// another library's form, such as "arkworks".
    #[pyo3(signature = (*, compressed = false, layout = None))]
    fn to_bytes(&self, compressed: bool, layout: Option<&str>) -> PyResult<Vec<u8>> {
        let layout = crate::layouts::named(layout)?;
        if compressed { self.inner.to_compressed_bytes_in(layout) } else { self.inner.to_bytes_in(layout) }.or_raise()
    }

    /// k times this point, by default by the fastest method. Its time reveals k.
    ///
    /// `method` is a SPEC such as "wnaf:w=5", and `model` a name such as "jacobian"; `Curve.methods` lists some.
    #[pyo3(signature = (k, method = None, *, model = None))]
    fn mul_vartime(&self, py: Python<'_>, k: Int<'_>, method: Option<&str>, model: Option<&str>) -> PyResult<Self> {
        let curve = self.curve.get();
        let k = curve.scalars.public(&k)?;
        let product = match (method, model) {
            (None, None) => py.detach(|| self.inner.mul_vartime(&k)),
            _ => py.detach(|| {
                let (multiplier, p) = (curve.recent_multiplier(method, model)?, self.inner.clone());
                let is_slow = multiplier.is_slow();
                let product = move || multiplier.mul_vartime(&p, &k);
                if is_slow { Watch::Signals.wait_for(product)? } else { product() }.or_raise()
            })?,
        };
        Ok(self.sibling(py, product))
    }

    fn __mul__(&self, py: Python<'_>, k: Factor<'_>) -> PyResult<Self> {
        Ok(self.sibling(py, k.secret(self.curve.get())?.product(py, |k| self.inner.mul(k))))
    }

    fn __rmul__(&self, py: Python<'_>, k: Factor<'_>) -> PyResult<Self> {
        self.__mul__(py, k)
    }

    fn __add__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        Ok(self.sibling(py, self.inner.add(&other.inner).or_raise()?))
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        Ok(self.sibling(py, self.inner.sub(&other.inner).or_raise()?))
    }

    fn __neg__(&self, py: Python<'_>) -> Self {
        self.sibling(py, -&self.inner)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    pub fn __hash__(&self) -> u64 {
        hash(&self.inner)
    }

    fn __repr__(&self) -> String {
        let name = self.inner.curve().name();
        match self.to_string().split_once(',') {
            Some((x, y)) => format!("<Point on {name}: x={x}, y={y}>"),
            None => format!("<Point on {name}: {self}>"),
        }
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}

/// What `__hash__` returns.
pub fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
