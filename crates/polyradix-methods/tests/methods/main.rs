//! Formulas against their counts, recoders against their definitions.

mod binary_curves;
mod counts;
mod double_base;
#[path = "../../../polyradix-kernels/tests/kernels/integers.rs"]
mod integers;
mod jacobian_counts;
mod optimal;
mod recoders;
mod shape_counts;
mod tau;

use integers::{random_bits, two_to};
