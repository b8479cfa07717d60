//! Key files. Every front end reads one here: its bytes become blocks, and the job chooses among them.

mod block;
mod choice;
mod form;
mod guess;
mod key;
mod parameters;
mod pem;
mod write;

use super::bad;
use crate::{Curve, Error, PublicKey, SecretKey};
use block::Job;
use choice::Candidates;
use der::ErrorKind;

/// A DER error or one of ours. It stays private, so that the `der` crate is no part of the API.
struct Failure(Error);

impl From<der::Error> for Failure {
    fn from(error: der::Error) -> Self {
        Self(Error::Key(match error.kind() {
            ErrorKind::Incomplete { .. } => "malformed DER: it is cut short".into(),
            _ => format!("malformed DER: {error}"),
        }))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

fn decode<T>(file: &[u8], read: impl Fn(&[block::Block]) -> Result<T, Failure>) -> Result<T, Error> {
    crate::curve::tier_from_environment()?;
    if file.len() > 1 << 20 {
        return Err(Error::Limit("the key file is larger than the limit of 1 MiB".into()));
    }
    read(&form::blocks(file)?).map_err(|Failure(error)| error)
}

fn curve(blocks: &[block::Block]) -> Result<Curve, Failure> {
    parameters::read(Candidates::new(blocks, Job::Parameters).chosen()?.1)
}

impl PublicKey {
    /// Reads and validates the public key in a file, PEM or DER. As in OpenSSL, that is its first public key; without
    /// one it is that of its first certificate, or else of its first certificate request. Neither is verified.
    ///
    /// A key may bring its own curve. Explicit parameters equal to a named curve's are that curve; others are checked
    /// as a curve file is, and named `custom`.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        decode(file, |blocks| {
            let candidates = Candidates::new(blocks, Job::Public);
            let info = candidates.chosen()?.1;
            Ok(Self { position: candidates.position_of(info), ..key::public(info)? })
        })
    }
}

impl SecretKey {
    /// Reads the first unencrypted private key in a file: SEC 1 or PKCS #8, PEM or DER.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        decode(file, |blocks| match Candidates::new(blocks, Job::Private).chosen()? {
            (block::Kind::Pkcs8, value) => key::pkcs8(value),
            (_, value) => key::sec1(value, |own| match own {
                Some(own) => Ok(own),
                None if Candidates::new(blocks, Job::Parameters).is_empty() => Ok(bad(key::NO_CURVE)?),
                None => curve(blocks),
            }),
        })
    }
}

impl Curve {
    /// Reads and checks curve parameters as `openssl ecparam` writes them: named or explicit, PEM or DER.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        decode(file, curve)
    }
}
