//! Numbers and points as text and bytes.

pub(crate) mod digits;
pub(crate) mod proof_encodings;
pub(crate) mod secret_text;
