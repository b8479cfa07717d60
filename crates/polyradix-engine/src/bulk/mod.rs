//! Batches on vector lanes: eight products at once, in variable time.
//!
//! Every scalar takes the same steps, in fixed windows of odd digits, and each lane picks its own table entry. No
//! lane can branch, so a product that meets an exceptional case comes back as `None`, for the caller to redo.

mod system;
mod windows;

pub use windows::bind;

use crate::curve::RawPoint;
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use num_bigint::BigInt;

/// Each scalar times one point.
pub type BulkTable = Box<dyn Fn(&[&BigInt]) -> Vec<Option<RawPoint>> + Send + Sync>;

/// Multiplies in batches on one curve.
pub trait Bulk: Send + Sync {
    /// Each k·P.
    fn mul_each(&self, jobs: &[(&RawPoint, &BigInt)]) -> Vec<Option<RawPoint>>;
    /// A table of at most `bytes` for scalars of up to `bits` bits, if one fits and pays. `windows` gives the
    /// [`window_tables`](crate::eval::window_tables) of the point for a width and a count.
    fn fix(
        self: Arc<Self>,
        bits: usize,
        bytes: usize,
        windows: &dyn Fn(usize, usize) -> Vec<RawPoint>,
    ) -> Option<BulkTable>;
}
