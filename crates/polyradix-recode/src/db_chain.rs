//! Greedy double-base chains with any set of coefficients (Doche and Imbert; Bernstein, Birkner, Lange and Peters).
//!
//! Each term is the c·2^a·base^b nearest to what remains, with a and b at most those of the term before. Ties go to
//! the smallest c, then b, then a.

use super::{Base, Chain, Exponents, Term};
use crate::{Refusal, limbs, refuse};
use alloc::vec::Vec;
use num_bigint::{BigInt, BigUint, Sign};

/// The recoder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DoubleBaseChain {
    /// 2 and an odd base.
    pub bases: [Base; 2],
    /// The coefficients, ascending from 1.
    pub digits: Vec<u32>,
    /// The largest power of 2. By default what b0 leaves of the scalar's length, or three quarters of it.
    pub a0: Option<u32>,
    /// The largest power of the odd base. By default the smallest that covers the rest of the scalar.
    pub b0: Option<u32>,
}

/// mantissa·2^exponent, with the mantissa's highest bit at 63. Each product may round it down by one unit.
#[derive(Clone, Copy)]
struct Approximation {
    mantissa: u64,
    exponent: i64,
}

/// Far more than the units that 16,384 products lose. Distances closer than this are compared exactly.
const MARGIN: u128 = 1 << 20;

impl Approximation {
    const ONE: Self = Self { mantissa: 1 << 63, exponent: -63 };

    fn of(n: &BigUint) -> Self {
        let exponent = n.bits() as i64 - 64;
        let top = if exponent < 0 { n << -exponent } else { n >> exponent };
        Self { mantissa: limbs::from_big::<1>(&top)[0], exponent }
    }

    fn times(self, n: u32) -> Self {
        let product = u128::from(self.mantissa) * u128::from(n);
        let excess = 64 - product.leading_zeros();
        Self { mantissa: (product >> excess) as u64, exponent: self.exponent + i64::from(excess) }
    }
}

/// c, b and a, in the order of the tie rule.
type Candidate = (u32, u32, u32);

impl DoubleBaseChain {
    fn power(&self, b: u32) -> BigUint {
        BigUint::from(self.bases[1].value()).pow(b)
    }

    fn value(&self, (c, b, a): Candidate) -> BigUint {
        (self.power(b) * c) << a
    }

    /// a0 and b0 for a scalar of `length` bits.
    pub fn bounds(&self, length: u32) -> (u32, u32) {
        let a0 = self.a0.unwrap_or_else(|| match self.b0 {
            Some(b0) => (length + 1).saturating_sub(self.power(b0).bits() as u32),
            None => length - length / 4,
        });
        let powers = core::iter::successors(Some(Approximation::ONE), |power| Some(power.times(self.bases[1].value())));
        let covering = || powers.take_while(|power| power.exponent + 63 + i64::from(a0) < length.into()).count() as u32;
        (a0, self.b0.unwrap_or_else(covering))
    }

    /// The chain for k.
    pub fn recode(&self, k: &[u64]) -> Result<Chain, Refusal> {
        let mut rest = BigInt::from(limbs::to_big(k));
        let (mut a, mut b) = self.bounds(rest.bits() as u32);
        // Beyond this the greedy would repeat its largest term, as often as that term fits into k.
        if *rest.magnitude() > self.value((self.digits[self.digits.len() - 1], b, a + 2)) {
            refuse!("a0 = {a} and b0 = {b} cannot reach a scalar of {} bits; raise one, or leave one out", rest.bits());
        }
        let mut chain = Chain::default();
        let exponents = |a, b| {
            let mut exponents = Exponents::power(Base::Two, a as u16);
            exponents[self.bases[1]] = b as u16;
            exponents
        };
        while rest.sign() != Sign::NoSign {
            let term @ (c, next_b, next_a) = self.nearest(rest.magnitude(), a, b);
            if let Some(above) = chain.terms.last_mut() {
                above.scale = exponents(a - next_a, b - next_b);
            }
            (a, b) = (next_a, next_b);
            chain.terms.push(Term {
                digit: if rest.sign() == Sign::Minus { -(c as i32) } else { c as i32 },
                scale: exponents(a, b),
            });
            rest -= BigInt::from_biguint(rest.sign(), self.value(term));
        }
        chain.terms.reverse();
        Ok(chain)
    }

    fn nearest(&self, n: &BigUint, max_a: u32, max_b: u32) -> Candidate {
        let target = Approximation::of(n);
        let (mut least, mut close) = (u128::MAX / 2, Vec::new());
        for &c in &self.digits {
            let mut odd = Approximation::ONE.times(c);
            for b in 0..=max_b {
                // A term of more than twice n is farther than 1 is.
                let gap = target.exponent - odd.exponent;
                if gap < -1 {
                    break;
                }
                let below = (gap - i64::from(odd.mantissa > target.mantissa)).clamp(0, max_a.into());
                for a in below..(below + 2).min(i64::from(max_a) + 1) {
                    let value = (u128::from(odd.mantissa) << 2) >> (gap - a + 2).min(127);
                    let distance = value.abs_diff(target.mantissa.into());
                    if distance <= least + MARGIN {
                        least = least.min(distance);
                        close.push((distance, (c, b, a as u32)));
                    }
                }
                odd = odd.times(self.bases[1].value());
            }
        }
        close.retain(|&(distance, _)| distance <= least + MARGIN);
        if let [(_, only)] = close[..] {
            return only;
        }
        let exact = |&(_, term): &(_, Candidate)| {
            ((BigInt::from(self.value(term)) - BigInt::from(n.clone())).into_parts().1, term)
        };
        close.iter().map(exact).min().expect("1 is always a candidate").1
    }
}
