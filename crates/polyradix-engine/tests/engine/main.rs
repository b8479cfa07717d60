//! The engine's arithmetic on scalars against big integers, and its layers.

#[path = "../../../polyradix-kernels/tests/kernels/integers.rs"]
mod integers;
mod layers;
mod residues;
mod splits;

use integers::{random_bits, two_to};
