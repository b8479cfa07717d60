//! Recodings, costs, plans and chains. `polyradix._lab` and `polyradix._recoding` give them their public shape.

#![allow(clippy::too_many_arguments)]

use crate::arguments::{self, choice, parsed, within};
use crate::curve::Curve;
use crate::errors::{LimitError, MethodError, OrRaise};
use crate::integers::{self, Int};
use crate::interrupt::{interruptible, stoppable};
use crate::point::Point;
use polyradix::{Method, Model};
use polyradix_lab::chain::{Language, RecipeReport, Toolkit};
use polyradix_lab::plan::Query;
use polyradix_lab::recoding::Recoded;
use polyradix_lab::target::{self, CostTarget};
use polyradix_lab::terms::Recodings;
use polyradix_lab::{MAX_SAMPLES, Weights, formula};
use polyradix_methods::sheet::Sheet;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde_json::json;

fn weight(name: &str, value: &Bound<'_, PyAny>) -> PyResult<f64> {
    let number = match value.extract::<f64>() {
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => f64::INFINITY,
        number => number?,
    };
    Weights::parse_one(&number.to_string())
        .ok_or_else(|| LimitError::new_err(format!("{name} must be a number from 0 to {}", Weights::LIMIT)))
}

/// The weights of a squaring, an inversion, an addition and a product with a parameter.
type Given<'py> = [Bound<'py, PyAny>; 4];

fn weights([sqr, inv, add, param]: &Given<'_>) -> PyResult<Weights> {
    Ok(Weights {
        sqr: weight("sqr", sqr)?,
        inv: weight("inv", inv)?,
        add: weight("add", add)?,
        param: weight("param", param)?,
    })
}

/// The names of point operations, each with any price.
type Priced<'py> = Vec<(String, Option<Bound<'py, PyAny>>)>;

fn operations(ops: &Priced<'_>) -> PyResult<Vec<(String, Option<f64>)>> {
    ops.iter()
        .map(|(name, price)| Ok((name.clone(), price.as_ref().map(|p| weight("a price", p)).transpose()?)))
        .collect()
}

/// The name and text of a formula file.
type File = Option<(String, String)>;

fn sheet(py: Python<'_>, file: File) -> PyResult<Option<Sheet>> {
    file.map(|(name, text)| py.detach(|| formula::read(&name, &text)).map(|checked| checked.sheet).or_raise())
        .transpose()
}

/// A curve, a length, a model, weights, point operations and formulas.
#[derive(FromPyObject)]
pub struct Setting<'py>(Option<Bound<'py, Curve>>, Option<Int<'py>>, Option<String>, Given<'py>, Priced<'py>, File);

impl Setting<'_> {
    /// With no model, every one if `all`, and otherwise the curve's default.
    fn target(self, all: bool) -> PyResult<CostTarget> {
        let Self(curve, bits, model, given, ops, file) = self;
        let (bits, model) = (within("bits", bits, 1..=CostTarget::MAX_BITS)?, parsed::<Model>(model.as_deref())?);
        let (sheet, operations) = (sheet(given[0].py(), file)?, operations(&ops)?);
        if curve.is_none() && !(bits.is_some() && (all || model.is_some() || sheet.is_some() || !ops.is_empty())) {
            return Err(PyTypeError::new_err(if all { "give curve or bits" } else { "give curve, or bits and model" }));
        }
        let curve = curve.as_ref().map(|curve| &curve.get().inner);
        CostTarget::new(target::TargetOptions { curve, bits, model, sheet, operations, weights: weights(&given)? }, all)
            .or_raise()
    }
}

fn sampling(samples: Option<Int<'_>>, seed: Int<'_>) -> PyResult<(Option<usize>, u64)> {
    Ok((within("samples", samples, 1..=MAX_SAMPLES as usize)?, within("seed", Some(seed), 0..=u64::MAX)?.unwrap_or(0)))
}

/// The JSON of a cost: that of `method` or, given the JSON of the recodings of some scalars, that of a `recoder`.
#[pyfunction]
pub fn cost<'py>(
    py: Python<'py>,
    method: &str,
    recoder: Option<Bound<'py, PyAny>>,
    setting: Setting<'py>,
    samples: Option<Int<'py>>,
    seed: Int<'py>,
) -> PyResult<String> {
    let (method, target, (samples, seed)) =
        (method.parse::<Method>().or_raise()?, setting.target(false)?, sampling(samples, seed)?);
    let recode = |recoder: Bound<'py, PyAny>| {
        let scalars = polyradix_lab::scalars(target.platform().bits, samples.unwrap_or(1000), seed);
        let bytes =
            Vec::from_iter(scalars.iter().map(|k| Vec::from_iter(k.iter().flat_map(|limb| limb.to_le_bytes()))));
        recoder.call1((bytes,))?.extract::<String>()
    };
    let recodings = recoder.map(recode).transpose()?;
    let cost = stoppable(py, 1, move |stop| {
        let Some(json) = recodings else { return target.platform().sample(&method, samples, seed, stop).or_raise() };
        let terms = Recodings::parse(&json, None, &method).or_raise()?.arrange(&target.periods);
        terms.and_then(|terms| target.platform().cost_of_terms(&terms, stop)).or_raise()
    })?;
    Ok(json!(cost).to_string())
}

/// A point times the scalar of a recoding, which comes as JSON.
#[pyfunction]
pub fn mul_terms(
    py: Python<'_>,
    point: &Point,
    recoding: String,
    method: &str,
    model: Option<&str>,
    formula: File,
) -> PyResult<Point> {
    let (method, model, sheet) = (method.parse::<Method>().or_raise()?, parsed::<Model>(model)?, sheet(py, formula)?);
    let (curve, p) = (point.curve.get().inner.clone(), point.inner.clone());
    let multiply = move || Recodings::parse(&recoding, None, &method)?.multiply(&p, &curve, model, sheet.as_ref());
    Ok(Point::new(point.curve.bind(py), interruptible(py, multiply)?.or_raise()?))
}

/// The JSON of a ranking, and its plot if that is wanted.
#[pyfunction]
pub fn plan<'py>(
    py: Python<'py>,
    setting: Setting<'py>,
    samples: Option<Int<'py>>,
    seed: Int<'py>,
    max_points: Option<Int<'py>>,
    max_bytes: Option<Int<'py>>,
    top: Option<Int<'py>>,
    fixed_scalar: bool,
    fixed_point: bool,
    secret: bool,
    plot: bool,
    threads: Option<Int<'py>>,
) -> PyResult<(String, Option<String>)> {
    let (target, (samples, seed)) = (setting.target(true)?, sampling(samples, seed)?);
    let top = within("top", top, 1..=u16::MAX.into())?;
    let max_points = within("max_points", max_points, 0..=usize::MAX)?;
    let max_bytes = within("max_bytes", max_bytes, 0..=usize::MAX)?;
    stoppable(py, arguments::threads(threads)?, move |stop| {
        let platforms = target.platforms(fixed_point);
        let query =
            Query { platforms, fixed_scalar, secret, max_points, max_bytes, top, frontier: plot, samples, seed };
        let plan = polyradix_lab::plan::plan(&query, &|_, _| (), stop).or_raise()?;
        Ok((json!(plan.ranking).to_string(), plot.then(|| plan.plot())))
    })
}

/// The JSON of a recipe.
#[pyfunction]
pub fn chain<'py>(
    py: Python<'py>,
    k: Int<'py>,
    model: &str,
    formulas: &str,
    weights: Given<'py>,
    ops: Option<Priced<'py>>,
    max_points: Option<Int<'py>>,
    emit: Option<&str>,
    threads: Option<Int<'py>>,
) -> PyResult<String> {
    const LANGUAGES: [(&str, Language); 3] =
        [("c", Language::C), ("rust", Language::Rust), ("python", Language::Python)];
    let language = emit.map(|text| choice("emit", text, &LANGUAGES)).transpose().map_err(MethodError::new_err)?;
    let (k, model) = (k.scalar()?, model.parse::<Model>().or_raise()?);
    let mut toolkit = Toolkit::of_model(model, formulas, &self::weights(&weights)?).or_raise()?;
    if let Some(ops) = ops {
        toolkit =
            toolkit.restricted(operations(&ops)?.iter().map(|(name, price)| (name.as_str(), *price))).or_raise()?;
    }
    let max_points = within("max_points", max_points, 0..=usize::MAX)?.unwrap_or(usize::MAX);
    let recipe = stoppable(py, arguments::threads(threads)?, move |stop| {
        polyradix_lab::chain::search(&k, &toolkit, max_points, stop).or_raise()
    })?;
    Ok(json!(RecipeReport::of(&recipe, language)).to_string())
}

/// A recoding's method, value, notation, terms and operations.
#[pyfunction]
pub fn recode<'py>(py: Python<'py>, k: Int<'py>, method: &str, curve: Option<&Curve>) -> PyResult<Bound<'py, PyTuple>> {
    let k = curve.map_or_else(|| k.scalar(), |curve| curve.scalars.public(&k))?;
    let (method, curve) = (method.parse::<Method>().or_raise()?, curve.map(|curve| curve.inner.clone()));
    let is_search = method.is_search();
    let recode = move || Recoded::new(&k, &method, curve.as_ref());
    let recoded = if is_search { interruptible(py, recode)? } else { py.detach(recode) }.or_raise()?;
    let terms: Vec<_> = recoded.terms().iter().map(|term| (term.digit, Vec::from_iter(term.factors()))).collect();
    let Recoded { method, recoding } = &recoded;
    let value = integers::from_scalar(py, &recoding.value())?;
    (method.to_string(), value, recoding.to_string(), terms, recoded.operations()).into_pyobject(py)
}
