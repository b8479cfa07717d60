//! Prime fields in Montgomery form. Only `inv` and `is_zero` depend on their operands for their time.

use super::fold::{AnyPrime, Fold};
use super::kernel::{Kernel, Wide};
use super::{Field, PrimeField, inverse, safegcd};
use crate::limbs::{self, Words};
use num_bigint::BigUint;

/// GF(p) for an odd prime of up to `N` limbs. The element x is stored as x·2^(64N) mod p, below p.
#[derive(Clone)]
pub struct Montgomery<const N: usize, K, R = AnyPrime> {
    p: [u64; N],
    /// −1/p modulo 2^64.
    n0: u64,
    /// 2^(64N) and its square, modulo p.
    r: [u64; N],
    rr: [u64; N],
    kernel: K,
    fold: R,
}

impl<const N: usize, K: Kernel> Montgomery<N, K> {
    /// The field of `p` elements.
    pub fn new(p: &BigUint, kernel: K) -> Self {
        Self::with_fold(p, kernel, AnyPrime)
    }
}

impl<const N: usize, K: Kernel, R: Fold<N>> Montgomery<N, K, R> {
    /// The field of `p` elements, with a reduction for that prime.
    pub fn with_fold(p: &BigUint, kernel: K, fold: R) -> Self {
        assert!(p.bit(0) && p.bits() <= 64 * N as u64, "the modulus is odd and fits the limbs");
        let power = |bits: usize| limbs::from_big(&((BigUint::from(1u32) << bits) % p));
        let p: [u64; N] = limbs::from_big(p);
        Self { p, n0: limbs::inverse_mod_word(p[0]).wrapping_neg(), r: power(64 * N), rr: power(128 * N), kernel, fold }
    }

    #[inline(always)]
    fn reduce(&self, w: Wide<N>) -> [u64; N] {
        self.add(&self.fold.fold(self.kernel, w.lo, &self.p, self.n0), &w.hi)
    }
}

impl<const N: usize, K: Kernel, R: Fold<N>> Field for Montgomery<N, K, R> {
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
        self.mul(&limbs::resize(a), &self.rr)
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
        limbs::for_copying(self.kernel.add_mod(a, b, &self.p))
    }
    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        limbs::for_copying(self.kernel.sub_mod(a, b, &self.p))
    }
    #[inline(always)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.reduce(self.kernel.mul(a, b))
    }
    #[inline(always)]
    fn sqr(&self, a: &[u64; N]) -> [u64; N] {
        self.reduce(self.kernel.sqr(a))
    }
    fn inv(&self, a: &[u64; N]) -> [u64; N] {
        self.kernel.run(
            #[inline(always)]
            || inverse::divide(&self.rr, a, &self.p, self.n0),
        )
    }
}

impl<const N: usize, K: Kernel, R: Fold<N>> PrimeField for Montgomery<N, K, R> {
    fn modulus(&self) -> BigUint {
        limbs::to_big(&self.p)
    }

    fn inv_secret(&self, a: &[u64; N]) -> [u64; N] {
        safegcd::divide(&self.rr, a, &self.p, self.n0)
    }
    #[inline(always)]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        limbs::for_copying(self.kernel.half_mod(a, &self.p))
    }
}
