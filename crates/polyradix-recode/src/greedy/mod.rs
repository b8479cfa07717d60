//! Constrained double-base expansions: the greedy and the window greedy (Méloni and Hasan, Algorithms 1, 3 and 4).
//!
//! Where the paper asks for a term smaller than k, one equal to k will do. Its window breaks `bmax` when the bits
//! below the window outnumber it; here the window widens instead.

mod beam;

use super::optimal::check_length;
use super::{Axis, Base, Expansion, Product};
use crate::{Refusal, limbs, refuse};
use alloc::vec::Vec;
use core::hint::select_unpredictable as select;
use num_bigint::{BigInt, BigUint, Sign};

/// The largest tmax whose power of 3 leaves room in a window of two words.
pub const WINDOW_TMAX: u32 = 75;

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
    /// The width of a beam search to run instead, which is signed and windowed.
    pub beam: Option<u32>,
}

/// What the search needs of an unsigned integer, so that it is written once for words and for long integers.
trait Magnitude: Ord + Clone + Default {
    fn length(&self) -> u32;
    fn shifted(&self, bits: u32) -> Self;
    fn halved_if(self, halve: bool) -> Self;
    fn distance(&self, smaller: &Self) -> Self;
}

impl Magnitude for u128 {
    fn length(&self) -> u32 {
        Self::BITS - self.leading_zeros()
    }
    fn shifted(&self, bits: u32) -> Self {
        self << bits
    }
    fn halved_if(self, halve: bool) -> Self {
        select(halve, self >> 1, self)
    }
    fn distance(&self, smaller: &Self) -> Self {
        self - smaller
    }
}

impl Magnitude for BigUint {
    fn length(&self) -> u32 {
        self.bits() as u32
    }
    fn shifted(&self, bits: u32) -> Self {
        self << bits
    }
    fn halved_if(self, halve: bool) -> Self {
        self >> u8::from(halve)
    }
    fn distance(&self, smaller: &Self) -> Self {
        self - smaller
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
    /// Shows `visit` the terms next to a nonzero k for each power of 3, with their distance and whether they exceed k.
    /// `wide` adds those up to 3k that Algorithm 4 passes on its way, which are never the nearest but can start a sum.
    #[inline(always)]
    fn walk(&self, k: &N, wide: bool, mut visit: impl FnMut([u32; 2], N, bool)) {
        let (length, mut before) = (k.length(), 0);
        for (t, (power, power_length)) in (0..).zip(self.powers) {
            if power > k {
                if self.signed {
                    visit([0, t], power.distance(k), true);
                }
                return;
            }
            let aligned = (length - power_length).min(self.bmax);
            let term = power.shifted(aligned);
            let exceeds = term > *k;
            let (b, below) = (aligned - u32::from(exceeds), term.halved_if(exceeds));
            let short = k.distance(&below);
            let over = (self.signed && b < self.bmax).then(|| below.distance(&short));
            visit([b, t], short, false);
            if let Some(over) = over {
                visit([b + 1, t], over, true);
            }
            if wide && self.signed && b + 2 == core::mem::replace(&mut before, b) {
                visit([b + 2, t], below.shifted(2).distance(k), true);
            }
        }
    }

    /// The one term nearest to k.
    #[inline(always)]
    fn nearest(&self, k: &N) -> Found<N> {
        let (mut least, mut best) = (k.clone(), None);
        self.walk(k, false, |indices, distance, _| {
            let is_nearer = distance < least;
            best = select(is_nearer, Some(indices), best);
            least = select(is_nearer, distance, core::mem::take(&mut least));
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
        self.walk(k, true, |indices, left, overshoots| {
            let Found { distance, terms } = self.best(&left, depth - 1);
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

/// The search on the leading bits of a remainder.
pub(super) struct Window {
    powers: Vec<(u128, u32)>,
    bmax: u32,
    signed: bool,
}

impl Window {
    fn new(bmax: u32, tmax: u32, signed: bool) -> Self {
        let powers = (0..=tmax).scan(1u128, |power, _| Some(core::mem::replace(power, *power * 3)));
        Self { powers: powers.map(|power| (power, power.length())).collect(), bmax, signed }
    }

    /// The search on the leading bits of `rest`, those bits, and how many were dropped.
    fn on(&self, rest: &BigInt) -> (Search<'_, u128>, u128, u32) {
        // With three bits to spare, every term near the remainder is a multiple of 4 within the window. The lowest bit
        // can then stand for all that were dropped, and the window chooses as the plain greedy does.
        let (n, width) = (rest.magnitude(), (self.powers[self.powers.len() - 1].1 + 3).max(64));
        let dropped = n.length().saturating_sub(width).min(self.bmax);
        let words: [u64; 3] = core::array::from_fn(|i| n.iter_u64_digits().nth(dropped as usize / 64 + i).unwrap_or(0));
        let [low, high] = [0, 64].map(|start| limbs::window(&words, dropped as usize % 64 + start));
        let sticky = self.signed && dropped < self.bmax && n.trailing_zeros() < Some(dropped.into());
        let top = u128::from(high) << 64 | u128::from(low) | u128::from(sticky);
        (Search { powers: &self.powers, bmax: self.bmax - dropped, signed: self.signed }, top, dropped)
    }

    /// A term found for the magnitude of `rest`, less `dropped` bits, as a term of `rest`.
    fn restore(rest: &BigInt, dropped: u32, Product { negative, indices: [b, t] }: Product) -> Product {
        Product { negative: negative != (rest.sign() == Sign::Minus), indices: [b + dropped, t] }
    }

    pub fn value(&self, term: Product) -> BigInt {
        term.signed(BigUint::from(self.powers[term.indices[1] as usize].0) << term.indices[0])
    }

    /// Calls `visit` with each term next to `rest`, and a key that orders what it would leave.
    #[inline(always)]
    pub fn neighbours(&self, rest: &BigInt, mut visit: impl FnMut(u64, Product)) {
        let (search, top, dropped) = self.on(rest);
        search.walk(&top, false, |indices, distance, _| {
            let leading = (distance << (distance.leading_zeros() % 128) >> 80) as u64;
            visit(
                u64::from(distance.length() + dropped) << 48 | leading,
                Self::restore(rest, dropped, Product { negative: false, indices }),
            );
        });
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
        let is_search = self.depth > 1 || self.beam.is_some();
        if is_search && !in_words {
            refuse!("a beam or a depth above 1 needs a tmax of at most {WINDOW_TMAX}, not {tmax}");
        }
        if is_search || !in_words {
            check_length(rest.bits())?;
        }

        let mut terms = Vec::new();
        if !in_words {
            let powers: Vec<_> =
                (0..=tmax).map(|t| BigUint::from(3u32).pow(t)).map(|power| (power.clone(), power.length())).collect();
            let search = Search { powers: &powers, bmax, signed: self.signed };
            while let Some(term) = search.nearest(rest.magnitude()).terms[0].map(|term| Window::restore(&rest, 0, term))
            {
                rest -= term.signed(&powers[term.indices[1] as usize].0 << term.indices[0]);
                terms.push(term);
            }
        } else if let Some(width) = self.beam {
            terms = beam::search(&Window::new(bmax, tmax, true), rest, width as usize);
        } else {
            let window = Window::new(bmax, tmax, self.signed);
            while rest.sign() != Sign::NoSign {
                let (search, top, dropped) = window.on(&rest);
                let found =
                    search.best(&top, self.depth).terms.map(|term| Some(Window::restore(&rest, dropped, term?)));
                for term in found.into_iter().flatten() {
                    rest -= window.value(term);
                    terms.push(term);
                }
            }
        }
        Ok(Expansion { axes: [Axis::Powers(Base::Two), Axis::Powers(Base::Three)], terms })
    }
}
