//! A method bound to a model, behind one interface for every field and model.

use crate::curve::RawPoint;
use crate::eval::{Compiled, Evaluator};
use crate::formulas::Field;
use crate::method::{Algorithm, Method};
use crate::model::operation::Operation;
use crate::model::{Caching, Model, ModelKind, leave_all, leave_one};
use crate::recode::{Limbs, Recoding};
use crate::{Refusal, refuse};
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

/// What a backend runs.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The method.
    pub method: Method,
    /// The model.
    pub model: ModelKind,
    /// The kernel that does the work.
    pub kernel: &'static str,
    /// The size of the field, which sizes a comb.
    pub bits: usize,
}

/// Variable-time multiplication by one method in one model.
pub trait Backend: Send + Sync {
    /// What it runs.
    fn choice(&self) -> &Choice;
    /// The most bytes in the entries of its table.
    fn table_bytes(&self) -> usize;
    /// How it writes k.
    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal>;
    /// k·P.
    fn mul(&self, p: &RawPoint, k: &BigInt) -> Result<RawPoint, Refusal>;
    /// Each k·P, with one inversion for all the results.
    fn mul_each(&self, jobs: &[(&RawPoint, &BigInt)]) -> Result<Vec<RawPoint>, Refusal>;
    /// Builds the table for P once.
    fn fix(self: Arc<Self>, p: &RawPoint) -> Arc<dyn Fixed>;
    /// Recodes k once.
    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal>;
    /// k·P, for a k that this backend compiled.
    fn mul_compiled(&self, p: &RawPoint, k: &Compiled) -> RawPoint;
    /// Calls `mark` after P has entered the model, after its table, and after the main loop of each scalar.
    fn in_stages(&self, p: &RawPoint, scalars: &[Vec<u64>], mark: &mut dyn FnMut()) -> Result<(), Refusal>;
    /// See [`Operation::perform`]. Only the backend of a chain has this, and not on lanes.
    fn perform(&self, operation: Operation, seed: &RawPoint, mark: &mut dyn FnMut());
    /// Runs a field operation 2·`pairs` times, in two independent chains, for the caller to time.
    fn exercise(&self, operation: FieldOperation, seed: &RawPoint, pairs: usize);
}

/// A backend with the table of one point.
pub trait Fixed: Send + Sync {
    /// k·P.
    fn mul(&self, k: &BigInt) -> Result<RawPoint, Refusal>;
    /// Each k·P, with one inversion for all the results.
    fn mul_each(&self, scalars: &[&BigInt]) -> Result<Vec<RawPoint>, Refusal>;
}

/// A backend, or why there is none.
pub type Bind = Result<Arc<dyn Backend>, Refusal>;

/// [`Operation::perform`], in a model that can.
type Perform<M> = Option<fn(Operation, &M, &<M as Model>::Affine, &mut dyn FnMut())>;

struct Evaluation<M: Model, E> {
    model: M,
    perform: Perform<M>,
    evaluator: E,
    choice: Choice,
}

/// Binds a method that runs in every model.
pub fn bind<M: Caching>(model: M, choice: Choice) -> Bind {
    match choice.method.algorithm.clone() {
        Algorithm::Mbns(mbns) => bind_evaluator(model, mbns, choice, None),
        Algorithm::Yao(yao) => bind_evaluator(model, yao, choice, None),
        _ => bind_chain_or_comb(model, choice, Some(Operation::perform)),
    }
}

/// Binds a chain or a comb, the methods that models on vector lanes are compiled for.
pub fn bind_for_lanes<M: Model>(model: M, choice: Choice) -> Bind {
    bind_chain_or_comb(model, choice, None)
}

fn bind_chain_or_comb<M: Model>(model: M, choice: Choice, perform: Perform<M>) -> Bind {
    match choice.method.algorithm.clone() {
        Algorithm::Horner(horner) => bind_evaluator(model, horner, choice, perform),
        Algorithm::Comb(comb) => bind_evaluator(model, comb.over(choice.bits), choice, None),
        _ => refuse!("{} needs a Koblitz curve: a binary one with b = 1 and a = 0 or 1", choice.method),
    }
}

/// Binds the evaluator of `choice.method`.
pub fn bind_evaluator<M, E>(model: M, evaluator: E, choice: Choice, perform: Perform<M>) -> Bind
where
    M: Model,
    E: Evaluator<M> + Send + Sync + 'static,
{
    if evaluator.bytes() > TABLE_LIMIT {
        let (method, size) = (choice.method, evaluator.bytes().div_ceil(1 << 20));
        return Err(Refusal::Limit(format!("the table of {method} would take {size} MiB; the limit is 64 MiB")));
    }
    Ok(Arc::new(Evaluation { model, perform, evaluator, choice }))
}

impl<M: Model, E: Evaluator<M>> Evaluation<M, E> {
    #[inline(never)]
    fn table(&self, p: &M::Affine) -> E::Table {
        self.evaluator.prepare(&self.model, p)
    }

    #[inline(always)]
    fn prepare(&self, p: &RawPoint) -> E::Table {
        self.table(&self.model.enter(p))
    }

    #[inline(never)]
    fn product(&self, table: &E::Table, k: &BigInt) -> Result<M::Point, Refusal> {
        let product = self.evaluator.mul(&self.model, table, &k.iter_u64_digits().collect::<Limbs>())?;
        Ok(if k.sign() == Sign::Minus { self.model.neg(&product) } else { product })
    }
}

impl<M, E> Backend for Evaluation<M, E>
where
    M: Model,
    E: Evaluator<M> + Send + Sync + 'static,
{
    fn choice(&self) -> &Choice {
        &self.choice
    }

    fn table_bytes(&self) -> usize {
        self.evaluator.bytes()
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        self.evaluator.recode(k)
    }

    fn mul(&self, p: &RawPoint, k: &BigInt) -> Result<RawPoint, Refusal> {
        Ok(leave_one(&self.model, self.product(&self.prepare(p), k)?))
    }

    fn mul_each(&self, jobs: &[(&RawPoint, &BigInt)]) -> Result<Vec<RawPoint>, Refusal> {
        let mut products = Vec::with_capacity(jobs.len());
        let points = self.model.enter_each(&jobs.iter().map(|(p, _)| *p).collect::<Vec<_>>());
        for (p, (_, k)) in points.iter().zip(jobs) {
            products.push(self.product(&self.table(p), k)?);
        }
        Ok(leave_all(&self.model, &products))
    }

    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        self.evaluator.compile(k)
    }

    fn mul_compiled(&self, p: &RawPoint, k: &Compiled) -> RawPoint {
        leave_one(&self.model, self.evaluator.run(&self.model, &self.prepare(p), k))
    }

    fn in_stages(&self, p: &RawPoint, scalars: &[Vec<u64>], mark: &mut dyn FnMut()) -> Result<(), Refusal> {
        let p = self.model.enter(p);
        mark();
        let table = self.evaluator.prepare(&self.model, &p);
        mark();
        scalars.iter().try_for_each(|k| self.evaluator.mul(&self.model, &table, k).map(|_| mark()))
    }

    fn perform(&self, operation: Operation, seed: &RawPoint, mark: &mut dyn FnMut()) {
        self.perform.expect("a chain on words can")(operation, &self.model, &self.model.enter(seed), mark);
    }

    fn fix(self: Arc<Self>, p: &RawPoint) -> Arc<dyn Fixed> {
        Arc::new(WithTable { table: self.prepare(p), evaluation: self })
    }

    fn exercise(&self, operation: FieldOperation, seed: &RawPoint, pairs: usize) {
        exercise(self.model.field(), operation, seed, pairs);
    }
}

struct WithTable<M: Model, E: Evaluator<M>> {
    evaluation: Arc<Evaluation<M, E>>,
    table: E::Table,
}

impl<M: Model, E: Evaluator<M> + Send + Sync> Fixed for WithTable<M, E> {
    fn mul(&self, k: &BigInt) -> Result<RawPoint, Refusal> {
        Ok(leave_one(&self.evaluation.model, self.evaluation.product(&self.table, k)?))
    }

    fn mul_each(&self, scalars: &[&BigInt]) -> Result<Vec<RawPoint>, Refusal> {
        let mut products = Vec::with_capacity(scalars.len());
        for k in scalars {
            products.push(self.evaluation.product(&self.table, k)?);
        }
        Ok(leave_all(&self.evaluation.model, &products))
    }
}

#[inline(never)]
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
