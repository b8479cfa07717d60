//! The fields and point kernels of polyradix, and all of its `unsafe` code. **No stability promise**: use the
//! `polyradix` crate.
//!
//! The build script traces the formulas and generates routines for each field. [`Cpu`] says which of them may run.
//! A [`Kernel`] is a coordinate system on a field, which calls a routine where it has one and the formula where not.
//! [`FourLanes`] spreads one point over the lanes of a vector, and a kernel on [`EightLanes`] works on eight points.

#![no_std]

extern crate alloc;

pub mod binary;
mod catalog;
mod cpu;
mod digits;
mod eight;
mod field;
mod four;
mod generated;
mod kernel;
mod ladder;
mod masked;
mod prime;
mod quadratic;
mod routine;
mod rows;
mod scan;
mod select;
mod step;
mod twin;
mod vectors;
mod wipe;

pub use catalog::Catalog;
pub use cpu::{Cpu, Tier};
pub use eight::{Eight, EightLanes};
pub use field::{
    BinaryField, ConstantTime, Generated, KernelField, LaneField, OddField, SecretField, invert_all, invert_nonzero,
};
pub use four::{Four, FourEntry, FourLanes};
pub use kernel::Kernel;
pub use ladder::{Ladder, ladder};
pub use masked::{Indices, MOST_LANES, Mask, MaskedField};
pub use prime::{Modular, Residues};
pub use quadratic::{HALF, Quadratic};
pub use routine::{Form, Linked};
pub use rows::prefetch;
pub use scan::Aligned;
pub use select::{Place, Select, declassify};
pub use step::Step;
pub use wipe::{Wiped, WipedList, wipe_stack, wiping};
