//! The class `FixedBase`.

use crate::arguments::{self, within};
use crate::batch;
use crate::curve::Curve;
use crate::errors::OrRaise;
use crate::integers::Int;
use crate::interrupt::interruptible;
use crate::point::Point;
use crate::residue::Factor;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

/// One point with a table that makes its products several times faster.
///
/// The table is that of `method`, a SPEC such as "comb:w=8", or else the fastest comb within `max_bytes`: by default
/// 160 KiB for each 256 bits. `k * table` runs in constant time as `k * P` does, from a table of its own that the first
/// call builds.
#[pyclass(frozen, module = "polyradix")]
pub struct FixedBase {
    inner: polyradix::FixedBase,
    /// Whether each product takes a search, which may be long.
    searches: bool,
    /// The point.
    #[pyo3(get)]
    point: Py<Point>,
}

impl FixedBase {
    fn curve(&self) -> &Py<Curve> {
        &self.point.get().curve
    }
}

#[pymethods]
impl FixedBase {
    #[new]
    #[pyo3(signature = (point, method = None, *, max_bytes = None))]
    fn new(py: Python<'_>, point: Py<Point>, method: Option<&str>, max_bytes: Option<Int<'_>>) -> PyResult<Self> {
        let (Point { inner: p, curve }, max_bytes) = (point.get(), within("max_bytes", max_bytes, 0..=usize::MAX)?);
        if method.is_some() && max_bytes.is_some() {
            return Err(PyTypeError::new_err("give method or max_bytes, not both"));
        }
        let (p, multiplier) = (p.clone(), method.map(|_| curve.get().multiplier(method, None)).transpose()?);
        let build = move || match multiplier {
            Some(multiplier) => multiplier.precompute(&p),
            None => {
                polyradix::FixedBase::within_bytes(&p, max_bytes.unwrap_or_else(|| p.curve().default_table_bytes()))
            }
        };
        let inner = interruptible(py, build)?.or_raise()?;
        Ok(Self { searches: inner.method().is_search(), inner, point })
    }

    /// The SPEC of the method.
    #[getter]
    fn method(&self) -> String {
        self.inner.method().to_string()
    }

    /// The bytes that the table's points take.
    #[getter]
    fn nbytes(&self) -> usize {
        self.inner.bytes()
    }

    /// k times the point. Its time reveals k.
    fn mul_vartime(&self, py: Python<'_>, k: Int<'_>) -> PyResult<Point> {
        let k = self.curve().get().scalars.public(&k)?;
        let product = if self.searches {
            let table = self.inner.clone();
            interruptible(py, move || table.mul_vartime(&k))?
        } else {
            py.detach(|| self.inner.mul_vartime(&k))
        };
        Ok(self.point.get().sibling(py, product.or_raise()?))
    }

    /// The list of each scalar times the point, by default on every core. Its time reveals every scalar.
    #[pyo3(signature = (scalars, *, threads = None))]
    fn mul_batch_vartime<'py>(
        &self,
        scalars: &Bound<'py, PyAny>,
        threads: Option<Int<'py>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (curve, threads) = (self.curve().bind(scalars.py()), arguments::threads(threads)?);
        crate::packed::check_byte_order(curve.get(), scalars)?;
        let rows = batch::each_scalar(curve.get(), scalars.try_iter()?);
        let table = self.inner.clone();
        let multiply = move |scalars: &[_], threads| table.clone().with_threads(threads).mul_batch_vartime(scalars);
        batch::list(curve, batch::pieces(threads, false), self.searches, rows, multiply)
    }

    fn __mul__(&self, py: Python<'_>, k: Factor<'_>) -> PyResult<Point> {
        Ok(self.point.get().sibling(py, k.secret(self.curve().get())?.product(py, |k| self.inner.mul(k))))
    }

    fn __rmul__(&self, py: Python<'_>, k: Factor<'_>) -> PyResult<Point> {
        self.__mul__(py, k)
    }

    fn __repr__(&self) -> String {
        format!("<FixedBase on {}: {}, {} bytes>", self.inner.point().curve().name(), self.method(), self.nbytes())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}
