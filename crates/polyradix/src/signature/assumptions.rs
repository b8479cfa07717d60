//! What a failed verification assumed. A signature made under other options looks just like a forged one.

use super::eddsa::Edwards;
use super::message::Message;
use super::scheme::{Kind, SM2, SM2_IDENTIFIER};
use super::{Hash, Scheme};
use crate::keys::Position;
use crate::text::Advice;
use crate::{Curve, Error, PublicKey};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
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

fn sm2(scheme: &Scheme) -> String {
    let identifier = match shown("identifier", scheme.sm2_identifier()) {
        _ if scheme.digest_given => "no identifier, which the digest must include".into(),
        identifier if scheme.context.is_none() => format!("{identifier} (that of OpenSSL 3.0 is empty)"),
        identifier if scheme.context() == SM2_IDENTIFIER.as_bytes() => identifier,
        identifier => format!("{identifier} (the standard's identifier is {SM2_IDENTIFIER})"),
    };
    format!("the SM2 signature on SM2 with sm3 and {identifier}")
}

fn ecdsa(curve: &Curve, scheme: &Scheme) -> String {
    let hash = match scheme.hash(Kind::Ecdsa) {
        Some(hash) => hash.to_string(),
        None if scheme.digest_given => "no hash of its own".into(),
        None => format!("the default hash, {}", Hash::default()),
    };
    let sm2 = if curve.oid() == Some(SM2) { " (without a hash, it is the SM2 signature)" } else { "" };
    format!("ECDSA on {} with {hash}{sm2}", curve.name())
}

/// The other default that an SM2 signature was made under, if it holds under one.
fn other_sm2_default(key: &PublicKey, message: &[u8], signature: &[u8], scheme: &Scheme) -> Option<Advice> {
    let others = [
        (scheme.clone().with_context(b""), Advice::AskForNoIdentifier),
        (scheme.clone().with_hash(Hash::SHA256), Advice::AskForEcdsa),
    ];
    let holds =
        |other: &Scheme| key.claim(Message::Bytes(message), signature, other).and_then(|claim| claim.settle(key));
    others.into_iter().find(|(other, _)| holds(other).is_ok()).map(|(_, advice)| advice)
}

fn position(Position { place, count }: Position) -> String {
    let word = |words: [&str; 5], n: usize| words.get(n - 1).map(|word| word.to_string());
    let ordinal = word(["the first", "the second", "the third", "the fourth", "the fifth"], place);
    let cardinal = word(["one", "two", "three", "four", "five"], count);
    format!("{} of {}", ordinal.unwrap_or(format!("number {place}")), cardinal.unwrap_or(count.to_string()))
}

/// `error`, with what was assumed if it is a failed verification. The message of a long stream is not at hand.
pub(super) fn stated(
    error: Error,
    key: &PublicKey,
    message: Option<&[u8]>,
    signature: &[u8],
    scheme: &Scheme,
) -> Error {
    let Error::Invalid(reason) = error else { return error };
    let kind = match scheme.kind(key.curve()) {
        Ok(kind) => kind,
        Err(error) => return error,
    };
    let checked = match kind {
        Kind::EdDsa(edwards) => eddsa(edwards, key.curve().name(), scheme),
        Kind::Bip340 => "BIP340, which takes the message as it is".into(),
        Kind::Sm2 => sm2(scheme),
        Kind::Ecdsa => ecdsa(key.curve(), scheme),
    };
    let mut clauses = vec![reason, format!("it was checked as {checked}")];
    match message {
        Some(digest) if scheme.digest_given => {
            clauses.push(format!("the message was taken as a digest of {} bytes", digest.len()));
        }
        Some(message) if kind == Kind::Sm2 && scheme.context.is_none() => {
            clauses.extend(other_sm2_default(key, message, signature, scheme).map(|advice| advice.to_string()));
        }
        _ => {}
    }
    clauses.extend(key.position.map(|at| format!("{} keys in the key file was used", position(at))));
    Error::Invalid(clauses.join("; "))
}
