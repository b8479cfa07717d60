//! The engine's shapes, and those that are only there to be compared.

pub mod dik3;
pub mod edwards;
pub mod hessian;
pub mod intersection;
pub mod quartic;

pub use polyradix_engine::shape::{AffineOf, Few, KernelOf, PointOf, Shape, binary, jacobian, on_curve};
