//! Keys, and the files that hold them.

#[cfg(feature = "key-files")]
mod file;
mod public;
mod secret;

pub use public::PublicKey;
pub use secret::{SecretKey, SharedSecret};

use crate::Error;

fn bad<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Key(message.into()))
}
