//! Why a method or a scalar is refused.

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
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Refusal::Method(alloc::format!($($message)*)))
    };
}

/// A user's text, shortened and escaped for an error message.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    alloc::format!("'{}{}'", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}
