//! Batches over Python's iterables. They are read a piece at a time, so only the results take memory.

use crate::arguments::{parsed, wrong_type};
use crate::curve::Curve;
use crate::effort::{Row, is_brief};
use crate::errors::{Error, LengthMismatchError, OrRaise};
use crate::integers::Secret;
use crate::interrupt::{Watch, interruptible};
use crate::packed::{self, check_byte_order};
use crate::pieces::Pieces;
use crate::point::Point;
use crate::residue::{Factor, Residue};
use polyradix::{Method, Scalar};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use std::sync::Arc;

type List<'py> = PyResult<Bound<'py, PyList>>;
type Iter<'py> = Bound<'py, PyIterator>;
type Products = Result<Vec<polyradix::Point>, polyradix::Error>;

/// The pieces for products, as long as the library's own. A method that may be a search starts with short ones.
pub fn pieces(threads: usize, is_quick: bool) -> Pieces {
    Pieces { threads, rows: if is_quick { 512 } else { 16 }, most: 512 }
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

pub fn each_point<'py>(curve: &Curve, points: Iter<'py>) -> impl Iterator<Item = PyResult<Bound<'py, Point>>> {
    each_row(points, |p| {
        let p = p.cast_into::<Point>().map_err(|error| wrong_type("a Point", &error.into_inner()))?;
        curve.check_same(p.get().inner.curve()).map(|()| p)
    })
}

fn each_owned_point<'py>(curve: &Curve, points: Iter<'py>) -> impl Iterator<Item = PyResult<polyradix::Point>> {
    each_point(curve, points).map(|p| Ok(p?.get().inner.clone()))
}

/// Each point with its scalar, and an error where either ends before the other.
pub fn each_pair<K, P>(
    mut scalars: impl Iterator<Item = PyResult<K>>,
    mut points: impl Iterator<Item = PyResult<P>>,
) -> impl Iterator<Item = PyResult<(P, K)>> {
    let mut rows = 0usize..;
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

/// The list of what `multiply` makes of `rows`, on the threads that it is told. `is_slow` says that one row may take
/// long, whatever its length.
pub fn list<'py, T: Row>(
    curve: &Bound<'py, Curve>,
    pieces: Pieces,
    is_slow: bool,
    rows: impl Iterator<Item = PyResult<T>>,
    multiply: impl Fn(&[T], usize) -> Products + Send + Sync + 'static,
) -> List<'py> {
    let list = PyList::empty(curve.py());
    let keep = |products: Vec<_>| products.into_iter().try_for_each(|p| list.append(Point::new(curve, p)));
    let (inner, multiply) = (&curve.get().inner, Arc::new(multiply));
    let work = |rows: &[T], threads, watch: Watch| {
        if !is_slow && is_brief(inner, rows) {
            return multiply(rows, threads).or_raise();
        }
        let (multiply, rows) = (multiply.clone(), rows.to_vec());
        watch.wait_for(move || multiply(&rows, threads))?.or_raise()
    };
    pieces.run_uneven(curve.py(), rows, T::weight, work, keep)?;
    Ok(list)
}

/// `Curve.mul_batch_vartime`.
pub fn products<'py>(
    curve: &Bound<'py, Curve>,
    scalars: &Bound<'py, PyAny>,
    points: &Bound<'py, PyAny>,
    method: Option<&str>,
    model: Option<&str>,
    threads: usize,
) -> List<'py> {
    let (py, own_curve) = (curve.py(), curve.get());
    let multiplier = own_curve.multiplier(method, model)?;
    let is_slow = multiplier.is_slow();
    let by = move |threads| multiplier.clone().with_threads(threads);
    let is_auto = model.is_none() && parsed::<Method>(method)?.unwrap_or_default() == Method::default();
    let pieces = pieces(threads, is_auto);
    match (scalars.try_iter(), points.cast::<Point>()) {
        (Ok(scalars), Ok(p)) => {
            let p = p.get().inner.clone();
            own_curve.check_same(p.curve())?;
            list(curve, pieces, is_slow, each_scalar(own_curve, scalars), move |scalars, threads| {
                by(threads).mul_scalars_vartime(&p, scalars)
            })
        }
        (Ok(scalars), Err(_)) => {
            let rows = each_pair(each_scalar(own_curve, scalars), each_owned_point(own_curve, points.try_iter()?));
            list(curve, pieces, is_slow, rows, move |rows, threads| by(threads).mul_batch_vartime(rows))
        }
        (Err(error), _) if !error.is_instance_of::<PyTypeError>(py) => Err(error),
        (Err(_), Ok(_)) => Err(wrong_type("an iterable of scalars", scalars)),
        (Err(_), Err(_)) => {
            let (k, points) =
                (own_curve.scalars.public(&scalars.extract()?)?, each_owned_point(own_curve, points.try_iter()?));
            let is_slow = is_slow || k.weight() > 1;
            if is_auto {
                return list(curve, pieces, is_slow, points, move |points, threads| {
                    by(threads).mul_points_vartime(points, &k)
                });
            }
            // Recoded once for all the pieces, since that may be a search. It then runs on one thread for each.
            let compiled = interruptible(py, move || by(1).compile_vartime(&k))?.or_raise()?;
            list(curve, pieces, is_slow, points, move |points, _| compiled.mul_batch_vartime(points))
        }
    }
}

/// `Curve.mul_batch`.
pub fn secret_products<'py>(
    curve: &Bound<'py, Curve>,
    scalars: &Bound<'py, PyAny>,
    points: &Bound<'py, PyAny>,
    threads: usize,
) -> List<'py> {
    let (own, pieces) = (curve.get(), pieces(threads, true));
    if let (Ok(k), Err(_)) = (scalars.cast::<Residue>(), points.cast::<Point>()) {
        let (inner, k) = (own.inner.clone(), k.get().on(own)?.to_secret());
        let points = each_owned_point(own, points.try_iter()?);
        return list(curve, pieces, false, points, move |points, threads| inner.mul_each(points, &k, threads));
    }
    check_byte_order(own, scalars)?;
    let scalars: Box<dyn Iterator<Item = _>> = match scalars.cast::<packed::Scalars>().map(|packed| &packed.get().0) {
        // Longer ones gain by being reduced first.
        Ok(packed) if packed.width() <= own.scalars.width => {
            Box::new(packed.as_bytes().chunks(packed.width()).map(Secret::of_row))
        }
        _ => Box::new(each_row(scalars.try_iter()?, |k| k.extract::<Factor>()?.secret(own))),
    };
    if let Ok(p) = points.cast::<Point>() {
        let p = p.get().inner.clone();
        own.check_same(p.curve())?;
        return list(curve, pieces, false, scalars, move |rows: &[Secret], threads| {
            let products = p.mul_batch(&rows.iter().map(|k| k.magnitude.clone()).collect::<Vec<_>>(), threads)?;
            Ok(products.into_iter().zip(rows).map(|(product, k)| k.signed(product)).collect())
        });
    }
    let inner = own.inner.clone();
    list(
        curve,
        pieces,
        false,
        each_pair(scalars, each_owned_point(own, points.try_iter()?)),
        move |rows: &[(_, Secret)], threads| {
            let (points, scalars): (Vec<_>, Vec<_>) =
                rows.iter().map(|(p, k)| (p.clone(), k.magnitude.clone())).unzip();
            Ok(inner
                .mul_batch(&points, &scalars, threads)?
                .into_iter()
                .zip(rows)
                .map(|(product, (_, k))| k.signed(product))
                .collect())
        },
    )
}
