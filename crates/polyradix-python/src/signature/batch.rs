//! Verifying a batch in bounded memory, with little work between two checks for signals.

use super::{LONG_MESSAGE, Options, verdict};
use crate::arguments::{self, Bytes};
use crate::batch::each_row;
use crate::errors::OrRaise;
use crate::integers::Int;
use crate::keys::PublicKey;
use crate::pieces::Pieces;
use crate::random::{replay, seed};
use polyradix::Scheme;
use pyo3::prelude::*;
use std::collections::HashSet;
use std::iter::from_fn;

/// Once rows of this many bytes, with the tables of their keys, have been read, they are all judged before the next is.
const ROUND_BYTES: usize = 32 << 20;
/// The work in a group of rows, counted in signatures on a curve of 256 bits.
const GROUP_WORK: usize = 64;

enum Row {
    Waiting { key: Py<PublicKey>, message: Bytes, signature: Bytes, scheme: Option<Box<Scheme>> },
    Judged(bool),
}

impl Row {
    fn bytes(&self) -> usize {
        match self {
            Self::Waiting { message, signature, .. } => message.0.len() + signature.0.len(),
            Self::Judged(_) => 0,
        }
    }

    /// The bytes of its key's table, unless the key is among those `seen`, which it joins. The row keeps the key alive, so
    /// no other can take its address.
    fn table_bytes(&self, seen: &mut HashSet<usize>) -> usize {
        let Self::Waiting { key, .. } = self else { return 0 };
        let inner = &key.get().inner;
        if inner.is_prepared() && seen.insert(key.as_ptr().addr()) { inner.curve().default_table_bytes() } else { 0 }
    }

    /// A product grows with the cube of the field's length, and one at 256 bits takes about as long as hashing 8 KiB.
    fn work(&self) -> usize {
        match self {
            Self::Waiting { key, .. } => {
                (key.get().inner.curve().field_bits().pow(3) >> 24).max(1) + (self.bytes() >> 13)
            }
            Self::Judged(_) => 1,
        }
    }
}

/// The rows of one round, in groups of like work. `Pieces` sizes a piece by the time of the last, which holds for the
/// next only if what it counts is alike.
fn round(rows: &mut impl Iterator<Item = PyResult<Row>>) -> impl Iterator<Item = PyResult<Vec<Row>>> {
    let (mut bytes, mut tables) = (0, HashSet::new());
    from_fn(move || {
        let (mut group, mut work) = (Vec::new(), 0);
        while work < GROUP_WORK && bytes < ROUND_BYTES {
            match rows.next() {
                Some(Ok(row)) => {
                    (work, bytes) = (work + row.work(), bytes + row.bytes() + row.table_bytes(&mut tables));
                    group.push(row);
                }
                Some(Err(error)) => return Some(Err(error)),
                None => break,
            }
        }
        (!group.is_empty()).then_some(Ok(group))
    })
}

fn judge(groups: &[Vec<Row>], shared: &Scheme, seed: Option<[u8; 32]>, threads: usize) -> PyResult<Vec<bool>> {
    let waiting = groups.iter().flatten().filter_map(|row| match row {
        Row::Waiting { key, message, signature, scheme } => {
            Some((&key.get().inner, &*message.0, &*signature.0, scheme.as_deref().unwrap_or(shared)))
        }
        Row::Judged(_) => None,
    });
    let items: Vec<_> = waiting.collect();
    let verdicts = match seed {
        Some(seed) => polyradix::verify_mixed_batch_with(&items, threads, replay([seed])),
        None => polyradix::verify_mixed_batch(&items, threads),
    };
    let mut verdicts = verdicts.or_raise()?.into_iter();
    let holds = |row: &Row| match row {
        Row::Waiting { .. } => verdicts.next() == Some(Ok(())),
        Row::Judged(holds) => *holds,
    };
    Ok(groups.iter().flatten().map(holds).collect())
}

/// Whether each (key, message, signature) verifies, as a list of bools in order. The keys may be on different curves.
///
/// A row is False wherever `PublicKey.verify` would raise `SignatureError`, and the options are the same. A fourth item
/// names the row's own algorithm, which must then agree with `algorithm`. `threads` is by default one for each core.
///
/// `random` stands in for the system's randomness. One that can be predicted still lets no wrong signature through.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
#[pyo3(signature = (
    items, *, algorithm = None, hash = None, encoding = None, context = None, prehash = false, is_digest = false,
    low_s = false, random = None, threads = None
))]
pub fn verify_batch(
    items: &Bound<'_, PyAny>,
    algorithm: Option<&str>,
    hash: Option<&str>,
    encoding: Option<&str>,
    context: Option<Bytes>,
    prehash: bool,
    is_digest: bool,
    low_s: bool,
    random: Option<&Bound<'_, PyAny>>,
    threads: Option<Int<'_>>,
) -> PyResult<Vec<bool>> {
    let scheme =
        Options { algorithm, hash, encoding, context, prehash, is_digest, low_s, ..Default::default() }.scheme()?;
    let (asked, threads) = (arguments::parsed::<polyradix::Algorithm>(algorithm)?, arguments::threads(threads)?);
    // One seed serves every piece, since the factors depend on the piece's signatures too.
    let seed = seed(random)?;
    let rows = each_row(items.try_iter()?, |item| {
        let wanted = "three items: key, message, signature; and perhaps an algorithm";
        let (key, message, signature, name) = match item.len() {
            Ok(4) => arguments::items(&item, wanted)
                .map(|[key, message, signature, name]| (key, message, signature, Some(name))),
            _ => arguments::items(&item, wanted).map(|[key, message, signature]| (key, message, signature, None)),
        }?;
        let (key, message, signature): (Py<PublicKey>, Bytes, Bytes) =
            (key.extract()?, message.extract()?, signature.extract()?);
        let own = match name.map(|name| name.extract::<String>()).transpose()?.map(|name| name.parse()) {
            Some(Ok(own)) if asked.is_none_or(|asked| asked == own) => Some(scheme.clone().with_algorithm(own).into()),
            Some(_) => return Ok(Row::Judged(false)),
            None => None,
        };
        if message.0.len() <= LONG_MESSAGE {
            return Ok(Row::Waiting { key, message, signature, scheme: own });
        }
        let (message, scheme) = (message.0.into_pyobject(item.py())?, own.as_deref().unwrap_or(&scheme));
        Ok(Row::Judged(verdict(&key.get().inner, message.as_any(), &signature.0, scheme)?.is_ok()))
    });
    let (mut rows, mut verdicts) = (rows.fuse().peekable(), Vec::new());
    while rows.peek().is_some() {
        // Each piece builds its own tables for the keys that it has often.
        let pieces = Pieces { threads, rows: 8, most: if threads == 1 { 128 } else { 32 } };
        let keep = |piece| {
            verdicts.extend(piece);
            Ok(())
        };
        pieces.run(items.py(), round(&mut rows), |groups, threads| judge(groups, &scheme, seed, threads), keep)?;
    }
    Ok(verdicts)
}
