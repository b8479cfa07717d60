//! A key as OpenSSL has one: any of its parts may still be missing.

use crate::abi::Selection;
use crate::curves::{Family, Group};
use crate::host::{Host, Outcome, refuse};
use polyradix::{AnyPublicKey, AnySecretKey, Curve, PublicKey, SecretKey, XdhPublicKey, XdhSecretKey};

/// How a key on a Weierstrass curve is to be written and used.
#[derive(Clone, Copy)]
pub struct Options {
    pub encoding: &'static str,
    pub point_format: &'static str,
    pub group_check: &'static str,
    pub includes_public: bool,
    pub uses_cofactor: bool,
}

#[derive(Clone)]
pub struct Key {
    pub host: &'static Host,
    pub family: Family,
    /// X25519 and X448 have none.
    pub group: Option<Group>,
    pub secret: Option<AnySecretKey>,
    /// That which was given, or else that of the private key.
    pub public: Option<AnyPublicKey>,
    pub options: Options,
}

impl Key {
    pub fn new(host: &'static Host, family: Family) -> Outcome<Self> {
        let options = Options {
            encoding: "named_curve",
            point_format: "uncompressed",
            group_check: "default",
            includes_public: true,
            uses_cofactor: false,
        };
        Ok(Self { host, family, group: Group::of(family)?, secret: None, public: None, options })
    }

    pub fn curve(&self) -> Outcome<&Curve> {
        self.group.as_ref().map_or_else(|| refuse("the key has no curve"), |group| Ok(&group.curve))
    }

    /// What the log calls its curve.
    pub fn name(&self) -> &str {
        self.group.as_ref().map_or(self.family.name(), |group| group.curve.name())
    }

    pub fn secret(&self) -> Outcome<&AnySecretKey> {
        self.secret.as_ref().map_or_else(|| refuse("the key has no private part"), Ok)
    }

    pub fn public(&self) -> Outcome<&AnyPublicKey> {
        self.public.as_ref().map_or_else(|| refuse("the key has no public part"), Ok)
    }

    pub fn order_bits(&self) -> Option<usize> {
        Some(self.group.as_ref()?.curve.order()?.bits())
    }

    /// The most bytes in a signature, or for X25519 and X448 in a shared secret.
    pub fn max_size(&self) -> Option<usize> {
        let with_header = |length: usize| length + if length < 128 { 2 } else { 3 };
        Some(match self.family {
            Family::Ec | Family::Sm2 => with_header(2 * with_header(self.order_bits()? / 8 + 1)),
            Family::X25519 => 32,
            Family::X448 => 56,
            Family::Ed25519 => 64,
            Family::Ed448 => 114,
        })
    }

    /// The point is validated in full.
    pub fn set_public(&mut self, bytes: &[u8]) -> Outcome {
        self.public = Some(match self.family.xdh() {
            Some(function) => AnyPublicKey::Xdh(XdhPublicKey::from_bytes(function, bytes)?),
            None => AnyPublicKey::Curve(PublicKey::from_bytes(self.curve()?, bytes)?),
        });
        Ok(())
    }

    pub fn set_secret(&mut self, bytes: &[u8]) -> Outcome {
        let secret = match self.family.xdh() {
            Some(function) => AnySecretKey::Xdh(XdhSecretKey::from_bytes(function, bytes)?),
            None => AnySecretKey::Curve(SecretKey::from_bytes(self.curve()?, bytes)?),
        };
        // The library also takes a seed with its public key after it.
        if !self.family.is_weierstrass() && secret.to_bytes().len() != bytes.len() {
            return refuse(format!("a private key of {} does not have {} bytes", self.family.name(), bytes.len()));
        }
        self.public.get_or_insert_with(|| secret.public_key());
        self.secret = Some(secret);
        Ok(())
    }

    pub fn generate(&mut self) -> Outcome {
        let secret = match self.family.xdh() {
            Some(function) => AnySecretKey::Xdh(XdhSecretKey::generate(function)?),
            None => AnySecretKey::Curve(SecretKey::generate(self.curve()?)?),
        };
        (self.public, self.secret) = (Some(secret.public_key()), Some(secret));
        self.host.note("generate", self.name());
        Ok(())
    }

    pub fn has(&self, selection: Selection) -> bool {
        let has_domain = self.group.is_some() || self.family != Family::Ec;
        let parts = [
            (Selection::PRIVATE, self.secret.is_some()),
            (Selection::PUBLIC, self.public.is_some()),
            (Selection::DOMAIN, has_domain),
        ];
        parts.iter().all(|&(part, is_there)| is_there || !selection.has_any(part))
    }

    pub fn has_group_of(&self, other: &Self) -> bool {
        self.family == other.family
            && self.group.as_ref().map(|group| group.name) == other.group.as_ref().map(|group| group.name)
    }

    /// Equal public keys stand for equal private ones.
    pub fn matches(&self, other: &Self, selection: Selection) -> bool {
        let has_same_key = self.public.is_some() && self.public == other.public;
        (self.has_group_of(other) || !selection.has_any(Selection::DOMAIN))
            && (has_same_key || !selection.has_any(Selection::PAIR))
    }

    /// Each part was validated when it came. What is left is whether the two belong together.
    pub fn validate(&self, selection: Selection) -> Outcome {
        if !self.has(selection) {
            return refuse("the key lacks a part that is to be checked");
        }
        if selection.0 & Selection::PAIR == Selection::PAIR && self.secret()?.public_key() != *self.public()? {
            return refuse("the private key does not match the public one");
        }
        Ok(())
    }

    /// A copy of the parts that are selected.
    pub fn only(&self, selection: Selection) -> Self {
        let secret = self.secret.clone().filter(|_| selection.has_any(Selection::PRIVATE));
        Self { secret, public: self.public.clone().filter(|_| selection.has_any(Selection::PAIR)), ..self.clone() }
    }
}
