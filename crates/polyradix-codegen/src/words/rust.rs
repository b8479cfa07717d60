//! Plain Rust, for any CPU. The text calls `adc`, `sbb`, `mac` and `mask`, which its surroundings define.
//! `mask` negates a word, in a way that hides the result from the compiler.

use super::isa::{CarryLink, Isa, Shift, Word};
use crate::abi::Entry;
use crate::machine::{Address, AddressBase, Value};

#[derive(Default)]
pub struct Rust {
    text: String,
    values: usize,
}

fn name(word: Word) -> String {
    word.map_or("0".into(), |Value(number)| format!("v{number}"))
}

fn pointer(address: Address) -> String {
    let AddressBase::Argument(operand) = address.base else { unreachable!("this back end has no frame") };
    format!("*{}.add({})", ["p", "q", "out", "constants"][operand as usize], address.offset)
}

impl Rust {
    /// Binds `pattern`, with a new value for each `$`, to `expression`, whose `$` are the `words`.
    fn bind<const K: usize>(&mut self, pattern: &str, expression: &str, words: &[Word]) -> [Value; K] {
        let values = std::array::from_fn(|i| Value(self.values + i));
        self.values += K;
        let fill = |text: &str, words: &[Word]| {
            words.iter().fold(text.to_string(), |text, &w| text.replacen('$', &name(w), 1))
        };
        self.text += &format!("let {} = {};\n", fill(pattern, &values.map(Some)), fill(expression, words));
        values
    }

    fn define(&mut self, expression: &str, words: &[Word]) -> Value {
        self.bind::<1>("$: u64", expression, words)[0]
    }

    fn products(&mut self, t: &[Word], a: &[Value], b: Value) -> Vec<Value> {
        let (mut row, mut carry) = (Vec::new(), None);
        for (&t, &a) in t.iter().zip(a) {
            let [low, high] = self.bind("($, $)", "mac($, $, $, $)", &[Some(a), Some(b), t, carry]);
            row.push(low);
            carry = Some(high);
        }
        row.extend(carry);
        row
    }
}

impl Isa for Rust {
    fn at(&mut self, address: Address) -> Value {
        self.define(&pointer(address), &[])
    }

    fn store(&mut self, address: Address, words: &[Word]) {
        for (i, &word) in words.iter().enumerate() {
            self.text += &format!("{} = {};\n", pointer(address.plus(i)), name(word));
        }
    }

    fn area(&mut self, _: usize) -> Address {
        unreachable!("this back end has its products in line")
    }

    fn call(&mut self, _: bool, _: [Address; 3]) {
        unreachable!("this back end has its products in line")
    }

    fn link(&mut self, CarryLink { subtract, first }: CarryLink, a: Word, b: Word) -> Value {
        let call = format!("{}($, $, {})", if subtract { "sbb" } else { "adc" }, if first { "false" } else { "carry" });
        self.bind::<1>("($, carry)", &call, &[a, b])[0]
    }

    fn carry_mask(&mut self, _: bool) -> Value {
        self.define("mask(u64::from(carry))", &[])
    }

    fn on_borrow(&mut self, then: Word, otherwise: Value) -> Value {
        let mask = self.carry_mask(true);
        self.define("$ ^ (($ ^ $) & $)", &[Some(otherwise), Some(otherwise), then, Some(mask)])
    }

    fn mul(&mut self, a: Value, b: Value) -> [Value; 2] {
        self.bind("($, $)", "mac($, $, 0, 0)", &[Some(a), Some(b)])
    }

    fn mul_low(&mut self, a: Value, b: Value) -> Value {
        self.define("$.wrapping_mul($)", &[Some(a), Some(b)])
    }

    fn and(&mut self, a: Value, b: Value) -> Value {
        self.define("$ & $", &[Some(a), Some(b)])
    }

    fn neg(&mut self, a: Value) -> Value {
        self.define("mask($)", &[Some(a)])
    }

    fn shift(&mut self, kind: Shift, a: Value, bits: usize) -> Value {
        let text = match kind {
            Shift::Left => format!("$ << {bits}"),
            Shift::Right => format!("$ >> {bits}"),
            Shift::Signed => format!("mask((($ as i64) >> {bits}).wrapping_neg() as u64)"),
        };
        self.define(&text, &[Some(a)])
    }

    fn funnel(&mut self, low: Value, high: Value, bits: usize) -> Value {
        self.define(&format!("$ >> {bits} | $ << {}", 64 - bits), &[Some(low), Some(high)])
    }

    fn first_row(&mut self, a: &[Value], b: Value) -> Vec<Value> {
        self.products(&vec![None; a.len()], a, b)
    }

    fn row(&mut self, t: &[Value], a: &[Value], b: Value) -> Vec<Value> {
        self.products(&t.iter().map(|&t| Some(t)).collect::<Vec<_>>(), a, b)
    }

    fn finish(self, entry: Entry) -> String {
        if entry == Entry::Repeated { format!("for _ in 0..count {{\n{}}}", self.text) } else { self.text }
    }
}
