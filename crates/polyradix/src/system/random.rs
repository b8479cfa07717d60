//! The system's randomness.

use crate::Error;

/// Fills its argument with random bytes.
pub type Source<'s> = &'s mut dyn FnMut(&mut [u8]) -> Result<(), Error>;

#[cfg(any(unix, windows))]
pub(crate) fn fill(bytes: &mut [u8]) -> Result<(), Error> {
    getrandom::fill(bytes).map_err(|error| Error::Random(error.to_string()))
}

#[cfg(not(any(unix, windows)))]
pub(crate) fn fill(_: &mut [u8]) -> Result<(), Error> {
    Err(Error::Random("this platform has none".into()))
}
