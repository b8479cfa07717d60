//! Signing, verifying and recovering, one message at a time.

mod batch;
mod options;
mod signing;

pub use batch::verify_batch;
pub use options::Options;
pub use signing::sign_batch;

use crate::errors::OrRaise;
use crate::message::of_message;
use polyradix::Scheme;
use pyo3::prelude::*;

/// A longer message in a batch is hashed as soon as it is read, which Ctrl-C can interrupt.
const LONG_MESSAGE: usize = 16 << 20;

pub fn verdict(
    key: &polyradix::PublicKey,
    message: &Bound<'_, PyAny>,
    signature: &[u8],
    scheme: &Scheme,
) -> PyResult<Result<(), polyradix::Error>> {
    of_message(message, |bytes| key.verify(bytes, signature, scheme), |file| key.verify_reader(file, signature, scheme))
}

pub fn sign(key: &polyradix::SecretKey, message: &Bound<'_, PyAny>, scheme: &Scheme) -> PyResult<Vec<u8>> {
    of_message(message, |bytes| key.sign(bytes, scheme), |file| key.sign_reader(file, scheme))?.or_raise()
}

pub fn recover(
    curve: &polyradix::Curve,
    message: &Bound<'_, PyAny>,
    signature: &[u8],
    scheme: &Scheme,
) -> PyResult<polyradix::PublicKey> {
    let short = |bytes: &[u8]| polyradix::PublicKey::recover(curve, bytes, signature, scheme);
    of_message(message, short, |file| polyradix::PublicKey::recover_reader(curve, file, signature, scheme))?.or_raise()
}
