//! The ARMv6-M back end, for the Cortex-M0 and M0+: eight usable registers, and a product of only 16-bit halves.
//!
//! A long product grows in the frame, a row at a time. One subroutine adds a row, and may be entered at any word, so
//! it also serves the triangle of a square and the rows of a reduction.

use crate::backend::{A24, Assembly, Backend, FOLD, FieldRoutine, Modulus, SignedPower};
use crate::group::negated_inverse;

pub struct Armv6m;

/// What a chain of additions takes its second terms from.
#[derive(Clone, Copy)]
enum Terms {
    /// The words behind r2.
    Array,
    /// The words of p, which is behind r3, where r7 has all its bits set.
    Modulus,
    /// The same, each masked by r7.
    MaskedModulus,
}

const ADD: [&str; 2] = ["adds", "adcs"];
const SUBTRACT: [&str; 2] = ["subs", "sbcs"];

struct Writer {
    /// The prime, or what else the routine at hand reduces by.
    p: Vec<u32>,
    lines: Vec<String>,
    /// The instructions that calls of the row have run.
    in_rows: usize,
}

/// The registers that take turns at holding the carry of a row.
const CARRIES: [&str; 2] = ["r2", "r3"];

/// Adds word j behind r1, times the halves in r12 and r8, to word j behind r0.
fn row_step(j: usize) -> String {
    let (carry, high, offset) = (CARRIES[j % 2], CARRIES[1 - j % 2], 4 * j);
    format!(
        "1{j}: ldr r4, [r1, #{offset}]; uxth r5, r4; lsrs r4, r4, #16; \
         mov r6, r12; muls r6, r5; mov {high}, r8; muls r5, {high}; muls {high}, r4; mov r7, r12; muls r4, r7; \
         lsls r7, r5, #16; lsrs r5, r5, #16; adds r6, r7; adcs {high}, r5; \
         lsls r7, r4, #16; lsrs r4, r4, #16; adds r6, r7; adcs {high}, r4; \
         movs r5, #0; adds r6, {carry}; adcs {high}, r5; \
         ldr r7, [r0, #{offset}]; adds r6, r7; adcs {high}, r5; str r6, [r0, #{offset}]"
    )
}

impl Writer {
    fn write(&mut self, instructions: impl AsRef<str>) {
        self.lines.extend(instructions.as_ref().split("; ").map(String::from));
    }

    fn constant(&mut self, register: &str, word: u32) {
        let bytes = word.to_be_bytes();
        let first = bytes.iter().position(|&byte| byte != 0).unwrap_or(3);
        self.write(format!("movs {register}, #{}", bytes[first]));
        for byte in &bytes[first + 1..] {
            self.write(format!("lsls {register}, {register}, #8; adds {register}, #{byte}"));
        }
    }

    /// The words behind `source` with `terms`, into those behind r0 if it `stores`. r6 must be 0.
    fn chain(&mut self, mnemonics: [&str; 2], source: &str, terms: Terms, stores: bool) {
        for i in 0..self.p.len() {
            let offset = 4 * i;
            self.write(format!("ldr r4, [{source}, #{offset}]"));
            let (loading, term) = match (terms, self.p[i]) {
                (Terms::Array, _) => (Some(format!("ldr r5, [r2, #{offset}]")), "r5"),
                (_, 0) => (None, "r6"),
                (_, u32::MAX) => (None, "r7"),
                (_, word) if !word < 256 => (Some(format!("movs r5, #{}; mvns r5, r5; ands r5, r7", !word)), "r5"),
                (Terms::Modulus, _) => (Some(format!("ldr r5, [r3, #{offset}]")), "r5"),
                (Terms::MaskedModulus, _) => (Some(format!("ldr r5, [r3, #{offset}]; ands r5, r7")), "r5"),
            };
            loading.into_iter().for_each(|loading| self.write(loading));
            self.write(format!("{} r4, {term}", mnemonics[i.min(1)]));
            if stores {
                self.write(format!("str r4, [r0, #{offset}]"));
            }
        }
    }

    /// The result, from an integer below 2p that is behind `source` and has its top word in r2.
    fn reduce_once(&mut self, source: &str) {
        self.write("mvns r7, r6");
        self.chain(SUBTRACT, source, Terms::Modulus, false);
        self.write("sbcs r2, r6; mvns r7, r2");
        self.chain(SUBTRACT, source, Terms::MaskedModulus, true);
    }

    /// Adds r4 times the words behind r1, from `first` on, to the frame from the word `at`. Returns where the carry is.
    fn row(&mut self, at: usize, first: usize) -> &'static str {
        let (n, carry) = (self.p.len(), CARRIES[first % 2]);
        self.write("uxth r5, r4; mov r12, r5; lsrs r4, r4, #16; mov r8, r4");
        self.write(format!("add r0, sp, #{}; movs {carry}, #0; bl 1{first}f", 4 * at));
        self.in_rows += (n - first) * row_step(0).split("; ").count() + 1;
        CARRIES[n % 2]
    }

    fn clear(&mut self, words: impl Iterator<Item = usize>) {
        self.write("movs r4, #0");
        words.for_each(|i| self.write(format!("str r4, [sp, #{}]", 4 * i)));
    }

    /// Where the frame keeps an argument: after a product and one word more.
    fn argument(&self, number: usize) -> String {
        format!("[sp, #{}]", 4 * (2 * self.p.len() + 1 + number))
    }

    fn product(&mut self) {
        let n = self.p.len();
        self.clear(0..n);
        for i in 0..n {
            self.write(format!("ldr r4, {}; ldr r4, [r4, #{}]", self.argument(2), 4 * i));
            let carry = self.row(i, 0);
            self.write(format!("str {carry}, [sp, #{}]", 4 * (i + n)));
        }
    }

    fn square(&mut self) {
        let n = self.p.len();
        self.clear((0..n).chain([2 * n - 1]));
        for i in 0..n - 1 {
            self.write(format!("ldr r4, [r1, #{}]", 4 * i));
            let carry = self.row(i, i + 1);
            self.write(format!("str {carry}, [sp, #{}]", 4 * (i + n)));
        }
        // Each pair of words becomes twice itself, plus a word's square and the carry in r0.
        self.write("movs r0, #0; movs r6, #0");
        for (low, high) in (0..n).map(|i| (8 * i, 8 * i + 4)) {
            self.write(format!(
                "ldm r1!, {{r3}}; uxth r2, r3; lsrs r3, r3, #16; movs r4, r2; muls r4, r3; muls r2, r2; muls r3, r3; \
                 lsls r5, r4, #17; lsrs r4, r4, #15; adds r2, r5; adcs r3, r4; adds r2, r0; adcs r3, r6; movs r0, #0; \
                 ldr r4, [sp, #{low}]; ldr r5, [sp, #{high}]; adds r2, r4; adcs r3, r5; adcs r0, r6; \
                 adds r2, r4; adcs r3, r5; adcs r0, r6; str r2, [sp, #{low}]; str r3, [sp, #{high}]"
            ));
        }
    }

    /// Montgomery's reduction by columns, into the upper half of the product and r2. The carry has a sign.
    fn reduce_sparsely(&mut self, terms: &[SignedPower]) {
        let (n, [mut low, mut high]) = (self.p.len(), ["r0", "r1"]);
        self.write("movs r0, #0; movs r1, #0; movs r6, #0");
        for k in terms[0].word..2 * n {
            let quotients = terms.iter().filter(|term| term.word <= k && k - term.word < n);
            for (word, is_negative) in quotients.map(|term| (k - term.word, term.is_negative)).chain([(k, false)]) {
                let [first, second] = if is_negative { SUBTRACT } else { ADD };
                self.write(format!("ldr r4, [sp, #{}]; {first} {low}, r4; {second} {high}, r6", 4 * word));
            }
            self.write(format!("str {low}, [sp, #{}]; asrs {low}, {high}, #31", 4 * k));
            (low, high) = (high, low);
        }
        self.write(format!("movs r2, {low}"));
    }

    /// The same by rows. The carry of each waits in the word that it has cancelled.
    fn reduce_by_rows(&mut self, modulus: &str) {
        let n = self.p.len();
        self.constant("r4", negated_inverse(self.p[0]));
        self.write(format!("str r4, [sp, #{}]; ldr r1, {modulus}", 8 * n));
        for i in 0..n {
            self.write(format!("ldr r4, [sp, #{}]; ldr r5, [sp, #{}]; muls r4, r5", 4 * i, 8 * n));
            let carry = self.row(i, 0);
            self.write(format!("str {carry}, [sp, #{}]", 4 * i));
        }
        self.write(format!("add r0, sp, #{}; mov r2, sp; movs r6, #0", 4 * n));
        self.chain(ADD, "r0", Terms::Array, true);
        self.write("movs r2, #0; adcs r2, r6");
    }

    /// Adds `factor` times the words behind r1 to the lower half, and folds all from 2^255 up, into the result.
    fn fold(&mut self, factor: u32) {
        let n = self.p.len();
        self.constant("r4", factor);
        let carry = self.row(0, 0);
        self.write(format!(
            "ldr r7, [sp, #{}]; adds r7, r7; adcs {carry}, {carry}; lsrs r7, r7, #1; \
             movs r5, #{FOLD}; muls r5, {carry}; movs r6, #0; ldr r0, {}",
            4 * (n - 1),
            self.argument(0)
        ));
        for i in 0..n - 1 {
            let sum = if i == 0 { "adds r4, r5" } else { "adcs r4, r6" };
            self.write(format!("ldr r4, [sp, #{}]; {sum}; str r4, [r0, #{0}]", 4 * i));
        }
        self.write(format!("adcs r7, r6; str r7, [r0, #{}]", 4 * (n - 1)));
    }

    /// The body of a routine with a product in it. Returns the bytes that it puts on the stack.
    fn multiplication(&mut self, routine: FieldRoutine, modulus: &Modulus) -> usize {
        let n = self.p.len();
        let (own, modulus_at) = (4 * (2 * n + 1), self.argument(routine.operands() + 1));
        self.write(format!("mov r4, r8; push {{r0, r1, r2, r3, r4}}; sub sp, #{own}"));
        match routine {
            FieldRoutine::Mul => self.product(),
            FieldRoutine::Sqr => self.square(),
            _ => self.clear(0..n),
        }
        if routine == FieldRoutine::TimesA24 {
            self.fold(A24);
        } else if modulus.is_folded {
            self.write(format!("add r1, sp, #{}", 4 * n));
            self.fold(2 * FOLD);
        } else {
            match modulus.sparse_successor() {
                Some(terms) => self.reduce_sparsely(&terms),
                None => self.reduce_by_rows(&modulus_at),
            }
            self.write(format!("ldr r0, {}; add r1, sp, #{}; ldr r3, {modulus_at}", self.argument(0), 4 * n));
            self.reduce_once("r1");
        }
        self.write(format!("add sp, #{}; pop {{r4}}; mov r8, r4", own + 16));
        own + 20
    }

    fn half(&mut self) {
        self.write("movs r3, r2; ldr r7, [r1]; lsls r7, r7, #31; asrs r7, r7, #31; movs r6, #0");
        self.chain(ADD, "r1", Terms::MaskedModulus, true);
        self.write("adcs r6, r6; lsls r6, r6, #31");
        for offset in (0..self.p.len()).rev().map(|i| 4 * i) {
            self.write(format!(
                "ldr r4, [r0, #{offset}]; lsrs r5, r4, #1; orrs r5, r6; str r5, [r0, #{offset}]; lsls r6, r4, #31"
            ));
        }
    }
}

impl Backend for Armv6m {
    fn routine(&self, routine: FieldRoutine, modulus: &Modulus) -> Assembly {
        let p = if routine == FieldRoutine::Half { modulus.words() } else { modulus.bound() };
        let (mut writer, mut frame) = (Writer { p, lines: Vec::new(), in_rows: 0 }, 20);
        writer.write("push {r4, r5, r6, r7, lr}");
        match routine {
            FieldRoutine::Add => {
                writer.write("movs r6, #0");
                writer.chain(ADD, "r1", Terms::Array, true);
                writer.write("movs r2, #0; adcs r2, r6");
                writer.reduce_once("r0");
            }
            FieldRoutine::Sub => {
                writer.write("movs r6, #0");
                writer.chain(SUBTRACT, "r1", Terms::Array, true);
                writer.write("sbcs r7, r7");
                writer.chain(ADD, "r0", Terms::MaskedModulus, true);
            }
            FieldRoutine::Half => writer.half(),
            _ => frame += writer.multiplication(routine, modulus),
        }
        writer.write("pop {r4, r5, r6, r7, pc}");
        let instructions = writer.lines.len() + writer.in_rows;
        if writer.in_rows > 0 {
            (0..writer.p.len()).for_each(|j| writer.write(row_step(j)));
            writer.write("bx lr");
        }
        let bytes = writer.lines.iter().map(|line| if line.starts_with("bl ") { 4 } else { 2 }).sum::<usize>();
        Assembly { lines: writer.lines, frame, bytes: bytes.next_multiple_of(4), instructions }
    }

    fn reads_modulus(&self, _: &Modulus) -> bool {
        true
    }
}
