//! Scalars modulo the order of a curve's generator, in constant time.

use crate::curve::Subgroup;
use crate::system::wipe::Work;
use crate::{Curve, Error, SecretScalar};
use alloc::boxed::Box;
use alloc::format;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use polyradix_engine::kernels::Residues;
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs::{self, Words};
use zeroize::Zeroizing;

/// An integer modulo the prime order n of a curve's generator. Its arithmetic is constant-time, and it is wiped on drop
/// and never printed. The operators take references, and panic where the methods refuse residues of two curves.
///
/// ```
/// let curve = polyradix::Curve::named("P-256")?;
/// let (g, k) = (curve.generator()?, curve.residue(&[0x30, 0x39])?);
/// assert_eq!(g.mul(&k.to_secret()).mul(&k.invert().to_secret()), g);
/// assert!((&k + &-&k).is_zero());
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
    /// The residue that `compute` gives, which is below the order.
    pub(crate) fn residue_of(&self, compute: impl FnOnce(&Subgroup) -> Result<Words, Error>) -> Result<Residue, Error> {
        let subgroup = self.subgroup()?;
        let words = Work::Scalar.wiped(|| compute(subgroup).map(|words| Box::new(words.into())))?;
        Ok(Residue { words, order: subgroup.words, bytes: self.order_bytes(), modular: subgroup.modular.clone() })
    }

    /// The integer with these big-endian bytes, modulo the order. Only their number shows in the time.
    pub fn residue(&self, bytes: &[u8]) -> Result<Residue, Error> {
        self.residue_of(|subgroup| Ok(subgroup.modular.reduce(&SecretScalar::from_be_bytes(bytes)?.limbs)))
    }

    /// The residue that [`Residue::to_be_bytes`] writes as these bytes. Any other length is refused, and so is a number that is
    /// not below the order. Only that shows in the time.
    pub fn decode_residue(&self, bytes: &[u8]) -> Result<Residue, Error> {
        self.residue_of(|subgroup| {
            let (name, width) = (self.name(), self.order_bytes());
            if bytes.len() != width {
                return Err(Error::Number(format!("a scalar on {name} has {width} bytes, not {}", bytes.len())));
            }
            let words = limbs::from_be_bytes(bytes).expect("the order fits");
            if !declassify(limbs::is_below(&words, &subgroup.words)) {
                return Err(Error::Number(format!("the scalar is not below the order of {name}")));
            }
            Ok(words)
        })
    }

    /// A uniform residue other than 0, from the system's randomness.
    #[cfg(feature = "std")]
    pub fn random_residue(&self) -> Result<Residue, Error> {
        self.random_residue_with(crate::system::random::fill)
    }

    /// The same from your own source, which fills its argument with secret random bytes each time that it is called.
    pub fn random_residue_with(&self, random: impl FnMut(&mut [u8]) -> Result<(), Error>) -> Result<Residue, Error> {
        self.residue_of(|subgroup| subgroup.random_unit(random))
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

    /// Whether its modulus is the order of `curve`.
    pub fn is_of(&self, curve: &Curve) -> bool {
        curve.subgroup().is_ok_and(|subgroup| subgroup.words == self.order)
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

/// The left operand is a reference, because a trait on the value would hide the method with its name.
macro_rules! operator {
    ($Trait:ident $method:ident, $Assign:ident $assign:ident) => {
        impl $Trait for &Residue {
            type Output = Residue;

            fn $method(self, other: Self) -> Residue {
                Residue::$method(self, other).expect("an operator takes residues of one curve")
            }
        }

        impl $Assign<&Residue> for Residue {
            fn $assign(&mut self, other: &Self) {
                *self = $Trait::$method(&*self, other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign);
operator!(Sub sub, SubAssign sub_assign);
operator!(Mul mul, MulAssign mul_assign);

impl Neg for &Residue {
    type Output = Residue;

    fn neg(self) -> Residue {
        Residue::neg(self)
    }
}

/// Nothing but the answer shows in the time. Residues with different moduli are unequal.
impl PartialEq for Residue {
    fn eq(&self, other: &Self) -> bool {
        Residue::sub(self, other).is_ok_and(|difference| difference.is_zero())
    }
}

impl Eq for Residue {}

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
