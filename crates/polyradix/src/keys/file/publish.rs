//! Which members of a JSON Web Key may be published.

use super::bad;
use super::json::{Maybe, Object, PRIVATE, Text};
use crate::Error;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use polyradix_engine::quoted;
use serde_json::Value;

/// Names with their values, in the order of the file.
pub type Members = Vec<(String, Value)>;

/// The types whose private members are known.
const KNOWN_TYPES: [&str; 6] = ["EC", "OKP", "RSA", "AKP", "EC-HSM", "RSA-HSM"];
/// The members that IANA's registry has as public.
const PUBLIC: [&str; 20] = [
    "kty", "use", "key_ops", "alg", "kid", "x5u", "x5c", "x5t", "x5t#S256", "crv", "x", "y", "n", "e", "pub", "ext",
    "iat", "nbf", "exp", "revoked",
];
/// What is found in the name of an application's own member that holds a secret.
const SECRET_WORDS: [&str; 5] = ["priv", "secret", "seed", "pass", "mnemonic"];

fn is_secret_name(name: &str) -> bool {
    let name = name.to_lowercase();
    PRIVATE.contains(&name.as_str()) || SECRET_WORDS.iter().any(|word| name.contains(word))
}

/// Whether a member that no standard defines has a private key anywhere in it.
fn holds_secret(value: &Value, owner: &Object) -> bool {
    let repeats = |text: &str| {
        owner
            .private
            .iter()
            .any(|(_, own)| matches!(own, Maybe::Is(Text(own)) if !own.is_empty() && text.contains(&**own)))
    };
    match value {
        Value::String(text) => text.contains("PRIVATE KEY") || repeats(text),
        Value::Array(items) => items.iter().any(|item| holds_secret(item, owner)),
        Value::Object(members) => members.iter().any(|(name, item)| is_secret_name(name) || holds_secret(item, owner)),
        _ => false,
    }
}

pub fn public_members(object: &Object) -> Members {
    let is_public = |(name, value): &&(String, Value)| {
        PUBLIC.contains(&name.as_str()) || !(is_secret_name(name) || holds_secret(value, object))
    };
    object.others.iter().filter(is_public).cloned().collect()
}

/// The public part of a key that we cannot use. A symmetric key has none.
pub fn foreign(object: &Object) -> Result<Option<Members>, Error> {
    let (kind, members) = (object.text("kty").ok().flatten(), public_members(object));
    let unregistered = members.iter().find(|(name, _)| !PUBLIC.contains(&name.as_str()));
    match (kind, unregistered) {
        (Some(kind), _) if kind.starts_with("oct") => Ok(None),
        (_, Some((name, _))) if kind.is_none_or(|kind| !KNOWN_TYPES.contains(&kind)) => bad(format!(
            "the set has a key of an unknown type, so nothing tells whether its member {} may be published",
            quoted(name)
        )),
        _ => Ok(Some(members)),
    }
}

/// Members as JSON, without braces.
pub fn listed(members: &[(String, Value)]) -> String {
    let texts: Vec<_> = members.iter().map(|(name, value)| format!("{}:{value}", Value::from(name.as_str()))).collect();
    texts.join(",")
}
