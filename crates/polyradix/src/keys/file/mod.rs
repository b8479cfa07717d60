//! Key files. Every front end reads one here: its bytes become blocks, and the job chooses among them.

mod any;
mod block;
mod choice;
#[cfg(feature = "encrypted-keys")]
pub(crate) mod encrypted;
mod form;
mod guess;
mod json;
mod jwk;
mod key;
mod marks;
mod parameters;
mod pem;
mod publish;
mod set;
mod trust;
mod write;

pub use any::{AnyPublicKey, AnySecretKey};
pub use form::decode_secret_hex;
pub use pem::decode_base64;
pub use set::KeySet;
pub use trust::TrustedCurves;
#[cfg(feature = "ssh")]
pub(crate) use {form::text_of, key::MISMATCH};

use super::bad;
use crate::system::wipe::Work;
use crate::{Curve, Error, PublicKey, SecretKey, XdhPublicKey, XdhSecretKey};
use alloc::format;
use block::Job;
use choice::Candidates;
use der::ErrorKind;

/// The most bytes in any file but a JWK set.
const LIMIT: usize = 1 << 20;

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
    if file.len() > LIMIT {
        return Err(Error::Limit("the key file is larger than the limit of 1 MiB, or 16 MiB for a JWK set".into()));
    }
    read(&form::blocks(file)?).map_err(|Failure(error)| error)
}

fn curve(blocks: &[block::Block]) -> Result<Curve, Failure> {
    parameters::read(Candidates::new(blocks, Job::Parameters).chosen()?.1)
}

fn public(blocks: &[block::Block]) -> Result<AnyPublicKey, Failure> {
    let candidates = Candidates::new(blocks, Job::Public);
    let info = candidates.chosen()?.1;
    Ok(match key::public(info)? {
        AnyPublicKey::Curve(key) => AnyPublicKey::Curve(PublicKey { position: candidates.position_of(info), ..key }),
        xdh => xdh,
    })
}

/// The first key that is not encrypted, or else the first that is.
#[cfg_attr(not(feature = "encrypted-keys"), expect(unused_variables))]
fn secret(blocks: &[block::Block], passphrase: Option<&[u8]>) -> Result<AnySecretKey, Failure> {
    let candidates = Candidates::new(blocks, Job::Private);
    #[cfg(feature = "ssh")]
    if let Some(bytes) = blocks.iter().find_map(block::Block::openssh_key).filter(|_| candidates.is_empty()) {
        return Ok(AnySecretKey::Curve(crate::ssh::read_secret(bytes, passphrase)?));
    }
    #[cfg(feature = "encrypted-keys")]
    if let Some(block) = blocks.iter().find(|block| encrypted::is_key(block)).filter(|_| candidates.is_empty()) {
        let plain = encrypted::decrypt(block, passphrase)?;
        return plain_secret(block::classify(der::Decode::from_der(&plain)?)?, blocks);
    }
    plain_secret(candidates.chosen()?, blocks)
}

/// A key that names no curve takes that of the `blocks`.
fn plain_secret((kind, value): (block::Kind, der::AnyRef), blocks: &[block::Block]) -> Result<AnySecretKey, Failure> {
    if kind == block::Kind::Pkcs8 {
        return key::pkcs8(value);
    }
    Ok(AnySecretKey::Curve(key::sec1(value, |own| match own {
        Some(own) => Ok(own),
        None if Candidates::new(blocks, Job::Parameters).is_empty() => Ok(bad(key::NO_CURVE)?),
        None => curve(blocks),
    })?))
}

/// An Ed25519 key as NaCl and Go store it. These 64 bytes name no curve, but their second half proves it.
fn seed_and_point(file: &[u8]) -> Option<AnySecretKey> {
    let read = |bytes: &[u8]| SecretKey::from_bytes(&Curve::named("Ed25519").ok()?, bytes.as_array::<64>()?).ok();
    read(file).or_else(|| read(&form::spelled_value(file.get(..LIMIT).unwrap_or(file))?)).map(AnySecretKey::Curve)
}

/// The JSON Web Keys of a file that has those, or else the `error` that it gave as PEM or DER.
fn web_keys(file: &[u8], error: Error) -> Result<KeySet, Error> {
    crate::curve::tier_from_environment()?;
    let text = Some(file).filter(|file| file.len() <= KeySet::MAX_FILE_BYTES).map(form::text_of);
    text.as_ref().and_then(|text| form::json(text)).map_or(Err(error), jwk::read)
}

/// The key in a file that has lines of OpenSSH's public keys, and no PEM block that might be meant instead.
#[cfg(feature = "ssh")]
fn openssh_key(file: &[u8]) -> Option<Result<AnyPublicKey, Error>> {
    let text = form::text_of(Some(file).filter(|file| file.len() <= LIMIT && form::blocks(file).is_err())?);
    let key = form::json(&text).is_none().then(|| crate::ssh::read_public(form::value_of(&text)))??;
    Some(key.map(AnyPublicKey::Curve))
}

impl KeySet {
    /// The most bytes in a JWK set. No other key file may be as long.
    pub const MAX_FILE_BYTES: usize = 16 << 20;

    /// Reads a file as [`KeySet::decode`] does, with keys on the `trusted` curves. In a JWK set, any other is skipped.
    pub fn decode_within(file: &[u8], trusted: TrustedCurves) -> Result<Self, Error> {
        // The file may have private keys too.
        let read = || {
            let found = decode(file, public);
            #[cfg(feature = "ssh")]
            let found = found.or_else(|error| openssh_key(file).unwrap_or(Err(error)));
            found.map(Self::of_asn1).or_else(|error| web_keys(file, error))
        };
        Work::Key.wiped(read)?.within(trusted)
    }
}

impl AnySecretKey {
    /// Reads a file as [`SecretKey::decode`] does. From a JWK set it takes the key with this `kid`, or else the only one.
    pub fn decode(file: &[u8], kid: Option<&str>) -> Result<Self, Error> {
        Self::decode_under(file, kid, None)
    }

    fn decode_under(file: &[u8], kid: Option<&str>, passphrase: Option<&[u8]>) -> Result<Self, Error> {
        let read = || decode(file, |blocks| secret(blocks, passphrase));
        Work::Key.wiped(|| match read().or_else(|error| seed_and_point(file).ok_or(error)) {
            Ok(_) if kid.is_some() => bad("the file is no JSON Web Key, so its key has no kid"),
            Ok(key) => Ok(key),
            Err(error) => web_keys(file, error)?.secret(kid).cloned(),
        })
    }
}

impl PublicKey {
    /// Reads and validates the public key in a file: PEM, DER, a line of OpenSSH, a JSON Web Key, or a JWK set with one. As in OpenSSL, that is its first public key; without
    /// one it is that of its first certificate, or else of its first certificate request. Neither is verified.
    ///
    /// The key must be on a named curve, or have explicit parameters that are exactly a named curve's.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        Self::decode_within(file, TrustedCurves::Named)
    }

    /// The same for a key that must be on `curve`, which may be your own.
    pub fn decode_on(curve: &Curve, file: &[u8]) -> Result<Self, Error> {
        Self::decode_within(file, TrustedCurves::Only(curve))
    }

    /// The same for a key on whatever curve the file brings, which is checked as a curve file is and named `custom`.
    ///
    /// **Whoever writes the file then chooses the curve**, and can choose one under which any signature holds.
    pub fn decode_on_any_curve(file: &[u8]) -> Result<Self, Error> {
        Self::decode_within(file, TrustedCurves::Any)
    }

    fn decode_within(file: &[u8], trusted: TrustedCurves) -> Result<Self, Error> {
        KeySet::decode_within(file, trusted)?.get(None)?.on_curve().cloned()
    }
}

impl SecretKey {
    /// Reads the first unencrypted private key in a file: SEC 1 or PKCS #8, as PEM or DER; OpenSSH's; a JSON Web Key; or the 64
    /// bytes of an Ed25519 seed and its public key.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        AnySecretKey::decode(file, None)?.on_curve().cloned()
    }
}

impl XdhPublicKey {
    /// Reads a file as [`PublicKey::decode`] does.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        KeySet::decode_within(file, TrustedCurves::Any)?.get(None)?.xdh().cloned()
    }
}

impl XdhSecretKey {
    /// Reads a file as [`SecretKey::decode`] does.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        AnySecretKey::decode(file, None)?.xdh().cloned()
    }
}

impl Curve {
    /// Reads and checks curve parameters as `openssl ecparam` writes them: named or explicit, PEM or DER.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        decode(file, curve)
    }

    /// Reads and checks a file of either kind: that of [`Curve::from_json`], or that of [`Curve::decode`].
    #[cfg(feature = "json")]
    pub fn decode_any(file: &[u8]) -> Result<Self, Error> {
        let text = Some(file).filter(|file| file.len() <= LIMIT).map(form::text_of);
        // JSON opens its object at the start of a line, and may quote PEM in a string.
        match text.as_ref().filter(|_| str::from_utf8(file).is_ok() || encoding_rs::Encoding::for_bom(file).is_some()) {
            Some(text) if text.lines().any(|line| line.trim_start().starts_with('{')) => Curve::from_json(text),
            Some(text) if !text.contains("BEGIN") && !text.starts_with('\x06') => Curve::decode(file)
                .or_else(|error| Curve::from_json(text).map_err(|json| Error::Curve(format!("{error}, and {json}")))),
            _ => Curve::decode(file),
        }
    }
}
