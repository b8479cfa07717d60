//! A key of either family, as a file may hold it.

use super::bad;
use crate::keys::Usage;
use crate::{Error, PublicKey, SecretKey, XdhPublicKey, XdhSecretKey};
use alloc::format;

/// A public key.
#[derive(Clone, PartialEq, Eq)]
#[allow(missing_docs, clippy::large_enum_variant)]
pub enum AnyPublic {
    Curve(PublicKey),
    Xdh(XdhPublicKey),
}

/// A private key.
#[derive(Clone)]
#[allow(missing_docs)]
pub enum AnySecret {
    Curve(SecretKey),
    Xdh(XdhSecretKey),
}

fn only_agrees<T>(function: crate::Xdh) -> Result<T, Error> {
    bad(format!("the key is for {function}, which has no signatures and has key types of its own"))
}

fn is_on_curve<T>(curve: &crate::Curve) -> Result<T, Error> {
    bad(format!("the key is on the curve {}, and not for X25519 or X448", curve.name()))
}

impl AnyPublic {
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

    /// The key, if it is.
    pub fn xdh(&self) -> Result<&XdhPublicKey, Error> {
        match self {
            Self::Curve(key) => is_on_curve(key.curve()),
            Self::Xdh(key) => Ok(key),
        }
    }
}

impl AnySecret {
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

    /// The key, if it is.
    pub fn xdh(&self) -> Result<&XdhSecretKey, Error> {
        match self {
            Self::Curve(key) => is_on_curve(key.curve()),
            Self::Xdh(key) => Ok(key),
        }
    }

    /// The public key.
    pub fn public_key(&self) -> AnyPublic {
        match self {
            Self::Curve(key) => AnyPublic::Curve(key.public_key()),
            Self::Xdh(key) => AnyPublic::Xdh(key.public_key()),
        }
    }
}
