//! Messages that are read from a stream, in bounded memory.

use super::message::Message;
use super::recover::recover;
use super::sign::Draft;
use super::{Scheme, assumptions};
use crate::keys::Operation;
use crate::system::wipe::Work;
use crate::{Curve, Error, PublicKey, SecretKey};
use alloc::string::ToString;
use alloc::vec::Vec;
use sha2::{Digest, Sha256};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use zeroize::Zeroize;

/// The most bytes of a stream that are held at once.
const KEPT: usize = 1 << 20;

pub(super) fn buffered<R: Read>(message: R) -> BufReader<R> {
    BufReader::with_capacity(64 << 10, message)
}

fn unreadable(error: io::Error) -> Error {
    Error::Read(error.to_string())
}

pub(super) fn feed(stream: &mut dyn BufRead, mut update: impl FnMut(&[u8])) -> Result<(), Error> {
    loop {
        let length = match stream.fill_buf() {
            Ok([]) => return Ok(()),
            Ok(piece) => {
                update(piece);
                piece.len()
            }
            Err(e) if e.kind() == io::ErrorKind::Interrupted => 0,
            Err(e) => return Err(unreadable(e)),
        };
        stream.consume(length);
    }
}

/// Takes up to `limit` bytes.
pub(super) fn start(stream: &mut dyn BufRead, limit: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    stream.take(limit as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

struct Fingerprinted<R> {
    stream: R,
    /// Of all that has been read.
    hash: Sha256,
}

impl<R: Read> Read for Fingerprinted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|&length| self.hash.update(&buffer[..length]))
    }
}

impl SecretKey {
    /// Whether [`SecretKey::sign_reader`] passes over the message twice under `scheme`, and so seeks.
    pub fn reads_twice(&self, scheme: &Scheme) -> bool {
        self.usage().scheme(Operation::Sign, scheme).is_ok_and(|scheme| scheme.reads_twice(self.curve()))
    }

    /// [`SecretKey::sign`] for the rest of a stream, in bounded memory.
    ///
    /// Pure EdDSA and BIP-340 read it twice, and only they seek. If the second reading differs from the first, the
    /// result is [`Error::Read`], since such a signature would give the key away.
    pub fn sign_reader(&self, message: impl Read + Seek, scheme: &Scheme) -> Result<Vec<u8>, Error> {
        Work::Key.wiped(|| self.sign_stream(message, scheme))
    }

    fn sign_stream(&self, mut message: impl Read + Seek, scheme: &Scheme) -> Result<Vec<u8>, Error> {
        if !self.reads_twice(scheme) {
            let mut draft = Draft::new(self, Message::Stream(&mut buffered(message)), scheme)?;
            return draft.commit().and_then(|r| draft.finish(r, Message::Bytes(&[])));
        }
        let start = message.stream_position().map_err(unreadable)?;
        let mut reader = Fingerprinted { stream: message, hash: Sha256::new() };
        let mut draft = Draft::new(self, Message::Stream(&mut buffered(&mut reader)), scheme)?;
        let first = reader.hash.finalize_reset();
        reader.stream.seek(SeekFrom::Start(start)).map_err(unreadable)?;
        let mut signature =
            draft.commit().and_then(|r| draft.finish(r, Message::Stream(&mut buffered(&mut reader))))?;
        if reader.hash.finalize() != first {
            signature.zeroize();
            return Err(Error::Read("it changed while it was being signed".into()));
        }
        Ok(signature)
    }
}

impl PublicKey {
    /// [`PublicKey::verify`] for a message of any length, in bounded memory.
    pub fn verify_reader(&self, message: impl Read, signature: &[u8], scheme: &Scheme) -> Result<(), Error> {
        // A short message is kept, so that a failure can be explained as that of `verify` is.
        let mut message = buffered(message);
        let kept = start(&mut message, KEPT)?;
        if kept.len() < KEPT {
            return self.verify(&kept, signature, scheme);
        }
        let scheme = &*self.usage.scheme(Operation::Verify, scheme)?;
        let claim = self.claim(Message::Stream(&mut kept.chain(message)), signature, scheme);
        let verdict = claim.and_then(|claim| claim.settle(self));
        verdict.map_err(|error| assumptions::stated(error, self, None, signature, scheme))
    }

    /// [`PublicKey::recover`] for a message of any length, in bounded memory.
    pub fn recover_reader(curve: &Curve, message: impl Read, signature: &[u8], scheme: &Scheme) -> Result<Self, Error> {
        recover(curve, Message::Stream(&mut buffered(message)), signature, scheme)
    }
}
