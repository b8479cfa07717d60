//! A method bound to a model, behind one interface for every field and model.

use crate::Refusal;
use crate::curve::RawPoint;
use crate::eval::Prepared;
use crate::field::Field;
use crate::method::Method;
use crate::model::Model;
use crate::recode::Limbs;
use alloc::{format, sync::Arc, vec::Vec};
use core::hint::black_box;
use num_bigint::{BigInt, Sign};

/// The most bytes in one table.
pub const TABLE_LIMIT: usize = 64 << 20;

/// An operation to time.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum FieldOperation {
    Mul,
    Sqr,
    Inv,
    Add,
}

/// Variable-time multiplication by one method in one model.
pub trait Backend: Send + Sync {
    /// The method.
    fn method(&self) -> &Method;
    /// The kernel that does the work.
    fn kernel(&self) -> &'static str;
    /// k·P.
    fn mul(&self, p: &RawPoint, k: &BigInt) -> Result<RawPoint, Refusal>;
    /// Each k·P, with one inversion for all the results.
    fn mul_each(&self, jobs: &[(&RawPoint, &BigInt)]) -> Result<Vec<RawPoint>, Refusal>;
    /// Runs a field operation 2·`pairs` times, in two independent chains, for the caller to time.
    fn exercise(&self, operation: FieldOperation, seed: &RawPoint, pairs: usize);
}

struct Bound<M> {
    model: M,
    method: Method,
    kernel: &'static str,
}

/// Binds `method` to `model`.
pub fn bind<M>(model: M, method: Method, kernel: &'static str) -> Result<Arc<dyn Backend>, Refusal>
where
    M: Model + Send + Sync + 'static,
{
    let bytes = Prepared::<M>::bytes(&method);
    if bytes > TABLE_LIMIT {
        let size = bytes.div_ceil(1 << 20);
        return Err(Refusal::Limit(format!("the table of {method} would take {size} MiB; the limit is 64 MiB")));
    }
    Ok(Arc::new(Bound { model, method, kernel }))
}

impl<M: Model> Bound<M> {
    fn product(&self, p: &RawPoint, k: &BigInt) -> Result<M::Point, Refusal> {
        let m = &self.model;
        let p = m.enter(p);
        let p = if k.sign() == Sign::Minus { m.neg_affine(&p) } else { p };
        Ok(Prepared::new(m, &p, &self.method).mul(m, &self.method, &k.iter_u64_digits().collect::<Limbs>()))
    }
}

impl<M: Model + Send + Sync> Backend for Bound<M> {
    fn method(&self) -> &Method {
        &self.method
    }

    fn kernel(&self) -> &'static str {
        self.kernel
    }

    fn mul(&self, p: &RawPoint, k: &BigInt) -> Result<RawPoint, Refusal> {
        Ok(self.model.leave(&self.model.normalize(&[self.product(p, k)?])[0]))
    }

    fn mul_each(&self, jobs: &[(&RawPoint, &BigInt)]) -> Result<Vec<RawPoint>, Refusal> {
        let products = jobs.iter().map(|(p, k)| self.product(p, k)).collect::<Result<Vec<_>, _>>()?;
        Ok(self.model.normalize(&products).iter().map(|p| self.model.leave(p)).collect())
    }

    fn exercise(&self, operation: FieldOperation, seed: &RawPoint, pairs: usize) {
        exercise(self.model.field(), operation, seed, pairs);
    }
}

fn exercise<F: Field>(f: &F, operation: FieldOperation, seed: &RawPoint, pairs: usize) {
    let [mut a, mut b] = f.lift([f.import(&seed.x), f.import(&seed.y)]);
    let c = a + b;
    match operation {
        FieldOperation::Mul => (0..pairs).for_each(|_| (a, b) = (a * c, b * c)),
        FieldOperation::Sqr => (0..pairs).for_each(|_| (a, b) = (a.sqr(), b.sqr())),
        FieldOperation::Inv => (0..pairs).for_each(|_| (a, b) = (a.inv() + c, b.inv() + c)),
        FieldOperation::Add => (0..pairs).for_each(|_| (a, b) = (a + b, b - c)),
    }
    black_box((a.v, b.v));
}
