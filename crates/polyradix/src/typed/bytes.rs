//! Encodings of a fixed length.

use core::fmt::Debug;
use core::ops::{Deref, DerefMut};
use zeroize::Zeroize;

/// An encoding: a plain array of up to 32 bytes, and [`Bytes`] above that.
pub trait ByteArray: Copy + Debug + Default + Eq + Send + Sync + AsRef<[u8]> + AsMut<[u8]> + Zeroize + 'static {}

impl<B: Copy + Debug + Default + Eq + Send + Sync + AsRef<[u8]> + AsMut<[u8]> + Zeroize + 'static> ByteArray for B {}

/// An array of more than 32 bytes, which by itself has no `Default`. Comparing two is not constant-time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bytes<const L: usize>(pub [u8; L]);

pub struct Length<const L: usize, const IS_SHORT: bool>;

pub trait Holder {
    type Array;
}

impl<const L: usize> Holder for Length<L, true> {
    type Array = [u8; L];
}

impl<const L: usize> Holder for Length<L, false> {
    type Array = Bytes<L>;
}

#[doc(hidden)]
pub type ArrayOf<const L: usize, const IS_SHORT: bool> = <Length<L, IS_SHORT> as Holder>::Array;

/// The array with these bytes, if they are as many.
pub(super) fn array_of<B: ByteArray>(bytes: &[u8]) -> Option<B> {
    let mut array = B::default();
    (array.as_ref().len() == bytes.len()).then(|| array.as_mut().copy_from_slice(bytes)).map(|()| array)
}

impl<const L: usize> Default for Bytes<L> {
    fn default() -> Self {
        Self([0; L])
    }
}

impl<const L: usize> Deref for Bytes<L> {
    type Target = [u8; L];

    fn deref(&self) -> &[u8; L] {
        &self.0
    }
}

impl<const L: usize> DerefMut for Bytes<L> {
    fn deref_mut(&mut self) -> &mut [u8; L] {
        &mut self.0
    }
}

impl<const L: usize> AsRef<[u8]> for Bytes<L> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const L: usize> AsMut<[u8]> for Bytes<L> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl<const L: usize> From<[u8; L]> for Bytes<L> {
    fn from(bytes: [u8; L]) -> Self {
        Self(bytes)
    }
}

impl<const L: usize> From<Bytes<L>> for [u8; L] {
    fn from(bytes: Bytes<L>) -> Self {
        bytes.0
    }
}

impl<const L: usize> Zeroize for Bytes<L> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}
