//! Elements as signed digits, two to a word, which is how AVX2 keeps them.

use super::Prover;
use super::atoms::Kind;
use super::dyadic::Dyadic;
use super::form::Value;
use crate::Result;
use crate::circuit::{Node, Op};
use crate::claim::{WordAt, digit_limit, digit_place};

fn number(digits: &[Value]) -> Value {
    let place = |i| Dyadic::two_to(digit_place(i));
    digits.iter().enumerate().fold(Value::constant(0), |sum, (i, digit)| sum.plus(digit, place(i)))
}

impl Prover<'_> {
    /// Makes these words the element with this `index` among those that are loaded.
    pub fn declare_digits(&mut self, index: usize, words: Vec<WordAt>) {
        let (top, limits) = (2 * words.len() - 1, |i| [-digit_limit(i), digit_limit(i)].map(Dyadic::from));
        let largest = number(&Vec::from_iter((0..=top).map(|i| Value::constant(digit_limit(i))))).hi;
        let element = self.atoms.between(Kind::Element(index), &-&largest, &largest);
        let mut digits: Vec<_> =
            (0..top).map(limits).map(|[lo, hi]| self.atoms.between(Kind::Free, &lo, &hi)).collect();
        let ([lo, hi], rest) = (limits(top), element.plus(&number(&digits), -1));
        digits.push(Value::new(rest.form.times(&Dyadic::two_to(-i64::from(digit_place(top)))), lo, hi));
        let halves = words.into_iter().flat_map(|word| [(word, false), (word, true)]);
        self.input_halves.extend(halves.zip(digits));
    }

    /// The low or the high 32 bits of a word, with their sign.
    pub fn half(&mut self, word: Node, high: bool) -> Value {
        let low = match self.goal.circuit.ops[word] {
            Op::Input(at) if let Some(digit) = self.input_halves.get(&(at, high)) => return digit.clone(),
            Op::Pair { low, high: upper } => self.meanings[if high { upper } else { low }].clone(),
            _ if high => {
                let word = self.unsigned(word);
                self.divide(&word, 32, false).quotient
            }
            _ => self.meanings[word].clone(),
        };
        self.centred(&low, 32)
    }

    /// A word that is used whole, from its halves.
    pub fn pair(&mut self, low: Node, high: Node) -> Value {
        let low = &self.meanings[low];
        match low.lo.is_negative() || low.hi > Dyadic::ones(32) {
            true => self.any(64),
            false => low.plus(&self.meanings[high], Dyadic::two_to(32)),
        }
    }

    /// The product of two halves. A constant in one is taken out, so that the products of the digits themselves remain.
    pub fn product_of_halves(&mut self, a: Node, b: Node) -> Value {
        let ops = &self.goal.circuit.ops;
        let [(a, k), (b, l)] = [a, b].map(|half| {
            if let Op::Half { a: product, .. } = ops[half]
                && let Op::Product { a: digit, b: constant, .. } = ops[product]
                && let Op::Constant(k) = ops[constant]
                && self.meanings[digit].form.times(&k.into()) == *self.meanings[half].form
            {
                return (self.meanings[digit].clone(), k);
            }
            (self.meanings[half].clone(), 1)
        });
        self.multiply(&a, &b).times(k).times(l)
    }

    /// The number in these words, if its digits are within their limits.
    pub fn result_in_digits(&mut self, words: &[Node]) -> Result<Value> {
        let digits: Vec<_> = words.iter().flat_map(|&word| [false, true].map(|high| self.half(word, high))).collect();
        let fits =
            |(i, digit): (usize, &Value)| digit.lo >= (-digit_limit(i)).into() && digit.hi <= digit_limit(i).into();
        digits.iter().enumerate().all(fits).then(|| number(&digits)).ok_or_else(|| "a digit may be out of range".into())
    }
}
