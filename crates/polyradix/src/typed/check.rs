//! Whether the numbers of a user's typed curve make one. A run-time curve has the same checks, but those would link every kernel.

use super::context::Context;
use super::law::Law;
use super::{Curve, Definition, Point};
use crate::Error;
use crate::curve::check::is_prime;
use alloc::format;
use num_bigint::{BigInt, BigUint};
use polyradix_engine::curve::{Affine, Law as _, RawPoint};
use polyradix_engine::group::Group;
use polyradix_engine::group::OnField;
use polyradix_engine::limbs;
use polyradix_engine::multiply::{batch, secret};
use polyradix_engine::shape::Shape;

fn require(definition: &Definition, holds: bool, cause: &str) -> Result<(), Error> {
    holds.then_some(()).ok_or_else(|| Error::Curve(format!("the typed curve {} is refused: {cause}", definition.name)))
}

/// What needs no arithmetic on the curve.
pub(super) fn numbers(definition: &Definition) -> Result<(), Error> {
    let equation = &definition.coefficients;
    let [p, a, b, n, h] =
        [equation.p, equation.a, equation.b, definition.order, definition.cofactor].map(|c| limbs::to_big(&c));
    let is_square = |c: &BigUint, modulus: &BigUint| c.modpow(&(modulus >> 1), modulus).bits() <= 1;
    require(definition, is_prime(&p), "p is not prime")?;
    require(definition, is_prime(&n), "the order is not prime")?;
    if equation.is_edwards {
        let is_complete = a.bits() > 0 && is_square(&a, &p) && !is_square(&b, &p);
        require(definition, is_complete, "a must be a square and d must not; use its Weierstrass form")?;
    } else {
        require(definition, ((a.pow(3) * 4u32 + b.pow(2) * 27u32) % &p).bits() > 0, "it is singular")?;
    }
    // Then only one multiple of the order lies in Hasse's interval, so that is the number of points.
    require(definition, n.pow(2) > &p * 16u32, "the order must be above 4√p")?;
    let trace = BigInt::from(&p + 1u32) - BigInt::from(&n * &h);
    require(
        definition,
        trace.magnitude().pow(2) <= &p * 4u32,
        "the order times the cofactor cannot be the number of points",
    )?;
    let root = definition.primitive_root;
    require(definition, root == 0 || !is_square(&root.into(), &n), "the primitive root is a square")
}

impl<C: Curve> Point<C> {
    /// Nothing, if the numbers of the curve make one. A curve of your own is checked on its first use too, with a panic.
    pub fn check_definition() -> Result<(), Error> {
        let definition = C::DEFINITION;
        definition.check.map_or(Ok(()), |check| check(definition))?;
        let (law, [x, y]) = (Context::<C>::new_law(), definition.generator);
        let (curve, g) = (law.shape().curve(), RawPoint::new(x, y));
        let is_identity = |p: &RawPoint| curve.is_identity(&Affine::import(curve.field(), p));
        require(
            definition,
            curve.holds(&Affine::import(curve.field(), &g)),
            "the generator is missing, or not on the curve",
        )?;
        let group = OnField::new(law.shape().clone());
        let product = secret::times_public(&group, &group.lift_or_identity(&group.import(&[&g])), &definition.order);
        require(
            definition,
            !is_identity(&g) && is_identity(&batch::one(&group, &product)),
            "the generator has another order",
        )?;
        require(definition, Context::<C>::new_map(&law).is_some(), "its field is too small for the map of RFC 9380")
    }
}
