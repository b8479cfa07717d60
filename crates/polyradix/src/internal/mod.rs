//! What the project's own lab, code emitter, tests and benchmarks need. **Not part of the API**: it changes without notice.

use crate::{Curve, Error, Point, Points, Scalar, XdhSecretKey};
use alloc::vec::Vec;
use num_bigint::BigInt;
use polyradix_engine::curve::{Equation, RawPoint};
use polyradix_engine::kernels::{Cpu, Tier};

pub use crate::signature::draw_nonce;
#[cfg(feature = "methods")]
pub use methods::*;

#[cfg(feature = "methods")]
mod methods;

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

/// The engine's form of a point.
pub fn raw_point(point: &Point) -> &RawPoint {
    point.raw()
}

/// The kernels of a curve's constant-time products, and whether its batches run on lanes.
pub fn kernels(curve: &Curve) -> (&'static str, bool) {
    (curve.engine().kernel(), curve.engine().has_lanes())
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
pub fn endomorphism(curve: &Curve) -> Option<&polyradix_engine::multiply::glv::Endomorphism> {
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

/// Whether points are tested for the subgroup without a product.
pub fn has_quick_subgroup_test(curve: &Curve) -> bool {
    curve.quick_subgroup_test(&[]).is_some()
}

/// Builds the full table that single secret products of the generator get in the end.
pub fn grow_generator_table(curve: &Curve) {
    if let Ok(g) = curve.generator() {
        curve.generator_secret_table(g.raw(), polyradix_engine::policy::SECRET_GROWTH.full_from);
    }
}

/// Builds the table that secret batches of the generator get once they have had enough rows.
pub fn tabulate_generator(curve: &Curve) {
    if let Ok(g) = curve.generator() {
        curve.generator_secret_lanes_table(g.raw(), polyradix_engine::policy::BATCH_REUSE);
    }
}

/// The same key on other kernels, and the name of those.
pub fn xdh_with_cpu(key: &XdhSecretKey, cpu: Cpu) -> (XdhSecretKey, &'static str) {
    key.with_cpu(cpu)
}

/// The key with these bytes, on the kernels of another.
pub fn xdh_like(other: &XdhSecretKey, bytes: &[u8]) -> Result<XdhSecretKey, Error> {
    other.sibling(bytes)
}
