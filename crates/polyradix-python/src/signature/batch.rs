//! Verifying a batch in bounded memory, with little work between two checks for signals.

use super::{scheme, verdict};
use crate::arguments::{self, Bytes};
use crate::batch::each_row;
use crate::errors::OrRaise;
use crate::integers::Int;
use crate::keys::PublicKey;
use crate::pieces::Pieces;
use pyo3::prelude::*;
use std::iter::from_fn;

/// Once rows of this many bytes have been read, they are all judged before the next is.
const ROUND_BYTES: usize = 32 << 20;
/// A longer message is hashed as soon as it is read, which Ctrl-C can interrupt.
const LONG_MESSAGE: usize = 16 << 20;
/// The work in a group of rows, counted in signatures on a curve of 256 bits.
const GROUP_WORK: usize = 64;

enum Row {
    Waiting { key: Box<polyradix::PublicKey>, message: Bytes, signature: Bytes },
    Judged(bool),
}

impl Row {
    fn bytes(&self) -> usize {
        match self {
            Self::Waiting { message, signature, .. } => message.0.len() + signature.0.len(),
            Self::Judged(_) => 0,
        }
    }

    /// A product grows with the cube of the field's length, and one at 256 bits takes about as long as hashing 8 KiB.
    fn work(&self) -> usize {
        match self {
            Self::Waiting { key, .. } => (key.curve().field_bits().pow(3) >> 24).max(1) + (self.bytes() >> 13),
            Self::Judged(_) => 1,
        }
    }
}

/// The rows of one round, in groups of like work. `Pieces` sizes a piece by the time of the last, which holds for the
/// next only if what it counts is alike.
fn round(rows: &mut impl Iterator<Item = PyResult<Row>>) -> impl Iterator<Item = PyResult<Vec<Row>>> {
    let mut bytes = 0;
    from_fn(move || {
        let (mut group, mut work) = (Vec::new(), 0);
        while work < GROUP_WORK && bytes < ROUND_BYTES {
            match rows.next() {
                Some(Ok(row)) => {
                    (work, bytes) = (work + row.work(), bytes + row.bytes());
                    group.push(row);
                }
                Some(Err(error)) => return Some(Err(error)),
                None => break,
            }
        }
        (!group.is_empty()).then_some(Ok(group))
    })
}

fn judge(groups: &[Vec<Row>], scheme: &polyradix::Scheme, threads: usize) -> PyResult<Vec<bool>> {
    let waiting = groups.iter().flatten().filter_map(|row| match row {
        Row::Waiting { key, message, signature } => Some((&**key, &*message.0, &*signature.0)),
        Row::Judged(_) => None,
    });
    let mut verdicts = polyradix::verify_batch(&waiting.collect::<Vec<_>>(), scheme, threads).or_raise()?.into_iter();
    let holds = |row: &Row| match row {
        Row::Waiting { .. } => verdicts.next() == Some(Ok(())),
        Row::Judged(holds) => *holds,
    };
    Ok(groups.iter().flatten().map(holds).collect())
}

/// Whether each (key, message, signature) verifies, as a list of bools in order. The keys may be on different curves.
///
/// Each signature is tested by itself, and is False wherever `PublicKey.verify` would raise `SignatureError`; the
/// options are the same. `threads` is by default one for each core.
#[pyfunction]
#[pyo3(signature = (
    items, *, hash = None, encoding = None, context = None, prehash = false, is_digest = false, threads = None
))]
pub fn verify_batch(
    items: &Bound<'_, PyAny>,
    hash: Option<&str>,
    encoding: Option<&str>,
    context: Option<Bytes>,
    prehash: bool,
    is_digest: bool,
    threads: Option<Int<'_>>,
) -> PyResult<Vec<bool>> {
    let (scheme, threads) = (scheme(hash, encoding, context, prehash, is_digest)?, arguments::threads(threads)?);
    let rows = each_row(items.try_iter()?, |item| {
        let [key, message, signature] = arguments::items(&item, "three items: key, message, signature")?;
        let (key, message, signature): (Py<PublicKey>, Bytes, Bytes) =
            (key.extract()?, message.extract()?, signature.extract()?);
        let key = &key.get().inner;
        if message.0.len() <= LONG_MESSAGE {
            return Ok(Row::Waiting { key: Box::new(key.clone()), message, signature });
        }
        Ok(Row::Judged(verdict(key, message.0.into_pyobject(item.py())?.as_any(), &signature.0, &scheme)?.is_ok()))
    });
    let (mut rows, mut verdicts) = (rows.fuse().peekable(), Vec::new());
    while rows.peek().is_some() {
        // Each piece builds its own tables for the keys that it has often.
        let pieces = Pieces { threads, rows: 8, most: if threads == 1 { 128 } else { 32 } };
        let keep = |piece| {
            verdicts.extend(piece);
            Ok(())
        };
        pieces.run(items.py(), round(&mut rows), |groups, threads| judge(groups, &scheme, threads), keep)?;
    }
    Ok(verdicts)
}
