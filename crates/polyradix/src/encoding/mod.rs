//! Numbers and points as text and bytes.

pub(crate) mod advice;
pub(crate) mod digits;
mod points;
pub(crate) mod proof_encodings;
mod quotients;
pub(crate) mod radix;
pub(crate) mod secret_text;
