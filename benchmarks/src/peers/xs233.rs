//! Pornin's xs233, which is constant-time. Its group is that of K-233, in coordinates and an encoding of its own.

#[cfg(feature = "slow-to-build")]
use xs233_sys as _;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Point([u64; 16]);

unsafe extern "C" {
    fn xsk233_mul_frob(product: *mut Point, p: *const Point, k: *const u8, length: usize);
    fn xsk233_mulgen_frob(product: *mut Point, k: *const u8, length: usize);
    fn xsk233_encode(bytes: *mut [u8; 30], p: *const Point);
}

/// Scalars are little-endian, with at most 30 bytes.
impl Point {
    pub fn of_generator(k: &[u8]) -> Self {
        let mut product = Self::default();
        // SAFETY: the scalar is passed with its length.
        unsafe { xsk233_mulgen_frob(&mut product, k.as_ptr(), k.len()) };
        product
    }

    pub fn times(&self, k: &[u8]) -> Self {
        let mut product = Self::default();
        // SAFETY: as above.
        unsafe { xsk233_mul_frob(&mut product, self, k.as_ptr(), k.len()) };
        product
    }

    pub fn encode(&self) -> [u8; 30] {
        let mut bytes = [0; 30];
        // SAFETY: it writes 30 bytes.
        unsafe { xsk233_encode(&mut bytes, self) };
        bytes
    }
}
