//! The RV32IM back end. The core has no flags, so a carry is a comparison, and a sum of words needs no fixed order.

mod allocate;

use crate::backend::{A24, Assembly, Backend, FOLD, FieldRoutine, Modulus, SignedPower};
use crate::group::{negated_inverse, words};
use allocate::{Code, Value, ZERO};
use num_bigint::{BigInt, Sign};

pub struct Rv32im;

/// Words, the least significant first, and what is carried out of them.
struct Carried {
    words: Vec<Value>,
    carry: Value,
}

impl Code {
    /// Adds a term to `sum`, and its carry to `carries`.
    fn accumulate(&mut self, [sum, carries]: [Value; 2], term: Value) -> [Value; 2] {
        let next = self.add(sum, term);
        let carry = if sum == ZERO || term == ZERO { ZERO } else { self.binary("sltu", next, term) };
        [next, self.add(carries, carry)]
    }

    /// Subtracts a term from `sum`, and returns the borrow too.
    fn deduct(&mut self, sum: Value, term: Value) -> [Value; 2] {
        if term == ZERO { [sum, ZERO] } else { [self.binary("sub", sum, term), self.binary("sltu", sum, term)] }
    }

    /// The low and high words of a·b.
    fn multiply(&mut self, a: Value, b: Value) -> [Value; 2] {
        if a == ZERO || b == ZERO {
            return [ZERO; 2];
        }
        // The manual advises this order, which a core may fuse.
        let high = self.binary("mulhu", a, b);
        [self.binary("mul", a, b), high]
    }

    /// sum += a·factor + carry, on as many words as a has. Returns the next word.
    fn add_row(&mut self, sum: &mut [Value], a: &[Value], factor: Value, mut carry: Value) -> Value {
        for (word, &a) in sum.iter_mut().zip(a) {
            let product = self.multiply(a, factor);
            let partial = self.accumulate(product, *word);
            [*word, carry] = self.accumulate(partial, carry);
        }
        carry
    }

    fn sum(&mut self, a: &[Value], b: &[Value]) -> Carried {
        let mut sum = Carried { words: a.to_vec(), carry: ZERO };
        for (word, &b) in sum.words.iter_mut().zip(b) {
            let partial = self.accumulate([*word, ZERO], b);
            [*word, sum.carry] = self.accumulate(partial, sum.carry);
        }
        sum
    }

    fn difference(&mut self, a: &[Value], b: &[Value]) -> Carried {
        let mut difference = Carried { words: Vec::new(), carry: ZERO };
        for (&a, &b) in a.iter().zip(b) {
            let [partial, first] = self.deduct(a, b);
            let [word, second] = self.deduct(partial, difference.carry);
            difference.carry = self.add(first, second);
            difference.words.push(word);
        }
        difference
    }

    fn constants(&mut self, words: &[u32]) -> Vec<Value> {
        words.iter().map(|&word| self.constant(word)).collect()
    }

    /// a + bit·p.
    fn add_modulus_if(&mut self, a: &[Value], p: &[u32], bit: Value) -> Carried {
        let mask = self.binary("sub", ZERO, bit);
        let masked = |&word: &u32| match word {
            0 => ZERO,
            1 => bit,
            u32::MAX => mask,
            _ => {
                let word = self.constant(word);
                self.binary("and", mask, word)
            }
        };
        let terms: Vec<_> = p.iter().map(masked).collect();
        self.sum(a, &terms)
    }

    /// An integer below twice the bound, modulo that. It reaches the bound just when adding its negative carries.
    fn reduce_once(&mut self, x: Carried, modulus: &Modulus) -> Vec<Value> {
        let negated = self.constants(&words(&-BigInt::from_slice(Sign::Plus, &modulus.bound()), x.words.len()));
        let less = self.sum(&x.words, &negated);
        let is_large = self.add(less.carry, x.carry);
        let mask = self.binary("sub", ZERO, is_large);
        let select = |(word, less): (Value, Value)| {
            let change = self.binary("xor", word, less);
            let change = self.binary("and", change, mask);
            self.binary("xor", word, change)
        };
        x.words.into_iter().zip(less.words).map(select).collect()
    }

    fn product(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        let mut product = vec![ZERO; 2 * a.len()];
        for (i, &factor) in b.iter().enumerate() {
            product[i + a.len()] = self.add_row(&mut product[i..], a, factor, ZERO);
        }
        product
    }

    fn square(&mut self, a: &[Value]) -> Vec<Value> {
        let mut square = vec![ZERO; 2 * a.len()];
        for (i, &factor) in a.iter().enumerate() {
            square[i + a.len()] = self.add_row(&mut square[2 * i + 1..], &a[i + 1..], factor, ZERO);
        }
        let mut carry = ZERO;
        for (pair, &a) in square.chunks_mut(2).zip(a) {
            for (word, diagonal) in pair.iter_mut().zip(self.multiply(a, a)) {
                let doubled = self.accumulate([*word, ZERO], *word);
                let partial = self.accumulate(doubled, diagonal);
                [*word, carry] = self.accumulate(partial, carry);
            }
        }
        square
    }

    /// Montgomery's reduction by columns. The carry has a sign, once a quotient has been subtracted.
    fn reduce_sparsely(&mut self, mut product: Vec<Value>, terms: &[SignedPower]) -> Carried {
        let (n, mut carry, mut is_signed) = (product.len() / 2, ZERO, false);
        for k in 0..2 * n {
            let sign = if is_signed { self.unary("srai", carry, 31) } else { ZERO };
            let mut column = self.accumulate([product[k], sign], carry);
            for term in terms.iter().filter(|term| term.word <= k && k - term.word < n) {
                let quotient = product[k - term.word];
                is_signed |= term.is_negative;
                column = if term.is_negative {
                    let [word, borrow] = self.deduct(column[0], quotient);
                    [word, self.binary("sub", column[1], borrow)]
                } else {
                    self.accumulate(column, quotient)
                };
            }
            [product[k], carry] = column;
        }
        Carried { words: product.split_off(n), carry }
    }

    fn reduce_by_rows(&mut self, mut product: Vec<Value>, p: &[u32]) -> Carried {
        let (inverse, p) = (self.constant(negated_inverse(p[0])), self.constants(p));
        let (n, mut carry) = (p.len(), ZERO);
        for i in 0..n {
            let quotient = self.binary("mul", product[i], inverse);
            let above = self.add_row(&mut product[i..], &p, quotient, ZERO);
            let partial = self.accumulate([product[i + n], ZERO], above);
            [product[i + n], carry] = self.accumulate(partial, carry);
        }
        Carried { words: product.split_off(n), carry }
    }

    /// low + factor·high, below 2p. The last word goes first, so that what it has from 2^255 up starts the row.
    fn fold(&mut self, mut low: Vec<Value>, high: &[Value], factor: u32) -> Vec<Value> {
        let (last, factor, fold) = (low.len() - 1, self.constant(factor), self.constant(FOLD));
        let above = self.add_row(&mut low[last..], &high[last..], factor, ZERO);
        let (twice, bit) = (self.unary("slli", above, 1), self.unary("srli", low[last], 31));
        let (excess, shifted) = (self.add(twice, bit), self.unary("slli", low[last], 1));
        let (folded, top) = (self.binary("mul", excess, fold), self.unary("srli", shifted, 1));
        let carry = self.add_row(&mut low[..last], high, factor, folded);
        low[last] = self.add(top, carry);
        low
    }

    fn reduce(&mut self, mut product: Vec<Value>, modulus: &Modulus) -> Vec<Value> {
        if modulus.is_folded {
            let high = product.split_off(product.len() / 2);
            return self.fold(product, &high, 2 * FOLD);
        }
        let unreduced = match modulus.sparse_successor() {
            Some(terms) => self.reduce_sparsely(product, &terms),
            None => self.reduce_by_rows(product, &modulus.words()),
        };
        self.reduce_once(unreduced, modulus)
    }

    fn half(&mut self, a: &[Value], p: &[u32]) -> Vec<Value> {
        let is_odd = self.unary("andi", a[0], 1);
        let Carried { mut words, carry } = self.add_modulus_if(a, p, is_odd);
        words.push(carry);
        let halve = |pair: &[Value]| {
            let (low, high) = (self.unary("srli", pair[0], 1), self.unary("slli", pair[1], 31));
            self.add(low, high)
        };
        words.windows(2).map(halve).collect()
    }
}

impl Backend for Rv32im {
    fn routine(&self, routine: FieldRoutine, modulus: &Modulus) -> Assembly {
        let (mut code, p) = (Code::new(), modulus.words());
        let (a, b) = (code.array(1, p.len()), code.array(2, p.len()));
        let result = match routine {
            FieldRoutine::Add => {
                let sum = code.sum(&a, &b);
                code.reduce_once(sum, modulus)
            }
            FieldRoutine::Sub => {
                let difference = code.difference(&a, &b);
                code.add_modulus_if(&difference.words, &modulus.bound(), difference.carry).words
            }
            FieldRoutine::Half => code.half(&a, &p),
            FieldRoutine::TimesA24 => code.fold(vec![ZERO; p.len()], &a, A24),
            FieldRoutine::Mul | FieldRoutine::Sqr => {
                let product = if routine == FieldRoutine::Mul { code.product(&a, &b) } else { code.square(&a) };
                code.reduce(product, modulus)
            }
        };
        code.assemble(&result)
    }

    fn reads_modulus(&self, _: &Modulus) -> bool {
        false
    }
}
