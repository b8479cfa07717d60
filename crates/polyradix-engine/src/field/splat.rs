//! Four integers in 52-bit limbs, one in each lane of a vector, and the linear operations on them.
//!
//! The intrinsics are sound here because a [`Splat`] exists only after [`Ifma::detect`](super::lanes::Ifma) succeeded.

use super::Select;
use core::arch::x86_64::*;
use core::ops::{Add, Mul, Sub};

/// Bits in a limb.
pub const BITS: usize = 52;
/// The largest limb.
pub const MASK: u64 = (1 << BITS) - 1;

/// In each lane an integer Σ limb·2^(52i) with signed limbs; often the same in all. Sums and differences are not
/// reduced.
#[derive(Clone, Copy)]
pub struct Splat<const L: usize>(pub(super) [__m256i; L]);

/// The argument of [`Splat::pick`] that fills the lanes from these.
pub const fn order([a, b, c, d]: [i32; 4]) -> i32 {
    a | b << 2 | c << 4 | d << 6
}

/// `$this` with `$body` for each limb, from that limb of it and of `$other`.
macro_rules! limbwise {
    ($this:expr, $other:expr, |$a:ident, $b:pat_param| $body:expr) => {{
        let mut out = $this;
        for i in 0..L {
            let ($a, $b) = (out.0[i], $other.0[i]);
            // SAFETY: see the module's argument.
            out.0[i] = unsafe { $body };
        }
        out
    }};
}

impl<const L: usize> Splat<L> {
    /// This, with the 32-bit words of `other` that have a bit in `WORDS`.
    #[inline(always)]
    pub fn blend<const WORDS: i32>(self, other: Self) -> Self {
        limbwise!(self, other, |a, b| _mm256_blend_epi32::<WORDS>(a, b))
    }

    /// The lanes in another [`order`].
    #[inline(always)]
    pub fn pick<const ORDER: i32>(self) -> Self {
        limbwise!(self, self, |a, _| _mm256_permute4x64_epi64::<ORDER>(a))
    }

    /// `bias` − self in the lanes that have a bit in `lanes`.
    #[inline(always)]
    pub fn negated_in(self, lanes: u8, bias: Self) -> Self {
        limbwise!(self, bias, |a, bias| _mm256_mask_sub_epi64(a, lanes, bias, a))
    }

    /// Adds `other` in the lanes that have a bit in `plus`, and subtracts it in those of `minus`.
    #[inline(always)]
    pub fn plus_minus(self, other: Self, plus: u8, minus: u8) -> Self {
        limbwise!(self, other, |a, b| _mm256_mask_sub_epi64(_mm256_mask_add_epi64(a, plus, a, b), minus, a, b))
    }

    /// Propagates carries. Bits above 52 stay behind in each limb, where the multiplier ignores them.
    #[inline(always)]
    pub fn carried(mut self) -> Self {
        for i in 1..L {
            // SAFETY: see the module's argument.
            self.0[i] = unsafe { _mm256_add_epi64(self.0[i], _mm256_srai_epi64::<52>(self.0[i - 1])) };
        }
        self
    }

    /// The same nonnegative integers, with every limb below 2^52.
    #[inline(always)]
    pub fn exact(self) -> Self {
        limbwise!(self.carried(), self, |a, _| _mm256_and_si256(a, _mm256_set1_epi64x(MASK as i64)))
    }

    /// The low 52 bits of a limb of the first lane.
    #[inline(always)]
    pub(super) fn limb(self, i: usize) -> u64 {
        // SAFETY: see the module's argument.
        unsafe { _mm256_extract_epi64::<0>(self.0[i]) as u64 & MASK }
    }

    /// Lane i of part i, side by side.
    #[inline(always)]
    pub fn pack<const N: usize>(parts: [Self; N]) -> Self {
        let low = if N > 1 { parts[0].blend::<0x0c>(parts[1 % N]) } else { parts[0] };
        if N > 2 { low.blend::<0xf0>(parts[2 % N].blend::<0xc0>(parts[N - 1])) } else { low }
    }

    /// Each of the first `N` lanes, across a vector.
    #[inline(always)]
    pub fn unpack<const N: usize>(self) -> [Self; N] {
        let (all, mut out) =
            ([self.pick::<0x00>(), self.pick::<0x55>(), self.pick::<0xaa>(), self.pick::<0xff>()], [self; N]);
        out.copy_from_slice(&all[..N]);
        out
    }
}

impl<const L: usize> Select for Splat<L> {
    #[inline(always)]
    fn assign_masked(&mut self, other: &Self, mask: u64) {
        // The truth table of "the second where the first is set, else the third".
        *self =
            limbwise!(*self, other, |a, b| _mm256_ternarylogic_epi64::<0xca>(_mm256_set1_epi64x(mask as i64), b, a));
    }
}

impl<const L: usize> Add for Splat<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        limbwise!(self, other, |a, b| _mm256_add_epi64(a, b))
    }
}

impl<const L: usize> Sub for Splat<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        limbwise!(self, other, |a, b| _mm256_sub_epi64(a, b))
    }
}

/// Twice or three times an element.
impl<const L: usize> Mul<Splat<L>> for u32 {
    type Output = Splat<L>;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl)]
    fn mul(self, x: Splat<L>) -> Splat<L> {
        let mut sum = x;
        for _ in 1..self {
            sum = sum + x;
        }
        sum
    }
}
