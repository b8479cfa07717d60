//! A key of either family, as a file may hold it.

use super::bad;
use crate::keys::Usage;
use crate::{Error, PublicKey, SecretKey, XdhPublicKey, XdhSecretKey};
use alloc::format;

/// Whichever kind of public key a file holds, from [`KeySet::get`](crate::KeySet::get).
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant)]
#[non_exhaustive]
pub enum AnyPublicKey {
    /// A point of a curve.
    Curve(PublicKey),
    /// A key of X25519 or X448.
    Xdh(XdhPublicKey),
}

/// Whichever kind of private key a file holds, from [`AnySecretKey::decode`]. It is never printed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnySecretKey {
    /// A key on a curve.
    Curve(SecretKey),
    /// A key of X25519 or X448.
    Xdh(XdhSecretKey),
}

fn only_agrees<T>(function: crate::Xdh) -> Result<T, Error> {
    bad(format!("the key is for {function}, which has no signatures and has key types of its own"))
}

fn is_on_curve<T>(curve: &crate::Curve) -> Result<T, Error> {
    bad(format!("the key is on the curve {}, and not for X25519 or X448", curve.name()))
}

impl AnyPublicKey {
    pub(super) fn usage(&self) -> &Usage {
        match self {
            Self::Curve(key) => &key.usage,
            Self::Xdh(key) => &key.usage,
        }
    }

    /// The key, unless it is for X25519 or X448.
    pub fn on_curve(&self) -> Result<&PublicKey, Error> {
        match self {
            Self::Curve(key) => Ok(key),
            Self::Xdh(key) => only_agrees(key.function()),
        }
    }

    /// The key, if it is for X25519 or X448.
    pub fn xdh(&self) -> Result<&XdhPublicKey, Error> {
        match self {
            Self::Curve(key) => is_on_curve(key.curve()),
            Self::Xdh(key) => Ok(key),
        }
    }
}

impl AnySecretKey {
    pub(super) fn usage(&self) -> &Usage {
        match self {
            Self::Curve(key) => key.usage(),
            Self::Xdh(key) => &key.usage,
        }
    }

    /// The key, unless it is for X25519 or X448.
    pub fn on_curve(&self) -> Result<&SecretKey, Error> {
        match self {
            Self::Curve(key) => Ok(key),
            Self::Xdh(key) => only_agrees(key.function()),
        }
    }

    /// The key, if it is for X25519 or X448.
    pub fn xdh(&self) -> Result<&XdhSecretKey, Error> {
        match self {
            Self::Curve(key) => is_on_curve(key.curve()),
            Self::Xdh(key) => Ok(key),
        }
    }

    /// The public key.
    pub fn public_key(&self) -> AnyPublicKey {
        match self {
            Self::Curve(key) => AnyPublicKey::Curve(key.public_key()),
            Self::Xdh(key) => AnyPublicKey::Xdh(key.public_key()),
        }
    }
}
