//! Left-to-right evaluation of a chain.

use super::table::Table;
use super::{Compiled, Evaluator};
use crate::Refusal;
use crate::method::{Horner, Recoder};
use crate::model::{Model, Multiple};
use crate::recode::start::{Start, Stored};
use crate::recode::{Base, Chain, Exponents, Recoding, Term};
use alloc::boxed::Box;

impl<M: Model> Evaluator<M> for Horner {
    type Table = Table<M>;

    fn bytes(&self) -> usize {
        Table::<M>::bytes(&self.recoder.digits(), self.table)
    }

    fn prepare(&self, m: &M, p: &M::Affine) -> Table<M> {
        Table::new(m, p, &self.recoder.digits(), self.table)
    }

    fn mul(&self, m: &M, table: &Table<M>, k: &[u64]) -> Result<M::Point, Refusal> {
        self.recoder.chain(k).as_ref().map(|chain| by_method(self, m, table, chain)).map_err(Clone::clone)
    }

    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        Ok(Compiled::Chain(boxed_chain(self, k)?))
    }

    fn run(&self, m: &M, table: &Table<M>, k: &Compiled) -> M::Point {
        let Compiled::Chain(chain) = k else { unreachable!("this evaluator compiles chains") };
        by_method(self, m, table, chain)
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        self.recoder.recode(k)
    }
}

#[inline(never)]
fn boxed_chain(method: &Horner, k: &[u64]) -> Result<Box<Chain>, Refusal> {
    method.recoder.chain(k).map(Box::new)
}

/// A search has priced its own start, which the usual one could only spoil.
#[inline(always)]
fn by_method<M: Model>(method: &Horner, m: &M, table: &Table<M>, chain: &Chain) -> M::Point {
    let stored = if let Recoder::Optimal(_) = method.recoder { Stored::Odd(1, false) } else { table.stored() };
    starting_from(stored, m, table, &chain.terms)
}

/// The chain of `terms` times the table's point.
#[inline(always)]
pub fn horner<M: Model>(m: &M, table: &Table<M>, terms: &[Term]) -> M::Point {
    starting_from(table.stored(), m, table, terms)
}

#[inline(never)]
fn starting_from<M: Model>(stored: Stored, m: &M, table: &Table<M>, terms: &[Term]) -> M::Point {
    let Some((&top, below)) = terms.split_last() else { return m.identity() };
    let Start { top, second, rest, .. } = stored.start(top, below);
    let mut scale = top.scale;
    let mut sum = first(m, table, top.digit, &mut scale);
    for term in second.iter().chain(below[..rest].iter().rev()) {
        // Doublings come last, so that the last one can merge with the addition.
        match scale_odd(m, &mut sum, scale, scale[Base::Two] == 0) {
            Some(base) => table.multiple_add(m, &mut sum, base, term.digit),
            None => table.add(m, &mut sum, scale[Base::Two].into(), term.digit),
        }
        scale = term.scale;
    }
    scale_odd(m, &mut sum, scale, false);
    m.scale(&mut sum, Base::Two, scale[Base::Two].into());
    sum
}

/// Multiplies by the odd bases. If an addition is next, the last factor is returned instead, to go with that.
#[inline(always)]
fn scale_odd<M: Model>(m: &M, p: &mut M::Point, scale: Exponents, addition_is_next: bool) -> Option<Base> {
    #[inline(never)]
    fn each<M: Model>(m: &M, p: &mut M::Point, mut scale: Exponents, addition_is_next: bool) -> Option<Base> {
        let odd = Base::ALL[1..].iter().copied();
        let last = odd.clone().find(|&base| addition_is_next && scale[base] > 0).inspect(|&base| scale[base] -= 1);
        odd.rev().filter(|&base| scale[base] > 0).for_each(|base| m.scale(p, base, scale[base].into()));
        last
    }
    if scale.has_odd_factor() { each(m, p, scale, addition_is_next) } else { None }
}

/// digit·P, and one factor of `scale` by a Z = 1 formula.
#[inline(never)]
fn first<M: Model>(m: &M, table: &Table<M>, digit: i32, scale: &mut Exponents) -> M::Point {
    match table.get(digit.unsigned_abs()) {
        Multiple::Affine(p) => {
            let p = if digit < 0 { &m.neg_affine(p) } else { p };
            let Some(base) = Base::ALL.into_iter().rev().find(|&base| scale[base] > 0) else { return m.lift(p) };
            scale[base] -= 1;
            m.scale_affine(p, base)
        }
        Multiple::Cached(p) if digit < 0 => m.settled(&m.neg(p)),
        Multiple::Cached(p) => m.settled(p),
    }
}
