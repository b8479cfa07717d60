//! What the project's own lab, code emitter, tests and benchmarks need. **Not part of the API**: it changes without notice.

use crate::{Curve, Error, Method, Model, Multiplier, Point, Points, Recoding, Scalar, XdhSecretKey};

use alloc::sync::Arc;
use alloc::vec::Vec;
use num_bigint::BigInt;
use polyradix_engine::backend::Backend;
use polyradix_engine::curve::{Equation, RawPoint};
use polyradix_engine::eval::Compiled;
use polyradix_engine::kernels::{Cpu, Tier};
use polyradix_engine::model::ModelKind;
use polyradix_engine::sheet::Sheet;
use polyradix_engine::{method, recode};

pub use crate::signature::draw_nonce;

/// The same curve on other kernels.
pub fn with_tier(curve: &Curve, tier: Tier) -> Curve {
    with_cpu(curve, Cpu::new(tier))
}

/// The same curve on other kernels, which may be the twins.
pub fn with_cpu(curve: &Curve, cpu: Cpu) -> Curve {
    curve.with_cpu(cpu)
}

/// The engine's form of a curve.
pub fn equation(curve: &Curve) -> &Equation {
    curve.equation()
}

/// The engine's form of a scalar.
pub fn integer(k: &Scalar) -> &BigInt {
    &k.0
}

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

/// The engine's form of a point.
pub fn raw_point(point: &Point) -> &RawPoint {
    &point.raw
}

/// The engine's form of a recoding.
pub fn raw_recoding(recoding: &Recoding) -> &recode::Recoding {
    &recoding.0
}

/// The kernels of a curve's constant-time products, and whether its batches run on lanes.
pub fn kernels(curve: &Curve) -> (&'static str, bool) {
    (curve.secret().kernel(), curve.bulk().is_some())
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
    let backend = curve.backend_with(method, model, sheet)?;
    Ok(Multiplier { curve: curve.clone(), backend, auto: false, last_table: Arc::default(), threads: 1 })
}

/// P times a scalar that was recoded for the method of `multiplier`, and holds for P.
pub fn mul_compiled(multiplier: &Multiplier, p: &Point, k: &Compiled) -> Point {
    multiplier.curve.wrap(multiplier.backend.mul_compiled(&p.raw, k), p.in_subgroup)
}

/// The engine's refusal as an error.
pub fn refused(refusal: polyradix_engine::Refusal) -> Error {
    Error::refused(refusal)
}

/// An integer as a scalar, if it is within the limit.
pub fn scalar(k: BigInt) -> Result<Scalar, Error> {
    Scalar::new(k)
}

/// Whether the default method multiplies this point with an endomorphism.
pub fn uses_endomorphism(p: &Point) -> bool {
    p.in_subgroup && p.curve.endomorphism().is_some()
}

/// The map by which `glv` splits a scalar on this curve.
pub fn endomorphism(curve: &Curve) -> Option<&polyradix_engine::sums::Endomorphism> {
    curve.endomorphism()
}

/// A few points of the curve, in its subgroup or not.
pub fn sample_points(curve: &Curve) -> Vec<Point> {
    curve.sample_points()
}

/// The same points on an equal curve, which may have other kernels.
pub fn points_on(curve: &Curve, points: &Points) -> Points {
    assert!(curve.has_equation_of(points.curve()), "the curves have one equation");
    points.on(curve)
}

/// Builds the table that secret batches of the generator get once they have had enough rows.
pub fn tabulate_generator(curve: &Curve) {
    curve
        .generator()
        .iter()
        .filter(|g| curve.suits_lanes(g))
        .for_each(|g| _ = g.generator_lanes(crate::multiply::batch::BATCH_REUSE));
}

/// The same key on other kernels, and the name of those.
pub fn xdh_with_cpu(key: &XdhSecretKey, cpu: Cpu) -> (XdhSecretKey, &'static str) {
    key.with_cpu(cpu)
}

/// The key with these bytes, on the kernels of another.
pub fn xdh_like(other: &XdhSecretKey, bytes: &[u8]) -> Result<XdhSecretKey, Error> {
    other.sibling(bytes)
}
