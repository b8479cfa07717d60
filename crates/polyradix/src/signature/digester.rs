//! Digests of messages that come in pieces.

use super::scheme::Kind;
use super::{Hash, Scheme, ecdsa, malformed};
use crate::{Error, PublicKey};
use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use sha2::digest::DynDigest;

/// A hash that has taken the start of a message. A clone goes on from the same place.
pub struct Digester(Box<dyn SharedDigest>);

pub(super) trait SharedDigest: DynDigest + Send + Sync {
    fn duplicate(&self) -> Box<dyn SharedDigest>;
}

impl<D: DynDigest + Clone + Send + Sync + 'static> SharedDigest for D {
    fn duplicate(&self) -> Box<dyn SharedDigest> {
        Box::new(self.clone())
    }
}

impl Digester {
    /// Takes the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    /// The digest of all that it has taken.
    pub fn finish(self) -> Vec<u8> {
        self.0.finalize().into()
    }

    /// The bytes in that.
    pub fn length(&self) -> usize {
        self.0.output_size()
    }

    #[cfg(feature = "ssh")]
    pub(crate) fn read(mut self, message: impl std::io::Read) -> Result<Self, Error> {
        super::stream::feed(&mut super::stream::buffered(message), |piece| self.update(piece)).map(|()| self)
    }
}

impl Clone for Digester {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl fmt::Debug for Digester {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Digester(..)")
    }
}

impl Hash {
    /// The hash at its start.
    pub fn digester(self) -> Digester {
        Digester(self.start())
    }
}

impl PublicKey {
    /// The hash of a message that this key's ECDSA or SM2 signature signs. For SM2 it has taken the identifier and the key
    /// already. Sign or verify its result [as a digest](Scheme::with_digest_given).
    pub fn digester(&self, scheme: &Scheme) -> Result<Digester, Error> {
        let kind = scheme.kind(self.curve())?;
        let mut digester = scheme.hash(kind).unwrap_or_default().digester();
        match kind {
            Kind::Sm2 => digester.update(&ecdsa::sm2_prefix(&self.point, scheme)?),
            Kind::Ecdsa => {}
            _ => return malformed(format!("this signature on {} is of the message itself", self.curve().name())),
        }
        Ok(digester)
    }
}
