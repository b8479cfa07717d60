//! Messages, which may be streams or digests.

use super::malformed;
use crate::internal::advice;
use crate::{Curve, Error};
use std::io::{BufRead, BufReader, Read};

/// A message that passes its bytes, piece by piece, to a hash.
pub(super) type Message<'m> = &'m mut dyn BufRead;

pub(super) fn buffered<R: Read>(message: R) -> BufReader<R> {
    BufReader::with_capacity(64 << 10, message)
}

pub(super) fn unreadable(error: std::io::Error) -> Error {
    Error::Read(error.to_string())
}

pub(super) fn feed(message: Message, mut update: impl FnMut(&[u8])) -> Result<(), Error> {
    loop {
        let length = match message.fill_buf() {
            Ok([]) => return Ok(()),
            Ok(piece) => (piece.len(), update(piece)).0,
            Err(e) if e.kind() == std::io::ErrorKind::Interrupted => 0,
            Err(e) => return Err(unreadable(e)),
        };
        message.consume(length);
    }
}

/// The longest false digest whose length an error states.
const LONGEST_SHOWN: usize = 1024;

/// As much of a message as shows whether it is short enough for a digest.
fn start_of(message: Message) -> Result<Vec<u8>, Error> {
    let mut start = Vec::new();
    feed(&mut message.take(LONGEST_SHOWN as u64 + 1), |piece| start.extend(piece)).map(|()| start)
}

/// The bytes in the digests of SHA-1 and of each size of SHA-2 and SHA-3.
const DIGEST_LENGTHS: [usize; 5] = [20, 28, 32, 48, 64];

/// The hash that a given digest is of.
pub(super) struct KnownHash {
    pub name: &'static str,
    pub length: usize,
}

/// A message that is itself a digest, for a key on `curve`.
///
/// ECDSA drops all but the first bytes, so a file or a line of text that passed for a digest would be signed only in part.
pub(super) fn given_digest(message: Message, curve: &Curve, hash: Option<KnownHash>) -> Result<Vec<u8>, Error> {
    let digest = start_of(message)?;
    let found = if digest.len() > LONGEST_SHOWN { format!("over {LONGEST_SHOWN}") } else { digest.len().to_string() };
    let hint = text_hint(&digest);
    // Smart cards take a digest that is already cut to the order, and then every bit of it counts.
    let fills_order = 8 * digest.len() as u64 == curve.subgroup()?.order.bits();
    match hash {
        Some(KnownHash { name, length }) if digest.len() != length => {
            malformed(format!("a digest of {name} has {length} bytes, not {found}{hint}"))
        }
        None if !DIGEST_LENGTHS.contains(&digest.len()) && !fills_order => {
            malformed(format!("a digest has 20, 28, 32, 48 or 64 bytes, not {found}{hint}"))
        }
        // One SHA-1 digest in 2^27 is text by chance, and one of 32 bytes in 2^43. So naming a short hash vouches for it.
        Some(KnownHash { length: ..32, .. }) => Ok(digest),
        _ if digest.len() >= DIGEST_LENGTHS[0] && is_text(&digest) => malformed(format!("the digest is text{hint}")),
        _ => Ok(digest),
    }
}

/// Whether `bytes` are ASCII text, in UTF-8 or in UTF-16 with its byte-order mark.
pub fn is_text(bytes: &[u8]) -> bool {
    let marked = [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"].iter().find_map(|mark| bytes.strip_prefix(*mark));
    let is_plain =
        |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace() || (marked.is_some() && *byte == 0);
    !bytes.is_empty() && marked.unwrap_or(bytes).iter().all(is_plain)
}

/// Advice to append to an error, for a signature or a digest that was saved as text.
pub(super) fn text_hint(bytes: &[u8]) -> String {
    if is_text(bytes) { format!("; {}", advice::DECODE_TEXT) } else { String::new() }
}
