//! One signature to check, and the verdict on it.

use polyradix::{PublicKey, Scheme};
use std::borrow::Cow;
use std::sync::Arc;

pub struct Row<'r> {
    pub key: Arc<PublicKey>,
    pub message: Cow<'r, [u8]>,
    pub signature: Vec<u8>,
    pub scheme: Scheme,
    /// Whether the message is text that an editor may have changed.
    pub is_text: bool,
}

impl Row<'_> {
    /// What to add to the reason why it is invalid.
    pub fn hint(&self) -> &'static str {
        match self.is_text {
            true if self.message.trim_ascii() != &*self.message => "; the message has spaces at its ends, which count",
            true if self.message.contains(&b'\r') => "; the message has carriage returns, which count",
            true if self.message.starts_with(b"\"") => "; the message starts with a quote, which counts",
            _ => "",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Verdict {
    Valid,
    Invalid,
    Malformed,
    Unsupported,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["valid", "invalid", "malformed", "unsupported"][self as usize]
    }
}

/// Why a row is not valid. The reason starts with our own words, so that no spreadsheet takes it for a formula.
pub struct Refusal {
    pub verdict: Verdict,
    pub reason: String,
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self { verdict: Verdict::Malformed, reason: format!("{error:#}") }
    }
}
