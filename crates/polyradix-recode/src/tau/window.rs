//! The τ-adic NAF of width w (Solinas). The digit u stands for α_u, the remainder of least norm of u modulo τ^w.

use super::{Element, Ring, Wide, ring};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// Digits come `BATCH` at a time from the low `SPLIT` bits of each part, which leaves the widest window its view.
const SPLIT: u32 = 42;
const BATCH: u32 = SPLIT - WindowNaf::MAX_WIDTH;

/// Σ α_u·τ^position, as (position, u), least significant first.
pub type TauExpansion = SmallVec<[(u16, i16); 128]>;

/// α_digit = unit + τ^shift·α_parent: how a table gets each entry from an earlier one.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// An odd number above 1.
    pub digit: usize,
    /// 1 or −1.
    pub unit: i64,
    /// At least 1.
    pub shift: u32,
    /// Of either sign.
    pub parent: i64,
}

/// The recoder for one width.
pub struct WindowNaf {
    ring: Ring,
    width: u32,
    root: i64,
    /// α_u for the odd u from −2^(w−1) up.
    representatives: Vec<[i64; 2]>,
    dividers: [[[i64; 2]; 2]; BATCH as usize + 1],
    /// Parents come first.
    links: Vec<Link>,
}

impl WindowNaf {
    pub const MAX_WIDTH: u32 = 14;

    /// The recoder for a width from 2, the plain TNAF, to [`Self::MAX_WIDTH`].
    pub fn new(ring: Ring, width: u32) -> Self {
        let modulus = ring.power(width);
        let least = |u: i64| {
            ring.remainder(&[u.into(), 0.into()], &modulus).map(|part| i64::try_from(part).expect("it is small"))
        };
        let positive: Vec<_> = (1..1 << (width - 1)).step_by(2).map(least).collect();
        let mut recoder = Self {
            ring,
            width,
            root: ring.root(),
            representatives: positive.iter().rev().map(|[a, b]| [-a, -b]).chain(positive.iter().copied()).collect(),
            dividers: core::array::from_fn(|n| ring.divider(n as u32)),
            links: Vec::new(),
        };
        let mut digits: Vec<_> = (3..1 << (width - 1)).step_by(2).collect();
        digits.sort_by_cached_key(|&u| ring.norm(&recoder.alpha(u).map(Into::into)));
        recoder.links = digits.into_iter().map(|u| recoder.link(u)).collect();
        recoder
    }

    /// Takes the last digit of α_u's own TNAF away. What remains has a smaller norm and is a representative too.
    fn link(&self, digit: i64) -> Link {
        let [a, b] = self.alpha(digit);
        let unit = 2 - (self.image([a, b]) & 3);
        let shift = self.image([a - unit, b]).trailing_zeros();
        let rest = self.divide([a - unit, b], shift);
        let parent = self.digit(rest);
        assert_eq!(self.alpha(parent), rest, "the tests try every width");
        Link { digit: digit as usize, unit, shift, parent }
    }

    pub fn ring(&self) -> Ring {
        self.ring
    }

    /// How to build α_u·P for each u above 1.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    #[inline(always)]
    pub(super) fn alpha(&self, digit: i64) -> [i64; 2] {
        self.representatives[(digit + self.representatives.len() as i64) as usize / 2]
    }

    #[inline(always)]
    fn image(&self, x: [i64; 2]) -> i64 {
        ring::image(x, self.root)
    }

    #[inline(always)]
    fn digit(&self, x: [i64; 2]) -> i64 {
        self.image(x) << (64 - self.width) >> (64 - self.width)
    }

    /// x/τ^n, which must be exact.
    #[inline(always)]
    fn divide(&self, x: [i64; 2], n: u32) -> [i64; 2] {
        ring::divide(x, &self.dividers[n as usize], n)
    }

    pub fn recode<const R: usize>(&self, mut x: Wide<R>) -> TauExpansion {
        let mut expansion = TauExpansion::new();
        let fold = self.dividers[BATCH as usize].map(|row| row.map(|c| c << (SPLIT - BATCH)));
        let mut position = 0;
        while !x.is_zero() {
            let (mut low, end) = (x.split(SPLIT), position + BATCH);
            loop {
                let zeros = self.image(low).trailing_zeros().min(end - position);
                (low, position) = (self.divide(low, zeros), position + zeros);
                if position == end {
                    break;
                }
                let digit = self.digit(low);
                expansion.push((position as u16, digit as i16));
                low = [low[0] - self.alpha(digit)[0], low[1] - self.alpha(digit)[1]];
            }
            x.fold(&fold, low);
        }
        expansion
    }

    /// The element that an expansion stands for.
    pub fn value(&self, expansion: &TauExpansion) -> Element {
        self.ring.sum(expansion.iter().rev().map(|&(position, digit)| (position, self.alpha(digit.into()))))
    }
}
