//! Integers modulo the order of a typed curve.

use super::Order;
use super::bytes::array_of;
use super::integers::{Limbs, ScalarField, integers, invert_each};
use crate::Error;
use crate::system::random::CANDIDATES;
use crate::system::wipe::Work;
use alloc::format;
use core::fmt;
use polyradix_engine::formulas::{Arithmetic, Canonical};
use polyradix_engine::kernels::{ConstantTime, SecretField, Select, Wiped, declassify};
use polyradix_engine::limbs::{self, Words};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};
use zeroize::Zeroize;

/// An integer modulo the prime order n of a typed curve. Everything on it is constant-time, and it is never printed.
///
/// It is `Copy`, so nothing wipes it for you: keep a secret in `zeroize::Zeroizing`.
///
/// ```
/// use polyradix::ristretto255::Scalar;
///
/// let (two, three) = (Scalar::from(2), Scalar::from(3));
/// assert_eq!(two * three - Scalar::ONE, two + three);
/// assert_eq!((three * two.invert().unwrap()).double().to_bytes()[0], 3);
/// assert!(Scalar::decode(&[0xff; 32]).is_err());
/// ```
#[derive(Clone, Copy)]
pub struct Scalar<O: Order>(pub(super) O::Limbs);

/// The bytes of a long number that are reduced at a time.
const PIECE: usize = 64;

pub(super) fn choice(bit: bool) -> Choice {
    Choice::from(u8::from(bit))
}

/// The bit of a choice, which stays secret.
pub(super) fn bit(choice: Choice) -> bool {
    choice.unwrap_u8() & 1 == 1
}

impl<O: Order> Scalar<O> {
    /// 0.
    pub const ZERO: Self = Self(O::Limbs::ZERO);
    /// 1.
    pub const ONE: Self = Self(O::Limbs::ONE);

    #[inline(always)]
    pub(super) fn field() -> &'static ScalarField<O> {
        &integers::<O>().field
    }

    /// Its least nonnegative value.
    pub(super) fn words(&self) -> Words {
        Self::field().export(&self.0)
    }

    /// A uniform scalar other than 0, from the system's randomness.
    #[cfg(feature = "std")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with(crate::system::random::fill)
    }

    /// The same from your own source, which fills its argument with secret random bytes each time that it is called.
    pub fn generate_with(mut random: impl FnMut(&mut [u8]) -> Result<(), Error>) -> Result<Self, Error> {
        for _ in 0..CANDIDATES {
            if let Some(k) = Self::candidate(&mut random)?.filter(|k| !declassify(bit(k.is_zero()))) {
                return Ok(k);
            }
        }
        Err(Error::Random("its bytes never make a scalar".into()))
    }

    /// One draw, which fails at most half the time. A seeded source gives what it gives to RustCrypto, which refuses a number that is
    /// too large, and to dalek, which reduces one that is twice as long. P-521 differs: RustCrypto keeps its 7 spare bits.
    pub(super) fn candidate<E>(random: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<Option<Self>, E> {
        Work::Scalar.wiped(|| {
            if O::GROUP.has_little_endian_scalars {
                let wide = &mut [0; 2 * (8 * limbs::MAX_LIMBS + 1)][..(2 * size_of::<O::Bytes>()).max(64)];
                return random(wide).map(|()| Some(Self::from_bytes_reduced(wide)));
            }
            let mut bytes = O::Bytes::default();
            random(bytes.as_mut())?;
            bytes.as_mut()[0] &= u8::MAX >> (8 * size_of::<O::Bytes>() - O::GROUP.order_bits());
            let k = Self::from_bytes(&bytes);
            Ok(declassify(bit(k.is_some())).then(|| k.unwrap_or(Self::ZERO)))
        })
    }

    /// Its encoding, in the byte order that its curve's module states.
    pub fn to_bytes(&self) -> O::Bytes {
        let mut bytes = O::Bytes::default();
        limbs::write_be_bytes(&limbs::resize::<{ limbs::MAX_LIMBS + 1 }>(&self.words()), bytes.as_mut());
        if O::GROUP.has_little_endian_scalars {
            bytes.as_mut().reverse();
        }
        bytes
    }

    /// The scalar with this encoding, unless the number is not below the order.
    pub fn from_bytes(bytes: &O::Bytes) -> CtOption<Self> {
        let k = Self::from_bytes_reduced(bytes.as_ref());
        CtOption::new(k, choice(super::encoding::are_same(k.to_bytes().as_ref(), bytes.as_ref())))
    }

    /// The same from a slice, with an error that names the cause. Only whether there is one shows in the time.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let (name, width) = (O::GROUP.name, size_of::<O::Bytes>());
        let wrong_length = || Error::Number(format!("a scalar on {name} has {width} bytes, not {}", bytes.len()));
        let k = Self::from_bytes(&array_of(bytes).ok_or_else(wrong_length)?);
        if !declassify(bit(k.is_some())) {
            return Err(Error::Number(format!("the scalar is not below the order of {name}")));
        }
        Ok(k.unwrap_or(Self::ZERO))
    }

    /// A number of any length in that byte order, modulo n.
    pub fn from_bytes_reduced(bytes: &[u8]) -> Self {
        let (f, length, mut sum) = (Self::field(), bytes.len(), Self::ZERO);
        let byte = |i: usize| bytes[if O::GROUP.has_little_endian_scalars { length - 1 - i } else { i }];
        // Each piece is read with the sum so far in front of it.
        for start in (0..length).step_by(PIECE) {
            let (mut room, piece) = ([0; 8 * limbs::MAX_LIMBS + PIECE], start..length.min(start + PIECE));
            let (front, end) = (if start == 0 { 0 } else { size_of::<O::Limbs>() }, piece.len());
            if start > 0 {
                limbs::write_be_bytes(&sum.words(), &mut room[..front]);
            }
            room[front..].iter_mut().zip(piece).for_each(|(to, i)| *to = byte(i));
            sum = Self(f.reduce_be_bytes(&room[..front + end]));
        }
        sum
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> Choice {
        choice(Self::field().is_zero_secret(&self.0))
    }

    /// Whether its least nonnegative value is odd.
    pub fn is_odd(&self) -> Choice {
        choice(Self::field().sign(&self.0))
    }

    /// Twice it.
    pub fn double(&self) -> Self {
        self + self
    }

    /// It times itself.
    pub fn square(&self) -> Self {
        Self(Self::field().sqr(&self.0))
    }

    /// Its inverse, unless it is 0.
    pub fn invert(&self) -> CtOption<Self> {
        CtOption::new(Work::Scalar.wiped(|| Self(Self::field().inv_secret(&self.0))), !self.is_zero())
    }

    /// Replaces each by its inverse, with one inversion for all. Zeros stay zero.
    pub fn batch_invert(scalars: &mut [Self]) {
        Work::Scalar.wiped(|| {
            let mut elements = Wiped::of(scalars.iter().map(|k| k.0));
            invert_each(Self::field(), &mut elements);
            scalars.iter_mut().zip(elements.iter()).for_each(|(k, &inverse)| k.0 = inverse);
        });
    }

    /// A square root, if it has one.
    pub fn sqrt(&self) -> CtOption<Self> {
        let (is_square, root) = Self::root_of_ratio(self, &Self::ONE);
        CtOption::new(root, is_square)
    }

    pub(super) fn root_of_ratio(above: &Self, below: &Self) -> (Choice, Self) {
        let [above, below] = Self::field().lift([above.0, below.0]);
        let root = integers::<O>().roots().sqrt_ratio(above, below);
        (choice(root.is_square), Self(root.value.v))
    }
}

impl<O: Order> From<u64> for Scalar<O> {
    fn from(n: u64) -> Self {
        Self(Self::field().reduce_be_bytes(&n.to_be_bytes()))
    }
}

impl<O: Order> Default for Scalar<O> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<O: Order> ConstantTimeEq for Scalar<O> {
    fn ct_eq(&self, other: &Self) -> Choice {
        (self - other).is_zero()
    }
}

impl<O: Order> ConditionallySelectable for Scalar<O> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut chosen = *a;
        chosen.0.assign_if(&b.0, bit(choice));
        chosen
    }
}

impl<O: Order> Zeroize for Scalar<O> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

impl<O: Order> fmt::Debug for Scalar<O> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Scalar(.. on {})", O::GROUP.name)
    }
}
