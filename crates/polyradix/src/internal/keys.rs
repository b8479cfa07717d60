//! The part for keys and signatures.

use crate::keys::file;
use alloc::string::String;

use crate::{Algorithm, Curve, Error, KeySet, PublicKey, Scheme, SecretKey, XdhSecretKey};
use polyradix_engine::kernels::Cpu;

pub use file::{AnyPublic, AnySecret, SET_LIMIT, Trusted, public_keys, secret_key};

/// The key with this identifier, or else the only one.
pub fn public_key<'s>(set: &'s KeySet, kid: Option<&str>) -> Result<&'s AnyPublic, Error> {
    set.public(kid)
}

/// Whether the keys came from JSON.
pub fn is_web(set: &KeySet) -> bool {
    set.is_web()
}

/// The public JSON of one key of a set, or of the whole file.
pub fn published(set: &KeySet, kid: Option<&str>) -> Result<String, Error> {
    set.published(kid)
}

/// Whether a key has its table.
pub fn is_prepared(key: &PublicKey) -> bool {
    key.table.is_some()
}

/// The curve of an algorithm whose key has about this many bytes.
pub fn curve_of(algorithm: Algorithm, bytes: usize) -> Option<Curve> {
    Curve::named(if bytes < 57 { algorithm.curves().first() } else { algorithm.curves().last() }?).ok()
}

/// Nothing, if the key signs under these options.
pub fn check_scheme(scheme: &Scheme, key: &SecretKey) -> Result<(), Error> {
    key.check_scheme(scheme)
}

/// The same key on other kernels, and the name of those.
pub fn xdh_with_cpu(key: &XdhSecretKey, cpu: Cpu) -> (XdhSecretKey, &'static str) {
    key.with_cpu(cpu)
}

/// The key with these bytes, on the kernels of another.
pub fn xdh_like(other: &XdhSecretKey, bytes: &[u8]) -> Result<XdhSecretKey, Error> {
    other.sibling(bytes)
}

/// For a prepared key: a number that its clones share, and the most bytes in its table.
pub fn prepared_table(key: &PublicKey) -> Option<(usize, usize)> {
    key.table.as_ref().map(|table| (alloc::sync::Arc::as_ptr(table).addr(), key.curve().table_budget()))
}
