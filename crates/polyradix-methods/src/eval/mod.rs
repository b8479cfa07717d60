//! Evaluators: from a recoding and a point to the product, in any model.

mod any;
mod comb;
mod horner;
mod interleaved;
mod listed;
mod right_to_left;
mod table;
pub mod tau;
pub mod yao;

pub use crate::method::{Horner, Scheme};
pub use any::{AnyEvaluator, AnyTable};
pub use horner::horner;
pub use interleaved::Tabular;
pub use table::Table;

use crate::Refusal;
use crate::model::Model;
use crate::recode::{Addends, Chain, Expansion, Recoding, Tree};
use alloc::{boxed::Box, vec::Vec};

/// A scalar after whatever part of its recoding is worth keeping.
pub enum Compiled {
    /// A chain.
    Chain(Box<Chain>),
    /// An expansion.
    Expansion(Expansion),
    /// An expansion with multiples of its own, for Yao's algorithm.
    Tree(Tree),
    /// Entries of tables.
    Addends(Box<Addends>),
    /// The scalar itself.
    Plain(Vec<u64>),
}

/// A method in two parts: what it computes from the point alone, and what it then does for each scalar.
pub trait Evaluator<M: Model> {
    /// What it computes from the point alone.
    type Table: Send + Sync + 'static;

    /// The most bytes in that table's entries.
    fn bytes(&self) -> usize;
    /// The table for P.
    fn prepare(&self, m: &M, p: &M::Affine) -> Self::Table;
    /// k·P, from P's table.
    fn mul(&self, m: &M, table: &Self::Table, k: &[u64]) -> Result<M::Point, Refusal>;
    /// Recodes k once, for [`Evaluator::run`].
    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        Ok(Compiled::Plain(k.to_vec()))
    }
    /// k·P, for a k that this evaluator compiled.
    fn run(&self, m: &M, table: &Self::Table, k: &Compiled) -> M::Point {
        let Compiled::Plain(k) = k else { unreachable!("a scalar is run by the evaluator that compiled it") };
        self.mul(m, table, k).expect("a method that can refuse a scalar compiles it")
    }
    /// The recoding that [`Evaluator::mul`] runs.
    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal>;
}
