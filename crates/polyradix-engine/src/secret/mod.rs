//! Constant-time multiplication: no branch and no address depends on the scalar or on the product.
//!
//! The point and the length of the scalar are public, so the variable-time code builds the tables.

mod mapped;
mod windows;

pub use mapped::through_weierstrass;
pub use windows::bind;

use crate::curve::RawPoint;
use crate::sums::Endomorphism;
use alloc::{boxed::Box, sync::Arc};
use num_bigint::BigUint;

/// A proven number of points: a prime of `bits` bits times a cofactor.
#[derive(Clone)]
pub struct Count {
    /// The length of the prime.
    pub bits: usize,
    /// The cofactor.
    pub cofactor: BigUint,
    /// The endomorphism that such a curve may have.
    pub endomorphism: Option<Endomorphism>,
}

/// k·P for a secret k of at most the given number of bits.
pub type SecretTable = Box<dyn Fn(&[u64]) -> RawPoint + Send + Sync>;

/// Multiplies by secrets on one curve.
pub trait Secret: Send + Sync {
    /// k·P, for k below 2^bits.
    fn mul(&self, p: &RawPoint, k: &[u64], bits: usize) -> RawPoint;
    /// A table for P and scalars below 2^bits.
    fn fix(self: Arc<Self>, p: &RawPoint, bits: usize) -> SecretTable;
    /// The kernel that does the work.
    fn kernel(&self) -> &'static str;
}

/// Makes public a bit that depends on a secret. This is the only branch on one, which the Valgrind check allows by
/// name.
#[inline(never)]
pub fn declassify(bit: bool) -> bool {
    let mut public = false;
    // SAFETY: the pointers come from references. Unlike plain accesses, these cannot be traced back to `bit`.
    unsafe {
        if bit {
            (&raw mut public).write_volatile(true);
        }
        (&raw const public).read_volatile()
    }
}
