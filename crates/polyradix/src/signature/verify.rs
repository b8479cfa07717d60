//! Verifying one signature.

use super::claim::Claim;
use super::message::{Message, buffered, unreadable};
use super::scheme::Kind;
use super::{Scheme, assumptions, bip340, ecdsa};
use crate::keys::Operation;
use crate::{Error, PublicKey};
use std::io::Read;

/// The most bytes of a stream that are held at once.
const KEPT: usize = 1 << 20;

impl PublicKey {
    pub(super) fn claim(&self, message: Message, signature: &[u8], scheme: &Scheme) -> Result<Claim, Error> {
        match scheme.kind(self.curve())? {
            Kind::EdDsa(edwards) => edwards.claim(self, message, signature, scheme),
            Kind::Bip340 => match bip340::digest(self.curve(), message, scheme)? {
                Some(digest) => bip340::claim(self, &mut &digest[..], signature),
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
        let verdict = self.claim(&mut { message }, signature, scheme).and_then(|claim| claim.settle(self));
        verdict.map_err(|error| assumptions::stated(error, self, Some(message), signature, scheme))
    }

    /// The same for a message of any length, in bounded memory.
    pub fn verify_reader(&self, message: impl Read, signature: &[u8], scheme: &Scheme) -> Result<(), Error> {
        // A short message is kept, so that a failure can be explained as that of `verify` is.
        let (mut message, mut start) = (buffered(message), Vec::new());
        message.by_ref().take(KEPT as u64).read_to_end(&mut start).map_err(unreadable)?;
        if start.len() < KEPT {
            return self.verify(&start, signature, scheme);
        }
        let scheme = &*self.usage.scheme(Operation::Verify, scheme)?;
        let verdict = self.claim(&mut start.chain(message), signature, scheme).and_then(|claim| claim.settle(self));
        verdict.map_err(|error| assumptions::stated(error, self, None, signature, scheme))
    }
}
