//! Messages, which are bytes or a binary file.

use crate::arguments::{Bytes, wrong_type};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use std::io::{self, Read, Seek, SeekFrom};

/// The bytes of a message that are hashed between two checks for signals.
pub const PIECE: usize = 4 << 20;

/// A Python file, read by a thread that does not hold the GIL. It keeps the exception that ended it.
pub struct Stream {
    file: Py<PyAny>,
    piece: Option<io::Cursor<PyBackedBytes>>,
    error: Option<PyErr>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(length @ 1..) = self.piece.as_mut().map(|piece| piece.read(buffer)).transpose()? {
            return Ok(length);
        }
        let Bytes(piece) = self.call(|file| file.call_method1(intern!(file.py(), "read"), (PIECE,))?.extract())?;
        self.piece.insert(io::Cursor::new(piece)).read(buffer)
    }
}

/// Signing asks where it starts, and later goes back there from the end. So no piece is ever left half read.
impl Seek for Stream {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.piece = None;
        self.call(|file| match place {
            SeekFrom::Start(offset) => file.call_method1("seek", (offset,)).map(|_| offset),
            _ => file.call_method0("tell")?.extract(),
        })
    }
}

impl Stream {
    fn call<R>(&mut self, call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<R>) -> io::Result<R> {
        Python::attach(|py| py.check_signals().and_then(|()| call(self.file.bind(py)))).map_err(|error| {
            self.error = Some(error);
            io::ErrorKind::Other.into()
        })
    }
}

/// What `short` makes of bytes, or `long` of many or of a binary file, unless reading those raises an exception.
pub fn of_message<R: Send>(
    message: &Bound<'_, PyAny>,
    short: impl FnOnce(&[u8]) -> R + Send,
    long: impl FnOnce(&mut Stream) -> R + Send,
) -> PyResult<R> {
    let py = message.py();
    let file = if !message.is_instance_of::<PyBytes>() && message.hasattr(intern!(py, "read"))? {
        message.clone()
    } else {
        let Bytes(bytes) = message.extract().map_err(|_| wrong_type("bytes or a binary file", message))?;
        if bytes.len() <= PIECE {
            return Ok(py.detach(|| short(&bytes)));
        }
        py.import("io")?.call_method1("BytesIO", (bytes,))?
    };
    let mut stream = Stream { file: file.unbind(), piece: None, error: None };
    let result = py.detach(|| long(&mut stream));
    stream.error.map_or(Ok(result), Err)
}
