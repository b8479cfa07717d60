//! Our own stdout, the one pipe whose reader may leave early.

use std::fs::File;
use std::io::{self, Write};

/// It has no buffer, in which an error could hide or a key could stay behind.
pub struct Stdout {
    /// Whether its reader has left.
    pub is_closed: bool,
    /// A descriptor of our own, because `io::stdout` reports success where there is none that can be written.
    #[cfg(unix)]
    file: Option<File>,
    holds_result: bool,
}

/// It must be made before any file is opened, which could take the place of a closed stdout.
impl Default for Stdout {
    fn default() -> Self {
        Self {
            is_closed: false,
            #[cfg(unix)]
            file: super::streams::duplicate(io::stdout(), rustix::fs::OFlags::RDONLY),
            holds_result: true,
        }
    }
}

impl Stdout {
    /// For a command whose result is its exit status or a file, and which can therefore do without a stdout.
    pub fn for_remarks(&mut self) -> &mut Self {
        self.holds_result = false;
        self
    }

    /// Writes what cannot be made again. That has failed if the reader has left, or if it does not reach the disk.
    pub fn write_only_copy(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes).and_then(|()| self.flush()).inspect_err(|_| self.is_closed = false)?;
        match self.file() {
            Some(file) if file.metadata()?.is_file() => file.sync_all(),
            _ => Ok(()),
        }
    }

    #[cfg(unix)]
    fn file(&self) -> Option<&File> {
        self.file.as_ref()
    }

    /// A console needs the conversions of `io::stdout`.
    #[cfg(not(unix))]
    fn file(&self) -> Option<&File> {
        None
    }

    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| {
            self.is_closed |= error.kind() == io::ErrorKind::BrokenPipe;
            io::Error::new(error.kind(), format!("cannot write to stdout: {error}"))
        })
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = match self.file() {
            Some(mut file) => file.write(bytes),
            None if cfg!(not(unix)) => io::stdout().write(bytes),
            None if self.holds_result => Err(io::Error::other("it is closed, so the result would be lost")),
            None => Ok(bytes.len()),
        };
        self.watch(result)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watch(io::stdout().flush())
    }
}
