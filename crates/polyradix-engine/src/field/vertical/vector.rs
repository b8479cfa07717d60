//! Vectors of eight 52-bit limbs, each of a number of its own, on AVX-512 IFMA.
//!
//! The intrinsics are sound because a vector exists only after [`Ifma::detect`] found their features.

use crate::field::lanes::Ifma;
use core::arch::x86_64::*;

/// Limbs in a vector.
pub const LANES: usize = 8;

/// One limb of each of eight numbers.
#[derive(Clone, Copy, Debug)]
pub struct Zmm(__m512i);

macro_rules! methods {
    ($($name:ident($this:ident $(, $argument:ident: $Type:ty)*) $body:expr;)*) => {$(
        #[inline(always)]
        pub(super) fn $name($this $(, $argument: $Type)*) -> Self {
            // SAFETY: see the module's argument.
            Self(unsafe { $body })
        }
    )*};
}

impl Zmm {
    pub(super) fn zero(_: Ifma) -> Self {
        // SAFETY: zeros are a valid vector.
        Self(unsafe { core::mem::zeroed() })
    }

    /// Runs `work`, which must be inlined, compiled for these instructions. This merges into a caller that is so too.
    #[inline(always)]
    pub(super) fn run<R>(&self, work: impl FnOnce() -> R) -> R {
        #[inline]
        #[target_feature(enable = "avx2,avx512f,avx512ifma")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: see the module's argument.
        unsafe { enabled(work) }
    }

    /// The same, in a call that is never inlined.
    #[inline(never)]
    pub(super) fn call<R>(&self, work: impl FnOnce() -> R) -> R {
        self.run(work)
    }

    /// The limbs.
    #[inline(always)]
    pub fn lanes(&self) -> &[u64; LANES] {
        // SAFETY: a vector is that many words of plain data.
        unsafe { &*(&raw const self.0).cast() }
    }

    /// The limbs.
    #[inline(always)]
    pub fn lanes_mut(&mut self) -> &mut [u64; LANES] {
        // SAFETY: as above.
        unsafe { &mut *(&raw mut self.0).cast() }
    }

    methods! {
        splat(self, word: u64) _mm512_set1_epi64(word as i64);
        add(self, other: Self) _mm512_add_epi64(self.0, other.0);
        sub(self, other: Self) _mm512_sub_epi64(self.0, other.0);
        and(self, other: Self) _mm512_and_si512(self.0, other.0);
        shr(self, bits: usize) _mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
        shl(self, bits: usize) _mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
        plus_low(self, x: Self, y: Self) _mm512_madd52lo_epu64(self.0, x.0, y.0);
        plus_high(self, x: Self, y: Self) _mm512_madd52hi_epu64(self.0, x.0, y.0);
    }
}
