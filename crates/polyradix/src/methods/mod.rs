//! Products by a method or in a model that the caller names.

pub(crate) mod backends;
mod batch;
pub(crate) mod compiled;
mod effort;
pub(crate) mod method;
pub(crate) mod multiplier;
