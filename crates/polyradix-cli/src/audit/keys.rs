//! The key of each row. Those that were seen lately are kept, and one that keeps coming back gets a table.

use crate::key_files::bare_key;
use anyhow::{Context, Result, bail, ensure};
use polyradix::text::{decode_hex_vartime, quoted};
use polyradix::{Algorithm, Curve, KeySet, PublicKey};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

/// The most keys that are kept, and the longest cell that names one.
const KEPT: usize = 1 << 14;
const LONGEST: usize = 512;
/// The rows from which a key's tables repay their cost, and the most bytes in all tables.
const REUSE: usize = 256;
const TABLE_BYTES: usize = 16 << 20;

/// A row's cell, and what else decides what it means.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KeyCell {
    pub text: String,
    pub curve: Option<String>,
    pub algorithm: Option<Algorithm>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Name {
    Point(KeyCell),
    Kid(Option<String>),
}

#[derive(Default)]
struct Cache {
    /// Each key with its rows so far.
    keys: HashMap<Name, (Arc<PublicKey>, usize)>,
    table_bytes: usize,
}

pub struct Keys {
    set: Option<KeySet>,
    /// The key of the set for rows that name none.
    kid: Option<String>,
    curve: Option<Curve>,
    cache: Mutex<Cache>,
}

/// The keys of one piece of rows, each with its rows in it. They are counted when this is dropped.
pub struct Known<'k>(&'k Keys, HashMap<Name, (Arc<PublicKey>, usize)>);

/// The curve of an algorithm whose key has about this many bytes. Only EdDSA has two, and a key of Ed448 has 57.
fn curve_of(algorithm: Algorithm, bytes: usize) -> Option<Curve> {
    Curve::named(if bytes < 57 { algorithm.curves().first() } else { algorithm.curves().last() }?).ok()
}

impl Keys {
    pub fn new(set: Option<KeySet>, kid: Option<String>, curve: Option<Curve>) -> Self {
        Self { set, kid, curve, cache: Mutex::default() }
    }

    /// Nothing, if rows with these columns can have keys, and no key that was given would be passed over.
    pub fn check(&self, has_key: bool, has_kid: bool, names_curve: bool) -> Result<()> {
        match &self.set {
            None => ensure!(has_key, "the rows need keys: give --key, or a column key"),
            Some(_) if has_key => bail!("the file has its own keys, so --key cannot be used"),
            Some(_) if !has_kid => _ = self.read(&Name::Kid(self.kid.clone()))?,
            Some(_) => ensure!(self.kid.is_none(), "the file has a column kid, so --kid cannot be used"),
        }
        ensure!(!has_key || names_curve || self.curve.is_some(), "the column key needs --curve, or an algorithm");
        Ok(())
    }

    /// Nothing, unless a row names a key that the set cannot give.
    pub fn check_kid(&self, kid: Option<&str>) -> Result<()> {
        Ok(self.set.iter().zip(kid).try_for_each(|(set, kid)| set.public_key(kid).map(drop))?)
    }

    pub fn for_piece(&self) -> Known<'_> {
        Known(self, HashMap::new())
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn curve_for(&self, cell: &KeyCell) -> Option<Curve> {
        let curve = self.curve.clone().or_else(|| Curve::named(cell.curve.as_ref()?).ok());
        curve.or_else(|| curve_of(cell.algorithm?, cell.text.len() / 2))
    }

    fn read(&self, name: &Name) -> Result<Arc<PublicKey>> {
        match name {
            Name::Point(cell) => {
                let curve = self.curve_for(cell).context("the key needs --curve, or an algorithm")?;
                Ok(bare_key(&curve, &cell.text, cell.algorithm).context("key")?.into())
            }
            Name::Kid(kid) => {
                let (set, kid) = (self.set.as_ref().context("the key is missing")?, kid.as_deref());
                Ok(set.get(kid)?.on_curve()?.clone().into())
            }
        }
    }
}

impl Known<'_> {
    /// Reads together the keys in hex that are not yet known, which is quicker. A cell that gives no key is left for its row to refuse.
    pub fn read_ahead(&mut self, mut cells: HashSet<KeyCell>) {
        let cache = self.0.cache();
        // BIP-340 writes a key in a way of its own.
        cells.retain(|cell| {
            cell.algorithm != Some(Algorithm::Bip340) && !cache.keys.contains_key(&Name::Point(cell.clone()))
        });
        drop(cache);
        let read = |cell: KeyCell| Some((self.0.curve_for(&cell)?, decode_hex_vartime(&cell.text).ok()?, cell));
        let mut unread: Vec<_> = cells.into_iter().filter(|cell| cell.text.len() <= LONGEST).filter_map(read).collect();
        unread.sort_by(|a, b| a.0.name().cmp(b.0.name()));
        for same in unread.chunk_by(|a, b| a.0 == b.0) {
            let encodings: Vec<_> = same.iter().map(|(_, bytes, _)| &bytes[..]).collect();
            for ((.., cell), key) in same.iter().zip(PublicKey::from_encoded_points(&same[0].0, &encodings)) {
                self.1.extend(key.map(|key| (Name::Point(cell.clone()), (key.into(), 0))));
            }
        }
    }

    pub fn of_point(&mut self, cell: KeyCell) -> Result<Arc<PublicKey>> {
        let length = cell.text.len();
        self.find(Name::Point(cell), length)
    }

    pub fn of_kid(&mut self, kid: Option<&str>) -> Result<Arc<PublicKey>> {
        self.find(Name::Kid(kid.or(self.0.kid.as_deref()).map(String::from)), kid.map_or(0, str::len))
    }

    /// A token's kid is signed with it, and is only a hint. So keys that have no kid serve a token with any.
    pub fn of_token(&mut self, kid: Option<&str>) -> Result<Arc<PublicKey>> {
        if let Some((own, asked)) = kid.zip(self.0.kid.as_deref()).filter(|(own, asked)| own != asked) {
            bail!("the token has the kid {}, and --kid is {}", quoted(own), quoted(asked));
        }
        let has_ids = self.0.set.as_ref().is_some_and(|set| set.ids().next().is_some());
        self.of_kid(kid.filter(|_| has_ids))
    }

    /// The key with a name that a cell of this `length` gave.
    fn find(&mut self, name: Name, length: usize) -> Result<Arc<PublicKey>> {
        if let Some((found, rows)) = self.1.get_mut(&name) {
            *rows += 1;
            return Ok(found.clone());
        }
        let kept = self.0.cache().keys.get(&name).map(|(found, _)| found.clone());
        let found = kept.map_or_else(|| self.0.read(&name), Ok)?;
        if length <= LONGEST {
            self.1.insert(name, (found.clone(), 1));
        }
        Ok(found)
    }
}

impl Drop for Known<'_> {
    fn drop(&mut self) {
        let Cache { keys, table_bytes } = &mut *self.0.cache();
        for (name, (found, rows)) in self.1.drain() {
            if keys.len() >= KEPT {
                keys.retain(|_, (key, _)| key.is_prepared());
            }
            let (key, total) = keys.entry(name).or_insert((found, 0));
            let bytes = 2 * key.curve().default_table_bytes();
            if *total < REUSE && *total + rows >= REUSE && *table_bytes + bytes <= TABLE_BYTES {
                (*key, *table_bytes) = (key.prepared().into(), *table_bytes + bytes);
            }
            *total += rows;
        }
    }
}
