//! The algorithms, each in a file that is named for it.
//!
//! | File | Runs on | Computes |
//! |---|---|---|
//! | [`secret`] | a group | k·P by fixed windows, in constant time |
//! | [`table`] | a group | The same from a table for each window |
//! | [`batch`] | a group | Many of either, with one inversion |
//! | [`public`] | a model | A few products with shared doublings |
//! | [`comb`] | a model | k·P from a table |
//! | [`batch_comb`] | affine points | Many k·P from one table |
//! | [`buckets`] | affine points | A long sum |
//! | [`glv`], [`tau`] | both | Shorter scalars, by an endomorphism |

pub mod batch;
pub mod batch_comb;
pub mod buckets;
pub mod comb;
pub mod glv;
pub mod half;
mod multiples;
mod plan;
pub mod public;
pub mod secret;
pub mod table;
pub mod tau;

pub use plan::{GroupOrder, Trust};

use crate::Refusal;
use crate::curve::RawPoint;
use crate::signed::Factor;
use alloc::vec::Vec;

/// The table of one point, by any algorithm and on any field. Only a method that searches can refuse a scalar.
pub trait FixedTable: Send + Sync {
    /// The bytes that its entries take.
    fn bytes(&self) -> usize;
    /// A `Result` would keep its verdict in the place of the point, so that testing it would branch on a secret.
    fn mul_into(&self, k: Factor, product: &mut RawPoint) -> Result<(), Refusal>;
    /// Each product, with one inversion for all.
    fn mul_each(&self, scalars: &[Factor]) -> Result<Vec<RawPoint>, Refusal>;
}

impl dyn FixedTable {
    pub fn mul_vartime(&self, k: Factor) -> Result<RawPoint, Refusal> {
        let mut product = RawPoint::new([0; _], [0; _]);
        self.mul_into(k, &mut product).map(|()| product)
    }
}
