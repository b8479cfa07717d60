//! Any recoding as people read it: a sum of terms, a line in its paper's notation, and a count of operations.

use super::{Base, Chain, Exponents};
use alloc::{format, string::String, vec::Vec};
use num_bigint::BigInt;

/// digit·powers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summand {
    /// The signed coefficient.
    pub digit: i64,
    /// The powers of the bases.
    pub powers: Exponents,
}

/// The point operations of a main loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operations {
    /// Multiplications by each base.
    pub scalings: [usize; 4],
    /// Additions and subtractions.
    pub additions: usize,
}

/// A recoding, for display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recoding {
    /// The terms, most significant first.
    pub terms: Vec<Summand>,
    /// The paper's notation.
    pub notation: String,
    /// What evaluating it takes, without the table.
    pub operations: Operations,
}

impl Recoding {
    /// A chain as a digit string, most significant first. A digit is followed by the base that multiplies the
    /// digits before it, in brackets unless it is 2; `order` is the order in which the recoder tries the bases.
    pub fn of_chain(chain: &Chain, order: &[Base]) -> Self {
        let (mut terms, mut digits) = (Vec::new(), Vec::new());
        let (mut powers, mut pending) = (Exponents::default(), 0);
        for term in &chain.terms {
            for &base in order {
                powers[base] += term.scale[base];
                for _ in 0..term.scale[base] {
                    let digit = core::mem::take(&mut pending);
                    digits.push(if base == Base::Two {
                        format!("{digit}")
                    } else {
                        format!("{digit}[{}]", base.value())
                    });
                }
            }
            terms.push(Summand { digit: term.digit.into(), powers });
            pending = term.digit;
        }
        digits.push(format!("{pending}"));
        terms.reverse();
        digits.reverse();
        let operations = Operations { scalings: powers.0.map(usize::from), additions: terms.len().saturating_sub(1) };
        Self { terms, notation: digits.join(" "), operations }
    }

    /// The integer that it stands for.
    pub fn value(&self) -> BigInt {
        self.terms.iter().map(|term| term.digit * term.powers.value()).sum()
    }

    /// The recoding of −k.
    pub fn negated(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.digit = -term.digit);
        self.notation = format!("-({})", self.notation);
        self
    }
}
