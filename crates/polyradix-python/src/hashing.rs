//! Hashing a message, which may be a password or a long file, to a point or to a residue.

use crate::arguments::SecretBytes;
use crate::errors::OrRaise;
use crate::message::{PIECE, of_message};
use polyradix::Error;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use std::io::{BufRead, BufReader};

/// What `short` makes of bytes, or `long` of many or of a binary file.
pub fn hashed<R: Send>(
    message: &Bound<'_, PyAny>,
    short: impl FnOnce(&[u8]) -> Result<R, Error> + Send,
    long: impl FnOnce(&mut dyn BufRead) -> Result<R, Error> + Send,
) -> PyResult<R> {
    // A password is kept in a bytearray so that it can be wiped, which a copy as bytes would undo.
    if message.cast::<PyByteArray>().is_ok_and(|array| array.len() <= PIECE) {
        let SecretBytes(bytes) = message.extract()?;
        return message.py().detach(|| short(&bytes)).or_raise();
    }
    of_message(message, short, |file| long(&mut BufReader::with_capacity(64 << 10, file)))?.or_raise()
}
