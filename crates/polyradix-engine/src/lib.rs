//! The internals of polyradix. **No stability promise**: use the `polyradix` crate.
//!
//! A scalar is recoded into a value ([`recode`]), and that value is evaluated ([`eval`]) on a coordinate model
//! ([`model`]) over a field ([`field`]).

#![no_std]

extern crate alloc;

pub mod backend;
pub mod bulk;
pub mod cpu;
pub mod curve;
pub mod eval;
pub mod field;
pub mod limbs;
pub mod model;
pub mod registry;
pub mod secret;
pub mod sums;

use polyradix_recode::refuse;
pub use polyradix_recode::{self as recode, Refusal, method, quoted};
