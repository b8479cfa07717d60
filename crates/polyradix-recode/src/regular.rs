//! A recoding with the same shape for every scalar (Joye and Tunstall): one odd digit in each window.
//!
//! It writes the odd number k + 1 or k + 2, and a last term takes P or 2P away again; or, where P has a
//! known odd order n, the odd one of k and k + n. Nothing branches on k.

use super::Limbs;
use crate::limbs;
use zeroize::Zeroize;

/// A multiple of a point in a table of P, 3P, …, (2^width − 1)P and then 2P.
#[derive(Clone, Copy)]
pub struct Digit {
    /// Its place in the table.
    pub index: usize,
    pub negative: bool,
}

/// The digits of one scalar. They are wiped on drop.
pub struct Windows {
    odd: Limbs,
    /// Whether there is a last term is public.
    was_odd: Option<usize>,
    width: usize,
    count: usize,
}

impl Windows {
    /// The windows that a scalar of `bits` bits takes.
    pub fn count(bits: usize, width: usize) -> usize {
        (bits + 1).div_ceil(width)
    }

    pub fn entries(width: usize) -> usize {
        (1 << (width - 1)) + 1
    }

    /// Recodes a k that fits `count` windows.
    #[inline(never)]
    pub fn new(k: &[u64], width: usize, count: usize) -> Self {
        Self::of_sum(k, (&[1], u64::MAX), Some(k.first().map_or(0, |low| low & 1) as usize), width, count)
    }

    /// The same with no last term, for a point whose order divides the odd `n`. Both fit `count` windows.
    #[inline(never)]
    pub fn modulo(k: &[u64], n: &[u64], width: usize, count: usize) -> Self {
        Self::of_sum(k, (n, limbs::mask(k.first().map_or(0, |low| low & 1) == 0)), None, width, count)
    }

    #[inline(always)]
    fn of_sum(k: &[u64], (addend, mask): (&[u64], u64), was_odd: Option<usize>, width: usize, count: usize) -> Self {
        let mut odd = Limbs::from_elem(0, k.len().max(width * count / 64 + 1) + 1);
        let (word, mut carry) = (|number: &[u64], i: usize| number.get(i).copied().unwrap_or(0), false);
        for (i, limb) in odd.iter_mut().enumerate() {
            (*limb, carry) = limbs::adc(word(k, i), word(addend, i) & mask, carry);
        }
        Self { odd, was_odd, width, count }
    }

    /// Digits that may each be negative, as `width` bits apiece above the lowest of `digits`: (digit + 2^width − 1)/2.
    pub(crate) fn signed(digits: Limbs, was_odd: usize, width: usize) -> Self {
        Self { odd: digits, was_odd: Some(was_odd), width, count: usize::MAX }
    }

    /// The digit with the factor 2^(width·i). The top one of an integer is positive.
    #[inline(always)]
    pub fn digit(&self, i: usize) -> Digit {
        let (place, words) = (self.width * i + 1, &self.odd[..]);
        let bits = ((u128::from(words[place / 64 + 1]) << 64 | u128::from(words[place / 64])) >> (place % 64)) as u64;
        let negative = (bits >> (self.width - 1) & 1 == 0) & (i + 1 < self.count);
        Digit { index: ((bits ^ limbs::mask(negative)) & ((1 << (self.width - 1)) - 1)) as usize, negative }
    }

    /// The last term, which has the factor 1, if there is one.
    pub fn correction(&self) -> Option<Digit> {
        self.was_odd.map(|was_odd| Digit { index: was_odd << (self.width - 1), negative: true })
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        self.odd.zeroize();
        self.was_odd.iter_mut().for_each(Zeroize::zeroize);
    }
}
