//! A backend on one curve that serves an isomorphic one.

use crate::Refusal;
use crate::backend::{Backend, Choice, FieldOperation};
use crate::curve::RawPoint;
use crate::eval::Compiled;
use crate::model::operation::Operation;
use crate::recode::Recoding;
use alloc::{sync::Arc, vec::Vec};
use polyradix_engine::multiply::FixedTable;
use polyradix_engine::signed::{Factor, Product};

/// An isomorphism, defined at every point.
pub type Map = Arc<dyn Fn(&RawPoint) -> RawPoint + Send + Sync>;

/// `inner` between the map to its curve and the map back.
pub struct Mapped<T: ?Sized> {
    pub inner: Arc<T>,
    pub there: Map,
    pub back: Map,
}

impl<T: ?Sized> Mapped<T> {
    fn all_back(&self, points: &[RawPoint]) -> Vec<RawPoint> {
        points.iter().map(&*self.back).collect()
    }
}

impl Backend for Mapped<dyn Backend> {
    fn choice(&self) -> &Choice {
        self.inner.choice()
    }

    fn table_bytes(&self) -> usize {
        self.inner.table_bytes()
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        self.inner.recode(k)
    }

    fn mul(&self, p: &RawPoint, k: Factor) -> Result<RawPoint, Refusal> {
        Ok((self.back)(&self.inner.mul(&(self.there)(p), k)?))
    }

    fn mul_each(&self, jobs: &[Product]) -> Result<Vec<RawPoint>, Refusal> {
        let points: Vec<_> = jobs.iter().map(|job| (self.there)(job.point)).collect();
        Ok(self.all_back(
            &self.inner.mul_each(
                &points
                    .iter()
                    .zip(jobs)
                    .map(|(point, job)| Product { point, scalar: job.scalar.clone() })
                    .collect::<Vec<_>>(),
            )?,
        ))
    }

    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        self.inner.compile(k)
    }

    fn mul_compiled(&self, p: &RawPoint, k: &Compiled) -> RawPoint {
        (self.back)(&self.inner.mul_compiled(&(self.there)(p), k))
    }

    fn in_stages(&self, p: &RawPoint, scalars: &[Compiled], mark: &mut dyn FnMut()) -> Result<(), Refusal> {
        self.inner.in_stages(&(self.there)(p), scalars, mark)
    }

    fn perform(&self, operation: Operation, seed: &RawPoint, mark: &mut dyn FnMut()) {
        self.inner.perform(operation, &(self.there)(seed), mark);
    }

    fn fix(self: Arc<Self>, p: &RawPoint) -> Arc<dyn FixedTable> {
        Arc::new(Mapped {
            inner: self.inner.clone().fix(&(self.there)(p)),
            there: self.there.clone(),
            back: self.back.clone(),
        })
    }

    fn exercise(&self, operation: FieldOperation, seed: &RawPoint, pairs: usize) {
        self.inner.exercise(operation, seed, pairs);
    }
}

impl FixedTable for Mapped<dyn FixedTable> {
    fn bytes(&self) -> usize {
        self.inner.bytes()
    }

    fn mul_into(&self, k: Factor, product: &mut RawPoint) -> Result<(), Refusal> {
        *product = (self.back)(&self.inner.mul_vartime(k)?);
        Ok(())
    }

    fn mul_each(&self, scalars: &[Factor]) -> Result<Vec<RawPoint>, Refusal> {
        Ok(self.all_back(&self.inner.mul_each(scalars)?))
    }
}
