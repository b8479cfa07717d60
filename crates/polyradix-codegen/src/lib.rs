//! The code generator of polyradix. **No stability promise**: use the `polyradix` crate.
//!
//! Running a formula on a [`Tracer`] gives a straight-line [`Program`]. The [`bounds`] pass turns that into steps on
//! integers, with an interval for each and a reduction only where one is needed. A back end writes those steps as a
//! routine: on full [`words`] for x86-64, AArch64 or plain Rust, or on [`vectors`] for AVX-512 IFMA and AVX2.
//! No routine has a branch or an address that depends on an element.

#![forbid(unsafe_code)]

pub mod abi;
pub mod bounds;
mod interval;
mod machine;
mod modulus;
mod program;
mod trace;
pub mod vectors;
pub mod words;

pub use interval::Interval;
pub use modulus::{Modulus, Prime, Reduction};
pub use program::{LATENCY, Node, Operand, Place, Program};
pub use trace::{
    Outcome, Tracer, Variant, field_programs, formula_program, packed_programs, packed_rung, point_programs,
};
