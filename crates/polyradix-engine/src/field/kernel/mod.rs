//! The innermost loops of the prime fields. Each has a portable body, which a CPU's own kernel may replace.

#[cfg(target_arch = "x86_64")]
mod adx;
#[cfg(target_arch = "x86_64")]
pub use adx::Adx;

use super::unrolled;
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
        square_by_rows(self, a)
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

    /// a + b modulo 2^256 − c, below 2^256, for c below 2^63.
    #[inline(always)]
    fn wrapped_add(self, a: &[u64; 4], b: &[u64; 4], c: u64) -> [u64; 4] {
        let (sum, carry) = limbs::add(a, b);
        let (mut sum, carry) = limbs::add(&sum, &[c & limbs::mask(carry), 0, 0, 0]);
        sum[0] = sum[0].wrapping_add(c & limbs::mask(carry));
        sum
    }

    /// a − b modulo 2^256 − c, below 2^256, for c below 2^63.
    #[inline(always)]
    fn wrapped_sub(self, a: &[u64; 4], b: &[u64; 4], c: u64) -> [u64; 4] {
        let (difference, borrow) = limbs::sub(a, b);
        let (mut difference, borrow) = limbs::sub(&difference, &[c & limbs::mask(borrow), 0, 0, 0]);
        difference[0] = difference[0].wrapping_sub(c & limbs::mask(borrow));
        difference
    }

    /// t + top·2^256 modulo 2^256 − c, below 2^256, for `top` and c below 2^63.
    #[inline(always)]
    fn wrapped_top(self, t: [u64; 4], top: u64, c: u64) -> [u64; 4] {
        let excess = u128::from(top) * u128::from(c);
        let (sum, carry) = limbs::add(&t, &[excess as u64, (excess >> 64) as u64, 0, 0]);
        let ([low, high], _) = limbs::add(&[sum[0], sum[1]], &[c & limbs::mask(carry), 0]);
        [low, high, sum[2], sum[3]]
    }

    /// [`Kernel::montgomery_fold`] for the P-256 prime.
    #[inline(always)]
    fn p256_fold(self, lo: [u64; 4]) -> [u64; 4] {
        self.montgomery_fold(lo, &P256_PRIME, 1)
    }

    /// w / 2^256 modulo the P-256 prime, below 2^256.
    #[inline(always)]
    fn p256_reduce(self, w: Wide<4>) -> [u64; 4] {
        let (sum, carry) = limbs::add(&self.p256_fold(w.lo), &w.hi);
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

/// a², from twice its cross products and the squares of its limbs.
#[inline(always)]
fn square_by_rows<const N: usize>(kernel: impl Kernel, a: &[u64; N]) -> Wide<N> {
    let mut halves = [[0; N]; 2];
    let t = halves.as_flattened_mut();
    macro_rules! rows {
        ($($length:literal)*) => {$(
            if const { $length < N } {
                let i = N - 1 - $length;
                let above = a.last_chunk::<$length>().expect("the row is shorter than a");
                let (row, top) = kernel.row(limbs::resize(&t[2 * i + 1..]), above, a[i]);
                t[2 * i + 1..i + N].copy_from_slice(&row);
                t[i + N] = top;
            }
        )*};
    }
    rows!(11 10 9 8 7 6 5 4 3 2 1);
    let (mut carry, mut below) = (false, 0);
    unrolled!(i < N, {
        let (square, low, high) = (u128::from(a[i]) * u128::from(a[i]), t[2 * i], t[2 * i + 1]);
        (t[2 * i], carry) = limbs::adc(low << 1 | below >> 63, square as u64, carry);
        (t[2 * i + 1], carry) = limbs::adc(high << 1 | low >> 63, (square >> 64) as u64, carry);
        below = high;
    });
    let _ = (carry, below);
    Wide { lo: halves[0], hi: halves[1] }
}

/// The limbs of `t` above its lowest, and then `top`.
#[inline(always)]
pub(super) fn drop_limb<const N: usize>(t: &[u64; N], top: u64) -> [u64; N] {
    core::array::from_fn(|i| if i + 1 < N { t[i + 1] } else { top })
}
