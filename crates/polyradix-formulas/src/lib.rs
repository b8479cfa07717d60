//! The point formulas of polyradix. **No stability promise**: use the `polyradix` crate.
//!
//! A formula is generic over [`Arithmetic`], which can neither compare nor invert. So it is a straight line whatever
//! its inputs, and the same text runs on a field, is counted, and is traced into machine code.

#![no_std]
#![forbid(unsafe_code)]

pub mod affine;
pub mod complete;
mod coordinates;
mod count;
pub mod dik3;
pub mod edwards;
mod field;
pub mod hessian;
pub mod intersection;
pub mod jacobian;
pub mod lambda;
pub mod lopez_dahab;
pub mod montgomery;
pub mod mu4;
mod operation;
pub mod point;
pub mod projective;
pub mod quadratic;
pub mod quartic;
pub mod twisted_hessian;

pub use coordinates::{Base, Coordinates, Formula, Formulas, Koblitz, Packed};
pub use count::Count;
pub use field::{Arithmetic, BinaryArithmetic, Canonical, Element, Fe, Field, Fused, Halving, MAX_LIMBS, Words};
pub use operation::Operation;
pub use point::{Array, Point};
