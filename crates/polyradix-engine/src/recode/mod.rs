//! Recoders: from an integer to a value that says how to multiply by it. They know no curve.
//!
//! A scalar comes in as the limbs of its magnitude, least significant first.

mod beam;
mod chain;
mod comb;
pub mod db_chain;
mod digits;
mod expansion;
pub mod greedy;
pub mod mbnaf;
pub mod mbns;
pub mod naf;
pub mod optimal;
pub mod prices;
mod recoding;
pub mod regular;
pub mod tau;
pub mod word_serial;

pub use chain::{Base, Chain, Exponents, Term};
pub use comb::{Comb, Matrix};
pub use digits::DigitSet;
pub use expansion::{Axis, Expansion, Product};
pub use recoding::{Operations, Recoding, Summand};

/// A working copy of a scalar, on the stack unless it is wider than any field.
pub type Limbs = smallvec::SmallVec<[u64; crate::limbs::MAX_LIMBS + 1]>;
