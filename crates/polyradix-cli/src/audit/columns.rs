//! What the columns of a file of signatures mean.

use super::Rules;
use super::keys::{KeyCell, Known};
use super::names::{self, Role};
use super::row::Row;
use crate::batch::{Record, SWALLOWED};
use anyhow::{Context, Result, bail, ensure};
use polyradix::text::{Radix, decode_hex_vartime, quoted};
use polyradix::{Algorithm, Curve, Hash, PublicKey};
use std::borrow::Cow;

/// No signature is shorter, as text.
const SHORTEST: usize = 40;

const NOT_A_HASH: &str = "the column hash names a hash function; start its name with note if it holds something else";

pub struct Columns {
    roles: Vec<Option<Role>>,
    signature: usize,
    /// Each row fills in one of these.
    messages: Vec<(usize, Role)>,
    /// The columns whose names say nothing, and whose cells could still be keys.
    unknown: Vec<(usize, String)>,
    /// Whether the header has spaces around its cells, so that those around a message are no part of it.
    is_padded: bool,
    /// Whether the file's writer is known to quote cells that do not need it.
    quotes_freely: bool,
}

/// Whether a cell has a public key that is not `key`.
fn is_other_key(cell: &str, key: &PublicKey) -> bool {
    let digits = cell.trim_start_matches("0x");
    // A digest has an even number of bytes, and a point of SEC 1 nearly always an odd one.
    let point = if digits.len() % 4 == 2 && digits.len() > key.curve().field_bits() / 4 {
        Radix::Hex.parse_point(key.curve(), cell).ok()
    } else if cell.contains("-----BEGIN ") || cell.contains("\"kty\"") {
        PublicKey::decode_on_any_curve(cell.as_bytes()).ok().map(|other| other.point().clone())
    } else {
        None
    };
    point.is_some_and(|point| point != *key.point())
}

impl Columns {
    pub fn new(header: &Record, rules: &Rules) -> Result<Self> {
        let roles: Vec<_> = header.cells().map(|name| names::role(&name)).collect::<Result<_>>()?;
        let used: Vec<_> = roles.iter().enumerate().filter_map(|(place, role)| Some((place, (*role)?))).collect();
        for (place, role) in &used {
            ensure!(!roles[..*place].contains(&Some(*role)), "the header has {} twice", role.name());
        }
        let has = |role| roles.contains(&Some(role));
        let mut messages = used.clone();
        messages.retain(|(_, role)| matches!(role, Role::Message | Role::MessageHex | Role::Digest));
        messages.sort_by_key(|&(_, role)| role as usize);
        ensure!(!messages.is_empty(), "the header has none of message, message_hex and digest");
        ensure!(
            !(rules.options.digest && has(Role::Message)),
            "a digest is no text; name its column digest, without --digest"
        );
        let names_curve = has(Role::Algorithm) || has(Role::Curve) || rules.options.algorithm.is_some();
        rules.keys.check(has(Role::Key), has(Role::Kid), names_curve)?;
        let unknown =
            header.cells().enumerate().filter(|(place, name)| roles[*place].is_none() && !names::is_note(name));
        let signature = roles.iter().position(|&role| role == Some(Role::Signature)).expect("a header has it");
        let columns = Self {
            signature,
            messages,
            unknown: unknown.map(|(place, name)| (place, name.into())).collect(),
            is_padded: (1..roles.len()).all(|i| header.exact(i).starts_with(b" ")),
            quotes_freely: b",;".contains(&header.separator()) || header.is_quoted(signature),
            roles,
        };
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

    /// The bytes of a message that is text.
    fn text<'r>(&self, record: &'r Record, place: usize) -> Result<&'r [u8]> {
        let cell = record.exact(place);
        ensure!(str::from_utf8(cell).is_ok(), "the message is not UTF-8; save the file as UTF-8, or use message_hex");
        if record.is_quoted(place) {
            // Many writers of tabs or bars quote nothing, so there these quotes may be the message's own.
            let needs_quotes = cell.iter().any(|byte| [b'"', b'\r', b'\n', record.separator()].contains(byte));
            ensure!(
                self.quotes_freely || needs_quotes || cell.is_empty(),
                "the message stands in quotes, which may or may not be part of it; use commas, or message_hex"
            );
            return Ok(cell);
        }
        Ok(match cell.trim_ascii() {
            [b'"', inner @ .., b'"'] if self.is_padded && !inner.contains(&b'"') => inner,
            trimmed if self.is_padded => trimmed,
            _ => cell,
        })
    }

    fn message<'r>(&self, record: &'r Record, rules: &Rules) -> Result<(Cow<'r, [u8]>, Role)> {
        let mut filled = self.messages.iter().filter(|&&(place, _)| !record.cell(place).is_empty());
        let &(place, role) = filled.next().unwrap_or(&self.messages[0]);
        ensure!(filled.next().is_none(), "the row has more than one of message, message_hex and digest");
        ensure!(place < record.len(), "the row ends before its message");
        let bytes = match role {
            Role::MessageHex => decode_hex_vartime(&record.cell(place)).context("message_hex")?.into(),
            Role::Digest => rules.armor.decode(&record.cell(place)).context("digest")?.into(),
            _ => self.text(record, place)?.into(),
        };
        Ok((bytes, role))
    }

    /// A row's cell under a column, unless that is empty or the file has none.
    fn cell<'r>(&self, record: &'r Record, role: Role) -> Option<Cow<'r, str>> {
        Some(record.cell(self.roles.iter().position(|&own| own == Some(role))?)).filter(|cell| !cell.is_empty())
    }

    pub fn key_cell(&self, record: &Record, rules: &Rules) -> Option<KeyCell> {
        let cell = |role| self.cell(record, role);
        Some(KeyCell {
            text: cell(Role::Key)?.into(),
            curve: cell(Role::Curve).map(String::from),
            algorithm: cell(Role::Algorithm).and_then(|name| name.parse().ok()).or(rules.options.algorithm),
        })
    }

    pub fn row<'r>(&self, record: &'r Record, rules: &Rules, known: &mut Known) -> Result<Row<'r>> {
        record.check_length()?;
        ensure!(self.rows_within(record) < 2, SWALLOWED);
        ensure!(
            (self.roles.len()..record.len()).all(|place| record.cell(place).is_empty()),
            "the row has {} cells and the header {}; quote a cell that holds the separator",
            record.len(),
            self.roles.len()
        );
        let (cell, kid) = (|role| self.cell(record, role), self.cell(record, Role::Kid));
        // A key that was skipped, such as one for RSA, says more than its unknown algorithm.
        let algorithm = cell(Role::Algorithm).map(|name| name.parse::<Algorithm>()).transpose();
        let algorithm = algorithm.or_else(|unknown| rules.keys.check_kid(kid.as_deref()).and(Err(unknown.into())))?;
        let hash = cell(Role::Hash).map(|name| name.parse::<Hash>()).transpose().context(NOT_A_HASH)?;
        let curve = cell(Role::Curve).map(|name| Curve::named(&name)).transpose()?;
        let scheme = rules.scheme_with(algorithm, hash)?;
        let key = match self.key_cell(record, rules) {
            Some(cell) => known.of_point(cell)?,
            None => known.of_kid(kid.as_deref())?,
        };
        if let Some(curve) = curve.filter(|curve| curve != key.curve()) {
            bail!("the row has the curve {}, and its key is on {}", curve.name(), key.curve().name());
        }
        if let Some((_, name)) = self.unknown.iter().find(|(place, _)| is_other_key(&record.cell(*place), &key)) {
            bail!("the column {} holds another key; name it key, or start its name with note", quoted(name));
        }
        let signature = rules.armor.decode(&cell(Role::Signature).context("the signature is missing")?);
        let (signature, (message, role)) = (signature.context("signature")?, self.message(record, rules)?);
        let scheme = if role == Role::Digest { scheme.with_digest_given() } else { scheme };
        Ok(Row { key, message, signature, scheme, is_text: role == Role::Message })
    }
}
