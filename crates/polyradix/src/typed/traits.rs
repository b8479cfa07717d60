//! The traits of `ff` and `group`, on what the typed curves have by themselves.

use super::encoding::Encoding;
use super::integers::Limbs;
use super::{AffinePoint, Curve, Order, Point, Scalar};
use ff::{Field, FieldBits, FromUniformBytes, PrimeField, PrimeFieldBits};
use group::cofactor::CofactorGroup;
use group::prime::{PrimeCurve, PrimeGroup};
use group::{CurveAffine, Group, GroupEncoding, UncompressedEncoding};
use polyradix_engine::limbs::{self, Words, constant};
use rand_core::TryRng;
use subtle::{Choice, CtOption};

impl<O: Order> Field for Scalar<O> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        loop {
            if let Some(k) = Self::candidate(|bytes| rng.try_fill_bytes(bytes))? {
                return Ok(k);
            }
        }
    }

    fn square(&self) -> Self {
        self.square()
    }

    fn double(&self) -> Self {
        self.double()
    }

    fn invert(&self) -> CtOption<Self> {
        self.invert()
    }

    fn sqrt_ratio(above: &Self, below: &Self) -> (Choice, Self) {
        Self::root_of_ratio(above, below)
    }
}

impl<O: Order> PrimeField for Scalar<O> {
    type Repr = O::Bytes;

    const MODULUS: &'static str = O::GROUP.order_text;
    const NUM_BITS: u32 = O::GROUP.order_bits() as u32;
    const CAPACITY: u32 = Self::NUM_BITS - 1;
    const TWO_INV: Self = Self(O::Limbs::HALF);
    const MULTIPLICATIVE_GENERATOR: Self = Self(O::Limbs::GENERATOR);
    const S: u32 = constant::two_adicity(&O::GROUP.order) as u32;
    const ROOT_OF_UNITY: Self = Self(O::Limbs::ROOT_OF_UNITY);
    const ROOT_OF_UNITY_INV: Self = Self(O::Limbs::ROOT_OF_UNITY_INVERSE);
    const DELTA: Self = Self(O::Limbs::DELTA);

    fn from_repr(repr: O::Bytes) -> CtOption<Self> {
        Self::from_bytes(&repr)
    }

    fn to_repr(&self) -> O::Bytes {
        self.to_bytes()
    }

    fn is_odd(&self) -> Choice {
        self.is_odd()
    }
}

/// Bytes, since `bitvec` has no 64-bit storage on a 32-bit target.
type Bits = [u8; 8 * limbs::MAX_LIMBS];

fn bits_of(words: &Words) -> FieldBits<Bits> {
    FieldBits::new(core::array::from_fn(|i| (words[i / 8] >> (8 * (i % 8))) as u8))
}

impl<O: Order> PrimeFieldBits for Scalar<O> {
    type ReprBits = Bits;

    fn to_le_bits(&self) -> FieldBits<Bits> {
        bits_of(&self.words())
    }

    fn char_le_bits() -> FieldBits<Bits> {
        bits_of(&O::GROUP.order)
    }
}

/// The bytes are in the order of the scalar's encoding.
impl<O: Order, const L: usize> FromUniformBytes<L> for Scalar<O> {
    fn from_uniform_bytes(bytes: &[u8; L]) -> Self {
        const { assert!(8 * L >= O::GROUP.order_bits() + 64, "so few bytes would not give a uniform scalar") };
        Self::from_bytes_reduced(bytes)
    }
}

impl<C: Curve> Group for Point<C> {
    type Scalar = Scalar<C::Order>;

    /// Nobody knows its logarithm. Where RustCrypto draws an x and a sign until they fit, so does this.
    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let definition = C::DEFINITION;
        while definition.encoding == Encoding::Sec1 && !definition.has_cofactor() {
            let mut encoding = C::Compressed::default();
            let (tag, x) = encoding.as_mut().split_at_mut(1);
            rng.try_fill_bytes(x)?;
            rng.try_fill_bytes(tag)?;
            (tag[0], x[0]) = (2 | tag[0] & 1, x[0] & u8::MAX >> (8 * x.len() - definition.field_bits()));
            if let Ok(p) = Self::decode(encoding.as_ref()) {
                return Ok(p);
            }
        }
        let uniform = &mut [0; size_of::<crate::hashing::suite::Uniform>()][..2 * Self::ELEMENT_BYTES];
        rng.try_fill_bytes(uniform)?;
        Ok(Self::from_uniform_bytes(uniform).expect("they are as many"))
    }

    fn identity() -> Self {
        Self::identity()
    }

    fn generator() -> Self {
        Self::generator()
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn double(&self) -> Self {
        self.double()
    }

    fn mul_by_generator(k: &Self::Scalar) -> Self {
        Self::mul_by_generator(k)
    }
}

/// A point is always tested, since the arithmetic relies on its order.
macro_rules! encoding {
    ($Point:ident) => {
        impl<C: Curve> GroupEncoding for $Point<C> {
            type Repr = C::Compressed;

            fn from_bytes(bytes: &C::Compressed) -> CtOption<Self> {
                Self::from_bytes(bytes)
            }

            fn from_bytes_unchecked(bytes: &C::Compressed) -> CtOption<Self> {
                Self::from_bytes(bytes)
            }

            fn to_bytes(&self) -> C::Compressed {
                self.to_bytes()
            }
        }
    };
}

encoding!(Point);
encoding!(AffinePoint);

impl<C: Curve> UncompressedEncoding for AffinePoint<C> {
    type Uncompressed = C::Uncompressed;

    fn from_uncompressed(bytes: &C::Uncompressed) -> CtOption<Self> {
        Self::from_uncompressed(bytes)
    }

    fn from_uncompressed_unchecked(bytes: &C::Uncompressed) -> CtOption<Self> {
        Self::from_uncompressed(bytes)
    }

    fn to_uncompressed(&self) -> C::Uncompressed {
        self.to_uncompressed()
    }
}

impl<C: Curve> group::Curve for Point<C> {
    type Affine = AffinePoint<C>;

    /// The trait has it panic for lists of unequal length.
    fn batch_normalize(points: &[Self], affine: &mut [AffinePoint<C>]) {
        affine.copy_from_slice(&Self::to_affine_batch(points));
    }

    fn to_affine(&self) -> AffinePoint<C> {
        self.to_affine()
    }
}

impl<C: Curve> CurveAffine for AffinePoint<C> {
    type Curve = Point<C>;
    type Scalar = Scalar<C::Order>;

    fn identity() -> Self {
        Self::identity()
    }

    fn generator() -> Self {
        Self::generator()
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn to_curve(&self) -> Point<C> {
        Point::from(*self)
    }
}

impl<C: Curve> PrimeGroup for Point<C> {}

impl<C: Curve> PrimeCurve for Point<C> {}

/// The group is its own subgroup of prime order.
impl<C: Curve> CofactorGroup for Point<C> {
    type Subgroup = Self;

    fn clear_cofactor(&self) -> Self {
        *self
    }

    fn into_subgroup(self) -> CtOption<Self> {
        CtOption::new(self, 1.into())
    }

    fn is_torsion_free(&self) -> Choice {
        1.into()
    }
}
