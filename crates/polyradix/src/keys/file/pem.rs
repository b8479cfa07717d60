//! The PEM blocks of a text.
//!
//! RFC 7468 gives a BEGIN line a line of its own. Pasting often breaks that, so a block that is indented or has lost
//! its line ends is kept, as displaced. One that begins after other text is kept only in a file with no proper block.
//! What is left of a block whose BEGIN line is damaged is kept as such, so that the next block is not taken for it.

use super::block::{Block, Content, Frame};
use super::marks;
use alloc::vec::Vec;
use base64ct::{Base64Unpadded, Encoding};
use polyradix_engine::limbs::mask;
use zeroize::Zeroizing;

pub const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";
/// The words of a label that say what its block is for.
const KINDS: [&str; 4] = ["CERTIFICATE", "PUBLIC", "PRIVATE", "PARAMETERS"];
/// No key has a shorter first line of base64.
const SHORTEST_BODY: usize = 40;

/// Where a BEGIN mark stands in its line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Alone,
    First,
    AfterText,
    InComment,
}

/// The digits of hex or base64: `text` without spaces and line ends, whether real or written as `\n`. No branch tells
/// one digit from another.
pub fn digits(text: &str) -> Zeroizing<Vec<u8>> {
    let (mut digits, mut escaped) = (Zeroizing::new(Vec::with_capacity(text.len())), false);
    for byte in text.bytes() {
        if !(byte.is_ascii_whitespace() || byte == b'\\' || (escaped && b"nrt".contains(&byte))) {
            digits.push(byte);
        }
        escaped = byte == b'\\';
    }
    digits
}

/// The bytes that base64 digits stand for, in constant time.
pub fn base64(mut digits: Zeroizing<Vec<u8>>) -> Option<Zeroizing<Vec<u8>>> {
    while digits.pop_if(|digit| *digit == b'=').is_some() {}
    let length = Base64Unpadded::decode_in_place(&mut digits).ok()?.len();
    digits.truncate(length);
    Some(digits)
}

/// The bytes of base64 or base64url, with or without padding and spaces. No branch tells one digit from another.
pub fn decode_base64(text: &str) -> Option<Zeroizing<Vec<u8>>> {
    let mut digits = Zeroizing::new(Vec::with_capacity(text.len()));
    digits.extend(text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
    let is = |digit: u8, other: u8| mask(digit == other) as u8;
    digits.iter_mut().for_each(|digit| *digit ^= is(*digit, b'-') & (b'-' ^ b'+') | is(*digit, b'_') & (b'_' ^ b'/'));
    base64(digits)
}

fn content(body: &str) -> Content {
    match base64(digits(body)) {
        Some(der) => Content::Der(der),
        None if body.contains("Proc-Type:") => Content::Encrypted(body.into()),
        None if body.contains(':') => Content::Damaged("has a header line, which RFC 7468 does not allow"),
        None if !body.is_ascii() => Content::Damaged("has a character outside ASCII, such as a no-break space"),
        None if body.contains('%') => Content::Damaged("looks percent-encoded, as in a URL"),
        None => Content::Damaged("is not base64: a character is missing, or does not belong"),
    }
}

/// The label at the start of `text`, and what follows its dashes.
fn label(text: &str) -> Option<(&str, &str)> {
    text.split_once(DASHES)
        .filter(|(label, _)| label.len() <= 64 && label.bytes().all(|byte| matches!(byte, b' '..=b'~')))
}

/// The place of a mark, from what stands before it in its line and after its label.
fn place(before: &str, after: &str) -> Place {
    // Joining files that each have a byte-order mark leaves some inside, and a sixth hyphen is a slip.
    let before = before.trim_start_matches(['\u{feff}', '-']);
    match before.trim_start() {
        "" if before.is_empty() && after.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']) => Place::Alone,
        "" => Place::First,
        text if is_comment(text) => Place::InComment,
        _ => Place::AfterText,
    }
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', ';']) || line.starts_with("//")
}

/// The label after the word END in a line, whatever became of its hyphens.
fn end_label(line: &str) -> Option<&str> {
    let (before, after) = line.split_once("END ")?;
    let label = after.split(|c: char| !(c.is_ascii_uppercase() || c.is_ascii_digit() || c == ' ')).next()?.trim();
    (!before.ends_with(char::is_alphanumeric) && KINDS.iter().any(|kind| label.contains(kind))).then_some(label)
}

fn damaged(label: &str, line: usize) -> Block {
    let content = Content::Damaged("has no proper BEGIN line; that stands alone, with five hyphens on either side");
    Block { frame: Some(Frame { label: label.into(), line, displaced: false }), content }
}

/// What is left of a block in text between blocks: base64 and an END line, or the base64 of a certificate alone.
fn remains(gap: &str, first_line: usize) -> Option<Block> {
    let is_digit = |c: char| c.is_ascii_alphanumeric() || "+/".contains(c);
    let mut body = None;
    for (offset, line) in gap.split('\n').enumerate().filter(|(_, line)| !is_comment(line)) {
        let run = line.split(|c| !is_digit(c)).find(|run| run.len() >= SHORTEST_BODY);
        body = body.or(run.map(|run| (run, first_line + offset)));
        if let Some(((_, start), label)) = body.zip(end_label(line)) {
            return Some(damaged(label, start));
        }
    }
    body.filter(|(run, _)| run.starts_with("MII")).map(|(_, start)| damaged("CERTIFICATE", start))
}

/// The blocks of `text`, which begins on line `line` of its file.
pub fn blocks(text: &str, mut line: usize) -> Vec<Block> {
    // `openssl x509 -text` prints a certificate's comments as they are, and those can quote any block.
    let is_listing = marks::split_once(text, "Subject Public Key Info:").is_some();
    let (mut found, mut last) = (Vec::new(), Place::Alone);
    // Where the last BEGIN mark is, and where the text outside any block starts.
    let (mut previous, mut outside) = (0, 0);
    let pieces = marks::split(text, BEGIN);
    let mut next = pieces[0].len();
    for &piece in &pieces[1..] {
        let start = next;
        next += BEGIN.len() + piece.len();
        let passed = &text[core::mem::replace(&mut previous, start)..start];
        line += passed.matches('\n').count();
        let Some((name, rest)) = label(piece) else { continue };
        let gap = &text[outside..start];
        if last != Place::InComment || passed.contains(['\r', '\n']) {
            last = place(gap.rsplit(['\r', '\n']).next().unwrap_or_default(), rest);
        }
        let (body, end) = marks::split_once(rest, END).unzip();
        if last == Place::InComment || (last != Place::Alone && body.is_none()) {
            continue;
        }
        found.extend(remains(gap, line - gap.matches('\n').count()).map(|block| (None, block)));
        let (closing, after) = end.map_or(("", ""), |end| label(end).unwrap_or(("", end)));
        outside = next - after.len();
        let label = name.trim().to_ascii_uppercase();
        let is_doubtful = is_listing && !label.contains("CERTIFICATE");
        if KINDS.iter().any(|kind| closing.contains(kind) && !label.contains(kind)) && !is_doubtful {
            found.push((None, damaged(closing, line)));
        } else if last == Place::Alone || !is_doubtful {
            let frame = Frame { label, line, displaced: last != Place::Alone || is_doubtful };
            let content = body.map_or(Content::Damaged("has no END line; the file may be cut short"), content);
            found.push((Some(last), Block { frame: Some(frame), content }));
        }
    }
    by_place(found)
}

/// The blocks that count, of those that were found, each with its place unless its BEGIN line is damaged.
fn by_place(found: Vec<(Option<Place>, Block)>) -> Vec<Block> {
    let is_certificate = |block: &Block| block.frame.as_ref().is_some_and(|frame| frame.label.ends_with("CERTIFICATE"));
    let proper = || found.iter().filter(|(place, _)| *place == Some(Place::Alone)).map(|(_, block)| block);
    let (has_proper, has_proper_certificate) = (proper().next().is_some(), proper().any(is_certificate));
    let counted = |(place, block): (Option<Place>, Block)| match (place, &block.frame) {
        // A displaced block gives way to a proper one, which in a chain would be another's certificate.
        (Some(Place::First | Place::AfterText), Some(frame)) if has_proper_certificate && is_certificate(&block) => {
            Some(damaged(&frame.label, frame.line))
        }
        (Some(Place::AfterText), _) if has_proper => None,
        _ => Some(block),
    };
    found.into_iter().filter_map(counted).collect()
}
