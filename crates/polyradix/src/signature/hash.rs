//! Hash functions by name.

use super::digester::SharedDigest;
use crate::Error;
use alloc::boxed::Box;
use alloc::format;
use core::{fmt, str::FromStr};
use hmac::{KeyInit, Mac, SimpleHmac};
use polyradix_engine::quoted;
use sha2::digest::Digest;
use sha2::digest::common::BlockSizeUser;

struct Functions {
    start: fn() -> Box<dyn SharedDigest>,
    hmac: fn(key: &[u8], parts: &[&[u8]], out: &mut [u8]),
}

const fn functions<D: Digest + BlockSizeUser + SharedDigest + 'static>() -> Functions {
    Functions {
        start: || Box::new(D::new()),
        hmac: |key, parts, out| {
            let mut mac = SimpleHmac::<D>::new_from_slice(key).expect("HMAC takes any key");
            parts.iter().for_each(|part| mac.update(part));
            out.copy_from_slice(mac.finalize().as_bytes());
        },
    }
}

static HASHES: [(&str, Functions); 13] = [
    ("sha256", functions::<sha2::Sha256>()),
    ("sha384", functions::<sha2::Sha384>()),
    ("sha512", functions::<sha2::Sha512>()),
    ("sm3", functions::<sm3::Sm3>()),
    ("sha1", functions::<sha1::Sha1>()),
    ("sha224", functions::<sha2::Sha224>()),
    ("sha512-224", functions::<sha2::Sha512_224>()),
    ("sha512-256", functions::<sha2::Sha512_256>()),
    ("sha3-224", functions::<sha3::Sha3_224>()),
    ("sha3-256", functions::<sha3::Sha3_256>()),
    ("sha3-384", functions::<sha3::Sha3_384>()),
    ("sha3-512", functions::<sha3::Sha3_512>()),
    ("keccak256", functions::<sha3::Keccak256>()),
];

/// A hash function, parsed from OpenSSL's name for it, such as `sha384`, `SHA2-256` or `sha3-256`; or `keccak256`, which Ethereum
/// uses. The default is `sha256`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hash(usize);

impl Hash {
    pub(super) const SHA256: Self = Self(0);
    pub(super) const SHA384: Self = Self(1);
    pub(super) const SHA512: Self = Self(2);
    pub(super) const SM3: Self = Self(3);
    const KECCAK256: Self = Self(12);

    /// The hash in the HMAC of RFC 6979. Ethereum's libraries keep to SHA-256 for a digest of Keccak.
    pub(super) fn for_nonces(self) -> Self {
        if self == Self::KECCAK256 { Self::SHA256 } else { self }
    }

    pub(super) fn name(self) -> &'static str {
        HASHES[self.0].0
    }

    pub(super) fn start(self) -> Box<dyn SharedDigest> {
        (HASHES[self.0].1.start)()
    }

    /// Fills `out`, which is as long as a digest, with the HMAC of the `parts`.
    pub(super) fn hmac(self, key: &[u8], parts: &[&[u8]], out: &mut [u8]) {
        (HASHES[self.0].1.hmac)(key, parts, out);
    }
}

impl FromStr for Hash {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let key = |name: &str| name.trim().to_ascii_lowercase().replace("sha2-", "sha").replace(['-', '_', '/'], "");
        HASHES.iter().position(|(known, _)| key(known) == key(name)).map(Self).ok_or_else(|| {
            let names = HASHES.each_ref().map(|(name, _)| *name).join(", ");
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
