//! Points of a curve that is chosen at run time, and the group law on them.

use crate::system::wipe::Work;
use crate::{Curve, Error, Residue};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::ops::{Add, Mul, Neg, Sub};
use once_cell::race::OnceBox;
use polyradix_engine::curve::{Place, RawPoint};
use polyradix_engine::erased::{Opaque, Operand};
use polyradix_engine::kernels::{WipedList, declassify};
use zeroize::Zeroize;

/// A point known to lie on its curve, though not necessarily in the generator's subgroup. If it is known to lie
/// there too, it multiplies faster on some curves: see [`Point::into_subgroup`].
///
/// It may be secret. Adding, negating, comparing and encoding it are constant-time, as [`Point::mul`] is. A sum stays
/// projective until it is read, so a chain of additions takes one inversion.
///
/// ```
/// use polyradix::Curve;
///
/// let curve = Curve::named("secp256k1")?;
/// let g = curve.generator()?;
/// let double = g.add(&g)?;
/// assert_eq!(double, g.mul_vartime(&2.into()));
/// assert!((&(&double - &g) + &-&g).is_identity());
/// assert_eq!(curve.decode_point(&double.to_compressed_bytes()?)?, double);
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct Point {
    /// Unless there is a `sum`. An enum of the two would keep its tag in the point's place, which may be secret.
    affine: RawPoint,
    sum: Option<Arc<Sum>>,
    pub(crate) curve: Curve,
    /// Whether it is known to lie in the subgroup of large prime order. An equation has at most one such subgroup, so
    /// this holds on every equal curve.
    pub(crate) in_subgroup: bool,
    /// Whether it is known to be the generator. A product may be secret, and so is not compared to find that out.
    pub(crate) is_generator: bool,
}

/// A point in the types of its curve's engine, and as it reads once that has been asked.
struct Sum {
    projective: Opaque,
    affine: OnceBox<WipedList<RawPoint, 1>>,
}

const UNUSED: RawPoint = RawPoint { x: [0; _], y: [0; _], place: Place::Finite };

/// Only the answer shows in the time.
fn are_equal(p: &RawPoint, q: &RawPoint) -> bool {
    let words = p.x.iter().zip(&q.x).chain(p.y.iter().zip(&q.y));
    declassify(words.fold(u64::from(p.place as u8 ^ q.place as u8), |bits, (a, b)| bits | a ^ b) == 0)
}

#[allow(clippy::should_implement_trait)]
impl Point {
    pub(crate) fn affine(curve: &Curve, affine: RawPoint, in_subgroup: bool) -> Self {
        Self { affine, sum: None, curve: curve.clone(), in_subgroup, is_generator: false }
    }

    pub(crate) fn marked_generator(self, is_generator: bool) -> Self {
        Self { is_generator, ..self }
    }

    /// The same point with a place that no longer depends on a secret, for a caller that knows it to be finite.
    pub(crate) fn known_finite(&self) -> Self {
        Self::affine(&self.curve, RawPoint::new(self.raw().x, self.raw().y), self.in_subgroup)
    }

    /// The point of this curve that `compute` leaves projective.
    fn with_sum(&self, in_subgroup: bool, compute: impl FnOnce() -> Opaque) -> Self {
        let projective = Work::Table(self.curve.field_bits()).wiped(compute);
        let sum = Some(Arc::new(Sum { projective, affine: OnceBox::new() }));
        Self { sum, ..self.curve.wrap(UNUSED, in_subgroup) }
    }

    #[inline]
    pub(crate) fn raw(&self) -> &RawPoint {
        let Some(sum) = &self.sum else { return &self.affine };
        let normalize = || Box::new(WipedList::of([self.curve.engine().normalize(&sum.projective)].into_iter()));
        &sum.affine.get_or_init(|| Work::Table(self.curve.field_bits()).wiped(normalize))[0]
    }

    /// An equal curve has an engine of its own, which cannot read this one's sums.
    fn operand_on(&self, curve: &Curve) -> Operand<'_> {
        match &self.sum {
            Some(sum) if self.curve.shares_engine_with(curve) => Operand::Sum(&sum.projective),
            _ => Operand::Affine(self.raw()),
        }
    }

    /// The curve.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// Whether this is the neutral element. Nothing but the answer shows in the time.
    pub fn is_identity(&self) -> bool {
        are_equal(self.raw(), &self.curve.engine().identity())
    }

    /// An encoding shows this by its length, so it is made public.
    pub(crate) fn is_finite(&self) -> bool {
        declassify(self.raw().is_finite())
    }

    /// x as big-endian bytes at the field's full width, or `None` at infinity.
    pub fn x(&self) -> Option<Vec<u8>> {
        let has_x = self.is_finite() || declassify(self.raw().place == Place::InfiniteY);
        has_x.then(|| self.curve.field_element_bytes(&self.raw().x))
    }

    /// y as big-endian bytes at the field's full width, or `None` at infinity.
    pub fn y(&self) -> Option<Vec<u8>> {
        let has_y = self.is_finite() || declassify(self.raw().place == Place::InfiniteX);
        has_y.then(|| self.curve.field_element_bytes(&self.raw().y))
    }

    /// The sum of two points of one curve, in constant time.
    pub fn add(&self, other: &Self) -> Result<Self, Error> {
        self.curve.check_same(other)?;
        let operands = [self, other].map(|p| p.operand_on(&self.curve));
        Ok(self.with_sum(self.in_subgroup && other.in_subgroup, || self.curve.engine().add(operands)))
    }

    /// The difference likewise.
    pub fn sub(&self, other: &Self) -> Result<Self, Error> {
        self.add(&-other)
    }

    /// The sum as an affine point, which is quicker if it is to be read at once. Its time depends on both points.
    pub fn add_vartime(&self, other: &Self) -> Result<Self, Error> {
        self.curve.check_same(other)?;
        let sum = self.curve.engine().add_vartime(self.raw(), other.raw());
        Ok(self.curve.wrap(sum, self.in_subgroup && other.in_subgroup))
    }
}

/// Nothing but the answer shows in the time.
impl PartialEq for Point {
    fn eq(&self, other: &Self) -> bool {
        self.curve.has_equation_of(&other.curve) && are_equal(self.raw(), other.raw())
    }
}

impl Eq for Point {}

impl Neg for &Point {
    type Output = Point;

    fn neg(self) -> Point {
        let engine = self.curve.engine();
        match &self.sum {
            Some(sum) => self.with_sum(self.in_subgroup, || engine.negate_sum(&sum.projective)),
            None => Work::Scalar.wiped(|| self.curve.wrap(engine.negate(&self.affine), self.in_subgroup)),
        }
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

/// [`Point::add`], which panics in place of its error for points of two curves.
impl Add for &Point {
    type Output = Point;

    fn add(self, other: Self) -> Point {
        Point::add(self, other).expect("an operator takes points of one curve")
    }
}

/// [`Point::sub`], which panics in place of its error for points of two curves.
impl Sub for &Point {
    type Output = Point;

    fn sub(self, other: Self) -> Point {
        Point::sub(self, other).expect("an operator takes points of one curve")
    }
}

/// [`Point::mul`] by the residue's least nonnegative value.
impl Mul<&Residue> for &Point {
    type Output = Point;

    fn mul(self, k: &Residue) -> Point {
        Point::mul(self, &k.to_secret())
    }
}

/// It becomes the identity. A sum is wiped when its last clone is gone.
impl Zeroize for Point {
    fn zeroize(&mut self) {
        self.affine.x.zeroize();
        self.affine.y.zeroize();
        *self = self.curve.identity();
    }
}

impl Hash for Point {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.raw().hash(state);
    }
}
