//! The library's complete addition, traced and written as C.
//!
//! A device has little stack, so the chord is drawn over the running sum, and there is room for only one more point.
//! That suffices because the other term is an affine entry. The entry is the term that gets doubled, and it is never
//! the identity, so the old sum is never selected. All that is asked of the old sum is a test, which goes first.

use crate::unit::TranslationUnit;
use polyradix_engine::formulas::complete::{Selecting, mend};
use polyradix_engine::formulas::point::Z;
use std::cell::RefCell;
use std::ops::BitAnd;

/// A point that `add_completely(p, q, t)` knows of.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    /// In `p`, until the chord is drawn.
    OldSum,
    /// In `p`, from then on.
    Chord,
    /// x and y in `q`, with Z = 1.
    Entry,
    /// In `t`.
    Double,
}

enum Condition {
    Never,
    /// An expression in C that is 0 or 1.
    When(String),
}

impl BitAnd for Condition {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match (self, other) {
            (Self::When(a), Self::When(b)) => Self::When(format!("{a} & {b}")),
            _ => Self::Never,
        }
    }
}

#[derive(Default)]
struct Statements {
    before_chord: RefCell<Vec<String>>,
    after_chord: RefCell<Vec<String>>,
}

impl Statements {
    fn push(&self, statement: impl Into<String>) {
        self.after_chord.borrow_mut().push(statement.into());
    }
}

impl Selecting for Statements {
    type Element = Held;
    type Mask = Condition;

    fn doubled(&self, p: &Held) -> Held {
        assert!(*p == Held::Entry, "only the entry outlives the chord");
        self.push("point_lift(t, q);");
        self.push("point_double(t);");
        Held::Double
    }

    fn is_zero(&self, p: &Held, slot: usize) -> Condition {
        let (point, statements) = match p {
            Held::OldSum => ("old", &self.before_chord),
            Held::Chord => ("chord", &self.after_chord),
            Held::Entry if slot == Z => return Condition::Never,
            Held::Entry | Held::Double => unreachable!("no other coordinate is tested"),
        };
        let name = format!("{point}_{}_is_zero", ["x", "y", "z"][slot]);
        let address = ["p", "p + N", "p + 2 * N"][slot];
        statements.borrow_mut().push(format!("uint32_t {name} = is_zero({address}, N);"));
        Condition::When(name)
    }

    fn select(&self, p: &mut Held, other: &Held, mask: Condition) {
        assert!(*p == Held::Chord, "only the chord is mended");
        let Condition::When(condition) = mask else { return };
        match other {
            Held::Double => self.push(format!("copy_if(p, t, POINT, {condition});")),
            Held::Entry => {
                self.push(format!("copy_if(p, q, AFFINE, {condition});"));
                self.push(format!("copy_if(p + 2 * N, ONE, N, {condition});"));
            }
            Held::OldSum | Held::Chord => unreachable!("the chord lies over the old sum"),
        }
    }
}

/// Adds `add_completely` to a unit whose formulas add along chords.
pub fn include(unit: &mut TranslationUnit) {
    let statements = Statements::default();
    statements.push("point_add_affine(p, q);");
    mend(&statements, &mut Held::Chord, &Held::Entry, &Held::OldSum);
    let lines = [statements.before_chord.take(), statements.after_chord.take()].concat();
    let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    let text = format!(
        "/* p += q in constant time, also where p is q or the identity. t is room for a point. */
ROUTINE void add_completely(uint32_t *p, const uint32_t *q, uint32_t *t) {{
{body}}}
"
    );
    unit.measured_function("add_completely", text);
}
