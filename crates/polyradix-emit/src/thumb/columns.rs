//! A long sum, kept as the words that each column has yet to add up.
//!
//! UMAAL adds two words to a product and cannot overflow, so products may come in any order and need no carry flag.

use super::code::{Code, LastOperand, VirtualRegister};

#[derive(Clone, Default)]
struct Column {
    /// Words that nothing else reads, which UMAAL may overwrite.
    own: Vec<VirtualRegister>,
    shared: Vec<VirtualRegister>,
    /// Products that wait until the column is settled.
    products: Vec<[VirtualRegister; 2]>,
}

impl Column {
    fn len(&self) -> usize {
        self.own.len() + self.shared.len()
    }

    fn pop_to_overwrite(&mut self) -> Option<VirtualRegister> {
        self.own.pop().or_else(|| self.shared.pop())
    }

    fn pop_to_read(&mut self) -> VirtualRegister {
        self.shared.pop().or_else(|| self.own.pop()).expect("the column has a word")
    }
}

pub struct ColumnSum<'c> {
    pub code: &'c mut Code,
    columns: Vec<Column>,
    /// Whether the flag holds a carry out of the column that was last settled.
    carries: bool,
}

impl<'c> ColumnSum<'c> {
    /// 0, with room for the columns up to `top`.
    pub fn new(code: &'c mut Code, top: usize) -> Self {
        Self { code, columns: vec![Column::default(); top + 2], carries: false }
    }

    pub fn add(&mut self, column: usize, word: VirtualRegister) {
        self.columns[column].own.push(word);
    }

    /// Adds a word that is needed again.
    pub fn add_shared(&mut self, column: usize, word: VirtualRegister) {
        self.columns[column].shared.push(word);
    }

    /// Adds a product, and lets it take in up to `addends` words of its column.
    pub fn add_product(&mut self, column: usize, factors: [VirtualRegister; 2], addends: usize) {
        let addends: Vec<_> = (0..addends).map_while(|_| self.columns[column].pop_to_overwrite()).collect();
        let [low, high] = self.code.multiply(factors, &addends);
        self.add(column, low);
        self.add(column + 1, high);
    }

    pub fn defer_product(&mut self, column: usize, factors: [VirtualRegister; 2]) {
        self.columns[column].products.push(factors);
    }

    pub fn add_deferred(&mut self, column: usize) {
        for factors in std::mem::take(&mut self.columns[column].products) {
            self.add_product(column, factors, 2);
        }
    }

    pub fn double(&mut self) {
        for column in &mut self.columns {
            column.shared = [std::mem::take(&mut column.own), std::mem::take(&mut column.shared)].concat().repeat(2);
        }
    }

    fn add_with_flag(&mut self, column: usize, second: LastOperand) {
        let first = self.columns[column].pop_to_read();
        let sum = self.code.binary(if self.carries { "adcs" } else { "adds" }, first, second);
        self.add(column, sum);
        self.carries = true;
    }

    /// Takes a column out as one word. Columns are settled in ascending order, since the flag passes between them.
    pub fn settle(&mut self, column: usize) -> VirtualRegister {
        if self.columns[column].len() == 0 && self.columns[column].products.is_empty() {
            let zero = self.code.constant(0);
            self.add_shared(column, zero);
        }
        // A product takes one word away, a product with 1 two, and the flag's addition one.
        let left = self.columns[column].len().saturating_sub(self.columns[column].products.len());
        let adds_pair = left >= 2 && left.is_multiple_of(2);
        if adds_pair {
            let second = self.columns[column].pop_to_read();
            self.add_with_flag(column, LastOperand::Register(second));
        }
        self.add_deferred(column);
        while self.columns[column].len() > 1 {
            let factors = [self.columns[column].pop_to_read(), self.code.constant(1)];
            self.add_product(column, factors, 2);
        }
        if self.carries && !adds_pair {
            self.add_with_flag(column, LastOperand::Immediate(0));
        }
        self.columns[column].pop_to_read()
    }

    /// Brings each column to one word, for a sum that is known to fit in `length` of them.
    pub fn compress(&mut self, length: usize) {
        for column in 0..length {
            let word = self.settle(column);
            self.add(column, word);
        }
        (self.carries, self.columns[length]) = (false, Column::default());
    }
}
