//! What a routine and its caller agree on.
//!
//! A routine is `fn(p, q, out, constants, count)`. The first three point to disjoint arrays of elements. The fourth
//! points to the words laid out here, in rows of [`ROW`]. A routine that repeats runs `count` ≥ 1 times.

/// Words in a row of the constants.
pub const ROW: usize = polyradix_formulas::MAX_LIMBS;
/// The row of 1. The two curve parameters follow it.
pub const ONE: usize = 0;
/// The row whose first word is −1/p modulo a limb.
pub const N0: usize = 3;
/// The row of (p + 1)/2.
pub const HALF: usize = 4;
/// The row of (n0·p + 1) divided by a limb.
pub const SCALED: usize = 5;
/// The row of p. Its multiples follow it.
pub const MODULUS: usize = 6;
/// The multiples of p that have a row.
pub const MULTIPLES: usize = 16;
/// The row from which the [`Literals`] follow.
pub const LITERALS: usize = MODULUS + MULTIPLES;

/// These constants as Rust, for the caller's side.
pub fn declarations() -> String {
    let all = [
        ("ROW", ROW),
        ("ONE", ONE),
        ("N0", N0),
        ("HALF", HALF),
        ("SCALED", SCALED),
        ("MODULUS", MODULUS),
        ("MULTIPLES", MULTIPLES),
        ("LITERALS", LITERALS),
    ];
    all.iter().map(|(name, value)| format!("pub const {name}: usize = {value};\n")).collect()
}

/// The words that the routines of one field read besides its rows.
#[derive(Clone, Debug, Default)]
pub struct Literals(pub Vec<u64>);

impl Literals {
    /// The place of `word` among the constants, in words.
    pub(crate) fn place(&mut self, word: u64) -> usize {
        self.place_all(&[word])
    }

    /// The same for words that stand one after another.
    pub(crate) fn place_all(&mut self, words: &[u64]) -> usize {
        let known = self.0.windows(words.len()).position(|known| known == words);
        LITERALS * ROW
            + known.unwrap_or_else(|| {
                self.0.extend(words);
                self.0.len() - words.len()
            })
    }
}

/// How a routine is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// By the platform's C convention, which on x86-64 is System V's.
    Once,
    /// The same, to run `count` times.
    Repeated,
    /// From another routine, which has saved every register.
    Subroutine,
}
