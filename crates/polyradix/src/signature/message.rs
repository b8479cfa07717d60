//! Messages, which may be streams or digests.

use super::malformed;
use crate::text::Advice;
use crate::{Curve, Error};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub(crate) enum Message<'m> {
    Bytes(&'m [u8]),
    #[cfg(feature = "std")]
    Stream(&'m mut dyn std::io::BufRead),
}

impl<'m> From<&'m [u8]> for Message<'m> {
    fn from(bytes: &'m [u8]) -> Self {
        Self::Bytes(bytes)
    }
}

impl Message<'_> {
    /// The same message, lent to a step that may leave it unread.
    pub fn by_ref(&mut self) -> Message<'_> {
        match self {
            Self::Bytes(bytes) => Message::Bytes(bytes),
            #[cfg(feature = "std")]
            Self::Stream(stream) => Message::Stream(*stream),
        }
    }

    /// Passes its bytes, piece by piece, to a hash.
    pub fn feed(self, mut update: impl FnMut(&[u8])) -> Result<(), Error> {
        match self {
            Self::Bytes(bytes) => update(bytes),
            #[cfg(feature = "std")]
            Self::Stream(stream) => super::stream::feed(stream, &mut update)?,
        }
        Ok(())
    }

    /// At most `limit` bytes from its start. A stream may be endless.
    pub(super) fn start(self, limit: usize) -> Result<Vec<u8>, Error> {
        match self {
            Self::Bytes(bytes) => Ok(bytes[..bytes.len().min(limit)].to_vec()),
            #[cfg(feature = "std")]
            Self::Stream(stream) => super::stream::start(stream, limit),
        }
    }
}

/// The longest false digest whose length an error states.
const LONGEST_SHOWN: usize = 1024;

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
    let digest = message.start(LONGEST_SHOWN + 1)?;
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
pub(super) fn is_text(bytes: &[u8]) -> bool {
    let marked = [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"].iter().find_map(|mark| bytes.strip_prefix(*mark));
    let is_plain =
        |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace() || (marked.is_some() && *byte == 0);
    !bytes.is_empty() && marked.unwrap_or(bytes).iter().all(is_plain)
}

/// Advice to append to an error, for a signature or a digest that was saved as text.
pub(super) fn text_hint(bytes: &[u8]) -> String {
    if is_text(bytes) { format!("; {}", Advice::DecodeText) } else { String::new() }
}
