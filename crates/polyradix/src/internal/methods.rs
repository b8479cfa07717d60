//! The types behind methods and multipliers, for the lab and the emitter.

use crate::{Curve, Error, Method, Model, Multiplier, Point, Recoding};
use alloc::sync::Arc;
use polyradix_engine::{method, recode};
use polyradix_methods::backend::Backend;
use polyradix_methods::eval::Compiled;
use polyradix_methods::model::ModelKind;
use polyradix_methods::sheet::Sheet;

/// The engine's form of a method, unless it is `auto`.
pub fn raw_method(method: &Method) -> Option<&method::Method> {
    method.0.as_ref()
}

/// The engine's form of a model.
pub fn raw_model(model: Model) -> ModelKind {
    model.0
}

/// Nothing, if `curve` admits `model`.
pub fn admits(curve: &Curve, model: ModelKind) -> Result<(), Error> {
    curve.multiplier(&Method::default(), Some(Model(model))).map(drop)
}

/// The engine's form of a recoding.
pub fn raw_recoding(recoding: &Recoding) -> &recode::Recoding {
    &recoding.0
}

/// The engine's form of a multiplier.
pub fn backend(multiplier: &Multiplier) -> &dyn Backend {
    &*multiplier.backend
}

/// A multiplier from the engine's forms, with any formulas of a user's, which are for `model`.
pub fn multiplier(
    curve: &Curve,
    method: &method::Method,
    model: Option<ModelKind>,
    sheet: Option<&Sheet>,
) -> Result<Multiplier, Error> {
    let backend = curve.backend(method, model, sheet)?;
    Ok(Multiplier { curve: curve.clone(), backend, auto: false, last_table: Arc::default(), threads: 1 })
}

/// P times a scalar that was recoded for the method of `multiplier`, and holds for P.
pub fn mul_compiled(multiplier: &Multiplier, p: &Point, k: &Compiled) -> Point {
    multiplier.curve.wrap(multiplier.backend.mul_compiled(p.raw(), k), p.in_subgroup)
}
