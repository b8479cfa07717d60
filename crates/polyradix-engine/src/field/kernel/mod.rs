//! The innermost loops of the prime fields. Each has a portable body, which a CPU's own kernel may replace.

#[cfg(target_arch = "x86_64")]
mod adx;
#[cfg(target_arch = "x86_64")]
pub use adx::Adx;

use crate::limbs;

/// An unreduced product: `lo + hi·2^(64N)`.
#[derive(Clone, Copy)]
pub struct Wide<const N: usize> {
    /// The low limbs.
    pub lo: [u64; N],
    /// The high limbs.
    pub hi: [u64; N],
}

/// 2^256 − 2^224 + 2^192 + 2^96 − 1.
pub const P256_PRIME: [u64; 4] = [u64::MAX, 0xffff_ffff, 0, 0xffff_ffff_0000_0001];

/// Multi-limb arithmetic on one kind of CPU. A value of the type proves that this CPU can run it.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// Whether it is a CPU's own, and so may stand beside vector kernels.
    const ACCELERATED: bool = false;

    /// What benchmarks call it.
    fn name(self) -> &'static str {
        "portable"
    }

    /// Runs `work`, which must be inlined, as a function compiled for this kind of CPU.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// t + a·b, as `N` limbs and the limb above them.
    #[inline(always)]
    fn row<const N: usize>(self, t: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
        let (mut out, mut carry) = (t, 0);
        for i in 0..N {
            let sum = u128::from(a[i]) * u128::from(b) + u128::from(t[i]) + u128::from(carry);
            (out[i], carry) = (sum as u64, (sum >> 64) as u64);
        }
        (out, carry)
    }

    /// a·b, as `N` limbs and the limb above them.
    #[inline(always)]
    fn first_row<const N: usize>(self, a: &[u64; N], b: u64) -> ([u64; N], u64) {
        self.row([0; N], a, b)
    }

    /// a·b.
    #[inline(always)]
    fn mul<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> Wide<N> {
        let mut lo = [0; N];
        let (mut t, mut top) = self.first_row(a, b[0]);
        for i in 1..N {
            lo[i - 1] = t[0];
            (t, top) = self.row(drop_limb(&t, top), a, b[i]);
        }
        lo[N - 1] = t[0];
        Wide { lo, hi: drop_limb(&t, top) }
    }

    /// a².
    #[inline(always)]
    fn sqr<const N: usize>(self, a: &[u64; N]) -> Wide<N> {
        self.mul(a, a)
    }

    /// a + b modulo p, for a + b < 2p.
    #[inline(always)]
    fn add_mod<const N: usize>(self, a: &[u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
        let (sum, carry) = limbs::add(a, b);
        let (less, borrow) = limbs::sub(&sum, p);
        limbs::add(&less, &limbs::masked(p, borrow & !carry)).0
    }

    /// a − b modulo p, for −p ≤ a − b < p.
    #[inline(always)]
    fn sub_mod<const N: usize>(self, a: &[u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = limbs::sub(a, b);
        limbs::add(&difference, &limbs::masked(p, borrow)).0
    }

    /// a/2 modulo the odd p; below p if `a` is.
    #[inline(always)]
    fn half_mod<const N: usize>(self, a: &[u64; N], p: &[u64; N]) -> [u64; N] {
        let (even, carry) = limbs::add(a, &limbs::masked(p, a[0] & 1 == 1));
        limbs::shr(&even, carry.into(), 1)
    }

    /// (lo + q·p) / 2^(64N) for the q < 2^(64N) that makes the division exact; at most p. `n0` is −1/p mod 2^64.
    #[inline(always)]
    fn montgomery_fold<const N: usize>(self, lo: [u64; N], p: &[u64; N], n0: u64) -> [u64; N] {
        let mut t = lo;
        for _ in 0..N {
            let (sum, top) = self.row(t, p, t[0].wrapping_mul(n0));
            t = drop_limb(&sum, top);
        }
        t
    }

    /// w / 2^256 modulo the P-256 prime, below 2^256.
    #[inline(always)]
    fn p256_reduce(self, w: Wide<4>) -> [u64; 4] {
        let (sum, carry) = limbs::add(&self.montgomery_fold(w.lo, &P256_PRIME, 1), &w.hi);
        limbs::sub(&sum, &limbs::masked(&P256_PRIME, carry)).0
    }

    /// a + b modulo the P-256 prime, below 2^256. Branches, about once in 2^64 calls.
    #[inline(always)]
    fn p256_add(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        let (sum, carry) = limbs::add(a, b);
        let (less, borrow) = limbs::sub(&sum, &limbs::masked(&P256_PRIME, carry));
        if carry == borrow { less } else { limbs::sub(&less, &P256_PRIME).0 }
    }

    /// a − b modulo the P-256 prime, below 2^256. Branches, about once in 2^64 calls.
    #[inline(always)]
    fn p256_sub(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        let (difference, borrow) = limbs::sub(a, b);
        let (more, carry) = limbs::add(&difference, &limbs::masked(&P256_PRIME, borrow));
        if carry == borrow { more } else { limbs::add(&more, &P256_PRIME).0 }
    }

    /// a/2 modulo the P-256 prime.
    #[inline(always)]
    fn p256_half(self, a: &[u64; 4]) -> [u64; 4] {
        self.half_mod(a, &P256_PRIME)
    }
}

/// The kernel for any CPU.
#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {}

#[inline(always)]
fn drop_limb<const N: usize>(t: &[u64; N], top: u64) -> [u64; N] {
    core::array::from_fn(|i| if i + 1 < N { t[i + 1] } else { top })
}
