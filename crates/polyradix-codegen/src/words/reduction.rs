//! The reductions of a number of several words.

use super::isa::{CarryLink, Isa};
use super::number::{Number, NumberBuilder};
use crate::interval::two_to;
use crate::{Interval, abi};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// A constant as Σ word·2^(64·place).
type Spelling = Vec<(i128, usize)>;

/// The words in a number that is not negative.
fn length(value: &BigInt) -> usize {
    value.bits().div_ceil(64) as usize
}

/// The same constant as a sum of powers of 2^32 with signs, if it is one.
fn in_shifts(constant: &Spelling) -> Option<Spelling> {
    let (mut rest, mut words) =
        (constant.iter().map(|&(word, place)| BigInt::from(word) << (64 * place)).sum::<BigInt>(), Vec::new());
    for half in 0.. {
        if rest == BigInt::ZERO {
            break;
        }
        let digit = [-1, 0, 1].into_iter().find(|digit| (&rest - digit) % two_to(32) == BigInt::ZERO)?;
        words.extend((digit != 0).then_some((digit << (32 * (half % 2)), half / 2)));
        rest = (rest - digit) >> 32;
    }
    Some(words)
}

impl<I: Isa> NumberBuilder<'_, I> {
    /// t + x·constant, which lies in `range`, for x ≥ 0.
    fn accumulate(&mut self, mut t: Number, x: &Number, constant: &Spelling, range: &Interval) -> Number {
        let respelled = in_shifts(constant).filter(|_| I::HAS_SLOW_PRODUCTS);
        let constant = respelled.as_ref().unwrap_or(constant);
        // A sum on the way is needed only modulo the words of the last.
        let capped = |sum: Interval| if sum.words() > range.words() { range.clone() } else { sum };
        // A product by a word is as cheap as its shifts once one is needed anyway.
        let shifts = x.words.len() > 1 || constant.iter().all(|(word, _)| word.unsigned_abs().is_power_of_two());
        let (mut products, mut addends) = (Vec::<(u64, Number)>::new(), Vec::<(bool, Number)>::new());
        for &(word, place) in constant {
            let (negative, word) = (word < 0, word.unsigned_abs() as u64);
            let is_row = x.words.len() > 1 && !word.is_power_of_two() && !negative && !t.range.is_signed();
            if is_row && t.words.len() == place + x.words.len() {
                let (mut words, a, b) = (self.values(&t), self.values(x), self.literal(word));
                let row = self.isa.row(&words[place..], &a, b);
                words.splice(place.., row);
                let sum = capped(&t.range + &x.range.times(&(BigInt::from(word) << (64 * place))));
                t = Number::new(words.into_iter().map(Some).collect(), sum);
                continue;
            }
            if !products.iter().any(|&(known, _)| known == word) {
                products.push((word, self.times(x, word, shifts)));
            }
            let product = products.iter().find(|&&(known, _)| known == word).expect("it was just made").1.raised(place);
            // Addends of one sign that do not overlap share a chain.
            match addends.iter_mut().find(|(sign, addend)| *sign == negative && addend.words.len() <= place) {
                Some((_, addend)) => {
                    let mut words = product.words;
                    words[..addend.words.len()].copy_from_slice(&addend.words);
                    *addend = Number::new(words, &addend.range + &product.range);
                }
                None if t.words.is_empty() && !negative => t = product,
                None => addends.push((negative, product)),
            }
        }
        addends.sort_by_key(|&(negative, _)| negative);
        for (i, (negative, addend)) in addends.iter().enumerate() {
            let sum = if *negative { &t.range - &addend.range } else { &t.range + &addend.range };
            t = self.combine(&t, addend, *negative, if i + 1 == addends.len() { range.clone() } else { capped(sum) });
        }
        if addends.is_empty() { Number::new(self.extended(&t, range.words()), range.clone()) } else { t }
    }

    /// The prime's words above its lowest, lowest first, divided by the power of 2^64 that they share; and that power.
    fn upper_words(&self, sign: i128) -> (Spelling, usize) {
        let mut words = self.r.modulus.prime().expect("the prime is known").words.to_vec();
        words.retain(|&(_, place)| place > 0);
        words.sort_by_key(|&(_, place)| place);
        let gap = words[0].1;
        (words.into_iter().map(|(word, place)| (sign * word, place - gap)).collect(), gap)
    }

    pub fn montgomery(&mut self, a: &Number, range: Interval) -> Number {
        let limbs = self.r.width / 64;
        let [low, high] = a.split(limbs);
        let Some(unit) = self.r.modulus.unit() else {
            let (mut t, p) = (self.values(&low), self.multiple(1, 0));
            let (p, n0) = (self.values(&p), self.constant_at(abi::N0 * abi::ROW));
            for _ in 0..limbs {
                let q = self.isa.mul_low(t[0], n0);
                t = self.isa.row(&t, &p, q).split_off(1);
            }
            let t = Number::new(t.into_iter().map(Some).collect(), Interval::up_to(self.r.p.clone()));
            return self.combine(&t, &high, false, range);
        };
        // The low words are their own quotient. With the high half left out, no carry runs far.
        let (multiplier, gap) = self.upper_words(-unit);
        let whole = gap + 1 >= limbs;
        let (mut t, mut left) = (if whole { a.clone() } else { low }, limbs);
        while left > 0 {
            let step = gap.min(left);
            let [q, rest] = t.split(step);
            let sum = (&t.range + &q.range.times(&(&self.r.p * -unit))).shifted_down(64 * step);
            left -= step;
            let multiplier = multiplier.iter().map(|&(word, place)| (word, place + gap - step)).collect();
            t = self.accumulate(rest, &q, &multiplier, if whole && left == 0 { &range } else { &sum });
        }
        if whole { t } else { self.combine(&t, &high, false, range) }
    }

    pub fn fold(&mut self, a: &Number, bit: usize, range: Interval) -> Number {
        let c = self.r.excess(bit);
        let [mut low, mut high] = a.split(bit / 64);
        if !bit.is_multiple_of(64) {
            let (word, mask) = (self.values(&high)[0], self.literal((1 << (bit % 64)) - 1));
            high = self.shifted_down(&high, bit % 64, a.range.shifted_down(bit));
            low.words.push(Some(self.isa.and(word, mask)));
            low.range.hi = two_to(bit) - 1;
        }
        if let (true, &[Some(mask)]) = (high.top_is_mask, &high.words[..]) {
            // Where there was a carry, the low part is short.
            let addend = self.masked(&c, mask);
            return self.chain(&low, &addend, false, range, length(&(&a.range.hi - two_to(bit) + c)));
        }
        let spelling = c.to_u64().map(|c| vec![(c.into(), 0)]).unwrap_or_else(|| self.spelling_below(bit));
        if spelling.len() == 1 || high.words.len() >= low.words.len() {
            return self.accumulate(low, &high, &spelling, &range);
        }
        let zero = Number::new(Vec::new(), Interval::only(BigInt::ZERO));
        let product = self.accumulate(zero, &high, &spelling, &high.range.times(&c));
        self.combine(&low, &product, false, range)
    }

    /// 2^bit − p, lowest word first, where 2^bit is the top word of the prime.
    fn spelling_below(&self, bit: usize) -> Spelling {
        let mut words = self.r.modulus.prime().expect("the prime is known").words.to_vec();
        words.sort_by_key(|&(_, place)| place);
        let top = words.pop().map(|(word, place)| BigInt::from(word) << (64 * place));
        assert_eq!(top, Some(two_to(bit)), "the prime is spelled as a power of 2 less some words");
        words.into_iter().map(|(word, place)| (-word, place)).collect()
    }

    pub fn add_if_negative(&mut self, a: &Number, k: u64, raise: usize, range: Interval) -> Number {
        let (mask, below) = (self.sign(a), a.words.len() - 1);
        // Just below a power of 2^64, it is shorter to drop the sign and subtract the rest.
        let rest = two_to(64 * below) - ((&self.r.p * k) << (64 * raise));
        if self.r.modulus.prime().is_some() && a.words[below] == Some(mask) && 2 * length(&rest) <= below {
            let reach = if range.is_signed() { usize::MAX } else { length(&(&rest - &a.range.lo)) };
            let (low, rest) = (a.split(below)[0].clone(), self.masked(&rest, mask));
            return self.chain(&low, &rest, true, range, reach);
        }
        let multiple = self.masked_multiple(k, raise, mask);
        self.combine(a, &multiple, false, range)
    }

    pub fn sub_if_above(&mut self, a: &Number, k: u64, range: Interval) -> Number {
        let m = self.multiple(k, 0);
        let length = a.words.len().max(m.words.len());
        // A carry and its mask borrow alike, where nothing is taken from them.
        let keeps_mask = a.top_is_mask && m.words.len() < length && range.words() < length;
        let words = self.extended(&Number { top_is_mask: a.top_is_mask && !keeps_mask, ..a.clone() }, length);
        let link = |i: usize| {
            self.isa.link(CarryLink { subtract: true, first: i == 0 }, words[i], m.words.get(i).copied().flatten())
        };
        let less: Vec<_> = (0..length).map(link).collect();
        Number::new((0..range.words()).map(|i| Some(self.isa.on_borrow(words[i], less[i]))).collect(), range)
    }
}
