//! Signatures. Signing is constant-time; every input of a verification is public, so that runs in variable time.
//!
//! Each kind of signature has a file. It turns a signature into a [`Claim`](claim::Claim) about a·G + b·Q, and one piece
//! of code settles all claims. It signs in two steps, so that one piece of code multiplies all nonces between them.

mod algorithm;
mod assumptions;
mod batch;
mod bip340;
mod claim;
mod combined;
mod digester;
mod ecdsa;
mod eddsa;
mod encoding;
mod hash;
pub(crate) mod message;
mod nonces;
mod recover;
mod scheme;
mod sign;
#[cfg(feature = "std")]
mod stream;
#[cfg(feature = "signature")]
mod traits;
mod verify;

pub use algorithm::Algorithm;
pub use batch::{verify_batch, verify_batch_with, verify_mixed_batch, verify_mixed_batch_with};
pub use digester::Digester;
pub use encoding::{Encoding, from_eip2098};
pub use hash::Hash;

pub use scheme::Scheme;
pub use sign::{draw_nonce, sign_batch, sign_batch_with};
#[cfg(feature = "signature")]
pub use traits::{Signature, SigningKey, VerifyingKey};

use crate::Error;
use alloc::string::String;

fn malformed<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Signature(message.into()))
}

fn invalid<T>(reason: &str) -> Result<T, Error> {
    Err(Error::Invalid(reason.into()))
}
