//! Choices on secrets, without a branch.

pub use polyradix_limbs::{mask, masked};

/// The same word. The compiler cannot see that a mask has only two values, and so cannot branch on them.
#[inline(always)]
pub fn opaque(mut mask: u64) -> u64 {
    #[cfg(all(target_pointer_width = "64", any(target_arch = "x86_64", target_arch = "aarch64")))]
    // SAFETY: the block is empty.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
    }
    #[cfg(not(all(target_pointer_width = "64", any(target_arch = "x86_64", target_arch = "aarch64"))))]
    core::hint::black_box(&mut mask);
    mask
}

/// Plain data that can be overwritten in constant time.
///
/// # Safety
///
/// The type must consist of words, with no padding, and take any values in them.
pub unsafe trait Select: Copy {
    /// Takes the bits of `other` where `mask`, which is all ones or zero, has any.
    #[inline(always)]
    fn assign_masked(&mut self, other: &Self, mask: u64) {
        self.merge(!mask, other, mask);
    }

    /// Becomes the exclusive or of its own bits under `keep` and those of `other` under `mask`.
    fn merge(&mut self, keep: u64, other: &Self, mask: u64);

    /// Becomes `other` if `condition`.
    #[inline(always)]
    fn assign_if(&mut self, other: &Self, condition: bool) {
        self.assign_masked(other, mask(condition));
    }
}

// SAFETY: it is a word.
unsafe impl Select for u64 {
    #[inline(always)]
    fn merge(&mut self, keep: u64, other: &Self, mask: u64) {
        *self = *self & keep ^ other & mask;
    }
}

// SAFETY: an array has no padding of its own.
unsafe impl<T: Select, const N: usize> Select for [T; N] {
    #[inline(always)]
    fn merge(&mut self, keep: u64, other: &Self, mask: u64) {
        self.iter_mut().zip(other).for_each(|(this, other)| this.merge(keep, other, mask));
    }
}

/// Which coordinates of a point are finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Place {
    /// Both.
    Finite,
    /// Neither: the identity of a Weierstrass curve.
    Infinity,
    /// y alone, on a twisted Edwards curve whose law is incomplete.
    InfiniteX,
    /// x alone, likewise.
    InfiniteY,
}

impl Place {
    /// This if `condition`, and else `other`, without a branch.
    #[inline(always)]
    pub fn only_if(self, condition: bool, other: Self) -> Self {
        let mask = mask(condition) as u8;
        // SAFETY: the byte is the discriminant of one of the two.
        unsafe { core::mem::transmute::<u8, Self>(self as u8 & mask | other as u8 & !mask) }
    }
}

/// Makes public a bit that depends on a secret. This is the only branch on one, which the Valgrind check allows by
/// name.
#[inline(never)]
pub fn declassify(bit: bool) -> bool {
    let mut public = false;
    // SAFETY: the pointers come from references. Unlike plain accesses, these cannot be traced back to `bit`.
    unsafe {
        if bit {
            (&raw mut public).write_volatile(true);
        }
        (&raw const public).read_volatile()
    }
}
