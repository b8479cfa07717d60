//! Methods as data: which recoder, table and formulas a multiplication uses.

mod options;
mod spec;

use crate::eval::Scheme;
use crate::model::Formulas;
use crate::recode::mbnaf::MultibaseNaf;
use crate::recode::{Base, Chain, DigitSet, Recoding, naf};

/// A recoder and its parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Recoder {
    /// Double-and-add.
    Binary,
    /// The non-adjacent form.
    Naf,
    /// The NAF of this width.
    Wnaf(u32),
    /// The fractional-window NAF with this largest digit.
    FracWnaf(u32),
    /// The multibase NAF.
    Mbnaf(MultibaseNaf),
}

impl Recoder {
    /// The chain for k.
    pub fn chain(&self, k: &[u64]) -> Chain {
        match self {
            Self::Binary => naf::binary(k),
            Self::Naf => naf::frac_wnaf(k, 1),
            Self::Wnaf(w) => naf::frac_wnaf(k, (1 << (w - 1)) - 1),
            Self::FracWnaf(m) => naf::frac_wnaf(k, *m),
            Self::Mbnaf(recoder) => recoder.recode(k),
        }
    }
}

/// A way to multiply.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Method {
    /// The recoder.
    pub recoder: Recoder,
    /// How its table is kept.
    pub table: Scheme,
    /// `None` leaves the choice to the caller.
    pub formulas: Option<Formulas>,
}

impl Method {
    /// `recoder`, with the default table and formulas.
    pub const fn new(recoder: Recoder) -> Self {
        Self { recoder, table: Scheme::Affine, formulas: None }
    }

    /// The recoding of k.
    pub fn recode(&self, k: &[u64]) -> Recoding {
        let order = match &self.recoder {
            Recoder::Mbnaf(recoder) => recoder.bases(),
            _ => &Base::ALL,
        };
        Recoding::of_chain(&self.recoder.chain(k), order)
    }

    /// Whether it multiplies by nothing but 2 and 3, and adds affine points alone.
    pub fn suits_lanes(&self) -> bool {
        let large_base = matches!(&self.recoder, Recoder::Mbnaf(r) if r.bases().iter().any(|&b| b > Base::Three));
        !large_base && self.table != Scheme::Projective && matches!(self.formulas, None | Some(Formulas::Std))
    }

    /// The digits that its chains can hold.
    pub fn digits(&self) -> DigitSet<'_> {
        match &self.recoder {
            Recoder::Binary | Recoder::Naf => DigitSet::Odd(1),
            Recoder::Wnaf(w) => DigitSet::Odd((1 << (w - 1)) - 1),
            Recoder::FracWnaf(m) => DigitSet::Odd(*m),
            Recoder::Mbnaf(recoder) => recoder.digits(),
        }
    }
}
