//! The field of P-256, tuned for variable time.

use super::kernel::{Kernel, P256_PRIME as P, Wide};
use super::{Field, PrimeField, inverse};
use crate::limbs::{self, Words};
use num_bigint::BigUint;

/// 2^256 and 2^512 modulo p.
const R: [u64; 4] = [1, 0xffff_ffff_0000_0000, u64::MAX, 0xffff_fffe];
const RR: [u64; 4] = [3, 0xffff_fffb_ffff_ffff, 0xffff_ffff_ffff_fffe, 0x4_ffff_fffd];

/// GF(2^256 − 2^224 + 2^192 + 2^96 − 1). The element x is any four limbs congruent to x·2^256.
#[derive(Clone, Copy)]
pub struct P256<K>(pub K);

impl<K: Kernel> P256<K> {
    fn canonical(&self, a: &[u64; 4]) -> [u64; 4] {
        self.0.add_mod(a, &[0; 4], &P)
    }
}

impl<K: Kernel> Field for P256<K> {
    type Elem = [u64; 4];

    #[inline(always)]
    fn zero(&self) -> [u64; 4] {
        [0; 4]
    }
    #[inline(always)]
    fn one(&self) -> [u64; 4] {
        R
    }
    fn import(&self, a: &Words) -> [u64; 4] {
        self.mul(&limbs::resize(a), &RR)
    }
    fn export(&self, a: &[u64; 4]) -> Words {
        limbs::resize(&self.canonical(&self.0.p256_reduce(Wide { lo: *a, hi: [0; 4] })))
    }
    #[inline(always)]
    fn is_zero(&self, a: &[u64; 4]) -> bool {
        // Limb 2 is zero in both 0 and p, and in little else.
        a[2] == 0 && (*a == [0; 4] || *a == P)
    }
    #[inline(always)]
    fn add(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.0.p256_add(a, b)
    }
    #[inline(always)]
    fn sub(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.0.p256_sub(a, b)
    }
    #[inline(always)]
    fn mul(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.0.p256_reduce(self.0.mul(a, b))
    }
    #[inline(always)]
    fn sqr(&self, a: &[u64; 4]) -> [u64; 4] {
        self.0.p256_reduce(self.0.sqr(a))
    }
    fn inv(&self, a: &[u64; 4]) -> [u64; 4] {
        self.0.run(
            #[inline(always)]
            || inverse::divide(&RR, &self.canonical(a), &P, 1),
        )
    }
}

impl<K: Kernel> PrimeField for P256<K> {
    fn modulus(&self) -> BigUint {
        limbs::to_big(&P)
    }

    fn inv_secret(&self, a: &[u64; 4]) -> [u64; 4] {
        self.inv(a)
    }
    #[inline(always)]
    fn half(&self, a: &[u64; 4]) -> [u64; 4] {
        self.0.p256_half(a)
    }
}
