//! Left-to-right evaluation of a chain.

use super::table::{Entry, Table};
use super::{Compiled, Evaluator};
use crate::Refusal;
use crate::method::Horner;
use crate::model::Model;
use crate::recode::{Base, Exponents, Recoding, Term};

impl<M: Model> Evaluator<M> for Horner {
    type Table = Table<M>;

    fn bytes(&self) -> usize {
        Table::<M>::bytes(&self.recoder.digits(), self.table)
    }

    fn prepare(&self, m: &M, p: &M::Affine) -> Table<M> {
        Table::new(m, p, &self.recoder.digits(), self.table)
    }

    fn mul(&self, m: &M, table: &Table<M>, k: &[u64]) -> Result<M::Point, Refusal> {
        self.recoder.chain(k).as_ref().map(|chain| horner(m, table, &chain.terms)).map_err(Clone::clone)
    }

    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        Ok(Compiled::Chain(self.recoder.chain(k)?.into()))
    }

    fn run(&self, m: &M, table: &Table<M>, k: &Compiled) -> M::Point {
        let Compiled::Chain(chain) = k else { unreachable!("this evaluator compiles chains") };
        horner(m, table, &chain.terms)
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        self.recoder.recode(k)
    }
}

/// The chain of `terms` times the table's point.
#[inline(never)]
pub fn horner<M: Model>(m: &M, table: &Table<M>, terms: &[Term]) -> M::Point {
    let Some((top, rest)) = terms.split_last() else { return m.identity() };
    let (mut sum, mut scale) = start(m, table, *top);
    for term in rest.iter().rev() {
        // Doublings come last, so that the last one can merge with the addition.
        scale_odd(m, &mut sum, scale, scale[Base::Two] == 0);
        table.add(m, &mut sum, scale[Base::Two].into(), term.digit);
        scale = term.scale;
    }
    scale_odd(m, &mut sum, scale, false);
    m.scale(&mut sum, Base::Two, scale[Base::Two].into());
    sum
}

#[inline(always)]
fn scale_odd<M: Model>(m: &M, p: &mut M::Point, mut scale: Exponents, addition_is_next: bool) {
    let odd = [Base::Seven, Base::Five, Base::Three];
    let last = odd.into_iter().rfind(|&base| addition_is_next && scale[base] > 0).inspect(|&base| scale[base] -= 1);
    for base in odd {
        if scale[base] > 0 {
            m.scale(p, base, scale[base].into());
        }
    }
    if let Some(base) = last {
        m.scale_for_addition(p, base);
    }
}

/// The top term, from the largest stored multiple on its way and a Z = 1 formula, and the scaling that remains.
fn start<M: Model>(m: &M, table: &Table<M>, Term { mut digit, mut scale }: Term) -> (M::Point, Exponents) {
    for base in Base::ALL.into_iter().rev() {
        while scale[base] > 0 && table.holds(digit.unsigned_abs() * base.value()) {
            digit *= base.value() as i32;
            scale[base] -= 1;
        }
    }
    let point = match (table.get(m, digit), Base::ALL.into_iter().rev().find(|&base| scale[base] > 0)) {
        (Entry::Affine(p), Some(base)) => {
            scale[base] -= 1;
            m.scale_affine(&p, base)
        }
        (Entry::Affine(p), None) => m.lift(&p),
        (Entry::Cached(p), _) => m.settled(&p),
    };
    (point, scale)
}
