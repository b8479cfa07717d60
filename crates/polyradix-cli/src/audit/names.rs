//! What the name of a column says. One that could change a verdict is never passed over.

use anyhow::{Result, ensure};
use polyradix::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Signature,
    Message,
    MessageHex,
    Digest,
    Algorithm,
    Hash,
    Curve,
    Key,
    Kid,
}

/// The names of each column that is used, without spaces or punctuation.
const USED: [(Role, &[&str]); 9] = [
    (Role::Signature, &["signature"]),
    (Role::Message, &["message"]),
    (Role::MessageHex, &["messagehex"]),
    (Role::Digest, &["digest"]),
    (Role::Algorithm, &["algorithm", "alg", "signaturealgorithm"]),
    (Role::Hash, &["hash", "hashalgorithm", "hashalg", "digestalgorithm"]),
    (Role::Curve, &["curve", "crv"]),
    (Role::Key, &["key", "publickey", "pubkey"]),
    (Role::Kid, &["kid", "keyid"]),
];

/// What in any other name speaks of a key, an option or the signed bytes: anywhere in it, as a word, or as all of it.
const TELLING_PARTS: [&str; 14] = [
    "key",
    "cert",
    "jwk",
    "algo",
    "hash",
    "digest",
    "curve",
    "context",
    "encoding",
    "armor",
    "scheme",
    "distid",
    "fingerprint",
    "thumbprint",
];
const TELLING_WORDS: [&str; 9] = ["kid", "pub", "pk", "vk", "alg", "crv", "ctx", "pem", "x5c"];
const TELLING_NAMES: [&str; 13] =
    ["x", "y", "qx", "qy", "r", "s", "v", "sig", "msg", "payload", "signer", "lows", "identifier"];

impl Role {
    pub fn name(self) -> &'static str {
        USED[self as usize].1[0]
    }
}

/// The role of a column, if it has one.
pub fn role(name: &str) -> Result<Option<Role>> {
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).collect();
    let joined = words.concat();
    if let Some((role, _)) = USED.iter().find(|(_, names)| names.contains(&joined.as_str())) {
        return Ok(Some(*role));
    }
    let is_telling = TELLING_PARTS.iter().any(|part| joined.contains(part))
        || words.iter().any(|word| TELLING_WORDS.contains(word))
        || TELLING_NAMES.contains(&joined.as_str());
    ensure!(
        !is_telling || is_note(name),
        "the column {} could change a verdict, and is not one of key, kid, algorithm, hash and curve; rename it, or \
         start its name with note to have it passed over",
        quoted(name)
    );
    Ok(None)
}

/// Whether the name itself says that the column has no bearing.
pub fn is_note(name: &str) -> bool {
    name.to_lowercase().starts_with("note")
}
