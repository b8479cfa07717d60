//! Secret scalars, and multiplication by them in constant time.

use crate::Error;
use crate::element::scalar::check_scalar_bytes;
use crate::system::wipe::Work;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::limbs;
use polyradix_engine::signed::Factor;
use zeroize::Zeroizing;

/// A secret nonnegative integer of up to 16,384 bits. It is wiped on drop, never printed, and cannot be turned into
/// the [`Scalar`](crate::Scalar) that the variable-time methods take.
///
/// ```
/// use polyradix::{Curve, SecretScalar};
///
/// let g = Curve::named("P-256")?.generator()?;
/// let k = SecretScalar::from_be_bytes(&[0x30, 0x39])?;
/// assert_eq!(g.mul(&k), g.mul_vartime(&12345.into()));
/// assert_eq!(format!("{k:?}"), "SecretScalar(..)");
/// # Ok::<(), polyradix::Error>(())
/// ```
///
/// ```compile_fail,E0308
/// # use polyradix::{Curve, SecretScalar};
/// let k = SecretScalar::from_be_bytes(&[7]).unwrap();
/// Curve::named("P-256").unwrap().generator().unwrap().mul_vartime(&k);
/// ```
#[derive(Clone)]
pub struct SecretScalar {
    pub(crate) limbs: Zeroizing<Vec<u64>>,
    /// The length that it was given with, which is public.
    pub(crate) bits: usize,
}

impl SecretScalar {
    /// The integer with these big-endian bytes. Their number is not kept secret, so keep leading zeros.
    pub fn from_be_bytes(bytes: &[u8]) -> Result<Self, Error> {
        check_scalar_bytes(bytes.len())?;
        let limb = |chunk: &[u8]| chunk.iter().fold(0, |limb, &byte| limb << 8 | u64::from(byte));
        Ok(Self {
            limbs: Work::Scalar.wiped(|| Zeroizing::new(bytes.rchunks(8).map(limb).collect())),
            bits: 8 * bytes.len(),
        })
    }

    /// A number that has at most this many bytes.
    pub(crate) fn from_words(words: &[u64], bytes: usize) -> Self {
        Self { limbs: Zeroizing::new(words[..bytes.div_ceil(8)].to_vec()), bits: 8 * bytes }
    }

    /// As the engine takes it, padded to at least `bits`.
    pub(crate) fn factor(&self, bits: usize) -> Factor<'_> {
        Factor { limbs: &self.limbs, bits: self.bits.max(bits), negative: false }
    }

    /// The product with a public factor.
    pub(crate) fn times(&self, factor: &[u64]) -> Self {
        let mut limbs = Zeroizing::new(vec![0; self.limbs.len() + factor.len()]);
        limbs::add_product(&mut limbs, &self.limbs, factor);
        Self { limbs, bits: self.bits + limbs::bit_length(factor) }
    }

    /// Whether 0 < self < bound, in constant time.
    pub(crate) fn is_between_zero_and(&self, bound: &[u64]) -> bool {
        let limb = |number: &[u64], i: usize| number.get(i).copied().unwrap_or(0);
        let step = |borrow, i| limbs::sbb(limb(&self.limbs, i), limb(bound, i), borrow).1;
        (0..self.limbs.len().max(bound.len())).fold(false, step) & !limbs::is_zero(&self.limbs)
    }
}

impl fmt::Debug for SecretScalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("SecretScalar(..)")
    }
}
