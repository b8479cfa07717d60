//! Sums, and batches over packed arrays. They go a slice at a time, so that Ctrl-C leaves no more than one running.

use crate::batch::{each_pair, each_point, each_row};
use crate::curve::Curve;
use crate::effort::is_brief_sum;
use crate::errors::{LengthMismatchError, OrRaise};
use crate::integers::{self, Digits};
use crate::interrupt::interruptible;
use crate::packed::{Points, Scalars, check_byte_order};
use crate::point::Point;
use polyradix::PointsBuilder;
use pyo3::prelude::*;
use std::ops::Range;

/// The most terms in a slice of a sum, and about the most bytes in their scalars. The buckets of a longer one would cost
/// no less for each term.
const TERMS: usize = 1 << 18;
const BYTES: usize = 16 << 20;
/// The most rows in a slice of a batch.
const ROWS: usize = 1 << 13;

type Outcome<T> = Result<T, polyradix::Error>;

/// Every few thousand rows, lets other threads have the GIL and handles signals.
pub fn pause(py: Python<'_>, row: usize) -> PyResult<()> {
    if row % 4096 == 4095 {
        py.detach(|| ());
        py.check_signals()?;
    }
    Ok(())
}

/// Runs `work` without the GIL, and unless it `is_brief` so that Ctrl-C ends the wait.
fn run<T: Send + 'static>(
    py: Python<'_>,
    is_brief: bool,
    work: impl FnOnce() -> Outcome<T> + Send + 'static,
) -> PyResult<T> {
    if is_brief { py.detach(work) } else { interruptible(py, work)? }.or_raise()
}

/// Refuses whole arrays that differ in length, which no slice of them would show.
pub fn check_lengths(points: usize, scalars: usize) -> PyResult<()> {
    if points != scalars {
        return Err(LengthMismatchError::new_err(format!("there are {points} points and {scalars} scalars")));
    }
    Ok(())
}

/// Slices of nearly equal length, with at most `most` rows.
fn slices(scalars: &polyradix::Scalars, most: usize) -> impl Iterator<Item = (Range<usize>, polyradix::Scalars)> {
    let count = scalars.len().div_ceil(most.min(BYTES / scalars.width()));
    let rows = move |i: usize| i * scalars.len() / count..(i + 1) * scalars.len() / count;
    (0..count).map(move |i| (rows(i), scalars.slice(rows(i)).expect("it is in range")))
}

/// The scalars after a test of their byte order, for which one slice of them may say too little.
fn checked(curve: &Bound<'_, Curve>, scalars: &polyradix::Scalars) -> PyResult<polyradix::Scalars> {
    let inner = &curve.get().inner;
    curve.py().detach(|| scalars.check_byte_order_vartime(inner)).or_raise()?;
    Ok(scalars.assume_big_endian())
}

/// The total of the `part` for each slice of the scalars.
pub fn of_slices(
    curve: &Bound<'_, Curve>,
    scalars: &polyradix::Scalars,
    part: impl Fn(Range<usize>, polyradix::Scalars) -> Outcome<polyradix::Point> + Clone + Send + 'static,
) -> PyResult<Point> {
    let mut total = curve.get().inner.identity();
    let scalars = checked(curve, scalars)?;
    for (rows, scalars) in slices(&scalars, TERMS) {
        let (is_brief, part) = (is_brief_sum(total.curve(), &scalars), part.clone());
        total = total.add_vartime(&run(curve.py(), is_brief, move || part(rows, scalars))?).or_raise()?;
    }
    Ok(Point::new(curve, total))
}

fn of_packed(
    curve: &Bound<'_, Curve>,
    scalars: &polyradix::Scalars,
    points: polyradix::Points,
    threads: usize,
) -> PyResult<Point> {
    curve.get().check_same(points.curve())?;
    check_lengths(points.len(), scalars.len())?;
    of_slices(curve, scalars, move |rows, scalars| {
        points.slice(rows).expect("it is in range").sum_vartime(&scalars, threads)
    })
}

/// `Curve.sum_vartime`. Iterables are packed as they are read, but for any scalar of an unusual length.
pub fn sum<'py>(
    curve: &Bound<'py, Curve>,
    scalars: &Bound<'py, PyAny>,
    points: &Bound<'py, PyAny>,
    threads: usize,
) -> PyResult<Point> {
    if let (Ok(scalars), Ok(points)) = (scalars.cast::<Scalars>(), points.cast::<Points>()) {
        return of_packed(curve, &scalars.get().0, points.get().inner.clone(), threads);
    }
    let (py, own, width) = (curve.py(), curve.get(), curve.get().scalars.width);
    check_byte_order(own, scalars)?;
    let scalars = each_row(scalars.try_iter()?, |k| own.scalars.sign_and_magnitude(&k.extract()?));
    let (mut rows, mut total) = (each_pair(scalars, each_point(own, points.try_iter()?)), own.inner.identity());
    loop {
        let (mut builder, mut bytes, mut long, mut weight) =
            (PointsBuilder::new(&own.inner), Vec::new(), (Vec::new(), Vec::new()), 0);
        for (index, row) in rows.by_ref().enumerate() {
            let (p, Digits { negative, magnitude }) = row?;
            let p = &p.get().inner;
            weight += magnitude.as_bytes().len().div_ceil(BYTES / TERMS);
            if magnitude.as_bytes().len() == width {
                bytes.extend_from_slice(magnitude.as_bytes());
                if negative { builder.push(&-p) } else { builder.push(p) }.or_raise()?;
            } else {
                long.extend([(p.clone(), integers::scalar(Digits { negative, magnitude })?)]);
            }
            pause(py, index)?;
            if weight >= TERMS {
                break;
            }
        }
        let packed = polyradix::Scalars::from_bytes(bytes, width).or_raise()?.assume_big_endian();
        let part = of_packed(curve, &packed, builder.finish(), threads)?;
        total = total.add_vartime(&part.inner).or_raise()?;
        if !long.0.is_empty() {
            let inner = own.inner.clone();
            total =
                total.add_vartime(&run(py, false, move || inner.sum_vartime(&long.0, &long.1, threads))?).or_raise()?;
        }
        if weight < TERMS {
            return Ok(Point::new(curve, total));
        }
    }
}

/// `Curve.mul_batch_vartime` for packed scalars.
pub fn products(
    curve: &Bound<'_, Curve>,
    scalars: &polyradix::Scalars,
    points: &Bound<'_, PyAny>,
    multiplier: polyradix::Multiplier,
) -> PyResult<Points> {
    let (own, mut builder) = (curve.get(), PointsBuilder::new(&curve.get().inner));
    let points = match (points.cast::<Points>(), points.cast::<Point>()) {
        (Ok(all), _) => Ok(all.get().inner.clone()),
        (_, Ok(one)) => Err(one.get().inner.clone()),
        _ => return Err(crate::arguments::wrong_type("Points or a Point beside packed scalars", points)),
    };
    own.check_same(points.as_ref().map_or_else(polyradix::Point::curve, polyradix::Points::curve))?;
    points.iter().try_for_each(|all| check_lengths(all.len(), scalars.len()))?;
    let scalars = checked(curve, scalars)?;
    for (rows, scalars) in slices(&scalars, ROWS) {
        let (multiplier, points) = (multiplier.clone(), points.clone());
        let work = move || match points {
            Ok(all) => multiplier.mul_packed_vartime(&all.slice(rows).expect("it is in range"), &scalars),
            Err(one) => multiplier.mul_packed_scalars_vartime(&one, &scalars),
        };
        builder.append(&run(curve.py(), false, work)?).or_raise()?;
    }
    Ok(Points { inner: builder.finish(), curve: curve.clone().unbind() })
}
