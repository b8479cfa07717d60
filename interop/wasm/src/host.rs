//! What `oprf.mjs` provides.

use alloc::{vec, vec::Vec};
use zeroize::Zeroizing;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn argument_length(index: usize) -> usize;
    fn copy_argument(index: usize, start: *mut u8);
    fn push_result(start: *const u8, length: usize);
    fn random(start: *mut u8, length: usize);
}

/// An argument of the call that is running.
pub fn argument(index: usize) -> Zeroizing<Vec<u8>> {
    let mut bytes = Zeroizing::new(vec![0; argument_length(index)]);
    // SAFETY: the host writes as many bytes as it said that there are.
    unsafe { copy_argument(index, bytes.as_mut_ptr()) };
    bytes
}

/// Adds to its results.
pub fn give(bytes: &[u8]) {
    // SAFETY: the host copies these bytes before it returns.
    unsafe { push_result(bytes.as_ptr(), bytes.len()) }
}

pub fn fill_randomly(bytes: &mut [u8]) {
    // SAFETY: the host writes only these bytes.
    unsafe { random(bytes.as_mut_ptr(), bytes.len()) }
}
