//! The races in which the peers lose AVX-512 too. dalek and crrl choose their code when they are built, so these run
//! in a second build of this program, which `scripts/bench` makes and names in `WITHOUT_AVX512`.

use crate::report::{Cells, Report};
use std::process::Command;

const FLAG: &str = "--without-avx512";

/// What the second build measures for a part of a section.
pub fn cells(arguments: &[&str]) -> Vec<Cells> {
    let program = std::env::var_os("WITHOUT_AVX512").expect("this section runs through scripts/bench");
    let output = Command::new(program).arg(FLAG).args(arguments).env("POLYRADIX_BACKEND", "avx2").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// A table of the races that `own` runs on each curve, in both builds.
pub fn races<'c>(
    report: &mut Report,
    section: &str,
    curves: impl Iterator<Item = &'c str>,
    own: fn(&str) -> Vec<Cells>,
) {
    let race = ["Peer µs", "Ours µs", "Ratio"];
    report.table(&[&["Curve", "Job", "Without AVX-512: peer"][..], &race, &["With it: peer"], &race].concat());
    for curve in curves {
        for (without, with) in cells(&[section, curve]).into_iter().zip(own(curve)) {
            report.row_of_both(&format!("{curve} | {}", with.figures[0].job), without, with);
        }
    }
}

/// Prints the part that [`cells`] asked for, if these arguments are its.
pub fn serve(arguments: &[String]) -> bool {
    let cells = match arguments {
        [flag, section, curve] if flag == FLAG && section == "peers" => crate::targets::without_avx512(curve),
        [flag, section, curve] if flag == FLAG && section == "sums" => crate::sums::without_avx512(curve),
        [flag, section, curve] if flag == FLAG && section == "batches" => crate::batches::without_avx512(curve),
        [flag, section, job] if flag == FLAG && section == "signing" => crate::signing::without_avx512(job),
        [flag, section, curve] if flag == FLAG && section == "protocols" => crate::protocols::cells(curve),
        [flag, section, curve] if flag == FLAG && section == "whole" => crate::whole::cells(curve),
        _ => return false,
    };
    println!("{}", serde_json::to_string(&cells).unwrap());
    true
}
