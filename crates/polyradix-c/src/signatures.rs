//! Signing and verifying.

use crate::buffers::{Fixed, Growing, create, free, handle, items, room, text, thread_count};
use crate::curves::{polyradix_curve, with_points};
use crate::keys::{polyradix_public_key, polyradix_secret_key};
use crate::random::{polyradix_random, source};
use crate::status::*;
use polyradix::{AnyPublicKey, Encoding, Error, PublicKey, Scheme, verify_mixed_batch, verify_mixed_batch_with};
use std::ffi::{c_char, c_uint, c_void};

/// Room for any signature.
pub const POLYRADIX_MAX_SIGNATURE: usize = 208;

/// ECDSA and SM2 are DER alone. Without this or the next flag, they are as their algorithm has them; or else they are
/// written as DER, and read either way.
pub const POLYRADIX_SCHEME_DER: c_uint = 1;
/// They are r and then s, each as long as the order.
pub const POLYRADIX_SCHEME_RAW: c_uint = 2;
/// What is passed as the message is its digest, in bytes. One that is text, or has no hash's length, is refused.
pub const POLYRADIX_SCHEME_DIGEST: c_uint = 4;
/// Ed25519ph or Ed448ph.
pub const POLYRADIX_SCHEME_PREHASH: c_uint = 8;
/// ECDSA writes, and accepts, only the smaller of s and n - s. On secp256k1 it always writes that one.
pub const POLYRADIX_SCHEME_LOW_S: c_uint = 16;
/// Signing mixes the system's randomness into each nonce, against fault attacks.
pub const POLYRADIX_SCHEME_HEDGED: c_uint = 32;
/// ECDSA is r, s and the byte v, from which polyradix_recover finds the key.
pub const POLYRADIX_SCHEME_RECOVERABLE: c_uint = 64;

type Effect = fn(Scheme) -> Scheme;

/// What each flag does.
const FLAGS: [(c_uint, Effect); 7] = [
    (POLYRADIX_SCHEME_DER, |scheme| scheme.with_encoding(Encoding::Der)),
    (POLYRADIX_SCHEME_RAW, |scheme| scheme.with_encoding(Encoding::Raw)),
    (POLYRADIX_SCHEME_DIGEST, Scheme::with_digest_given),
    (POLYRADIX_SCHEME_PREHASH, Scheme::with_prehash),
    (POLYRADIX_SCHEME_LOW_S, Scheme::with_low_s),
    (POLYRADIX_SCHEME_HEDGED, Scheme::with_hedging),
    (POLYRADIX_SCHEME_RECOVERABLE, |scheme| scheme.with_encoding(Encoding::Recoverable)),
];

/// The rows that each thread holds verdicts for at one time.
const ROUND: usize = 1 << 14;

/// The options of a signature.
pub struct polyradix_scheme(pub(crate) Scheme);

/// One row of a batch to verify, with the arguments of polyradix_verify.
#[repr(C)]
pub struct polyradix_signed_message {
    pub key: *const polyradix_public_key,
    pub scheme: *const polyradix_scheme,
    pub signature: *const u8,
    pub signature_len: usize,
    pub message: *const u8,
    pub message_len: usize,
}

/// A key, a message, a signature and a scheme.
type Item<'r> = (&'r PublicKey, &'r [u8], &'r [u8], &'r Scheme);

impl polyradix_signed_message {
    unsafe fn parts(&self) -> Outcome<Item<'_>> {
        // SAFETY: see the crate's contract, here and in every function below.
        unsafe {
            let (key, scheme) = (handle(self.key, "key")?.0.on_curve()?, &handle(self.scheme, "scheme")?.0);
            let message = items(self.message, self.message_len, "message")?;
            Ok((key, message, items(self.signature, self.signature_len, "signature")?, scheme))
        }
    }
}

fn named(name: &str) -> Outcome<Scheme> {
    let plain = Scheme::default();
    match (name.parse(), name.parse()) {
        _ if name.is_empty() => Ok(plain),
        (Ok(algorithm), _) => Ok(plain.with_algorithm(algorithm)),
        (_, Ok(hash)) => Ok(plain.with_hash(hash)),
        (Err(first), Err(second)) => fail(POLYRADIX_BAD_ARGUMENT, format!("{first}; or {second}")),
    }
}

/// A scheme. The name is an algorithm ("ES256", "ES384", "ES512", "ES256K", "EdDSA", "SM2" or "BIP340"), or a hash of ECDSA
/// on any curve, such as "sha384", or "" for the key's default: the alg of a JSON Web Key, or else ECDSA with SHA-256, pure
/// EdDSA or SM2. The flags are POLYRADIX_SCHEME values, or 0. The context is that of EdDSA or the identifier of SM2. A null one
/// is none, which in SM2 means "1234567812345678".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_scheme_new(
    out: *mut *mut polyradix_scheme,
    name: *const c_char,
    flags: c_uint,
    context: *const u8,
    context_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let encodings = flags & (POLYRADIX_SCHEME_DER | POLYRADIX_SCHEME_RAW | POLYRADIX_SCHEME_RECOVERABLE);
            if flags >> FLAGS.len() != 0 || encodings.count_ones() > 1 {
                return fail(POLYRADIX_BAD_ARGUMENT, "a flag is unknown, or two encodings are asked for");
            }
            let (mut scheme, bytes) = (named(text(name, "name")?)?, items(context, context_len, "context")?);
            if !context.is_null() {
                scheme = scheme.with_context(bytes);
            }
            let asked = FLAGS.iter().filter(|(flag, _)| flags & flag != 0);
            Ok(polyradix_scheme(asked.fold(scheme, |scheme, (_, with)| with(scheme))))
        })
    }
}

/// Frees a scheme, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_scheme_free(scheme: *mut polyradix_scheme) {
    // SAFETY: as above.
    unsafe { free(scheme) }
}

/// Signs a message, in constant time. The message must not change during the call, since EdDSA reads it twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_sign(
    key: *const polyradix_secret_key,
    scheme: *const polyradix_scheme,
    out: *mut u8,
    out_len: *mut usize,
    message: *const u8,
    message_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, scheme) = (handle(key, "key")?.0.on_curve()?, &handle(scheme, "scheme")?.0);
        Growing::new(out, out_len)?.write(&key.sign(items(message, message_len, "message")?, scheme)?)
    })
}

/// The same, hedged with 32 bytes from your own source, whether or not the scheme has POLYRADIX_SCHEME_HEDGED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_sign_with(
    key: *const polyradix_secret_key,
    scheme: *const polyradix_scheme,
    out: *mut u8,
    out_len: *mut usize,
    message: *const u8,
    message_len: usize,
    random: polyradix_random,
    context: *mut c_void,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, scheme) = (handle(key, "key")?.0.on_curve()?, &handle(scheme, "scheme")?.0);
        let (out, message) = (Growing::new(out, out_len)?, items(message, message_len, "message")?);
        out.write(&key.sign_with(message, scheme, source(random, context)?)?)
    })
}

/// Returns POLYRADIX_OK if the signature is valid, and something else in every other case. Every input is public.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_verify(
    key: *const polyradix_public_key,
    scheme: *const polyradix_scheme,
    signature: *const u8,
    signature_len: usize,
    message: *const u8,
    message_len: usize,
) -> polyradix_status {
    let row = polyradix_signed_message { key, scheme, signature, signature_len, message, message_len };
    // SAFETY: as above.
    guarded(|| unsafe {
        let (key, message, signature, scheme) = row.parts()?;
        Ok(key.verify(message, signature, scheme)?)
    })
}

/// The one key under which r, s and v are an ECDSA signature of the message. On secp256k1, v may be that of EIP-155.
/// Nearly any message gives some key, so compare it with the one that you expect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_recover(
    out: *mut *mut polyradix_public_key,
    curve: *const polyradix_curve,
    scheme: *const polyradix_scheme,
    signature: *const u8,
    signature_len: usize,
    message: *const u8,
    message_len: usize,
) -> polyradix_status {
    // SAFETY: as above.
    unsafe {
        create(out, || {
            let (signature, message) =
                (items(signature, signature_len, "signature")?, items(message, message_len, "message")?);
            let key = PublicKey::recover(with_points(curve)?, message, signature, &handle(scheme, "scheme")?.0)?;
            Ok(polyradix_public_key(AnyPublicKey::Curve(key)))
        })
    }
}

/// Verifies count rows, at least one, which may mix curves and schemes. Returns POLYRADIX_OK only if all are valid, and
/// POLYRADIX_INVALID_SIGNATURE if any is invalid or malformed. In those two cases valid[i] is set to 1 if row i is valid,
/// and to 0 if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_verify_batch(
    valid: *mut u8,
    valid_len: usize,
    rows: *const polyradix_signed_message,
    count: usize,
    threads: c_uint,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe { verify_rows(valid, valid_len, rows, count, threads, verify_mixed_batch) })
}

/// The same with your own source for the random factors of EdDSA and BIP-340. They are a hash of its bytes and of the
/// signatures, so a source that can be predicted still lets no wrong signature through.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_verify_batch_with(
    valid: *mut u8,
    valid_len: usize,
    rows: *const polyradix_signed_message,
    count: usize,
    threads: c_uint,
    random: polyradix_random,
    context: *mut c_void,
) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| unsafe {
        let random = source(random, context)?;
        verify_rows(valid, valid_len, rows, count, threads, |items, threads| {
            verify_mixed_batch_with(items, threads, random)
        })
    })
}

/// Writes the verdicts that `verify` gives on each round of rows.
unsafe fn verify_rows(
    valid: *mut u8,
    valid_len: usize,
    rows: *const polyradix_signed_message,
    count: usize,
    threads: c_uint,
    verify: impl Fn(&[Item], usize) -> Result<Vec<Result<(), Error>>, Error>,
) -> Outcome {
    // SAFETY: as above.
    unsafe {
        let (out, rows, threads) =
            (Fixed::new(valid, valid_len, count)?, items(rows, count, "rows")?, thread_count(threads)?);
        if rows.is_empty() {
            return fail(POLYRADIX_BAD_ARGUMENT, "a batch without rows verifies nothing");
        }
        let (mut bits, mut first): (_, Option<(usize, Error)>) = (room(count)?, None);
        for round in rows.chunks(ROUND * threads) {
            let items: Vec<_> = round.iter().map(|row| row.parts()).collect::<Outcome<_>>()?;
            for verdict in verify(&items, threads)? {
                bits.push(u8::from(verdict.is_ok()));
                first = first.or(verdict.err().map(|error| (bits.len() - 1, error)));
            }
        }
        out.write(&bits)?;
        first.map_or(Ok(()), |(index, error)| fail(POLYRADIX_INVALID_SIGNATURE, format!("at index {index}: {error}")))
    }
}
