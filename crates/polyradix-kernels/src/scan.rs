//! One entry of a table, or a secret choice of entries, found by reading them all.

use crate::Cpu;
use crate::select::{Select, mask};
use polyradix_formulas::Array;

/// An entry at an address from which no vector straddles two lines of the cache.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Aligned<T>(pub T);

/// Sets `found` to entry `index`. No branch and no address depends on that.
#[inline(always)]
pub fn scan<T: Array<Item: Select>>(cpu: Cpu, table: &[Aligned<T>], index: usize, found: &mut T) {
    #[cfg(target_arch = "x86_64")]
    if cpu.avx2 {
        // SAFETY: `cpu` proves the feature.
        return unsafe { x86::scan(table, index, found) };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if cpu.has_words() {
        return aarch64::masked_sum(table, |i| i == index, found);
    }
    let _ = cpu;
    on_words(table, |i| i == index, found);
}

/// Sets `sum` to the exclusive or of each entry i whose bit i is set, of up to 32. No branch and no address depends on those.
#[inline(always)]
pub fn subset_sum<T: Array<Item: Select>>(cpu: Cpu, table: &[Aligned<T>], bits: u32, sum: &mut T) {
    #[cfg(target_arch = "x86_64")]
    if cpu.avx2 {
        // SAFETY: `cpu` proves the feature.
        return unsafe { x86::subset_sum(table, bits, sum) };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if cpu.has_words() {
        return aarch64::masked_sum(table, |i| bits >> i & 1 == 1, sum);
    }
    let _ = cpu;
    on_words(table, |i| bits >> i & 1 == 1, sum);
}

#[inline(never)]
fn on_words<T: Array<Item: Select>>(table: &[Aligned<T>], is_chosen: impl Fn(usize) -> bool, found: &mut T) {
    let mut sum = table[0].0;
    sum.as_mut().iter_mut().for_each(|sum| sum.merge(0, &{ *sum }, 0));
    for (i, entry) in table.iter().enumerate() {
        let mask = mask(is_chosen(i));
        sum.as_mut().iter_mut().zip(entry.0.as_ref()).for_each(|(sum, item)| sum.merge(u64::MAX, item, mask));
    }
    *found = sum;
}

/// Vectors of 512 bits would be faster in a loop, but Intel's CPUs stall for a single call that wakes them.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Aligned, Array, Select};
    use core::arch::x86_64::*;

    const MOST_VECTORS: usize = 9;

    #[inline(never)]
    #[target_feature(enable = "avx2")]
    pub fn scan<T: Array<Item: Select>>(table: &[Aligned<T>], index: usize, found: &mut T) {
        let mut distance = _mm256_set1_epi32(index as i32);
        let next_mask = || {
            let mask = _mm256_cmpeq_epi32(distance, _mm256_setzero_si256());
            distance = _mm256_add_epi32(distance, _mm256_set1_epi32(-1));
            mask
        };
        masked_sum(table, next_mask, found);
    }

    #[inline(never)]
    #[target_feature(enable = "avx2")]
    pub fn subset_sum<T: Array<Item: Select>>(table: &[Aligned<T>], bits: u32, sum: &mut T) {
        let mut bits = _mm256_set1_epi32(bits.reverse_bits() as i32);
        let next_mask = || {
            let mask = _mm256_srai_epi32::<31>(bits);
            bits = _mm256_add_epi32(bits, bits);
            mask
        };
        masked_sum(table, next_mask, sum);
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn masked_sum<T: Array<Item: Select>>(table: &[Aligned<T>], mut next_mask: impl FnMut() -> __m256i, found: &mut T) {
        const { assert!(size_of::<T>() == T::LEN * size_of::<T::Item>()) };
        const { assert!(size_of::<T>().is_multiple_of(16) && size_of::<T>() <= 32 * MOST_VECTORS) };
        let (whole, has_half) = (size_of::<T>() / 32, !size_of::<T>().is_multiple_of(32));
        let (mut sums, mut half) = ([_mm256_setzero_si256(); MOST_VECTORS], _mm_setzero_si128());
        for entry in table {
            let (from, mut mask) = ((&raw const entry.0).cast::<__m256i>(), next_mask());
            // SAFETY: the block is empty, and keeps the compiler from seeing that the mask has two values. The loads are
            // of the entry's words, and are aligned.
            unsafe {
                core::arch::asm!("/* {0} */", inout(ymm_reg) mask, options(pure, nomem, nostack, preserves_flags));
                for (i, sum) in sums[..whole].iter_mut().enumerate() {
                    *sum = _mm256_xor_si256(*sum, _mm256_and_si256(from.add(i).read(), mask));
                }
                if has_half {
                    let last = from.add(whole).cast::<__m128i>().read();
                    half = _mm_xor_si128(half, _mm_and_si128(last, _mm256_castsi256_si128(mask)));
                }
            }
        }
        let to = (&raw mut *found).cast::<__m256i>();
        // SAFETY: these are the words of a `T`, which takes any values.
        unsafe {
            sums[..whole].iter().enumerate().for_each(|(i, &sum)| to.add(i).write_unaligned(sum));
            if has_half {
                to.add(whole).cast::<__m128i>().write_unaligned(half);
            }
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod aarch64 {
    use super::{Aligned, Array, Select, mask};
    use core::arch::aarch64::*;

    const MOST_VECTORS: usize = 18;

    #[inline(never)]
    pub fn masked_sum<T: Array<Item: Select>>(table: &[Aligned<T>], is_chosen: impl Fn(usize) -> bool, found: &mut T) {
        const { assert!(size_of::<T>() == T::LEN * size_of::<T::Item>()) };
        const { assert!(size_of::<T>().is_multiple_of(16) && size_of::<T>() <= 16 * MOST_VECTORS) };
        // SAFETY: the target has NEON. The loads and stores are of the words of a `T`, which takes any values.
        unsafe {
            let sums = &mut [vdupq_n_u64(0); MOST_VECTORS][..size_of::<T>() / 16];
            for (i, entry) in table.iter().enumerate() {
                let (from, mask) = ((&raw const entry.0).cast::<u64>(), vdupq_n_u64(mask(is_chosen(i))));
                for (j, sum) in sums.iter_mut().enumerate() {
                    *sum = veorq_u64(*sum, vandq_u64(vld1q_u64(from.add(2 * j)), mask));
                }
            }
            sums.iter().enumerate().for_each(|(j, &sum)| vst1q_u64((&raw mut *found).cast::<u64>().add(2 * j), sum));
        }
    }
}
