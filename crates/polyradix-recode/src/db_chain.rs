//! Greedy double-base chains with any set of coefficients (Doche and Imbert; Bernstein, Birkner, Lange and Peters).
//!
//! Each term is the c·2^a·base^b nearest to what remains, with a and b at most those of the term before. Ties go to
//! the smallest c, then b, then a. With a third base a term has a power of that too (Mishra and Dimitrov).

use super::optimal::check_length;
use super::{Base, Chain, Exponents, Term};
use crate::{Refusal, limbs, refuse};
use alloc::vec::Vec;
use num_bigint::{BigInt, BigUint, Sign};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DoubleBaseChain {
    /// 2, and one or two odd bases.
    pub bases: Vec<Base>,
    /// The coefficients, ascending from 1.
    pub digits: Vec<u32>,
    /// The largest power of 2. By default what b0 leaves of the scalar's length, or three quarters of it.
    pub a0: Option<u32>,
    /// The largest power of the odd base. By default the smallest that covers the rest of the scalar.
    pub b0: Option<u32>,
    /// The largest power of the third base. By default a twentieth of the scalar's length, which the others then lack.
    pub c0: Option<u32>,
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

/// The coefficient and the powers from the last base to 2, in the order of the tie rule.
type Candidate = (u32, [u32; 3]);

impl DoubleBaseChain {
    fn power(&self, b: u32) -> BigUint {
        BigUint::from(self.bases[1].value()).pow(b)
    }

    fn third(&self) -> u32 {
        self.bases.get(2).map_or(1, |base| base.value())
    }

    fn value(&self, (digit, [c, b, a]): Candidate) -> BigUint {
        let odd = self.power(b) * digit;
        (if c == 0 { odd } else { odd * BigUint::from(self.third()).pow(c) }) << a
    }

    /// c0, b0 and a0 for a scalar of `length` bits.
    pub fn bounds(&self, length: u32) -> [u32; 3] {
        let c0 = if self.bases.len() > 2 { self.c0.unwrap_or(length / 20) } else { 0 };
        let length = (length + 1).saturating_sub(self.value((1, [c0, 0, 0])).bits() as u32);
        let a0 = self.a0.unwrap_or_else(|| match self.b0 {
            Some(b0) => (length + 1).saturating_sub(self.power(b0).bits() as u32),
            None => length - length / 4,
        });
        let powers = core::iter::successors(Some(Approximation::ONE), |power| Some(power.times(self.bases[1].value())));
        let covering = || powers.take_while(|power| power.exponent + 63 + i64::from(a0) < length.into()).count() as u32;
        [c0, self.b0.unwrap_or_else(covering), a0]
    }

    #[inline(never)]
    pub fn recode(&self, k: &[u64]) -> Result<Chain, Refusal> {
        let mut rest = BigInt::from(limbs::to_big(k));
        let mut bounds @ [c, b, a] = self.bounds(rest.bits() as u32);
        // Beyond this the greedy would repeat its largest term, as often as that term fits into k.
        if *rest.magnitude() > self.value((self.digits[self.digits.len() - 1], [c, b, a + 2])) {
            refuse!("a0 = {a} and b0 = {b} cannot reach a scalar of {} bits; raise one, or leave one out", rest.bits());
        }
        if self.bases.len() > 2 {
            check_length(rest.bits())?;
        }
        let mut chain = Chain::default();
        let exponents = |powers: [u32; 3]| {
            let mut exponents = Exponents::default();
            self.bases.iter().zip(powers.iter().rev()).for_each(|(&base, &power)| exponents[base] = power as u16);
            exponents
        };
        while rest.sign() != Sign::NoSign {
            let term @ (digit, powers) = self.nearest(rest.magnitude(), bounds);
            if let Some(above) = chain.terms.last_mut() {
                above.scale = exponents([0, 1, 2].map(|i| bounds[i] - powers[i]));
            }
            bounds = powers;
            chain.terms.push(Term {
                digit: if rest.sign() == Sign::Minus { -(digit as i32) } else { digit as i32 },
                scale: exponents(powers),
            });
            rest -= BigInt::from_biguint(rest.sign(), self.value(term));
        }
        chain.terms.reverse();
        Ok(chain)
    }

    fn nearest(&self, n: &BigUint, [max_c, max_b, max_a]: [u32; 3]) -> Candidate {
        let target = Approximation::of(n);
        let (mut least, mut close) = (u128::MAX / 2, Vec::new());
        let starts = |&digit: &u32| {
            let powers = core::iter::successors(Some(Approximation::ONE.times(digit)), |x| Some(x.times(self.third())));
            (0..=max_c).zip(powers).map(move |(c, odd)| (digit, c, odd))
        };
        for (digit, c, mut odd) in self.digits.iter().flat_map(starts) {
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
                        close.push((distance, (digit, [c, b, a as u32])));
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
