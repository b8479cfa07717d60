//! Elements of a typed curve's group of prime order.

use super::context::{Coordinates, context};
use super::integers::invert_each;
use super::law::Law;
use super::scalar::{bit, choice};
use super::{AffinePoint, Curve};
use crate::Error;
use core::fmt;
use polyradix_engine::curve::secret::is_zero;
use polyradix_engine::formulas::point::{X, Y, Z};
use polyradix_engine::formulas::{Arithmetic, Array};
use polyradix_engine::kernels::{ConstantTime, Select, Wiped};
use polyradix_engine::maps::Mapping;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};
use zeroize::Zeroize;

/// An element of the group of prime order of a typed curve, in projective coordinates. It may be secret.
///
/// It is added with `+` and multiplied by a [`Scalar`](super::Scalar) with `*`. It is `Copy`, so nothing wipes it for you.
///
/// ```
/// use polyradix::secp256k1::{Point, Scalar};
///
/// let (g, k) = (Point::generator(), Scalar::from(1000));
/// assert_eq!(g * k - g, Point::mul_by_generator(&(k - Scalar::ONE)));
/// assert_eq!(Point::sum_of_products(&[g, g.double()], &[k, k])?, g * Scalar::from(3000));
/// assert_eq!(Point::from_bytes(&g.to_bytes()).unwrap(), g);
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Point<C: Curve>(pub(super) Coordinates<C>);

impl<C: Curve> Point<C> {
    /// The neutral element.
    pub fn identity() -> Self {
        AffinePoint::identity().into()
    }

    /// The standard base point.
    pub fn generator() -> Self {
        AffinePoint::generator().into()
    }

    /// Whether it is the neutral element.
    pub fn is_identity(&self) -> Choice {
        self.ct_eq(&Self::identity())
    }

    /// Twice it.
    pub fn double(&self) -> Self {
        self + self
    }

    fn over(&self, inverse: &<Coordinates<C> as Array>::Item) -> AffinePoint<C> {
        AffinePoint([X, Y].map(|slot| context::<C>().field().mul(&self.0.as_ref()[slot], inverse)))
    }

    /// The same point with Z = 1, by one inversion.
    pub fn to_affine(&self) -> AffinePoint<C> {
        self.over(&context::<C>().field().inv_secret(&self.0.as_ref()[Z]))
    }

    /// Each point with Z = 1, by one inversion for all.
    pub fn to_affine_batch(points: &[Self]) -> alloc::vec::Vec<AffinePoint<C>> {
        let mut inverses = Wiped::of(points.iter().map(|p| p.0.as_ref()[Z]));
        invert_each(context::<C>().field(), &mut inverses);
        points.iter().zip(inverses.iter()).map(|(p, inverse)| p.over(inverse)).collect()
    }

    /// Its compressed encoding. Under SEC 1 the identity is all zeros at the same length, as RustCrypto has it.
    pub fn to_bytes(&self) -> C::Compressed {
        if C::DEFINITION.suite.is_of_rfc9496() {
            super::encoding::encode_element(self)
        } else {
            self.to_affine().to_bytes()
        }
    }

    /// The point with that encoding, if there is one in the group. No other encoding of it is taken.
    pub fn from_bytes(bytes: &C::Compressed) -> CtOption<Self> {
        AffinePoint::from_bytes(bytes).map(Self::from)
    }

    /// Reads either encoding, and the one zero byte of SEC 1, with an error that names the cause. Only the length, and whether there
    /// is an error, show in the time.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        AffinePoint::decode(bytes).map(Self::from)
    }
}

impl<C: Curve> From<AffinePoint<C>> for Point<C> {
    fn from(p: AffinePoint<C>) -> Self {
        Self(context::<C>().law.lift(&p.0))
    }
}

impl<C: Curve> Default for Point<C> {
    fn default() -> Self {
        Self::identity()
    }
}

impl<C: Curve> ConstantTimeEq for Point<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        let f = context::<C>().field();
        let [[x1, y1, z1], [x2, y2, z2]] = [self, other].map(|p| [X, Y, Z].map(|slot| f.el(p.0.as_ref()[slot])));
        choice(match C::DEFINITION.suite.mapping {
            Mapping::Ristretto => is_zero(x1 * y2 - y1 * x2) | is_zero(y1 * y2 - x1 * x2),
            Mapping::Decaf => is_zero(x1 * y2 - y1 * x2),
            _ => is_zero(x1 * z2 - x2 * z1) & is_zero(y1 * z2 - y2 * z1),
        })
    }
}

impl<C: Curve> ConditionallySelectable for Point<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut chosen = *a;
        chosen.0.assign_if(&b.0, bit(choice));
        chosen
    }
}

/// It becomes the identity.
impl<C: Curve> Zeroize for Point<C> {
    fn zeroize(&mut self) {
        *self = Self::identity();
        zeroize::optimization_barrier(self);
    }
}

impl<C: Curve> fmt::Debug for Point<C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Point({} on {})", base16ct::lower::encode_string(self.to_bytes().as_ref()), C::DEFINITION.name)
    }
}
