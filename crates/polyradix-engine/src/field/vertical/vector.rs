//! Vectors of 64-bit lanes, each of which holds one limb of its own number.
//!
//! The intrinsics are sound because a vector exists only after [`Vector::detect`] found their features.

use crate::cpu::Tier;
use core::arch::x86_64::*;
use core::fmt::Debug;

/// The most lanes in any vector.
pub const MAX_LANES: usize = 8;

/// Limb arithmetic on one instruction set.
#[allow(missing_docs)]
pub trait Vector: Copy + Debug + Send + Sync + 'static {
    const NAME: &str;
    const LANES: usize;
    /// Bits in a limb.
    const BITS: usize;

    /// A vector of zeros, if `tier` allows these instructions and the CPU has them.
    fn detect(tier: Tier) -> Option<Self>;
    /// Runs `work`, which must be inlined, in a function compiled for these instructions.
    fn run<R>(&self, work: impl FnOnce() -> R) -> R;
    /// The same, in a function that is never inlined.
    fn call<R>(&self, work: impl FnOnce() -> R) -> R;
    fn lanes(&self) -> &[u64];
    fn lanes_mut(&mut self) -> &mut [u64];
    /// `word` in every lane.
    fn splat(self, word: u64) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn shr(self, bits: usize) -> Self;
    fn shl(self, bits: usize) -> Self;
    /// Adds the product of two limbs to a column, and to the next what does not fit this one.
    fn multiply_into(self, other: Self, low: &mut Self, high: &mut Self);
}

macro_rules! vector {
    (
        $(#[$doc:meta])* $Type:ident($Raw:ty), $name:literal, $lanes:literal x $bits:literal, $tier:ident, [$($feature:tt)*];
        $set:ident $add:ident $sub:ident $and:ident $shr:ident $shl:ident;
        |$x:ident, $y:ident, $low:ident, $high:pat_param| $product:expr
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $Type($Raw);

        impl Vector for $Type {
            const NAME: &str = $name;
            const LANES: usize = $lanes;
            const BITS: usize = $bits;

            fn detect(tier: Tier) -> Option<Self> {
                cpufeatures::new!(features, $($feature),*);
                // SAFETY: zeros are a valid vector.
                (tier >= Tier::$tier && features::get()).then(|| Self(unsafe { core::mem::zeroed() }))
            }

            vector!(@runner run, inline, $($feature)*);
            vector!(@runner call, inline(never), $($feature)*);

            #[inline(always)]
            fn lanes(&self) -> &[u64] {
                // SAFETY: a vector is that many words of plain data.
                unsafe { &*(&raw const self.0).cast::<[u64; $lanes]>() }
            }

            #[inline(always)]
            fn lanes_mut(&mut self) -> &mut [u64] {
                // SAFETY: as above.
                unsafe { &mut *(&raw mut self.0).cast::<[u64; $lanes]>() }
            }

            vector!(@method splat(self, word: u64) $set(word as i64));
            vector!(@method add(self, other: Self) $add(self.0, other.0));
            vector!(@method sub(self, other: Self) $sub(self.0, other.0));
            vector!(@method and(self, other: Self) $and(self.0, other.0));
            vector!(@method shr(self, bits: usize) $shr(self.0, _mm_cvtsi32_si128(bits as i32)));
            vector!(@method shl(self, bits: usize) $shl(self.0, _mm_cvtsi32_si128(bits as i32)));

            #[inline(always)]
            fn multiply_into(self, other: Self, $low: &mut Self, $high: &mut Self) {
                let ($x, $y) = (self.0, other.0);
                // SAFETY: see the module's argument.
                unsafe { $product }
            }
        }
    };
    (@runner $name:ident, $inline:meta, $($feature:tt)*) => {
        #[inline(always)]
        fn $name<R>(&self, work: impl FnOnce() -> R) -> R {
            #[$inline]
            $(#[target_feature(enable = $feature)])*
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: see the module's argument.
            unsafe { enabled(work) }
        }
    };
    (@method $name:ident($this:ident, $argument:ident: $Argument:ty) $body:expr) => {
        #[inline(always)]
        fn $name($this, $argument: $Argument) -> Self {
            // SAFETY: see the module's argument.
            Self(unsafe { $body })
        }
    };
}

vector!(
    /// Eight limbs of 52 bits, on AVX-512 IFMA.
    Zmm(__m512i), "ifma-8", 8 x 52, Native, ["avx2" "avx512f" "avx512ifma"];
    _mm512_set1_epi64 _mm512_add_epi64 _mm512_sub_epi64 _mm512_and_si512 _mm512_srl_epi64 _mm512_sll_epi64;
    |x, y, low, high| (low.0, high.0) = (_mm512_madd52lo_epu64(low.0, x, y), _mm512_madd52hi_epu64(high.0, x, y))
);

vector!(
    /// Four limbs of 29 bits, on AVX2.
    Ymm(__m256i), "avx2-4", 4 x 29, Avx2, ["avx2"];
    _mm256_set1_epi64x _mm256_add_epi64 _mm256_sub_epi64 _mm256_and_si256 _mm256_srl_epi64 _mm256_sll_epi64;
    |x, y, low, _| low.0 = _mm256_add_epi64(low.0, _mm256_mul_epu32(x, y))
);
