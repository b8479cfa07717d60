//! Verifying one signature.

use super::claim::Claim;
use super::message::Message;
use super::scheme::Kind;
use super::{Scheme, assumptions, bip340, ecdsa};
use crate::keys::Operation;
use crate::{Error, PublicKey};

impl PublicKey {
    pub(super) fn claim(&self, mut message: Message, signature: &[u8], scheme: &Scheme) -> Result<Claim, Error> {
        match scheme.kind(self.curve())? {
            Kind::EdDsa(edwards) => edwards.claim(self, message, signature, scheme),
            Kind::Bip340 => match bip340::digest(self.curve(), message.by_ref(), scheme)? {
                Some(digest) => bip340::claim(self, Message::Bytes(&digest), signature),
                None => bip340::claim(self, message, signature),
            },
            kind => ecdsa::claim(kind, self, message, signature, scheme),
        }
    }

    /// Verifies a signature. One that is well formed but wrong gives [`Error::Invalid`], whose message names
    /// the curve, the hash and whatever else was assumed.
    ///
    /// ECDSA accepts both s and n − s, unless a low s is asked for. EdDSA needs S below the order and a canonical R, and then tests the cofactored
    /// equation of RFC 8032.
    pub fn verify(&self, message: &[u8], signature: &[u8], scheme: &Scheme) -> Result<(), Error> {
        let scheme = &*self.usage.scheme(Operation::Verify, scheme)?;
        let verdict = self.claim(Message::Bytes(message), signature, scheme).and_then(|claim| claim.settle(self));
        verdict.map_err(|error| assumptions::stated(error, self, Some(message), signature, scheme))
    }
}
