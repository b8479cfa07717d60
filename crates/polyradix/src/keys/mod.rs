//! Keys, and the files that hold them.

mod file;
mod parameters;
mod public;
mod secret;

pub use public::PublicKey;
pub use secret::{SecretKey, SharedSecret};

use crate::Error;

fn bad<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Key(message.into()))
}

/// A DER error or one of ours. It stays private, so that the `der` crate is no part of the API.
struct Failure(Error);

impl From<der::Error> for Failure {
    fn from(error: der::Error) -> Self {
        Self(Error::Key(format!("malformed DER: {error}")))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}
