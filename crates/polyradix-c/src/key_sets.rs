//! JWK sets.

use crate::buffers::{Growing, create, free, handle, items, text};
use crate::keys::{polyradix_public_key, polyradix_secret_key};
use crate::status::*;
use polyradix::{AnySecretKey, KeySet};
use std::ffi::c_char;

/// The keys of a JWK set, public or private, by their identifiers.
pub struct polyradix_key_set(KeySet);

/// Reads a JWK set of up to 16 MiB. A key that cannot be used here, such as one for RSA, is skipped. Any other file with a public
/// key is a set of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_key_set_decode(
    out: *mut *mut polyradix_key_set,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: see the crate's contract, here and in every function below.
    unsafe { create(out, || Ok(polyradix_key_set(KeySet::decode(items(data, data_len, "data")?)?))) }
}

/// The public key with this kid, or for a null one the only key. It keeps to its alg, use and key_ops, and outlasts the set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_key_set_public_key(
    out: *mut *mut polyradix_public_key,
    set: *const polyradix_key_set,
    kid: *const c_char,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let kid = (!kid.is_null()).then(|| text(kid, "kid")).transpose()?;
            Ok(polyradix_public_key(handle(set, "set")?.0.get(kid)?.clone()))
        })
    }
}

/// The private key with this kid, which must be on a curve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_key_set_secret_key(
    out: *mut *mut polyradix_secret_key,
    set: *const polyradix_key_set,
    kid: *const c_char,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let key = handle(set, "set")?.0.secret_key(text(kid, "kid")?)?;
            Ok(polyradix_secret_key(AnySecretKey::Curve(key.clone())))
        })
    }
}

/// Writes the kid of the key with this index, among those that have one and are not skipped, with a final 0. An index beyond the
/// last gives POLYRADIX_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_key_set_id(
    set: *const polyradix_key_set,
    out: *mut c_char,
    out_len: *mut usize,
    index: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let Some(id) = handle(set, "set")?.0.ids().nth(index) else {
            return fail(POLYRADIX_BAD_ARGUMENT, format!("the set has no kid at index {index}"));
        };
        Growing::new(out.cast(), out_len)?.write(&[id.as_bytes(), &[0]].concat())
    })
}

/// Writes the set to publish, as JSON without a final 0: all that is public in each key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_key_set_encode(
    set: *const polyradix_key_set,
    out: *mut u8,
    out_len: *mut usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe { Growing::new(out, out_len)?.write(handle(set, "set")?.0.to_json()?.as_bytes()) })
}

/// Frees a set and wipes its private keys, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_key_set_free(set: *mut polyradix_key_set) {
    // SAFETY: as above.
    unsafe { free(set) }
}
