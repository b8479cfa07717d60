//! Operators on field elements, so that formulas read like their papers.

use super::{BinaryField, Field, PrimeField};
use core::ops::{Add, Div, Mul, Neg, Sub};
use num_bigint::BigUint;

/// An element that borrows its field.
pub struct Fe<'f, F: Field> {
    f: &'f F,
    /// The bare element.
    pub v: F::Elem,
}

impl<F: Field> Clone for Fe<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: Field> Copy for Fe<'_, F> {}

impl<'f, F: Field> Fe<'f, F> {
    #[inline(always)]
    pub(super) fn new(f: &'f F, v: F::Elem) -> Self {
        Self { f, v }
    }

    /// The field.
    #[inline(always)]
    pub fn field(self) -> &'f F {
        self.f
    }

    /// The square.
    #[inline(always)]
    pub fn sqr(self) -> Self {
        self.f.el(self.f.sqr(&self.v))
    }

    /// The inverse, and 0 for 0.
    #[inline(always)]
    pub fn inv(self) -> Self {
        self.f.el(self.f.inv(&self.v))
    }

    /// The product with a curve parameter.
    #[inline(always)]
    pub fn param(self, parameter: &F::Elem) -> Self {
        self.f.el(self.f.mul_param(&self.v, parameter))
    }

    /// The product with `factor`, where `None` is a 1 that costs nothing.
    #[inline(always)]
    pub fn times(self, factor: Option<Self>) -> Self {
        match factor {
            Some(factor) => self * factor,
            None => self,
        }
    }

    /// a·b, where `None` is a 1 that costs nothing.
    #[inline(always)]
    pub fn product(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        if let Some(a) = a { Some(a.times(b)) } else { b }
    }

    /// 2ab from the squares of a and b, for one squaring.
    #[inline(always)]
    pub fn twice_product([a, aa]: [Self; 2], [b, bb]: [Self; 2]) -> Self {
        (a + b).sqr() - aa - bb
    }

    /// Whether this is 0.
    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.f.is_zero(&self.v)
    }

    /// The power with a public exponent.
    pub fn pow(self, exponent: &BigUint) -> Self {
        let mut powers = [self.f.el(self.f.one()); 16];
        for i in 1..16 {
            powers[i] = powers[i - 1] * self;
        }
        let nibbles = exponent.to_radix_be(16);
        nibbles[1..].iter().fold(powers[usize::from(nibbles[0])], |power, &nibble| {
            (0..4).fold(power, |x, _| x.sqr()).times((nibble != 0).then(|| powers[usize::from(nibble)]))
        })
    }
}

impl<F: PrimeField> Fe<'_, F> {
    /// Half of this.
    #[inline(always)]
    pub fn half(self) -> Self {
        self.f.el(self.f.half(&self.v))
    }
}

impl<F: BinaryField> Fe<'_, F> {
    /// a·b and c·d, which a kernel may compute at once.
    #[inline(always)]
    pub fn mul2([a, b]: [Self; 2], [c, d]: [Self; 2]) -> [Self; 2] {
        a.f.lift(a.f.mul2([&a.v, &b.v], [&c.v, &d.v]))
    }
}

macro_rules! operator {
    ($Trait:ident, $method:ident) => {
        impl<F: Field> $Trait for Fe<'_, F> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.f.el(self.f.$method(&self.v, &other.v))
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);

impl<F: Field> Div for Fe<'_, F> {
    type Output = Self;
    #[inline(always)]
    fn div(self, other: Self) -> Self {
        self.mul(other.inv())
    }
}

impl<F: Field> Neg for Fe<'_, F> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self.f.el(self.f.zero()) - self
    }
}

impl<F: Field> PartialEq for Fe<'_, F> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self - *other).is_zero()
    }
}

/// A small positive constant times an element, by additions.
impl<'f, F: Field> Mul<Fe<'f, F>> for u32 {
    type Output = Fe<'f, F>;
    #[inline(always)]
    fn mul(self, x: Fe<'f, F>) -> Fe<'f, F> {
        let mut sum = x;
        for bit in (0..self.ilog2()).rev() {
            sum = sum + sum;
            if self >> bit & 1 == 1 {
                sum = sum + x;
            }
        }
        sum
    }
}
