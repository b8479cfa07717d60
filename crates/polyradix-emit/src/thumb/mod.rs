//! The Thumb-2 back end: arithmetic modulo any odd prime, with no branch.

pub mod accumulator;
mod code;
mod columns;
mod frame;
mod listing;
mod registers;
mod reorder;
mod selection;
mod spill;
mod tuning;

use crate::backend::{A24, Assembly, Backend, FOLD, FieldRoutine, Modulus};
use crate::group::{negated_inverse, words};
use code::{Code, Home, LastOperand, VirtualRegister, is_immediate};
use columns::ColumnSum;
use num_bigint::BigUint;
use tuning::Tuning;

pub struct Thumb2;

struct ModulusWords {
    words: Vec<u32>,
    /// The same words, behind the last argument or as constants.
    values: Vec<VirtualRegister>,
}

impl ModulusWords {
    fn source(&self, i: usize) -> LastOperand {
        if is_immediate(self.words[i]) {
            LastOperand::Immediate(self.words[i])
        } else {
            LastOperand::Register(self.values[i])
        }
    }

    /// Whether 2p needs another word.
    fn is_full(&self) -> bool {
        self.words[self.words.len() - 1] >> 31 == 1
    }

    /// a + (p & mask).
    fn add_masked(&self, code: &mut Code, a: &[VirtualRegister], mask: VirtualRegister) -> Vec<VirtualRegister> {
        chain(code, ["adds", "adcs"], a, &|code, i| match self.words[i] {
            0 => LastOperand::Immediate(0),
            u32::MAX => LastOperand::Register(mask),
            word if (word + 1).is_power_of_two() => LastOperand::ShiftedRight(mask, word.leading_zeros()),
            _ => LastOperand::Register(code.binary("and", mask, self.source(i))),
        })
    }

    /// a − b modulo p, where a may have a `top` word.
    fn difference(
        &self,
        code: &mut Code,
        a: &[VirtualRegister],
        top: Option<VirtualRegister>,
        b: &dyn Fn(usize) -> LastOperand,
    ) -> Vec<VirtualRegister> {
        let difference = chain(code, ["subs", "sbcs"], a, &|_, i| b(i));
        let last = difference[a.len() - 1];
        let mask = match top {
            Some(top) => code.binary("sbc", top, LastOperand::Immediate(0)),
            None => code.binary("sbc", last, LastOperand::Register(last)),
        };
        self.add_masked(code, &difference, mask)
    }

    /// The sum over 2^(32n), modulo p.
    fn reduce(&self, mut sum: ColumnSum, p: &BigUint, strip: usize) -> Vec<VirtualRegister> {
        let n = self.words.len();
        // For p ≡ −1 a column is its own quotient, and adding that times p + 1 leaves the column to be dropped.
        let is_friendly = self.words[0] == u32::MAX;
        let multiple = words(&(p + u32::from(is_friendly)).into(), n);
        let (mut quotient, mut result) = (Vec::new(), Vec::new());
        // The word that the last quotient brought to 0. While it stays in a register, it spares the next a load of 0.
        let mut cancelled = None;
        for start in (0..n).step_by(strip) {
            let end = n.min(start + strip);
            for k in start..end + n {
                for i in (start..end.min(k)).filter(|i| k - i < n) {
                    let factor = match multiple[k - i] {
                        0 => continue,
                        1 => {
                            sum.add_shared(k, quotient[i]);
                            continue;
                        }
                        word if is_immediate(word) || word != self.words[k - i] => sum.code.constant(word),
                        _ => self.values[k - i],
                    };
                    sum.defer_product(k, [quotient[i], factor]);
                }
                if k >= end && end < n {
                    sum.add_deferred(k);
                    continue;
                }
                let word = sum.settle(k);
                if k >= n {
                    result.push(word);
                } else if is_friendly {
                    quotient.push(word);
                } else {
                    let inverse = sum.code.constant(negated_inverse(self.words[0]));
                    quotient.push(sum.code.binary("mul", word, LastOperand::Register(inverse)));
                    let addends: Vec<_> = [word].into_iter().chain(cancelled).collect();
                    let [low, high] = sum.code.multiply([quotient[k], self.values[0]], &addends);
                    sum.code.homes[low] = Home::Constant(0);
                    cancelled = Some(low);
                    sum.add(k + 1, high);
                }
            }
        }
        let top = self.is_full().then(|| sum.settle(2 * n));
        self.difference(sum.code, &result, top, &|i| self.source(i))
    }
}

/// One instruction for each word of a, joined by the carry flag.
fn chain(
    code: &mut Code,
    mnemonics: [&'static str; 2],
    a: &[VirtualRegister],
    b: &dyn Fn(&mut Code, usize) -> LastOperand,
) -> Vec<VirtualRegister> {
    let step = |i: usize| {
        let b = b(code, i);
        code.binary(mnemonics[i.min(1)], a[i], b)
    };
    (0..a.len()).map(step).collect()
}

fn product<'c>(
    code: &'c mut Code,
    a: &[VirtualRegister],
    b: Option<&[VirtualRegister]>,
    tuning: Tuning,
) -> ColumnSum<'c> {
    let n = a.len();
    let mut pairs: Vec<_> = (0..n * n).map(|i| (i / n, i % n)).filter(|(i, j)| b.is_some() || i < j).collect();
    pairs.sort_by_key(|&(i, j)| match i + j {
        column if column < tuning.bare => (i / tuning.strip, column, j),
        column => (i / tuning.strip, 2 * n + if tuning.by_columns { column } else { j }, i),
    });
    let (mut sum, mut begun) = (ColumnSum::new(code, 2 * n), vec![false; 2 * n]);
    for (i, j) in pairs {
        let is_bare = !std::mem::replace(&mut begun[i + j], true) && i + j < tuning.bare;
        sum.add_product(i + j, [a[i], b.unwrap_or(a)[j]], if is_bare { 0 } else { 2 });
    }
    if b.is_none() {
        sum.double();
        (0..n).for_each(|i| sum.defer_product(2 * i, [a[i]; 2]));
        if tuning.compresses {
            sum.compress(2 * n);
        }
    }
    sum
}

/// low + factor·high, modulo 2^255 − 19 and below twice that. The last word goes first, so that what it has from 2^255
/// up starts the row.
fn fold(code: &mut Code, low: &[VirtualRegister], high: &[VirtualRegister], factor: u32) -> Vec<VirtualRegister> {
    let (last, factor, fold) = (high.len() - 1, code.constant(factor), code.constant(FOLD));
    let [top, above] = code.multiply([high[last], factor], &Vec::from_iter(low.get(last).copied()));
    let shifted = code.binary("adds", top, LastOperand::Register(top));
    let excess = code.binary("adc", above, LastOperand::Register(above));
    let (mut carry, mut sum) = (code.binary("mul", excess, LastOperand::Register(fold)), Vec::new());
    for (i, &word) in high[..last].iter().enumerate() {
        let [word, next] =
            code.multiply([word, factor], &Vec::from_iter(low.get(i).copied().into_iter().chain([carry])));
        sum.push(word);
        carry = next;
    }
    sum.push(code.binary("add", carry, LastOperand::ShiftedRight(shifted, 1)));
    sum
}

fn write(routine: FieldRoutine, prime @ &Modulus { p, is_folded, .. }: &Modulus, tuning: Tuning) -> Code {
    let words = if routine == FieldRoutine::Half { prime.words() } else { prime.bound() };
    let (n, in_registers) = (words.len(), Thumb2.has_accumulator(words.len()));
    let mut whole = Code::new(if in_registers { accumulator::BASE..=accumulator::BASE } else { 4..=11 });
    let code = &mut whole;
    let (a, [second, last]) = match in_registers {
        true => ((0..n).map(|r| code.value(Home::Argument(r))).collect(), [accumulator::OPERAND, accumulator::MODULUS]),
        false => (code.array(1, n), [2, routine.operands() + 1]),
    };
    let b = (routine.operands() == 2).then(|| code.array(second, n));
    let values = match Thumb2.reads_modulus(prime) {
        true => code.array(last, n),
        false => words.iter().map(|&word| code.constant(word)).collect(),
    };
    let modulus = ModulusWords { words, values };
    let second = |i: usize| LastOperand::Register(b.as_ref().expect("there are two operands")[i]);
    let result = match routine {
        FieldRoutine::TimesA24 => fold(code, &[], &a, A24),
        FieldRoutine::Add if is_folded => fold(code, &a, b.as_deref().expect("there are two operands"), 1),
        FieldRoutine::Mul | FieldRoutine::Sqr if is_folded => {
            let mut sum = product(code, &a, b.as_deref(), tuning);
            let words: Vec<_> = (0..2 * n).map(|column| sum.settle(column)).collect();
            fold(code, &words[..n], &words[n..], 2 * FOLD)
        }
        FieldRoutine::Mul | FieldRoutine::Sqr => {
            modulus.reduce(product(code, &a, b.as_deref(), tuning), p, tuning.reduction_strip)
        }
        FieldRoutine::Add => {
            let sum = chain(code, ["adds", "adcs"], &a, &|_, i| second(i));
            let zero = code.value(Home::Constant(0));
            let top = modulus.is_full().then(|| code.binary("adc", zero, LastOperand::Immediate(0)));
            modulus.difference(code, &sum, top, &|i| modulus.source(i))
        }
        FieldRoutine::Sub => modulus.difference(code, &a, None, &second),
        FieldRoutine::Half => {
            let is_odd = code.unary("sbfx", a[0], ", #0, #1");
            let mut even = modulus.add_masked(code, &a, is_odd);
            even.iter_mut().rev().for_each(|word| *word = code.unary("rrxs", *word, ""));
            even
        }
    };
    if in_registers {
        code.finish(result)
    } else {
        code.store(&result)
    }
    whole
}

impl Backend for Thumb2 {
    fn routine(&self, routine: FieldRoutine, modulus: &Modulus) -> Assembly {
        tuning::cheapest(routine, modulus)
    }

    fn has_accumulator(&self, words: usize) -> bool {
        accumulator::WORDS.contains(&words)
    }

    fn selection(&self, words: usize) -> Option<Assembly> {
        words.is_multiple_of(2).then(|| selection::routine(words))
    }

    fn reads_modulus(&self, modulus: &Modulus) -> bool {
        let words = modulus.words();
        !modulus.is_folded && (words[0] != u32::MAX || !words.into_iter().all(is_immediate))
    }
}
