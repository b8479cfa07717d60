//! The expansions that Yao's algorithm evaluates (Méloni and Hasan, section III).

use crate::greedy::Greedy;
use crate::{Axis, Base, Expansion, Product, Recoding, Refusal, naf};

/// Where the terms come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terms {
    /// The original algorithm: powers of 2 times odd digits below 2^width, by a sliding window.
    Window { width: u32, signed: bool },
    /// Powers of 2 times powers of 3.
    DoubleBase(Greedy),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Yao {
    pub terms: Terms,
    /// The axis whose multiples of P are stored: 0 for the powers of 2, and 1 for the other.
    pub stored: usize,
}

impl Yao {
    pub fn expand(&self, k: &[u64]) -> Result<Expansion, Refusal> {
        let chain = match self.terms {
            Terms::DoubleBase(greedy) => return greedy.recode(k),
            Terms::Window { width, signed: true } => naf::frac_wnaf(k, (1 << width) - 1),
            Terms::Window { width, signed: false } => naf::sliding_window(k, width),
        };
        let terms = chain.terms.iter().scan(0, |position, term| {
            *position += u32::from(term.scale[Base::Two]);
            Some(Product { negative: term.digit < 0, indices: [*position, term.digit.unsigned_abs() / 2] })
        });
        Ok(Expansion { axes: [Axis::Powers(Base::Two), Axis::Odd], terms: terms.collect() })
    }

    /// The expansion of k, for display.
    pub fn describe(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        Ok(Recoding::of_expansion(&self.expand(k)?, self.stored))
    }
}
