//! x86-64 kernels on `mulx`, `adcx` and `adox`.
//!
//! Every block is sound for the same reasons: an [`Adx`] exists only where the CPU has BMI2 and ADX; a block writes
//! only its declared operands and the flags; and it reads memory only through a reference to `N` limbs, below
//! offset 8N. No block needs more than 13 registers, so all build with frame pointers.

use super::{Kernel, P256_PRIME, Portable, Wide, square_by_rows};
use crate::limbs::resize;
use core::arch::asm;
use core::sync::atomic::{AtomicBool, Ordering};

static ASSUMED: AtomicBool = AtomicBool::new(false);

/// The kernel for CPUs with BMI2 and ADX: Broadwell, Zen and later.
#[derive(Clone, Copy)]
pub struct Adx(());

impl Adx {
    /// The kernel, if this CPU can run it.
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(bmi2_adx, "bmi1", "bmi2", "adx");
        (bmi2_adx::get() || ASSUMED.load(Ordering::Relaxed)).then_some(Self(()))
    }

    /// Makes [`Adx::detect`] succeed. Valgrind runs these instructions but does not report them.
    ///
    /// # Safety
    ///
    /// The CPU must run BMI1, BMI2 and ADX.
    pub unsafe fn assume_present() {
        ASSUMED.store(true, Ordering::Relaxed);
    }
}

/// One row of a long product, with the sums in registers and `a` in memory. `[i t_i t_(i+1)]` names each limb.
macro_rules! memory_row {
    ($t:ident, $a:ident, $b:ident, $([$i:literal $this:ident $next:ident])* ; $last:literal $end:ident) => {{
        let top: u64;
        // SAFETY: see the module's argument.
        unsafe {
            asm!(
                "xor {lo:e}, {lo:e}",
                $(
                    concat!("mulx {top}, {lo}, [{a} + 8*", $i, "]"),
                    concat!("adcx {", stringify!($this), "}, {lo}"),
                    concat!("adox {", stringify!($next), "}, {top}"),
                )*
                concat!("mulx {top}, {lo}, [{a} + 8*", $last, "]"),
                concat!("adcx {", stringify!($end), "}, {lo}"),
                "mov {lo:e}, 0",
                "adox {top}, {lo}",
                "adc {top}, 0",
                $($this = inout(reg) $t[$i],)*
                $end = inout(reg) $t[$last],
                a = in(reg) $a.as_ptr(), lo = out(reg) _, top = out(reg) top, in("rdx") $b,
                options(pure, readonly, nostack),
            );
        }
        ($t, top)
    }};
}

/// An `asm!` block that updates the four limbs of `$t`, named `t0` to `t3`.
macro_rules! update4 {
    ($t:ident, $memory:ident, [$($line:expr),* $(,)?], $($operands:tt)*) => {
        // SAFETY: see the module's argument.
        unsafe {
            asm!(
                $($line,)*
                t0 = inout(reg) $t[0], t1 = inout(reg) $t[1], t2 = inout(reg) $t[2], t3 = inout(reg) $t[3],
                $($operands)*
                options(pure, $memory, nostack),
            )
        }
    };
}

/// A carry chain over `t0` to `t3`.
#[rustfmt::skip]
macro_rules! chain4 {
    ($first:literal $rest:literal: $a:literal $b:literal $c:literal $d:literal) => {
        concat!(
            $first, " {t0}, ", $a, "\n", $rest, " {t1}, ", $b, "\n",
            $rest, " {t2}, ", $c, "\n", $rest, " {t3}, ", $d,
        )
    };
}

/// From a mask in `b0`, puts limbs 1 and 3 of the masked P-256 prime in `b1` and `b3`. Limb 0 is the mask itself.
macro_rules! p256_masked {
    () => {
        "mov {b1:e}, {b0:e}\n xor {b3:e}, {b3:e}\n sub {b3}, {b1}"
    };
}

/// Clears limb `$q` by adding q·p, and leaves the new top limb in its register. `rdx` holds the top limb of p.
#[rustfmt::skip]
macro_rules! p256_step {
    ($q:literal $a:literal $b:literal $c:literal) => {
        concat!(
            "shlx {lo}, ", $q, ", {n}\n", "shrx {hi}, ", $q, ", {n}\n",
            "add ", $a, ", {lo}\n", "adc ", $b, ", {hi}\n",
            "mulx ", $q, ", {lo}, ", $q, "\n", "adc ", $c, ", {lo}\n", "adc ", $q, ", 0",
        )
    };
}

/// A P-256 addition or subtraction: the operation, then its inverse with p if it overflowed, twice if need be.
macro_rules! p256_linear {
    ($a:ident, $b:ident, $op:literal $opc:literal, $fix:literal $fixc:literal) => {{
        let mut t = *$a;
        update4!(t, nomem, [
            chain4!($op $opc: "{b0}" "{b1}" "{b2}" "{b3}"),
            "sbb {b0}, {b0}",
            "2:",
            p256_masked!(),
            chain4!($fix $fixc: "{b0}" "{b1}" "0" "{b3}"),
            // The mask is −1 exactly when the carry should have cancelled it.
            "adc {b0}, 0",
            "jnz 2b",
        ], b0 = inout(reg) $b[0] => _, b1 = inout(reg) $b[1] => _, b2 = in(reg) $b[2], b3 = inout(reg) $b[3] => _,);
        t
    }};
}

/// An addition or subtraction modulo 2^256 − c: the operation, then twice more with c if it overflowed.
macro_rules! wrapped_linear {
    ($a:ident, $b:ident, $c:ident, $op:literal $opc:literal) => {{
        let mut t = *$a;
        update4!(t, nomem, [
            chain4!($op $opc: "{b0}" "{b1}" "{b2}" "{b3}"),
            "sbb {b0}, {b0}", "and {b0}, {c}",
            chain4!($op $opc: "{b0}" "0" "0" "0"),
            "sbb {b0}, {b0}", "and {b0}, {c}", concat!($op, " {t0}, {b0}"),
        ], b0 = inout(reg) $b[0] => _, b1 = in(reg) $b[1], b2 = in(reg) $b[2], b3 = in(reg) $b[3], c = in(reg) $c,);
        t
    }};
}

impl Kernel for Adx {
    fn name(self) -> &'static str {
        "adx"
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "bmi1,bmi2,adx")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn row<const N: usize>(self, mut t: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
        match N {
            4 => {
                let top: u64;
                update4!(t, nomem, [
                    "xor {lo:e}, {lo:e}",
                    "mulx {top}, {lo}, {a0}", "adcx {t0}, {lo}", "adox {t1}, {top}",
                    "mulx {top}, {lo}, {a1}", "adcx {t1}, {lo}", "adox {t2}, {top}",
                    "mulx {top}, {lo}, {a2}", "adcx {t2}, {lo}", "adox {t3}, {top}",
                    "mulx {top}, {lo}, {a3}", "adcx {t3}, {lo}", "adox {top}, {zero}", "adc {top}, 0",
                ], a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3],
                    zero = in(reg) 0u64, lo = out(reg) _, top = out(reg) top, in("rdx") b,);
                (t, top)
            }
            1 => memory_row!(t, a, b, ; 0 t0),
            2 => memory_row!(t, a, b, [0 t0 t1]; 1 t1),
            3 => memory_row!(t, a, b, [0 t0 t1] [1 t1 t2]; 2 t2),
            5 => memory_row!(t, a, b, [0 t0 t1] [1 t1 t2] [2 t2 t3] [3 t3 t4]; 4 t4),
            6 => memory_row!(t, a, b, [0 t0 t1] [1 t1 t2] [2 t2 t3] [3 t3 t4] [4 t4 t5]; 5 t5),
            7 => memory_row!(t, a, b, [0 t0 t1] [1 t1 t2] [2 t2 t3] [3 t3 t4] [4 t4 t5] [5 t5 t6]; 6 t6),
            8 => memory_row!(t, a, b, [0 t0 t1] [1 t1 t2] [2 t2 t3] [3 t3 t4] [4 t4 t5] [5 t5 t6] [6 t6 t7]; 7 t7),
            9 => memory_row!(
                t, a, b, [0 t0 t1] [1 t1 t2] [2 t2 t3] [3 t3 t4] [4 t4 t5] [5 t5 t6] [6 t6 t7] [7 t7 t8]; 8 t8
            ),
            _ => Portable.row(t, a, b),
        }
    }

    #[inline(always)]
    fn first_row<const N: usize>(self, a: &[u64; N], b: u64) -> ([u64; N], u64) {
        if const { N != 4 } {
            return self.row([0; N], a, b);
        }
        let (mut t, top): ([u64; N], u64);
        t = [0; N];
        // SAFETY: see the module's argument.
        unsafe {
            asm!(
                "mulx {t1}, {t0}, {a0}",
                "mulx {t2}, {lo}, {a1}", "add {t1}, {lo}",
                "mulx {t3}, {lo}, {a2}", "adc {t2}, {lo}",
                "mulx {top}, {lo}, {a3}", "adc {t3}, {lo}", "adc {top}, 0",
                t0 = out(reg) t[0], t1 = out(reg) t[1], t2 = out(reg) t[2], t3 = out(reg) t[3], top = out(reg) top,
                a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3],
                lo = out(reg) _, in("rdx") b,
                options(pure, nomem, nostack),
            );
        }
        (t, top)
    }

    #[inline(always)]
    fn sqr<const N: usize>(self, a: &[u64; N]) -> Wide<N> {
        if const { N != 4 } {
            return square_by_rows(self, a);
        }
        let mut t = [0u64; 8];
        // SAFETY: see the module's argument.
        unsafe {
            asm!(
                // The six cross products; t0 and t7 are scratch.
                "mov rdx, {a0}",
                "mulx {t2}, {t1}, {a1}",
                "mulx {t3}, {t0}, {a2}", "add {t2}, {t0}",
                "mulx {t4}, {t0}, {a3}", "adc {t3}, {t0}",
                "mov rdx, {a3}",
                "mulx {t5}, {t0}, {a1}", "adc {t4}, {t0}",
                "mulx {t6}, {t0}, {a2}", "adc {t5}, {t0}", "adc {t6}, 0",
                "mov rdx, {a1}",
                "mulx {t7}, {t0}, {a2}", "add {t3}, {t0}", "adc {t4}, {t7}", "adc {t5}, 0", "adc {t6}, 0",
                // Twice those on one carry chain, the four squares on the other.
                "xor {t7:e}, {t7:e}",
                "mov rdx, {a0}", "mulx {a0}, {t0}, rdx",
                "adcx {t1}, {t1}", "adox {t1}, {a0}",
                "mov rdx, {a1}", "mulx {a1}, {a0}, rdx",
                "adcx {t2}, {t2}", "adox {t2}, {a0}", "adcx {t3}, {t3}", "adox {t3}, {a1}",
                "mov rdx, {a2}", "mulx {a1}, {a0}, rdx",
                "adcx {t4}, {t4}", "adox {t4}, {a0}", "adcx {t5}, {t5}", "adox {t5}, {a1}",
                "mov rdx, {a3}", "mulx {a1}, {a0}, rdx",
                "adcx {t6}, {t6}", "adox {t6}, {a0}", "adcx {t7}, {t7}", "adox {t7}, {a1}",
                t0 = out(reg) t[0], t1 = out(reg) t[1], t2 = out(reg) t[2], t3 = out(reg) t[3],
                t4 = out(reg) t[4], t5 = out(reg) t[5], t6 = out(reg) t[6], t7 = out(reg) t[7],
                a0 = inout(reg) a[0] => _, a1 = inout(reg) a[1] => _, a2 = in(reg) a[2], a3 = in(reg) a[3],
                out("rdx") _,
                options(pure, nomem, nostack),
            );
        }
        Wide { lo: resize(&t[..4]), hi: resize(&t[4..]) }
    }

    #[inline(always)]
    fn add_mod<const N: usize>(self, a: &[u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
        if const { N != 4 } {
            return Portable.add_mod(a, b, p);
        }
        let mut t = *a;
        update4!(t, readonly, [
            "xor {carry:e}, {carry:e}",
            chain4!("add" "adc": "{b0}" "{b1}" "{b2}" "{b3}"),
            "adc {carry:e}, 0",
            "mov {b0}, {t0}", "mov {b1}, {t1}", "mov {b2}, {t2}", "mov {b3}, {t3}",
            chain4!("sub" "sbb": "[{p}]" "[{p} + 8]" "[{p} + 16]" "[{p} + 24]"),
            "sbb {carry:e}, 0",
            chain4!("cmovc" "cmovc": "{b0}" "{b1}" "{b2}" "{b3}"),
        ], b0 = inout(reg) b[0] => _, b1 = inout(reg) b[1] => _, b2 = inout(reg) b[2] => _, b3 = inout(reg) b[3] => _,
            p = in(reg) p.as_ptr(), carry = out(reg) _,);
        t
    }

    #[inline(always)]
    fn sub_mod<const N: usize>(self, a: &[u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
        if const { N != 4 } {
            return Portable.sub_mod(a, b, p);
        }
        let mut t = *a;
        update4!(t, readonly, [
            chain4!("sub" "sbb": "{b0}" "{b1}" "{b2}" "{b3}"),
            "sbb {b0}, {b0}", "mov {b1}, {b0}", "mov {b2}, {b0}", "mov {b3}, {b0}",
            "and {b0}, [{p}]", "and {b1}, [{p} + 8]", "and {b2}, [{p} + 16]", "and {b3}, [{p} + 24]",
            chain4!("add" "adc": "{b0}" "{b1}" "{b2}" "{b3}"),
        ], b0 = inout(reg) b[0] => _, b1 = inout(reg) b[1] => _, b2 = inout(reg) b[2] => _, b3 = inout(reg) b[3] => _,
            p = in(reg) p.as_ptr(),);
        t
    }

    #[inline(always)]
    fn wrapped_add(self, a: &[u64; 4], b: &[u64; 4], c: u64) -> [u64; 4] {
        wrapped_linear!(a, b, c, "add" "adc")
    }

    #[inline(always)]
    fn wrapped_sub(self, a: &[u64; 4], b: &[u64; 4], c: u64) -> [u64; 4] {
        wrapped_linear!(a, b, c, "sub" "sbb")
    }

    #[inline(always)]
    fn wrapped_top(self, mut t: [u64; 4], top: u64, c: u64) -> [u64; 4] {
        update4!(t, nomem, [
            "mulx {hi}, {lo}, {lo}",
            chain4!("add" "adc": "{lo}" "{hi}" "0" "0"),
            "sbb {hi}, {hi}", "and {hi}, rdx", "add {t0}, {hi}", "adc {t1}, 0",
        ], lo = inout(reg) top => _, hi = out(reg) _, in("rdx") c,);
        t
    }

    #[inline(always)]
    fn p256_fold(self, mut t: [u64; 4]) -> [u64; 4] {
        update4!(t, nomem, [
            p256_step!("{t0}" "{t1}" "{t2}" "{t3}"),
            p256_step!("{t1}" "{t2}" "{t3}" "{t0}"),
            p256_step!("{t2}" "{t3}" "{t0}" "{t1}"),
            p256_step!("{t3}" "{t0}" "{t1}" "{t2}"),
        ], n = in(reg) 32u64, lo = out(reg) _, hi = out(reg) _, in("rdx") P256_PRIME[3],);
        t
    }

    #[inline(always)]
    fn p256_reduce(self, w: Wide<4>) -> [u64; 4] {
        let (mut t, b) = (self.p256_fold(w.lo), w.hi);
        update4!(t, nomem, [
            chain4!("add" "adc": "{b0}" "{b1}" "{b2}" "{b3}"),
            "sbb {b0}, {b0}",
            p256_masked!(),
            chain4!("sub" "sbb": "{b0}" "{b1}" "0" "{b3}"),
        ], b0 = inout(reg) b[0] => _, b1 = inout(reg) b[1] => _, b2 = in(reg) b[2], b3 = inout(reg) b[3] => _,);
        t
    }

    #[inline(always)]
    fn p256_add(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        p256_linear!(a, b, "add" "adc", "sub" "sbb")
    }

    #[inline(always)]
    fn p256_sub(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        p256_linear!(a, b, "sub" "sbb", "add" "adc")
    }

    #[inline(always)]
    fn p256_half(self, a: &[u64; 4]) -> [u64; 4] {
        let mut t = *a;
        update4!(t, nomem, [
            "mov {b0:e}, {t0:e}", "and {b0:e}, 1", "neg {b0}",
            p256_masked!(),
            chain4!("add" "adc": "{b0}" "{b1}" "0" "{b3}"),
            "sbb {b0}, {b0}",
            "shrd {t0}, {t1}, 1", "shrd {t1}, {t2}, 1", "shrd {t2}, {t3}, 1", "shrd {t3}, {b0}, 1",
        ], b0 = out(reg) _, b1 = out(reg) _, b3 = out(reg) _,);
        t
    }
}
