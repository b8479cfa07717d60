//! The parts of error messages that name an option.

use crate::Layout;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Advice that an [`Error`](crate::Error)'s message may hold. The library gives it in words, so that a program can find
/// those and add the name of its own option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Advice {
    /// A number that was read as decimal looks like hex.
    PrefixHex,
    /// A signature or a digest looks like hex or base64.
    DecodeText,
    /// A signature is DER, and another encoding was asked for.
    AskForDer,
    /// A signature has the length of r‖s, and another encoding was asked for.
    AskForRaw,
    /// A signature has the length of r‖s‖v, and another encoding was asked for.
    AskForRecoverable,
    /// An SM2 signature holds with an empty identifier.
    AskForNoIdentifier,
    /// A signature under an SM2 key holds as ECDSA.
    AskForEcdsa,
    /// A public key brings a curve of its own.
    SupplyCurve,
    /// Points or scalars seem to be in another [`Layout`].
    NameLayout,
    /// A private key is encrypted, and came without a passphrase.
    GivePassphrase,
}

impl Advice {
    /// Its words in this release.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::PrefixHex => "if it is hex, prefix it with 0x",
            Self::DecodeText => "it looks like hex or base64, which must be decoded to bytes first",
            Self::AskForDer => "it is DER, so ask for that encoding",
            Self::AskForRaw => "it has the length of r‖s, so ask for the raw encoding",
            Self::AskForRecoverable => "it has the length of r‖s‖v, so ask for the recoverable encoding",
            Self::AskForNoIdentifier => "it holds with an empty identifier, so ask for an empty context",
            Self::AskForEcdsa => "it holds as ECDSA, so ask for the hash sha256",
            Self::SupplyCurve => "supply the curve that you expect",
            Self::NameLayout => "name the right layout",
            Self::GivePassphrase => "give its passphrase",
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

/// The end of an error about data that these layouts would read, or nothing if there is none.
pub(crate) fn other_layouts(layouts: impl IntoIterator<Item = Layout>) -> String {
    let names: Vec<_> = layouts.into_iter().map(Layout::name).collect();
    if names.is_empty() {
        return String::new();
    }
    format!("; the data can be read as {}, so {}", names.join(" or "), Advice::NameLayout)
}
