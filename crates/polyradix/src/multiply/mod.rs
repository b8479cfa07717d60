//! Products and sums by the fastest way: single, from a table, and in batches.

pub(crate) mod batch;
pub(crate) mod fixed;
mod public;
mod secret;
mod secret_batch;
pub(crate) mod sum;
pub(crate) mod tables;
