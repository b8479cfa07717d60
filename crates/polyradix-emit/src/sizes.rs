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

fn statements(text: &str) -> Option<usize> {
    Some(text[text.find(") {\n")?..].matches(';').count())
}

/// The row of just this form of a function.
fn row_of(name: &str, text: &str, words: usize) -> Option<&'static Row> {
    let statements = statements(text)?;
    ROWS.get(name)?.iter().find(|row| row.statements == statements && row.has_eight_words && words == 8)
}

/// Other constants than the measured ones can make a function larger: by a share of its code, and by bytes of frame.
fn with_margin(Footprint { flash, stack }: Footprint, share: usize, bytes: usize) -> Footprint {
    Footprint { flash: (flash + flash / share).next_multiple_of(4), stack: stack + bytes }
}

/// A bound for the function with this text, if that form was measured.
pub fn exact(device: Device, name: &str, text: &str, words: usize) -> Option<Footprint> {
    row_of(name, text, words).map(|row| with_margin(row.footprints[device.core().column], 64, 0))
}

/// The same, or else a bound from its other forms. It is 0 for a macro, or for a function that is always inlined.
pub fn measured(device: Device, name: &str, text: &str, words: usize) -> Footprint {
    let Some(rows) = ROWS.get(name).filter(|_| text.contains(") {\n")) else {
        return Footprint { flash: 0, stack: 0 };
    };
    // Rows of the same form and a like size serve best, if there are any.
    let likeness = |row: &Row| (Some(row.statements) == statements(text), row.has_eight_words == (words == 8));
    let best = rows.iter().map(likeness).max().filter(|&(is_same_form, _)| is_same_form);
    let footprints = rows
        .iter()
        .filter(|row| best.is_none_or(|best| likeness(row) == best))
        .map(|row| row.footprints[device.core().column]);
    let largest = footprints.reduce(|a, b| Footprint { flash: a.flash.max(b.flash), stack: a.stack.max(b.stack) });
    exact(device, name, text, words).unwrap_or(with_margin(largest.expect("there is a row"), 8, 8))
}
