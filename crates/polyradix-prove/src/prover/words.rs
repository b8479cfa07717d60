//! The meaning of each operation on words: an integer that is congruent to its result modulo a word.
//!
//! A sum whose carry nobody reads is left as it is, however large or negative. It is brought into the range of a word only
//! when something depends on that.

use super::Prover;
use super::atoms::Kind;
use super::division::Division;
use super::dyadic::Dyadic;
use super::form::{Form, Value, product_range};
use crate::circuit::{Circuit, Node, Op, ZERO};
use crate::claim::WordAt;
use std::collections::{HashMap, HashSet};

/// Which results the code uses. This steers the proof, and nothing that it concludes rests on it.
pub struct Uses {
    /// The node of each carry and high half that is used.
    pub nodes: HashMap<Op, Node>,
    /// Whether each shift to the right is signed, by its word and its bits.
    shifts: HashMap<(Node, u32), bool>,
    /// The quotients of Montgomery's reduction.
    quotients: HashSet<Node>,
}

impl Uses {
    pub fn of(circuit: &Circuit, inverse_pair: Option<InversePair>) -> Self {
        let mut uses = Self { nodes: HashMap::new(), shifts: HashMap::new(), quotients: HashSet::new() };
        for (node, &op) in circuit.ops.iter().enumerate() {
            if let Op::Carry(_) | Op::Product { high: true, .. } = op {
                uses.nodes.insert(op, node);
            }
            if let Op::ShiftRight { a, bits, signed } = op {
                uses.shifts.insert((a, bits), signed);
            }
            uses.quotients.extend(cancellation(circuit, inverse_pair, op).map(|found| found.quotient));
        }
        uses
    }
}

/// The words of n0 and of the lowest limb of a modulus that is not known. Their product is −1 modulo 2^bits.
#[derive(Clone, Copy, PartialEq)]
pub struct InversePair {
    pub n: WordAt,
    pub m: WordAt,
    pub bits: u32,
}

/// A product of q = t·n and m, for n·m ≡ −1. Its low half is that of −t.
struct Cancellation {
    quotient: Node,
    t: Node,
}

fn cancellation(circuit: &Circuit, inverse_pair: Option<InversePair>, op: Op) -> Option<Cancellation> {
    let Op::Product { a, b, bits, .. } = op else { return None };
    let are_inverse = |n: Node, m: Node| match (circuit.ops[n], circuit.ops[m]) {
        (Op::Constant(n), Op::Constant(m)) => n != 1 && m != 1 && n.wrapping_mul(m).trailing_ones() >= bits,
        (Op::Input(n), Op::Input(m)) => inverse_pair == Some(InversePair { n, m, bits }),
        _ => false,
    };
    [[a, b], [b, a]].into_iter().find_map(|[quotient, m]| match circuit.ops[quotient] {
        Op::Product { a, b, bits: own, high: false } if own == bits => {
            [[a, b], [b, a]].into_iter().find(|&[_, n]| are_inverse(n, m)).map(|[t, _]| Cancellation { quotient, t })
        }
        _ => None,
    })
}

/// If `high` is the high word of a product of words plus some more words, the low word and how many were added. With two, as
/// in UMAAL, that still fits.
fn carries_into_high_half(circuit: &Circuit, high: Node) -> Option<(Op, usize)> {
    match circuit.ops[high] {
        Op::Product { a, b, bits, high: true } if bits == circuit.bits => {
            Some((Op::Product { a, b, bits, high: false }, 0))
        }
        Op::Sum { a: before, b: ZERO, carry, subtract: false } => {
            let Op::Carry(low) = circuit.ops[carry] else { return None };
            let Op::Sum { a, carry: ZERO, subtract: false, .. } = circuit.ops[low] else { return None };
            let (low_before, addends) = carries_into_high_half(circuit, before)?;
            (circuit.ops[a] == low_before).then_some((circuit.ops[low], addends + 1))
        }
        _ => None,
    }
}

impl Prover<'_> {
    fn word_bits(&self) -> u32 {
        self.goal.circuit.bits
    }

    /// The word itself, from 0 up.
    pub fn unsigned(&mut self, node: Node) -> Value {
        self.divide(&self.meanings[node].clone(), self.word_bits(), true).remainder
    }

    /// The word in two's complement.
    pub fn signed(&mut self, node: Node) -> Value {
        self.centred(&self.meanings[node].clone(), self.word_bits())
    }

    /// The integer that is congruent to `value` and fits so many bits with its sign.
    pub fn centred(&mut self, value: &Value, bits: u32) -> Value {
        let half = Dyadic::two_to(bits - 1);
        if value.lo >= -&half && value.hi < half {
            return value.clone();
        }
        self.divide(&value.offset(half.clone()), bits, true).remainder.offset(-&half)
    }

    fn shifted(&mut self, node: Node, bits: u32, signed: bool) -> Division {
        let mut word = if signed { self.signed(node) } else { self.unsigned(node) };
        // A small carry that is never negative has no sign where it is added, so it must have none here.
        if signed && bits == self.word_bits() - 1 && word.lo == (-1).into() {
            word = self.narrowed(&word, &Dyadic::ZERO, &word.hi);
        }
        self.divide(&word, bits, false)
    }

    /// The low bits of a word, as the remainder of the code's own shift if it has one.
    fn low_bits(&mut self, node: Node, bits: u32) -> Value {
        match self.uses.shifts.get(&(node, bits)) {
            Some(&signed) => self.shifted(node, bits, signed).remainder,
            None => self.divide(&self.meanings[node].clone(), bits, true).remainder,
        }
    }

    pub fn any(&mut self, bits: u32) -> Value {
        self.atoms.between(Kind::Free, &Dyadic::ZERO, &Dyadic::ones(bits))
    }

    fn constant_word(&self, node: Node) -> Option<u64> {
        self.meanings[node].as_constant().map(|constant| constant.low_bits(self.word_bits()))
    }

    pub fn multiply(&mut self, a: &Value, b: &Value) -> Value {
        match (a.as_constant(), b.as_constant()) {
            (Some(k), _) => b.times(k.clone()),
            (_, Some(k)) => a.times(k.clone()),
            _ if self.assumed.is_empty() => self.atoms.product(a, b),
            // A product's atom is shared, so none is made from intervals that hold in one case alone.
            _ => {
                let [lo, hi] = product_range([&a.lo, &a.hi], [&b.lo, &b.hi]);
                self.atoms.between(Kind::Free, &lo, &hi)
            }
        }
    }

    /// The exact result of a sum of unsigned words, divided by a word.
    fn sum_with_carry(&mut self, node: Node) -> (Division, i32) {
        let Op::Sum { a, b, carry, subtract } = self.goal.circuit.ops[node] else {
            unreachable!("only a sum has a carry")
        };
        let ([a, b, carry], sign) = ([a, b, carry].map(|word| self.unsigned(word)), if subtract { -1 } else { 1 });
        (self.divide(&a.plus(&b, sign).plus(&carry, sign), self.word_bits(), false), sign)
    }

    /// −t modulo 2^bits, which is 2^bits − 1 less the remainder of t + 2^bits − 1.
    fn negative(&mut self, t: Node, bits: u32) -> Value {
        let t = if bits == self.word_bits() { self.unsigned(t) } else { self.meanings[t].clone() };
        let rounded = self.divide(&t.offset(Dyadic::ones(bits)), bits, false);
        Value::constant(Dyadic::ones(bits)).plus(&rounded.remainder, -1)
    }

    fn product_half(&mut self, op: Op) -> Value {
        let Op::Product { a, b, bits, high } = op else { unreachable!("it is a product") };
        if let Some(Cancellation { t, .. }) = cancellation(&self.goal.circuit, self.inverse_pair, op) {
            let low = self.negative(t, bits);
            if !high {
                return low;
            }
            let [a, b] = [a, b].map(|word| self.low_bits(word, bits));
            let whole = self.multiply(&a, &b);
            let form = whole.form.plus(&low.form, &(-1).into()).times(&Dyadic::two_to(-i64::from(bits)));
            let (lo, hi) = (whole.lo.quotient(bits), whole.hi.quotient(bits));
            return if lo == hi { Value::constant(lo) } else { self.atoms.between(Kind::Equal(form), &lo, &hi) };
        }
        let drops = !self.uses.nodes.contains_key(&Op::Product { a, b, bits, high: true });
        for [word, other] in [[a, b], [b, a]] {
            let Some(k) = self.constant_word(other).filter(|_| drops && !high) else { continue };
            if k.trailing_ones() >= bits {
                return self.negative(word, bits);
            } else if bits == self.word_bits() {
                return self.meanings[word].times(k);
            } else if k.is_power_of_two() && k.ilog2() < bits {
                return self.low_bits(word, bits - k.ilog2()).times(k);
            }
        }
        let [a, b] = [a, b].map(|word| self.low_bits(word, bits));
        let whole = self.multiply(&a, &b);
        let Division { quotient, remainder } = self.divide(&whole, bits, drops);
        if high { quotient } else { remainder }
    }

    fn and(&mut self, a: Node, b: Node) -> Value {
        for [mask, word] in [[a, b], [b, a]] {
            let Value { lo, hi, .. } = &self.meanings[mask];
            if *lo >= (-1).into() && *hi <= Dyadic::ZERO {
                let (bit, word) = (self.meanings[mask].times(-1), self.unsigned(word));
                return self.multiply(&bit, &word);
            }
        }
        match [a, b].map(|word| self.constant_word(word)) {
            [Some(a), Some(b)] => Value::constant(a & b),
            [Some(mask), _] if mask & mask.wrapping_add(1) == 0 && mask > 0 => self.low_bits(b, mask.count_ones()),
            [_, Some(mask)] if mask & mask.wrapping_add(1) == 0 && mask > 0 => self.low_bits(a, mask.count_ones()),
            _ => self.any(self.word_bits()),
        }
    }

    /// a ^ ((a ^ other) & mask), for a mask that is known.
    fn blend(&mut self, a: Node, masked: Node) -> Option<Value> {
        let ops = &self.goal.circuit.ops;
        let Op::And(change, mask) = ops[masked] else { return None };
        let Op::Xor(same, other) = ops[change] else { return None };
        match self.constant_word(mask).filter(|_| same == a)? {
            0 => Some(self.unsigned(a)),
            ones if ones.count_ones() == self.word_bits() => Some(self.unsigned(other)),
            _ => None,
        }
    }

    /// A carry less a borrow gets an atom if it is never −1, so that later bounds can use that.
    fn top_of_difference(&mut self, top: Value) -> Value {
        if top.lo != (-1).into() || top.hi != 1.into() {
            return top;
        }
        let narrow = self.narrowed(&top, &Dyadic::ZERO, &top.hi);
        if narrow.lo.is_negative() {
            top
        } else {
            self.atoms.between(Kind::Equal(Form::clone(&top.form)), &narrow.lo, &narrow.hi)
        }
    }

    /// From the meanings of the nodes before it. Where no rule applies, that is any word.
    pub fn meaning(&mut self, node: Node) -> Value {
        let word_bits = self.word_bits();
        match self.goal.circuit.ops[node] {
            Op::Input(at) => self.inputs.get(&at).cloned().unwrap_or_else(|| self.any(word_bits)),
            Op::Unknown => unreachable!("a goal that needs one is refused"),
            Op::Constant(word) => Value::constant(word),
            Op::Sum { .. } if self.uses.nodes.contains_key(&Op::Carry(node)) => self.sum_with_carry(node).0.remainder,
            Op::Sum { a, carry, .. }
                if carries_into_high_half(&self.goal.circuit, node).is_some_and(|(_, n)| n <= 2) =>
            {
                self.unsigned(a).plus(&self.unsigned(carry), 1).within(&Dyadic::ZERO, &Dyadic::ones(word_bits))
            }
            Op::Sum { a, b, carry, subtract } => {
                let sign = if subtract { -1 } else { 1 };
                let sum = self.meanings[a].plus(&self.meanings[b], sign).plus(&self.meanings[carry], sign);
                if subtract && carry != ZERO { self.top_of_difference(sum) } else { sum }
            }
            Op::Carry(sum) => {
                let (division, sign) = self.sum_with_carry(sum);
                division.quotient.times(sign)
            }
            Op::Not(carry) => Value::constant(1).plus(&self.meanings[carry], -1),
            // Which word it is matters only to the product that it cancels.
            Op::Product { bits, .. } if self.uses.quotients.contains(&node) => self.any(bits),
            Op::Product { a, b, bits: 64, high: false }
                if [a, b].iter().all(|&x| matches!(self.goal.circuit.ops[x], Op::Half { .. })) =>
            {
                self.product_of_halves(a, b)
            }
            Op::Half { a, high } => self.half(a, high),
            Op::Pair { low, high } => self.pair(low, high),
            op @ Op::Product { .. } => self.product_half(op),
            Op::And(a, b) => self.and(a, b),
            Op::Xor(a, b) => self.blend(a, b).unwrap_or_else(|| self.any(word_bits)),
            Op::ShiftLeft(a, bits)
                if self.uses.shifts.contains_key(&(a, word_bits - bits)) || self.meanings[a].has_two_values() =>
            {
                self.low_bits(a, word_bits - bits).times(Dyadic::two_to(bits))
            }
            Op::ShiftLeft(a, bits) => self.meanings[a].times(Dyadic::two_to(bits)),
            Op::ShiftRight { a, bits, signed } => self.shifted(a, bits, signed).quotient,
            Op::Select { when, then, otherwise } => match self.constant_word(when) {
                Some(1) => self.unsigned(then),
                Some(0) => self.unsigned(otherwise),
                _ => self.any(word_bits),
            },
        }
    }
}
