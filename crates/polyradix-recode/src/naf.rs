//! Recodings in base 2 alone: binary, NAF, wNAF and Frac-wNAF (Möller).

use super::{Base, Chain, Exponents, Term};
use crate::limbs;
use core::hint::select_unpredictable as select;

/// The odd digit of magnitude at most `max` that clears the most low bits of the odd `k` (Longa and Gebotys,
/// Algorithm 6.1). With max = 2^(w−1) − 1 this is k mods 2^w.
#[inline(always)]
pub fn window_digit(k: u64, max: u32) -> i32 {
    let (max, modulus) = (max as i32, 4 << max.ilog2());
    let r = k as i32 & (modulus - 1);
    r - select(r <= max, 0, select(r < modulus - max, modulus / 2, modulus))
}

/// The set bits of k.
pub fn binary(k: &[u64]) -> Chain {
    scan(k, |_| 1)
}

/// Odd digits below 2^width, from the right.
pub fn sliding_window(k: &[u64], width: u32) -> Chain {
    scan(k, |low| low as i32 & ((1 << width) - 1))
}

/// The fractional-window NAF with odd digits up to `max`, which is below 2^24.
pub fn frac_wnaf(k: &[u64], max: u32) -> Chain {
    scan(k, |low| window_digit(low, max))
}

#[inline(always)]
fn scan(k: &[u64], digit_of: impl Fn(u64) -> i32) -> Chain {
    const REACH: usize = 32;
    let mut chain = Chain::default();
    // What is left to recode is k / 2^position + carry.
    let (mut position, mut carry, mut zeros) = (0, 0i64, 0);
    let length = limbs::bit_length(k);
    while position < length || carry != 0 {
        // Digits that start within the low REACH bits depend only on bits that this word holds.
        let word = limbs::window(k, position) & (u64::MAX >> 2);
        let mut rest = word as i64 + carry;
        let mut used = 0;
        loop {
            let skip = (rest.trailing_zeros() as usize).min(REACH - used);
            (rest, used, zeros) = (rest >> skip, used + skip, zeros + skip as u16);
            if used == REACH {
                break;
            }
            let digit = digit_of(rest as u64);
            chain.terms.push(Term { digit, scale: Exponents::power(Base::Two, zeros) });
            (rest, zeros) = (rest - i64::from(digit), 0);
        }
        carry = rest - (word >> REACH) as i64;
        position += REACH;
    }
    chain
}
