//! The methods whose terms are entries of a few affine tables: GLV, the regular windows and the signed comb.

use super::{Compiled, Evaluator};
use crate::Refusal;
use crate::limbs::bit_length;
use crate::model::{Few, Model, copies};
use crate::recode::interleaved::Interleaved;
use crate::recode::{Addends, Base, Recoding, SignedComb};
use alloc::{boxed::Box, vec::Vec};
use polyradix_engine::multiply::comb::{CHUNK, teeth};
use polyradix_engine::multiply::glv::Endomorphism;
use polyradix_engine::multiply::public::straus;
use polyradix_engine::signed::Factor;
use smallvec::SmallVec;

/// Such a method on one curve.
pub enum Tabular {
    /// Windows, with the endomorphism if they split a scalar, and the bits that regular ones cover.
    Windows(Interleaved, Option<Box<Endomorphism>>, usize),
    /// A signed comb.
    Comb(SignedComb),
}

/// Its tables, one after another, and the entries in each but perhaps the last.
pub struct Tables<M: Model> {
    entries: Few<M::Affine>,
    length: usize,
}

impl<M: Model> Tables<M> {
    /// The tables of a signed comb, and then P. `shift(p, n)` multiplies by the n-th power of the base, 2 or τ.
    #[inline(never)]
    pub(super) fn of_comb(m: &M, p: &M::Affine, comb: &SignedComb, shift: &dyn Fn(&mut M::Point, u32)) -> Self {
        let (count, width) = (comb.matrix.comb.tables as usize, comb.matrix.comb.width as usize);
        let (teeth, mut entries) = (teeth(m, p, comb.matrix, shift), Few::new());
        for table in 0..count {
            // The first entry has every lower tooth negative, and turning one adds twice that tooth.
            let (tooth, mut first) =
                (|r: usize| &teeth[r * count + table], m.lift(&teeth[(width - 1) * count + table]));
            (0..width - 1).for_each(|r| m.add_affine(&mut first, 0, &m.neg_affine(tooth(r))));
            let mut points = copies(&first, 1 << (width - 1));
            for r in 0..width - 1 {
                let (below, above) = points.split_at_mut(1 << r);
                let mut twice = m.scale_affine(tooth(r), Base::Two);
                m.cache(&mut twice);
                for (sum, point) in above.iter_mut().zip(below) {
                    *sum = *point;
                    m.add(sum, 0, &twice);
                }
            }
            points.chunks(CHUNK).for_each(|points| entries.extend_from_slice(&m.normalize(points)));
        }
        entries.push(*p);
        Self { entries, length: 1 << (width - 1) }
    }

    /// The first `count` tables, and then one of all the entries after them.
    pub(super) fn slices(&self, count: usize) -> SmallVec<[&[M::Affine]; 4]> {
        (0..=count).map(|table| &self.entries[table * self.length..]).collect()
    }
}

impl Tabular {
    #[inline(never)]
    fn addends(&self, k: &[u64]) -> Addends {
        match self {
            Self::Comb(comb) => comb.recode(k),
            Self::Windows(windows, endomorphism, bits) => {
                let k = &k[..bit_length(k).div_ceil(64)];
                let Some((map, bits)) =
                    endomorphism.as_ref().and_then(|map| Some((map, map.half_bits(bit_length(k))?)))
                else {
                    return windows.recode(&[(k, false)], *bits);
                };
                let halves = map.halves(Factor { limbs: k, bits: bit_length(k), negative: false });
                windows.recode(&halves.each_ref().map(|half| (&half.magnitude[..], half.negative)), bits)
            }
        }
    }

    #[inline(never)]
    fn describe(&self, k: &[u64]) -> Recoding {
        match self {
            Self::Comb(comb) => comb.describe(self.addends(k), None),
            Self::Windows(windows, ..) => windows.describe(self.addends(k), k),
        }
    }

    #[inline(never)]
    fn sum<M: Model>(&self, m: &M, tables: &Tables<M>, mut addends: Addends) -> M::Point {
        let last = match self {
            Self::Comb(comb) => comb.matrix.comb.tables as usize,
            Self::Windows(windows, ..) => windows.splits.into(),
        };
        straus(m, &tables.slices(last), &mut addends)
    }
}

impl<M: Model> Evaluator<M> for Tabular {
    type Table = Tables<M>;

    fn bytes(&self) -> usize {
        size_of::<M::Affine>()
            * match self {
                Self::Comb(comb) => SignedComb::entries(comb.matrix.comb) + 1 + usize::from(comb.is_regular),
                Self::Windows(windows, ..) => windows.entries(),
            }
    }

    fn prepare(&self, m: &M, p: &M::Affine) -> Tables<M> {
        let (mut tables, lacks_double) = match self {
            Self::Comb(comb) => (Tables::of_comb(m, p, comb, &|p, n| m.scale(p, Base::Two, n)), comb.is_regular),
            Self::Windows(windows, ..) => {
                let (mut entries, more) = (Few::from_slice(&[*p]), windows.odd_entries() - 1);
                if more > 0 {
                    m.odd_multiples_affine(p, more, windows.has_double(), &mut entries);
                }
                let length = more + 1 + usize::from(windows.has_double());
                (Tables { entries, length }, more == 0 && windows.has_double())
            }
        };
        if lacks_double {
            tables.entries.extend_from_slice(&m.normalize(&[m.scale_affine(p, Base::Two)]));
        }
        if let Self::Windows(_, Some(map), _) = self {
            let images: Vec<_> = tables.entries.iter().map(map.on(m)).collect();
            tables.entries.extend_from_slice(&images);
        }
        tables
    }

    fn mul(&self, m: &M, tables: &Tables<M>, k: &[u64]) -> Result<M::Point, Refusal> {
        Ok(self.sum(m, tables, self.addends(k)))
    }

    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        Ok(Compiled::Addends(Box::new(self.addends(k))))
    }

    fn run(&self, m: &M, tables: &Tables<M>, k: &Compiled) -> M::Point {
        let Compiled::Addends(addends) = k else { unreachable!("this evaluator compiles addends") };
        self.sum(m, tables, (**addends).clone())
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        Ok(self.describe(k))
    }
}
