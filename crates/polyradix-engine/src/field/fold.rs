//! Montgomery reduction: for any prime, and for the primes whose form spares most of its products.

use super::kernel::{Kernel, P256_PRIME, drop_limb};
use crate::limbs::{self, resize};
use num_bigint::BigUint;

/// A way to compute [`Kernel::montgomery_fold`], in constant time.
pub trait Fold<const N: usize>: Copy + Send + Sync + 'static {
    /// (lo + q·p) / 2^(64N) for the q < 2^(64N) that makes the division exact.
    fn fold(self, kernel: impl Kernel, lo: [u64; N], p: &[u64; N], n0: u64) -> [u64; N];
}

/// Any odd prime. Cost: N² + N word products.
#[derive(Clone, Copy)]
pub struct AnyPrime;

impl<const N: usize> Fold<N> for AnyPrime {
    #[inline(always)]
    fn fold(self, kernel: impl Kernel, lo: [u64; N], p: &[u64; N], n0: u64) -> [u64; N] {
        kernel.montgomery_fold(lo, p, n0)
    }
}

/// Declares the reduction for one prime, given as the exponents of its positive and its negative terms.
macro_rules! special {
    ($(#[$doc:meta])* $Name:ident<$N:literal>, $plus:expr, $minus:expr, |$kernel:pat_param, $lo:ident| $body:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $Name;

        impl $Name {
            /// The prime.
            pub fn prime() -> BigUint {
                let sum = |exponents: &[u32]| exponents.iter().map(|&e| BigUint::from(1u32) << e).sum::<BigUint>();
                sum(&$plus) - sum(&$minus)
            }
        }

        impl Fold<$N> for $Name {
            #[inline(always)]
            fn fold(self, $kernel: impl Kernel, $lo: [u64; $N], _: &[u64; $N], _: u64) -> [u64; $N] {
                $body
            }
        }
    };
}

special!(
    /// 2^224 − 2^96 + 1. Cost: no product.
    P224<4>, [224, 0], [96], |_, lo| {
        // 1/p is 1 + 2^96 + 2^192 − 2^224 modulo 2^256.
        let up: [u64; 4] = [0, lo[0] << 32, lo[1] << 32 | lo[0] >> 32, lo[2] << 32 | lo[1] >> 32];
        let mut q = limbs::add(&lo, &up).0;
        q[3] = q[3].wrapping_add(lo[0]).wrapping_sub(lo[0] << 32);
        let q = limbs::sub(&[0; 4], &q).0;
        // lo + q − q·2^96 + q·2^224, whose low four limbs vanish. Their carry follows from the top one alone.
        let [s0, s1, s2, s3] = limbs::shr(&q, 0, 32);
        let small = i128::from(lo[3]) + i128::from(q[3]) + i128::from(q[0] << 32) - i128::from(s1);
        let carry = ((small + (1 << 32)) >> 64) as u64;
        let (less, _) = limbs::sub(&[s0, s1, s2, s3], &[s2, s3, 0, 0]);
        limbs::add(&less, &[carry, 0, 0, 0]).0
    }
);

special!(
    /// 2^256 − 2^224 + 2^192 + 2^96 − 1. Cost: 4 word products.
    P256<4>, [256, 192, 96], [224, 0], |kernel, lo| kernel.p256_fold(lo)
);

special!(
    /// 2^384 − 2^128 − 2^96 + 2^32 − 1. Cost: 12 word products.
    P384<6>, [384, 32], [128, 96, 0], |kernel, lo| {
        let mut t = lo;
        for _ in 0..6 {
            // q·p is q·2^384 less q·(2^384 − p), whose low limb cancels that of t.
            let q = t[0].wrapping_add(t[0] << 32);
            let ([_, middle], top) = kernel.row([0; 2], &[P256_PRIME[3], 0xffff_ffff], q);
            let (high, carry) = top.overflowing_add(q);
            t = limbs::sub(&drop_limb(&t, q), &[middle, high, carry.into(), 0, 0, 0]).0;
        }
        t
    }
);

special!(
    /// 2^448 − 2^224 − 1, the prime of Ed448. Cost: no product.
    P448<7>, [448], [224, 0], |_, lo| {
        // −1/p is 1 − 2^224 modulo 2^448, and q·2^224 has the same low limbs as lo·2^224.
        let shifted = limbs::shr(&[0, lo[0], lo[1], lo[2]], lo[3], 32);
        let (high, borrow) = limbs::sub(&resize(&lo[3..]), &shifted);
        let q = [lo[0], lo[1], lo[2], high[0], high[1], high[2], high[3]];
        limbs::sub(&limbs::sub(&q, &resize(&limbs::shr(&high, 0, 32))).0, &resize(&[borrow.into()])).0
    }
);

special!(
    /// 2^521 − 1. Cost: no product.
    P521<9>, [521], [0], |_, lo| {
        // −1/p is 1 + 2^521 modulo 2^576.
        let (mut q, carry) = (lo, lo[8].overflowing_add(lo[0] << 9).1);
        q[8] = lo[8].wrapping_add(lo[0] << 9);
        limbs::add(&limbs::shr(&q, 0, 55), &resize(&[carry.into()])).0
    }
);
