//! The generator's group, and its numbers as the emitted code holds them.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use polyradix::{Curve, Error, Point, SecretKey, internal};
use polyradix_engine::curve::Equation;
use polyradix_engine::limbs;

/// `x` in two's complement, the least significant word first.
pub fn words(x: &BigInt, count: usize) -> Vec<u32> {
    let mut words = x.mod_floor(&(BigInt::from(1) << (32 * count))).to_u32_digits().1;
    words.resize(count, 0);
    words
}

/// −1/odd modulo 2^32.
pub fn negated_inverse(odd: u32) -> u32 {
    (limbs::inverse_mod_word(odd.into()) as u32).wrapping_neg()
}

/// A cyclic group of odd prime order, outside which no point of the curve has that order.
#[derive(Clone)]
pub struct PrimeSubgroup {
    pub curve: Curve,
    pub equation: Equation,
    pub generator: Point,
    pub order: BigInt,
    /// Words in a field element.
    pub words: usize,
    /// Whether elements are kept as they are, which the routines that fold a product ask for.
    pub is_folded: bool,
}

impl PrimeSubgroup {
    pub fn of(curve: &Curve) -> Result<Self, Error> {
        let lacks = |what: &str| Error::Curve(format!("emit needs {what}, which the curve {} lacks", curve.name()));
        let (Ok(generator), Some(order)) = (curve.generator(), curve.order()) else {
            return Err(lacks("a generator and its order"));
        };
        let (order, equation) = (internal::integer(&order).clone(), internal::equation(curve).clone());
        // A proven count has a prime order, and the library takes a key for no other.
        if order.is_even() || curve.point_count().is_none() && SecretKey::from_bytes(curve, &[1]).is_err() {
            return Err(lacks("a generator of odd prime order"));
        }
        let words = curve.field_bits().div_ceil(32);
        let group = Self { curve: curve.clone(), equation, generator, order, words, is_folded: false };
        // A second subgroup of order n needs n² points, and the n-th roots of unity for Weil's pairing.
        let (n, roots) = (&group.order, BigInt::from(group.equation.field_size()) - 1u32);
        let may_divide = curve.cofactor().is_none_or(|h| internal::integer(&h).is_multiple_of(n));
        if n * n <= group.most_points() && roots.is_multiple_of(n) && may_divide {
            return Err(lacks("a cofactor that the order does not divide"));
        }
        Ok(group)
    }

    /// Hasse's bound.
    fn most_points(&self) -> BigInt {
        let q = BigInt::from(self.equation.field_size());
        (&q * 4u32).sqrt() + q + 1u32
    }

    /// The cofactor, where it is proven.
    pub fn cofactor(&self) -> Option<u32> {
        let count =
            self.curve.point_count().and_then(|count| (internal::integer(&count) / &self.order).try_into().ok());
        count.or((&self.order * 2u32 > self.most_points()).then_some(1))
    }

    /// Whether traces tell its points from the curve's others.
    pub fn is_told_by_trace(&self) -> bool {
        self.prime().is_none() && matches!(self.cofactor(), Some(2 | 4))
    }

    pub fn bits(&self) -> usize {
        self.order.bits() as usize
    }

    pub fn scalar_bytes(&self) -> usize {
        self.bits().div_ceil(8)
    }

    pub fn field_bytes(&self) -> usize {
        self.curve.field_bits().div_ceil(8)
    }

    pub fn prime(&self) -> Option<&BigUint> {
        match &self.equation {
            Equation::Weierstrass { p, .. } | Equation::Edwards { p, .. } => Some(p),
            Equation::Binary { .. } => None,
        }
    }

    pub fn is_edwards(&self) -> bool {
        matches!(self.equation, Equation::Edwards { .. })
    }

    /// What a prime field's elements are kept multiplied by: Montgomery's radix, or 1.
    pub fn radix(&self) -> BigInt {
        BigInt::from(1) << if self.is_folded { 0 } else { 32 * self.words }
    }

    /// The words of a field element.
    pub fn element(&self, x: &BigInt) -> Vec<u32> {
        words(&self.prime().map_or(x.clone(), |p| (x * self.radix()).mod_floor(&p.clone().into())), self.words)
    }

    pub fn times(p: &Point, k: &BigInt) -> Point {
        p.mul_vartime(&internal::scalar(k.clone()).expect("it is far below the limit"))
    }
}
