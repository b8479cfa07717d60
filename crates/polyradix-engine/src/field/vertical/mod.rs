//! One prime field, eight times over: each lane of a vector works on a number of its own. Variable time.

mod vector;

pub use vector::{LANES, Zmm};

use super::lanes::Ifma;
use super::splat::{BITS, MASK};
use super::{Field, Modular, PrimeField, unrolled};
use crate::limbs::{self, MAX_LIMBS, Words};
use alloc::sync::Arc;
use num_bigint::BigUint;

/// GF(p) in each lane, for 4p ≤ R = 2^(BITS·L). The element x is kept as x·R modulo p, below 2p, in exact limbs.
///
/// As a [`Field`], it imports into every lane and exports from the first, and an element is zero if any lane is.
pub struct Vertical<const L: usize> {
    p: [Zmm; L],
    twice: [Zmm; L],
    /// R − 2p.
    minus_twice: [Zmm; L],
    /// R and R², modulo p.
    r: [Zmm; L],
    rr: [Zmm; L],
    /// −1/p modulo 2^BITS.
    n0: Zmm,
    mask: Zmm,
    modulus: Words,
    scalar: Arc<dyn Modular>,
}

impl<const L: usize> Vertical<L> {
    /// The field, if `p` fits. `scalar` is the same field, for inversions.
    pub fn new(ifma: Ifma, p: &BigUint, scalar: Arc<dyn Modular>) -> Option<Self> {
        let r = BigUint::from(1u32) << (BITS * L);
        let everywhere = |n: BigUint| Self::spread(Zmm::zero(ifma), |_| limbs::from_big(&n));
        let modulus: Words = limbs::from_big(p);
        let word = |word: u64| everywhere((word & MASK).into())[0];
        (p * 4u32 <= r).then(|| Self {
            p: everywhere(p.clone()),
            twice: everywhere(p * 2u32),
            minus_twice: everywhere(&r - p * 2u32),
            r: everywhere(&r % p),
            rr: everywhere(&r * &r % p),
            n0: word(limbs::inverse_mod_word(modulus[0]).wrapping_neg()),
            mask: word(u64::MAX),
            modulus,
            scalar,
        })
    }

    #[inline(always)]
    fn spread(any: Zmm, number: impl Fn(usize) -> Words) -> [Zmm; L] {
        let mut out = [any; L];
        for lane in 0..LANES {
            let words = number(lane);
            for (i, limb) in out.iter_mut().enumerate() {
                limb.lanes_mut()[lane] = limbs::window(&words, BITS * i) & MASK;
            }
        }
        out
    }

    /// Only the shortest products gain from being inlined.
    #[inline(always)]
    fn product(&self, work: impl FnOnce() -> [Zmm; L]) -> [Zmm; L] {
        if const { L <= 5 } { self.mask.run(work) } else { self.mask.call(work) }
    }

    /// Runs `work`, which must be inlined, as a function compiled for the vectors.
    #[inline(always)]
    pub fn run<R>(&self, work: impl FnOnce() -> R) -> R {
        self.mask.call(work)
    }

    /// The element with the canonical value `number(lane)` in each lane.
    #[inline(never)]
    pub fn import_each(&self, number: &dyn Fn(usize) -> Words) -> [Zmm; L] {
        self.mul(&Self::spread(self.mask, number), &self.rr)
    }

    /// The canonical value in each lane.
    #[inline(never)]
    pub fn export_each(&self, a: &[Zmm; L]) -> [Words; LANES] {
        let mut one = self.zero();
        one[0].lanes_mut().fill(1);
        // The product with a bare 1 is at most p.
        let (plain, mut out) = (self.mul(a, &one), [[0; MAX_LIMBS]; LANES]);
        for (lane, words) in out.iter_mut().enumerate() {
            *words = limbs::pack(plain.iter().map(|limb| limb.lanes()[lane]), BITS);
            if words[0] == self.modulus[0] && *words == self.modulus {
                *words = [0; MAX_LIMBS];
            }
        }
        out
    }

    /// −a in the lanes where `lanes` is all ones, and a where it is zero.
    #[inline(always)]
    pub fn negated_in(&self, a: &[Zmm; L], lanes: Zmm) -> [Zmm; L] {
        let mut out = self.sub(&self.zero(), a);
        unrolled!(i < L, {
            out[i] = a[i].add(out[i].sub(a[i]).and(lanes));
        });
        out
    }

    /// The exact limbs of `t`, modulo R.
    #[inline(always)]
    fn carried(&self, mut t: [Zmm; L]) -> [Zmm; L] {
        unrolled!(i < L, {
            if i + 1 < L {
                t[i + 1] = t[i + 1].add(t[i].shr(BITS));
            }
            t[i] = t[i].and(self.mask);
        });
        t
    }

    /// From t = R + x, for −2p ≤ x < 2p: x, or x + 2p if that is negative.
    #[inline(always)]
    fn settled(&self, mut t: [Zmm; L]) -> [Zmm; L] {
        let mut carry = self.mask.splat(0);
        unrolled!(i < L, {
            carry = t[i].add(carry).shr(BITS);
        });
        let negative = carry.sub(carry.splat(1));
        unrolled!(i < L, {
            t[i] = t[i].add(self.twice[i].and(negative));
        });
        self.carried(t)
    }

    /// a·b / R, or a²/R if `SQUARE`. The product runs row by row with the reduction, to keep few columns alive.
    #[inline(always)]
    fn montgomery<const SQUARE: bool>(&self, a: &[Zmm; L], b: &[Zmm; L]) -> [Zmm; L] {
        let zero = self.mask.splat(0);
        let mut t = [zero; 2 * MAX_LIMBS + 1];
        macro_rules! accumulate {
            ($column:expr, $x:expr, $y:expr) => {{
                t[$column] = t[$column].plus_low($x, $y);
                t[$column + 1] = t[$column + 1].plus_high($x, $y);
            }};
        }
        if SQUARE {
            unrolled!(i < L, {
                unrolled!(j < L, {
                    if i < j {
                        accumulate!(i + j, a[i], a[j]);
                    }
                });
            });
            unrolled!(i < L, {
                (t[2 * i], t[2 * i + 1]) = (t[2 * i].add(t[2 * i]), t[2 * i + 1].add(t[2 * i + 1]));
                accumulate!(2 * i, a[i], a[i]);
            });
        }
        unrolled!(i < L, {
            if !SQUARE {
                unrolled!(j < L, {
                    accumulate!(i + j, a[j], b[i]);
                });
            }
            let q = zero.plus_low(t[i], self.n0);
            unrolled!(j < L, {
                accumulate!(i + j, q, self.p[j]);
            });
            t[i + 1] = t[i + 1].add(t[i].shr(BITS));
        });
        let mut out = [zero; L];
        out.copy_from_slice(&t[L..2 * L]);
        self.carried(out)
    }
}

impl<const L: usize> Field for Vertical<L> {
    type Elem = [Zmm; L];

    #[inline(always)]
    fn zero(&self) -> [Zmm; L] {
        self.mask.run(
            #[inline(always)]
            || [self.mask.splat(0); L],
        )
    }

    fn one(&self) -> [Zmm; L] {
        self.r
    }

    fn import(&self, a: &Words) -> [Zmm; L] {
        self.import_each(&|_| *a)
    }

    fn export(&self, a: &[Zmm; L]) -> Words {
        self.export_each(a)[0]
    }

    fn is_zero(&self, a: &[Zmm; L]) -> bool {
        let equals = |b: &[Zmm; L], lane: usize| a.iter().zip(b).all(|(a, b)| a.lanes()[lane] == b.lanes()[lane]);
        (0..LANES).any(|lane| a.iter().all(|limb| limb.lanes()[lane] == 0) || equals(&self.p, lane))
    }

    #[inline(always)]
    fn add(&self, a: &[Zmm; L], b: &[Zmm; L]) -> [Zmm; L] {
        self.mask.run(
            #[inline(always)]
            || {
                let mut t = *a;
                unrolled!(i < L, {
                    t[i] = t[i].add(b[i]).add(self.minus_twice[i]);
                });
                self.settled(t)
            },
        )
    }

    #[inline(always)]
    fn sub(&self, a: &[Zmm; L], b: &[Zmm; L]) -> [Zmm; L] {
        self.mask.run(
            #[inline(always)]
            || {
                let mut t = *a;
                unrolled!(i < L, {
                    t[i] = t[i].add(self.mask).sub(b[i]);
                });
                t[0] = t[0].add(t[0].splat(1));
                self.settled(t)
            },
        )
    }

    #[inline(always)]
    fn mul(&self, a: &[Zmm; L], b: &[Zmm; L]) -> [Zmm; L] {
        self.product(
            #[inline(always)]
            || self.montgomery::<false>(a, b),
        )
    }

    #[inline(always)]
    fn sqr(&self, a: &[Zmm; L]) -> [Zmm; L] {
        self.product(
            #[inline(always)]
            || self.montgomery::<true>(a, a),
        )
    }

    fn inv(&self, a: &[Zmm; L]) -> [Zmm; L] {
        let mut numbers = self.export_each(a);
        self.scalar.invert_each(&mut numbers);
        self.import_each(&|lane| numbers[lane])
    }
}

impl<const L: usize> PrimeField for Vertical<L> {
    fn modulus(&self) -> BigUint {
        limbs::to_big(&self.modulus)
    }

    fn inv_secret(&self, a: &[Zmm; L]) -> [Zmm; L] {
        self.inv(a)
    }

    #[inline(always)]
    fn half(&self, a: &[Zmm; L]) -> [Zmm; L] {
        self.mask.run(
            #[inline(always)]
            || {
                let (one, mut t) = (self.mask.splat(1), *a);
                let odd = one.splat(0).sub(a[0].and(one));
                unrolled!(i < L, {
                    t[i] = t[i].add(self.p[i].and(odd));
                    if i > 0 {
                        t[i - 1] = t[i - 1].add(t[i].and(one).shl(BITS - 1));
                    }
                    t[i] = t[i].shr(1);
                });
                self.carried(t)
            },
        )
    }
}
