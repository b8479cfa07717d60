//! Products and sums by the fastest way: single, from a table, and in batches.

pub(crate) mod batch;
pub(crate) mod fixed;
mod one_point;
pub(crate) mod secret_batch;
pub(crate) mod sum;
