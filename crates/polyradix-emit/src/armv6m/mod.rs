//! The ARMv6-M back end, for the Cortex-M0 and M0+: eight usable registers, and a product of only 16-bit halves.

mod folded;
mod halves;
mod montgomery;
mod sums;

use crate::backend::{Assembly, Backend, FieldRoutine, Modulus};
use halves::Layout;

pub struct Armv6m;

const ADD: [&str; 2] = ["adds", "adcs"];
const SUBTRACT: [&str; 2] = ["subs", "sbcs"];

struct Writer {
    /// The prime, or what else the routine at hand reduces by.
    p: Vec<u32>,
    is_folded: bool,
    lines: Vec<String>,
    /// The instructions that calls of the row have run.
    in_rows: usize,
}

/// The words of a product's frame, from the stack pointer up, and the arguments that lie above them.
struct Frame {
    words: usize,
}

impl Frame {
    fn argument(&self, number: usize) -> String {
        slot(self.words + number)
    }
}

fn slot(word: usize) -> String {
    format!("[sp, #{}]", 4 * word)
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

    /// The body of a product or a square. Returns the bytes that it puts on the stack.
    fn multiplication(&mut self, routine: FieldRoutine, modulus: &Modulus) -> usize {
        let (n, is_square) = (self.p.len(), routine == FieldRoutine::Sqr);
        let arguments = 1 + routine.operands() + usize::from(Armv6m.reads_modulus(modulus));
        let pushed = ["r0", "r1", "r2", "r3"][..arguments].join(", ");
        self.write(format!("mov r4, r8; mov r5, r10; mov r6, r11; push {{{pushed}, r4, r5, r6}}"));
        let (frame, left) = if modulus.is_folded {
            let layout = Layout { words: n, is_square, places: folded::places(n) };
            let product = self.product_of_halves(&layout);
            let left = product.frame.words - self.fold(&layout, &product);
            (product.frame, left)
        } else {
            let frame = self.montgomery_product(routine, modulus);
            let left = frame.words;
            (frame, left)
        };
        self.write(format!(
            "add sp, #{}; pop {{r4, r5, r6}}; mov r8, r4; mov r10, r5; mov r11, r6",
            4 * (left + arguments)
        ));
        4 * (frame.words + arguments + 3)
    }
}

impl Backend for Armv6m {
    fn routine(&self, routine: FieldRoutine, modulus: &Modulus) -> Assembly {
        let p = if routine == FieldRoutine::Half { modulus.words() } else { modulus.bound() };
        let (mut writer, mut frame) = (Writer { p, is_folded: modulus.is_folded, lines: Vec::new(), in_rows: 0 }, 20);
        writer.write("push {r4, r5, r6, r7, lr}");
        match routine {
            FieldRoutine::Add if modulus.is_folded => writer.folded_sum(),
            FieldRoutine::Add => writer.sum(),
            FieldRoutine::Sub => writer.difference(),
            FieldRoutine::Half => writer.half(),
            FieldRoutine::TimesA24 => writer.times_a24(),
            FieldRoutine::Mul | FieldRoutine::Sqr => frame += writer.multiplication(routine, modulus),
        }
        writer.write("pop {r4, r5, r6, r7, pc}");
        let instructions = writer.lines.len() + writer.in_rows;
        if writer.in_rows > 0 {
            writer.row_subroutine();
        }
        let bytes = writer.lines.iter().map(|line| if line.starts_with("bl ") { 4 } else { 2 }).sum::<usize>();
        Assembly { lines: writer.lines, frame, bytes: bytes.next_multiple_of(4), instructions }
    }

    fn reads_modulus(&self, modulus: &Modulus) -> bool {
        // Each word of a sparse modulus is within 2 of 0.
        !modulus.is_folded && modulus.sparse_successor().is_none()
    }
}
