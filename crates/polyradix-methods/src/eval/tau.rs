//! The τ-adic methods, for Koblitz curves.

use super::interleaved::Tables;
use super::{Compiled, Evaluator};
use crate::Refusal;
use crate::method::{Order, Tau, TauRecoder};
use crate::model::{Few, Frobenius};
use crate::recode::tau::{Link, Reducer, Reduction, RegularTau, Ring, TauExpansion};
use crate::recode::tau_recoder::RingRecoder;
use crate::recode::{Addends, Recoding, SignedComb};
use polyradix_engine::multiply::comb::CombTable;
use polyradix_engine::multiply::public::interleave;
use polyradix_engine::multiply::tau::{along, buckets, signed, walk_comb};

/// A τ-adic method on one curve, with scalars reduced to `R` limbs a part.
pub struct TauEvaluator<const R: usize> {
    ring: Ring,
    reducer: Reducer<R>,
    reduction: Reduction,
    recoder: RingRecoder,
    /// What takes the place of the window NAF in `regular-tau`.
    regular: Option<RegularTau<R>>,
}

/// What a τ-adic method computes from a point.
pub enum TauTable<M: Frobenius> {
    /// α_u·P for each positive digit u; P alone for the buckets.
    Digits(Few<M::Affine>),
    /// The τ-comb's table.
    Comb(CombTable<M>),
    /// Those of the signed τ-comb.
    Signed(Tables<M>),
}

impl<const R: usize> TauEvaluator<R> {
    /// `method` on the curve with this ring over GF(2^degree).
    pub fn new(method: &Tau, ring: Ring, degree: u32) -> Self {
        let recoder = RingRecoder::new(method.recoder, ring, degree as usize);
        let regular = if let TauRecoder::Regular(width) = method.recoder {
            Some(RegularTau::new(ring, degree, width))
        } else {
            None
        };
        Self { ring, reducer: Reducer::new(ring, degree), reduction: method.reduction, recoder, regular }
    }
}

impl<M: Frobenius, const R: usize> Evaluator<M> for TauEvaluator<R> {
    type Table = TauTable<M>;

    fn bytes(&self) -> usize {
        let entries = match &self.recoder {
            RingRecoder::Window(naf, Order::Horner) => naf.links().len() + 1,
            RingRecoder::Window(_, Order::Buckets) => 1,
            RingRecoder::Comb(_, matrix) => matrix.comb.entries(),
            RingRecoder::SignedComb(comb, ..) => SignedComb::entries(comb.matrix.comb) + 1,
        };
        entries.saturating_mul(size_of::<M::Affine>())
    }

    fn prepare(&self, m: &M, p: &M::Affine) -> TauTable<M> {
        match &self.recoder {
            RingRecoder::Window(naf, Order::Horner) => TauTable::Digits(digit_table(m, p, naf.links())),
            RingRecoder::Window(_, Order::Buckets) => TauTable::Digits(Few::from_slice(&[*p])),
            RingRecoder::Comb(_, matrix) => TauTable::Comb(CombTable::new(m, p, *matrix, |p, n| m.frobenius(p, n))),
            RingRecoder::SignedComb(comb, ..) => {
                TauTable::Signed(Tables::of_comb(m, p, comb, &|p, n| m.frobenius(p, n)))
            }
        }
    }

    #[inline(never)]
    fn mul(&self, m: &M, table: &TauTable<M>, k: &[u64]) -> Result<M::Point, Refusal> {
        if let (Some(regular), TauTable::Digits(table)) = (&self.regular, table) {
            return Ok(horner(m, table, &regular.expansion(k)));
        }
        let x = self.reducer.reduce(k, self.reduction);
        Ok(match (&self.recoder, table) {
            (RingRecoder::Window(naf, Order::Horner), TauTable::Digits(table)) => horner(m, table, &naf.recode(x)),
            (RingRecoder::Window(naf, Order::Buckets), TauTable::Digits(p)) => {
                buckets(m, p[0], &naf.recode(x), naf.links())
            }
            (RingRecoder::Comb(unsigned, _), TauTable::Comb(table)) => walk_comb(m, table, &unsigned.recode(x)),
            (RingRecoder::SignedComb(comb, tnaf, degree), TauTable::Signed(tables)) => {
                let tables = tables.slices(comb.matrix.comb.tables as usize);
                over_tau(m, &tables, &mut comb.recode_element(tnaf, *degree, x))
            }
            _ => unreachable!("a table is used by the evaluator that built it"),
        })
    }

    fn run(&self, m: &M, table: &TauTable<M>, k: &Compiled) -> M::Point {
        match (k, table) {
            (Compiled::Addends(addends), TauTable::Digits(table)) => over_tau(m, &[table], &mut addends.clone()),
            (Compiled::Plain(k), _) => self.mul(m, table, k).expect("every scalar has τ-adic digits"),
            _ => unreachable!("a scalar is run by the evaluator that compiled it"),
        }
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        let integer = |x| self.reducer.integer(&x).expect("the Koblitz curves over the five fields are cyclic");
        if let (Some(regular), RingRecoder::Window(naf, _)) = (&self.regular, &self.recoder) {
            let expansion = regular.expansion(k);
            return Ok(Recoding::of_tau(&expansion, integer(naf.value(&expansion))));
        }
        Ok(self.recoder.describe(self.ring, self.reducer.reduce(k, self.reduction), &integer))
    }
}

#[inline(never)]
fn over_tau<M: Frobenius>(m: &M, tables: &[&[M::Affine]], addends: &mut Addends) -> M::Point {
    interleave(m, tables, addends, |p, n| m.frobenius(p, n), |p, n, q| m.frobenius_add(p, n, q))
}

/// α_u·P for u = 1, 3, …, with one addition each.
#[inline(never)]
fn digit_table<M: Frobenius>(m: &M, p: &M::Affine, links: &[Link]) -> Few<M::Affine> {
    let mut points = Few::from_elem(m.lift(p), links.len() + 1);
    for link in links {
        let mut point = along(m, &points[link.parent.unsigned_abs() as usize / 2], link);
        m.add_affine(&mut point, 0, &signed(m, p, link.unit));
        points[link.digit / 2] = point;
    }
    let mut table = m.normalize(&points[1..]);
    table.insert(0, *p);
    table
}

/// Left to right: τ acts on the running sum, at 3S.
#[inline(never)]
fn horner<M: Frobenius>(m: &M, table: &[M::Affine], expansion: &TauExpansion) -> M::Point {
    let entry = |digit: i16| signed(m, &table[usize::from(digit.unsigned_abs()) / 2], digit.into());
    let Some((&(mut above, top), rest)) = expansion.split_last() else { return m.identity() };
    let mut sum = m.lift(&entry(top));
    for &(position, digit) in rest.iter().rev() {
        m.frobenius_add(&mut sum, (above - position).into(), &entry(digit));
        above = position;
    }
    m.frobenius(&mut sum, above.into());
    sum
}
