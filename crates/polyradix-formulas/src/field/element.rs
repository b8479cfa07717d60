//! Operators on field elements, so that formulas read like their papers.

use super::{Arithmetic, BinaryArithmetic, Field, Halving};
use core::ops::{Add, Div, Mul, Neg, Sub};

/// An element that borrows its field.
pub struct Fe<'f, F: Arithmetic> {
    f: &'f F,
    /// The bare element.
    pub v: F::Elem,
}

impl<F: Arithmetic> Clone for Fe<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: Arithmetic> Copy for Fe<'_, F> {}

impl<'f, F: Arithmetic> Fe<'f, F> {
    #[inline(always)]
    pub(crate) fn new(f: &'f F, v: F::Elem) -> Self {
        Self { f, v }
    }

    #[inline(always)]
    pub fn field(self) -> &'f F {
        self.f
    }

    #[inline(always)]
    pub fn sqr(self) -> Self {
        self.f.el(self.f.sqr(&self.v))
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

    /// This to the power 2^count.
    pub fn sqr_times(self, count: u64) -> Self {
        self.f.el(self.f.sqr_times(&self.v, count as u32))
    }

    /// This to the power 2^count − 1, for count ≥ 1, by the chain of Itoh and Tsujii. `sqr_times` is
    /// [`Self::sqr_times`], or a faster way to the same.
    #[inline(always)]
    pub fn pow_ones(self, count: u64, sqr_times: impl Fn(Self, u64) -> Self) -> Self {
        (0..count.ilog2()).rev().fold(self, |power, bit| {
            let doubled = sqr_times(power, count >> (bit + 1)) * power;
            if count >> bit & 1 == 1 { doubled.sqr() * self } else { doubled }
        })
    }
}

impl<F: Field> Fe<'_, F> {
    /// The inverse, and 0 for 0. Variable time.
    #[inline(always)]
    pub fn inv(self) -> Self {
        self.f.el(self.f.inv(&self.v))
    }

    /// Whether this is 0. Variable time.
    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.f.is_zero(&self.v)
    }
}

impl<F: Halving> Fe<'_, F> {
    #[inline(always)]
    pub fn half(self) -> Self {
        self.f.el(self.f.half(&self.v))
    }
}

impl<F: BinaryArithmetic> Fe<'_, F> {
    /// a·b and c·d, which a field may compute at once.
    #[inline(always)]
    pub fn mul2([a, b]: [Self; 2], [c, d]: [Self; 2]) -> [Self; 2] {
        a.f.lift(a.f.mul2([&a.v, &b.v], [&c.v, &d.v]))
    }
}

macro_rules! operator {
    ($Trait:ident, $method:ident) => {
        impl<F: Arithmetic> $Trait for Fe<'_, F> {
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

impl<F: Arithmetic> Neg for Fe<'_, F> {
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
impl<'f, F: Arithmetic> Mul<Fe<'f, F>> for u32 {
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
