//! Four products at once on AVX-512 IFMA, for any prime.
//!
//! One point operation has three or four independent products at each step, and a step takes little longer than
//! one product on the integer unit. An element is `L` limbs of 52 bits, each repeated across a vector; a step
//! blends its operands into lanes, multiplies, and spreads the results again.
//!
//! The intrinsics are sound here because a [`Lanes`] exists only after [`Ifma::detect`] succeeded.

use super::form::CRANDALL;
use super::splat::{BITS, MASK, Splat};
use super::unrolled;
use crate::limbs;
use core::arch::x86_64::*;
use num_bigint::BigUint;

/// Proof that this CPU has AVX-512 IFMA on 256-bit vectors.
#[derive(Clone, Copy)]
pub struct Ifma(());

impl Ifma {
    /// The proof, if it holds.
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(ifma, "avx2", "avx512f", "avx512vl", "avx512ifma");
        ifma::get().then_some(Self(()))
    }
}

/// GF(p) in Montgomery form, for p below 2^(52L − 4).
///
/// `FORM` is 0 for any prime, or one of those in [`form`](super::form).
///
/// A factor must lie in [0, 16p); a product lies in [0, p(1 + 2^−8)]. So a formula adds (n + 1)·p wherever it
/// subtracts values that sum to at most n products.
pub struct Lanes<const L: usize, const FORM: u32> {
    /// 0, p, 2p, ….
    multiples: [Splat<L>; 8],
    /// −1/p modulo 2^52.
    n0: __m256i,
    /// (n0·p + 1) / 2^52, with which a reduction step needs no quotient (Orup).
    scaled: Splat<L>,
    /// For [`CRANDALL`]: c, 2^260 modulo p, the bits of p in its top limb, the bits above those, and a mask of the
    /// former.
    wrap: [__m256i; 5],
}

impl<const L: usize, const FORM: u32> Lanes<L, FORM> {
    /// Reduction steps in a product. Five limbs leave 256-bit primes little room, and so take one step more.
    const STEPS: usize = if L == 5 || L == 10 { L + 1 } else { L };
    /// The Montgomery factor is 2 to this power.
    pub const SHIFT: usize = if FORM == CRANDALL { 0 } else { BITS * Self::STEPS };

    /// The field, if `p` fits.
    pub fn new(_: Ifma, p: &BigUint) -> Option<Self> {
        let fits = p.bits() as usize + 4 <= BITS * L && p.bits() as usize + 16 <= BITS * Self::STEPS;
        let digits = |n: &BigUint| Self::digits(&n.to_u64_digits());
        let n0 = limbs::inverse_mod_word(p.iter_u64_digits().next()?).wrapping_neg() & MASK;
        // SAFETY: see the module's argument.
        let splat = |digits: [u64; L]| Splat(digits.map(|d| unsafe { _mm256_set1_epi64x(d as i64) }));
        let (c, top) = (p.iter_u64_digits().next()?.wrapping_neg(), p.bits() % BITS as u64);
        fits.then(|| Self {
            wrap: [c, c << (BITS as u64 - top), top, BITS as u64 - top, (1 << top) - 1]
                .map(|word| splat([word; L]).0[0]),
            multiples: core::array::from_fn(|i| splat(digits(&(p * i)))),
            n0: splat([n0; L]).0[0],
            scaled: splat(digits(&((p * n0 + 1u32) >> BITS))),
        })
    }

    /// Runs `work`, which must be inlined, as a function compiled for IFMA.
    #[inline(always)]
    pub fn run<R>(&self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,avx512f,avx512vl,avx512ifma")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: see the module's argument.
        unsafe { enabled(work) }
    }

    /// An integer's 52-bit limbs.
    #[inline(always)]
    pub fn digits(words: &[u64]) -> [u64; L] {
        core::array::from_fn(|i| limbs::window(words, BITS * i) & MASK)
    }

    /// The integer with these 52-bit limbs.
    #[inline(always)]
    pub fn load(&self, digits: &[u64; L]) -> Splat<L> {
        let mut out = self.multiples[0];
        for (limb, &digit) in out.0.iter_mut().zip(digits) {
            // SAFETY: see the module's argument.
            *limb = unsafe { _mm256_set1_epi64x(digit as i64) };
        }
        out
    }

    /// The 52-bit limbs of a nonnegative `x`.
    #[inline(always)]
    pub fn store(&self, x: Splat<L>) -> [u64; L] {
        let (x, mut digits) = (x.carried(), [0; L]);
        for (i, digit) in digits.iter_mut().enumerate() {
            *digit = x.limb(i);
        }
        digits
    }

    /// The integer with these 52-bit limbs, in 64-bit ones.
    pub fn words<const N: usize>(digits: &[u64; L]) -> [u64; N] {
        limbs::pack(*digits, BITS)
    }

    /// n·p, for n < 8.
    #[inline(always)]
    pub fn p(&self, n: usize) -> Splat<L> {
        self.multiples[n]
    }

    /// True for a product that is 0 modulo p, and for one other in 2^51.
    #[inline(always)]
    pub fn may_be_zero(&self, product: Splat<L>) -> bool {
        let low = product.limb(0);
        low == 0 || low == self.p(1).limb(0)
    }

    /// Up to four products, in the time of one.
    #[inline(always)]
    pub fn mul<const N: usize>(&self, pairs: [(Splat<L>, Splat<L>); N]) -> [Splat<L>; N] {
        let (mut a, mut b) = ([pairs[0].0; N], [pairs[0].1; N]);
        unrolled!(i < N, {
            (a[i], b[i]) = pairs[i];
        });
        self.product(Splat::pack(a).carried(), Splat::pack(b).carried()).unpack()
    }

    /// The product in each lane, of factors whose carries have been propagated.
    #[inline(always)]
    pub fn product(&self, a: Splat<L>, b: Splat<L>) -> Splat<L> {
        if const { L <= 5 } { self.montgomery(&a, &b) } else { self.montgomery_outlined(&a, &b) }
    }

    /// One copy of the product, for limb counts too large to inline.
    #[inline(never)]
    fn montgomery_outlined(&self, a: &Splat<L>, b: &Splat<L>) -> Splat<L> {
        self.run(
            #[inline(always)]
            || self.montgomery(a, b),
        )
    }

    /// The product with these columns, modulo 2^b − c. No carry runs along it.
    #[inline(always)]
    fn folded(&self, mut lo: [__m256i; 25], mut hi: [__m256i; 25]) -> Splat<L> {
        let ([c, wrap, top, above, mask], mut out) = (self.wrap, self.p(0));
        // SAFETY: see the module's argument.
        unsafe {
            let mut overflow = [_mm256_setzero_si256(); 13];
            unrolled!(j < L, {
                let column = _mm256_add_epi64(lo[L + j], hi[L + j]);
                lo[j] = _mm256_madd52lo_epu64(lo[j], column, wrap);
                if j + 1 < L {
                    hi[j + 1] = _mm256_madd52hi_epu64(hi[j + 1], column, wrap);
                    overflow[j + 1] = _mm256_madd52lo_epu64(overflow[j + 1], _mm256_srli_epi64::<52>(column), wrap);
                } else {
                    overflow[L] = _mm256_madd52hi_epu64(overflow[L], column, wrap);
                }
            });
            unrolled!(j < L, {
                out.0[j] = _mm256_add_epi64(_mm256_add_epi64(lo[j], hi[j]), overflow[j]);
            });
            let excess = _mm256_add_epi64(_mm256_srlv_epi64(out.0[L - 1], top), _mm256_sllv_epi64(overflow[L], above));
            out.0[L - 1] = _mm256_and_si256(out.0[L - 1], mask);
            out.0[0] = _mm256_madd52lo_epu64(out.0[0], excess, c);
            out.0[1] = _mm256_madd52hi_epu64(out.0[1], excess, c);
        }
        out
    }

    /// a·b / 2^SHIFT in each lane.
    #[inline(always)]
    fn montgomery(&self, a: &Splat<L>, b: &Splat<L>) -> Splat<L> {
        // SAFETY: see the module's argument.
        unsafe {
            let zero = _mm256_setzero_si256();
            // Low and high halves of products go to separate sums, which halves the longest dependency chain.
            let (mut lo, mut hi) = ([zero; 25], [zero; 25]);
            macro_rules! accumulate {
                ($column:expr, $x:expr, $y:expr) => {
                    lo[$column] = _mm256_madd52lo_epu64(lo[$column], $x, $y);
                    hi[$column + 1] = _mm256_madd52hi_epu64(hi[$column + 1], $x, $y);
                };
            }
            // The product runs one row ahead of the reduction, so that no step waits for a row.
            unrolled!(j < L, {
                accumulate!(j, a.0[j], b.0[0]);
            });
            unrolled!(i < Self::STEPS, {
                unrolled!(j < L, {
                    if i + 1 < L {
                        accumulate!(i + 1 + j, a.0[j], b.0[i + 1]);
                    }
                });
                let t = _mm256_add_epi64(lo[i], hi[i]);
                if const { FORM == CRANDALL } {
                    // The high columns are folded once they are all complete.
                } else if FORM != 0 || i + 2 < Self::STEPS {
                    // t's low limb is itself the quotient, for a multiple of p that is −1 modulo 2^52.
                    hi[i + 1] = _mm256_add_epi64(hi[i + 1], _mm256_srli_epi64::<52>(t));
                    unrolled!(j < L, {
                        if FORM == 0 || FORM >> j & 1 == 1 {
                            accumulate!(i + 1 + j, t, self.scaled.0[j]);
                        }
                    });
                } else {
                    // Two steps with p itself bring the size back down. Limb i becomes t rounded up to 2^52.
                    let q = _mm256_madd52lo_epu64(zero, t, self.n0);
                    let rounded = _mm256_add_epi64(t, _mm256_set1_epi64x(MASK as i64));
                    lo[i + 1] = _mm256_add_epi64(lo[i + 1], _mm256_srli_epi64::<52>(rounded));
                    unrolled!(j < L, {
                        accumulate!(i + j, q, self.p(1).0[j]);
                    });
                }
            });
            if const { FORM == CRANDALL } {
                return self.folded(lo, hi);
            }
            let mut out = *a;
            unrolled!(j < L, {
                out.0[j] = _mm256_add_epi64(lo[Self::STEPS + j], hi[Self::STEPS + j]);
            });
            out
        }
    }
}
