//! The papers' methods, the models that are there to be compared, and the counting of their operations. **No stability promise**:
//! use the `polyradix` crate.
//!
//! A scalar is recoded into a value, and that value is evaluated ([`eval`]) on a [`model`]. A [`backend`] is one method in
//! one model, and the [`registry`] binds them for a curve. Everything here is variable-time. Each module imports only those that
//! are declared before it.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod counting;

pub mod shape;

pub mod model;

pub mod sheet;

pub mod eval;

pub mod backend;

pub mod registry;

use polyradix_engine::{Refusal, curve, formulas, kernels, limbs, method, quoted, recode};
use polyradix_recode::refuse;
