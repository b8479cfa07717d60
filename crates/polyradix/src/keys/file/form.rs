//! Tells DER from PEM by structure, and undoes what a clipboard or an environment variable did to either.

use super::block::{Block, Content, Kind, classify};
use super::{bad, guess, marks, pem};
use crate::Error;
use crate::system::wipe::Work;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use der::Decode;
use der::asn1::AnyRef;
use zeroize::Zeroizing;

/// The values at the start of `bytes`, as long as each is of a known kind. `openssl ecparam -genkey` writes two.
fn der_blocks(mut bytes: &[u8]) -> Vec<Block> {
    let mut blocks = Vec::new();
    while let Ok((value, rest)) = AnyRef::from_der_partial(bytes)
        && classify(value).is_ok_and(|(kind, _)| kind != Kind::Other)
    {
        let der = Zeroizing::new(bytes[..bytes.len() - rest.len()].to_vec());
        blocks.push(Block { frame: None, content: Content::Der(der) });
        bytes = rest;
    }
    blocks
}

/// UTF-8, or what a byte-order mark says. The buffer never moves.
pub fn text_of(bytes: &[u8]) -> Zeroizing<String> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length(bytes.len()).expect("a file is short");
    let mut text = Zeroizing::new(String::with_capacity(room));
    let _ = decoder.decode_to_string(bytes, &mut text, true);
    text
}

/// Whether `text` has a control byte that is a tag of DER, as every key soon does, before any PEM that it may quote.
fn is_binary(text: &str) -> bool {
    marks::split_once(text, pem::BEGIN).map_or(text, |(start, _)| start).bytes().any(|byte| matches!(byte, 1..=6))
}

/// `text` without the `NAME=` and the quotes of an environment file.
pub fn value_of(text: &str) -> &str {
    // No key is this short in base64, so its padding is not taken for the `=`.
    let is_name =
        |name: &str| name.len() <= 48 && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_ ".contains(&b));
    let value = match text.trim_start().split_once('=') {
        Some((name, value)) if is_name(name) && !value.trim_start_matches('=').trim().is_empty() => value,
        _ => text,
    };
    // What a clipboard leaves unseen before the first certificate of a chain must not hand the job to the second.
    value.trim_start_matches(|c: char| !c.is_ascii_graphic()).trim_start_matches(['"', '\''])
}

/// The JSON in a text that looks like a JSON Web Key, or like a set of them.
pub fn json(text: &str) -> Option<&str> {
    let value = value_of(text).trim_end_matches(|c: char| c.is_whitespace() || "\0\x1a'\"".contains(c));
    Some(value).filter(|json| json.starts_with('{') && (json.contains("\"kty\"") || json.contains("\"keys\"")))
}

/// The bytes that `text` spells, in constant time, and the name of the encoding.
fn spelled(text: &str) -> Option<(Zeroizing<Vec<u8>>, &'static str)> {
    let mut digits = pem::digits(text.trim_end().trim_end_matches(['"', '\'']));
    digits.retain(|&digit| digit != b':');
    let hex = digits.strip_prefix(b"0x").unwrap_or(&digits);
    let mut bytes = Zeroizing::new(vec![0; hex.len() / 2]);
    match base16ct::mixed::decode(hex, &mut bytes) {
        Ok(_) => Some((bytes, "hex")),
        Err(_) => Some((pem::base64(digits)?, "base64")),
    }
}

/// The bytes that a file spells in hex or base64.
pub fn spelled_value(file: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    spelled(value_of(&text_of(file))).map(|(bytes, _)| bytes)
}

/// The bytes of a file that holds a secret in hex, in constant time. It may have `0x`, spaces, colons, a byte-order mark and
/// `NAME=`, as a pasted key may.
pub fn decode_secret_hex(file: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    Work::Key.wiped(|| spelled(value_of(&text_of(file))).filter(|(_, name)| *name == "hex").map(|(bytes, _)| bytes))
}

/// The blocks of `bytes`, or what they look like. They came out of hex or base64 if they have an `encoding`.
fn read(bytes: &[u8], encoding: Option<&str>) -> Result<Vec<Block>, String> {
    // DER comes first: whatever text it holds is only data, and a private key's bytes must not be scanned.
    let blocks = der_blocks(bytes);
    if !blocks.is_empty() {
        return Ok(blocks);
    }
    let whole = text_of(bytes);
    let text = whole.trim_end_matches(['\0', '\x1a']);
    if is_binary(text) {
        return Err(guess::of_bytes(bytes, encoding));
    }
    let value = value_of(text);
    let blocks = pem::blocks(value, 1 + text[..text.len() - value.len()].matches('\n').count());
    if !blocks.is_empty() {
        return Ok(blocks);
    }
    match spelled(value).filter(|(inner, _)| encoding.is_none() && !inner.is_empty()) {
        Some((inner, encoding)) => {
            read(&inner, Some(encoding)).map_err(|inner| guess::of_text(text).map_or(inner, String::from))
        }
        None => Err(guess::of_text(text).map_or_else(|| guess::of_bytes(bytes, encoding), String::from)),
    }
}

/// The blocks of a file. There is at least one.
pub fn blocks(file: &[u8]) -> Result<Vec<Block>, Error> {
    read(file, None).or_else(bad)
}
