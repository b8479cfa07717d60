//! The classes `Points`, `Scalars` and `PreparedPoints`.

use crate::arguments::{self, within};
use crate::batch::{each_point, each_row};
use crate::curve::Curve;
use crate::errors::{LimitError, OrRaise};
use crate::integers::{self, Int};
use crate::interrupt::interruptible;
use crate::point::Point;
use crate::{layouts, sum};
use polyradix::{ByteOrderCheck, Layout, PointsBuilder, ScalarCodec};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySlice, PyTuple};
use std::ops::Range;

/// Refuses `scalars` if they are packed and little-endian, for a call that reads them as ints. They may be secret.
pub fn check_byte_order(curve: &Curve, scalars: &Bound<'_, PyAny>) -> PyResult<()> {
    let Ok(packed) = scalars.cast::<Scalars>() else { return Ok(()) };
    let (mut test, packed) = (ByteOrderCheck::new(&curve.inner, packed.get().0.width()), &packed.get().0);
    scalars.py().detach(|| test.accept(packed)).map(drop).or_raise()
}

/// The row that an index means, or the rows that a slice does.
fn rows_of(key: &Bound<'_, PyAny>, length: usize) -> PyResult<Result<usize, Range<usize>>> {
    if let Ok(slice) = key.cast::<PySlice>() {
        let rows = slice.indices(length as isize)?;
        let range = rows.start as usize..rows.start as usize + rows.slicelength;
        return if rows.step == 1 {
            Ok(Err(range))
        } else {
            Err(PyValueError::new_err("a slice of a packed array has no step"))
        };
    }
    let index = key.extract::<Int>()?.0.extract::<isize>().unwrap_or(isize::MAX);
    let row = if index < 0 { length.checked_add_signed(index) } else { Some(index as usize) };
    row.filter(|&row| row < length).map(Ok).ok_or_else(|| PyIndexError::new_err("index out of range"))
}

/// An iterator over the rows of an array.
fn each_item<'py>(array: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let builtins = array.py().import("builtins")?;
    builtins.call_method1("map", (array.getattr("__getitem__")?, builtins.call_method1("range", (array.len()?,))?))
}

/// Points of one curve as plain bytes: x and then y of each, big-endian at the field's width.
///
/// `data` is a buffer of those, such as bytes, an mmap or a NumPy array, or an iterable of points. Each is checked to lie
/// on the curve, and with `check_subgroup` in the generator's subgroup; an error names its index. The identity is all
/// zeros on a Weierstrass curve. An index gives a `Point`, and a slice gives `Points` without a copy.
///
/// `layout` names another form of the buffer, such as "arkworks" or "gnark-memory", which is converted.
#[pyclass(frozen, sequence, module = "polyradix")]
pub struct Points {
    pub inner: polyradix::Points,
    /// The curve.
    #[pyo3(get)]
    pub curve: Py<Curve>,
}

#[pymethods]
impl Points {
    #[new]
    #[pyo3(signature = (curve, data, *, layout = None, check_subgroup = false, threads = None))]
    fn new<'py>(
        curve: Bound<'py, Curve>,
        data: &Bound<'py, PyAny>,
        layout: Option<&str>,
        check_subgroup: bool,
        threads: Option<Int<'py>>,
    ) -> PyResult<Self> {
        let (py, own, threads) = (curve.py(), curve.get().inner.clone(), arguments::threads(threads)?);
        let mut inner = match layouts::points(&own, data, layouts::named(layout)?, threads)? {
            Some(points) => points,
            None if layout.is_some() => return Err(layouts::needless()),
            None => {
                let mut builder = PointsBuilder::new(&own);
                for (row, p) in each_point(curve.get(), data.try_iter()?).enumerate() {
                    builder.push(&p?.get().inner).or_raise()?;
                    sum::pause(py, row)?;
                }
                builder.finish()
            }
        };
        if check_subgroup {
            inner = interruptible(py, move || inner.into_subgroup(threads))?.or_raise()?;
        }
        Ok(Self { inner, curve: curve.unbind() })
    }

    /// The bytes of them all, in our layout or in the one named.
    #[pyo3(signature = (*, layout = None))]
    fn to_bytes<'py>(&self, py: Python<'py>, layout: Option<&str>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(match layouts::named(layout)? {
            Layout::Polyradix => self.__bytes__(py),
            layout => PyBytes::new(py, &py.detach(|| self.inner.to_bytes_in(layout)).or_raise()?),
        })
    }

    /// The points with as many of their multiples as pay within `max_bytes`, for many sums over them.
    fn prepare(this: &Bound<'_, Self>, max_bytes: Int<'_>) -> PyResult<PreparedPoints> {
        let (points, bytes) =
            (this.get().inner.clone(), within("max_bytes", Some(max_bytes), 0..=usize::MAX)?.unwrap_or(0));
        let inner = interruptible(this.py(), move || points.prepare(bytes))?.or_raise()?;
        Ok(PreparedPoints { inner, points: this.clone().unbind() })
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.inner.as_bytes())
    }

    fn __len__(&self) -> usize {
        self.inner.len()
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, curve) = (key.py(), self.curve.bind(key.py()));
        Ok(match rows_of(key, self.inner.len())? {
            Ok(row) => Bound::new(py, Point::new(curve, self.inner.get(row).expect("it is in range")))?.into_any(),
            Err(rows) => Bound::new(
                py,
                Self { inner: self.inner.slice(rows).expect("it is in range"), curve: curve.clone().unbind() },
            )?
            .into_any(),
        })
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        each_item(this)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner.curve().has_equation_of(other.inner.curve()) && self.inner.as_bytes() == other.inner.as_bytes()
    }

    fn __repr__(&self) -> String {
        format!("<{} Points on {}>", self.inner.len(), self.inner.curve().name())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}

fn scalar_codec(layout: Layout, curve: Option<&Curve>, width: Option<usize>) -> PyResult<ScalarCodec> {
    match (curve, width) {
        (Some(curve), _) => ScalarCodec::new(&curve.inner, layout, width).or_raise(),
        (None, Some(width)) => ScalarCodec::without_curve(layout, width).or_raise(),
        (None, None) => Err(PyTypeError::new_err("Scalars need a width or a curve")),
    }
}

/// Public nonnegative integers as plain bytes, each big-endian in `width` of them.
///
/// `data` is a buffer of those, or an iterable of ints. An index gives an int, and a slice gives `Scalars` without a copy.
/// A sum or a batch refuses a buffer whose integers are evidently little-endian.
///
/// `layout` names another form of the buffer, which is converted. A `curve` gives the default `width`, and the order that
/// a library's scalars must be below. A layout of memory needs one.
#[pyclass(frozen, sequence, module = "polyradix")]
pub struct Scalars(pub polyradix::Scalars);

#[pymethods]
impl Scalars {
    #[new]
    #[pyo3(signature = (data, width = None, *, layout = None, curve = None))]
    fn new<'py>(
        data: &Bound<'py, PyAny>,
        width: Option<Int<'py>>,
        layout: Option<&str>,
        curve: Option<&Curve>,
    ) -> PyResult<Self> {
        let codec = scalar_codec(layouts::named(layout)?, curve, within("width", width, 1..=2048)?)?;
        if let Some(scalars) = layouts::scalars(&codec, data)? {
            return Ok(Self(scalars));
        }
        if layout.is_some() {
            return Err(layouts::needless());
        }
        let width = codec.width();
        let too_wide = |_| LimitError::new_err(format!("the scalar is negative, or has more than {width} bytes"));
        let mut bytes = Vec::new();
        for (row, k) in each_row(data.try_iter()?, |k| k.extract::<Int>()?.bytes(width).map_err(too_wide)).enumerate() {
            bytes.extend_from_slice(k?.as_bytes());
            sum::pause(data.py(), row)?;
        }
        Ok(Self(polyradix::Scalars::from_bytes(bytes, width).or_raise()?.assume_big_endian()))
    }

    /// The bytes in one.
    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    /// The bytes of them all, in our layout or in the one named. With a `curve` they have its usual width.
    #[pyo3(signature = (*, layout = None, curve = None))]
    fn to_bytes<'py>(
        &self,
        py: Python<'py>,
        layout: Option<&str>,
        curve: Option<&Curve>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        if layout.is_none() && curve.is_none() {
            return Ok(self.__bytes__(py));
        }
        let codec = scalar_codec(layouts::named(layout)?, curve, curve.is_none().then(|| self.0.width()))?;
        Ok(PyBytes::new(py, &py.detach(|| codec.write(&self.0)).or_raise()?))
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.as_bytes())
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match rows_of(key, self.0.len())? {
            Ok(row) => integers::from_scalar(key.py(), &self.0.get(row).expect("it is in range")),
            Err(rows) => Ok(Bound::new(key.py(), Self(self.0.slice(rows).expect("it is in range")))?.into_any()),
        }
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        each_item(this)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.width() == other.0.width() && self.0.as_bytes() == other.0.as_bytes()
    }

    fn __repr__(&self) -> String {
        format!("<{} Scalars of {} bytes>", self.0.len(), self.0.width())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}

/// Points with some of their multiples, from `Points.prepare`.
#[pyclass(frozen, module = "polyradix")]
pub struct PreparedPoints {
    inner: polyradix::PreparedPoints,
    /// The points.
    #[pyo3(get)]
    points: Py<Points>,
}

#[pymethods]
impl PreparedPoints {
    /// The bytes that the points and their multiples take.
    #[getter]
    fn nbytes(&self) -> usize {
        self.inner.bytes()
    }

    /// The sum of each scalar times its point. With fewer scalars than points, the first points are used. Its time
    /// reveals every scalar.
    #[pyo3(signature = (scalars, *, threads = None))]
    fn sum_vartime(&self, py: Python<'_>, scalars: &Scalars, threads: Option<Int<'_>>) -> PyResult<Point> {
        let (curve, threads, prepared) =
            (self.points.get().curve.bind(py), arguments::threads(threads)?, self.inner.clone());
        sum::check_lengths(prepared.points().len().min(scalars.0.len()), scalars.0.len())?;
        sum::of_slices(curve, &scalars.0, move |rows, scalars| prepared.sum_from_vartime(rows.start, &scalars, threads))
    }

    fn __repr__(&self) -> String {
        format!(
            "<{} PreparedPoints on {}, {} bytes>",
            self.inner.points().len(),
            self.inner.points().curve().name(),
            self.nbytes()
        )
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}
