//! Arithmetic modulo 2^255 − 19. The last word goes first, so that what it has from 2^255 up starts the carry.

use super::halves::{Layout, Places, Product};
use super::{ADD, Writer, slot};
use crate::backend::{A24, FOLD};

/// The registers that take turns at holding the carry.
const CARRIES: [&str; 2] = ["r6", "r7"];

/// The four words that a column needs lie together, those of the upper half first, in the order in which they are popped.
pub fn places(words: usize) -> Places {
    let of =
        |parity: usize| (0..2 * words).map(move |k| 4 * ((k + 1) % words) + 2 * (1 - k / words) + parity).collect();
    Places { even: of(0), odd: of(1) }
}

impl Writer {
    /// Parts the last word, in `low` and `high`, at 2^255: r12 gets what is below, and `high` the rest times 19.
    fn start_carry(&mut self, low: &str, high: &str) {
        self.write(format!(
            "adds {low}, {low}; adcs {high}, {high}; lsrs {low}, {low}, #1; mov r12, {low}; \
             movs {low}, #{FOLD}; muls {high}, {low}"
        ));
    }

    /// Adds a column of the lower half and r1 times that of the upper to `low`, and leaves the carry in `high`. The upper
    /// words are multiplied in halves.
    fn fold_column(&mut self, low: &str, high: &str) {
        self.write(format!(
            "pop {{r3, r4, r5, {high}}}; \
             uxth r2, r3; muls r2, r1; adds {low}, r2; \
             lsrs r3, r3, #16; uxth r2, r4; adds r3, r2; muls r3, r1; uxth r2, {high}; adds r3, r2; \
             lsrs r4, r4, #16; muls r4, r1; lsrs {high}, {high}, #16; \
             lsls r2, r3, #16; lsrs r3, r3, #16; adds {low}, r2; adcs {high}, r3; adds {low}, r5; adcs {high}, r4"
        ));
    }

    /// The same for a square, whose halves for this column are at these words of the frame when it is their turn. r2 must
    /// be 0.
    fn fold_square_column(&mut self, low: &str, high: &str, [lower, upper]: [String; 2]) {
        self.write(format!(
            "pop {{r5, {high}}}; \
             lsls r3, {high}, #16; lsrs {high}, {high}, #16; adds r5, r3; adcs {high}, r2; \
             adds r5, r5; adcs {high}, {high}; ldr r3, {upper}; muls r3, r3; adds r5, r3; adcs {high}, r2; \
             uxth r3, r5; lsrs r5, r5, #16; muls r3, r1; muls r5, r1; muls {high}, r1; adds {low}, r3; \
             lsls r3, r5, #16; lsrs r5, r5, #16; adds {low}, r3; adcs {high}, r5; \
             pop {{r3, r4}}; \
             lsls r5, r4, #17; lsrs r4, r4, #15; adds {low}, r5; adcs {high}, r4; \
             adds {low}, r3; adcs {high}, r2; adds {low}, r3; adcs {high}, r2; \
             ldr r3, {lower}; muls r3, r3; adds {low}, r3; adcs {high}, r2"
        ));
    }

    /// The result, from a product in its frame. Returns the words that it pops.
    pub(super) fn fold(&mut self, layout: &Layout, Product { frame, stored }: &Product) -> usize {
        let n = self.p.len();
        self.write(format!("ldr r0, {}; movs r1, #{}; movs {}, #0", frame.argument(0), 2 * FOLD, CARRIES[0]));
        for (places, stored) in [&layout.places.even, &layout.places.odd].into_iter().zip(stored) {
            let empty = places.iter().zip(stored).filter(|(_, is_stored)| !**is_stored);
            empty.for_each(|(&place, _)| self.write(format!("str {}, {}", CARRIES[0], slot(place))));
        }
        if layout.is_square {
            self.write("movs r2, #0");
        }
        for turn in 0..n {
            let (column, low, high) = ((turn + n - 1) % n, CARRIES[turn % 2], CARRIES[1 - turn % 2]);
            if layout.is_square {
                let halves = [layout.half(column) - 4, layout.half(column + n) - 2];
                self.fold_square_column(low, high, halves.map(|word| slot(word - 4 * turn)));
            } else {
                self.fold_column(low, high);
            }
            if turn == 0 { self.start_carry(low, high) } else { self.write(format!("stm r0!, {{{low}}}")) }
        }
        self.write(format!("add {0}, r12; stm r0!, {{{0}}}", CARRIES[n % 2]));
        4 * n
    }

    /// A24 is 2^16 and a half-word, so a word times it takes two products.
    pub(super) fn times_a24(&mut self) {
        let n = self.p.len();
        self.constant("r3", A24 - (1 << 16));
        self.write(format!("movs {}, #0", CARRIES[0]));
        for turn in 0..n {
            let (offset, low, high) = (4 * ((turn + n - 1) % n), CARRIES[turn % 2], CARRIES[1 - turn % 2]);
            self.write(format!(
                "ldr r4, [r1, #{offset}]; lsrs {high}, r4, #16; uxth r4, r4; movs r5, {high}; muls r5, r3; adds r5, r4; \
                 muls r4, r3; adds {low}, r4; lsls r4, r5, #16; lsrs r5, r5, #16; adds {low}, r4; adcs {high}, r5"
            ));
            if turn == 0 { self.start_carry(low, high) } else { self.write(format!("stm r0!, {{{low}}}")) }
        }
        self.write(format!("add {0}, r12; stm r0!, {{{0}}}", CARRIES[n % 2]));
    }

    /// Here the last word is known only at the end, and its excess goes up in a second pass.
    pub(super) fn folded_sum(&mut self) {
        self.write("movs r3, r0");
        let top = self.chain(ADD, true);
        self.write("movs r2, #0; adcs r2, r2");
        self.start_carry(top, "r2");
        self.write(
            "movs r0, r3; movs r1, #0; ldm r3!, {r4, r5, r6, r7}; adds r4, r2; adcs r5, r1; adcs r6, r1; adcs r7, r1; \
             stm r0!, {r4, r5, r6, r7}; \
             ldm r3!, {r4, r5, r6}; mov r7, r12; adcs r4, r1; adcs r5, r1; adcs r6, r1; adcs r7, r1; \
             stm r0!, {r4, r5, r6, r7}",
        );
    }
}
