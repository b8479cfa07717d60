//! The traits of the `signature` crate, which take no options. So each key here carries its scheme.

use crate::keys::Operation;
use crate::{Error, PublicKey, Scheme, SecretKey};
use ::signature::{Keypair, SignatureEncoding, Signer, Verifier};
use alloc::vec::Vec;

/// The bytes of a signature, in the encoding of its scheme. They are not examined until they are verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature(Vec<u8>);

/// A private key with its scheme, as a [`Signer`].
///
/// ```
/// use polyradix::{Curve, Scheme, SecretKey, SigningKey};
/// use signature::{Keypair, Signer, Verifier};
///
/// let signer = SigningKey::new(SecretKey::generate(&Curve::named("Ed25519")?)?, Scheme::default())?;
/// let signature = signer.sign(b"pay 10");
/// assert!(signer.verifying_key().verify(b"pay 10", &signature).is_ok());
/// assert!(signer.verifying_key().verify(b"pay 90", &signature).is_err());
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SigningKey(SecretKey, Scheme);

/// A public key with its scheme, as a [`Verifier`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyingKey(PublicKey, Scheme);

impl SigningKey {
    /// Binds a scheme that suits the key.
    pub fn new(key: SecretKey, scheme: Scheme) -> Result<Self, Error> {
        key.check_scheme(&scheme).map(|()| Self(key, scheme))
    }
}

impl VerifyingKey {
    /// Binds a scheme that suits the key.
    pub fn new(key: PublicKey, scheme: Scheme) -> Result<Self, Error> {
        key.usage.scheme(Operation::Verify, &scheme)?.check(key.curve())?;
        Ok(Self(key, scheme))
    }
}

impl Signer<Signature> for SigningKey {
    fn try_sign(&self, message: &[u8]) -> ::signature::Result<Signature> {
        self.0.sign(message, &self.1).map(Signature).map_err(::signature::Error::from_source)
    }
}

impl Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;

    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey(self.0.public_key(), self.1.clone())
    }
}

impl Verifier<Signature> for VerifyingKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> ::signature::Result<()> {
        self.0.verify(message, &signature.0, &self.1).map_err(::signature::Error::from_source)
    }
}

impl SignatureEncoding for Signature {
    type Repr = Vec<u8>;
}

impl From<&[u8]> for Signature {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }
}

impl From<Signature> for Vec<u8> {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}
