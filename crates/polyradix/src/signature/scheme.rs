//! The options of a signature, and which of them go together.

use super::eddsa::Edwards;
use super::{Algorithm, Encoding, Hash, malformed};
use alloc::format;
use alloc::vec::Vec;

use crate::{Curve, Error};

/// The object identifiers of two curves with defaults of their own.
pub(super) const SM2: &str = "1.2.156.10197.1.301";
pub(super) const SECP256K1: &str = "1.3.132.0.10";
/// The signer's identifier in the standard of SM2.
pub(super) const SM2_IDENTIFIER: &str = "1234567812345678";

/// The options of a signature. The key decides between ECDSA, EdDSA and SM2, and an option that does not apply to
/// it is an error. The default is the `alg` of a JSON Web Key; or else ECDSA with SHA-256, pure EdDSA, or on the curve
/// SM2 its own signature.
///
/// ```
/// use polyradix::{Curve, Error, PublicKey, Scheme};
///
/// let curve = Curve::named("P-192")?;
/// let key = PublicKey::new(curve.generator()?)?;
/// // With the private key 1 and the nonce 1, a digest of 0 has r = s = x.
/// let signature = key.point().x().unwrap().repeat(2);
/// let scheme = Scheme::default().with_digest_given();
/// assert!(key.verify(&[0; 24], &signature, &scheme).is_ok());
/// assert!(matches!(key.verify(&[1; 24], &signature, &scheme), Err(Error::Invalid(_))));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scheme {
    hash: Option<Hash>,
    encoding: Encoding,
    pub(super) context: Option<Vec<u8>>,
    pub(super) prehash: bool,
    pub(super) digest_given: bool,
    pub(super) is_digest_unchecked: bool,
    algorithm: Option<Algorithm>,
    pub(super) low_s: bool,
    entropy: Entropy,
}

/// What goes into a nonce beside the key and the message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Entropy {
    #[default]
    None,
    #[cfg(feature = "std")]
    System,
    Given([u8; 32]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Ecdsa,
    Sm2,
    EdDsa(Edwards),
    Bip340,
}

impl Scheme {
    /// The options of a standard, which must fit the key. Another hash is then an error, while an encoding or an
    /// identifier that is named beside it holds.
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// The hash of ECDSA. On the curve SM2, any other than `sm3` selects ECDSA in place of the SM2 signature.
    pub fn with_hash(self, hash: Hash) -> Self {
        Self { hash: Some(hash), ..self }
    }

    /// The one encoding to accept, or to write.
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// The context of EdDSA, of up to 255 bytes, or the signer's identifier in SM2. On Ed25519, one that is not empty
    /// selects Ed25519ctx. Without this call, the identifier is the standard's, `1234567812345678`.
    pub fn with_context(self, context: &[u8]) -> Self {
        Self { context: Some(context.to_vec()), ..self }
    }

    /// Ed25519ph or Ed448ph, which sign a hash of the message.
    pub fn with_prehash(self) -> Self {
        Self { prehash: true, ..self }
    }

    /// What is passed as the message is its digest already: for ECDSA, for BIP-340, which signs it as it is, or for
    /// Ed25519ph or Ed448ph. One that is text is an error, and so is one that has neither the length of a hash nor
    /// exactly the bits of the order.
    pub fn with_digest_given(self) -> Self {
        Self { digest_given: true, ..self }
    }

    /// The same for a digest of ECDSA or SM2 that is taken whatever it looks like, as OpenSSL takes one. **If a whole message is
    /// passed by mistake, only its start is signed.**
    pub fn with_unchecked_digest(self) -> Self {
        Self { digest_given: true, is_digest_unchecked: true, ..self }
    }

    /// ECDSA writes the smaller of s and n − s, and accepts only that, as Bitcoin and Ethereum do. On secp256k1
    /// it writes that one in any case.
    pub fn with_low_s(self) -> Self {
        Self { low_s: true, ..self }
    }

    /// Signing mixes the system's randomness into each nonce. That hinders fault attacks, and bad randomness does no
    /// harm. Verification is the same.
    #[cfg(feature = "std")]
    pub fn with_hedging(self) -> Self {
        Self { entropy: Entropy::System, ..self }
    }

    /// The same with these bytes in place of the system's: the additional data of RFC 6979, section 3.6, or the
    /// auxiliary data of BIP-340.
    pub fn with_entropy(self, bytes: [u8; 32]) -> Self {
        Self { entropy: Entropy::Given(bytes), ..self }
    }

    #[cfg(feature = "ssh")]
    pub(crate) fn only_hedging(&self) -> Self {
        Self { entropy: self.entropy.clone(), ..Self::default() }
    }

    /// These options for a key that is only for the algorithm `own`.
    pub(crate) fn for_key_of(&self, own: Algorithm) -> Result<Self, Error> {
        if let Some(asked) = self.algorithm.filter(|&asked| !asked.is_same_as(own)) {
            return malformed(format!("the key is for {own} alone, and {asked} is asked for"));
        }
        if own != Algorithm::Sm2 && (self.prehash || !self.context().is_empty()) {
            return malformed(format!("the key is for {own} alone, which has no context and no prehash"));
        }
        // The name without a curve would check less than the one with it.
        Ok(self.clone().with_algorithm(self.algorithm.filter(|_| own == Algorithm::EdDsa).unwrap_or(own)))
    }

    /// The hash of a signature of this kind, if one is named or implied.
    pub(super) fn hash(&self, kind: Kind) -> Option<Hash> {
        self.named_hash().or((kind == Kind::Sm2).then_some(Hash::SM3))
    }

    fn named_hash(&self) -> Option<Hash> {
        self.hash.or_else(|| self.algorithm?.hash())
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.algorithm.filter(|_| self.encoding == Encoding::Any).map_or(self.encoding, Algorithm::encoding)
    }

    pub(super) fn context(&self) -> &[u8] {
        self.context.as_deref().unwrap_or_default()
    }

    pub(super) fn sm2_identifier(&self) -> &[u8] {
        self.context.as_deref().unwrap_or(SM2_IDENTIFIER.as_bytes())
    }

    pub(super) fn entropy(&self) -> Result<Option<[u8; 32]>, Error> {
        match self.entropy {
            Entropy::None => Ok(None),
            #[cfg(feature = "std")]
            Entropy::System => crate::system::random::seed(crate::system::random::fill).map(Some),
            Entropy::Given(bytes) => Ok(Some(bytes)),
        }
    }

    /// Nothing, if the options suit a key on `curve`.
    pub(crate) fn check(&self, curve: &Curve) -> Result<(), Error> {
        self.kind(curve).map(drop)
    }

    /// Whether signing passes over the message twice.
    #[cfg(feature = "std")]
    pub(crate) fn reads_twice(&self, curve: &Curve) -> bool {
        matches!((self.kind(curve), self.prehash), (Ok(Kind::EdDsa(_) | Kind::Bip340), false)) && !self.digest_given
    }

    /// The signature that these options mean for a key on `curve`, if they all apply to it.
    pub(super) fn kind(&self, curve: &Curve) -> Result<Kind, Error> {
        if let Some(algorithm) = self.algorithm {
            algorithm.check(curve)?;
            if let Some((own, other)) = algorithm.hash().zip(self.hash).filter(|(own, other)| own != other) {
                return malformed(format!("{algorithm} has the hash {own}, not {other}"));
            }
        }
        let (name, hash) = (curve.name(), self.named_hash());
        let kind = match curve.edwards_scheme() {
            Some(edwards) => Kind::EdDsa(edwards),
            None if curve.is_edwards() => return malformed(format!("no signature is defined on the curve {name}")),
            None if self.algorithm == Some(Algorithm::Bip340) => Kind::Bip340,
            None if hash.is_none_or(|hash| hash == Hash::SM3) && curve.oid() == Some(SM2) => Kind::Sm2,
            None => Kind::Ecdsa,
        };
        let has_variant = self.prehash || (kind != Kind::Sm2 && !self.context().is_empty());
        let is_raw = matches!(self.encoding, Encoding::Any | Encoding::Raw);
        let is_recoverable = self.encoding == Encoding::Recoverable;
        match kind {
            // Whoever names a hash expects the digest to be signed, which only Ed25519ph does.
            Kind::EdDsa(edwards)
                if !is_raw || hash.is_some_and(|hash| !self.prehash || Some(hash) != edwards.own_hash()) =>
            {
                malformed(format!("{name} fixes its own hash and encoding; leave those options out"))
            }
            Kind::Bip340 if hash.is_some() => {
                malformed("BIP340 signs the message as it is; leave out the hash, and pass a digest to sign that")
            }
            Kind::Sm2 if self.digest_given && self.context.is_some() => {
                malformed("an SM2 digest has the identifier in it already; leave out the context")
            }
            Kind::EdDsa(_) if self.digest_given && !self.prehash => {
                malformed(format!("{name} signs the message itself; only {name}ph takes a digest"))
            }
            Kind::Bip340 if !is_raw || has_variant => {
                malformed("BIP340 has one encoding, no context and no prehash variant")
            }
            Kind::Sm2 if has_variant => malformed("the SM2 signature has no prehash variant"),
            Kind::Ecdsa if has_variant => {
                let hint = if curve.oid() == Some(SM2) { "; for the SM2 signature, leave out the hash" } else { "" };
                malformed(format!("ECDSA has no context and no prehash variant, and the key is on {name}{hint}"))
            }
            Kind::Ecdsa if is_recoverable && curve.subgroup()?.small_field.is_none() => {
                malformed(format!("r‖s‖v needs a prime curve without a cofactor, which {name} is not"))
            }
            Kind::Ecdsa => Ok(kind),
            _ if self.low_s || is_recoverable => {
                let hint =
                    if kind == Kind::Sm2 { "; on the curve SM2 a hash such as sha256 selects ECDSA" } else { "" };
                malformed(format!("only ECDSA has a low s, or a v from which the key is recovered{hint}"))
            }
            _ => Ok(kind),
        }
    }
}
