//! Points and scalars in other libraries' types. Those can hold any limbs at all, so each is tested before it is used.

use super::integers::integers;
use super::products::is_in_group;
use super::{AffinePoint, Curve, Order, Point, Scalar};
use crate::Error;
use crate::system::threads::{PieceSize, in_ranges};
use alloc::format;
use polyradix_engine::curve::{Affine, Place, RawPoint};
use polyradix_engine::formulas::Canonical;
use polyradix_engine::kernels::HALF;
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::signed::Signed;

/// The fewest and the most terms that one thread tests at a time.
const PIECE: PieceSize = PieceSize { least: 1 << 10, most: 1 << 16 };

/// A scalar or a coordinate.
pub trait Element: Sync + Sized {
    /// Whether the limbs that it holds are below the modulus, as its library's arithmetic assumes.
    fn is_reduced(&self, modulus: &Words) -> bool;
    fn to_words(&self) -> Words;
    /// For a value below the modulus.
    fn from_words(words: &Words) -> Self;
}

/// An affine point of a Weierstrass curve.
pub trait Foreign: Sync + Sized {
    type Coordinate: Element;

    /// `None` for the identity.
    fn coordinates(&self) -> Option<[&Self::Coordinate; 2]>;
    fn with_coordinates(coordinates: Option<[Self::Coordinate; 2]>) -> Self;
    /// For a finite point with reduced coordinates.
    fn satisfies_equation(&self) -> bool;
}

/// c0 + c1·u, as the engine has it.
pub fn join<E: Element>(c0: &E, c1: &E) -> Words {
    let mut words = c0.to_words();
    words[HALF..].copy_from_slice(&c1.to_words()[..HALF]);
    words
}

pub fn split<E: Element>(words: &Words) -> [E; 2] {
    [&words[..HALF], &words[HALF..]].map(|half| E::from_words(&limbs::resize(half)))
}

/// What keeps it from being a point of the curve.
fn flaw<C: Curve, P: Foreign>(p: &P) -> Option<&'static str> {
    if !p.coordinates()?.iter().all(|c| c.is_reduced(&C::DEFINITION.coefficients.p)) {
        return Some("has a coordinate that is not reduced for");
    }
    (!p.satisfies_equation()).then_some("is not on")
}

fn to_raw<P: Foreign>(p: &P) -> RawPoint {
    match p.coordinates() {
        Some([x, y]) => Affine::new(x.to_words(), y.to_words()),
        None => Affine { x: [0; _], y: [0; _], place: Place::Infinity },
    }
}

pub fn import_point<C: Curve, P: Foreign>(p: &P) -> Result<AffinePoint<C>, Error> {
    let name = C::DEFINITION.name;
    if let Some(flaw) = flaw::<C, P>(p) {
        return Err(Error::Point(format!("the point {flaw} the curve {name}")));
    }
    let outside = || Error::Point(format!("the point is on the curve {name} but not in its subgroup"));
    Some(AffinePoint::from_raw(&to_raw(p))).filter(is_in_group).ok_or_else(outside)
}

pub fn export_point<C: Curve, P: Foreign>(p: &AffinePoint<C>) -> P {
    let raw = p.to_raw();
    P::with_coordinates(raw.is_finite().then(|| [&raw.x, &raw.y].map(Element::from_words)))
}

pub fn import_scalar<O: Order, K: Element>(k: &K) -> Result<Scalar<O>, Error> {
    if !k.is_reduced(&O::GROUP.order) {
        return Err(Error::Number(format!("the scalar is not below the order of {}", O::GROUP.name)));
    }
    Ok(Scalar(integers::<O>().field.import(&k.to_words())))
}

pub fn export_scalar<O: Order, K: Element>(k: &Scalar<O>) -> K {
    K::from_words(&k.words())
}

fn check_term<C: Curve, P: Foreign, K: Element>(index: usize, p: &P, k: &K) -> Result<(), Error> {
    let name = C::DEFINITION.name;
    if let Some(flaw) = flaw::<C, P>(p) {
        return Err(Error::Point(format!("the point at index {index} {flaw} the curve {name}")));
    }
    if !k.is_reduced(&C::DEFINITION.order) {
        return Err(Error::Number(format!("the scalar at index {index} is not below the order of {name}")));
    }
    Ok(())
}

/// The sum over any points of the curve. A test for the subgroup would cost more than the sum, so nothing here relies on it.
pub fn sum_vartime<C: Curve, P: Foreign, K: Element>(points: &[P], scalars: &[K], threads: usize) -> Result<P, Error> {
    const { assert!(C::DEFINITION.cofactor[0] % 2 == 1, "the pieces are added by a law for points of odd order") };
    Error::check_lengths(points.len(), scalars.len())?;
    let checks = in_ranges(points.len(), threads, PIECE, |mut range| {
        range.try_for_each(|i| check_term::<C, P, K>(i, &points[i], &scalars[i]))
    });
    checks.into_iter().collect::<Result<(), _>>()?;
    let (point, scalar) = (|i: usize| to_raw(&points[i]), |i: usize| Signed::new(&scalars[i].to_words(), false));
    let in_subgroup = const { !C::DEFINITION.has_cofactor() };
    Ok(export_point(&Point::<C>::sum_of_terms(points.len(), &point, &scalar, in_subgroup, threads).to_affine()))
}

/// `TryFrom` their type for ours, and `From` ours for theirs. They are inline so that a curve is compiled only where it is used.
macro_rules! conversions {
    ($Theirs:ty, $Ours:ty, $import:ident, $export:ident) => {
        impl TryFrom<$Theirs> for $Ours {
            type Error = crate::Error;

            #[inline]
            fn try_from(theirs: $Theirs) -> Result<Self, crate::Error> {
                crate::typed::foreign::$import(&theirs)
            }
        }

        impl From<$Ours> for $Theirs {
            #[inline]
            fn from(ours: $Ours) -> Self {
                crate::typed::foreign::$export(&ours)
            }
        }
    };
}

pub(crate) use conversions;
