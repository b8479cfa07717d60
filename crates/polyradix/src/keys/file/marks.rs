//! Finds marks in a text that may spell a private key. The standard library's search skips ahead by what it reads, so
//! its path tells some digits from others. This one shows only where a whole mark stands.

use alloc::vec::Vec;
use polyradix_engine::limbs::mask;

/// What stands before the first `mark`, and what after it.
pub fn split_once<'t>(text: &'t str, mark: &str) -> Option<(&'t str, &'t str)> {
    let differences = |window: &[u8]| window.iter().zip(mark.bytes()).fold(0, |bits, (a, b)| bits | mask(*a != b));
    let at = text.as_bytes().windows(mark.len()).position(|window| differences(window) == 0)?;
    Some((&text[..at], &text[at + mark.len()..]))
}

/// The pieces that the marks leave. There is at least one.
pub fn split<'t>(text: &'t str, mark: &str) -> Vec<&'t str> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some((piece, after)) = split_once(rest, mark) {
        pieces.push(piece);
        rest = after;
    }
    pieces.push(rest);
    pieces
}
