//! The caller's generator.

use crate::status::*;
use polyradix::Error;
use std::ffi::{c_int, c_void};

/// Your own source of randomness. It fills all of out with secret random bytes and returns 0, or else returns anything
/// else, and then the call that it serves gives POLYRADIX_SYSTEM_FAILURE. It is called only on the calling thread, with the
/// context that came with it. It must return, and neither throw nor jump.
pub type polyradix_random = Option<unsafe extern "C" fn(context: *mut c_void, out: *mut u8, out_len: usize) -> c_int>;

/// A callback as the library takes a source.
pub(crate) unsafe fn source(
    random: polyradix_random,
    context: *mut c_void,
) -> Outcome<impl Fn(&mut [u8]) -> Result<(), Error> + Copy> {
    let Some(random) = random else { return fail(POLYRADIX_NULL_POINTER, "random is null") };
    // SAFETY: the buffer has that length, and the caller vouches for the function and its context.
    Ok(move |bytes: &mut [u8]| match unsafe { random(context, bytes.as_mut_ptr(), bytes.len()) } {
        0 => Ok(()),
        code => Err(Error::Random(format!("the callback returned {code}"))),
    })
}
