//! The typed curves against the crates that protocols and provers are built on.

mod operations;
mod oprf;
mod provers;

use crate::harness::is_chosen;
use crate::report::{Cells, Report};
use crate::without_avx512;

const CURVES: [&str; 7] = ["P-256", "P-384", "secp256k1", "ristretto255", "Ed25519", "BN254", "BLS12-381"];

/// A typed curve takes its kernels from the environment, which the other build is given.
pub fn cells(curve: &str) -> Vec<Cells> {
    match curve {
        "BN254" | "BLS12-381" => provers::cells(curve),
        "P-256" => operations::cells(curve).into_iter().chain([oprf::cells()]).collect(),
        _ => operations::cells(curve),
    }
}

pub fn run(report: &mut Report) {
    without_avx512::races(report, "protocols", CURVES.into_iter().filter(|curve| is_chosen(curve)), cells);
}
