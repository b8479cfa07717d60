//! Twenty division steps on two words. Each word holds the low bits of f or g and, above them, that number's row of the matrix, so one
//! addition moves all three (Harrison packs them so in s2n-bignum).

use crate::Cpu;
use crate::select::opaque;

pub const STEPS: u32 = 20;

/// −(δ + 1/2), and the words of f and g.
struct Packed {
    zeta: i64,
    f: i64,
    g: i64,
}

/// A step halves g, after adding f if g is odd. If δ > 0 too, it subtracts f instead, f becomes the old g, and δ is negated.
#[inline(always)]
fn portable(Packed { zeta, f, g }: &mut Packed) {
    for _ in 0..STEPS {
        let (positive, odd) = (opaque((*zeta >> 63) as u64) as i64, opaque((*g & 1).wrapping_neg() as u64) as i64);
        *g = g.wrapping_add((*f ^ positive).wrapping_sub(positive) & odd);
        *f = f.wrapping_add(*g & positive & odd);
        (*zeta, *g) = ((*zeta ^ positive & odd).wrapping_sub(1), *g >> 1);
    }
}

/// The same in four cycles a step: the sum and the difference are both at hand when the tests of g end.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn assembly(Packed { zeta, f, g }: &mut Packed) {
    // SAFETY: it touches only these registers, and its caller has found BMI1 and BMI2.
    unsafe {
        core::arch::asm!(
            ".rept {steps}",
            "shrx {positive}, {zeta}, {ones}",
            "lea {sum}, [{g} + {f}]",
            "mov {difference}, {g}",
            "sub {difference}, {f}",
            "andn {negated}, {zeta}, {ones}",
            "and {positive}, {g}",
            "cmovnz {zeta}, {negated}",
            "cmovnz {sum}, {difference}",
            "cmovnz {f}, {g}",
            "dec {zeta}",
            "test {g:l}, 1",
            "cmovnz {g}, {sum}",
            "sar {g}, 1",
            ".endr",
            steps = const STEPS,
            zeta = inout(reg) *zeta, f = inout(reg) *f, g = inout(reg) *g,
            ones = in(reg) -1i64, positive = out(reg) _, negated = out(reg) _, sum = out(reg) _, difference = out(reg) _,
            options(pure, nomem, nostack),
        );
    }
}

#[cfg(all(target_arch = "aarch64", target_pointer_width = "64"))]
#[inline(always)]
fn assembly(Packed { zeta, f, g }: &mut Packed) {
    // SAFETY: it touches only these registers.
    unsafe {
        core::arch::asm!(
            ".rept {steps}",
            "tst {g}, #1",
            "csel {addend}, {f}, xzr, ne",
            "ccmp {zeta}, #0, #0, ne",
            "cneg {addend}, {addend}, mi",
            "csel {f}, {g}, {f}, mi",
            "cinv {zeta}, {zeta}, mi",
            "add {g}, {g}, {addend}",
            "sub {zeta}, {zeta}, #1",
            "asr {g}, {g}, #1",
            ".endr",
            steps = const STEPS,
            zeta = inout(reg) *zeta, f = inout(reg) *f, g = inout(reg) *g, addend = out(reg) _,
            options(pure, nomem, nostack),
        );
    }
}

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_pointer_width = "64"))))]
use portable as assembly;

/// The negative of the matrix of the steps on f and g, scaled by 2^STEPS. An entry lies in (−2^STEPS, 2^STEPS], so only its negative
/// fits 21 bits. To negate both f and g changes no later step.
#[inline(always)]
pub fn matrix(cpu: Cpu, zeta: &mut i64, f: i64, g: i64) -> [[i64; 2]; 2] {
    let low = (1 << STEPS) - 1;
    let mut words = Packed { zeta: *zeta, f: f & low | -1 << 41, g: g & low | -1 << 62 };
    if cpu.words {
        assembly(&mut words)
    } else {
        portable(&mut words)
    }
    *zeta = words.zeta;
    // The fields below an entry are signed, so it is read by rounding.
    let row = |word: i64| [word.wrapping_add(1 << 20) << 22 >> 43, word.wrapping_add((1 << 20) + (1 << 41)) >> 42];
    [row(words.f), row(words.g)]
}
