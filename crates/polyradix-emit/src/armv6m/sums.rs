//! Sums, differences and halves, a few words at a time.

use super::{ADD, SUBTRACT, Writer};

fn list(registers: &[&str]) -> String {
    format!("{{{}}}", registers.join(", "))
}

impl Writer {
    /// The words behind r1 with those behind r2, into those behind r0, which all move on. The last word stays in a
    /// register, which is returned, if it `keeps_top`.
    pub(super) fn chain(&mut self, mnemonics: [&str; 2], keeps_top: bool) -> &'static str {
        let n = self.p.len();
        for first in (0..n).step_by(2) {
            let count = 2.min(n - first);
            let (own, terms) = (&["r4", "r5"][..count], &["r6", "r7"][..count]);
            self.write(format!("ldm r1!, {}; ldm r2!, {}", list(own), list(terms)));
            for (i, (word, term)) in (first..).zip(own.iter().zip(terms)) {
                self.write(format!("{} {word}, {term}", mnemonics[i.min(1)]));
            }
            let stored = &own[..count - usize::from(keeps_top && first + count == n)];
            self.write(format!("stm r0!, {}", list(stored)));
        }
        ["r5", "r4"][n % 2]
    }

    /// Returns a register with a word of the modulus under the mask in r7. r6 must be 0 if a word is. r3 points to the
    /// modulus or, where products are folded, is its masked last word.
    fn masked(&mut self, i: usize) -> &'static str {
        match self.p[i] {
            0 => return "r6",
            u32::MAX => return "r7",
            word @ ..256 => self.write(format!("movs r2, #{word}; ands r2, r7")),
            word if !word < 256 => self.write(format!("movs r2, #{}; mvns r2, r2; ands r2, r7", !word)),
            _ if self.is_folded => return "r3",
            _ => self.write(format!("ldr r2, [r3, #{}]; ands r2, r7", 4 * i)),
        }
        "r2"
    }

    /// The words behind r1 with the masked modulus, into those behind r0 if it `stores`. Both move on.
    pub(super) fn with_modulus(&mut self, mnemonics: [&str; 2], stores: bool) {
        let has_long_word = self.p.iter().any(|&word| word >= 256 && !word >= 256);
        let (n, free) = (self.p.len(), &["r3", "r4", "r5", "r6"][usize::from(has_long_word)..]);
        let free = &free[..free.len() - usize::from(self.p.contains(&0))];
        for first in (0..n).step_by(free.len()) {
            let own = &free[..free.len().min(n - first)];
            self.write(format!("ldm r1!, {}", list(own)));
            for (i, word) in (first..).zip(own) {
                let term = self.masked(i);
                self.write(format!("{} {word}, {term}", mnemonics[i.min(1)]));
            }
            if stores {
                self.write(format!("stm r0!, {}", list(own)));
            }
        }
    }

    /// The result, from an integer below 2p that is behind both r1 and r12, with the carry flag above it.
    pub(super) fn reduce_once(&mut self) {
        self.write("movs r6, #0; movs r2, #0; adcs r2, r6; mov lr, r2; mvns r7, r6");
        self.with_modulus(SUBTRACT, false);
        self.write("mov r2, lr; movs r6, #0; sbcs r2, r6; mvns r7, r2; mov r1, r12");
        self.with_modulus(SUBTRACT, true);
    }

    pub(super) fn sum(&mut self) {
        self.write("mov r12, r0");
        self.chain(ADD, false);
        self.write("mov r0, r12; mov r1, r12");
        self.reduce_once();
    }

    pub(super) fn difference(&mut self) {
        self.write("mov r12, r0");
        self.chain(SUBTRACT, false);
        self.write("sbcs r7, r7; mov r0, r12; mov r1, r12");
        if self.p.contains(&0) {
            self.write("movs r6, #0");
        }
        self.with_modulus(ADD, true);
    }

    pub(super) fn half(&mut self) {
        self.write("mov r12, r0; ldr r7, [r1]; lsls r7, r7, #31; asrs r7, r7, #31; movs r6, #0");
        self.write(if self.is_folded { "lsrs r3, r7, #1" } else { "movs r3, r2" });
        self.with_modulus(ADD, true);
        self.write("movs r6, #0; adcs r6, r6; lsls r6, r6, #31; mov r0, r12");
        for offset in (0..self.p.len()).rev().map(|i| 4 * i) {
            self.write(format!(
                "ldr r4, [r0, #{offset}]; lsrs r5, r4, #1; orrs r5, r6; str r5, [r0, #{offset}]; lsls r6, r4, #31"
            ));
        }
    }
}
