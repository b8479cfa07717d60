//! Prime fields with a modulus given at run time.

use super::kernel::{Kernel, Wide};
use super::{Field, PrimeField, inverse};
use crate::limbs::{self, Words};
use num_bigint::BigUint;

/// GF(p) for an odd prime of up to `N` limbs. The element x is stored as x·2^(64N) mod p, below p.
#[derive(Clone)]
pub struct Montgomery<const N: usize, K> {
    p: [u64; N],
    /// −1/p modulo 2^64.
    n0: u64,
    /// 2^(64N) and its square, modulo p.
    r: [u64; N],
    rr: [u64; N],
    kernel: K,
}

impl<const N: usize, K: Kernel> Montgomery<N, K> {
    /// The field of `p` elements.
    pub fn new(p: &BigUint, kernel: K) -> Self {
        assert!(p.bit(0) && p.bits() <= 64 * N as u64, "the modulus is odd and fits the limbs");
        let power = |bits: usize| limbs::from_big(&((BigUint::from(1u32) << bits) % p));
        let p: [u64; N] = limbs::from_big(p);
        Self { p, n0: limbs::inverse_mod_word(p[0]).wrapping_neg(), r: power(64 * N), rr: power(128 * N), kernel }
    }

    #[inline(always)]
    fn reduce(&self, w: Wide<N>) -> [u64; N] {
        self.kernel.add_mod(&self.kernel.montgomery_fold(w.lo, &self.p, self.n0), &w.hi, &self.p)
    }

    /// a·b. Only four-limb products are short enough to gain from inlining.
    #[inline(never)]
    fn mul_outlined(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.reduce(self.kernel.mul(a, b))
    }
}

impl<const N: usize, K: Kernel> Field for Montgomery<N, K> {
    type Elem = [u64; N];

    #[inline(always)]
    fn zero(&self) -> [u64; N] {
        [0; N]
    }
    #[inline(always)]
    fn one(&self) -> [u64; N] {
        self.r
    }
    fn import(&self, a: &Words) -> [u64; N] {
        self.mul_outlined(&limbs::resize(a), &self.rr)
    }
    fn export(&self, a: &[u64; N]) -> Words {
        limbs::resize(&self.reduce(Wide { lo: *a, hi: [0; N] }))
    }
    #[inline(always)]
    fn is_zero(&self, a: &[u64; N]) -> bool {
        limbs::is_zero(a)
    }
    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.kernel.add_mod(a, b, &self.p)
    }
    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.kernel.sub_mod(a, b, &self.p)
    }
    #[inline(always)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if const { N == 4 } { self.reduce(self.kernel.mul(a, b)) } else { self.mul_outlined(a, b) }
    }
    #[inline(always)]
    fn sqr(&self, a: &[u64; N]) -> [u64; N] {
        if const { N == 4 } { self.reduce(self.kernel.sqr(a)) } else { self.mul_outlined(a, a) }
    }
    fn inv(&self, a: &[u64; N]) -> [u64; N] {
        self.kernel.run(
            #[inline(always)]
            || inverse::divide(&self.rr, a, &self.p, self.n0),
        )
    }
}

impl<const N: usize, K: Kernel> PrimeField for Montgomery<N, K> {
    fn modulus(&self) -> BigUint {
        limbs::to_big(&self.p)
    }
    #[inline(always)]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        self.kernel.half_mod(a, &self.p)
    }
}
