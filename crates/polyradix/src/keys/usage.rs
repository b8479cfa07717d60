//! What a JSON Web Key says that it is for. A key serves nothing else (RFC 8725, section 3.1).

use super::bad;
use crate::{Algorithm, Error, Scheme};
use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use polyradix_engine::quoted;

/// What is asked of a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Sign,
    Verify,
    Agree,
    /// To be the peer in an agreement.
    Answer,
}

/// The members `alg`, `use` and `key_ops`.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Stated {
    pub algorithm: Option<String>,
    pub purpose: Option<String>,
    pub operations: Option<Vec<String>>,
}

/// The limits on one key. A key from any other source than a JWK has none.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Usage(Option<Arc<Stated>>);

impl Usage {
    pub fn new(stated: Stated) -> Self {
        Self((stated != Stated::default()).then(|| Arc::new(stated)))
    }

    pub fn stated(&self) -> Option<&Stated> {
        self.0.as_deref()
    }

    /// That of a private key's public half: what the one signs, the other verifies.
    pub fn of_public_half(&self) -> Self {
        let mut stated = self.stated().cloned().unwrap_or_default();
        if let Some(names) = stated.operations.as_mut().filter(|names| !names.iter().any(|name| name == "verify")) {
            names.iter_mut().filter(|name| *name == "sign").for_each(|name| *name = "verify".into());
        }
        Self::new(stated)
    }

    /// The signature algorithm that the key names, if it may serve for `operation`.
    pub fn permit(&self, operation: Operation) -> Result<Option<Algorithm>, Error> {
        let Some(Stated { algorithm, purpose, operations }) = self.stated() else { return Ok(None) };
        let (verb, own_purpose, names): (_, _, &[_]) = match operation {
            Operation::Sign => ("sign", "sig", &["sign"]),
            Operation::Verify => ("verify", "sig", &["verify"]),
            Operation::Agree => ("agree on a secret", "enc", &["deriveKey", "deriveBits", "unwrapKey", "decrypt"]),
            Operation::Answer => ("agree on a secret", "enc", &["deriveKey", "deriveBits", "wrapKey", "encrypt"]),
        };
        if let Some(purpose) = purpose.as_deref().filter(|&purpose| purpose != own_purpose) {
            return bad(format!("the key may not {verb}: its use is {}", quoted(purpose)));
        }
        // Web Crypto exports every public key for ECDH with an empty list.
        let operations = operations.as_ref().filter(|listed| !listed.is_empty() || operation != Operation::Answer);
        if operations.is_some_and(|listed| !listed.iter().any(|name| names.contains(&name.as_str()))) {
            return bad(format!("the key may not {verb}: its key_ops lack {}", names[0]));
        }
        let Some(name) = algorithm else { return Ok(None) };
        match name.parse().ok() {
            parsed if parsed.is_some() == (own_purpose == "sig") => Ok(parsed),
            _ => bad(format!("the key may not {verb}: its alg is {}", quoted(name))),
        }
    }

    /// `scheme` with the key's algorithm, if the key may sign or verify under it.
    pub fn scheme<'s>(&self, operation: Operation, scheme: &'s Scheme) -> Result<Cow<'s, Scheme>, Error> {
        self.permit(operation)?.map_or(Ok(Cow::Borrowed(scheme)), |own| scheme.for_key_of(own).map(Cow::Owned))
    }
}
