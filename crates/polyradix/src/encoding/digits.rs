//! Hex as tools and standards print it: in groups between spaces or colons, and over several lines.

use crate::Error;
use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use polyradix_engine::quoted;

pub(crate) fn without_hex_prefix(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// The digits of `text`, if it is one run of hex.
///
/// A tab parts columns, and a lone digit between two groups is a number of its own or a byte that lost its leading
/// zero, so neither is joined.
pub(crate) fn hex_digits(text: &str) -> Option<Cow<'_, str>> {
    // Digits and letters come in no order that a branch could predict.
    let is_hex = |group: &str| group.bytes().fold(true, |all, byte| all & byte.is_ascii_hexdigit());
    if is_hex(text) {
        return Some(text.into());
    }
    let mut digits = String::new();
    for line in text.split(['\n', '\r']) {
        let groups = line.trim().split(|c: char| c == ':' || (c.is_whitespace() && c != '\t'));
        let mut groups = groups.filter(|group| !group.is_empty()).enumerate().peekable();
        while let Some((index, group)) = groups.next() {
            if !is_hex(group) || (group.len() == 1 && index > 0 && groups.peek().is_some()) {
                return None;
            }
            digits += group;
        }
    }
    Some(digits.into())
}

/// The bytes of hex, with or without `0x`. Spaces, colons and line breaks may group the digits. Its time depends on the
/// text, and an error quotes it.
pub fn decode_hex_vartime(text: &str) -> Result<Vec<u8>, Error> {
    let text = text.trim();
    let bytes = hex_digits(without_hex_prefix(text).unwrap_or(text))
        .and_then(|digits| base16ct::mixed::decode_vec(&*digits).ok());
    bytes.ok_or_else(|| Error::Number(format!("{} is not whole bytes of hex", quoted(text))))
}
