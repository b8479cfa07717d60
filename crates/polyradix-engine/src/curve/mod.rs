//! Curves in the form in which users give them, with the plain affine group law.

mod weierstrass;

pub use weierstrass::Weierstrass;

use crate::field::Field;
use crate::limbs::Words;
use num_bigint::BigUint;

/// A non-singular curve, with reduced coefficients.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Equation {
    /// y² = x³ + ax + b over GF(p), for a prime p > 3.
    Weierstrass { p: BigUint, a: BigUint, b: BigUint },
}

impl Equation {
    /// The number of elements in the field.
    pub fn field_size(&self) -> BigUint {
        let Self::Weierstrass { p, .. } = self;
        p.clone()
    }

    /// The bits that an element takes.
    pub fn field_bits(&self) -> usize {
        (self.field_size() - 1u32).bits() as usize
    }
}

/// Which coordinates of a point are finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Both.
    Finite,
    /// Neither: the identity of a Weierstrass curve.
    Infinity,
}

/// A point in affine coordinates. A coordinate that is not finite is stored as zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Affine<E> {
    pub x: E,
    pub y: E,
    pub place: Place,
}

/// A point with canonical coordinates, as it crosses between the engine and its users.
pub type RawPoint = Affine<Words>;

impl<E> Affine<E> {
    /// The finite point (x, y).
    #[inline(always)]
    pub fn new(x: E, y: E) -> Self {
        Self { x, y, place: Place::Finite }
    }

    /// The point at infinity.
    pub fn infinity<F: Field<Elem = E>>(f: &F) -> Self {
        Self { x: f.zero(), y: f.zero(), place: Place::Infinity }
    }

    /// Whether both coordinates are finite.
    #[inline(always)]
    pub fn is_finite(&self) -> bool {
        self.place == Place::Finite
    }

    /// `p` in the representation of `f`.
    pub fn import<F: Field<Elem = E>>(f: &F, p: &RawPoint) -> Self {
        Self { x: f.import(&p.x), y: f.import(&p.y), place: p.place }
    }

    /// This point with canonical coordinates.
    pub fn export<F: Field<Elem = E>>(&self, f: &F) -> RawPoint {
        Affine { x: f.export(&self.x), y: f.export(&self.y), place: self.place }
    }
}

/// The group of a curve, one point at a time. Variable time.
pub trait Group: Send + Sync {
    /// The neutral element.
    fn identity(&self) -> RawPoint;
    /// Whether (x, y) satisfies the equation.
    fn contains(&self, x: &Words, y: &Words) -> bool;
    /// −P.
    fn negate(&self, p: &RawPoint) -> RawPoint;
    /// P + Q.
    fn sum(&self, p: &RawPoint, q: &RawPoint) -> RawPoint;
    /// The bit that the compressed encoding keeps of a finite point's dropped coordinate.
    fn sign(&self, p: &RawPoint) -> bool;
    /// The point with the coordinate that the compressed encoding keeps, and that sign.
    fn decompress(&self, kept: &Words, sign: bool) -> Option<RawPoint>;
}
