//! Every generated routine may be called through a pointer where the CPU enforces branch targets.
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

#[test]
fn every_routine_begins_with_a_branch_target() {
    let landing = if cfg!(target_arch = "x86_64") { "endbr64" } else { "bti c" };
    let source = std::fs::read_to_string(concat!(env!("OUT_DIR"), "/routines.rs")).unwrap();
    let routines: Vec<_> = source.split("assembly!(").skip(1).collect();
    assert!(routines.len() > 100);
    for routine in routines {
        assert_eq!(routine.lines().nth(1), Some(landing), "{}", routine.lines().next().unwrap());
    }
}
