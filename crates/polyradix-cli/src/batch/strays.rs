//! Points in a file that has no point column. Passing over them would multiply the generator in their place.
//!
//! Half of all digests are the x of some point, and on a tiny curve so are small numbers. So a column is judged by its
//! first values together, and text that is no kind of number has no say.

use super::columns::Columns;
use super::records::Record;
use anyhow::{Result, bail};
use base64ct::{Base64Unpadded, Encoding};
use polyradix::text::{Radix, decode_hex_vartime};
use polyradix::{Curve, PublicKey, Scalar};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The values by which a column is judged.
const SAMPLE: usize = 60;
/// The points that outweigh one value that is none.
const HITS_PER_MISS: usize = 9;
/// The bytes from which a value is unlikely to be an amount or an index.
const LONG: usize = 16;

#[derive(Default)]
struct Tally {
    /// The lines with a point.
    hits: Vec<u64>,
    misses: usize,
}

impl Tally {
    /// Counts what `is_point` says, unless enough is known.
    fn count(&mut self, line: u64, is_point: impl FnOnce() -> Option<bool>) {
        if self.hits.len() < SAMPLE && self.misses * HITS_PER_MISS <= SAMPLE {
            match is_point() {
                Some(true) => self.hits.push(line),
                Some(false) => self.misses += 1,
                None => {}
            }
        }
    }
}

/// The indices of two columns, or that of one column twice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    left: usize,
    right: usize,
}

pub struct Strays {
    curve: Curve,
    /// The bytes of a coordinate.
    width: usize,
    tallies: BTreeMap<Pair, Tally>,
}

impl Strays {
    pub fn new(curve: &Curve) -> Self {
        Self { curve: curve.clone(), width: curve.field_bytes(), tallies: BTreeMap::new() }
    }

    /// Takes note of the cells of a row that are not used.
    pub fn see(&mut self, columns: &Columns, record: &Record) {
        let mut tallies = std::mem::take(&mut self.tallies);
        let mut numbers: Vec<(usize, Cow<str>)> = Vec::new();
        for (i, cell) in record.cells().enumerate().filter(|(i, cell)| !columns.uses(*i) && !cell.is_empty()) {
            tallies
                .entry(Pair { left: i, right: i })
                .or_default()
                .count(record.line, || self.is_point(&cell, columns.is_digest(i)));
            if cell.bytes().all(|byte| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace() || b"xX:".contains(&byte))
            {
                for (j, other) in numbers.iter().rev().take(2) {
                    tallies
                        .entry(Pair { left: *j, right: i })
                        .or_default()
                        .count(record.line, || self.are_coordinates(other, &cell));
                }
                numbers.push((i, cell));
            }
        }
        self.tallies = tallies;
    }

    /// Refuses the file if what has been seen of it holds points.
    pub fn check(&self, columns: &Columns) -> Result<()> {
        let holds_points = |tally: &Tally| tally.hits.len() >= (tally.misses * HITS_PER_MISS).max(1);
        let found = self.tallies.iter().filter(|(_, tally)| holds_points(tally));
        let Some((&Pair { left, right }, tally)) = found.min_by_key(|(pair, _)| pair.left == pair.right) else {
            return Ok(());
        };
        let (line, first, second) = (tally.hits[0], columns.label(left), columns.label(right));
        if left == right {
            bail!(
                "line {line}: the column {first} holds points or coordinates, which would be ignored; name the columns \
                 point, or x and y, to multiply them, or else remove it"
            );
        }
        bail!(
            "line {line}: the columns {first} and {second} hold coordinates, which would be ignored; name them x and y \
             to multiply their points, or else remove them"
        )
    }

    /// Whether two numbers are a point, in either order and either base. Flags say nothing, though (0, 1) may be one.
    fn are_coordinates(&self, a: &str, b: &str) -> Option<bool> {
        let is_point =
            |x, y| [Radix::ByPrefix, Radix::Hex].iter().any(|radix| radix.parse_coordinates(&self.curve, x, y).is_ok());
        [a, b].iter().any(|cell| !["0", "1"].contains(cell)).then(|| is_point(a, b) || is_point(b, a))
    }

    /// Whether a cell is a point or a key in any usual form; `None` if it is too short for one, or is prose.
    fn is_point(&self, cell: &str, is_digest: bool) -> Option<bool> {
        if cell.len() < self.width.min(LONG) {
            return cell.eq_ignore_ascii_case("infinity").then_some(true);
        }
        if cell.contains("-----BEGIN ") || cell.contains("\"kty\"") {
            return Some(true);
        }
        if cell.contains(' ')
            && cell.contains(|c: char| c.is_alphabetic() && !c.is_ascii_hexdigit() && !"xX".contains(c))
        {
            return None;
        }
        if cell.contains(',') {
            let read = |radix: Radix| radix.parse_point(&self.curve, cell);
            return match read(Radix::ByPrefix).or_else(|_| read(Radix::Hex)) {
                Err(polyradix::Error::Number(_)) => None,
                point => Some(point.is_ok()),
            };
        }
        let bytes = self.bytes_of(cell)?;
        (!is_digest || bytes.len() != self.width).then(|| self.encodes_point(&bytes))
    }

    /// The bytes that a cell most likely stands for: a number that is about as long as a coordinate, hex or base64.
    fn bytes_of(&self, cell: &str) -> Option<Vec<u8>> {
        let is_coordinate = |n: &Vec<u8>| (LONG.max(self.width * 3 / 4)..=self.width).contains(&n.len());
        let number = cell.parse().or_else(|_| Scalar::from_hex(cell)).ok().map(|n| n.to_be_bytes());
        let padded = |n: Vec<u8>| [vec![0; self.width - n.len()], n].concat();
        let base64 =
            || Base64Unpadded::decode_vec(&cell.trim_end_matches('=').replace('-', "+").replace('_', "/")).ok();
        // A name or a UUID may happen to be base64 too.
        let is_long = |bytes: &Vec<u8>| bytes.len() >= LONG.max(self.width);
        number
            .filter(is_coordinate)
            .map(padded)
            .or_else(|| decode_hex_vartime(cell).ok())
            .or_else(|| base64().filter(is_long))
    }

    /// Whether bytes are a point of this curve, with or without the tag of SEC 1, or a key on any curve.
    fn encodes_point(&self, bytes: &[u8]) -> bool {
        let decodes = |tag: &[u8]| self.curve.decode_point(&[tag, bytes].concat()).is_ok_and(|p| !p.is_identity());
        decodes(&[]) || (self.width >= LONG && (decodes(&[2]) || decodes(&[4]))) || self.is_key(bytes)
    }

    /// Whether bytes have the form of a SEC 1 point or of a key file, so that a mistaken curve is noticed too.
    fn is_key(&self, bytes: &[u8]) -> bool {
        let is_width = |width| width == self.width || Curve::all().iter().any(|c| c.field_bytes() == width);
        match bytes {
            _ if bytes.len() < LONG => false,
            [2 | 3, x @ ..] => is_width(x.len()),
            [4, both @ ..] => both.len() % 2 == 0 && is_width(both.len() / 2),
            _ => PublicKey::decode(bytes).is_ok(),
        }
    }
}
