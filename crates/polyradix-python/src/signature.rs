//! Verifying signatures, one at a time and in batches.

use crate::arguments::{self, Bytes, choice, parsed, wrong_type};
use crate::batch::each_row;
use crate::errors::{OrRaise, SignatureError};
use crate::integers::Int;
use crate::keys::PublicKey;
use crate::pieces::Pieces;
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

/// Verifies the signature of bytes or of a binary file.
pub fn verify(
    key: &polyradix::PublicKey,
    message: &Bound<'_, PyAny>,
    signature: &[u8],
    scheme: &Scheme,
) -> PyResult<()> {
    let py = message.py();
    let file = if !message.is_instance_of::<PyBytes>() && message.hasattr(intern!(py, "read"))? {
        message.clone()
    } else {
        let Bytes(bytes) = message.extract().map_err(|_| wrong_type("bytes or a binary file", message))?;
        if bytes.len() <= PIECE {
            return py.detach(|| key.verify(&bytes, signature, scheme)).or_raise();
        }
        py.import("io")?.call_method1("BytesIO", (bytes,))?
    };
    let mut stream = Stream { file: file.unbind(), piece: None, error: None };
    let verdict = py.detach(|| key.verify_reader(&mut stream, signature, scheme));
    stream.error.map_or_else(|| verdict.or_raise(), Err)
}

/// Whether each (key, message, signature) verifies, as a list of bools in order. The keys may be on different curves.
///
/// Each signature is tested by itself, and is False wherever `PublicKey.verify` would raise `SignatureError`; the
/// options are the same. `threads` is by default one for each core.
#[pyfunction]
#[pyo3(signature = (
    items, *, hash = None, encoding = None, context = None, prehash = false, is_digest = false, threads = None
))]
pub fn verify_batch(
    items: &Bound<'_, PyAny>,
    hash: Option<&str>,
    encoding: Option<&str>,
    context: Option<Bytes>,
    prehash: bool,
    is_digest: bool,
    threads: Option<Int<'_>>,
) -> PyResult<Vec<bool>> {
    type Row = (Py<PublicKey>, Bytes, Bytes);
    let (scheme, threads) = (scheme(hash, encoding, context, prehash, is_digest)?, arguments::threads(threads)?);
    let rows = each_row(items.try_iter()?, |item| -> PyResult<Row> {
        let [key, message, signature] = arguments::items(&item, "three items: key, message, signature")?;
        Ok((key.extract()?, message.extract()?, signature.extract()?))
    });
    let judge = |rows: &[Row], threads| {
        let items: Vec<_> =
            rows.iter().map(|(key, message, signature)| (&key.get().inner, &*message.0, &*signature.0)).collect();
        polyradix::verify_batch(&items, &scheme, threads).or_raise()
    };
    let mut verdicts = Vec::new();
    // Each piece builds its own tables for the keys that it has often.
    Pieces { threads, rows: 1024, most: if threads == 1 { 8192 } else { 2048 } }.run(
        items.py(),
        rows,
        judge,
        |piece| {
            verdicts.extend(piece.iter().map(Result::is_ok));
            Ok(())
        },
    )?;
    Ok(verdicts)
}
