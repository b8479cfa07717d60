//! Secret scalars modulo the order of a curve.

use crate::buffers::{Growing, answer, create, free, handle, items};
use crate::curves::{polyradix_curve, with_points};
use crate::keys::polyradix_secret_key;
use crate::random::{polyradix_random, source};
use crate::status::*;
use polyradix::{AnySecretKey, Error, Residue, SecretKey};
use std::ffi::{c_int, c_void};
use zeroize::Zeroizing;

/// The most significant byte comes first, as in every other scalar of this library.
pub const POLYRADIX_BIG_ENDIAN: c_int = 0;
/// It comes last, as RFC 8032 and RFC 9496 write scalars.
pub const POLYRADIX_LITTLE_ENDIAN: c_int = 1;

/// An integer modulo the prime order of a curve's generator. It may be secret: every call on it is constant-time.
pub struct polyradix_residue(pub(crate) Residue);

/// Turns big-endian bytes to that order, or back.
fn ordered(bytes: Vec<u8>, byte_order: c_int) -> Outcome<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(bytes);
    match byte_order {
        POLYRADIX_BIG_ENDIAN => {}
        POLYRADIX_LITTLE_ENDIAN => bytes.reverse(),
        _ => return fail(POLYRADIX_BAD_ARGUMENT, format!("{byte_order} is no byte order")),
    }
    Ok(bytes)
}

unsafe fn combined(
    a: *const polyradix_residue,
    b: *const polyradix_residue,
    operation: fn(&Residue, &Residue) -> Result<Residue, Error>,
) -> Outcome<polyradix_residue> {
    // SAFETY: see the crate's contract, here and in every function below.
    let result = unsafe { operation(&handle(a, "a")?.0, &handle(b, "b")?.0) };
    result
        .map(polyradix_residue)
        .or_else(|_| fail(POLYRADIX_CURVE_MISMATCH, "the residues are modulo different orders"))
}

/// The residue with this canonical encoding, which is as long as the order and below it. byte_order is POLYRADIX_BIG_ENDIAN
/// or POLYRADIX_LITTLE_ENDIAN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_decode(
    out: *mut *mut polyradix_residue,
    curve: *const polyradix_curve,
    data: *const u8,
    data_len: usize,
    byte_order: c_int,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let bytes = ordered(items(data, data_len, "data")?.to_vec(), byte_order)?;
            Ok(polyradix_residue(with_points(curve)?.decode_residue(&bytes)?))
        })
    }
}

/// A number of up to 2,048 bytes, modulo the order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_reduce(
    out: *mut *mut polyradix_residue,
    curve: *const polyradix_curve,
    data: *const u8,
    data_len: usize,
    byte_order: c_int,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let bytes = ordered(items(data, data_len, "data")?.to_vec(), byte_order)?;
            Ok(polyradix_residue(with_points(curve)?.residue(&bytes)?))
        })
    }
}

/// A uniform residue other than 0, from the system's randomness.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_random(
    out: *mut *mut polyradix_residue,
    curve: *const polyradix_curve,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_residue(with_points(curve)?.random_residue()?))) }
}

/// The same from your own source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_random_with(
    out: *mut *mut polyradix_residue,
    curve: *const polyradix_curve,
    random: polyradix_random,
    context: *mut c_void,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_residue(with_points(curve)?.random_residue_with(source(random, context)?)?))) }
}

/// Writes the canonical encoding, which is as long as the order. The caller wipes the buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_encode(
    residue: *const polyradix_residue,
    out: *mut u8,
    out_len: *mut usize,
    byte_order: c_int,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        Growing::new(out, out_len)?.write(&ordered(handle(residue, "residue")?.0.to_be_bytes(), byte_order)?)
    })
}

/// a + b.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_add(
    out: *mut *mut polyradix_residue,
    a: *const polyradix_residue,
    b: *const polyradix_residue,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || combined(a, b, Residue::add)) }
}

/// a - b.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_sub(
    out: *mut *mut polyradix_residue,
    a: *const polyradix_residue,
    b: *const polyradix_residue,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || combined(a, b, Residue::sub)) }
}

/// a times b.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_mul(
    out: *mut *mut polyradix_residue,
    a: *const polyradix_residue,
    b: *const polyradix_residue,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || combined(a, b, Residue::mul)) }
}

/// -a.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_negate(
    out: *mut *mut polyradix_residue,
    a: *const polyradix_residue,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_residue(-&handle(a, "a")?.0))) }
}

/// 1 / a. An a of 0 is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_invert(
    out: *mut *mut polyradix_residue,
    a: *const polyradix_residue,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || match &handle(a, "a")?.0 {
            a if a.is_zero() => fail(POLYRADIX_BAD_ARGUMENT, "0 has no inverse"),
            a => Ok(polyradix_residue(a.invert())),
        })
    }
}

/// Sets *out to 1 if a is b, and otherwise to 0. Residues modulo different orders are unequal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_equal(
    out: *mut c_int,
    a: *const polyradix_residue,
    b: *const polyradix_residue,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { answer(out, || Ok(handle(a, "a")?.0 == handle(b, "b")?.0)) }
}

/// Sets *out to 1 if a is 0, and otherwise to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_is_zero(out: *mut c_int, a: *const polyradix_residue) -> polyradix_status {
    // SAFETY: as above.
    unsafe { answer(out, || Ok(handle(a, "a")?.0.is_zero())) }
}

/// Wipes and frees a residue, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_free(residue: *mut polyradix_residue) {
    // SAFETY: as above.
    unsafe { free(residue) }
}

/// The scalar by which the generator gives the public key of a private one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_residue_from_secret_key(
    out: *mut *mut polyradix_residue,
    key: *const polyradix_secret_key,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_residue(handle(key, "key")?.0.on_curve()?.to_residue()))) }
}

/// The private key with this scalar, which must not be 0. Ed25519 and Ed448 are refused, since their keys are seeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_from_residue(
    out: *mut *mut polyradix_secret_key,
    curve: *const polyradix_curve,
    residue: *const polyradix_residue,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let key = SecretKey::from_residue(with_points(curve)?, &handle(residue, "residue")?.0)?;
            Ok(polyradix_secret_key(AnySecretKey::Curve(key)))
        })
    }
}
