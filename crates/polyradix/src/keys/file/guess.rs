//! What a file with no block looks like. It may hold a secret, so no message quotes it.

use super::Failure;
use super::block::{Kind, classify};
use super::pem::BEGIN;
use alloc::format;
use alloc::string::String;
use der::Decode;
use der::asn1::AnyRef;

/// A text that shows where it came from.
pub fn of_text(text: &str) -> Option<&'static str> {
    let text = text.trim();
    let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let is_one_line = !text.contains('\n');
    Some(match text {
        "" => "the file is empty",
        _ if has(&["Subject Public Key Info:", "-Key: (", "Private-Key:", "Public-Key:", "ASN1 OID:"]) => {
            "the file looks like the listing that OpenSSL prints of a key or a certificate, without its PEM block"
        }
        _ if has(&["BEGIN SSH2"]) => {
            "the file looks like a public key of RFC 4716; convert it first with `ssh-keygen -i`"
        }
        _ if has(&["PuTTY-User-Key"]) => {
            "the file looks like a PuTTY key; export it first with `puttygen -O private-openssh`"
        }
        _ if has(&["ssh-ed25519", "ecdsa-sha2-", "ssh-rsa"]) => "the file looks like an OpenSSH public key",
        _ if has(&["BEGIN%20", "BEGIN+"]) => "the file looks like PEM that is percent-encoded, as in a URL",
        _ if has(&[BEGIN]) && !has(&["END "]) => "a PEM block has no END line; the file may be cut short",
        _ if has(&[BEGIN]) && has(&["-----END "]) => {
            "the file's PEM block is commented out, or its BEGIN line does not end in five hyphens"
        }
        _ if has(&["BEGIN", "-END"]) => {
            "the file looks like PEM with a damaged BEGIN or END line; each needs five plain hyphens on either side"
        }
        _ if has(&["\"kty\""]) => {
            "the file looks like a JSON Web Key, which must be one object by itself, and gives no curve"
        }
        _ if text.starts_with(['{', '[']) => "the file looks like JSON, but has no kty, and is neither PEM nor DER",
        _ if text.starts_with('<') => "the file looks like HTML or XML, which is neither PEM nor DER",
        _ if text.starts_with('$') && is_one_line => "the file looks like the name of a variable, not its value",
        _ if is_one_line && [".pem", ".der", ".key", ".crt", ".cer", ".pub"].iter().any(|end| text.ends_with(end)) => {
            "this looks like the name of a file, not its contents"
        }
        _ if text.starts_with('M') && is_one_line && has(&["-", "_"]) && !has(&[" "]) => {
            "the file looks like base64url; write + for each - and / for each _"
        }
        _ if has(&["0x30, ", "0x30,0x", "\\x0", "\\x3"]) => "the file looks like bytes written out as source code",
        _ if text.starts_with("00000000") && has(&[" 30"]) && !is_one_line => {
            "the file looks like a hex dump; keep the digits alone, without offsets or text"
        }
        _ if text.len() > 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) && text.len() % 2 == 1 => {
            "the file looks like hex with an odd number of digits"
        }
        _ => return None,
    })
}

/// Any other bytes, which came out of hex or base64 if they have an `encoding`.
pub fn of_bytes(bytes: &[u8], encoding: Option<&str>) -> String {
    let (length, form) = (bytes.len(), encoding.map_or(String::new(), |name| format!(" in {name}")));
    let is_text =
        str::from_utf8(bytes).is_ok_and(|text| !text.contains(|c: char| c.is_control() && !c.is_whitespace()));
    let is_wide = length > 32 && bytes.iter().filter(|&&byte| byte == 0).count() >= length / 2;
    let is_replaced = bytes.windows(3).any(|window| window == "\u{fffd}".as_bytes());
    match bytes {
        _ if is_replaced || matches!(bytes, [0xff, 0xfe, 0x30, 0, ..] | [0xef, 0xbb, 0xbf, 0x30, ..]) => {
            "the file looks like DER that was saved as text, as PowerShell's > does, which destroys it; use PEM".into()
        }
        [0, 1..=0x7f, 0, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] if is_wide => {
            "the file looks like UTF-16 without a byte-order mark; save it as UTF-8".into()
        }
        // No key's first field is outside these.
        [0x30, ..0x80, 2 | 6 | 0x30, ..] | [0x30, 0x80..=0x83, ..] | [6, ..=16, ..] if !is_text => {
            match AnyRef::from_der_partial(bytes).and_then(|(value, _)| classify(value)) {
                Ok(_) => format!("the file holds DER{form} of {}", Kind::Other.description()),
                Err(error) => format!("the file holds{form} {}", Failure::from(error).0),
            }
        }
        _ if !is_text && bytes.windows(BEGIN.len()).any(|window| window == BEGIN.as_bytes()) => {
            "the file is neither PEM nor DER; it is binary data, such as an archive, with PEM somewhere inside".into()
        }
        _ if (20..=200).contains(&length) && (encoding.is_some() || !is_text) => format!(
            "the file is neither PEM nor DER; it looks like a bare point or private key of {length} bytes{form}, which \
             does not say its curve"
        ),
        _ => "the file is neither PEM nor DER".into(),
    }
}
