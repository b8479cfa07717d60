//! Montgomery's product.
//!
//! One subroutine adds a word times a row of words to the frame. It serves a modulus that is not sparse, and the product
//! itself where code must be short.

use super::halves::{Layout, Places, Product};
use super::{ADD, Frame, SUBTRACT, Writer, slot};
use crate::backend::{FieldRoutine, Modulus, SignedPower};
use crate::group::negated_inverse;

/// The registers that take turns at holding the carry of a row.
const CARRIES: [&str; 2] = ["r2", "r3"];
/// Those that take turns at holding the low word of a column and the high, which has a sign.
const COLUMNS: [&str; 2] = ["r0", "r1"];
/// Those that keep words of the quotient for a later column.
const KEEPERS: [&str; 3] = ["r4", "r5", "r7"];

/// Adds word j behind r1, times the halves in r12 and r8, to word j behind r0.
fn row_step(j: usize) -> String {
    let (carry, high, offset) = (CARRIES[j % 2], CARRIES[1 - j % 2], 4 * j);
    format!(
        "ldr r4, [r1, #{offset}]; uxth r5, r4; lsrs r4, r4, #16; \
         mov r6, r12; muls r6, r5; mov {high}, r8; muls r5, {high}; muls {high}, r4; mov r7, r12; muls r4, r7; \
         lsls r7, r5, #16; lsrs r5, r5, #16; adds r6, r7; adcs {high}, r5; \
         lsls r7, r4, #16; lsrs r4, r4, #16; adds r6, r7; adcs {high}, r4; \
         movs r5, #0; adds r6, {carry}; adcs {high}, r5; \
         ldr r7, [r0, #{offset}]; adds r6, r7; adcs {high}, r5; str r6, [r0, #{offset}]"
    )
}

/// A word of the quotient, as a term of a column.
struct Term {
    column: usize,
    word: usize,
    is_negative: bool,
}

/// For each term, the register that has its word, and whether that must be loaded first. By Belady's rule.
fn keep(terms: &[Term]) -> Vec<(&'static str, bool)> {
    let mut kept = [None; KEEPERS.len()];
    let place = |(i, term): (usize, &Term)| {
        if let Some(keeper) = kept.iter().position(|&word| word == Some(term.word)) {
            return (KEEPERS[keeper], false);
        }
        let wait = |word| terms[i + 1..].iter().position(|later| Some(later.word) == word).unwrap_or(usize::MAX);
        let victim = (0..KEEPERS.len()).max_by_key(|&keeper| wait(kept[keeper])).expect("there are keepers");
        if wait(kept[victim]) <= wait(Some(term.word)) {
            return ("r2", true);
        }
        kept[victim] = Some(term.word);
        (KEEPERS[victim], true)
    };
    terms.iter().enumerate().map(place).collect()
}

impl Writer {
    /// Adds r4 times the words behind r1 to the frame from the word `at`. Returns where the carry is.
    fn row(&mut self, at: usize) -> &'static str {
        self.write(format!("add r0, sp, #{}; bl 1f", 4 * at));
        self.in_rows += self.p.len() * row_step(0).split("; ").count() + 6;
        CARRIES[self.p.len() % 2]
    }

    pub(super) fn row_subroutine(&mut self) {
        self.write(format!("1: uxth r5, r4; mov r12, r5; lsrs r4, r4, #16; mov r8, r4; movs {}, #0", CARRIES[0]));
        (0..self.p.len()).for_each(|j| self.write(row_step(j)));
        self.write("bx lr");
    }

    /// The whole product as the even sum.
    fn product_by_rows(&mut self) -> Product {
        let n = self.p.len();
        let frame = Frame { words: 2 * n };
        self.write(format!("sub sp, #{}; movs r4, #0", 4 * frame.words));
        (0..n).for_each(|i| self.write(format!("str r4, {}", slot(i))));
        for i in 0..n {
            self.write(format!("ldr r4, {}; ldr r4, [r4, #{}]", frame.argument(2), 4 * i));
            let carry = self.row(i);
            self.write(format!("str {carry}, {}", slot(i + n)));
        }
        Product { frame, stored: [vec![true; 2 * n], vec![false; 2 * n]] }
    }

    /// Adds a word to column k. r6 must be 0.
    fn add_to_column(&mut self, k: usize, [first, second]: [&str; 2], word: &str) {
        self.write(format!("{first} {}, {word}; {second} {}, r6", COLUMNS[k % 2], COLUMNS[1 - k % 2]));
    }

    /// Adds all that the product has in column k.
    fn gather(&mut self, k: usize, layout: &Layout, product: &Product) {
        let ([low, high], doubles) = ([k % 2, 1 - k % 2].map(|i| COLUMNS[i]), usize::from(layout.is_square));
        let sums = [(layout.places.even[k], doubles), (layout.places.odd[k], 16 + doubles)];
        for ((place, shift), _) in sums.into_iter().zip(&product.stored).filter(|(_, stored)| stored[k]) {
            self.write(format!("ldr r2, {}", slot(place)));
            if shift == 0 {
                self.add_to_column(k, ADD, "r2");
            } else {
                self.write(format!(
                    "lsls r3, r2, #{shift}; lsrs r2, r2, #{}; adds {low}, r3; adcs {high}, r2",
                    32 - shift
                ));
            }
        }
        if layout.is_square {
            self.write(format!("ldr r2, {}; muls r2, r2", slot(layout.half(k))));
            self.add_to_column(k, ADD, "r2");
        }
    }

    /// Brings the product to single words at the start of the frame. With the terms of p + 1, it also adds the
    /// quotient times that, and takes p from the upper half. r0 then ends as −1 if that was too much, and otherwise 0.
    fn columns(&mut self, layout: &Layout, product: &Product, powers: &[SignedPower]) {
        let n = self.p.len();
        let term = |(column, power): (usize, &SignedPower)| {
            let word = column.checked_sub(power.word).filter(|&word| word < n)?;
            Some(Term { column, word, is_negative: power.is_negative })
        };
        let pairs = (0..2 * n).flat_map(|k| powers.iter().rev().map(move |power| (k, power)));
        let terms = Vec::from_iter(pairs.filter_map(term));
        let places = keep(&terms);
        self.write("movs r0, #0; movs r1, #0; movs r6, #0");
        for k in 0..2 * n {
            self.gather(k, layout, product);
            for (term, &(register, loads)) in terms.iter().zip(&places).filter(|(term, _)| term.column == k) {
                if loads {
                    self.write(format!("ldr {register}, {}", slot(term.word)));
                }
                self.add_to_column(k, if term.is_negative { SUBTRACT } else { ADD }, register);
            }
            let own = powers.iter().filter(|power| power.word + n == k).map(|power| power.is_negative);
            for is_added in own.chain((k == n && !powers.is_empty()).then_some(true)) {
                self.write("movs r2, #1");
                self.add_to_column(k, if is_added { ADD } else { SUBTRACT }, "r2");
            }
            let (low, high) = (COLUMNS[k % 2], COLUMNS[1 - k % 2]);
            self.write(format!("str {low}, {}; asrs {low}, {high}, #31", slot(k)));
        }
        if powers.iter().any(|power| power.word == n) {
            self.write("subs r0, #1");
        }
    }

    /// Reduces single words by rows, and leaves the last carry in the flag. That of each row waits in the word that it has
    /// cancelled.
    fn reduce_by_rows(&mut self, modulus: &str) {
        let n = self.p.len();
        self.constant("r4", negated_inverse(self.p[0]));
        self.write(format!("mov r10, r4; ldr r1, {modulus}"));
        for i in 0..n {
            self.write(format!("ldr r4, {}; mov r5, r10; muls r4, r5", slot(i)));
            let carry = self.row(i);
            self.write(format!("str {carry}, {}", slot(i)));
        }
        self.write(format!("add r0, sp, #{}; movs r1, r0; mov r2, sp", 4 * n));
        self.chain(ADD, false);
    }

    /// Makes a frame below the pushed arguments, and the result.
    pub(super) fn montgomery_product(&mut self, routine: FieldRoutine, modulus: &Modulus) -> Frame {
        let n = self.p.len();
        let places = Places { even: (0..2 * n).collect(), odd: (2 * n..4 * n).collect() };
        let layout = Layout { words: n, is_square: routine == FieldRoutine::Sqr, places };
        let product = if modulus.is_compact { self.product_by_rows() } else { self.product_of_halves(&layout) };
        let [result, modulus_at] = [0, routine.operands() + 1].map(|number| product.frame.argument(number));
        if let Some(powers) = modulus.sparse_successor() {
            self.columns(&layout, &product, &powers);
            self.write(format!("movs r7, r0; ldr r0, {result}; add r1, sp, #{}", 4 * n));
            self.with_modulus(ADD, true);
        } else {
            if !modulus.is_compact {
                self.columns(&layout, &product, &[]);
            }
            self.reduce_by_rows(&modulus_at);
            self.write(format!("ldr r0, {result}; add r1, sp, #{}; mov r12, r1; ldr r3, {modulus_at}", 4 * n));
            self.reduce_once();
        }
        product.frame
    }
}
