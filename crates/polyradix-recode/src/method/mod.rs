//! Methods as data: which recoder, evaluator, table and formulas a multiplication uses.

mod names;
mod optimal;
mod options;
mod parse;
mod print;

pub use crate::tau_recoder::{Order, TauRecoder};
pub use optimal::Optimal;
pub use print::joined;

use crate::Refusal;
use crate::db_chain::DoubleBaseChain;
use crate::interleaved::{Digits, Interleaved};
use crate::mbnaf::MultibaseNaf;
use crate::mbns::Mbns;
use crate::tau::Reduction;
use crate::yao::{Terms, Yao};
use crate::{Base, Chain, Comb, DigitSet, Recoding, SignedComb, limbs, naf, refuse};
use polyradix_formulas::Formulas;

/// A recoder that gives a chain, and its parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Recoder {
    /// Double-and-add.
    Binary,
    Naf,
    Wnaf(u32),
    /// The fractional-window NAF with this largest digit.
    FracWnaf(u32),
    Mbnaf(MultibaseNaf),
    /// The greedy double-base chain.
    DbChain(DoubleBaseChain),
    /// On-the-fly terms, kept until the last has come, so that additions can be mixed ones.
    Mbns(Mbns),
    /// The cheapest chain.
    Optimal(Optimal),
}

impl Recoder {
    /// The digits that its chains can hold.
    pub fn digits(&self) -> DigitSet<'_> {
        match self {
            Self::Binary | Self::Naf | Self::Mbns(_) => DigitSet::Odd(1),
            Self::Wnaf(w) => DigitSet::Odd((1 << (w - 1)) - 1),
            Self::FracWnaf(m) => DigitSet::Odd(*m),
            Self::Mbnaf(recoder) => recoder.digits(),
            Self::DbChain(DoubleBaseChain { digits, .. }) | Self::Optimal(Optimal { digits, .. }) => {
                DigitSet::of(digits)
            }
        }
    }

    /// Its bases, in the order in which it tries them.
    pub fn bases(&self) -> &[Base] {
        match self {
            Self::Mbnaf(recoder) => recoder.bases(),
            Self::DbChain(recoder) => &recoder.bases,
            Self::Mbns(recoder) => &recoder.bases,
            Self::Optimal(recoder) => &recoder.bases,
            _ => &[Base::Two],
        }
    }

    pub fn chain(&self, k: &[u64]) -> Result<Chain, Refusal> {
        match self {
            Self::DbChain(recoder) => recoder.recode(k),
            Self::Optimal(recoder) => recoder.recode(k),
            _ => Ok(self.sure_chain(k)),
        }
    }

    /// The same for a recoder that takes every scalar. Apart from the others, it builds no chain in its own frame.
    #[inline(never)]
    fn sure_chain(&self, k: &[u64]) -> Chain {
        match self {
            Self::Binary => naf::binary(k),
            Self::Naf => naf::frac_wnaf(k, 1),
            Self::Wnaf(w) => naf::frac_wnaf(k, (1 << (w - 1)) - 1),
            Self::FracWnaf(m) => naf::frac_wnaf(k, *m),
            Self::Mbnaf(recoder) => recoder.recode(k),
            Self::Mbns(recoder) => recoder.chain(k),
            Self::DbChain(_) | Self::Optimal(_) => unreachable!("these can refuse a scalar"),
        }
    }

    /// The chain for k, for display.
    pub fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        let chain = self.chain(k)?;
        // Two terms of a double-base chain can have the same powers, which no digit string can show.
        Ok(if matches!(self, Self::DbChain(_)) {
            Recoding::of_sum(&chain)
        } else {
            Recoding::of_chain(&chain, self.bases())
        })
    }
}

/// How a table is built and kept (Longa and Gebotys, section 7).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scheme {
    /// One inversion makes every entry affine: Scheme J.
    #[default]
    Affine,
    /// The same with 2P, which shortens the start of a chain: Extended Scheme J, E1 and IE1.
    Extended,
    /// No inversion, and 2P is kept: Schemes J2, E2 and IE2.
    Projective,
}

/// A chain recoder, with a table for its digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Horner {
    pub recoder: Recoder,
    /// How the table is kept.
    pub table: Scheme,
}

/// A method for Koblitz curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tau {
    pub recoder: TauRecoder,
    /// How the scalar is shortened first.
    pub reduction: Reduction,
}

/// A recoder with its evaluator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// A chain, from the left.
    Horner(Horner),
    /// On-the-fly terms, from the right.
    Mbns(Mbns),
    /// Yao's algorithm.
    Yao(Yao),
    Comb(Comb),
    /// The signed comb, and whether it is regular.
    SignedComb(Comb, bool),
    /// Windows that are regular, or on both halves of a scalar.
    Interleaved(Interleaved),
    Tau(Tau),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Method {
    pub algorithm: Algorithm,
    /// `None` leaves the choice to the caller.
    pub formulas: Option<Formulas>,
}

impl Method {
    /// `algorithm`, with the default formulas.
    pub const fn new(algorithm: Algorithm) -> Self {
        Self { algorithm, formulas: None }
    }

    /// The wNAF of width `w`, with an affine table.
    pub const fn wnaf(w: u32) -> Self {
        Self::new(Algorithm::Horner(Horner { recoder: Recoder::Wnaf(w), table: Scheme::Affine }))
    }

    /// The wNAF of width `w` on both halves of a scalar.
    pub const fn glv(w: u32) -> Self {
        Self::new(Algorithm::Interleaved(Interleaved { digits: Digits::Naf((1 << (w - 1)) - 1), splits: true }))
    }

    /// A τ-adic method, with partial reduction.
    pub const fn tau(recoder: TauRecoder) -> Self {
        Self::new(Algorithm::Tau(Tau { recoder, reduction: Reduction::Partial }))
    }

    /// The recoding of k for no curve in particular: a comb is sized to k, and τ has μ = −1 and no reduction.
    pub fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        match &self.algorithm {
            Algorithm::Horner(horner) => horner.recoder.recode(k),
            Algorithm::Mbns(mbns) => Ok(Recoding::of_stream(mbns, k)),
            Algorithm::Yao(yao) => yao.describe(k),
            Algorithm::Comb(comb) => Ok(Recoding::of_comb(&comb.over(limbs::bit_length(k)), k)),
            &Algorithm::SignedComb(comb, is_regular) => {
                let comb = SignedComb::new(comb, limbs::bit_length(k), is_regular);
                Ok(comb.describe(comb.recode(k), None))
            }
            Algorithm::Interleaved(windows) if windows.splits => refuse!("{self} depends on a curve; name one"),
            Algorithm::Interleaved(windows) => Ok(windows.describe(windows.recode(&[(k, false)], 0), k)),
            Algorithm::Tau(tau) => crate::tau_recoder::recode_unreduced(tau.recoder, k),
        }
    }

    /// Whether every scalar of one length takes the same point operations.
    pub fn is_regular(&self) -> bool {
        matches!(
            self.algorithm,
            Algorithm::SignedComb(_, true)
                | Algorithm::Interleaved(Interleaved { digits: Digits::Regular(_), .. })
                | Algorithm::Tau(Tau { recoder: TauRecoder::Regular(_), .. })
        )
    }

    /// Whether it uses an endomorphism, and so is right only in the subgroup of prime order.
    pub fn splits(&self) -> bool {
        matches!(self.algorithm, Algorithm::Interleaved(Interleaved { splits: true, .. }))
    }

    /// Whether its recoder takes milliseconds.
    pub fn is_search(&self) -> bool {
        match &self.algorithm {
            Algorithm::Horner(Horner { recoder: Recoder::DbChain(chain), .. }) => chain.bases.len() > 2,
            Algorithm::Horner(horner) => matches!(horner.recoder, Recoder::Optimal(_)),
            Algorithm::Yao(Yao { terms: Terms::DoubleBase(greedy), .. }) => greedy.depth > 2 || greedy.beam.is_some(),
            _ => false,
        }
    }

    /// Whether it multiplies by nothing but 2, 3 and 5, and adds affine points alone.
    pub fn suits_lanes(&self) -> bool {
        let suits = match &self.algorithm {
            Algorithm::Horner(Horner { recoder, table }) => {
                *table != Scheme::Projective && recoder.bases().iter().all(|&base| base <= Base::Five)
            }
            Algorithm::Comb(_) | Algorithm::SignedComb(..) | Algorithm::Interleaved(_) => true,
            Algorithm::Mbns(_) | Algorithm::Yao(_) | Algorithm::Tau(_) => false,
        };
        suits && matches!(self.formulas, None | Some(Formulas::Std))
    }
}
