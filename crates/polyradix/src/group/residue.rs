//! Scalars modulo the order of a curve's generator, in constant time.

use crate::system::wipe::Work;
use crate::{Curve, Error, SecretScalar};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::kernels::Residues;
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs::{self, Words};
use zeroize::Zeroizing;

/// An integer modulo the prime order n of a curve's generator. Its arithmetic is constant-time, and it is wiped on drop
/// and never printed.
///
/// ```
/// let curve = polyradix::Curve::named("P-256")?;
/// let (g, k) = (curve.generator()?, curve.residue(&[0x30, 0x39])?);
/// assert_eq!(g.mul(&k.to_secret()).mul(&k.invert().to_secret()), g);
/// assert!(k.add(&k.neg())?.is_zero());
/// assert_eq!(k.mul(&k)?.to_be_bytes()[28..], (12345u32 * 12345).to_be_bytes());
/// # Ok::<(), polyradix::Error>(())
/// ```
pub struct Residue {
    /// On the heap, so that a move leaves no copy.
    words: Box<Zeroizing<Words>>,
    /// n, its bytes, and the arithmetic modulo it.
    order: Words,
    bytes: usize,
    modular: Arc<dyn Residues>,
}

impl Curve {
    /// The integer with these big-endian bytes, modulo the order. Only their number shows in the time.
    pub fn residue(&self, bytes: &[u8]) -> Result<Residue, Error> {
        let subgroup = self.subgroup()?;
        let number = SecretScalar::from_be_bytes(bytes)?;
        let words = Work::Scalar.wiped(|| Box::new(subgroup.modular.reduce(&number.limbs).into()));
        Ok(Residue { words, order: subgroup.words, bytes: self.order_bytes(), modular: subgroup.modular.clone() })
    }
}

#[allow(clippy::should_implement_trait)]
impl Residue {
    /// What `compute` gives, with this modulus.
    fn with(&self, compute: impl FnOnce() -> Words) -> Self {
        Self { words: Work::Scalar.wiped(|| Box::new(compute().into())), modular: self.modular.clone(), ..*self }
    }

    /// The other's words, if it has the same modulus.
    fn operand<'r>(&self, other: &'r Self) -> Result<&'r Words, Error> {
        if self.order == other.order { Ok(&other.words) } else { Err(Error::CurveMismatch) }
    }

    /// The sum with a residue of the same modulus.
    pub fn add(&self, other: &Self) -> Result<Self, Error> {
        self.operand(other).map(|other| self.with(|| self.modular.sum(&self.words, other)))
    }

    /// The difference.
    pub fn sub(&self, other: &Self) -> Result<Self, Error> {
        self.operand(other).map(|other| self.with(|| self.modular.difference(&self.words, other)))
    }

    /// The product.
    pub fn mul(&self, other: &Self) -> Result<Self, Error> {
        self.operand(other).map(|other| self.with(|| self.modular.product(&self.words, other)))
    }

    /// The negative.
    pub fn neg(&self) -> Self {
        self.with(|| self.modular.difference(&[0; _], &self.words))
    }

    /// The inverse, and 0 for 0.
    pub fn invert(&self) -> Self {
        self.with(|| self.modular.inverse(&self.words))
    }

    /// Whether it is 0. Nothing but the answer shows in the time.
    pub fn is_zero(&self) -> bool {
        Work::Scalar.wiped(|| declassify(limbs::is_zero(&**self.words)))
    }

    /// Its least nonnegative value, big-endian at the width of n. The caller wipes these bytes.
    pub fn to_be_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.bytes];
        Work::Scalar.wiped(|| limbs::write_be_bytes(&self.words[..], &mut bytes));
        bytes
    }

    /// That value as a scalar for [`Point::mul`](crate::Point::mul).
    pub fn to_secret(&self) -> SecretScalar {
        Work::Scalar.wiped(|| SecretScalar::from_words(&self.words[..], self.bytes))
    }
}

impl Clone for Residue {
    fn clone(&self) -> Self {
        self.with(|| **self.words)
    }
}

impl fmt::Debug for Residue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Residue(..)")
    }
}
