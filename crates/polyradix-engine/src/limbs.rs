//! Limbs, with the barriers that the kernels need.

use core::array;
pub use polyradix_limbs::*;

/// All ones if `bit`, else zero.
#[inline(always)]
pub fn mask(bit: bool) -> u64 {
    opaque(u64::from(bit).wrapping_neg())
}

/// The same mask. The compiler cannot see that it has only two values, and so cannot branch on them.
#[inline(always)]
pub fn opaque(mut mask: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: the block is empty.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    core::hint::black_box(&mut mask);
    mask
}

/// `a` if `keep`, else zero.
#[inline(always)]
pub fn masked<const N: usize>(a: &[u64; N], keep: bool) -> [u64; N] {
    let mask = mask(keep);
    array::from_fn(|i| a[i] & mask)
}

/// `a`, written two limbs at a time if it has more than four.
///
/// The caller of an outlined operation copies its result in vector registers, and such a load stalls on narrower
/// stores.
#[inline(always)]
#[allow(unused_mut)]
pub fn for_copying<const N: usize>(mut a: [u64; N]) -> [u64; N] {
    #[cfg(target_arch = "x86_64")]
    if const { N > 4 } {
        use core::{arch::x86_64::__m128i, mem::transmute};
        for pair in a.as_chunks_mut::<2>().0 {
            // SAFETY: both types are 16 bytes of plain data, and the block is empty.
            unsafe {
                let mut vector = transmute::<[u64; 2], __m128i>(*pair);
                core::arch::asm!("/* {0} */", inout(xmm_reg) vector, options(pure, nomem, nostack, preserves_flags));
                pair.as_mut_ptr().cast::<__m128i>().write_unaligned(vector);
            }
        }
    }
    a
}
