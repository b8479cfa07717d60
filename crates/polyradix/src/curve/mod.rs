//! Curves: named ones and users' own.

mod builder;
mod cache;
pub(crate) mod check;
mod environment;
#[cfg(feature = "json")]
mod json;
pub(crate) mod named;
mod numbers;
mod parameters;
mod subgroup;

pub use builder::CurveBuilder;
#[cfg(feature = "std")]
pub use environment::check_environment;
pub(crate) use environment::tier_from_environment;
pub use parameters::Parameters;
pub(crate) use subgroup::Subgroup;

use crate::{Error, Point, Scalar};
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;
use num_bigint::{BigInt, BigUint};
use polyradix_engine::curve::{Equation, RawPoint};
use polyradix_engine::kernels::{Cpu, Tier};
use polyradix_engine::signed::Signed;

/// An elliptic curve. Cheap to clone. Two curves are equal when their equations, generators and orders are, and their
/// points mix when their equations are. ristretto255 and decaf448 are groups apart: each equals, and mixes with, only itself.
///
/// ```
/// use polyradix::Curve;
///
/// let toy = Curve::weierstrass(&97.into(), &2.into(), &3.into())?;
/// let p = toy.point(&3.into(), &6.into())?;
/// assert!(p.mul_vartime(&5.into()).is_identity());
/// assert_eq!(Curve::named("prime256v1")?.name(), "P-256");
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct Curve(Arc<Inner>);

#[derive(Clone)]
struct Domain {
    name: String,
    named: Option<&'static named::Named>,
    equation: Equation,
    generator: Option<RawPoint>,
    order: Option<BigUint>,
    cofactor: Option<BigUint>,
    /// The number of points, only where it is proven: scalars are reduced by it.
    points: Option<BigInt>,
}

struct Inner {
    domain: Domain,
    cpu: Cpu,
    field_size: BigUint,
    field_bits: usize,
    cache: cache::Cache,
}

impl Domain {
    fn new(name: &str, equation: Equation) -> Self {
        // The name is printed in messages.
        let name = name.replace(char::is_control, " ");
        Self { name, named: None, equation, generator: None, order: None, cofactor: None, points: None }
    }
}

impl Curve {
    fn new(domain: Domain) -> Self {
        // Whatever makes a curve and can fail has reported a misspelt tier by now. Setting one can only mean less.
        Self::on_cpu(domain, Cpu::new(tier_from_environment().unwrap_or(Tier::Portable)))
    }

    fn on_cpu(domain: Domain, cpu: Cpu) -> Self {
        let (field_size, field_bits) = (domain.equation.field_size(), domain.equation.field_bits());
        Self(Arc::new(Inner { domain, cpu, field_size, field_bits, cache: Default::default() }))
    }

    pub(crate) fn cpu(&self) -> Cpu {
        self.0.cpu
    }

    pub(crate) fn with_cpu(&self, cpu: Cpu) -> Self {
        Self::on_cpu(self.0.domain.clone(), cpu)
    }

    /// The standard name, the name in the curve's file, or `custom`.
    pub fn name(&self) -> &str {
        &self.0.domain.name
    }

    /// The size of the field, in bits.
    pub fn field_bits(&self) -> usize {
        self.0.field_bits
    }

    /// The base point, which a custom curve may lack.
    pub fn generator(&self) -> Result<Point, Error> {
        let missing =
            || Error::Curve(format!("the curve {} has no generator; give a point, or gx and gy", self.name()));
        self.0.domain.generator.map(|raw| self.wrap(raw, true).marked_generator(true)).ok_or_else(missing)
    }

    /// The order of the generator, if known.
    pub fn order(&self) -> Option<Scalar> {
        self.0.domain.order.clone().map(|n| Scalar(n.into()))
    }

    /// The number of points divided by the order, if known.
    pub fn cofactor(&self) -> Option<Scalar> {
        self.0.domain.cofactor.clone().map(|h| Scalar(h.into()))
    }

    /// The neutral element.
    pub fn identity(&self) -> Point {
        self.wrap(self.engine().identity(), true)
    }

    pub(crate) fn field_size(&self) -> &BigUint {
        &self.0.field_size
    }

    /// The bytes in a coordinate.
    pub fn field_bytes(&self) -> usize {
        self.field_bits().div_ceil(8)
    }

    pub(crate) fn equation(&self) -> &Equation {
        &self.0.domain.equation
    }

    /// The number of points, if it is proven and not just stated.
    pub(crate) fn proven_count(&self) -> Option<&BigInt> {
        self.0.domain.points.as_ref()
    }

    /// What a scalar can be reduced by: the order if its point is known to be `in_subgroup`, and otherwise the number of
    /// points.
    pub(crate) fn period(&self, in_subgroup: bool) -> Option<&BigUint> {
        self.proven_order().filter(|_| in_subgroup).or(self.proven_count().map(BigInt::magnitude))
    }

    /// k, reduced if it is longer than the number of points.
    pub(crate) fn shortened(&self, k: &Scalar) -> Signed {
        self.shortened_in(k, false)
    }

    /// k, reduced if it is longer than its [`Curve::period`].
    pub(crate) fn shortened_in(&self, k: &Scalar, in_subgroup: bool) -> Signed {
        match self.period(in_subgroup) {
            Some(n) if k.0.bits() > n.bits() => Signed::new(&(k.0.magnitude() % n).to_u64_digits(), k.is_negative()),
            _ => Signed::from(&k.0),
        }
    }

    pub(crate) fn is_generator_vartime(&self, p: &RawPoint) -> bool {
        self.0.domain.generator.as_ref().is_some_and(|g| g.x[0] == p.x[0] && g == p)
    }

    /// The length of the longest scalar that is not reduced, or of a usual one on a curve where none is.
    pub(crate) fn scalar_bits(&self, in_subgroup: bool) -> usize {
        self.period(in_subgroup).map_or(self.field_bits() + 1, |n| n.bits() as usize)
    }

    pub(crate) fn is_edwards(&self) -> bool {
        matches!(self.equation(), Equation::Edwards { .. })
    }

    /// The order of the subgroup, if it is proven to be a prime above 4√q.
    pub(crate) fn proven_order(&self) -> Option<&BigUint> {
        self.proven_count().and(self.0.domain.order.as_ref())
    }

    /// A point, which may be known to have the stated order or to be the identity.
    pub(crate) fn wrap(&self, raw: RawPoint, in_subgroup: bool) -> Point {
        Point::affine(self, raw, self.is_marked(in_subgroup))
    }

    /// Whether such a point counts as one of the subgroup, as every point does without a cofactor.
    pub(crate) fn is_marked(&self, in_subgroup: bool) -> bool {
        self.proven_count().is_some() && (in_subgroup || self.0.domain.cofactor.as_ref().is_some_and(|h| h.bits() == 1))
    }

    /// Whether P, of an equal curve, is known to lie in the subgroup.
    pub(crate) fn has_in_subgroup(&self, p: &Point) -> bool {
        p.in_subgroup || self.is_marked(false)
    }

    /// Whether the two have the same points, whatever their generators. A [quotient](Curve::is_quotient) shares its points with no
    /// other curve, since they are encoded and hashed to in another way.
    pub fn has_equation_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.equation() == other.equation() && self.is_quotient() == other.is_quotient())
    }

    pub(crate) fn shares_engine_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn check_same(&self, p: &Point) -> Result<(), Error> {
        if self.has_equation_of(&p.curve) { Ok(()) } else { Err(Error::CurveMismatch) }
    }
}

impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.0.domain, &other.0.domain);
        self.has_equation_of(other) && ours.generator == theirs.generator && ours.order == theirs.order
    }
}

impl Eq for Curve {}

impl fmt::Debug for Curve {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Curve({})", self.name())
    }
}
