//! Exact fractions whose denominators are powers of 2.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

/// odd·2^exponent, or 0 with the exponent 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    odd: BigInt,
    exponent: i64,
}

impl<T: Into<BigInt>> From<T> for Dyadic {
    fn from(integer: T) -> Self {
        Self::new(integer.into(), 0)
    }
}

impl Dyadic {
    pub const ZERO: Self = Self { odd: BigInt::ZERO, exponent: 0 };

    fn new(integer: BigInt, exponent: i64) -> Self {
        match integer.trailing_zeros() {
            None => Self::ZERO,
            Some(0) => Self { odd: integer, exponent },
            Some(zeros) => Self { odd: integer >> zeros, exponent: exponent + zeros as i64 },
        }
    }

    pub fn two_to(exponent: impl Into<i64>) -> Self {
        Self { odd: BigInt::one(), exponent: exponent.into() }
    }

    /// 2^bits − 1.
    pub fn ones(bits: u32) -> Self {
        &Self::two_to(bits) - &1.into()
    }

    pub fn is_zero(&self) -> bool {
        self.odd.is_zero()
    }

    pub fn is_negative(&self) -> bool {
        self.odd.sign() == Sign::Minus
    }

    /// Whether it is an integer times 2^bits.
    pub fn is_multiple(&self, bits: u32) -> bool {
        self.is_zero() || self.exponent >= bits.into()
    }

    /// This times 2^bits.
    pub fn shifted(&self, bits: impl Into<i64>) -> Self {
        Self::new(self.odd.clone(), self.exponent + bits.into())
    }

    pub fn floor(&self) -> Self {
        if self.exponent >= 0 { self.clone() } else { Self::new(&self.odd >> -self.exponent, 0) }
    }

    pub fn ceil(&self) -> Self {
        -&(-self).floor()
    }

    /// This divided by 2^bits, rounded down.
    pub fn quotient(&self, bits: u32) -> Self {
        self.shifted(-i64::from(bits)).floor()
    }

    /// An integer modulo 2^bits, for at most 64 bits.
    pub fn low_bits(&self, bits: u32) -> u64 {
        let low = self - &self.quotient(bits).shifted(bits);
        (low.odd << low.exponent).to_u64().expect("a remainder fits its bits")
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self }.clone();
        }
        let (low, high) = if self.exponent <= other.exponent { (self, other) } else { (other, self) };
        Dyadic::new((&high.odd << (high.exponent - low.exponent)) + &low.odd, low.exponent)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { odd: -&self.odd, exponent: self.exponent }
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self + &-other
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;

    fn mul(self, other: Self) -> Dyadic {
        if self.is_zero() || other.is_zero() {
            return Dyadic::ZERO;
        }
        Dyadic { odd: &self.odd * &other.odd, exponent: self.exponent + other.exponent }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        let length = |x: &Self| x.odd.bits() as i64 + x.exponent;
        let by_length = length(self).cmp(&length(other));
        let by_length = if self.is_negative() { by_length.reverse() } else { by_length };
        self.odd
            .sign()
            .cmp(&other.odd.sign())
            .then(by_length)
            .then_with(|| (self - other).odd.sign().cmp(&Sign::NoSign))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// These fractions modulo an odd number, or as they are. What holds of them as they are holds modulo every odd number.
pub struct Ring(pub Option<BigInt>);

impl Ring {
    pub const EXACT: Self = Self(None);

    /// A congruent fraction that is no longer than the modulus. It is 0 if `x` is congruent to 0.
    pub fn shortened(&self, x: Dyadic) -> Dyadic {
        match &self.0 {
            Some(p) if x.odd.bits() >= p.bits() => Dyadic::new(x.odd % p, x.exponent),
            _ => x,
        }
    }

    /// The same fraction for all that are congruent.
    pub fn canonical(&self, x: Dyadic) -> Dyadic {
        let Some(p) = &self.0 else { return x };
        let scaled = match x.exponent {
            0.. => x.odd << x.exponent,
            _ => x.odd * ((p + 1u32) >> 1u32).modpow(&(-x.exponent).into(), p),
        };
        scaled.mod_floor(p).into()
    }

    /// a/b, if the ring has it. b is not 0.
    pub fn divided(&self, a: &Dyadic, b: &Dyadic) -> Option<Dyadic> {
        let (quotient, rest) = a.odd.div_rem(&b.odd);
        let quotient = match &self.0 {
            _ if rest.is_zero() => quotient,
            Some(p) => &a.odd * b.odd.mod_floor(p).modinv(p)? % p,
            None => return None,
        };
        Some(Dyadic::new(quotient, a.exponent - b.exponent))
    }
}
