//! What the build script wrote: the routines, and their tables `PORTABLE`, `WORDS`, `AVX2`, `IFMA` and `TWINS`, with the
//! excerpts of all but the last.

#![allow(unused_variables, unused_macros, unused_imports)]

use crate::routine::{Form, PackedSystem, Routines, System, Variant};
use polyradix_limbs::{adc, sbb};

/// A function of the type [`Routine`](crate::routine::Routine).
macro_rules! routine {
    ($(#[$attribute:meta])* $name:ident($p:tt, $q:tt, $out:tt, $constants:tt, $count:tt) $body:tt) => {
        #[cfg(target_arch = "x86_64")]
        $(#[$attribute])*
        unsafe extern "sysv64" fn $name($p: *mut u64, $q: *mut u64, $out: *mut u64, $constants: *const u64, $count: usize) $body
        #[cfg(not(target_arch = "x86_64"))]
        $(#[$attribute])*
        unsafe extern "C" fn $name($p: *mut u64, $q: *mut u64, $out: *mut u64, $constants: *const u64, $count: usize) $body
    };
}

macro_rules! assembly {
    ($name:ident, $($text:tt)*) => {
        routine!(#[unsafe(naked)] $name(_, _, _, _, _) { core::arch::naked_asm!($($text)*) });
    };
}

macro_rules! portable {
    ($name:ident, |$p:ident, $q:ident, $out:ident, $constants:ident, $count:ident| $body:block) => {
        // SAFETY: the body reads and writes the elements that the routine's caller vouches for.
        routine!($name($p, $q, $out, $constants, $count) { unsafe { $body } });
    };
}

macro_rules! twin {
    ($name:ident, $range:expr, $subroutines:expr) => {
        routine!($name(p, q, out, constants, count) {
            // SAFETY: the instructions are the routine's own, whose caller vouches for the operands.
            unsafe { crate::twin::run($range, &$subroutines, [p, q, out, constants.cast_mut()], count) }
        });
    };
}

/// a·b + c + d, as its low and its high word.
#[inline(always)]
fn mac(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    a.carrying_mul_add(b, c, d)
}

/// −word, of which the compiler knows nothing.
#[inline(always)]
fn mask(word: u64) -> u64 {
    crate::select::opaque(word.wrapping_neg())
}

include!(concat!(env!("OUT_DIR"), "/routines.rs"));
