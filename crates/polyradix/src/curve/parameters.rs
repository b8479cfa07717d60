//! The numbers that describe a curve, and the sizes that follow from them.

use super::{Curve, check};
use crate::{Error, Scalar};
use num_bigint::BigUint;
use polyradix_engine::curve::Equation;

/// The field and the coefficients of a curve's equation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Parameters {
    /// y² = x³ + ax + b.
    Weierstrass {
        /// The prime of the field.
        p: Scalar,
        /// The coefficient of x.
        a: Scalar,
        /// The constant term.
        b: Scalar,
    },
    /// ax² + y² = 1 + dx²y².
    Edwards {
        /// The prime of the field.
        p: Scalar,
        /// The coefficient of x².
        a: Scalar,
        /// The coefficient of x²y².
        d: Scalar,
    },
    /// y² + xy = x³ + ax² + b. Bit i of each number is the coefficient of z^i.
    Binary {
        /// The reduction polynomial of the field.
        polynomial: Scalar,
        /// The coefficient of x².
        a: Scalar,
        /// The constant term.
        b: Scalar,
    },
}

impl Parameters {
    /// `short-weierstrass`, `twisted-edwards` or `binary-weierstrass`, as a curve file has it.
    pub fn form(&self) -> &'static str {
        match self {
            Self::Weierstrass { .. } => "short-weierstrass",
            Self::Edwards { .. } => "twisted-edwards",
            Self::Binary { .. } => "binary-weierstrass",
        }
    }

    /// Each number with the name of its field above, the modulus first.
    pub fn numbers(&self) -> impl Iterator<Item = (&'static str, &Scalar)> {
        match self {
            Self::Weierstrass { p, a, b } => [("p", p), ("a", a), ("b", b)],
            Self::Edwards { p, a, d } => [("p", p), ("a", a), ("d", d)],
            Self::Binary { polynomial, a, b } => [("polynomial", polynomial), ("a", a), ("b", b)],
        }
        .into_iter()
    }

    pub(super) fn checked(&self) -> Result<Equation, Error> {
        match self {
            Self::Weierstrass { p, a, b } => check::weierstrass(p, a, b),
            Self::Edwards { p, a, d } => check::edwards(p, a, d),
            Self::Binary { polynomial, a, b } => check::binary(polynomial, a, b),
        }
    }
}

impl Curve {
    /// The numbers of its equation, with the coefficients reduced.
    pub fn parameters(&self) -> Parameters {
        let number = |n: &BigUint| Scalar(n.clone().into());
        match self.equation() {
            Equation::Weierstrass { p, a, b } => Parameters::Weierstrass { p: number(p), a: number(a), b: number(b) },
            Equation::Edwards { p, a, d } => Parameters::Edwards { p: number(p), a: number(a), d: number(d) },
            Equation::Binary { degree, a, b } => {
                Parameters::Binary { polynomial: number(&check::polynomial(*degree)), a: number(a), b: number(b) }
            }
        }
    }

    /// Whether it is one of [`Curve::all`]. A custom curve is not, even with the name and the numbers of one.
    pub fn is_named(&self) -> bool {
        self.0.domain.named.is_some()
    }

    /// The number of points, if it is proven and not just stated. Any scalar can be reduced by it.
    pub fn point_count(&self) -> Option<Scalar> {
        self.proven_count().cloned().map(Scalar)
    }

    /// The usual bytes in a packed scalar: those of the order, or of a coordinate if the curve states no order.
    pub fn scalar_bytes(&self) -> usize {
        Some(self.order_bytes()).filter(|&bytes| bytes > 0).unwrap_or(self.field_bytes())
    }

    /// The most bytes in a table whose size nobody chose, such as that of the generator or of a prepared key.
    pub fn default_table_bytes(&self) -> usize {
        self.table_budget()
    }
}
