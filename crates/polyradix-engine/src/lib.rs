//! The algorithms of polyradix. **No stability promise**: use the `polyradix` crate.
//!
//! A [`shape`] maps a [`curve`] to the coordinates of a kernel. On that stand a [`group`], which is constant-time, and a
//! [`model`], which tests its results and is not. Each algorithm in [`multiply`] is one generic function over one of the two.
//! [`erased`] chooses the types for a curve at run time, and hides them behind one object. Each module imports only those
//! that are declared before it.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod curve;

pub mod maps;

pub mod signed;

pub mod shape;

pub mod group;

pub mod model;

pub mod affine;

pub mod policy;

pub mod multiply;

pub mod erased;

pub use polyradix_formulas as formulas;
pub use polyradix_kernels as kernels;
pub use polyradix_limbs as limbs;
pub use polyradix_recode::{self as recode, Refusal, method, quoted};
