//! What a failed verification assumed. A signature made under other options looks just like a forged one.

use super::eddsa::Edwards;
use super::scheme::{Kind, SM2, SM2_IDENTIFIER};
use super::{Hash, Scheme};
use crate::{Error, PublicKey};
use polyradix_engine::quoted;

/// A context or an identifier.
fn shown(noun: &str, bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok("") => format!("an empty {noun}"),
        Ok(text) => format!("the {noun} {}", quoted(text)),
        Err(_) => format!("the {noun} {} in hex", quoted(&base16ct::lower::encode_string(bytes))),
    }
}

fn eddsa(edwards: Edwards, name: &str, scheme: &Scheme) -> String {
    let variant = match edwards {
        _ if scheme.prehash => "ph",
        Edwards::Ed25519 if !scheme.context().is_empty() => "ctx",
        _ => "",
    };
    let hash = if edwards == Edwards::Ed25519 { "sha512" } else { "shake256" };
    format!("{name}{variant} with {hash} and {}", shown("context", scheme.context()))
}

fn weierstrass(kind: Kind, key: &PublicKey, scheme: &Scheme) -> String {
    let (curve, hash) = (key.curve(), scheme.hash());
    let standard = format!("the standard's identifier is {SM2_IDENTIFIER}");
    if kind == Kind::Sm2 {
        let identifier = match shown("identifier", scheme.context()) {
            _ if scheme.digest_given => "no identifier, which the digest must include".into(),
            identifier if scheme.context() == SM2_IDENTIFIER.as_bytes() => identifier,
            identifier => format!("{identifier} ({standard})"),
        };
        return format!("the SM2 signature on SM2 with sm3 and {identifier}");
    }
    let hash = match hash {
        Some(hash) => hash.to_string(),
        None if scheme.digest_given => "no hash of its own".into(),
        None => format!("the default hash, {}", Hash::default()),
    };
    let sm2 = format!(", and no identifier (the hash sm3 selects the SM2 signature, and {standard})");
    format!("ECDSA on {} with {hash}{}", curve.name(), if curve.oid() == Some(SM2) { &sm2 } else { "" })
}

fn position([place, count]: [usize; 2]) -> String {
    let word = |words: [&str; 5], n: usize| words.get(n - 1).map(|word| word.to_string());
    let ordinal = word(["the first", "the second", "the third", "the fourth", "the fifth"], place);
    let cardinal = word(["one", "two", "three", "four", "five"], count);
    format!("{} of {}", ordinal.unwrap_or(format!("number {place}")), cardinal.unwrap_or(count.to_string()))
}

/// `error`, with what was assumed if it is a failed verification. Only a `message` that is a digest is looked at.
pub(super) fn stated(error: Error, key: &PublicKey, message: &[u8], scheme: &Scheme) -> Error {
    let Error::Invalid(reason) = error else { return error };
    let checked = match scheme.kind(key.curve()) {
        Ok(Kind::EdDsa(edwards)) => eddsa(edwards, key.curve().name(), scheme),
        Ok(Kind::Bip340) => "BIP340, which takes the message as it is".into(),
        Ok(kind) => weierstrass(kind, key, scheme),
        Err(error) => return error,
    };
    let mut clauses = vec![reason, format!("it was checked as {checked}")];
    if scheme.digest_given {
        clauses.push(format!("the message was taken as a digest of {} bytes", message.len()));
    }
    clauses.extend(key.position.map(|at| format!("{} keys in the key file was used", position(at))));
    Error::Invalid(clauses.join("; "))
}
