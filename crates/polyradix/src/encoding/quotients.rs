//! ristretto255 and decaf448 as run-time curves. Each element has one point in the subgroup of its Edwards curve, and is held as
//! that, so only the encoding differs from the curve's.

use crate::hashing::suite::Suite;
use crate::system::wipe::Work;
use crate::typed::{self, AffinePoint};
use crate::{Curve, Error, Point, decaf448, ristretto255};
use alloc::format;
use alloc::vec::Vec;
use polyradix_engine::curve::RawPoint;
use polyradix_engine::limbs;

#[derive(Clone, Copy)]
pub(crate) enum Quotient {
    Ristretto255,
    Decaf448,
}

fn encode<C: typed::Curve>(p: &RawPoint) -> Vec<u8> {
    AffinePoint::<C>::from_raw(p).to_bytes().as_ref().to_vec()
}

fn decode<C: typed::Curve>(bytes: &[u8]) -> Result<RawPoint, Error> {
    Ok(AffinePoint::<C>::decode(bytes)?.to_raw())
}

impl Quotient {
    pub fn suite(self) -> Suite {
        match self {
            Self::Ristretto255 => Suite::RISTRETTO255,
            Self::Decaf448 => Suite::DECAF448,
        }
    }

    pub fn encode(self, p: &Point) -> Result<Vec<u8>, Error> {
        Work::Key.wiped(|| self.encode_unwiped(p))
    }

    fn encode_unwiped(self, p: &Point) -> Result<Vec<u8>, Error> {
        // The product of a packed point is not marked, and may be secret, so `is_in_subgroup` will not do.
        let (curve, order) = (&p.curve, &p.curve.subgroup()?.words);
        let order = &order[..limbs::bit_length(order).div_ceil(64)];
        if !p.in_subgroup && !curve.wrap(curve.times_public(p.raw(), order), false).is_identity() {
            return Err(Error::Point(format!(
                "the point is outside the subgroup, and so no element of {}",
                p.curve.name()
            )));
        }
        Ok(match self {
            Self::Ristretto255 => encode::<ristretto255::Ristretto255>(p.raw()),
            Self::Decaf448 => encode::<decaf448::Decaf448>(p.raw()),
        })
    }

    pub fn decode(self, curve: &Curve, bytes: &[u8]) -> Result<Point, Error> {
        Ok(curve.representative(&match self {
            Self::Ristretto255 => decode::<ristretto255::Ristretto255>(bytes)?,
            Self::Decaf448 => decode::<decaf448::Decaf448>(bytes)?,
        }))
    }
}

impl Curve {
    /// Whether it is ristretto255 or decaf448, whose elements are written as RFC 9496 encodes them. Their coordinates are those of the
    /// one point in the subgroup of Ed25519 or Ed448 that stands for each, which no standard uses.
    pub fn is_quotient(&self) -> bool {
        self.quotient().is_some()
    }

    /// Nothing, unless it is a quotient.
    pub(crate) fn check_has_key_files(&self) -> Result<(), Error> {
        if self.is_quotient() {
            return Err(Error::Key(format!(
                "no key file has a form for {}; keep such a key as its bytes",
                self.name()
            )));
        }
        Ok(())
    }

    pub(crate) fn quotient(&self) -> Option<Quotient> {
        match self.name() {
            "ristretto255" if self.is_named() => Some(Quotient::Ristretto255),
            "decaf448" if self.is_named() => Some(Quotient::Decaf448),
            _ => None,
        }
    }

    /// The point of the subgroup that stands for the same element as P, in constant time. On both curves n·P is the part of P that has
    /// a small order, so it is P − n·P.
    pub(crate) fn representative(&self, p: &RawPoint) -> Point {
        let mut less_one = self.subgroup().expect("the curve is a named one").words;
        less_one[0] -= 1;
        let length = limbs::bit_length(&less_one).div_ceil(64);
        self.wrap(self.engine().negate(&self.times_public(p, &less_one[..length])), true)
    }
}
