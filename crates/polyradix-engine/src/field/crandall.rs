//! The fields of secp256k1 and Ed25519, whose primes divide a number just below 2^256. Only `inv` and `is_zero`
//! depend on their operands for their time.

use super::kernel::{Kernel, Wide};
use super::{Field, PrimeField, inverse, safegcd};
use crate::limbs::{self, Words};
use num_bigint::BigUint;

/// GF(p) for p = 2^256 − C if C is odd, and half of that if it is even. The element x is any four limbs congruent to x.
#[derive(Clone, Copy)]
pub struct Crandall<K, const C: u64>(pub K);

/// The C of secp256k1.
pub const SECP256K1: u64 = (1 << 32) + 977;
/// The C of 2^255 − 19.
pub const ED25519: u64 = 38;

impl<K: Kernel, const C: u64> Crandall<K, C> {
    const WRAP: [u64; 4] = [C.wrapping_neg(), u64::MAX, u64::MAX, u64::MAX];
    const P: [u64; 4] =
        if C % 2 == 1 { Self::WRAP } else { [(C / 2).wrapping_neg(), u64::MAX, u64::MAX, u64::MAX >> 1] };

    const N0: u64 = limbs::inverse_mod_word(Self::P[0]).wrapping_neg();

    #[inline(always)]
    fn reduce(&self, w: Wide<4>) -> [u64; 4] {
        let (t, top) = self.0.row(w.lo, &w.hi, C);
        self.0.wrapped_top(t, top, C)
    }

    fn canonical(&self, a: &[u64; 4]) -> [u64; 4] {
        [Self::WRAP, Self::P].iter().fold(*a, |a, modulus| self.0.add_mod(&a, &[0; 4], modulus))
    }
}

impl<K: Kernel, const C: u64> Field for Crandall<K, C> {
    type Elem = [u64; 4];

    #[inline(always)]
    fn zero(&self) -> [u64; 4] {
        [0; 4]
    }

    #[inline(always)]
    fn one(&self) -> [u64; 4] {
        [1, 0, 0, 0]
    }

    fn import(&self, a: &Words) -> [u64; 4] {
        limbs::resize(a)
    }

    fn export(&self, a: &[u64; 4]) -> Words {
        limbs::resize(&self.canonical(a))
    }

    #[inline(always)]
    fn is_zero(&self, a: &[u64; 4]) -> bool {
        a[1].wrapping_add(1) < 2 && [[0; 4], Self::P, Self::WRAP].contains(a)
    }

    #[inline(always)]
    fn add(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.0.wrapped_add(a, b, C)
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.0.wrapped_sub(a, b, C)
    }

    #[inline(always)]
    fn mul(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.reduce(self.0.mul(a, b))
    }

    #[inline(always)]
    fn sqr(&self, a: &[u64; 4]) -> [u64; 4] {
        self.reduce(self.0.sqr(a))
    }

    fn inv(&self, a: &[u64; 4]) -> [u64; 4] {
        self.0.run(
            #[inline(always)]
            || inverse::divide(&self.one(), &self.canonical(a), &Self::P, Self::N0),
        )
    }
}

impl<K: Kernel, const C: u64> PrimeField for Crandall<K, C> {
    fn modulus(&self) -> BigUint {
        limbs::to_big(&Self::P)
    }

    fn inv_secret(&self, a: &[u64; 4]) -> [u64; 4] {
        safegcd::divide(&self.one(), &self.canonical(a), &Self::P, Self::N0)
    }

    #[inline(always)]
    fn half(&self, a: &[u64; 4]) -> [u64; 4] {
        self.0.half_mod(a, &Self::P)
    }
}
