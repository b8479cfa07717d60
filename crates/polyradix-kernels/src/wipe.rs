//! Overwriting what work on a secret leaves behind: on the stack, in registers and in freed memory.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use smallvec::SmallVec;

/// Runs `work`, and then overwrites at least `bytes` of the stack that it had, and the scratch registers.
#[inline(always)]
pub fn wiping<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    /// Wipes after a panic too.
    struct Guard(usize);

    impl Drop for Guard {
        #[inline(always)]
        fn drop(&mut self) {
            wipe_stack(self.0);
        }
    }

    /// Its frame, and so all of the work's, lies where the wipe's will.
    #[inline(never)]
    fn below<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    let _guard = Guard(bytes);
    below(work)
}

/// Overwrites the scratch registers, and at least `bytes` of the stack below the caller's frame, up to 512 KiB.
#[inline(always)]
pub fn wipe_stack(bytes: usize) {
    #[inline(never)]
    fn frame<const BYTES: usize>() {
        // Registers go first, since the dynamic linker may save them all before the first call that fills memory.
        wipe_registers();
        let zeros = [0u8; BYTES];
        zeroize::optimization_barrier(&zeros);
    }

    /// A frame's size must be known to the compiler.
    macro_rules! one_of {
        ($($kib:literal)*) => {
            match bytes.div_ceil(1 << 10) {
                $(..=$kib => frame::<{ $kib << 10 }>,)*
                _ => frame::<{ 512 << 10 }>,
            }
        };
    }
    #[allow(clippy::match_overlapping_arm)]
    let wipe: fn() = one_of!(2 4 6 8 10 12 16 20 24 32 48 64 96 128 160 256);
    wipe();
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn wipe_registers() {
    use core::arch::asm;
    let (has_avx, has_avx512) = crate::cpu::vector_registers();
    // SAFETY: the CPU has each instruction, and they write only registers that a call may change.
    unsafe {
        if has_avx512 {
            asm!(
                ".irp i, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vpxord xmm\i, xmm\i, xmm\i",
                ".endr",
                clobber_abi("sysv64"),
                options(nomem, nostack),
            );
        }
        if has_avx {
            asm!("vzeroall", clobber_abi("sysv64"), options(nomem, nostack));
        } else {
            asm!(
                ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                r"pxor xmm\i, xmm\i",
                ".endr",
                clobber_abi("sysv64"),
                options(nomem, nostack),
            );
        }
        asm!(
            ".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
            r"xor \r, \r",
            ".endr",
            clobber_abi("sysv64"),
            options(nomem, nostack),
        );
    }
}

#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn wipe_registers() {
    // SAFETY: they write only registers that are declared to change.
    unsafe {
        core::arch::asm!(
            ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            r"mov x\i, xzr",
            ".endr",
            ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\i\().16b, #0",
            ".endr",
            clobber_abi("C"),
            options(nomem, nostack),
        );
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn wipe_registers() {}

/// A list that never grows, and whose memory is overwritten before it is freed, padding and all. Up to `FEW` items take no heap,
/// and then a move of the list leaves a copy on the stack, which is for [`wiping`] to overwrite.
pub struct WipedList<T, const FEW: usize>(SmallVec<[T; FEW]>);

/// The same, always on the heap.
pub type Wiped<T> = WipedList<T, 0>;

impl<T, const FEW: usize> WipedList<T, FEW> {
    /// An empty list that can take this many items.
    #[inline(always)]
    pub fn with_capacity(items: usize) -> Self {
        // `SmallVec::with_capacity` would copy the room for the few.
        Self(if items <= FEW { SmallVec::new() } else { SmallVec::from_vec(Vec::with_capacity(items)) })
    }

    /// A full list.
    pub fn of(items: impl ExactSizeIterator<Item = T>) -> Self {
        let mut list = Self::with_capacity(items.len());
        items.for_each(|item| list.push(item));
        list
    }

    /// Appends an item, for which there must be room.
    pub fn push(&mut self, item: T) {
        assert!(self.0.len() < self.0.capacity(), "to grow would leave a copy behind");
        self.0.push(item);
    }
}

impl<T, const FEW: usize> Deref for WipedList<T, FEW> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const FEW: usize> DerefMut for WipedList<T, FEW> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T, const FEW: usize> Drop for WipedList<T, FEW> {
    fn drop(&mut self) {
        let used = self.0.len();
        self.0.clear();
        // SAFETY: the list owns this memory, and has no item in it now.
        let memory = unsafe {
            let start = self.0.as_mut_ptr().cast::<MaybeUninit<T>>();
            start.write_bytes(0, used);
            core::slice::from_raw_parts(start, used)
        };
        zeroize::optimization_barrier(memory);
    }
}
