//! Batches and sums over Python's iterables. They are read a slice at a time, so only the results take memory.

use crate::arguments::wrong_type;
use crate::curve::Curve;
use crate::errors::{Error, LengthMismatchError, OrRaise};
use crate::integers::Int;
use crate::interrupt::Slices;
use crate::point::Point;
use polyradix::{Multiplier, Scalar};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

type List<'py> = PyResult<Bound<'py, PyList>>;
type Iter<'py> = Bound<'py, PyIterator>;
type Products = Result<Vec<polyradix::Point>, polyradix::Error>;

/// The slices for products. A method of the caller's choice may be a search, and so starts with few rows. One thread
/// keeps a slice in its cache, whereas several must repay starting them.
pub fn slices(threads: usize, is_quick: bool) -> Slices {
    Slices::new(threads, [if is_quick { 512 } else { 16 }, if threads == 1 { 512 } else { 4096 }])
}

/// The items of `rows`, each read by `read`. An error names its row.
pub fn each_row<'py, T>(
    rows: Iter<'py>,
    read: impl Fn(Bound<'py, PyAny>) -> PyResult<T>,
) -> impl Iterator<Item = PyResult<T>> {
    let py = rows.py();
    rows.enumerate().map(move |(index, row)| {
        read(row?).map_err(|error| match error.is_instance_of::<PyTypeError>(py) || error.is_instance_of::<Error>(py) {
            true => PyErr::from_type(error.get_type(py), format!("at index {index}: {}", error.value(py))),
            false => error,
        })
    })
}

pub fn each_scalar<'py>(curve: &Curve, scalars: Iter<'py>) -> impl Iterator<Item = PyResult<Scalar>> {
    each_row(scalars, |k| curve.scalars.public(&k.extract()?))
}

fn each_point<'py>(curve: &Curve, points: Iter<'py>) -> impl Iterator<Item = PyResult<polyradix::Point>> {
    each_row(points, |p| own(curve, p.cast::<Point>().map_err(|_| wrong_type("a Point", &p))?.get()))
}

fn own(curve: &Curve, p: &Point) -> PyResult<polyradix::Point> {
    (*p.inner.curve() == curve.inner).then(|| p.inner.clone()).ok_or(polyradix::Error::CurveMismatch).or_raise()
}

fn each_pair<'py>(
    curve: &Curve,
    scalars: Iter<'py>,
    points: Iter<'py>,
) -> impl Iterator<Item = PyResult<(polyradix::Point, Scalar)>> {
    let (mut scalars, mut points, mut rows) = (each_scalar(curve, scalars), each_point(curve, points), 0usize..);
    std::iter::from_fn(move || {
        let read = rows.next()?;
        let short = |name| Some(Err(LengthMismatchError::new_err(format!("the {name} end first, after {read} rows"))));
        match (scalars.next(), points.next()) {
            (None, None) => None,
            (Some(Ok(k)), Some(Ok(p))) => Some(Ok((p, k))),
            (Some(Err(error)), _) | (_, Some(Err(error))) => Some(Err(error)),
            (None, _) => short("scalars"),
            (_, None) => short("points"),
        }
    })
}

/// The list of what `multiply` makes of `rows`.
pub fn products<'py, T: Send + Sync>(
    curve: &Bound<'py, Curve>,
    slices: Slices,
    rows: impl Iterator<Item = PyResult<T>>,
    multiply: impl Fn(&[T]) -> Products + Sync,
) -> List<'py> {
    let list = PyList::empty(curve.py());
    let keep = |products: Vec<_>| products.into_iter().try_for_each(|p| list.append(Point::new(curve, p)));
    slices.run(curve.py(), rows, |rows| multiply(rows).or_raise(), keep)?;
    Ok(list)
}

pub fn pairs<'py>(
    curve: &Bound<'py, Curve>,
    by: &Multiplier,
    slices: Slices,
    ks: Iter<'py>,
    ps: Iter<'py>,
) -> List<'py> {
    products(curve, slices, each_pair(curve.get(), ks, ps), |rows| by.mul_batch_vartime(rows))
}

pub fn one_point<'py>(
    curve: &Bound<'py, Curve>,
    by: &Multiplier,
    slices: Slices,
    ks: Iter<'py>,
    p: &Point,
) -> List<'py> {
    let p = own(curve.get(), p)?;
    let rows = each_scalar(curve.get(), ks).map(|k| Ok((p.clone(), k?)));
    products(curve, slices, rows, |rows| by.mul_batch_vartime(rows))
}

/// A method of the caller's choice recodes k once for all the slices.
pub fn one_scalar<'py>(
    curve: &Bound<'py, Curve>,
    by: &Multiplier,
    slices: Slices,
    is_auto: bool,
    k: &Int<'py>,
    ps: Iter<'py>,
) -> List<'py> {
    let (k, points) = (curve.get().scalars.public(k)?, each_point(curve.get(), ps));
    if is_auto {
        return products(curve, slices, points, |points| by.mul_points_vartime(points, &k));
    }
    let compiled = curve.py().detach(|| by.compile_vartime(&k)).or_raise()?;
    products(curve, slices, points, |points| compiled.mul_batch_vartime(points))
}

/// Its slices are long, because the buckets of a longer sum cost less for each term.
pub fn sum<'py>(curve: &Bound<'py, Curve>, threads: usize, scalars: Iter<'py>, points: Iter<'py>) -> PyResult<Point> {
    let inner = &curve.get().inner;
    let part = |rows: &[(polyradix::Point, Scalar)]| {
        let (points, scalars): (Vec<_>, Vec<_>) = rows.iter().cloned().unzip();
        inner.sum_vartime(&points, &scalars, threads).or_raise()
    };
    let mut total = inner.identity();
    let add = |part| total.add_vartime(&part).map(|sum| total = sum).or_raise();
    Slices::new(threads, [1 << 14, 1 << 15]).run(curve.py(), each_pair(curve.get(), scalars, points), part, add)?;
    Ok(Point::new(curve, total))
}
