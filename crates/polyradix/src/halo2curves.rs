//! Sums over the types of halo2curves 0.10, on G1 and G2 of BN254 and BLS12-381, and on Pallas, Vesta, secp256k1 and P-256.
//!
//! ```
//! use halo2curves::bn256::{Fr, G1, G1Affine};
//! use polyradix::bn254::{AffinePoint, Point, Scalar};
//!
//! let g = G1Affine::from(AffinePoint::generator());
//! let sum: G1 = polyradix::halo2curves::sum_vartime(&[g, g], &[Fr::from(2), Fr::from(3)], 0)?;
//! assert_eq!(sum, g * Fr::from(5));
//!
//! let five = Scalar::try_from(Fr::from(5))?;
//! assert_eq!(AffinePoint::try_from(G1Affine::from(sum))?, (Point::generator() * five).to_affine());
//! # Ok::<(), polyradix::Error>(())
//! ```
//!
//! `From` takes an [`AffinePoint`] or a [`Scalar`] to halo2curves' type. `TryFrom` brings one back, and refuses a point that is not in
//! the group of prime order. Neither is constant-time.

use crate::Error;
use crate::typed::foreign::{self, Element, Foreign, conversions};
use crate::typed::{AffinePoint, Curve, Scalar};
use halo2curves::ff::{Field, PrimeField};
use halo2curves::ff_ext::quadratic::QuadExtField;
use halo2curves::{CurveAffine, bls12381, bn256, pasta, secp256k1, secp256r1};
use polyradix_engine::limbs::{self, Words};

/// An affine type of halo2curves on a curve that we have typed. It is not for other crates to implement.
pub trait SupportedAffine: CurveAffine<ScalarExt: Element> + Foreign {
    /// The same curve among ours.
    type Typed: Curve;
}

/// The sum of each point times its scalar, on this many threads; 0 is one for each core. **Its time reveals every scalar and point.**
///
/// Lists of unequal length, a point off the curve and limbs that are not reduced are errors. A point outside the subgroup is not: it
/// is multiplied by the least nonnegative value of its scalar.
pub fn sum_vartime<A: SupportedAffine>(
    points: &[A],
    scalars: &[A::ScalarExt],
    threads: usize,
) -> Result<A::CurveExt, Error> {
    foreign::sum_vartime::<A::Typed, _, _>(points, scalars, threads).map(|sum| sum.to_curve())
}

macro_rules! prime_fields {
    ($($Field:ty),*) => {$(
        impl Element for $Field {
            #[inline]
            fn is_reduced(&self, modulus: &Words) -> bool {
                limbs::is_below(&self.0, &limbs::resize(modulus))
            }

            /// `to_repr` is little-endian even where `to_bytes` is not.
            #[inline]
            fn to_words(&self) -> Words {
                let (repr, mut words) = (self.to_repr(), [0; _]);
                words.iter_mut().zip(repr.as_ref().as_chunks().0).for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
                words
            }

            #[inline]
            fn from_words(words: &Words) -> Self {
                Self::from_raw(limbs::resize(words))
            }
        }
    )*};
}

prime_fields!(bn256::Fq, bn256::Fr, bls12381::Fq, bls12381::Fr, pasta::Fp, pasta::Fq);
prime_fields!(secp256k1::Fp, secp256k1::Fq, secp256r1::Fp, secp256r1::Fq);

impl<F: Field + Element> Element for QuadExtField<F> {
    fn is_reduced(&self, modulus: &Words) -> bool {
        self.c0().is_reduced(modulus) && self.c1().is_reduced(modulus)
    }

    fn to_words(&self) -> Words {
        foreign::join(self.c0(), self.c1())
    }

    fn from_words(words: &Words) -> Self {
        let [c0, c1] = foreign::split(words);
        Self::new(c0, c1)
    }
}

/// The comparisons are plain ones, since `is_identity` and `is_on_curve` pay for constant time at every limb.
macro_rules! supported {
    ($($Affine:ty => $Typed:ty,)*) => {$(
        impl Foreign for $Affine {
            type Coordinate = <Self as CurveAffine>::Base;

            #[inline]
            fn coordinates(&self) -> Option<[&Self::Coordinate; 2]> {
                Some([&self.x, &self.y]).filter(|&both| both != [&Self::Coordinate::ZERO; 2])
            }

            #[inline]
            fn with_coordinates(coordinates: Option<[Self::Coordinate; 2]>) -> Self {
                let [x, y] = coordinates.unwrap_or([Field::ZERO; 2]);
                Self { x, y }
            }

            #[inline]
            fn satisfies_equation(&self) -> bool {
                self.y.square() == (self.x.square() + Self::a()) * self.x + Self::b()
            }
        }

        impl SupportedAffine for $Affine {
            type Typed = $Typed;
        }

        conversions!($Affine, AffinePoint<$Typed>, import_point, export_point);
    )*};
}

supported! {
    bn256::G1Affine => crate::bn254::Bn254,
    bn256::G2Affine => crate::bn254::Bn254G2,
    bls12381::G1Affine => crate::bls12_381::Bls12_381,
    bls12381::G2Affine => crate::bls12_381::Bls12_381G2,
    pasta::PallasAffine => crate::pallas::Pallas,
    pasta::VestaAffine => crate::vesta::Vesta,
    secp256k1::Secp256k1Affine => crate::secp256k1::Secp256k1,
    secp256r1::Secp256r1Affine => crate::p256::P256,
}

conversions!(bn256::Fr, Scalar<crate::bn254::Bn254>, import_scalar, export_scalar);
conversions!(bls12381::Fr, Scalar<crate::bls12_381::Bls12_381>, import_scalar, export_scalar);
conversions!(pasta::Fq, Scalar<crate::pallas::Pallas>, import_scalar, export_scalar);
conversions!(pasta::Fp, Scalar<crate::vesta::Vesta>, import_scalar, export_scalar);
conversions!(secp256k1::Fq, Scalar<crate::secp256k1::Secp256k1>, import_scalar, export_scalar);
conversions!(secp256r1::Fq, Scalar<crate::p256::P256>, import_scalar, export_scalar);
