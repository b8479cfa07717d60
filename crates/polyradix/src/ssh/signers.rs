//! Files of `allowed_signers`, as ssh-keygen(1) describes them.

use super::{Signature, keys};
use crate::Error;
use crate::keys::file::text_of;
use crate::text::quoted;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use chrono::{Local, NaiveDateTime};
use ssh_key::public::KeyData;
use std::io::Read;
use std::time::SystemTime;
use wildmatch::WildMatch;

#[derive(Clone, Debug)]
struct Line {
    /// A list of patterns. A plain public key has none.
    principals: Option<String>,
    key: KeyData,
    namespaces: Option<String>,
    valid_after: Option<SystemTime>,
    valid_before: Option<SystemTime>,
    /// Whether the key signs only certificates, which are not supported.
    is_authority: bool,
}

/// The keys that may sign, each perhaps for some principals, in some namespaces and for some time. A file of plain public keys
/// serves too.
#[derive(Clone, Debug)]
pub struct Signers(Vec<Line>);

fn bad<T>(message: String) -> Result<T, Error> {
    Err(Error::Key(message))
}

/// A time as OpenSSH writes it: `YYYYMMDD`, perhaps with `HHMM` or `HHMMSS`. It is local unless it ends in `Z`.
pub fn parse_time(text: &str) -> Result<SystemTime, Error> {
    let digits = text.strip_suffix(['Z', 'z']).or(text.strip_suffix("UTC")).unwrap_or(text);
    let plain = [8, 12, 14].contains(&digits.len()).then(|| format!("{digits:0<14}"));
    let time = plain.and_then(|plain| NaiveDateTime::parse_from_str(&plain, "%Y%m%d%H%M%S").ok()).and_then(|time| {
        if digits == text {
            time.and_local_timezone(Local).earliest().map(Into::into)
        } else {
            Some(time.and_utc().into())
        }
    });
    time.map_or_else(|| bad(format!("{} is no time of the form YYYYMMDD[HHMM[SS]][Z]", quoted(text))), Ok)
}

/// The pieces between the separators that stand outside quotes.
fn split(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let separates = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && is_separator(c)
    };
    text.split(separates).filter(|piece| !piece.is_empty())
}

/// Whether a pattern of the list matches, and none that starts with `!` does.
fn matches(patterns: &str, name: &str) -> bool {
    let hits = |pattern: &str| WildMatch::new(pattern).matches(name);
    let (denying, allowing): (Vec<_>, Vec<_>) = patterns.split(',').partition(|pattern| pattern.starts_with('!'));
    allowing.into_iter().any(hits) && !denying.into_iter().any(|pattern| hits(&pattern[1..]))
}

impl Line {
    fn parse(line: &str) -> Result<Self, Error> {
        let words: Vec<_> = split(line, char::is_whitespace).take(4).collect();
        let has_key = |at: &usize| keys::is_type(words[at - 1]) && words[*at].starts_with("AAAA");
        let Some(at) = (1..words.len()).find(has_key) else { return bad("it has no OpenSSH key".into()) };
        let (principals, options) = match words[..at - 1] {
            [] => (None, ""),
            // As in `authorized_keys`, which names no principals.
            [options] if options.contains("=\"") || options.contains("cert-authority") => (None, options),
            [principals] => (Some(principals), ""),
            [principals, options, ..] => (Some(principals), options),
        };
        let (key, principals) = (keys::parse(words[at - 1], words[at])?, principals.map(|list| list.replace('"', "")));
        let mut line =
            Self { principals, key, namespaces: None, valid_after: None, valid_before: None, is_authority: false };
        split(options, |c| c == ',').try_for_each(|option| line.restrict(option))?;
        Ok(line)
    }

    fn restrict(&mut self, option: &str) -> Result<(), Error> {
        let (name, value) =
            option.split_once('=').map_or((option, ""), |(name, value)| (name, value.trim_matches('"')));
        match &*name.to_ascii_lowercase() {
            "cert-authority" => self.is_authority = true,
            "namespaces" if self.namespaces.is_none() => self.namespaces = Some(value.into()),
            "valid-after" if self.valid_after.is_none() => self.valid_after = Some(parse_time(value)?),
            "valid-before" if self.valid_before.is_none() => self.valid_before = Some(parse_time(value)?),
            _ => return bad(format!("the option {} is unknown, or is given twice", quoted(name))),
        }
        Ok(())
    }

    /// Why it does not allow a signature of its key, if it does not.
    fn objection(&self, namespace: Option<&str>, principal: Option<&str>, time: SystemTime) -> Option<String> {
        let is_named = |name| self.principals.as_ref().is_some_and(|patterns| matches(patterns, name));
        Some(match (principal, namespace.zip(self.namespaces.as_deref())) {
            _ if self.is_authority => "may sign only certificates".into(),
            (Some(name), _) if !is_named(name) => format!("may not sign for {}", quoted(name)),
            (_, Some((own, allowed))) if !matches(allowed, own) => {
                format!("may not sign in the namespace {}", quoted(own))
            }
            _ if self.valid_after.is_some_and(|start| time < start) => "is not yet valid".into(),
            _ if self.valid_before.is_some_and(|end| time > end) => "has expired".into(),
            _ => return None,
        })
    }
}

impl Signers {
    /// Whether a file has a line with an OpenSSH public key, and so is one for [`Signers::decode`].
    pub fn are_in(file: &[u8]) -> bool {
        let text = text_of(file);
        !text.contains("-----BEGIN") && keys::lines(&text).any(|(_, line)| line.split_whitespace().any(keys::is_type))
    }

    /// Reads a file. A line that cannot be understood is an error, since it may hold a limit.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let text = text_of(file);
        let line = |(number, line)| Line::parse(line).or_else(|error| bad(format!("line {number}: {error}")));
        keys::lines(&text).map(line).collect::<Result<_, _>>().map(Self)
    }

    fn lines_of<'s>(&'s self, signature: &'s Signature) -> impl Iterator<Item = &'s Line> {
        self.0.iter().filter(|line| line.key == *signature.key_data())
    }

    /// The patterns of the principals for whom the key that a signature states may sign at this time. Nothing is verified.
    pub fn principals(&self, signature: &Signature, time: SystemTime) -> Vec<String> {
        let lines = self.lines_of(signature).filter(|line| line.objection(None, None, time).is_none());
        lines.flat_map(|line| &line.principals).flat_map(|list| list.split(',')).map(ToString::to_string).collect()
    }

    /// Verifies that the message was signed for this namespace by a key that is allowed to at this time, for the `principal` if
    /// one is given.
    pub fn verify(
        &self,
        signature: &Signature,
        namespace: &str,
        principal: Option<&str>,
        time: SystemTime,
        message: impl Read,
    ) -> Result<(), Error> {
        let objections: Vec<_> =
            self.lines_of(signature).map(|line| line.objection(Some(namespace), principal, time)).collect();
        if objections.contains(&None) {
            return signature.verify(signature.public_key(), namespace, message);
        }
        let reason = objections.into_iter().flatten().next().unwrap_or("is not among the keys that are given".into());
        Err(Error::Invalid(format!("its key, {}, {reason}", signature.public_key().openssh_fingerprint()?)))
    }
}
