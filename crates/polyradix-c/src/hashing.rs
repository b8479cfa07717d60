//! Hashing to a curve and to a scalar.

use crate::buffers::{Growing, create, items};
use crate::curves::{polyradix_curve, with_points};
use crate::elements::polyradix_element;
use crate::residues::polyradix_residue;
use crate::status::*;
use std::ffi::c_char;

/// The hash_to_curve of RFC 9380, on any prime curve with a known cofactor. dst is the tag that sets your protocol apart, and
/// must not be empty. Only the lengths show in the time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_hash_to_curve(
    out: *mut *mut polyradix_element,
    curve: *const polyradix_curve,
    message: *const u8,
    message_len: usize,
    dst: *const u8,
    dst_len: usize,
) -> polyradix_status {
    // SAFETY: see the crate's contract, here and in every function below.
    unsafe {
        create(out, || {
            let (message, dst) = (items(message, message_len, "message")?, items(dst, dst_len, "dst")?);
            Ok(polyradix_element(with_points(curve)?.hash_to_curve(message, dst)?))
        })
    }
}

/// The RFC's encode_to_curve, which reaches only some of the points. Use it only where a protocol names it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_encode_to_curve(
    out: *mut *mut polyradix_element,
    curve: *const polyradix_curve,
    message: *const u8,
    message_len: usize,
    dst: *const u8,
    dst_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let (message, dst) = (items(message, message_len, "message")?, items(dst, dst_len, "dst")?);
            Ok(polyradix_element(with_points(curve)?.encode_to_curve(message, dst)?))
        })
    }
}

/// A residue from the same suite, which is the HashToScalar of RFC 9497.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_hash_to_scalar(
    out: *mut *mut polyradix_residue,
    curve: *const polyradix_curve,
    message: *const u8,
    message_len: usize,
    dst: *const u8,
    dst_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let (message, dst) = (items(message, message_len, "message")?, items(dst, dst_len, "dst")?);
            Ok(polyradix_residue(with_points(curve)?.hash_to_scalar(message, dst)?))
        })
    }
}

/// Writes the identifier of the curve's suite with a final 0, such as "P256_XMD:SHA-256_SSWU_RO_". It takes at most 64 bytes
/// more than the curve's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_hash_suite(
    curve: *const polyradix_curve,
    out: *mut c_char,
    mut out_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let name = with_points(curve)?.hash_suite()? + "\0";
        Growing::new(out.cast(), &mut out_len)?.write(name.as_bytes())
    })
}
