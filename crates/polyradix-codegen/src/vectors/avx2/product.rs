//! The reduced product in each lane, column by column.

use super::builder::{DigitBuilder, Element};
use super::{DIGITS, SLACK, WRAP, bits, centre, unit};
use crate::machine::Value;
use std::array::from_fn;

/// The most weight in the factor whose digits are multiplied by [`WRAP`], which must leave them within 32 bits.
pub const LIGHT: i64 = i32::MAX as i64 / (WRAP * unit(0));
/// The most in the other factor.
pub const HEAVY: i64 = 10;
/// AVX2 shifts no word with its sign, so this is added to each column, and taken from the next one as a carry.
const BIAS: i64 = 1 << 62;
/// The column that is summed first, and so takes the last carry.
const FIRST: usize = DIGITS - 2;

/// Digit i of one factor times digit j of the other, times 2^doublings.
#[derive(Clone, Copy)]
struct Term {
    i: usize,
    j: usize,
    doublings: u32,
}

impl Term {
    /// Whether it lies above 2^255.
    fn wraps(self) -> bool {
        self.i + self.j >= DIGITS
    }
}

/// The terms of a column, those with the most doublings first. Two odd digits each lie half a bit too high.
fn terms(column: usize, is_square: bool) -> Vec<Term> {
    let term = |i: usize| {
        let j = (column + DIGITS - i) % DIGITS;
        Term { i, j, doublings: u32::from(i % 2 == 1 && j % 2 == 1) + u32::from(is_square && i != j) }
    };
    let mut terms: Vec<_> = (0..DIGITS).map(term).filter(|term| !is_square || term.i <= term.j).collect();
    terms.sort_by_key(|term| std::cmp::Reverse(term.doublings));
    terms
}

/// The largest magnitude of a column.
fn largest_column() -> i64 {
    let size = |term: &Term| (unit(term.i) * unit(term.j) * if term.wraps() { WRAP } else { 1 }) << term.doublings;
    HEAVY * LIGHT * (0..DIGITS).map(|column| terms(column, false).iter().map(size).sum()).fold(0, i64::max)
}

pub fn lighter_second<T>([x, y]: [T; 2], weight: impl Fn(&T) -> i64) -> [T; 2] {
    if weight(&y) <= weight(&x) { [x, y] } else { [y, x] }
}

impl DigitBuilder<'_> {
    /// Each digit in the low half of a word, which is all that the multiplier reads.
    fn digits(&mut self, a: &Element) -> [Value; DIGITS] {
        from_fn(|i| if i % 2 == 0 { a.words[i / 2] } else { self.exchange_halves(a.words[i / 2]) })
    }

    /// Horner's rule takes the doublings.
    fn column(&mut self, terms: &[Term], x: &[Value; DIGITS], y: &[[Value; DIGITS]; 2]) -> Value {
        let (mut sum, mut pending) = (None, terms[0].doublings);
        for term in terms {
            sum = sum.map(|sum| self.doubled(sum, pending - term.doublings));
            pending = term.doublings;
            let product = self.binary("vpmuldq", x[term.i], y[usize::from(term.wraps())][term.j]);
            sum = Some(sum.map_or(product, |sum| self.binary("vpaddq", product, sum)));
        }
        self.doubled(sum.expect("a column has terms"), pending)
    }

    fn doubled(&mut self, a: Value, times: u32) -> Value {
        (0..times).fold(a, |a, _| self.binary("vpaddq", a, a))
    }

    /// A carry has more bits than the multiplier takes.
    fn wrapped(&mut self, carry: Value) -> Value {
        const { assert!(WRAP == 16 + 2 + 1) };
        let (sixteen, two) = (self.shift("vpsllq", carry, 4), self.doubled(carry, 1));
        let three = self.binary("vpaddq", two, carry);
        self.binary("vpaddq", sixteen, three)
    }

    /// The element with these columns, each of a magnitude below [`BIAS`]. They are asked for as the carry reaches them.
    fn carried(&mut self, mut column: impl FnMut(&mut Self, usize) -> Value) -> Element {
        const { assert!(i64::MAX >> (bits(FIRST - 1) + bits(FIRST)) < SLACK) };
        let (mut raised, mut carry) = ([None; DIGITS], None);
        for k in (FIRST..DIGITS).chain(0..FIRST) {
            let owed = (BIAS >> bits(k + 1)) * if k == 0 { WRAP } else { 1 };
            let (sum, bias) = (column(self, k), self.literal(BIAS - owed + centre(k)));
            let mut sum = self.binary("vpaddq", sum, bias);
            if let Some(carry) = carry {
                let carry = if k == 0 { self.wrapped(carry) } else { carry };
                sum = self.binary("vpaddq", sum, carry);
            }
            (raised[k], carry) = (Some(sum), Some(self.shift("vpsrlq", sum, bits(k))));
        }
        let mut raised = raised.map(|sum| sum.expect("every column was summed"));
        let mask = self.literal((1 << bits(FIRST)) - 1);
        let low = self.binary("vpand", raised[FIRST], mask);
        raised[FIRST] = self.binary("vpaddq", low, carry.expect("there are columns"));
        let mut words = from_fn(|i| {
            let word = self.paired(raised[2 * i], raised[2 * i + 1]);
            self.centred(word)
        });
        // The last carry stays in the digit above, as its slack.
        let last = self.shift("vpsrlq", raised[FIRST], bits(FIRST));
        let last = self.shift("vpsllq", last, 32);
        words[FIRST / 2] = self.binary("vpaddd", words[FIRST / 2], last);
        Element::reduced(words)
    }

    fn multiplied(&mut self, x: Element, y: Option<Element>) -> Element {
        assert!(largest_column() < BIAS - (BIAS >> 16), "a column leaves room for what it owes, and for a carry");
        let (first, wrap) = (self.digits(&x), self.literal(WRAP));
        let second = y.map_or(first, |y| self.digits(&y));
        let second = [second, second.map(|digit| self.binary("vpmuldq", digit, wrap))];
        self.carried(|b, k| b.column(&terms(k, y.is_none()), &first, &second))
    }

    pub fn product(&mut self, x: Element, y: Element) -> Element {
        let [x, y] = lighter_second([x, y], Element::weight);
        let (x, y) = (self.within(x, HEAVY), self.within(y, LIGHT));
        self.multiplied(x, Some(y))
    }

    pub fn square(&mut self, x: Element) -> Element {
        let x = self.within(x, LIGHT);
        self.multiplied(x, None)
    }

    fn within(&mut self, x: Element, most: i64) -> Element {
        if x.weight() > most { self.reduce(x) } else { x }
    }

    pub fn times(&mut self, x: Element, k: u32) -> Element {
        assert!(k < 1 << 30, "no column comes near the bias");
        let (digits, k) = (self.digits(&x), self.literal(k.into()));
        self.carried(|b, column| b.binary("vpmuldq", digits[column], k))
    }
}
