//! Messages that are read through a callback, in bounded memory.

use crate::buffers::{Growing, handle, items};
use crate::keys::{polyradix_public_key, polyradix_secret_key};
use crate::signatures::polyradix_scheme;
use crate::status::*;
use std::ffi::{c_int, c_void};
use std::io::{self, Read, Seek, SeekFrom};

/// A message of any length. Its functions are called only on the calling thread, with its context. Each returns 0, or else anything
/// else, and then the call that it serves gives POLYRADIX_SYSTEM_FAILURE. They must neither throw nor jump.
#[repr(C)]
pub struct polyradix_stream {
    /// Writes the next bytes, at most *out_len of them, and sets *out_len to their number. That is 0 only at the end.
    pub read: Option<unsafe extern "C" fn(context: *mut c_void, out: *mut u8, out_len: *mut usize) -> c_int>,
    /// Goes back to the start of the message. Only signing with pure EdDSA or BIP-340 needs it; otherwise it may be null.
    pub restart: Option<unsafe extern "C" fn(context: *mut c_void) -> c_int>,
    pub context: *mut c_void,
}

fn checked(code: c_int) -> io::Result<()> {
    if code == 0 { Ok(()) } else { Err(io::Error::other(format!("the callback returned {code}"))) }
}

impl Read for &polyradix_stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (read, mut length) = (self.read.ok_or_else(|| io::Error::other("read is null"))?, buffer.len());
        // SAFETY: the buffer has that length, and the caller vouches for the function and its context.
        checked(unsafe { read(self.context, buffer.as_mut_ptr(), &mut length) })?;
        if length <= buffer.len() { Ok(length) } else { Err(io::Error::other("the callback overran its buffer")) }
    }
}

/// Signing asks where the message starts, and later goes back there.
impl Seek for &polyradix_stream {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let restart =
            self.restart.ok_or_else(|| io::Error::other("this scheme reads it twice, and restart is null"))?;
        if position == SeekFrom::Start(0) {
            // SAFETY: as above.
            checked(unsafe { restart(self.context) })?;
        }
        Ok(0)
    }
}

/// polyradix_sign for a stream. If it is read twice and changes between, nothing is signed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_sign_stream(
    key: *const polyradix_secret_key,
    scheme: *const polyradix_scheme,
    out: *mut u8,
    out_len: *mut usize,
    message: *const polyradix_stream,
) -> polyradix_status {
    // SAFETY: see the crate's contract, here and in every function below.
    guarded(|| unsafe {
        let (key, scheme) = (handle(key, "key")?.0.on_curve()?, &handle(scheme, "scheme")?.0);
        Growing::new(out, out_len)?.write(&key.sign_reader(handle(message, "message")?, scheme)?)
    })
}

/// polyradix_verify for a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_verify_stream(
    key: *const polyradix_public_key,
    scheme: *const polyradix_scheme,
    signature: *const u8,
    signature_len: usize,
    message: *const polyradix_stream,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, scheme) = (handle(key, "key")?.0.on_curve()?, &handle(scheme, "scheme")?.0);
        Ok(key.verify_reader(handle(message, "message")?, items(signature, signature_len, "signature")?, scheme)?)
    })
}
