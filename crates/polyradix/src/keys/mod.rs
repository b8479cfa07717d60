//! Keys, and the files that hold them.

#[cfg(feature = "key-files")]
pub(crate) mod file;
mod public;
mod secret;
mod tweaks;
mod usage;
mod xdh;

#[cfg(feature = "key-files")]
pub use file::{AnyPublicKey, AnySecretKey, KeySet, TrustedCurves};
pub(crate) use public::Position;
pub use public::PublicKey;
pub use secret::{SecretKey, SharedSecret};
pub(crate) use usage::{Operation, Usage};
pub use xdh::{Xdh, XdhPublicKey, XdhSecretKey};

use crate::Error;
use alloc::string::String;

fn bad<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Key(message.into()))
}
