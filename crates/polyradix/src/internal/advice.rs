//! Advice in error messages that names an option. The library says it in words, and the command adds its own flag.

#![allow(missing_docs)]

pub const DECODE_TEXT: &str = "it looks like hex or base64, which must be decoded to bytes first";
pub const ASK_FOR_DER: &str = "it is DER, so ask for that encoding";
pub const ASK_FOR_RAW: &str = "it has the length of r‖s, so ask for the raw encoding";
pub const ASK_FOR_RECOVERABLE: &str = "it has the length of r‖s‖v, so ask for the recoverable encoding";
pub const ASK_FOR_NO_IDENTIFIER: &str = "it holds with an empty identifier, so ask for an empty context";
pub const ASK_FOR_ECDSA: &str = "it holds as ECDSA, so ask for the hash sha256";
pub const SUPPLY_CURVE: &str = "supply the curve that you expect";
