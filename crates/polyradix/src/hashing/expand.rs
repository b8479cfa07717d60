//! A message stretched to uniform bytes (RFC 9380, 5.3).

use crate::Error;
use crate::signature::message::Message;
use alloc::format;
use core::fmt;
use sha2::digest::common::BlockSizeUser;
use sha2::digest::typenum::Unsigned;
use sha2::digest::{Digest, ExtendableOutput, Output};

/// One of the functions `expand_message` of RFC 9380, for a protocol that derives more than points and scalars.
///
/// ```
/// let mut bytes = [0; 32];
/// polyradix::Expander::XMD_SHA256.expand(b"abc", b"QUUX-V01-CS02-with-expander-SHA256-128", &mut bytes)?;
/// assert_eq!(bytes[..4], [0xd8, 0xcc, 0xab, 0x23]);
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Expander {
    /// As the name of a suite has it.
    name: &'static str,
    most_bytes: usize,
    /// A pointer and not an enum, so that a program links only the hash that it uses.
    function: Expand,
}

/// From a message and a tag to uniform bytes.
type Expand = fn(Message, &[u8], &mut [u8]) -> Result<(), Error>;

/// A longer tag is replaced by a hash of this and itself.
const LONGEST_TAG: usize = 255;
const OVERSIZE: &[u8] = b"H2C-OVERSIZE-DST-";

fn xmd<D: Digest + BlockSizeUser>(message: Message, dst: &[u8], uniform: &mut [u8]) -> Result<(), Error> {
    let shortened = (dst.len() > LONGEST_TAG).then(|| D::new_with_prefix(OVERSIZE).chain_update(dst).finalize());
    let dst = shortened.as_deref().unwrap_or(dst);
    let finish = |hash: D, counter: u8| {
        hash.chain_update([counter]).chain_update(dst).chain_update([dst.len() as u8]).finalize()
    };

    let mut hash = D::new_with_prefix(&[0; 128][..D::BlockSize::USIZE]);
    message.feed(|piece| hash.update(piece))?;
    let first = finish(hash.chain_update((uniform.len() as u16).to_be_bytes()), 0);
    let mut block = Output::<D>::default();
    for (piece, counter) in uniform.chunks_mut(first.len()).zip(1..=u8::MAX) {
        block.iter_mut().zip(&first).for_each(|(byte, first)| *byte ^= first);
        block = finish(D::new_with_prefix(&block), counter);
        piece.copy_from_slice(&block[..piece.len()]);
    }
    Ok(())
}

/// A long tag is hashed to `SHORT` bytes, which is twice the level of security.
fn xof<X: ExtendableOutput + Default, const SHORT: usize>(
    message: Message,
    dst: &[u8],
    uniform: &mut [u8],
) -> Result<(), Error> {
    let mut shortened = [0; SHORT];
    let dst = if dst.len() > LONGEST_TAG {
        X::default().chain(OVERSIZE).chain(dst).finalize_xof_into(&mut shortened);
        &shortened
    } else {
        dst
    };
    let mut hash = X::default();
    message.feed(|piece| hash.update(piece))?;
    hash.chain((uniform.len() as u16).to_be_bytes()).chain(dst).chain([dst.len() as u8]).finalize_xof_into(uniform);
    Ok(())
}

impl Expander {
    /// With SHA-256, for up to 8,160 bytes.
    pub const XMD_SHA256: Self = Self { name: "XMD:SHA-256", most_bytes: 255 * 32, function: xmd::<sha2::Sha256> };
    /// With SHA-384, for up to 12,240 bytes.
    pub const XMD_SHA384: Self = Self { name: "XMD:SHA-384", most_bytes: 255 * 48, function: xmd::<sha2::Sha384> };
    /// With SHA-512, for up to 16,320 bytes.
    pub const XMD_SHA512: Self = Self { name: "XMD:SHA-512", most_bytes: 255 * 64, function: xmd::<sha2::Sha512> };
    /// With SHAKE128 at a level of 128 bits, for up to 65,535 bytes.
    pub const XOF_SHAKE128: Self =
        Self { name: "XOF:SHAKE128", most_bytes: 0xffff, function: xof::<shake::Shake128, 32> };
    /// With SHAKE256 at the level of Ed448 and decaf448, 224 bits, for up to 65,535 bytes.
    pub const XOF_SHAKE256: Self =
        Self { name: "XOF:SHAKE256", most_bytes: 0xffff, function: xof::<shake::Shake256, 56> };

    /// Fills `uniform` from the message and the domain separation tag, which must not be empty. Only the lengths show in the time.
    pub fn expand(self, message: &[u8], dst: &[u8], uniform: &mut [u8]) -> Result<(), Error> {
        self.expand_message(Message::Bytes(message), dst, uniform)
    }

    pub(crate) fn expand_message(self, message: Message, dst: &[u8], uniform: &mut [u8]) -> Result<(), Error> {
        if dst.is_empty() {
            return Err(Error::Tag("the domain separation tag is empty; give one that names your protocol".into()));
        }
        if uniform.len() > self.most_bytes {
            return Err(Error::Limit(format!("{self} gives at most {} bytes, not {}", self.most_bytes, uniform.len())));
        }
        (self.function)(message, dst, uniform)
    }
}

impl fmt::Display for Expander {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl fmt::Debug for Expander {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Expander({self})")
    }
}
