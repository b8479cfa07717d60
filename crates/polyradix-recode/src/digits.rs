//! The digits of a chain, which decide its table.

use alloc::{borrow::Cow, vec::Vec};

/// The magnitudes that a recoder's digits can take. 1 is always among them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DigitSet<'a> {
    /// 1, 3, …, up to this odd number.
    Odd(u32),
    /// These, ascending from 1.
    List(Cow<'a, [u32]>),
}

impl<'a> DigitSet<'a> {
    /// The set of `list`, which ascends from 1.
    pub fn of(list: &'a [u32]) -> Self {
        let all_odd = list.iter().zip((1..).step_by(2)).all(|(&c, odd)| c == odd);
        if all_odd { Self::Odd(2 * list.len() as u32 - 1) } else { Self::List(list.into()) }
    }

    /// The magnitudes, ascending from 1.
    pub fn to_vec(&self) -> Vec<u32> {
        match self {
            Self::Odd(max) => (1..=*max).step_by(2).collect(),
            Self::List(list) => list.to_vec(),
        }
    }

    /// How many multiples a table stores beside P.
    pub fn stored(&self) -> usize {
        match self {
            Self::Odd(max) => *max as usize / 2,
            Self::List(list) => list.len() - 1,
        }
    }
}
