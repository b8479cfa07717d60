//! What the columns of a file of signatures mean.

use super::Rules;
use super::keys::Known;
use crate::batch::{Record, SWALLOWED};
use anyhow::{Context, Result, bail, ensure};
use polyradix::{Algorithm, PublicKey, Scheme, internal};
use std::borrow::Cow;
use std::sync::Arc;

/// No signature is shorter, as text.
const SHORTEST: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Text,
    Hex,
    Digest,
}

pub struct Row<'r> {
    pub key: Arc<PublicKey>,
    pub message: Cow<'r, [u8]>,
    pub signature: Vec<u8>,
    pub scheme: Scheme,
    is_text: bool,
}

impl Row<'_> {
    /// What to add to the reason why it is invalid.
    pub fn hint(&self) -> &'static str {
        match self.is_text {
            true if self.message.trim_ascii() != &*self.message => "; the message has spaces at its ends, which count",
            true if self.message.contains(&b'\r') => "; the message has carriage returns, which count",
            _ => "",
        }
    }
}

pub struct Columns {
    count: usize,
    signature: usize,
    /// Each row fills in one of these.
    messages: Vec<(usize, Content)>,
    algorithm: Option<usize>,
    key: Option<usize>,
    kid: Option<usize>,
    /// Whether the header has spaces around its cells, so that those around a message are no part of it.
    is_padded: bool,
}

impl Columns {
    pub fn new(header: &Record, rules: &Rules) -> Result<Self> {
        let names: Vec<_> = header.cells().map(|cell| cell.to_lowercase().replace([' ', '-'], "_")).collect();
        let find = |wanted: &[&str]| {
            let mut places = (0..names.len()).filter(|&i| wanted.contains(&names[i].as_str()));
            let place = places.next();
            ensure!(places.next().is_none(), "the header has {} twice", wanted[0]);
            Ok(place)
        };
        let mut messages = Vec::new();
        for (name, content) in [("message", Content::Text), ("message_hex", Content::Hex), ("digest", Content::Digest)]
        {
            messages.extend(find(&[name])?.map(|place| (place, content)));
        }
        ensure!(!messages.is_empty(), "the header has none of message, message_hex and digest");
        let has_text = messages[0].1 == Content::Text;
        ensure!(!(rules.options.digest && has_text), "a digest is no text; name its column digest, without --digest");
        let columns = Self {
            count: names.len(),
            signature: find(&["signature"])?.expect("a header is a record that has it"),
            messages,
            algorithm: find(&["algorithm", "alg"])?,
            key: find(&["key"])?,
            kid: find(&["kid"])?,
            is_padded: (1..names.len()).all(|i| header.exact(i).starts_with(b" ")),
        };
        let has_algorithm = columns.algorithm.is_some() || rules.options.algorithm.is_some();
        rules.keys.check(columns.key.is_some(), columns.kid.is_some(), has_algorithm)?;
        ensure!(columns.rows_within(header) == 0, SWALLOWED);
        Ok(columns)
    }

    /// Whether these cells have something like a signature in its place.
    pub fn could_be_row(&self, cells: &[impl AsRef<str>]) -> bool {
        let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || b"+/-_=".contains(&byte);
        let is_signature = |text: &str| text.len() >= SHORTEST && text.bytes().all(is_digit);
        cells.len() > 1 && cells.get(self.signature).is_some_and(|cell| is_signature(cell.as_ref()))
    }

    /// How many lines of a record would each be a row but for quotes. Two stray quotes make one cell of all between.
    fn rows_within(&self, record: &Record) -> usize {
        let lines = if record.has_breaks() { record.unquoted(|index| index == self.signature) } else { Vec::new() };
        lines.iter().filter(|cells| self.could_be_row(cells)).count()
    }

    fn message<'r>(&self, record: &'r Record, rules: &Rules) -> Result<(Cow<'r, [u8]>, Content)> {
        let mut filled = self.messages.iter().filter(|&&(place, _)| !record.cell(place).is_empty());
        let &(place, content) = filled.next().unwrap_or(&self.messages[0]);
        ensure!(filled.next().is_none(), "the row has more than one of message, message_hex and digest");
        ensure!(place < record.len(), "the row ends before its message");
        let bytes = match content {
            Content::Hex => internal::read_hex(&record.cell(place)).context("message_hex")?.into(),
            Content::Digest => rules.armor.decode(&record.cell(place)).context("digest")?.into(),
            Content::Text if str::from_utf8(&record.exact(place)).is_err() => {
                bail!("the message is not UTF-8; save the file as UTF-8, or use message_hex")
            }
            Content::Text if self.is_padded && !record.has_breaks() => record.cell(place).as_bytes().to_vec().into(),
            Content::Text => record.exact(place),
        };
        Ok((bytes, content))
    }

    pub fn row<'r>(&self, record: &'r Record, rules: &Rules, known: &mut Known) -> Result<Row<'r>> {
        record.check_length()?;
        ensure!(self.rows_within(record) < 2, SWALLOWED);
        ensure!(
            (self.count..record.len()).all(|place| record.cell(place).is_empty()),
            "the row has {} cells and the header {}; quote a cell that holds the separator",
            record.len(),
            self.count
        );
        let cell = |place: Option<usize>| Some(record.cell(place?)).filter(|cell| !cell.is_empty());
        let (own, asked) =
            (cell(self.algorithm).map(|name| name.parse::<Algorithm>()).transpose(), rules.options.algorithm);
        // A key that was skipped, such as one for RSA, says more than its unknown algorithm.
        let kid = cell(self.kid);
        let own = own.or_else(|unknown| rules.keys.check_kid(kid.as_deref()).and(Err(unknown.into())))?;
        if let Some((own, asked)) = own.zip(asked).filter(|(own, asked)| own != asked) {
            bail!("the row has the algorithm {own}, and --algorithm is {asked}");
        }
        let algorithm = own.or(asked);
        let key = known.find(cell(self.key).as_deref(), kid.as_deref(), algorithm)?;
        let signature = rules.armor.decode(&cell(Some(self.signature)).context("the signature is missing")?);
        let (signature, (message, content)) = (signature.context("signature")?, self.message(record, rules)?);
        let scheme = algorithm.into_iter().fold(rules.scheme.clone(), Scheme::with_algorithm);
        let scheme = if content == Content::Digest { scheme.with_digest_given() } else { scheme };
        Ok(Row { key, message, signature, scheme, is_text: content == Content::Text })
    }
}
