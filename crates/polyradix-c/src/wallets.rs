//! Tweaks of keys, and shared points.

use crate::buffers::{Fixed, create, handle, items, room, thread_count};
use crate::curves::write_point;
use crate::keys::{polyradix_public_key, polyradix_secret_key};
use crate::status::*;
use polyradix::{AnyPublicKey, AnySecretKey, Error, Points, PublicKey, SecretKey};
use std::ffi::{c_int, c_uint};
use zeroize::Zeroizing;

/// The peers that each thread holds as objects at one time.
const ROUND: usize = 4096;

unsafe fn tweaked_secret(
    key: *const polyradix_secret_key,
    tweak: *const u8,
    length: usize,
    apply: fn(&SecretKey, &[u8]) -> Result<SecretKey, Error>,
) -> Outcome<polyradix_secret_key> {
    // SAFETY: see the crate's contract, here and in every function below.
    let (key, tweak) = unsafe { (handle(key, "key")?.0.on_curve()?, items(tweak, length, "tweak")?) };
    Ok(polyradix_secret_key(AnySecretKey::Curve(apply(key, tweak)?)))
}

unsafe fn tweaked_public(
    key: *const polyradix_public_key,
    tweak: *const u8,
    length: usize,
    apply: fn(&PublicKey, &[u8]) -> Result<PublicKey, Error>,
) -> Outcome<polyradix_public_key> {
    // SAFETY: as above.
    let (key, tweak) = unsafe { (handle(key, "key")?.0.on_curve()?, items(tweak, length, "tweak")?) };
    Ok(polyradix_public_key(AnyPublicKey::Curve(apply(key, tweak)?)))
}

/// The key k + t on secp256k1, in constant time. A tweak t is 32 big-endian bytes. One that is not below the order gives
/// POLYRADIX_BAD_KEY, and so does a result of 0 or infinity, here and in the other tweaks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_add_tweak(
    out: *mut *mut polyradix_secret_key,
    key: *const polyradix_secret_key,
    tweak: *const u8,
    tweak_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || tweaked_secret(key, tweak, tweak_len, SecretKey::add_tweak)) }
}

/// The key k times t.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_mul_tweak(
    out: *mut *mut polyradix_secret_key,
    key: *const polyradix_secret_key,
    tweak: *const u8,
    tweak_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || tweaked_secret(key, tweak, tweak_len, SecretKey::mul_tweak)) }
}

/// t plus whichever of k and -k has a public key with an even y, as in taproot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_secret_key_add_x_only_tweak(
    out: *mut *mut polyradix_secret_key,
    key: *const polyradix_secret_key,
    tweak: *const u8,
    tweak_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || tweaked_secret(key, tweak, tweak_len, SecretKey::add_x_only_tweak)) }
}

/// The key P + t times the generator, on secp256k1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_add_tweak(
    out: *mut *mut polyradix_public_key,
    key: *const polyradix_public_key,
    tweak: *const u8,
    tweak_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || tweaked_public(key, tweak, tweak_len, PublicKey::add_tweak)) }
}

/// The key t times P.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_mul_tweak(
    out: *mut *mut polyradix_public_key,
    key: *const polyradix_public_key,
    tweak: *const u8,
    tweak_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || tweaked_public(key, tweak, tweak_len, PublicKey::mul_tweak)) }
}

/// t times the generator plus whichever of P and -P has an even y, as in taproot. The result is a whole key, with its parity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_add_x_only_tweak(
    out: *mut *mut polyradix_public_key,
    key: *const polyradix_public_key,
    tweak: *const u8,
    tweak_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe { create(out, || tweaked_public(key, tweak, tweak_len, PublicKey::add_x_only_tweak)) }
}

/// Writes the 32 bytes of the x of a key on secp256k1, and sets *parity to 1 if its y is odd and otherwise to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_public_key_x_only(
    key: *const polyradix_public_key,
    out: *mut u8,
    out_len: usize,
    parity: *mut c_int,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (out, bit) =
            (Fixed::new(out, out_len, 32)?, Fixed::new(parity.cast(), size_of::<c_int>(), size_of::<c_int>())?);
        let (x, parity) = handle(key, "key")?.0.on_curve()?.x_only()?;
        out.write(&x)?;
        bit.write(&(parity as c_int).to_ne_bytes())
    })
}

/// The whole point of Diffie-Hellman, packed, in constant time. It works on any curve with points. The caller wipes the buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_ecdh_point(
    key: *const polyradix_secret_key,
    out: *mut u8,
    out_len: usize,
    peer: *const polyradix_public_key,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, peer) = (handle(key, "key")?.0.on_curve()?, handle(peer, "peer")?.0.on_curve()?);
        if key.curve() != peer.curve() {
            return fail(POLYRADIX_CURVE_MISMATCH, "the peer's key is on another curve");
        }
        write_point(key.curve(), out, out_len, || Ok(key.ecdh_point(peer)?))
    })
}

/// The same with each of some packed points, which must all be valid public keys. The output is as long as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_ecdh_points(
    key: *const polyradix_secret_key,
    out: *mut u8,
    out_len: usize,
    peers: *const u8,
    peers_len: usize,
    threads: c_uint,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, threads) = (handle(key, "key")?.0.on_curve()?, thread_count(threads)?);
        let (out, peers) = (Fixed::new(out, out_len, peers_len)?, items(peers, peers_len, "peers")?);
        let peers = Points::from_bytes_at(key.curve(), peers, 0, threads)?.into_subgroup(threads)?;
        let mut bytes = Zeroizing::new(room(peers_len)?);
        let peer = |i| {
            PublicKey::new(peers.get(i).expect("it is in range"))
                .or_else(|error| fail(POLYRADIX_BAD_KEY, format!("at index {i}: {error}")))
        };
        for first in (0..peers.len()).step_by(ROUND * threads) {
            let round: Vec<_> = (first..peers.len()).take(ROUND * threads).map(peer).collect::<Outcome<_>>()?;
            Zeroizing::new(key.ecdh_points(&round, threads)?).iter().for_each(|shared| shared.pack_into(&mut bytes));
        }
        out.write(&bytes)
    })
}
