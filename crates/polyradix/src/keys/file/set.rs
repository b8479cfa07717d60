//! The keys of a file, by their identifiers.

use super::any::{AnyPublic, AnySecret};
use super::{Trusted, bad, jwk};
use crate::{Error, PublicKey, SecretKey};
use polyradix_engine::quoted;
use std::collections::HashMap;
use std::fmt;

/// One member of a set.
#[derive(Clone)]
pub struct Entry {
    pub id: Option<String>,
    /// Its `alg`.
    pub algorithm: Option<String>,
    /// The key, or why it is skipped.
    pub key: Result<(AnyPublic, Option<AnySecret>), Error>,
}

impl Entry {
    fn to_json(&self, public: &AnyPublic) -> Result<String, Error> {
        Ok(jwk::write(public, None, &[("kid", self.id.as_deref()), ("alg", self.algorithm.as_deref())])?.to_string())
    }
}

/// What the file was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Asn1,
    Key,
    Set,
}

/// A JWK set. A key that cannot be used here, such as one for RSA, is skipped, and asking for it gives the reason.
///
/// ```
/// use polyradix::{Curve, KeySet, SecretKey};
///
/// let key = SecretKey::generate(&Curve::named("P-256")?)?.public_key();
/// let text = format!(r#"{{"keys": [{{"kty": "RSA", "kid": "old"}}, {}]}}"#, key.to_jwk(Some("new"))?);
/// let set = KeySet::decode(text.as_bytes())?;
/// assert_eq!(set.public_key("new")?, &key);
/// assert!(set.public_key("old").unwrap_err().to_string().contains("RSA"));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct KeySet {
    entries: Vec<Entry>,
    /// The entry for each identifier, unless different keys have it.
    places: HashMap<String, Option<usize>>,
    /// The entries that are not skipped.
    usable: Vec<usize>,
    origin: Origin,
}

impl KeySet {
    pub(super) fn new(origin: Origin, entries: Vec<Entry>) -> Self {
        let mut places: HashMap<_, Option<usize>> = HashMap::new();
        for (i, entry) in entries.iter().enumerate() {
            let Some(id) = &entry.id else { continue };
            let place = places.entry(id.clone()).or_insert(Some(i));
            match (place.map(|known| &entries[known].key), &entry.key) {
                (Some(Ok(known)), Ok(new)) if known.0 != new.0 => *place = None,
                (Some(Err(_) | Ok((_, None))), Ok(_)) => *place = Some(i),
                _ => {}
            }
        }
        Self { usable: (0..entries.len()).filter(|&i| entries[i].key.is_ok()).collect(), entries, places, origin }
    }

    pub(super) fn of_asn1(key: AnyPublic) -> Self {
        Self::new(Origin::Asn1, vec![Entry { id: None, algorithm: None, key: Ok((key, None)) }])
    }

    /// The set with the keys on other curves skipped. A key that stands alone is an error instead.
    pub(super) fn within(mut self, trusted: Trusted) -> Result<Self, Error> {
        for entry in &mut self.entries {
            match entry.key.as_ref().map(|(public, _)| trusted.check(public)) {
                Ok(Err(error)) if self.origin == Origin::Set => entry.key = Err(error),
                Ok(Err(error)) => return Err(error),
                _ => {}
            }
        }
        Ok(Self::new(self.origin, self.entries))
    }

    /// Reads a JWK set of up to 16 MiB, public or private. Any other file with a public key is a set of one.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        super::public_keys(file, Trusted::Named)
    }

    /// The `kid` of each key that has one and is not skipped, in the file's order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.usable.iter().filter_map(|&i| self.entries[i].id.as_deref())
    }

    /// The key with this `kid`. Its `use` and `key_ops` are not looked at.
    pub fn public_key(&self, kid: &str) -> Result<&PublicKey, Error> {
        self.public(Some(kid))?.on_curve()
    }

    /// The private key with this `kid`.
    pub fn secret_key(&self, kid: &str) -> Result<&SecretKey, Error> {
        self.secret(Some(kid))?.on_curve()
    }

    /// The set to publish: the public part of each key that is not skipped, with its `kid` and `alg`.
    pub fn to_json(&self) -> Result<String, Error> {
        let line = |entry: &Entry| Some(entry.to_json(&entry.key.as_ref().ok()?.0).map(|json| format!("\n  {json}")));
        let lines: Vec<_> = self.entries.iter().filter_map(line).collect::<Result<_, _>>()?;
        Ok(format!("{{\"keys\": [{}\n]}}", lines.join(",")))
    }

    /// The entry with this identifier, or else the only one that is not skipped.
    fn entry(&self, kid: Option<&str>) -> Result<&Entry, Error> {
        let Some(kid) = kid else {
            return match (&self.usable[..], self.entries.first()) {
                (&[only], _) => Ok(&self.entries[only]),
                ([], Some(skipped)) => Ok(skipped),
                ([], None) => bad("the JWK set is empty"),
                (several, _) => {
                    let example = self.ids().next().map_or(String::new(), |id| format!(", such as {}", quoted(id)));
                    bad(format!("the JWK set has {} keys; name one by its kid{example}", several.len()))
                }
            };
        };
        match self.places.get(kid) {
            Some(&Some(place)) => Ok(&self.entries[place]),
            Some(None) => bad(format!("different keys have the kid {}", quoted(kid))),
            None => bad(format!("no key has the kid {}", quoted(kid))),
        }
    }

    fn key(&self, kid: Option<&str>) -> Result<&(AnyPublic, Option<AnySecret>), Error> {
        let Entry { id, key, .. } = self.entry(kid)?;
        let name = || id.as_deref().map_or("the key".into(), |id| format!("the key {}", quoted(id)));
        key.as_ref().or_else(|cause| bad(format!("{} was skipped: {cause}", name())))
    }

    pub(crate) fn public(&self, kid: Option<&str>) -> Result<&AnyPublic, Error> {
        Ok(&self.key(kid)?.0)
    }

    pub(crate) fn secret(&self, kid: Option<&str>) -> Result<&AnySecret, Error> {
        self.key(kid)?.1.as_ref().map_or_else(|| bad("a private key is needed, and the JSON Web Key has no d"), Ok)
    }

    /// The `alg` of a key.
    pub(crate) fn algorithm(&self, kid: Option<&str>) -> Option<&str> {
        self.entry(kid).ok()?.algorithm.as_deref()
    }

    pub(crate) fn is_web(&self) -> bool {
        self.origin != Origin::Asn1
    }

    /// The public JSON of one key, or of the whole file.
    pub(crate) fn published(&self, kid: Option<&str>) -> Result<String, Error> {
        if kid.is_none() && self.origin == Origin::Set {
            return self.to_json();
        }
        self.key(kid).and_then(|(public, _)| self.entry(kid)?.to_json(public))
    }
}

/// A set of one key, which has no `kid`.
impl From<PublicKey> for KeySet {
    fn from(key: PublicKey) -> Self {
        Self::of_asn1(AnyPublic::Curve(key))
    }
}

impl fmt::Debug for KeySet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "KeySet({} keys)", self.usable.len())
    }
}
