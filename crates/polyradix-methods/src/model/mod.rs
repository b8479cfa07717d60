//! The engine's models, with their names and with what only the papers' methods ask of them.

mod kind;
pub mod operation;

pub use kind::ModelKind;
pub use polyradix_engine::model::*;

use crate::formulas::Base;
use crate::shape::Shape;

/// A model whose operations can leave in their operands what they computed of them, as Yao's algorithm counts.
pub trait Caching: Model {
    /// P, with its Z known to be 1.
    fn hold_affine(&self, p: &Self::Affine) -> Self::Point;
    /// base·P, for a point that additions will use.
    fn scale_keeping(&self, p: &mut Self::Point, base: Base) -> Self::Point;
    /// P + Q.
    fn add_keeping(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point;
}

impl<S: Shape> Caching for Guarded<S> {
    fn hold_affine(&self, p: &Self::Affine) -> Self::Point {
        Guarded::hold_affine(self, p)
    }

    fn scale_keeping(&self, p: &mut Self::Point, base: Base) -> Self::Point {
        Guarded::scale_keeping(self, p, base)
    }

    fn add_keeping(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        Guarded::add_keeping(self, p, q)
    }
}
