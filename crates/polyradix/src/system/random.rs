//! The system's randomness.

use crate::Error;

#[cfg(all(feature = "std", any(unix, windows)))]
pub(crate) fn fill(bytes: &mut [u8]) -> Result<(), Error> {
    getrandom::fill(bytes).map_err(|error| Error::Random(alloc::format!("{error}")))
}

#[cfg(not(all(feature = "std", any(unix, windows))))]
pub(crate) fn fill(_: &mut [u8]) -> Result<(), Error> {
    Err(Error::Random("this platform has none".into()))
}
