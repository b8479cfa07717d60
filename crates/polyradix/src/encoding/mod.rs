//! Numbers and points as text and bytes.

pub(crate) mod advice;
pub(crate) mod digits;
pub(crate) mod proof_encodings;
pub(crate) mod radix;
pub(crate) mod secret_text;
