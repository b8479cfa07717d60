//! A scalar as a ratio of two of half its length, which halves the doublings of an EdDSA verification (Antipa, Brown,
//! Gallant, Lambert, Struik and Vanstone).

use super::Signed;
use crate::limbs::{self, Words};

/// a·2^shift, modulo its length.
#[inline(always)]
fn shl<const N: usize>(a: &[u64; N], shift: u32) -> [u64; N] {
    core::array::from_fn(|i| a[i] << shift | if i == 0 { 0 } else { a[i - 1] >> 1 >> (63 - shift) })
}

/// Euclid's algorithm by shifts, on remainders of `N` limbs and factors of `H`.
fn euclid<const N: usize, const H: usize>(k: &Words, n: &Words) -> [Signed; 2] {
    // Invariant: each remainder is its factor times k, modulo n.
    let (mut long, mut short): (([u64; N], [u64; H]), _) =
        ((limbs::resize(n), [0; H]), (limbs::resize(k), limbs::resize(&[1])));
    let (mut high, mut low) = (limbs::bit_length(n), limbs::bit_length(k));
    let goal = high.div_ceil(2);
    while low > goal && high - low < 64 {
        // A step that overshoots leaves a negative remainder, which is negated with its factor.
        let shift = (high - low) as u32;
        let (remainder, borrow) = limbs::sub(&long.0, &shl(&short.0, shift));
        let factor = limbs::sub(&long.1, &shl(&short.1, shift)).0;
        long = if borrow {
            (limbs::sub(&[0; N], &remainder).0, limbs::sub(&[0; H], &factor).0)
        } else {
            (remainder, factor)
        };
        high = limbs::bit_length(&long.0);
        if high < low {
            (long, short, high, low) = (short, long, low, high);
        }
    }
    let (factor, negative) = limbs::magnitude(&short.1);
    [Signed::new(&short.0, false), Signed::new(&factor, negative)]
}

/// r and a nonzero f below n, with r ≡ f·k modulo the prime n, for k < n < 2^448. Both are nearly always about √n.
pub fn ratio(k: &Words, n: &Words) -> [Signed; 2] {
    if limbs::bit_length(n) <= 256 { euclid::<4, 3>(k, n) } else { euclid::<7, 5>(k, n) }
}
