//! Words as linear forms over GF(2). An operation whose result would be no such form is refused.

use crate::Result;
use std::rc::Rc;

/// A bit that the words depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    One,
    /// Of an input word.
    Input {
        word: u8,
        bit: u8,
    },
    /// Of the carry-less product of the input words a < b.
    Product {
        a: u8,
        b: u8,
        bit: u8,
    },
}

/// The exclusive or of the patterns whose atoms are 1. The atoms are in order, and no pattern is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word(Rc<[(Atom, u64)]>);

fn carryless(a: u64, b: u64) -> u128 {
    let (mut rest, mut product) = (a, 0);
    while rest != 0 {
        product ^= u128::from(b) << rest.trailing_zeros();
        rest &= rest - 1;
    }
    product
}

impl Word {
    pub fn constant(value: u64) -> Self {
        Self((value != 0).then_some((Atom::One, value)).into_iter().collect())
    }

    pub fn input(word: u8) -> Self {
        Self((0..64).map(|bit| (Atom::Input { word, bit }, 1 << bit)).collect())
    }

    pub fn terms(&self) -> &[(Atom, u64)] {
        &self.0
    }

    /// Its value, if no input has a part in that.
    pub fn known(&self) -> Option<u64> {
        match *self.0 {
            [] => Some(0),
            [(Atom::One, value)] => Some(value),
            _ => None,
        }
    }

    /// The bits that may be 1.
    pub fn support(&self) -> u64 {
        self.0.iter().fold(0, |support, (_, pattern)| support | pattern)
    }

    /// Its image under `map`, which must be linear over GF(2).
    pub fn linear(&self, map: impl Fn(u64) -> u64) -> Self {
        Self(self.0.iter().map(|&(atom, pattern)| (atom, map(pattern))).filter(|&(_, image)| image != 0).collect())
    }

    pub fn xor(&self, other: &Self) -> Self {
        let mut terms = Vec::with_capacity(self.0.len() + other.0.len());
        let mut others = other.0.iter().copied().peekable();
        for &(atom, pattern) in self.terms() {
            terms.extend(std::iter::from_fn(|| others.next_if(|other| other.0 < atom)));
            let sum = pattern ^ others.next_if(|other| other.0 == atom).map_or(0, |other| other.1);
            terms.extend((sum != 0).then_some((atom, sum)));
        }
        terms.extend(others);
        Self(terms.into())
    }

    /// The inclusive or, and equally the sum, of words that share no bit.
    pub fn join(&self, other: &Self) -> Result<Self> {
        if self.support() & other.support() == 0 {
            Ok(self.xor(other))
        } else {
            Err("its operands may share a bit".into())
        }
    }

    pub fn and(&self, other: &Self) -> Result<Self> {
        match (self.known(), other.known()) {
            (Some(mask), _) => Ok(other.linear(|pattern| pattern & mask)),
            (_, Some(mask)) => Ok(self.linear(|pattern| pattern & mask)),
            _ => Err("neither operand is a constant".into()),
        }
    }

    /// The input words whose sum it is.
    fn summands(&self) -> Result<Vec<u8>> {
        let whole = |terms: &[(Atom, u64)]| match terms[0].0 {
            Atom::Input { word, .. } if terms == Self::input(word).terms() => Ok(word),
            _ => Err("a factor is not a sum of whole input words".into()),
        };
        self.0.chunks(64).map(whole).collect()
    }

    /// The low and the high word of its image under a linear `map`.
    fn widened(&self, map: impl Fn(u64) -> u128) -> [Self; 2] {
        [0, 64].map(|place| self.linear(|pattern| (map(pattern) >> place) as u64))
    }

    /// The low and the high word of the carry-less product. A square is linear, and so is a product with a constant.
    /// Any other is multiplied out.
    pub fn product(&self, other: &Self) -> Result<[Self; 2]> {
        if self == other {
            return Ok(self.widened(|pattern| carryless(pattern, pattern)));
        }
        if let Some(factor) = other.known() {
            return Ok(self.widened(|pattern| carryless(pattern, factor)));
        }
        let (left, right, mut sum) = (self.summands()?, other.summands()?, <[Self; 2]>::default());
        for (a, b) in left.iter().flat_map(|&a| right.iter().map(move |&b| (a.min(b), a.max(b)))) {
            let half = |bits: std::ops::Range<u8>| {
                Self(bits.map(|bit| (Atom::Product { a, b, bit }, 1 << (bit % 64))).collect())
            };
            let [low, high] =
                if a == b { Self::input(a).product(&Self::input(a))? } else { [half(0..64), half(64..127)] };
            sum = [sum[0].xor(&low), sum[1].xor(&high)];
        }
        Ok(sum)
    }
}
