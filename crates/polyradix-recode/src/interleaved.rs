//! Windows over a table for P and, with an endomorphism, one for its image (Gallant, Lambert and Vanstone).

use crate::regular::Windows;
use crate::{Addend, Addends, Base, Exponents, Recoding, Summand, limbs};

/// The digits of each part of a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Digits {
    /// The fractional-window NAF with this largest digit.
    Naf(u32),
    /// An odd digit in each window of this width. The table ends with 2P.
    Regular(u32),
}

/// The methods `glv`, `regular` and `regular-glv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interleaved {
    pub digits: Digits,
    /// Whether k is split as a + bλ.
    pub splits: bool,
}

impl Interleaved {
    /// The odd multiples in each table, P among them.
    pub fn odd_entries(&self) -> usize {
        match self.digits {
            Digits::Naf(max) => max as usize / 2 + 1,
            Digits::Regular(width) => 1 << (width - 1),
        }
    }

    /// Whether each table ends with 2P.
    pub fn has_double(&self) -> bool {
        matches!(self.digits, Digits::Regular(_))
    }

    pub fn entries(&self) -> usize {
        (self.odd_entries() + usize::from(self.has_double())) << u32::from(self.splits)
    }

    /// The addends of a magnitude and a sign for each table. Regular windows cover at least `bits` bits.
    pub fn recode(&self, parts: &[(&[u64], bool)], bits: usize) -> Addends {
        let mut addends = Addends::default();
        for (table, &(k, negative)) in parts.iter().enumerate() {
            if let Digits::Regular(width) = self.digits {
                let (width, count) = (width as usize, Windows::count(bits.max(limbs::bit_length(k)), width as usize));
                addends.push_windows((&Windows::new(k, width, count), negative), [width, count], table);
            } else {
                addends.push_naf((k, negative), 0, table, self.odd_entries());
            }
        }
        addends
    }

    /// The addends of k as a sum.
    pub fn describe(&self, mut addends: Addends, k: &[u64]) -> Recoding {
        let term = |addend @ Addend { position, table, digit }: Addend| {
            let digit = if addend.index() == self.odd_entries() { 2 * digit.signum() } else { digit };
            Summand { lambda: table > 0, ..Summand::new(digit.into(), Exponents::power(Base::Two, position as u16)) }
        };
        let recoding = Recoding::of_terms(addends.descending().map(term).collect(), Default::default());
        Recoding { notation: recoding.sum(), value: limbs::to_big(k).into(), ..recoding }
    }
}
