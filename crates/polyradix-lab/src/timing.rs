//! What `polyradix bench` needs from below the public API.

use polyradix::{Curve, Multiplier, Point, internal};
use polyradix_methods::backend::FieldOperation;

/// The generator, or else some other point.
pub fn some_point(curve: &Curve) -> Point {
    curve.generator().ok().or_else(|| internal::sample_points(curve).pop()).unwrap_or_else(|| curve.identity())
}

/// The name of the kernel that a multiplier runs on.
pub fn kernel(multiplier: &Multiplier) -> &'static str {
    internal::backend(multiplier).choice().kernel
}

/// Runs twice `pairs` of one field operation on that kernel, starting from the coordinates of P.
pub fn exercise(multiplier: &Multiplier, operation: FieldOperation, p: &Point, pairs: usize) {
    internal::backend(multiplier).exercise(operation, internal::raw_point(p), pairs);
}
