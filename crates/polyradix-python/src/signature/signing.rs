//! Signing a batch.

use super::{LONG_MESSAGE, Options, sign};
use crate::arguments::{self, Bytes};
use crate::batch::each_row;
use crate::errors::OrRaise;
use crate::integers::Int;
use crate::keys::SecretKey;
use crate::pieces::Pieces;
use crate::random::{replay, seed};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

enum Row {
    /// With its bytes from the caller's generator, if there is one.
    Waiting(polyradix::SecretKey, Bytes, Option<[u8; 32]>),
    Signed(Vec<u8>),
}

impl Row {
    /// In signatures on a curve of 256 bits, each of which takes about as long as hashing 4 KiB.
    fn work(&self) -> usize {
        match self {
            Self::Waiting(key, message, _) => (key.curve().field_bits().pow(3) >> 24).max(1) + (message.0.len() >> 12),
            Self::Signed(_) => 1,
        }
    }
}

fn sign_rows(rows: &[Row], scheme: &polyradix::Scheme, threads: usize) -> PyResult<Vec<Vec<u8>>> {
    let waiting = rows.iter().filter_map(|row| {
        if let Row::Waiting(key, message, seed) = row { Some(((key, &*message.0), *seed)) } else { None }
    });
    let (items, seeds): (Vec<_>, Vec<_>) = waiting.unzip();
    let signatures = match seeds.into_iter().collect::<Option<Vec<_>>>() {
        Some(seeds) => polyradix::sign_batch_with(&items, scheme, threads, replay(seeds)),
        None => polyradix::sign_batch(&items, scheme, threads),
    };
    let mut signatures = signatures.or_raise()?.into_iter();
    Ok(rows
        .iter()
        .filter_map(|row| if let Row::Signed(bytes) = row { Some(bytes.clone()) } else { signatures.next() })
        .collect())
}

/// The signature of each (key, message), as a list in order. The keys may be on different curves.
///
/// The options are those of `SecretKey.sign`, and `random` is called once for each row. `threads` is by default one for each core.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
#[pyo3(signature = (
    items, *, algorithm = None, hash = None, encoding = None, context = None, prehash = false, is_digest = false,
    low_s = false, hedged = false, random = None, threads = None
))]
pub fn sign_batch<'py>(
    items: &Bound<'py, PyAny>,
    algorithm: Option<&str>,
    hash: Option<&str>,
    encoding: Option<&str>,
    context: Option<Bytes>,
    prehash: bool,
    is_digest: bool,
    low_s: bool,
    hedged: bool,
    random: Option<&Bound<'_, PyAny>>,
    threads: Option<Int<'_>>,
) -> PyResult<Bound<'py, PyList>> {
    let scheme =
        Options { algorithm, hash, encoding, context, prehash, is_digest, low_s, hedged, entropy: None }.scheme()?;
    let (py, list) = (items.py(), PyList::empty(items.py()));
    let rows = each_row(items.try_iter()?, |item| {
        let [key, message] = arguments::items(&item, "two items: key, message")?;
        let (key, message): (Py<SecretKey>, Bytes) = (key.extract()?, message.extract()?);
        let key = &key.get().inner;
        key.check_scheme(&scheme).or_raise()?;
        let seed = seed(random)?;
        if message.0.len() <= LONG_MESSAGE {
            return Ok(Row::Waiting(key.clone(), message, seed));
        }
        let scheme = seed.into_iter().fold(scheme.clone(), polyradix::Scheme::with_entropy);
        sign(key, message.0.into_pyobject(py)?.as_any(), &scheme).map(Row::Signed)
    });
    let keep = |signatures: Vec<Vec<u8>>| signatures.iter().try_for_each(|bytes| list.append(PyBytes::new(py, bytes)));
    let pieces = Pieces { threads: arguments::threads(threads)?, rows: 256, most: 512 };
    pieces.run_uneven(py, rows, Row::work, |rows, threads, _| sign_rows(rows, &scheme, threads), keep)?;
    Ok(list)
}
