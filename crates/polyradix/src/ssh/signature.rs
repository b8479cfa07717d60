//! OpenSSH's `PROTOCOL.sshsig`.

use super::keys::{from_data, to_data};
use crate::keys::file::text_of;
use crate::text::{decode_base64, quoted};
use crate::{Algorithm, Error, Hash, PublicKey, Scheme, SecretKey};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use ssh_key::encoding::{Decode, Decoder, Encode};
use ssh_key::public::KeyData;
use ssh_key::{EcdsaCurve, HashAlg, LineEnding, Mpint, SshSig};
use std::io::Read;

/// A signature, with the key and the namespace that it states.
#[derive(Clone, Debug)]
pub struct Signature {
    inner: SshSig,
    key: PublicKey,
}

fn malformed(error: impl Into<ssh_key::Error>) -> Error {
    Error::Signature(format!("the SSH signature is malformed: {}", error.into()))
}

fn algorithm(key: &KeyData) -> Algorithm {
    match key.ecdsa().map(|key| key.curve()) {
        Some(EcdsaCurve::NistP256) => Algorithm::Es256,
        Some(EcdsaCurve::NistP384) => Algorithm::Es384,
        Some(EcdsaCurve::NistP521) => Algorithm::Es512,
        None => Algorithm::Ed25519,
    }
}

/// What the key signs in place of the message.
fn signed_data(namespace: &str, hash: HashAlg, message: impl Read) -> Result<Vec<u8>, Error> {
    if namespace.is_empty() {
        return Err(Error::Signature("the namespace of an SSH signature cannot be empty".into()));
    }
    let digest = hash.as_str().parse::<Hash>()?.digester().read(message)?.finish();
    SshSig::signed_data_for_prehash(namespace, hash, &digest).map_err(malformed)
}

/// r‖s as two of SSH's integers.
fn to_integers(raw: &[u8]) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    raw.chunks(raw.len() / 2).try_for_each(|half| Mpint::from_bytes(half)?.encode(&mut bytes)).map_err(malformed)?;
    Ok(bytes)
}

fn from_integers(bytes: &[u8], width: usize) -> Result<Vec<u8>, Error> {
    let (mut reader, mut raw) = (Decoder::from_bytes(bytes).map_err(malformed)?, Vec::new());
    for _ in 0..2 {
        let integer = Mpint::decode(&mut reader).map_err(malformed)?;
        let digits = Some(integer.as_bytes()).filter(|digits| digits.len() <= width);
        let digits = digits.ok_or_else(|| malformed(ssh_key::Error::FormatEncoding))?;
        raw.extend(core::iter::repeat_n(&0, width - digits.len()).chain(digits));
    }
    Ok(raw)
}

impl Signature {
    /// Signs the SHA-512 of a message of any length, in constant time. The `namespace`, such as `git` or `file`, keeps a signature
    /// for one purpose from serving another. The key fixes all of the `scheme` but whether it is hedged.
    pub fn sign(key: &SecretKey, namespace: &str, message: impl Read, scheme: &Scheme) -> Result<Self, Error> {
        let (public, hash) = (to_data(&key.public_key())?, HashAlg::Sha512);
        if *scheme != scheme.only_hedging() {
            return Err(Error::Signature("an SSH signature fixes its own hash, encoding and context".into()));
        }
        let raw =
            key.sign(&signed_data(namespace, hash, message)?, &scheme.clone().with_algorithm(algorithm(&public)))?;
        let bytes = if public.is_ecdsa() { to_integers(&raw)? } else { raw };
        let signature = ssh_key::Signature::new(public.algorithm(), bytes).map_err(malformed)?;
        Ok(Self { inner: SshSig::new(public, namespace, hash, signature).map_err(malformed)?, key: key.public_key() })
    }

    /// Reads the first `SSH SIGNATURE` block of a file.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let text = text_of(file);
        let body = text.split_once("-----BEGIN SSH SIGNATURE-----").and_then(|(_, rest)| rest.split_once("-----END"));
        let Some(bytes) = body.and_then(|(body, _)| decode_base64(body)) else {
            return Err(Error::Signature("the file has no whole SSH SIGNATURE block".into()));
        };
        let mut reader = Decoder::from_bytes(&bytes).map_err(malformed)?;
        let inner = SshSig::decode(&mut reader).map_err(malformed)?;
        let inner = reader.finish(inner).map_err(malformed)?;
        if inner.algorithm() != inner.public_key().algorithm() && !inner.public_key().is_rsa() {
            return Err(Error::Signature("the SSH signature is of another type than its key".into()));
        }
        Ok(Self { key: from_data(inner.public_key())?, inner })
    }

    /// The block as `ssh-keygen` writes it.
    pub fn to_pem(&self) -> String {
        self.inner.to_pem(LineEnding::LF).expect("a signature is short")
    }

    /// The key that it states. **Anybody can make a signature that holds under the key which it states.**
    pub fn public_key(&self) -> &PublicKey {
        &self.key
    }

    pub(super) fn key_data(&self) -> &KeyData {
        self.inner.public_key()
    }

    /// Verifies that `key` signed the message for this namespace.
    pub fn verify(&self, key: &PublicKey, namespace: &str, message: impl Read) -> Result<(), Error> {
        let Self { inner, .. } = self;
        if *key != self.key {
            return Err(Error::Invalid(format!("it was made by another key, {}", self.key.openssh_fingerprint()?)));
        }
        let data = signed_data(namespace, inner.hash_alg(), message)?;
        if inner.namespace() != namespace {
            return Err(Error::Invalid(format!(
                "its namespace is {}, not {}",
                quoted(inner.namespace()),
                quoted(namespace)
            )));
        }
        let (bytes, scheme) = (inner.signature_bytes(), Scheme::default().with_algorithm(algorithm(self.key_data())));
        let raw =
            if self.key_data().is_ecdsa() { from_integers(bytes, key.curve().field_bytes())? } else { bytes.into() };
        key.verify(&data, &raw, &scheme)
    }
}
