//! The keys of a file, by their identifiers.

use super::any::{AnyPublicKey, AnySecretKey};
use super::publish::{Members, listed};
use super::{TrustedCurves, bad, jwk};
use crate::{Error, PublicKey, SecretKey};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::quoted;

#[derive(Clone)]
pub struct Pair {
    pub public: AnyPublicKey,
    pub secret: Option<AnySecretKey>,
}

#[derive(Clone)]
pub struct Entry {
    pub id: Option<String>,
    /// The key, or why it is skipped.
    pub key: Result<Pair, Error>,
    /// The JSON of its public part, if it has one; or why that cannot be told from the rest.
    pub published: Result<Option<String>, Error>,
}

/// What the file was.
#[derive(Clone)]
pub enum Origin {
    Asn1,
    Key,
    /// With the public members that stand beside its keys.
    Set(Members),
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
    places: BTreeMap<String, Option<usize>>,
    /// The entries that are not skipped.
    usable: Vec<usize>,
    origin: Origin,
}

impl KeySet {
    pub(super) fn new(origin: Origin, entries: Vec<Entry>) -> Self {
        let mut places: BTreeMap<_, Option<usize>> = BTreeMap::new();
        for (i, entry) in entries.iter().enumerate() {
            let Some(id) = &entry.id else { continue };
            let place = places.entry(id.clone()).or_insert(Some(i));
            match (place.map(|known| &entries[known].key), &entry.key) {
                (Some(Ok(known)), Ok(new))
                    if known.public != new.public || known.public.usage() != new.public.usage() =>
                {
                    *place = None
                }
                (Some(Err(_) | Ok(Pair { secret: None, .. })), Ok(_)) => *place = Some(i),
                _ => {}
            }
        }
        Self { usable: (0..entries.len()).filter(|&i| entries[i].key.is_ok()).collect(), entries, places, origin }
    }

    pub(super) fn of_asn1(key: AnyPublicKey) -> Self {
        Self::new(
            Origin::Asn1,
            vec![Entry { id: None, key: Ok(Pair { public: key, secret: None }), published: Ok(None) }],
        )
    }

    /// The set with the keys on other curves skipped. A key that stands alone is an error instead.
    pub(super) fn within(mut self, trusted: TrustedCurves) -> Result<Self, Error> {
        for entry in &mut self.entries {
            match entry.key.as_ref().map(|pair| trusted.check(&pair.public)) {
                Ok(Err(error)) if matches!(self.origin, Origin::Set(_)) => entry.key = Err(error),
                Ok(Err(error)) => return Err(error),
                _ => {}
            }
        }
        Ok(Self::new(self.origin, self.entries))
    }

    /// Reads a JWK set of up to 16 MiB, public or private. Any other file with a public key is a set of one.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        Self::decode_within(file, TrustedCurves::Named)
    }

    /// The `kid` of each key that has one and is not skipped, in the file's order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.usable.iter().filter_map(|&i| self.entries[i].id.as_deref())
    }

    /// The key with this `kid`. It keeps to its `alg`, `use` and `key_ops`.
    pub fn public_key(&self, kid: &str) -> Result<&PublicKey, Error> {
        self.get(Some(kid))?.on_curve()
    }

    /// The private key with this `kid`.
    pub fn secret_key(&self, kid: &str) -> Result<&SecretKey, Error> {
        self.secret(Some(kid))?.on_curve()
    }

    /// The set to publish: all that is public in each key, a skipped one too. A symmetric key has no such part, and a
    /// key of an unknown type with unknown members is an error.
    pub fn to_json(&self) -> Result<String, Error> {
        let (keys, beside) = match &self.origin {
            Origin::Asn1 => (vec![self.public_json(None)?], String::new()),
            origin => {
                let keys = self.entries.iter().filter_map(|entry| entry.published.clone().transpose());
                let beside = match origin {
                    Origin::Set(members) if !members.is_empty() => format!(", {}", listed(members)),
                    _ => String::new(),
                };
                (keys.collect::<Result<_, _>>()?, beside)
            }
        };
        let lines: Vec<_> = keys.iter().map(|json| format!("\n  {json}")).collect();
        Ok(format!("{{\"keys\": [{}\n]{beside}}}", lines.join(",")))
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

    fn key(&self, kid: Option<&str>) -> Result<&Pair, Error> {
        let Entry { id, key, .. } = self.entry(kid)?;
        let name = || id.as_deref().map_or("the key".into(), |id| format!("the key {}", quoted(id)));
        key.as_ref().or_else(|cause| bad(format!("{} was skipped: {cause}", name())))
    }

    /// The public key of either kind with this `kid`, or without one the only key that is not skipped.
    pub fn get(&self, kid: Option<&str>) -> Result<&AnyPublicKey, Error> {
        Ok(&self.key(kid)?.public)
    }

    pub(crate) fn secret(&self, kid: Option<&str>) -> Result<&AnySecretKey, Error> {
        self.key(kid)?.secret.as_ref().map_or_else(|| bad("a private key is needed, and the JSON Web Key has no d"), Ok)
    }

    /// Whether the file was a JSON Web Key or a set of them, and not PEM or DER.
    pub fn is_json(&self) -> bool {
        !matches!(self.origin, Origin::Asn1)
    }

    /// All that is public in the key with this `kid`, as a JSON Web Key. Without a `kid`, a file that was a set stays one.
    pub fn public_json(&self, kid: Option<&str>) -> Result<String, Error> {
        if kid.is_none() && matches!(self.origin, Origin::Set(_)) {
            return self.to_json();
        }
        match self.entry(kid)?.published.clone()? {
            Some(json) => Ok(json),
            None => Ok(jwk::write(self.get(kid)?, None, Members::new())?.to_string()),
        }
    }
}

/// A set of one key, which has no `kid`.
impl From<PublicKey> for KeySet {
    fn from(key: PublicKey) -> Self {
        Self::of_asn1(AnyPublicKey::Curve(key))
    }
}

impl fmt::Debug for KeySet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "KeySet({} keys)", self.usable.len())
    }
}
