//! Curves in the form in which users give them, with the plain affine group law.

mod binary;
mod edwards;
mod power;
mod roots;
pub mod secret;
mod sqrt;
mod torsion;
mod weierstrass;

pub use crate::kernels::{BinaryField, Place};
pub use binary::Binary;
pub use edwards::TwistedEdwards;
pub use power::{power, power_of_both};
pub use roots::roots;
pub use sqrt::{Root, SquareRoots};
pub use torsion::OddOrder;
pub use weierstrass::Weierstrass;

use crate::formulas::{Arithmetic, Canonical, Field};
use crate::limbs::Words;
use crate::recode::tau::Ring;
use alloc::vec::Vec;
use num_bigint::BigUint;

/// A non-singular curve, with reduced coefficients.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Equation {
    /// y² = x³ + ax + b over GF(p), for a prime p > 3.
    Weierstrass { p: BigUint, a: BigUint, b: BigUint },
    /// ax² + y² = 1 + dx²y² over GF(p), for a prime p > 3.
    Edwards { p: BigUint, a: BigUint, d: BigUint },
    /// y² + xy = x³ + ax² + b over GF(2^degree).
    Binary { degree: u32, a: BigUint, b: BigUint },
}

impl Equation {
    /// The number of elements in the field.
    pub fn field_size(&self) -> BigUint {
        match self {
            Self::Weierstrass { p, .. } | Self::Edwards { p, .. } => p.clone(),
            Self::Binary { degree, .. } => BigUint::from(1u32) << *degree,
        }
    }

    /// The ring of τ, on a Koblitz curve.
    pub fn koblitz(&self) -> Option<Ring> {
        let Self::Binary { a, b, .. } = self else { return None };
        (a.bits() <= 1 && b.bits() == 1).then(|| Ring { mu: if a.bit(0) { 1 } else { -1 } })
    }

    /// The bits that an element takes.
    pub fn field_bits(&self) -> usize {
        (self.field_size() - 1u32).bits() as usize
    }
}

/// A point in affine coordinates. A coordinate that is not finite is stored as zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub fn infinity<F: Arithmetic<Elem = E>>(f: &F) -> Self {
        Self { x: f.zero(), y: f.zero(), place: Place::Infinity }
    }

    /// Whether both coordinates are finite.
    #[inline(always)]
    pub fn is_finite(&self) -> bool {
        self.place == Place::Finite
    }

    /// `p` in the representation of `f`.
    pub fn import<F: Canonical<Elem = E>>(f: &F, p: &RawPoint) -> Self {
        Self { x: f.import(&p.x), y: f.import(&p.y), place: p.place }
    }

    /// This point with canonical coordinates.
    pub fn export<F: Canonical<Elem = E>>(&self, f: &F) -> RawPoint {
        Affine { x: f.export(&self.x), y: f.export(&self.y), place: self.place }
    }
}

/// What the compressed encoding keeps of a finite point: one coordinate, and a bit of the other.
#[derive(Clone, Copy)]
pub struct Compressed {
    pub kept: Words,
    pub sign: bool,
}

/// A curve's equation and plain affine law. Variable time.
pub trait Law: Send + Sync + 'static {
    type F: Field;

    fn field(&self) -> &Self::F;
    /// Whether P satisfies the equation.
    fn holds(&self, p: &PointOf<Self>) -> bool;
    /// The neutral element.
    fn identity(&self) -> PointOf<Self> {
        Affine::infinity(self.field())
    }
    /// Whether P is the neutral element.
    fn is_identity(&self, p: &PointOf<Self>) -> bool {
        let (f, identity) = (self.field(), self.identity());
        p.place == identity.place && f.is_zero(&p.x) && f.el(p.y) == f.el(identity.y)
    }
    /// −P.
    fn neg(&self, p: &PointOf<Self>) -> PointOf<Self>;
    /// P + Q.
    fn add(&self, p: &PointOf<Self>, q: &PointOf<Self>) -> PointOf<Self>;
    /// The bit that the compressed encoding keeps of a finite point's dropped coordinate.
    fn sign(&self, p: &RawPoint) -> bool;
    /// The point with the coordinate that the compressed encoding keeps, and that sign.
    fn decompress(&self, kept: &Words, sign: bool) -> Option<RawPoint>;
    /// The same for many. `powers` raises each of some field elements to one power, from which their square roots start.
    fn decompress_each(
        &self,
        points: &[Compressed],
        _powers: impl Fn(&mut [Words], &BigUint),
    ) -> Vec<Option<RawPoint>> {
        points.iter().map(|p| self.decompress(&p.kept, p.sign)).collect()
    }
}

type PointOf<L> = Affine<<<L as Law>::F as Arithmetic>::Elem>;
