//! Sums, halves and carries, on both digits of a word at once.

use super::builder::{DigitBuilder, Element};
use super::{SLACK, WORDS, WRAP, bits, centre, unit};
use crate::machine::Value;
use std::array::from_fn;

/// The most weight at which a digit and its centre fit 32 bits.
const HEAVIEST: i64 = i32::MAX as i64 / unit(0) - 1;
const HIGH_HALVES: u8 = 0b1010_1010;

impl DigitBuilder<'_> {
    fn wordwise(&mut self, mnemonic: &'static str, a: [Value; WORDS], b: [Value; WORDS]) -> [Value; WORDS] {
        from_fn(|i| self.binary(mnemonic, a[i], b[i]))
    }

    /// `sum` plus a·2^shift times a sign in each lane. `None` is 0. A lane without a sign may take anything.
    pub fn add_signed(&mut self, sum: Option<Element>, a: Element, shift: u32, signs: [Option<i64>; 4]) -> Element {
        let own = |lane: usize| (signs[lane].unwrap_or(0).abs() * a.weights[lane]) << shift;
        let weights = from_fn(|lane| own(lane) + sum.map_or(0, |sum| sum.weights[lane]));
        assert!(weights.iter().all(|&weight| weight <= HEAVIEST), "a sum outgrows its digits");
        let is_all = |sign| signs.iter().flatten().all(|&own| own == sign);
        let mut words = a.words.map(|word| if shift == 0 { word } else { self.shift("vpslld", word, shift) });
        let subtracts = is_all(-1) && sum.is_some();
        if !subtracts && !is_all(1) {
            let signs = self.lanes(signs.map(|sign| sign.map_or(0, |sign| sign << 32 | sign & 0xffff_ffff)));
            words = self.wordwise("vpsignd", words, [signs; WORDS]);
        }
        if let Some(sum) = sum {
            words = self.wordwise(if subtracts { "vpsubd" } else { "vpaddd" }, sum.words, words);
        }
        Element { words, weights }
    }

    /// a/2 in the lanes that have a bit in `lanes`. The lowest bit of each digit goes to the digit below, and that of the
    /// first adds (p + 1)/2 = 2^254 − 9.
    pub fn half(&mut self, a: Element, lanes: u8) -> Element {
        let (one, centres) = (self.halves(|_| 1), self.halves(|digit| i64::from(bits(digit) - 1)));
        let odd = a.words.map(|word| self.binary("vpand", word, one));
        let exchanged = odd.map(|word| self.exchange_halves(word));
        let mut words = from_fn(|i| {
            let from_above = self.blend(exchanged[i], exchanged[(i + 1) % WORDS], HIGH_HALVES);
            let (own, from_above) = (self.shift("vpsrad", a.words[i], 1), self.binary("vpsllvd", from_above, centres));
            self.binary("vpaddd", own, from_above)
        });
        let factor = self.literal(WRAP / 2);
        let excess = self.binary("vpmuludq", odd[0], factor);
        words[0] = self.binary("vpsubd", words[0], excess);
        let halves = (0..4).filter(|lane| lanes >> lane & 1 == 1).fold(0, |halves, lane| halves | 3 << (2 * lane));
        if halves != u8::MAX {
            words = from_fn(|i| self.blend(a.words[i], words[i], halves));
        }
        let weight = |lane: usize| if lanes >> lane & 1 == 1 { (a.weights[lane] + 1) / 2 + 1 } else { a.weights[lane] };
        Element { words, weights: from_fn(weight) }
    }

    /// The same elements with the weight 1. Every digit passes on its carry at once.
    pub fn reduce(&mut self, a: Element) -> Element {
        const { assert!(WRAP * HEAVIEST <= SLACK) };
        if a.weight() <= 1 {
            return a;
        }
        let (centres, widths) = (self.halves(centre), self.halves(|digit| bits(digit).into()));
        let raised = self.wordwise("vpaddd", a.words, [centres; WORDS]);
        let carries = raised.map(|word| self.binary("vpsravd", word, widths)).map(|word| self.exchange_halves(word));
        let wrap = self.literal(WRAP);
        let wrapped = self.binary("vpmuldq", carries[WORDS - 1], wrap);
        Element::reduced(from_fn(|i| {
            let from_below = self.blend(if i == 0 { wrapped } else { carries[i - 1] }, carries[i], HIGH_HALVES);
            let own = self.centred(raised[i]);
            self.binary("vpaddd", own, from_below)
        }))
    }

    /// Two digits without their carries, from a word to which their centres were added.
    pub fn centred(&mut self, raised: Value) -> Value {
        let (masks, centres) = (self.halves(|digit| (1 << bits(digit)) - 1), self.halves(centre));
        let low = self.binary("vpand", raised, masks);
        self.binary("vpsubd", low, centres)
    }

    /// The word with the low halves of these two.
    pub fn paired(&mut self, even: Value, odd: Value) -> Value {
        let odd = self.shift("vpsllq", odd, 32);
        self.blend(even, odd, HIGH_HALVES)
    }
}
