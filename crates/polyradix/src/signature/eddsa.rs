//! Ed25519 and Ed448, with their ctx and ph variants (RFC 8032).

use super::claim::{Claim, Expected};
use super::message::{KnownHash, Message, given_digest, text_hint};
use super::{Hash, Scheme, invalid, malformed};
use crate::{Curve, Error, Point, PublicKey, SecretKey, SecretScalar};
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use polyradix_engine::limbs::{self, Words};
use sha2::digest::{ExtendableOutput, FixedOutput, Update};
use zeroize::Zeroizing;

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
            message.feed(|piece| hash.update(piece)).map(|()| hash)
        }
        let mut digest = Zeroizing::new(vec![0; 2 * self.length()]);
        match self {
            Self::Ed25519 => digest.copy_from_slice(&absorb::<sha2::Sha512>(parts, message)?.finalize_fixed()),
            Self::Ed448 => absorb::<shake::Shake256>(parts, message)?.finalize_xof_into(&mut digest),
        }
        Ok(digest)
    }

    /// Its hash, if that is among those of ECDSA.
    pub(super) fn own_hash(self) -> Option<Hash> {
        (self == Self::Ed25519).then_some(Hash::SHA512)
    }

    /// That hash modulo the order, in constant time.
    fn residue(self, curve: &Curve, parts: &[&[u8]], message: Message) -> Result<Words, Error> {
        let number = Zeroizing::new(limbs::from_le_bytes::<15>(&self.hash(parts, message)?));
        Ok(curve.subgroup()?.modular.reduce(&number[..self.length().div_ceil(4)]))
    }

    /// The scalar of a private key and the prefix of its nonces, in constant time.
    pub fn expand(self, seed: &[u8]) -> (SecretScalar, Zeroizing<Vec<u8>>) {
        let digest = self.hash(&[], Message::Bytes(seed)).expect("bytes can be read");
        let (low, high) = digest.split_at(self.length());
        (self.clamped(low), Zeroizing::new(high.to_vec()))
    }

    /// The scalar that starts with these little-endian bytes, with its top bit set and a multiple of the cofactor.
    pub fn clamped(self, bytes: &[u8]) -> SecretScalar {
        let (length, low, top) = if self == Self::Ed25519 { (32, 0xf8, 0x40) } else { (56, 0xfc, 0x80) };
        let mut scalar = Zeroizing::new(bytes[..length].to_vec());
        scalar.reverse();
        scalar[0] = scalar[0] & (top - 1) | top;
        scalar[length - 1] &= low;
        SecretScalar::from_be_bytes(&scalar).expect("it is short")
    }

    /// What is hashed first, to keep the variants apart.
    fn domain(self, scheme: &Scheme) -> Result<Vec<u8>, Error> {
        let Ok(length) = u8::try_from(scheme.context().len()) else {
            return malformed("a context has at most 255 bytes");
        };
        let name: &[u8] = match self {
            Self::Ed25519 if length == 0 && !scheme.prehash => return Ok(Vec::new()),
            Self::Ed25519 => b"SigEd25519 no Ed25519 collisions",
            Self::Ed448 => b"SigEd448",
        };
        Ok([name, &[scheme.prehash.into(), length], scheme.context()].concat())
    }

    /// The digest that a ph variant signs in place of the message.
    pub(super) fn prehash(self, curve: &Curve, message: Message, scheme: &Scheme) -> Result<Option<Vec<u8>>, Error> {
        if !scheme.digest_given {
            return scheme.prehash.then(|| Ok(self.hash(&[], message)?[..64].to_vec())).transpose();
        }
        let name = if self == Self::Ed25519 { "Ed25519ph" } else { "Ed448ph" };
        given_digest(message, curve, Some(KnownHash { name, length: 64 })).map(Some)
    }

    /// The hash of R, the key and the message, or its prehash.
    fn challenge(self, r: &[u8], key: &Point, message: Message, scheme: &Scheme) -> Result<Words, Error> {
        self.residue(&key.curve, &[&self.domain(scheme)?, r, &key.to_bytes()?], message)
    }

    pub(super) fn claim(
        self,
        key: &PublicKey,
        mut message: Message,
        signature: &[u8],
        scheme: &Scheme,
    ) -> Result<Claim, Error> {
        let (name, length, subgroup) = (key.curve().name(), self.length(), key.curve().subgroup()?);
        if signature.len() != 2 * length {
            let hint = text_hint(signature);
            return malformed(format!("an {name} signature has {} bytes, not {}{hint}", 2 * length, signature.len()));
        }
        let (r, s) = (&signature[..length], limbs::from_le_bytes(&signature[length..]));
        let h = match self.prehash(key.curve(), message.by_ref(), scheme)? {
            Some(digest) => self.challenge(r, &key.point, Message::Bytes(&digest), scheme)?,
            None => self.challenge(r, &key.point, message, scheme)?,
        };
        if !limbs::is_below(&s, &subgroup.words) {
            return invalid("S is not below the order");
        }
        Ok(Claim { scalars: [s, subgroup.negative(&h)], divisor: None, expected: Expected::Encoded(r.to_vec()) })
    }

    /// The nonce for a message, or for its prehash. Entropy goes into the key's prefix.
    pub(super) fn nonce(self, key: &SecretKey, message: Message, scheme: &Scheme) -> Result<Words, Error> {
        let hedge = |entropy: [u8; 32]| self.hash(&[b"polyradix hedged EdDSA", &entropy], Message::Bytes(key.prefix()));
        let hedged = scheme.entropy()?.map(hedge).transpose()?;
        let prefix = hedged.as_ref().map_or(key.prefix(), |digest| &digest[..self.length()]);
        self.residue(key.curve(), &[&self.domain(scheme)?, prefix], message)
    }

    /// The signature with that nonce, which has the point R.
    pub(super) fn sign(
        self,
        key: &SecretKey,
        nonce: &Words,
        r: &Point,
        message: Message,
        scheme: &Scheme,
    ) -> Result<Vec<u8>, Error> {
        let (modular, mut signature) = (&key.curve().subgroup()?.modular, r.to_bytes()?);
        let h = self.challenge(&signature, key.point(), message, scheme)?;
        let s = modular.sum(nonce, &modular.product(&h, key.residue()));
        signature.extend(&s.map(u64::to_le_bytes).as_flattened()[..self.length()]);
        Ok(signature)
    }
}
