//! A scalar as a ratio of two of half its length, which halves the doublings of an EdDSA verification (Antipa, Brown,
//! Gallant, Lambert, Struik and Vanstone).

use crate::limbs::{self, Words, accumulate, dot};
use crate::signed::Signed;

/// Euclid's algorithm on remainders of `N` limbs and factors of `H`, with each run of quotients found from the top
/// words alone (Lehmer).
fn euclid<const N: usize, const H: usize>(k: &Words, n: &Words) -> [Signed; 2] {
    // Invariant: each remainder is its factor times k, modulo n.
    let mut remainders: [[u64; N]; 2] = [limbs::resize(n), limbs::resize(k)];
    let mut factors: [[u64; H]; 2] = [[0; H], limbs::resize(&[1])];
    let goal = limbs::bit_length(n).div_ceil(2);
    while limbs::bit_length(&remainders[1]) > goal {
        let start = limbs::bit_length(&remainders[0]).max(limbs::bit_length(&remainders[1])).saturating_sub(63);
        let [mut a, mut b] = remainders.map(|remainder| limbs::window(&remainder, start));
        let mut rows = [[1, 0], [0, 1]];
        // An entry stays below 2^31, so the words left out cannot make a remainder negative.
        while b >> goal.saturating_sub(start).min(63) > 0 && (a % b) >> 32 > 0 {
            let q = (a / b) as i64;
            (a, b, rows) = (b, a % b, [rows[1], [0, 1].map(|i| rows[0][i] - q * rows[1][i])]);
        }
        // A very large quotient is rare, and leaves a longer ratio.
        if rows[1] == [0, 1] {
            break;
        }
        remainders = rows.map(|row| accumulate(|i| dot(row, remainders[0][i], remainders[1][i])).0);
        factors = rows.map(|row| accumulate(|i| dot(row, factors[0][i], factors[1][i])).0);
    }
    let (factor, negative) = limbs::magnitude(&factors[1]);
    [Signed::new(&remainders[1], false), Signed::new(&factor, negative)]
}

/// r and a nonzero f below n, with r ≡ f·k modulo the prime n, for k < n < 2^448. Both are nearly always about √n.
pub fn ratio(k: &Words, n: &Words) -> [Signed; 2] {
    if limbs::bit_length(n) <= 256 { euclid::<4, 3>(k, n) } else { euclid::<7, 5>(k, n) }
}
