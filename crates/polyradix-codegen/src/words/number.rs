//! Integers of several words. The interval of each says how many words it has, and so how far a carry must run.

use super::isa::{CarryLink, Isa, Shift, Word};
use crate::abi::{self, Literals};
use crate::bounds::Representation;
use crate::interval::two_to;
use crate::machine::{Address, AddressBase, Value};
use crate::{Interval, Operand};
use num_bigint::BigInt;

/// An integer within `range`, in two's complement if that is signed.
#[derive(Clone)]
pub struct Number {
    pub words: Vec<Word>,
    pub range: Interval,
    /// Whether the top word is a carry, and is held as its mask.
    pub top_is_mask: bool,
}

impl Number {
    pub fn new(mut words: Vec<Word>, range: Interval) -> Self {
        words.resize(range.words(), None);
        Self { words, range, top_is_mask: false }
    }

    /// This times 2^(64·words).
    pub fn raised(&self, words: usize) -> Self {
        let range = self.range.times(&two_to(64 * words));
        Self { words: [vec![None; words], self.words.clone()].concat(), range, ..*self }
    }

    /// The lowest words, and the rest.
    pub fn split(&self, words: usize) -> [Self; 2] {
        let (low, high) = self.words.split_at(words.min(self.words.len()));
        let below = Interval::up_to(two_to(64 * words) - 1);
        let low = Self::new(low.to_vec(), if high.is_empty() { self.range.clone() } else { below });
        [low, Self { words: high.to_vec(), range: self.range.shifted_down(64 * words), ..*self }]
    }
}

/// Writes the instructions for operations on numbers.
pub struct NumberBuilder<'a, I> {
    pub isa: I,
    pub literals: &'a mut Literals,
    pub r: &'a Representation,
}

impl<I: Isa> NumberBuilder<'_, I> {
    pub fn constant_at(&mut self, offset: usize) -> Value {
        self.isa.at(Address::new(AddressBase::Argument(Operand::Constants), offset))
    }

    pub fn literal(&mut self, word: u64) -> Value {
        let place = self.literals.place(word);
        self.constant_at(place)
    }

    /// k·p·2^(64·raise).
    pub fn multiple(&mut self, k: u64, raise: usize) -> Number {
        let value = &self.r.p * k;
        let words = match self.r.modulus.prime() {
            Some(_) => value.iter_u64_digits().map(|word| (word != 0).then(|| self.literal(word))).collect(),
            None => {
                assert!(k <= 1, "a modulus that is not known may fill its words");
                (0..self.r.width / 64).map(|i| Some(self.constant_at(abi::MODULUS * abi::ROW + i))).collect()
            }
        };
        Number::new(words, Interval::only(value)).raised(raise)
    }

    pub fn load(&mut self, address: Address, words: usize, range: Interval) -> Number {
        Number::new((0..words).map(|i| Some(self.isa.at(address.plus(i)))).collect(), range)
    }

    pub fn store(&mut self, address: Address, a: &Number, words: usize) {
        let words = self.extended(a, words);
        self.isa.store(address, &words);
    }

    /// The number modulo 2^(64·length).
    pub fn extended(&mut self, a: &Number, length: usize) -> Vec<Word> {
        let mut words = a.words.clone();
        if a.top_is_mask && words.len() <= length {
            let top = words.last_mut().expect("there is a top word");
            *top = top.map(|mask| self.isa.neg(mask));
        }
        let fill = if a.range.is_signed() && words.len() < length { Some(self.sign(a)) } else { None };
        words.resize(length, fill);
        words
    }

    /// The words of a number that is not negative, with 0 as a word like any other.
    pub fn values(&mut self, a: &Number) -> Vec<Value> {
        self.extended(a, a.words.len().max(1)).into_iter().map(|word| word.unwrap_or_else(|| self.literal(0))).collect()
    }

    /// All ones if a number of a signed range is negative.
    pub fn sign(&mut self, a: &Number) -> Value {
        let (top, rest) =
            (a.words.last().copied().flatten().expect("it has a sign"), a.range.shifted_down(64 * (a.words.len() - 1)));
        if rest.lo == BigInt::from(-1) && rest.hi == BigInt::ZERO {
            top
        } else {
            self.isa.shift(Shift::Signed, top, 63)
        }
    }

    /// a ± b, modulo the words of `range`. A carry is known to stop before word `reach`.
    pub fn chain(&mut self, a: &Number, b: &Number, subtract: bool, range: Interval, reach: usize) -> Number {
        let length = range.words();
        let (mut words, other) = (self.extended(a, length), self.extended(b, length));
        let (mut first, mut top_is_mask) = (true, false);
        for i in 0..length.min(reach) {
            words[i] = match (words[i], other[i]) {
                (_, None) if first => continue,
                (None, word) if first && !subtract => word,
                (None, None) if i + 1 == length => {
                    top_is_mask = !subtract;
                    Some(self.isa.carry_mask(subtract))
                }
                (a, b) => Some(self.isa.link(CarryLink { subtract, first: std::mem::take(&mut first) }, a, b)),
            };
        }
        Number { words, range, top_is_mask }
    }

    /// a ± b, which lies in `range`.
    pub fn combine(&mut self, a: &Number, b: &Number, subtract: bool, range: Interval) -> Number {
        self.chain(a, b, subtract, range, usize::MAX)
    }

    /// `constant` or 0, by a mask.
    pub fn masked(&mut self, constant: &BigInt, mask: Value) -> Number {
        let mut known = vec![(0, None), (u64::MAX, Some(mask))];
        let word = |word: u64| {
            if !known.iter().any(|&(value, _)| value == word) {
                let literal = self.literal(word);
                known.push((word, Some(self.isa.and(literal, mask))));
            }
            known.iter().find(|&&(value, _)| value == word).and_then(|&(_, masked)| masked)
        };
        Number::new(constant.iter_u64_digits().map(word).collect(), Interval::up_to(constant.clone()))
    }

    /// k·p·2^(64·raise) or 0, by a mask.
    pub fn masked_multiple(&mut self, k: u64, raise: usize, mask: Value) -> Number {
        if self.r.modulus.prime().is_some() {
            return self.masked(&(&self.r.p * k), mask).raised(raise);
        }
        let Number { words, range, .. } = self.multiple(k, raise);
        Number::new(
            words.iter().map(|word| word.map(|word| self.isa.and(word, mask))).collect(),
            Interval::up_to(range.hi),
        )
    }

    /// a/2^bits rounded down, for 0 < bits < 64.
    pub fn shifted_down(&mut self, a: &Number, bits: usize, range: Interval) -> Number {
        // The one bit that a halving takes from a carry is the same in its mask.
        let skips_mask = bits == 1 && a.top_is_mask && range.words() < a.words.len();
        let words = self.values(&Number { top_is_mask: a.top_is_mask && !skips_mask, ..a.clone() });
        let kind = if a.range.is_signed() { Shift::Signed } else { Shift::Right };
        let word = |i: usize| match words.get(i + 1) {
            Some(&high) => Some(self.isa.funnel(words[i], high, bits)),
            None => Some(self.isa.shift(kind, words[i], bits)),
        };
        Number::new((0..range.words().min(words.len())).map(word).collect(), range)
    }

    pub fn half(&mut self, a: &Number, range: Interval) -> Number {
        let (low, one) = (self.values(a)[0], self.literal(1));
        let odd = self.isa.and(low, one);
        let mask = self.isa.neg(odd);
        let p = self.masked_multiple(1, 0, mask);
        let even = self.combine(a, &p, false, &a.range + &p.range);
        self.shifted_down(&even, 1, range)
    }

    /// a·word, for a ≥ 0. A power of 2 is a shift if `shifts`.
    pub fn times(&mut self, a: &Number, word: u64, shifts: bool) -> Number {
        let (range, words) = (a.range.times(&word.into()), self.values(a));
        let product = if word == 1 {
            words
        } else if word.is_power_of_two() && shifts {
            let bits = word.ilog2() as usize;
            let mut product = vec![self.isa.shift(Shift::Left, words[0], bits)];
            product.extend(words.windows(2).map(|pair| self.isa.funnel(pair[0], pair[1], 64 - bits)));
            product.push(self.isa.shift(Shift::Right, words[words.len() - 1], 64 - bits));
            product
        } else {
            let word = self.literal(word);
            match words[..] {
                [a] if range.words() == 1 => vec![self.isa.mul_low(a, word)],
                [a] => self.isa.mul(word, a).to_vec(),
                _ => self.isa.first_row(&words, word),
            }
        };
        Number::new(product.into_iter().map(Some).collect(), range)
    }

    pub fn product(&mut self, a: &Number, b: &Number, range: Interval) -> Number {
        let (a, b) = (self.values(a), self.values(b));
        let mut t = self.isa.first_row(&a, b[0]);
        for (i, &b) in b.iter().enumerate().skip(1) {
            let row = self.isa.row(&t[i..], &a, b);
            t.splice(i.., row);
        }
        Number::new(t.into_iter().map(Some).collect(), range)
    }

    pub fn square(&mut self, a: &Number, range: Interval) -> Number {
        let a = self.values(a);
        let mut cross = self.isa.first_row(&a[1..], a[0]);
        for i in 1..a.len() - 1 {
            let row = self.isa.row(&cross[2 * i..], &a[i + 1..], a[i]);
            cross.splice(2 * i.., row);
        }
        Number::new(self.isa.finish_square(&cross, &a).into_iter().map(Some).collect(), range)
    }
}
