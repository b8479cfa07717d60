//! Hash functions by name.

use crate::Error;
use polyradix_engine::quoted;
use sha2::digest::DynDigest;
use std::{fmt, str::FromStr};

type Start = fn() -> Box<dyn DynDigest>;

fn start<D: DynDigest + Default + 'static>() -> Box<dyn DynDigest> {
    Box::<D>::default()
}

const HASHES: [(&str, Start); 12] = [
    ("sha256", start::<sha2::Sha256>),
    ("sha1", start::<sha1::Sha1>),
    ("sha224", start::<sha2::Sha224>),
    ("sha384", start::<sha2::Sha384>),
    ("sha512", start::<sha2::Sha512>),
    ("sha512-224", start::<sha2::Sha512_224>),
    ("sha512-256", start::<sha2::Sha512_256>),
    ("sha3-224", start::<sha3::Sha3_224>),
    ("sha3-256", start::<sha3::Sha3_256>),
    ("sha3-384", start::<sha3::Sha3_384>),
    ("sha3-512", start::<sha3::Sha3_512>),
    ("sm3", start::<sm3::Sm3>),
];

/// A hash function, parsed from OpenSSL's name for it, such as `sha384`, `SHA2-256` or `sha3-256`. The default is
/// `sha256`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hash(usize);

impl Hash {
    pub(super) fn name(self) -> &'static str {
        HASHES[self.0].0
    }

    pub(super) fn start(self) -> Box<dyn DynDigest> {
        HASHES[self.0].1()
    }
}

impl FromStr for Hash {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let key = |name: &str| name.trim().to_ascii_lowercase().replace("sha2-", "sha").replace(['-', '_', '/'], "");
        HASHES.iter().position(|(known, _)| key(known) == key(name)).map(Self).ok_or_else(|| {
            let names = HASHES.map(|(name, _)| name).join(", ");
            Error::Signature(format!("unknown hash {}; the hashes are {names}", quoted(name)))
        })
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Hash({self})")
    }
}
