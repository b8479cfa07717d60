//! Every test on the twins relies on their check for overflow, so it must be on in the profile that runs them.
#![cfg(target_arch = "x86_64")]

use crate::FORMS;
use polyradix_formulas::Arithmetic;
use polyradix_kernels::{Cpu, Eight, EightLanes, Modular};
use std::process::Command;

#[test]
#[ignore = "aborts, since a routine cannot unwind; the test below runs it"]
fn add_limbs_that_overflow() {
    let field = Modular::<4>::new(&17u32.into(), Cpu::twin(), None);
    let lanes = EightLanes::<5>::new(&field, Cpu::twin(), FORMS[0]).unwrap();
    let mut element = Eight([[0; 8]; 5]);
    element.0[2][5] = 1 << 62;
    lanes.add(&element, &element);
}

#[test]
fn the_twin_notices_an_overflow_in_every_profile() {
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again.args(["--ignored", "--nocapture", "add_limbs_that_overflow"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("a limb overflowed"), "{output:?}");
}
