//! The system's randomness.

use crate::Error;

/// Random bytes are out of range this often in a row with a probability of at most 2^−256. A source that is stuck always is.
pub(crate) const CANDIDATES: usize = 256;

#[cfg(all(feature = "std", any(unix, windows)))]
pub(crate) fn fill(bytes: &mut [u8]) -> Result<(), Error> {
    getrandom::fill(bytes).map_err(|error| Error::Random(alloc::format!("{error}")))
}

#[cfg(not(all(feature = "std", any(unix, windows))))]
pub(crate) fn fill(_: &mut [u8]) -> Result<(), Error> {
    Err(Error::Random("this platform has none".into()))
}

/// 32 bytes from a source.
pub(crate) fn seed(random: impl FnOnce(&mut [u8]) -> Result<(), Error>) -> Result<[u8; 32], Error> {
    let mut bytes = [0; 32];
    random(&mut bytes).map(|()| bytes)
}
