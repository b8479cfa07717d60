//! The bytes that each function of the templates compiles to, as `benchmarks/emit/sizes.py` measured them.

use crate::device::Device;
use crate::unit::Footprint;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// One form of a function. Its number of statements tells it from the others.
struct Row {
    statements: usize,
    /// Whether a field element had eight words, as on most curves in use.
    has_eight_words: bool,
    /// For each core. The stack is the frame apart from its arrays.
    footprints: Vec<Footprint>,
}

static ROWS: LazyLock<BTreeMap<&str, Vec<Row>>> = LazyLock::new(|| {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for line in include_str!("c/sizes.txt").lines().filter(|line| !line.starts_with('#')) {
        let (name, numbers) = line.split_once(' ').expect("a row is a name and numbers");
        let numbers: Vec<usize> = numbers.split_whitespace().map(|n| n.parse().expect("it is a number")).collect();
        let footprints = numbers[2..].chunks(2).map(|pair| Footprint { flash: pair[0], stack: pair[1] }).collect();
        rows.entry(name).or_default().push(Row {
            statements: numbers[0],
            has_eight_words: numbers[1] == 1,
            footprints,
        });
    }
    rows
});

/// A bound for the function with this text. It is 0 for a macro, or for a function that is always inlined.
///
/// Other constants than the measured ones can make a function a little larger, and those of an unmeasured form more so.
pub fn measured(device: Device, name: &str, text: &str, words: usize) -> Footprint {
    let Some(rows) = ROWS.get(name).filter(|_| text.contains(") {\n")) else {
        return Footprint { flash: 0, stack: 0 };
    };
    let statements = text[text.find(") {\n").unwrap_or(0)..].matches(';').count();
    let same = rows.iter().find(|row| row.statements == statements && row.has_eight_words && words == 8);
    let footprints =
        same.map_or(&rows[..], std::slice::from_ref).iter().map(|row| row.footprints[device.core().column]);
    let flash = footprints.clone().map(|footprint| footprint.flash).max().expect("there is a row");
    let stack = footprints.map(|footprint| footprint.stack).max().expect("there is a row");
    let margin = if same.is_some() { flash / 32 } else { flash / 8 };
    Footprint { flash: (flash + margin).next_multiple_of(4), stack: stack + 8 }
}
