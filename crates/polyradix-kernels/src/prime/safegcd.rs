//! Constant-time modular inversion by division steps (Bernstein and Yang, "Fast constant-time gcd computation and
//! modular inversion", 2019), starting from δ = 1/2 as Wuille proposed.

use super::inverse::{Matrix, STEPS, combine_mod, compose, unpack};
use crate::select::{self, Select};
use polyradix_limbs::{self as limbs, accumulate, dot};

/// Limbs, and a top word that is 0 or −1.
type Signed<const N: usize> = ([u64; N], i64);

/// `STEPS` division steps on the low bits of f and g, and their matrix, scaled by 2^STEPS. `zeta` is −(δ + 1/2).
#[inline(always)]
fn steps(zeta: &mut i64, f: &mut i64, g: &mut i64) -> Matrix {
    let opaque = |mask: i64| select::opaque(mask as u64) as i64;
    let (mut row_f, mut row_g) = (1i64, 1i64 << 32);
    for _ in 0..STEPS {
        let (positive, odd) = (opaque(*zeta >> 63), opaque(-(*g & 1)));
        let swap = positive & odd;
        let signed = |x: i64| (x ^ positive).wrapping_sub(positive);
        (*g, row_g) = (g.wrapping_add(signed(*f) & odd), row_g + (signed(row_f) & odd));
        (*f, row_f) = (f.wrapping_add(*g & swap), row_f + (row_g & swap));
        (*zeta, *g, row_f) = ((*zeta ^ swap) - 1, *g >> 1, row_f << 1);
    }
    [unpack(row_f), unpack(row_g)]
}

#[inline(always)]
fn combine<const N: usize>(row: [i64; 2], f: &Signed<N>, g: &Signed<N>) -> Signed<N> {
    let (sum, carry) = accumulate(|i| dot(row, f.0[i], g.0[i]));
    let top = carry + (row[0] & f.1).wrapping_neg() + (row[1] & g.1).wrapping_neg();
    (limbs::shr(&sum, top as u64, 2 * STEPS), top >> 63)
}

/// numerator/x modulo the odd prime `p`, for both below `p`; 0 for x = 0. `n0` is −1/p modulo 2^64.
#[inline(never)]
pub fn divide<const N: usize>(numerator: &[u64; N], x: &[u64; N], p: &[u64; N], n0: u64) -> [u64; N] {
    // Invariants: f is odd, f·numerator = u·x and g·numerator = v·x modulo p.
    let (mut zeta, mut f, mut g) = (-1, (*p, 0), (*x, 0));
    let (mut u, mut v) = ([0; N], *numerator);
    // After this many steps g is 0, as Harrison proved in HOL Light (`DIVSTEP_ENDTOEND_BITS_SIMPLE`).
    let enough = (9437 * limbs::bit_length(p) + 1).div_ceil(4096);
    for _ in 0..enough.div_ceil(2 * STEPS as usize) {
        let (low_f, low_g) = (&mut (f.0[0] as i64), &mut (g.0[0] as i64));
        let [for_f, for_g] = compose(steps(&mut zeta, low_f, low_g), steps(&mut zeta, low_f, low_g));
        (f, g) = (combine(for_f, &f, &g), combine(for_g, &f, &g));
        (u, v) = (combine_mod(for_f, &u, &v, p, n0), combine_mod(for_g, &u, &v, p, n0));
    }
    // f is ±1, or p for x = 0.
    u.assign_masked(&limbs::sub(p, &u).0, select::mask(f.1 < 0) & select::mask(!limbs::is_zero(&u)));
    u
}
