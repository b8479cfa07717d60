//! Typed points with Z = 1.

use super::bytes::array_of;
use super::context::{Elem, context};
use super::encoding::{self, Encoding};
use super::scalar::{bit, choice};
use super::{Curve, Point};
use crate::Error;
use alloc::format;
use core::fmt;
use polyradix_engine::curve::{Place, RawPoint};
use polyradix_engine::formulas::{Arithmetic, Canonical};
use polyradix_engine::kernels::{ConstantTime, Select, declassify};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};
use zeroize::Zeroize;

/// A [`Point`] as its x and y, which is smaller and is encoded without an inversion. It may be secret.
#[derive(Clone, Copy)]
pub struct AffinePoint<C: Curve>(pub(super) [Elem<C>; 2]);

impl<C: Curve> AffinePoint<C> {
    /// The neutral element.
    pub fn identity() -> Self {
        let f = context::<C>().field();
        Self([f.zero(), if C::DEFINITION.coefficients.is_edwards { f.one() } else { f.zero() }])
    }

    /// The standard base point.
    pub fn generator() -> Self {
        context::<C>().generator
    }

    /// Whether it is the neutral element.
    pub fn is_identity(&self) -> Choice {
        Point::from(*self).is_identity()
    }

    /// Whether it is the identity of a Weierstrass curve.
    pub(super) fn is_infinite(&self) -> bool {
        !C::DEFINITION.coefficients.is_edwards & context::<C>().field().is_zero_secret(&self.0[1])
    }

    /// For a point of the group, whose coordinates are 0 at infinity.
    pub(crate) fn from_raw(p: &RawPoint) -> Self {
        Self([&p.x, &p.y].map(|c| context::<C>().field().import(c)))
    }

    pub(crate) fn to_raw(self) -> RawPoint {
        let [x, y] = self.0.each_ref().map(|c| context::<C>().field().export(c));
        RawPoint { x, y, place: Place::Infinity.only_if(self.is_infinite(), Place::Finite) }
    }

    fn coordinate(&self, slot: usize) -> C::Coordinate {
        const { assert!(!C::DEFINITION.suite.is_of_rfc9496(), "an element of this group has no coordinates") };
        let mut bytes = C::Coordinate::default();
        encoding::write_coordinate::<C>(&context::<C>().field().export(&self.0[slot]), bytes.as_mut());
        bytes
    }

    /// x, big-endian at the field's width. The identity of a Weierstrass curve counts as (0, 0). On ristretto255 and decaf448 a
    /// call does not compile.
    pub fn x(&self) -> C::Coordinate {
        self.coordinate(0)
    }

    /// y likewise.
    pub fn y(&self) -> C::Coordinate {
        self.coordinate(1)
    }

    /// The point with those coordinates, if there is one in the group.
    pub fn from_coordinates(x: &C::Coordinate, y: &C::Coordinate) -> CtOption<Self> {
        let p = Self([x, y].map(|c| encoding::read_coordinate::<C>(c.as_ref())));
        let is_canonical =
            encoding::are_same(p.x().as_ref(), x.as_ref()) & encoding::are_same(p.y().as_ref(), y.as_ref());
        p.only_if(is_canonical & encoding::is_on_curve(&p))
    }

    /// This point, if it `is_valid` and lies in the group. Any other leaves the identity in the option, since that lends its value
    /// to `map`.
    fn only_if(self, is_valid: bool) -> CtOption<Self> {
        let is_member = choice(is_valid & super::products::is_in_group(&self));
        CtOption::new(Self::conditional_select(&Self::identity(), &self, is_member), is_member)
    }

    /// Its compressed encoding, as [`Point::to_bytes`] has it.
    pub fn to_bytes(&self) -> C::Compressed {
        encoding::encode(self)
    }

    /// Its uncompressed encoding, or the compressed one on a curve that has no other.
    pub fn to_uncompressed(&self) -> C::Uncompressed {
        encoding::encode(self)
    }

    /// The point with that compressed encoding, if there is one in the group.
    pub fn from_bytes(bytes: &C::Compressed) -> CtOption<Self> {
        let (p, is_valid) = encoding::decode::<C, _>(bytes);
        p.only_if(is_valid)
    }

    /// The point with that uncompressed encoding, if there is one in the group.
    pub fn from_uncompressed(bytes: &C::Uncompressed) -> CtOption<Self> {
        let (p, is_valid) = encoding::decode::<C, _>(bytes);
        p.only_if(is_valid)
    }

    /// As [`Point::decode`].
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let (name, short, long) = (C::DEFINITION.name, size_of::<C::Compressed>(), size_of::<C::Uncompressed>());
        let (p, is_valid) = match (array_of::<C::Compressed>(bytes), array_of::<C::Uncompressed>(bytes)) {
            (Some(compressed), _) => encoding::decode::<C, _>(&compressed),
            (_, Some(uncompressed)) => encoding::decode::<C, _>(&uncompressed),
            _ if bytes == [0] && C::DEFINITION.encoding == Encoding::Sec1 => return Ok(Self::identity()),
            _ if short == long => {
                return Err(Error::Point(format!("a point on {name} has {short} bytes, not {}", bytes.len())));
            }
            _ => {
                return Err(Error::Point(format!(
                    "a point on {name} has {short} or {long} bytes, not {}",
                    bytes.len()
                )));
            }
        };
        if !declassify(is_valid) {
            return Err(Error::Point(format!("the bytes are not the encoding of any point on {name}")));
        }
        if !declassify(super::products::is_in_group(&p)) {
            return Err(Error::Point(format!("the point is on the curve {name} but not in its subgroup")));
        }
        Ok(p)
    }
}

impl<C: Curve> From<Point<C>> for AffinePoint<C> {
    fn from(p: Point<C>) -> Self {
        p.to_affine()
    }
}

impl<C: Curve> Default for AffinePoint<C> {
    fn default() -> Self {
        Self::identity()
    }
}

impl<C: Curve> ConstantTimeEq for AffinePoint<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        Point::from(*self).ct_eq(&Point::from(*other))
    }
}

impl<C: Curve> ConditionallySelectable for AffinePoint<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut chosen = *a;
        chosen.0.assign_if(&b.0, bit(choice));
        chosen
    }
}

/// It becomes the identity.
impl<C: Curve> Zeroize for AffinePoint<C> {
    fn zeroize(&mut self) {
        *self = Self::identity();
        zeroize::optimization_barrier(self);
    }
}

impl<C: Curve> fmt::Debug for AffinePoint<C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Affine{:?}", Point::from(*self))
    }
}
