//! Interleaved window NAFs, which share their doublings (Straus; Möller).

use super::Signed;
use crate::model::{Few, Model};
use crate::recode::{Base, naf};
use smallvec::SmallVec;

/// P, 3P, 5P, ….
pub struct Multiples<M: Model>(Few<M::Affine>);

impl<M: Model> Multiples<M> {
    /// The odd multiples up to `max`.
    #[inline(always)]
    pub fn new(m: &M, p: &M::Affine, max: u32) -> Self {
        let mut table = Few::from_slice(&[*p]);
        if max > 1 {
            m.odd_multiples_affine(p, max as usize / 2, false, &mut table);
        }
        Self(table)
    }

    /// The multiples of the image of P under an endomorphism.
    pub fn mapped(&self, map: impl Fn(&M::Affine) -> M::Affine) -> Self {
        Self(self.0.iter().map(map).collect())
    }
}

enum Source<'t, M: Model> {
    Own(Multiples<M>),
    Shared(&'t Multiples<M>),
}

/// One product, as the digits that have still to be added.
pub struct Summand<'t, M: Model> {
    table: Source<'t, M>,
    /// Positions and digits, ascending.
    digits: SmallVec<[(u16, i16); 64]>,
}

#[inline(never)]
fn recode(k: &Signed, entries: usize) -> SmallVec<[(u16, i16); 64]> {
    let (chain, mut position) = (naf::frac_wnaf(&k.limbs, 2 * entries as u32 - 1), 0);
    let place = |term: &crate::recode::Term| {
        position += term.scale[Base::Two];
        (position, if k.negative { -term.digit } else { term.digit } as i16)
    };
    chain.terms.iter().map(place).collect()
}

impl<'t, M: Model> Summand<'t, M> {
    #[inline(always)]
    pub fn owning(table: Multiples<M>, k: &Signed) -> Self {
        Self { digits: recode(k, table.0.len()), table: Source::Own(table) }
    }

    pub fn borrowing(table: &'t Multiples<M>, k: &Signed) -> Self {
        Self { digits: recode(k, table.0.len()), table: Source::Shared(table) }
    }

    #[inline(always)]
    fn entry(&self, m: &M, digit: i16) -> M::Affine {
        let (Source::Own(table) | &Source::Shared(table)) = &self.table;
        let p = &table.0[usize::from(digit.unsigned_abs()) / 2];
        if digit < 0 { m.neg_affine(p) } else { *p }
    }
}

/// The sum of the summands, which it uses up.
#[inline(never)]
pub fn straus<M: Model>(m: &M, summands: &mut [Summand<M>]) -> M::Point {
    let (mut sum, mut above) = (None, 0);
    while let Some(position) = summands.iter().filter_map(|summand| Some(summand.digits.last()?.0)).max() {
        for summand in &mut *summands {
            let Some(&(_, digit)) = summand.digits.last().filter(|last| last.0 == position) else { continue };
            summand.digits.pop();
            let entry = summand.entry(m, digit);
            match &mut sum {
                None => sum = Some(m.lift(&entry)),
                Some(sum) => m.add_affine(sum, (above - position).into(), &entry),
            }
            above = position;
        }
    }
    let sum = sum.get_or_insert_with(|| m.identity());
    m.scale(sum, Base::Two, above.into());
    *sum
}
