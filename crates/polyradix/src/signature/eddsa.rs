//! Ed25519 and Ed448, with their ctx and ph variants (RFC 8032).

use super::claim::{Claim, Expected};
use super::{Encoding, Message, Scheme, feed, given_digest, invalid, malformed, text_hint};
use crate::{Curve, Error, PublicKey, SecretScalar};
use num_bigint::BigUint;
use polyradix_engine::limbs::from_big;
use sha2::digest::{ExtendableOutput, FixedOutput, Update};
use zeroize::Zeroizing;

/// The two curves of EdDSA.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edwards {
    Ed25519,
    Ed448,
}

impl Curve {
    pub(crate) fn edwards_scheme(&self) -> Option<Edwards> {
        match self.oid()? {
            "1.3.101.112" => Some(Edwards::Ed25519),
            "1.3.101.113" => Some(Edwards::Ed448),
            _ => None,
        }
    }
}

impl Edwards {
    /// The bytes in a key, and in half a signature.
    pub fn length(self) -> usize {
        if self == Self::Ed25519 { 32 } else { 57 }
    }

    /// SHA-512, or 114 bytes of SHAKE256, of the `parts` and then the message.
    fn hash(self, parts: &[&[u8]], message: Message) -> Result<Zeroizing<Vec<u8>>, Error> {
        fn absorb<H: Default + Update>(parts: &[&[u8]], message: Message) -> Result<H, Error> {
            let mut hash = H::default();
            parts.iter().for_each(|part| hash.update(part));
            feed(message, |piece| hash.update(piece)).map(|()| hash)
        }
        let mut digest = Zeroizing::new(vec![0; 2 * self.length()]);
        match self {
            Self::Ed25519 => digest.copy_from_slice(&absorb::<sha2::Sha512>(parts, message)?.finalize_fixed()),
            Self::Ed448 => absorb::<shake::Shake256>(parts, message)?.finalize_xof_into(&mut digest),
        }
        Ok(digest)
    }

    /// The scalar of a private key, in constant time.
    ///
    /// The hash lives on the stack, so that is wiped. The `zeroize` feature of the hash crates would miss the copies
    /// that a move or a round leaves there, and would be on for every other hash of the host program.
    pub fn scalar_of_seed(self, seed: &[u8]) -> SecretScalar {
        let scalar = self.clamped_hash(seed);
        zeroize::zeroize_stack::<{ 16 << 10 }>();
        scalar
    }

    #[inline(never)]
    fn clamped_hash(self, seed: &[u8]) -> SecretScalar {
        let mut digest = self.hash(&[], &mut { seed }).expect("bytes can be read");
        let (bytes, low, top) = if self == Self::Ed25519 { (32, 0xf8, 0x40) } else { (56, 0xfc, 0x80) };
        let scalar = &mut digest[..bytes];
        scalar.reverse();
        scalar[0] = scalar[0] & (top - 1) | top;
        scalar[bytes - 1] &= low;
        SecretScalar::from_be_bytes(scalar).expect("it is short")
    }

    /// What is hashed first, to keep the variants apart.
    fn domain(self, scheme: &Scheme) -> Result<Vec<u8>, Error> {
        let Ok(length) = u8::try_from(scheme.context.len()) else {
            return malformed("a context has at most 255 bytes");
        };
        let name: &[u8] = match self {
            Self::Ed25519 if length == 0 && !scheme.prehash => return Ok(Vec::new()),
            Self::Ed25519 => b"SigEd25519 no Ed25519 collisions",
            Self::Ed448 => b"SigEd448",
        };
        Ok([name, &[scheme.prehash.into(), length], &scheme.context].concat())
    }

    pub(super) fn claim(
        self,
        key: &PublicKey,
        message: Message,
        signature: &[u8],
        scheme: &Scheme,
    ) -> Result<Claim, Error> {
        let (name, length, n) = (key.curve().name(), self.length(), &key.curve().subgroup()?.order);
        let own_hash = scheme.hash.is_none_or(|hash| self == Self::Ed25519 && hash.name() == "sha512");
        if !own_hash || scheme.encoding == Encoding::Der {
            return malformed(format!("{name} fixes its own hash and encoding; leave those options out"));
        }
        if signature.len() != 2 * length {
            let hint = text_hint(signature);
            return malformed(format!("an {name} signature has {} bytes, not {}{hint}", 2 * length, signature.len()));
        }
        let (r, s) = (&signature[..length], BigUint::from_bytes_le(&signature[length..]));
        let prefix = [&self.domain(scheme)?[..], r, &key.point.to_bytes()?];
        let digest = match (scheme.prehash, scheme.digest_given) {
            (false, false) => self.hash(&prefix, message)?,
            (true, false) => self.hash(&prefix, &mut &self.hash(&[], message)?[..64])?,
            (true, true) => match given_digest(message)? {
                digest if digest.len() == 64 => self.hash(&prefix, &mut &digest[..])?,
                digest => {
                    return malformed(format!(
                        "a digest for {name}ph has 64 bytes, not {}{}",
                        digest.len(),
                        text_hint(&digest)
                    ));
                }
            },
            (false, true) => {
                return malformed(format!("{name} signs the message itself; only {name}ph takes a digest"));
            }
        };
        if s >= *n {
            return invalid("S is not below the order");
        }
        let minus_h = (n - BigUint::from_bytes_le(&digest) % n) % n;
        Ok(Claim {
            scalars: [from_big(&s), from_big(&minus_h)],
            divisor: None,
            expected: Expected::Encoded(r.to_vec()),
        })
    }
}
