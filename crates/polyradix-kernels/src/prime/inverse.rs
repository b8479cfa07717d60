//! Variable-time modular inversion by the binary GCD on one-word approximations (Pornin, "Optimized Binary GCD for
//! Modular Inversion", 2020).

use crate::select::{self, Select};
use core::hint::select_unpredictable as pick;
use polyradix_limbs::{self as limbs, accumulate, dot};

/// Halvings in a round. A round's matrix entries then fit half a word, and those of two rounds a whole one.
pub const STEPS: u32 = 30;

pub type Matrix = [[i64; 2]; 2];

/// numerator/x modulo the odd prime `p`, for both below `p`; 0 for x = 0. `n0` is −1/p modulo 2^64.
#[inline(always)]
pub fn divide<const N: usize>(numerator: &[u64; N], x: &[u64; N], p: &[u64; N], n0: u64) -> [u64; N] {
    // Invariants: b is odd, a·numerator = u·x and b·numerator = v·x modulo p.
    let (mut a, mut b) = (*x, *p);
    let (mut u, mut v) = (*numerator, [0; N]);
    while !limbs::is_zero(&a) {
        let [for_u, for_v] = compose(round(&mut a, &mut b), round(&mut a, &mut b));
        (u, v) = (combine_mod(for_u, &u, &v, p, n0), combine_mod(for_v, &u, &v, p, n0));
    }
    v
}

/// Advances the GCD by `STEPS` halvings, and returns the matrix that did so, scaled by 2^STEPS.
#[inline(always)]
fn round<const N: usize>(a: &mut [u64; N], b: &mut [u64; N]) -> Matrix {
    let either: [u64; N] = core::array::from_fn(|i| a[i] | b[i]);
    let start = limbs::bit_length(&either).saturating_sub(64);
    let low = (1 << STEPS) - 1;
    let approximate = |x: &[u64; N]| (limbs::window(x, start) & !low) | (x[0] & low);
    let [mut for_a, mut for_b] = steps(approximate(a), approximate(b));
    (*a, *b) = (combine(&mut for_a, a, b), combine(&mut for_b, a, b));
    [for_a, for_b]
}

#[inline(always)]
fn steps(mut a: u64, mut b: u64) -> Matrix {
    // A row (f, g) is packed as f + 2^32·g. The set bit of `stop` counts the halvings that remain.
    let (mut row_a, mut row_b) = (1i64, 1i64 << 32);
    let mut stop = 1u64 << STEPS;
    let mut zeros = (a | stop).trailing_zeros();
    loop {
        a >>= zeros;
        row_b <<= zeros;
        stop >>= zeros;
        if stop == 1 {
            break;
        }
        let (difference, swap) = a.overflowing_sub(b);
        zeros = (difference | stop).trailing_zeros();
        (a, b) = (pick(swap, b.wrapping_sub(a), difference), pick(swap, a, b));
        (row_a, row_b) = (pick(swap, row_b - row_a, row_a - row_b), pick(swap, row_a, row_b));
    }
    [unpack(row_a), unpack(row_b)]
}

/// |f·a + g·b| / 2^STEPS. Negates the row if the approximations made the sum negative.
#[inline(always)]
fn combine<const N: usize>(row: &mut [i64; 2], a: &[u64; N], b: &[u64; N]) -> [u64; N] {
    let (sum, top) = accumulate(|i| dot(*row, a[i], b[i]));
    let quotient = limbs::shr(&sum, top as u64, STEPS);
    if top >= 0 {
        return quotient;
    }
    *row = [-row[0], -row[1]];
    limbs::sub(&[0; N], &quotient).0
}

/// (f·u + g·v) / 2^(2·STEPS) modulo p, in constant time.
#[inline(always)]
pub fn combine_mod<const N: usize>(row: [i64; 2], u: &[u64; N], v: &[u64; N], p: &[u64; N], n0: u64) -> [u64; N] {
    const SHIFT: u32 = 2 * STEPS;
    let q = (dot(row, u[0], v[0]) as u64).wrapping_mul(n0) & ((1 << SHIFT) - 1);
    let (sum, top) = accumulate(|i| dot(row, u[i], v[i]) + i128::from(q) * i128::from(p[i]));
    // |f| + |g| is at most 2^SHIFT, so the quotient lies between −p and 2p.
    let quotient = limbs::shr(&sum, top as u64, SHIFT);
    let (less, borrow) = limbs::sub(&quotient, p);
    let mut result = limbs::add(&quotient, &select::masked(p, top < 0)).0;
    result.assign_if(&less, top >> SHIFT >= i64::from(borrow));
    result
}

/// The matrix of two rounds, in this order.
#[inline(always)]
pub fn compose(first: Matrix, second: Matrix) -> Matrix {
    let row = |[f, g]: [i64; 2]| [f * first[0][0] + g * first[1][0], f * first[0][1] + g * first[1][1]];
    [row(second[0]), row(second[1])]
}

/// A row (f, g) from f + 2^32·g.
#[inline(always)]
pub fn unpack(row: i64) -> [i64; 2] {
    [i64::from(row as i32), (row - i64::from(row as i32)) >> 32]
}
