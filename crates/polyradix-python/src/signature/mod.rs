//! Verifying signatures, one at a time.

mod batch;

pub use batch::verify_batch;

use crate::arguments::{Bytes, choice, parsed, wrong_type};
use crate::errors::SignatureError;
use polyradix::{Encoding, Scheme};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use std::io::{self, Read};

/// The bytes of a message that are hashed between two checks for signals.
const PIECE: usize = 4 << 20;

pub fn scheme(
    hash: Option<&str>,
    encoding: Option<&str>,
    context: Option<Bytes>,
    prehash: bool,
    is_digest: bool,
) -> PyResult<Scheme> {
    let mut scheme = Scheme::default();
    if let Some(hash) = parsed(hash)? {
        scheme = scheme.with_hash(hash);
    }
    if let Some(text) = encoding {
        let encoding = choice("encoding", text, &[("der", Encoding::Der), ("raw", Encoding::Raw)]);
        scheme = scheme.with_encoding(encoding.map_err(SignatureError::new_err)?);
    }
    if let Some(Bytes(context)) = context {
        scheme = scheme.with_context(&context);
    }
    if prehash {
        scheme = scheme.with_prehash();
    }
    Ok(if is_digest { scheme.with_digest_given() } else { scheme })
}

/// A Python file, read by a thread that does not hold the GIL. It keeps the exception that ended it.
struct Stream {
    file: Py<PyAny>,
    piece: Option<io::Cursor<PyBackedBytes>>,
    error: Option<PyErr>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(length @ 1..) = self.piece.as_mut().map(|piece| piece.read(buffer)).transpose()? {
            return Ok(length);
        }
        let next = Python::attach(|py| {
            py.check_signals()?;
            self.file.bind(py).call_method1(intern!(py, "read"), (PIECE,))?.extract()
        });
        match next {
            Ok(Bytes(piece)) => self.piece.insert(io::Cursor::new(piece)).read(buffer),
            Err(error) => {
                self.error = Some(error);
                Err(io::ErrorKind::Other.into())
            }
        }
    }
}

/// The verdict on the signature of bytes or of a binary file, unless reading those raises an exception.
pub fn verdict(
    key: &polyradix::PublicKey,
    message: &Bound<'_, PyAny>,
    signature: &[u8],
    scheme: &Scheme,
) -> PyResult<Result<(), polyradix::Error>> {
    let py = message.py();
    let file = if !message.is_instance_of::<PyBytes>() && message.hasattr(intern!(py, "read"))? {
        message.clone()
    } else {
        let Bytes(bytes) = message.extract().map_err(|_| wrong_type("bytes or a binary file", message))?;
        if bytes.len() <= PIECE {
            return Ok(py.detach(|| key.verify(&bytes, signature, scheme)));
        }
        py.import("io")?.call_method1("BytesIO", (bytes,))?
    };
    let mut stream = Stream { file: file.unbind(), piece: None, error: None };
    let verdict = py.detach(|| key.verify_reader(&mut stream, signature, scheme));
    stream.error.map_or(Ok(verdict), Err)
}
