//! For a program that reads numbers, points and signatures from its users' text, and shows them errors.

use alloc::string::String;

pub use crate::encoding::advice::Advice;
pub use crate::encoding::digits::decode_hex_vartime;
pub use crate::encoding::radix::Radix;
pub use crate::encoding::secret_text::SignedSecret;
#[cfg(feature = "key-files")]
pub use crate::keys::file::{decode_base64, decode_secret_hex};

/// A piece of input as this crate's errors quote it: cut short, and with control characters escaped. Never pass a secret.
pub fn quoted(text: &str) -> String {
    polyradix_engine::quoted(text)
}
