//! Compact JWS tokens (RFC 7515), one to a line.

use super::Rules;
use super::keys::Known;
use super::row::{Refusal, Row, Verdict};
use crate::batch::Record;
use anyhow::{Context, Result, ensure};
use base64ct::{Base64UrlUnpadded, Encoding};
use polyradix::Algorithm;
use polyradix::text::quoted;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// What stands between a token's header, payload and signature.
pub const SEPARATOR: u8 = b'.';
/// The names in JOSE's registry that we have, whose letter case counts.
const OURS: [&str; 7] = ["ES256", "ES384", "ES512", "ES256K", "EdDSA", "Ed25519", "Ed448"];

/// A key that a header brings or points to is not the issuer's word, and is never looked at.
#[derive(Deserialize)]
struct Header {
    alg: String,
    kid: Option<String>,
    crit: Option<IgnoredAny>,
    b64: Option<bool>,
}

struct Token {
    header: Header,
    signed: Vec<u8>,
    signature: Vec<u8>,
}

fn decode(name: &str, part: &[u8]) -> Result<Vec<u8>> {
    let bytes = str::from_utf8(part).ok().and_then(|text| Base64UrlUnpadded::decode_vec(text).ok());
    bytes.with_context(|| format!("the token's {name} is not base64url without padding"))
}

fn parse(record: &Record) -> Result<Token> {
    record.check_length()?;
    ensure!(record.len() == 3, "a signed token has 3 parts between dots, and this line has {}", record.len());
    let (header, payload) = (record.exact(0).trim_ascii_start(), record.exact(1));
    let json = decode("header", header)?;
    let parsed = serde_json::from_slice(&json).ok().filter(|_| json.trim_ascii_start().starts_with(b"{"));
    let parsed: Header = parsed.context("the token's header is not a JSON object with one alg and at most one kid")?;
    if parsed.b64 != Some(false) {
        decode("payload", payload)?;
    }
    let signature = decode("signature", record.exact(2).trim_ascii_end())?;
    Ok(Token { header: parsed, signed: [header, payload].join(&SEPARATOR), signature })
}

fn algorithm(header: &Header) -> Result<Algorithm, Refusal> {
    let (verdict, reason) = match header.alg.parse() {
        _ if header.alg.eq_ignore_ascii_case("none") => {
            (Verdict::Invalid, "the token is not signed: its alg is none".into())
        }
        _ if header.crit.is_some() || header.b64 == Some(false) => {
            (Verdict::Unsupported, "the token's header has crit or b64, which change what it means".into())
        }
        Ok(algorithm) if OURS.contains(&header.alg.as_str()) => return Ok(algorithm),
        _ => (Verdict::Unsupported, format!("the algorithm {} is not one of {}", quoted(&header.alg), OURS.join(", "))),
    };
    Err(Refusal { verdict, reason })
}

pub fn row(record: &Record, rules: &Rules, known: &mut Known) -> Result<Row<'static>, Refusal> {
    let Token { header, signed, signature } = parse(record)?;
    let algorithm = algorithm(&header)?;
    let scheme = rules.scheme_with(Some(algorithm), None)?;
    let key = known.of_token(header.kid.as_deref())?;
    Ok(Row { key, message: signed.into(), signature, scheme, is_text: false })
}
