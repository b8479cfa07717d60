//! Numbers and points as text and bytes.

pub(crate) mod advice;
pub(crate) mod digits;
pub(crate) mod layout;
pub(crate) mod libraries;
pub(crate) mod number_format;
pub(crate) mod point_format;
mod points;
pub(crate) mod proof_encodings;
mod quotients;
pub(crate) mod radix;
pub(crate) mod secret_text;
mod single_points;
