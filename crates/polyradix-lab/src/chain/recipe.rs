//! A straight-line program for one scalar.

use super::Toolkit;
use super::table::TableStep;
use num_bigint::{BigInt, Sign};
use polyradix_engine::recode::{Base, Chain, Exponents};
use std::collections::{BTreeMap, BTreeSet};

/// One of the caller's operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecipeOp {
    Scale(Base),
    Negate,
    Add,
    Sub,
    DoubleAdd,
}

impl RecipeOp {
    /// Its name in emitted code.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scale(base) => ["double", "triple", "quintuple", "septuple"][base as usize],
            Self::Negate => "negate",
            Self::Add => "add",
            Self::Sub => "sub",
            Self::DoubleAdd => "double_add",
        }
    }
}

/// result ← operation(operands), `repeat` times. Register 0 is the running sum, and register c holds c·P.
#[derive(Clone, Debug)]
pub struct Instruction {
    pub result: u32,
    pub operation: RecipeOp,
    pub operands: Vec<u32>,
    pub repeat: u32,
}

/// A program for k·P.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub k: BigInt,
    pub instructions: Vec<Instruction>,
    /// The register that holds k·P at its end.
    pub result: u32,
    /// Its cost in M.
    pub cost: f64,
    /// Stored points other than P and the running sum.
    pub points: usize,
}

/// Writes instructions for a value that is `sign` times what `register` holds. Signs cost nothing until the end.
struct RecipeWriter<'a> {
    toolkit: &'a Toolkit,
    instructions: Vec<Instruction>,
    register: u32,
    sign: i32,
}

impl RecipeWriter<'_> {
    fn push(&mut self, result: u32, operation: RecipeOp, operands: &[u32]) {
        match self.instructions.last_mut() {
            Some(last)
                if (last.result, last.operation, &last.operands[..], operands)
                    == (result, operation, operands, &[result]) =>
            {
                last.repeat += 1;
            }
            _ => self.instructions.push(Instruction { result, operation, operands: operands.to_vec(), repeat: 1 }),
        }
        self.register = result;
    }

    fn start(&mut self, digit: i32) {
        (self.register, self.sign) = (digit.unsigned_abs(), digit.signum());
    }

    fn negate(&mut self, result: u32) {
        self.push(result, RecipeOp::Negate, &[self.register]);
        self.sign = -self.sign;
    }

    /// value ← scale·value + digit, in the register `result`.
    fn step(&mut self, result: u32, mut scale: Exponents, digit: i32) {
        let merged = digit != 0 && scale[Base::Two] > 0 && self.toolkit.merged().is_some();
        scale[Base::Two] -= u16::from(merged);
        for base in Base::ALL.into_iter().rev() {
            (0..scale[base]).for_each(|_| self.push(result, RecipeOp::Scale(base), &[self.register]));
        }
        if merged && digit.signum() != self.sign {
            self.negate(result);
        }
        let other = digit.unsigned_abs();
        match (digit.signum() * self.sign, self.sign) {
            (0, _) => {}
            (1, _) => {
                self.push(result, if merged { RecipeOp::DoubleAdd } else { RecipeOp::Add }, &[self.register, other])
            }
            (_, 1) => self.push(result, RecipeOp::Sub, &[self.register, other]),
            _ => {
                self.push(result, RecipeOp::Sub, &[other, self.register]);
                self.sign = 1;
            }
        }
    }

    fn settle(&mut self, result: u32) {
        if self.sign < 0 {
            self.negate(result);
        }
    }
}

impl Recipe {
    /// The program that builds what it needs of `table` and runs the chain for the magnitude of k.
    pub(super) fn new(k: &BigInt, table: &[TableStep], chain: &Chain, toolkit: &Toolkit) -> Self {
        let mut needed: BTreeSet<_> = chain.terms.iter().map(|term| term.digit.unsigned_abs()).collect();
        let mut table = table.to_vec();
        table.reverse();
        table.retain(|entry| {
            needed.contains(&entry.multiple) && {
                needed.extend([entry.from, entry.added].map(i32::unsigned_abs));
                true
            }
        });

        let mut writer = RecipeWriter { toolkit, instructions: Vec::new(), register: 1, sign: 1 };
        for entry in table.iter().rev() {
            writer.start(entry.from);
            writer.step(entry.multiple, entry.scale, entry.added);
            writer.settle(entry.multiple);
        }
        let sign = if k.sign() == Sign::Minus { -1 } else { 1 };
        let digits = chain.terms.iter().rev().map(|term| sign * term.digit);
        // Zero has no term, and is P − P.
        writer.start(digits.clone().next().unwrap_or(1));
        for (term, next) in chain.terms.iter().rev().zip(digits.skip(1).chain([0])) {
            writer.step(0, term.scale, next);
        }
        if chain.terms.is_empty() {
            writer.step(0, Exponents::default(), -1);
        }
        writer.settle(0);

        let prices = toolkit.prices();
        let price = |instruction: &Instruction| match instruction.operation {
            RecipeOp::Scale(base) => prices.scale[base as usize][0] * f64::from(instruction.repeat),
            RecipeOp::Negate => 0.0,
            RecipeOp::Add | RecipeOp::Sub => toolkit.add,
            RecipeOp::DoubleAdd => prices.double_add[0],
        };
        let cost = crate::rounded(writer.instructions.iter().map(price).fold(0.0, |sum, price| sum + price));
        let recipe = Self {
            k: k.clone(),
            instructions: writer.instructions,
            result: writer.register,
            cost,
            points: table.len(),
        };
        assert_eq!(recipe.run(|_, _| ()), *k, "a recipe computes its scalar");
        recipe
    }

    /// Runs it on integers, showing `added` each pair of multiples that an addition inside it adds.
    fn run(&self, mut added: impl FnMut(&BigInt, &BigInt)) -> BigInt {
        let mut registers = BTreeMap::from([(1, BigInt::from(1))]);
        for Instruction { result, operation, operands, repeat } in &self.instructions {
            let (a, b) = (&registers[&operands[0]], &registers[&operands[operands.len() - 1]]);
            let mut sum = |a: &BigInt, b: &BigInt| {
                added(a, b);
                a + b
            };
            let value = match operation {
                RecipeOp::Scale(base) => a * BigInt::from(base.value()).pow(*repeat),
                RecipeOp::Negate => a * (-1i32).pow(*repeat),
                RecipeOp::Add => sum(a, b),
                RecipeOp::Sub => sum(a, &-b),
                RecipeOp::DoubleAdd => {
                    let half = sum(a, b);
                    sum(&half, a)
                }
            };
            registers.insert(*result, value);
        }
        registers[&self.result].clone()
    }

    pub fn counts(&self) -> BTreeMap<RecipeOp, u32> {
        let mut counts = BTreeMap::new();
        self.instructions
            .iter()
            .for_each(|instruction| *counts.entry(instruction.operation).or_default() += instruction.repeat);
        counts
    }

    /// Which exceptional inputs its operations must handle, in lines of prose.
    pub fn exceptions(&self) -> Vec<String> {
        let (mut bits, mut always) = (self.k.bits(), false);
        self.run(|a, b| {
            bits = bits.max((a.magnitude() + b.magnitude()).bits());
            always |= a.magnitude() == b.magnitude() || a.bits() == 0;
        });
        let generic = if always {
            "Whatever P is, some addition here gets two equal or opposite points, and must handle them.".into()
        } else {
            format!(
                "If no prime below 2^{} divides the order of P, and P is not the identity, none of this occurs.",
                bits.max(3)
            )
        };
        let lines = [
            "Exceptional inputs. For P to be any point, every operation must handle the identity and points of small",
            "order, and every addition equal and opposite points. That includes checking an order and clearing a",
            "cofactor: where k*P is the identity, so is the result of some operation.",
        ];
        lines.map(String::from).into_iter().chain([generic]).collect()
    }
}
