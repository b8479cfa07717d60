//! What a back end on words provides.

use crate::abi::Entry;
use crate::machine::{Address, Value};

/// A word, or `None` for 0.
pub type Word = Option<Value>;

/// A link of a carry chain.
#[derive(Clone, Copy)]
pub struct CarryLink {
    pub subtract: bool,
    /// Whether no carry comes in.
    pub first: bool,
}

#[derive(Clone, Copy)]
pub enum Shift {
    Left,
    Right,
    /// To the right, repeating the sign.
    Signed,
}

/// The instructions of one CPU. Only [`Isa::at`], [`Isa::mul`] and [`Isa::store`] may stand between the links of a
/// chain.
pub trait Isa {
    /// Whether some of its cores multiply so slowly that a few shifts and carry chains beat a product with a constant.
    const HAS_SLOW_PRODUCTS: bool = false;

    /// The word at an address.
    fn at(&mut self, address: Address) -> Value;
    fn store(&mut self, address: Address, words: &[Word]);
    /// Room on the stack for this many words.
    fn area(&mut self, words: usize) -> Address;
    /// Calls the subroutine for a square or a product, from the first two addresses to the third.
    fn call(&mut self, square: bool, addresses: [Address; 3]);

    fn link(&mut self, link: CarryLink, a: Word, b: Word) -> Value;
    /// All ones if the last link carried or borrowed.
    fn carry_mask(&mut self, subtract: bool) -> Value;
    /// `then` if the last link borrowed. Several may follow one chain.
    fn on_borrow(&mut self, then: Word, otherwise: Value) -> Value;

    /// The low and the high word of a·b. Products in a row share their `b`.
    fn mul(&mut self, a: Value, b: Value) -> [Value; 2];
    fn mul_low(&mut self, a: Value, b: Value) -> Value;
    fn and(&mut self, a: Value, b: Value) -> Value;
    fn neg(&mut self, a: Value) -> Value;
    fn shift(&mut self, kind: Shift, a: Value, bits: usize) -> Value;
    /// The low word of (high·2^64 + low)/2^bits.
    fn funnel(&mut self, low: Value, high: Value, bits: usize) -> Value;

    /// a·b, one word longer than a.
    fn first_row(&mut self, a: &[Value], b: Value) -> Vec<Value> {
        let [low, mut high] = self.mul(a[0], b);
        let mut row = vec![low];
        for (i, &a) in a[1..].iter().enumerate() {
            let [low, next] = self.mul(a, b);
            row.push(self.link(CarryLink { subtract: false, first: i == 0 }, Some(high), Some(low)));
            high = next;
        }
        row.push(if a.len() > 1 {
            self.link(CarryLink { subtract: false, first: false }, Some(high), None)
        } else {
            high
        });
        row
    }

    /// t + a·b, one word longer than t and a.
    fn row(&mut self, t: &[Value], a: &[Value], b: Value) -> Vec<Value>;

    /// 2^65·cross + Σ a_i²·2^(128i), for `cross` two words shorter than that.
    fn finish_square(&mut self, cross: &[Value], a: &[Value]) -> Vec<Value> {
        let link = |i: usize| CarryLink { subtract: false, first: i == 0 };
        let twice = cross.iter().map(|&c| Some(c)).chain([None]).enumerate().map(|(i, c)| self.link(link(i), c, c));
        let twice: Vec<_> = twice.collect();
        let mut square = Vec::new();
        for (i, half) in a.iter().flat_map(|&a| self.mul(a, a)).collect::<Vec<_>>().into_iter().enumerate() {
            square.push(if i == 0 { half } else { self.link(link(i - 1), Some(twice[i - 1]), Some(half)) });
        }
        square
    }

    fn finish(self, entry: Entry) -> String;
}
