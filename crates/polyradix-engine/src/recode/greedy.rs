//! Constrained double-base expansions: the greedy and the window greedy (Méloni and Hasan, Algorithms 1, 3 and 4).
//!
//! Where the paper asks for a term smaller than k, one equal to k will do. Its window breaks `bmax` when the bits
//! below the window outnumber it; here the window widens instead.

use super::{Axis, Base, Expansion, Product};
use crate::{Refusal, limbs, refuse};
use alloc::{format, vec::Vec};
use num_bigint::{BigInt, BigUint, Sign};

/// The largest tmax whose power of 3 leaves room in a window of two words.
pub const WINDOW_TMAX: u32 = 75;
/// The longest scalar for a search that is not linear in its length.
const SEARCH_BITS: u64 = 1024;

/// The recoder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Greedy {
    /// The largest power of 2. By default what tmax leaves of the scalar's length.
    pub bmax: Option<u32>,
    /// The largest power of 3. By default what bmax leaves, or the paper's 38 in 256 bits, and at most 38.
    pub tmax: Option<u32>,
    /// Whether terms may overshoot and be subtracted.
    pub signed: bool,
    /// Terms chosen together, from 1 to 3.
    pub depth: u32,
    /// Whether it looks at the leading bits alone.
    pub windowed: bool,
}

/// What the search needs of an unsigned integer, so that it is written once for words and for long integers.
trait Magnitude: Ord + Clone {
    fn length(&self) -> u32;
    fn shifted(&self, bits: u32) -> Self;
    fn distance(&self, other: &Self) -> Self;
}

impl Magnitude for u128 {
    fn length(&self) -> u32 {
        Self::BITS - self.leading_zeros()
    }
    fn shifted(&self, bits: u32) -> Self {
        self << bits
    }
    fn distance(&self, other: &Self) -> Self {
        self.abs_diff(*other)
    }
}

impl Magnitude for BigUint {
    fn length(&self) -> u32 {
        self.bits() as u32
    }
    fn shifted(&self, bits: u32) -> Self {
        self << bits
    }
    fn distance(&self, other: &Self) -> Self {
        if self < other { other - self } else { self - other }
    }
}

/// Up to three terms, and how far their sum is from the target.
struct Found<N> {
    distance: N,
    terms: [Option<Product>; 3],
}

struct Search<'a, N> {
    /// The allowed powers of 3, each with its length.
    powers: &'a [(N, u32)],
    bmax: u32,
    signed: bool,
}

impl<N: Magnitude> Search<'_, N> {
    /// Calls `visit` with the terms next to a nonzero k for each power of 3, and whether each exceeds k. `wide`
    /// adds those up to 3k that Algorithm 4 passes on its way, which are never the nearest but can start a sum.
    #[inline(always)]
    fn walk(&self, k: &N, wide: bool, mut visit: impl FnMut([u32; 2], &N, bool)) {
        let (length, mut before) = (k.length(), 0);
        for (t, (power, power_length)) in (0..).zip(self.powers) {
            if power > k {
                if self.signed {
                    visit([0, t], power, true);
                }
                return;
            }
            let aligned = (length - power_length).min(self.bmax);
            let b = aligned - u32::from(power.shifted(aligned) > *k);
            visit([b, t], &power.shifted(b), false);
            if self.signed && b < self.bmax {
                visit([b + 1, t], &power.shifted(b + 1), true);
            }
            if wide && self.signed && b + 2 == core::mem::replace(&mut before, b) {
                visit([b + 2, t], &power.shifted(b + 2), true);
            }
        }
    }

    /// The one term nearest to k.
    #[inline(always)]
    fn nearest(&self, k: &N) -> Found<N> {
        let (mut least, mut best) = (k.clone(), None);
        self.walk(k, false, |indices, term, _| {
            let distance = k.distance(term);
            if distance < least {
                (least, best) = (distance, Some(indices));
            }
        });
        Found { distance: least, terms: [best.map(|indices| Product { negative: false, indices }), None, None] }
    }

    /// At most `depth` terms whose sum is near k; fewer if they are as near.
    fn best(&self, k: &N, depth: u32) -> Found<N> {
        if depth == 1 {
            return self.nearest(k);
        }
        let mut best = self.best(k, depth - 1);
        if best.distance.length() == 0 {
            return best;
        }
        self.walk(k, true, |indices, term, overshoots| {
            let Found { distance, terms } = self.best(&k.distance(term), depth - 1);
            if distance < best.distance {
                let flipped =
                    |term: Option<Product>| term.map(|term| Product { negative: term.negative != overshoots, ..term });
                best = Found {
                    distance,
                    terms: [Some(Product { negative: false, indices }), flipped(terms[0]), flipped(terms[1])],
                };
            }
        });
        best
    }
}

impl Greedy {
    /// bmax and tmax for a scalar of `length` bits.
    pub fn bounds(&self, length: u32) -> (u32, u32) {
        let tmax = self.tmax.unwrap_or_else(|| match self.bmax {
            // 1.584 is just below log₂ 3.
            Some(bmax) => (length.saturating_sub(bmax) * 1000).div_ceil(1584),
            None => (length * 38 / 256).min(38),
        });
        (self.bmax.unwrap_or_else(|| length.saturating_sub(BigUint::from(3u32).pow(tmax).bits() as u32)), tmax)
    }

    /// The expansion of k.
    pub fn recode(&self, k: &[u64]) -> Result<Expansion, Refusal> {
        let mut rest = BigInt::from(limbs::to_big(k));
        let (bmax, tmax) = self.bounds(rest.bits() as u32);
        let tmax = tmax.min(rest.bits() as u32);
        // Beyond this the greedy would repeat its largest term, as often as that term fits into k.
        if *rest.magnitude() > BigUint::from(3u32).pow(tmax) << (bmax + 2) {
            refuse!(
                "bmax = {bmax} and tmax = {tmax} cannot reach a scalar of {} bits; raise one, or leave one out",
                rest.bits()
            );
        }
        let in_words = self.windowed && tmax <= WINDOW_TMAX;
        if self.depth > 1 && !in_words {
            refuse!("a depth above 1 needs the window greedy and a tmax of at most {WINDOW_TMAX}, not {tmax}");
        }
        if (self.depth > 1 || !in_words) && rest.bits() > SEARCH_BITS {
            return Err(Refusal::Limit(format!("the scalar is longer than this search's limit of {SEARCH_BITS} bits")));
        }

        let words = (0..=tmax.min(WINDOW_TMAX)).scan(1u128, |power, _| Some(core::mem::replace(power, *power * 3)));
        let words: Vec<_> = words.map(|power| (power, power.length())).collect();
        let long = (0..=tmax).filter(|_| !in_words).map(|t| BigUint::from(3u32).pow(t));
        let long: Vec<_> = long.map(|power| (power.clone(), power.length())).collect();
        // With three bits to spare, every term near k is a multiple of 4 within the window. The lowest bit can then
        // stand for all that were dropped, and the window chooses as the plain greedy does.
        let window = (words[words.len() - 1].1 + 3).max(64);
        let mut terms = Vec::new();
        while rest.sign() != Sign::NoSign {
            let (n, negative) = (rest.magnitude(), rest.sign() == Sign::Minus);
            let dropped = if in_words { n.length().saturating_sub(window).min(bmax) } else { 0 };
            let found = if in_words {
                let [low, high] = limbs::from_big(&(n >> dropped));
                let sticky = self.signed && n.trailing_zeros() < Some(dropped.into());
                let top = u128::from(high) << 64 | u128::from(low) | u128::from(sticky && dropped < bmax);
                Search { powers: &words, bmax: bmax - dropped, signed: self.signed }.best(&top, self.depth).terms
            } else {
                Search { powers: &long, bmax, signed: self.signed }.nearest(n).terms
            };
            for Product { negative: flipped, indices: [b, t] } in found.into_iter().flatten() {
                let power = if in_words { words[t as usize].0.into() } else { long[t as usize].0.clone() };
                let term = Product { negative: negative != flipped, indices: [b + dropped, t] };
                rest -= BigInt::from_biguint(
                    if term.negative { Sign::Minus } else { Sign::Plus },
                    power << term.indices[0],
                );
                terms.push(term);
            }
        }
        Ok(Expansion { axes: [Axis::Powers(Base::Two), Axis::Powers(Base::Three)], terms })
    }
}
