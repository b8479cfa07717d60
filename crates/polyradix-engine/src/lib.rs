//! The internals of polyradix. **No stability promise**: use the `polyradix` crate.
//!
//! A scalar is recoded into a value ([`recode`]), and that value is evaluated ([`eval`]) on a coordinate model
//! ([`model`]) over a field ([`field`]).

#![no_std]

extern crate alloc;

pub mod backend;
pub mod bulk;
pub mod cpu;
pub mod curve;
pub mod eval;
pub mod field;
pub mod limbs;
pub mod method;
pub mod model;
pub mod recode;
pub mod registry;
pub mod secret;
pub mod sums;

use alloc::string::String;

/// Why something cannot be done, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The method or model is malformed, or does not suit the curve or the scalar.
    Method(String),
    /// A stated limit would be passed.
    Limit(String),
}

/// Returns a [`Refusal::Method`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Refusal::Method(alloc::format!($($message)*)))
    };
}
pub(crate) use refuse;

/// A user's text, shortened and escaped for an error message.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    alloc::format!("'{}{}'", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}
