//! Comparing a formula's measured count with the formula sheet.

use crate::two_to;
use polyradix_engine::kernels::{Cpu, Modular, Tier};
use polyradix_methods::counting::Counting;
use std::sync::LazyLock;

pub type Counted = Counting<Modular<4>>;

/// The field of P-256.
pub fn field() -> Counted {
    let p = two_to(256) - two_to(224) + two_to(192) + two_to(96) - 1u32;
    Counting::new(Modular::new(&p, Cpu::new(Tier::Native), None))
}

static SHEET: LazyLock<Option<String>> = LazyLock::new(|| {
    let folder = std::env::var("POLYRADIX_SHARED");
    let folder = folder.inspect_err(|_| eprintln!("skipped reading formulas.md: POLYRADIX_SHARED is unset")).ok()?;
    Some(std::fs::read_to_string(format!("{folder}/formulas.md")).unwrap())
});

/// Asserts that `work` costs `expected`.
#[track_caller]
pub fn assert_cost<F, R>(f: &Counting<F>, expected: &str, work: impl FnOnce() -> R) -> R {
    f.take();
    let result = work();
    assert_eq!(f.take().to_string(), expected);
    result
}

/// Asserts that `work` costs `expected`, and that this is the count of `operation` in `section` of the sheet.
#[track_caller]
pub fn assert_row<F, R>(
    f: &Counting<F>,
    section: &str,
    operation: &str,
    expected: &str,
    work: impl FnOnce() -> R,
) -> R {
    if let Some(sheet) = &*SHEET {
        let heading = |line: &str| line.starts_with('#');
        let lines = sheet.lines().skip_while(|line| {
            !(heading(line) && line.split(' ').nth(1).map(|number| number.trim_end_matches('.')) == Some(section))
        });
        let mut rows = lines
            .skip(1)
            .take_while(|line| !heading(line))
            .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
        let listed = rows.any(|cells| cells.len() > 5 && cells[1] == operation && cells[5] == expected);
        assert!(listed, "section {section} has no {operation} at {expected}");
    }
    assert_cost(f, expected, work)
}
