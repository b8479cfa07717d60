//! An evaluator behind a pointer, so that what surrounds it is compiled once for each model.

use super::{Compiled, Evaluator};
use crate::Refusal;
use crate::model::Model;
use crate::recode::Recoding;
use alloc::boxed::Box;
use core::any::Any;

/// The table of some evaluator.
pub type AnyTable = dyn Any + Send + Sync;

/// What is done with a table.
type User<'a> = &'a mut dyn FnMut(&AnyTable) -> Result<(), Refusal>;

/// [`Evaluator`], with the type of its table hidden.
pub trait AnyEvaluator<M: Model>: Send + Sync {
    /// See [`Evaluator::bytes`].
    fn bytes(&self) -> usize;
    /// The table for P, on the heap.
    fn table(&self, m: &M, p: &M::Affine) -> Box<AnyTable>;
    /// Gives `user` the table for P, on the stack.
    fn with_table(&self, m: &M, p: &M::Affine, user: User) -> Result<(), Refusal>;
    /// See [`Evaluator::mul`].
    fn mul(&self, m: &M, table: &AnyTable, k: &[u64]) -> Result<M::Point, Refusal>;
    /// See [`Evaluator::compile`].
    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal>;
    /// See [`Evaluator::run`].
    fn run(&self, m: &M, table: &AnyTable, k: &Compiled) -> M::Point;
    /// See [`Evaluator::recode`].
    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal>;
}

fn own<T: Any>(table: &AnyTable) -> &T {
    table.downcast_ref().expect("a table is used by the evaluator that built it")
}

#[inline(never)]
fn prepare<M: Model, E: Evaluator<M>>(evaluator: &E, m: &M, p: &M::Affine) -> E::Table {
    evaluator.prepare(m, p)
}

impl<M: Model, E: Evaluator<M> + Send + Sync> AnyEvaluator<M> for E {
    fn bytes(&self) -> usize {
        Evaluator::bytes(self)
    }

    fn table(&self, m: &M, p: &M::Affine) -> Box<AnyTable> {
        Box::new(prepare(self, m, p))
    }

    fn with_table(&self, m: &M, p: &M::Affine, user: User) -> Result<(), Refusal> {
        user(&prepare(self, m, p))
    }

    fn mul(&self, m: &M, table: &AnyTable, k: &[u64]) -> Result<M::Point, Refusal> {
        Evaluator::mul(self, m, own(table), k)
    }

    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        Evaluator::compile(self, k)
    }

    fn run(&self, m: &M, table: &AnyTable, k: &Compiled) -> M::Point {
        Evaluator::run(self, m, own(table), k)
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        Evaluator::recode(self, k)
    }
}
