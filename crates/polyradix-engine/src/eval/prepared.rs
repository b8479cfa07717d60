//! A method applied to one point: first its table, then any number of scalars.

use super::{Table, horner};
use crate::method::{Method, Recoder};
use crate::model::Model;

/// What a method computes from a point before it sees a scalar.
pub enum Prepared<M: Model> {
    /// For a chain, evaluated from the left.
    Horner(Table<M>),
}

impl<M: Model> Prepared<M> {
    /// Builds the table of `method` for P.
    pub fn new(m: &M, p: &M::Affine, method: &Method) -> Self {
        Self::Horner(Table::new(m, p, &method.digits(), method.table))
    }

    /// The most bytes that [`Prepared::new`] stores.
    pub fn bytes(method: &Method) -> usize {
        Table::<M>::bytes(&method.digits(), method.table)
    }

    /// k·P, by the method that built the table.
    pub fn mul(&self, m: &M, method: &Method, k: &[u64]) -> M::Point {
        let Self::Horner(table) = self;
        horner(m, table, &Recoder::chain(&method.recoder, k).terms)
    }
}
