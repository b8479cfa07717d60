//! Sums over the types of arkworks 0.6, on G1 and G2 of BN254 and BLS12-381.
//!
//! ```
//! use ark_bn254::{Fr, G1Affine, G1Projective};
//! use polyradix::bn254::{AffinePoint, Point, Scalar};
//!
//! let g = G1Affine::from(AffinePoint::generator());
//! let sum: G1Projective = polyradix::arkworks::sum_vartime(&[g, g], &[Fr::from(2), Fr::from(3)], 0)?;
//! assert_eq!(sum, g * Fr::from(5));
//!
//! let five = Scalar::try_from(Fr::from(5))?;
//! assert_eq!(AffinePoint::try_from(G1Affine::from(sum))?, (Point::generator() * five).to_affine());
//! # Ok::<(), polyradix::Error>(())
//! ```
//!
//! `From` takes an [`AffinePoint`] or a [`Scalar`] to arkworks' type. `TryFrom` brings one back, and refuses a point that is not in
//! the group of prime order. Neither is constant-time.

use crate::Error;
use crate::bls12_381::{Bls12_381, Bls12_381G2};
use crate::bn254::{Bn254, Bn254G2};
use crate::typed::foreign::{self, Element, Foreign, conversions};
use crate::typed::{AffinePoint, Curve, Scalar};
use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ff::{BigInt, Fp, FpConfig, PrimeField, QuadExtConfig, QuadExtField};
use polyradix_engine::limbs::{self, Words};

/// `G1Affine` or `G2Affine` of `ark-bn254` or `ark-bls12-381`. It is not for other crates to implement.
pub trait SupportedAffine: AffineRepr<ScalarField: Element> + Foreign {
    /// The same curve among ours.
    type Typed: Curve;
}

/// The sum of each point times its scalar, on this many threads; 0 is one for each core. **Its time reveals every scalar and point.**
///
/// Lists of unequal length, a point off the curve and limbs that are not reduced are errors. A point outside the subgroup is not: it
/// is multiplied by the least nonnegative value of its scalar.
pub fn sum_vartime<A: SupportedAffine>(
    points: &[A],
    scalars: &[A::ScalarField],
    threads: usize,
) -> Result<A::Group, Error> {
    foreign::sum_vartime::<A::Typed, _, _>(points, scalars, threads).map(A::into_group)
}

impl<P: FpConfig<N>, const N: usize> Element for Fp<P, N> {
    #[inline]
    fn is_reduced(&self, modulus: &Words) -> bool {
        limbs::is_below(&self.0.0, &limbs::resize(modulus))
    }

    #[inline]
    fn to_words(&self) -> Words {
        limbs::resize(&self.into_bigint().0)
    }

    fn from_words(words: &Words) -> Self {
        Self::from_bigint(BigInt(limbs::resize(words))).expect("the value is below the modulus")
    }
}

impl<P: QuadExtConfig<BaseField: Element>> Element for QuadExtField<P> {
    fn is_reduced(&self, modulus: &Words) -> bool {
        self.c0.is_reduced(modulus) && self.c1.is_reduced(modulus)
    }

    fn to_words(&self) -> Words {
        foreign::join(&self.c0, &self.c1)
    }

    fn from_words(words: &Words) -> Self {
        let [c0, c1] = foreign::split(words);
        Self::new(c0, c1)
    }
}

impl<P: SWCurveConfig<BaseField: Element>> Foreign for Affine<P> {
    type Coordinate = P::BaseField;

    fn coordinates(&self) -> Option<[&P::BaseField; 2]> {
        (!self.is_zero()).then_some([&self.x, &self.y])
    }

    fn with_coordinates(coordinates: Option<[P::BaseField; 2]>) -> Self {
        coordinates.map_or(Self::identity(), |[x, y]| Self::new_unchecked(x, y))
    }

    fn satisfies_equation(&self) -> bool {
        self.is_on_curve()
    }
}

macro_rules! supported {
    ($($Config:ty => $Typed:ty,)*) => {$(
        impl SupportedAffine for Affine<$Config> {
            type Typed = $Typed;
        }

        conversions!(Affine<$Config>, AffinePoint<$Typed>, import_point, export_point);
    )*};
}

supported! {
    ark_bn254::g1::Config => Bn254,
    ark_bn254::g2::Config => Bn254G2,
    ark_bls12_381::g1::Config => Bls12_381,
    ark_bls12_381::g2::Config => Bls12_381G2,
}

conversions!(ark_bn254::Fr, Scalar<Bn254>, import_scalar, export_scalar);
conversions!(ark_bls12_381::Fr, Scalar<Bls12_381>, import_scalar, export_scalar);
