//! Keys, and Diffie-Hellman.

use crate::buffers::{Growing, create, free, handle, items};
use crate::curves::polyradix_curve;
use crate::random::{polyradix_random, source};
use crate::status::*;
use polyradix::{AnyPublicKey, AnySecretKey, KeySet, PublicKey, SecretKey, TrustedCurves, XdhPublicKey, XdhSecretKey};
use std::ffi::{c_int, c_void};

/// Room for any key in any format.
pub const POLYRADIX_MAX_KEY: usize = 2048;
/// Room for any shared secret.
pub const POLYRADIX_MAX_SHARED_SECRET: usize = 96;

/// A key's own bytes: a scalar or a seed, or the standard encoding of a point.
pub const POLYRADIX_FORMAT_BYTES: c_int = 0;
/// Unencrypted PKCS #8, or a SubjectPublicKeyInfo.
pub const POLYRADIX_FORMAT_DER: c_int = 1;
/// The same as PEM, without a final 0.
pub const POLYRADIX_FORMAT_PEM: c_int = 2;
/// A JSON Web Key, without a final 0.
pub const POLYRADIX_FORMAT_JWK: c_int = 3;
/// A private key or the line of a public one as OpenSSH writes them, without a final 0.
pub const POLYRADIX_FORMAT_OPENSSH: c_int = 4;

/// A private key, which is used in constant time.
pub struct polyradix_secret_key(pub(crate) AnySecretKey);

/// A public key that passed full validation.
pub struct polyradix_public_key(pub(crate) AnyPublicKey);

fn unknown<T>(format: c_int) -> Outcome<T> {
    fail(POLYRADIX_BAD_ARGUMENT, format!("{format} is no format"))
}

/// A new key from the system's randomness.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_generate(
    out: *mut *mut polyradix_secret_key,
    curve: *const polyradix_curve,
) -> polyradix_status {
    // SAFETY: see the crate's contract, here and in every function below.
    unsafe {
        create(out, || {
            Ok(polyradix_secret_key(match handle(curve, "curve")? {
                polyradix_curve::Points(curve) => AnySecretKey::Curve(SecretKey::generate(curve)?),
                polyradix_curve::Xdh(function) => AnySecretKey::Xdh(XdhSecretKey::generate(*function)?),
            }))
        })
    }
}

/// The same from your own source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_generate_with(
    out: *mut *mut polyradix_secret_key,
    curve: *const polyradix_curve,
    random: polyradix_random,
    context: *mut c_void,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let random = source(random, context)?;
            Ok(polyradix_secret_key(match handle(curve, "curve")? {
                polyradix_curve::Points(curve) => AnySecretKey::Curve(SecretKey::generate_with(curve, random)?),
                polyradix_curve::Xdh(function) => AnySecretKey::Xdh(XdhSecretKey::generate_with(*function, random)?),
            }))
        })
    }
}

/// The key with these bytes: a big-endian scalar from 1 to below the order, or as RFC 8032 or RFC 7748 has them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_from_bytes(
    out: *mut *mut polyradix_secret_key,
    curve: *const polyradix_curve,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let bytes = items(data, data_len, "data")?;
            Ok(polyradix_secret_key(match handle(curve, "curve")? {
                polyradix_curve::Points(curve) => AnySecretKey::Curve(SecretKey::from_bytes(curve, bytes)?),
                polyradix_curve::Xdh(function) => AnySecretKey::Xdh(XdhSecretKey::from_bytes(*function, bytes)?),
            }))
        })
    }
}

/// The private key in the contents of a file: unencrypted SEC 1 or PKCS #8, as PEM or DER; OpenSSH's; or a JSON Web Key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_decode(
    out: *mut *mut polyradix_secret_key,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_secret_key(AnySecretKey::decode(items(data, data_len, "data")?, None)?))) }
}

/// The same for a file that may be encrypted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_decrypt(
    out: *mut *mut polyradix_secret_key,
    data: *const u8,
    data_len: usize,
    passphrase: *const u8,
    passphrase_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let (file, passphrase) = (items(data, data_len, "data")?, items(passphrase, passphrase_len, "passphrase")?);
            Ok(polyradix_secret_key(AnySecretKey::decode_with_passphrase(file, passphrase)?))
        })
    }
}

/// Writes a private key in a POLYRADIX_FORMAT. The caller wipes the buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_encode(
    key: *const polyradix_secret_key,
    out: *mut u8,
    out_len: *mut usize,
    format: c_int,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, out) = (&handle(key, "key")?.0, Growing::new(out, out_len)?);
        match format {
            POLYRADIX_FORMAT_BYTES => out.write(&key.to_bytes()),
            POLYRADIX_FORMAT_DER => out.write(&key.to_der()?),
            POLYRADIX_FORMAT_PEM => out.write(key.to_pem()?.as_bytes()),
            POLYRADIX_FORMAT_JWK => out.write(key.to_jwk(None)?.as_bytes()),
            POLYRADIX_FORMAT_OPENSSH => out.write(key.on_curve()?.to_openssh("", None)?.as_bytes()),
            _ => unknown(format),
        }
    })
}

/// The same under a passphrase, in POLYRADIX_FORMAT_DER, POLYRADIX_FORMAT_PEM or POLYRADIX_FORMAT_OPENSSH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_encrypt(
    key: *const polyradix_secret_key,
    out: *mut u8,
    out_len: *mut usize,
    format: c_int,
    passphrase: *const u8,
    passphrase_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, out, passphrase) =
            (&handle(key, "key")?.0, Growing::new(out, out_len)?, items(passphrase, passphrase_len, "passphrase")?);
        match format {
            POLYRADIX_FORMAT_DER => out.write(&key.to_encrypted_der(passphrase)?),
            POLYRADIX_FORMAT_PEM => out.write(key.to_encrypted_pem(passphrase)?.as_bytes()),
            POLYRADIX_FORMAT_OPENSSH => out.write(key.on_curve()?.to_openssh("", Some(passphrase))?.as_bytes()),
            _ => fail(POLYRADIX_BAD_ARGUMENT, format!("{format} is no format that can be encrypted")),
        }
    })
}

/// Wipes and frees a private key, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_free(key: *mut polyradix_secret_key) {
    // SAFETY: as above.
    unsafe { free(key) }
}

/// The public key of a private one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_from_secret(
    out: *mut *mut polyradix_public_key,
    key: *const polyradix_secret_key,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || Ok(polyradix_public_key(handle(key, "key")?.0.public_key()))) }
}

/// The key with this standard encoding. On secp256k1, 32 bytes are the x of BIP-340.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_from_bytes(
    out: *mut *mut polyradix_public_key,
    curve: *const polyradix_curve,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let bytes = items(data, data_len, "data")?;
            Ok(polyradix_public_key(match handle(curve, "curve")? {
                polyradix_curve::Points(curve) if curve.name() == "secp256k1" && data_len == 32 => {
                    AnyPublicKey::Curve(PublicKey::from_x(curve, bytes)?)
                }
                polyradix_curve::Points(curve) => AnyPublicKey::Curve(PublicKey::from_bytes(curve, bytes)?),
                polyradix_curve::Xdh(function) => AnyPublicKey::Xdh(XdhPublicKey::from_bytes(*function, bytes)?),
            }))
        })
    }
}

fn decode_public(file: &[u8], trusted: TrustedCurves) -> Outcome<polyradix_public_key> {
    Ok(polyradix_public_key(KeySet::decode_within(file, trusted)?.get(None)?.clone()))
}

/// The public key in the contents of a file: PEM, DER, a certificate, which is not verified, or a JSON Web Key. It must be
/// on a named curve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_decode(
    out: *mut *mut polyradix_public_key,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || decode_public(items(data, data_len, "data")?, TrustedCurves::Named)) }
}

/// The same for a key that must be on this curve, which may be your own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_decode_on(
    out: *mut *mut polyradix_public_key,
    curve: *const polyradix_curve,
    data: *const u8,
    data_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let file = items(data, data_len, "data")?;
            match handle(curve, "curve")? {
                polyradix_curve::Points(curve) => decode_public(file, TrustedCurves::Only(curve)),
                polyradix_curve::Xdh(function) => match XdhPublicKey::decode(file)? {
                    key if key.function() == *function => Ok(polyradix_public_key(AnyPublicKey::Xdh(key))),
                    key => fail(POLYRADIX_BAD_KEY, format!("the key is for {}, not {function}", key.function())),
                },
            }
        })
    }
}

/// Writes a public key in a POLYRADIX_FORMAT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_encode(
    key: *const polyradix_public_key,
    out: *mut u8,
    out_len: *mut usize,
    format: c_int,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, out) = (&handle(key, "key")?.0, Growing::new(out, out_len)?);
        match format {
            POLYRADIX_FORMAT_BYTES => out.write(&key.to_bytes()?),
            POLYRADIX_FORMAT_DER => out.write(&key.to_der()?),
            POLYRADIX_FORMAT_PEM => out.write(key.to_pem()?.as_bytes()),
            POLYRADIX_FORMAT_JWK => out.write(key.to_jwk(None)?.as_bytes()),
            POLYRADIX_FORMAT_OPENSSH => out.write(key.on_curve()?.to_openssh("")?.as_bytes()),
            _ => unknown(format),
        }
    })
}

/// Frees a public key, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_free(key: *mut polyradix_public_key) {
    // SAFETY: as above.
    unsafe { free(key) }
}

/// The Diffie-Hellman secret, in constant time: the x of the shared point, the output of X25519 or X448, or the
/// encoded element of ristretto255 or decaf448. Pass it through a key derivation function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_ecdh(
    key: *const polyradix_secret_key,
    out: *mut u8,
    out_len: *mut usize,
    peer: *const polyradix_public_key,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let out = Growing::new(out, out_len)?;
        let shared = match (&handle(key, "key")?.0, &handle(peer, "peer")?.0) {
            (AnySecretKey::Curve(key), AnyPublicKey::Curve(peer)) if key.curve() == peer.curve() => key.ecdh(peer),
            (AnySecretKey::Xdh(key), AnyPublicKey::Xdh(peer)) if key.function() == peer.function() => key.ecdh(peer),
            _ => return fail(POLYRADIX_CURVE_MISMATCH, "the peer's key is on another curve"),
        };
        out.write(shared?.as_bytes())
    })
}
