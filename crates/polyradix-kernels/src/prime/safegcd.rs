//! Constant-time modular inversion by division steps (Bernstein and Yang, "Fast constant-time gcd computation and
//! modular inversion", 2019), starting from δ = 1/2 as Wuille proposed.

use super::divsteps::{self, STEPS};
use super::inverse::{Matrix, compose};
use crate::Cpu;
use crate::select::opaque;
use polyradix_limbs as limbs;

/// The steps in a round, and so the bits in a limb: a round's division only drops one.
const BITS: usize = 3 * STEPS as usize;

/// The compiler must not see that it is positive, or it multiplies it as an unsigned word and then corrects the sign.
#[inline(always)]
fn low_limb(word: u64) -> i64 {
    opaque(word & ((1 << BITS) - 1)) as i64
}

/// A signed integer in limbs of which any two multiply by one instruction. The top one takes what N words have beyond the others.
#[derive(Clone, Copy)]
struct Signed<const N: usize> {
    low: [i64; N],
    top: i64,
}

impl<const N: usize> Signed<N> {
    fn new(words: &[u64; N]) -> Self {
        Self {
            low: core::array::from_fn(|i| low_limb(limbs::window(words, BITS * i))),
            top: limbs::window(words, BITS * N) as i64,
        }
    }

    #[inline(always)]
    fn limb(&self, i: usize) -> i128 {
        i128::from(if i < N { self.low[i] } else { self.top })
    }

    /// The sum of `term(i)`·2^(BITS·i), whose lowest limb is 0, without that limb.
    #[inline(always)]
    fn divided(term: impl Fn(usize) -> i128) -> Self {
        let (mut low, mut carry) = ([0; N], term(0) >> BITS);
        for (i, limb) in low.iter_mut().enumerate() {
            carry += term(i + 1);
            (*limb, carry) = (low_limb(carry as u64), carry >> BITS);
        }
        Self { low, top: carry as i64 }
    }

    /// sign·self + multiple·p, for small factors.
    #[inline(always)]
    fn plus(&self, sign: i64, multiple: i64, p: &Self) -> Self {
        let term = |i: usize| self.limb(i) * i128::from(sign) + p.limb(i) * i128::from(multiple);
        let mut sum = Self::divided(|i| i.checked_sub(1).map_or(0, term));
        sum.top += term(N) as i64;
        sum
    }
}

#[inline(always)]
fn dot<const N: usize>([a, b]: [i64; 2], x: &Signed<N>, y: &Signed<N>, limb: usize) -> i128 {
    i128::from(a) * x.limb(limb) + i128::from(b) * y.limb(limb)
}

/// (a·u + b·v)/2^BITS modulo p. The multiple of p that makes this exact is signed, so it exceeds u and v by at most p/2.
#[inline(always)]
fn modular<const N: usize>(row: [i64; 2], u: &Signed<N>, v: &Signed<N>, p: &Signed<N>, n0: u64) -> Signed<N> {
    let q = (dot(row, u, v, 0) as i64).wrapping_mul(n0 as i64) << (64 - BITS) >> (64 - BITS);
    Signed::divided(|i| dot(row, u, v, i) + i128::from(q) * p.limb(i))
}

/// The matrix of some steps on the low bits of f and g, which it advances.
#[inline(always)]
fn steps(cpu: Cpu, zeta: &mut i64, low: &mut [i64; 2]) -> Matrix {
    let [f, g] = *low;
    let rows = divsteps::matrix(cpu, zeta, f, g);
    *low = rows.map(|[a, b]| a.wrapping_mul(f).wrapping_add(b.wrapping_mul(g)) >> STEPS);
    rows
}

/// numerator/x modulo the odd prime `p`, for both below `p`; 0 for x = 0. `n0` is −1/p modulo 2^64.
#[inline(never)]
pub fn divide<const N: usize>(cpu: Cpu, numerator: &[u64; N], x: &[u64; N], p: &[u64; N], n0: u64) -> [u64; N] {
    // After this many steps g is 0, as Harrison proved in HOL Light (`DIVSTEP_ENDTOEND_BITS_SIMPLE`).
    let rounds = (9437 * limbs::bit_length(p) + 1).div_ceil(4096).div_ceil(BITS);
    // Invariants: f is odd, f·numerator = u·x and g·numerator = v·x modulo p.
    let p = Signed::new(p);
    let (mut zeta, mut f, mut g) = (-1, p, Signed::new(x));
    let (mut u, mut v) = (Signed::new(&[0; N]), Signed::new(numerator));
    // u and v are a round behind, so that their products fill the time in which each step waits for the one before.
    let [mut for_f, mut for_g] = [[1 << BITS, 0], [0, 1 << BITS]];
    for _ in 0..rounds {
        let low = &mut [f.low[0], g.low[0]];
        let first = steps(cpu, &mut zeta, low);
        let next_u = modular(for_f, &u, &v, &p, n0);
        let second = steps(cpu, &mut zeta, low);
        (u, v) = (next_u, modular(for_g, &u, &v, &p, n0));
        [for_f, for_g] = compose(compose(first, second), steps(cpu, &mut zeta, low));
        (f, g) = (Signed::divided(|i| dot(for_f, &f, &g, i)), Signed::divided(|i| dot(for_g, &f, &g, i)));
    }
    u = modular(for_f, &u, &v, &p, n0);

    // f is ±1, or ±p for x = 0. Halving the multiple of p each time brings u between −p and p.
    let sign = |a: &Signed<N>| opaque((a.top >> 63) as u64) as i64;
    u = u.plus(sign(&f) | 1, 0, &p);
    for bit in (0..(rounds / 2 + 2).next_power_of_two().ilog2()).rev() {
        u = u.plus(1, -(sign(&u) | 1) << bit, &p);
    }
    u = u.plus(1, -sign(&u), &p);
    limbs::pack(u.low.into_iter().chain([u.top]).map(|limb| limb as u64), BITS)
}
