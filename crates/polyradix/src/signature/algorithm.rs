//! Standards by name.

use super::{Encoding, Hash, malformed};
use crate::{Curve, Error};
use alloc::format;
use core::{fmt, str::FromStr};
use polyradix_engine::quoted;

/// A standard, which fixes a signature's curve, hash, encoding and identifier. It is parsed from its name, in any
/// letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `ES256`: ECDSA on P-256 with SHA-256, as r‖s.
    Es256,
    /// `ES384`: ECDSA on P-384 with SHA-384, as r‖s.
    Es384,
    /// `ES512`: ECDSA on P-521 with SHA-512, as r‖s.
    Es512,
    /// `ES256K`: ECDSA on secp256k1 with SHA-256, as r‖s.
    Es256K,
    /// `EdDSA`: pure EdDSA on either of its curves.
    EdDsa,
    /// `Ed25519`: the same on that curve alone.
    Ed25519,
    /// `Ed448`: the same on that curve alone.
    Ed448,
    /// `SM2`: the SM2 signature, with SM3 and the identifier `1234567812345678`.
    Sm2,
    /// `BIP340`: Bitcoin's Schnorr signature, on secp256k1.
    Bip340,
}

/// Each algorithm in the order of its declaration, with its name and its curves.
const ALL: [(Algorithm, &str, &[&str]); 9] = [
    (Algorithm::Es256, "ES256", &["P-256"]),
    (Algorithm::Es384, "ES384", &["P-384"]),
    (Algorithm::Es512, "ES512", &["P-521"]),
    (Algorithm::Es256K, "ES256K", &["secp256k1"]),
    (Algorithm::EdDsa, "EdDSA", &["Ed25519", "Ed448"]),
    (Algorithm::Ed25519, "Ed25519", &["Ed25519"]),
    (Algorithm::Ed448, "Ed448", &["Ed448"]),
    (Algorithm::Sm2, "SM2", &["SM2"]),
    (Algorithm::Bip340, "BIP340", &["secp256k1"]),
];

impl Algorithm {
    /// The names of the curves that it is defined on, the smallest first.
    pub fn curves(self) -> &'static [&'static str] {
        ALL[self as usize].2
    }

    /// Whether the two mean one signature on a key that suits both.
    pub(crate) fn is_same_as(self, other: Self) -> bool {
        let is_edwards = |algorithm| matches!(algorithm, Self::Ed25519 | Self::Ed448);
        self == other || (self == Self::EdDsa && is_edwards(other)) || (other == Self::EdDsa && is_edwards(self))
    }

    /// Nothing, if it is defined on this curve.
    pub(super) fn check(self, curve: &Curve) -> Result<(), Error> {
        // A custom curve may have borrowed a name, but has no object identifier.
        if curve.oid().is_some() && self.curves().contains(&curve.name()) {
            return Ok(());
        }
        let kind =
            if curve.oid().is_none() && self.curves().contains(&curve.name()) { "a custom curve named " } else { "" };
        malformed(format!(
            "{self} needs a key on {}, and this one is on {kind}{}",
            self.curves().join(" or "),
            curve.name()
        ))
    }

    /// The hash of the message, where that is a choice.
    pub(super) fn hash(self) -> Option<Hash> {
        match self {
            Self::Es256 | Self::Es256K => Some(Hash::SHA256),
            Self::Es384 => Some(Hash::SHA384),
            Self::Es512 => Some(Hash::SHA512),
            Self::Sm2 => Some(Hash::SM3),
            Self::EdDsa | Self::Ed25519 | Self::Ed448 | Self::Bip340 => None,
        }
    }

    pub(super) fn encoding(self) -> Encoding {
        if self == Self::Sm2 { Encoding::Any } else { Encoding::Raw }
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let bare = name.trim().replace('-', "");
        ALL.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(&bare)).map(|entry| entry.0).ok_or_else(|| {
            let names = ALL.map(|(_, name, _)| name).join(", ");
            Error::Signature(format!("unknown algorithm {}; the algorithms are {names}", quoted(name)))
        })
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(ALL[*self as usize].1)
    }
}
