//! A method bound to a model, behind one interface for every field and model.

use crate::curve::RawPoint;
use crate::eval::{AnyEvaluator, AnyTable, Compiled, Tabular};
use crate::formulas::Field;
use crate::kernels::KernelField;
use crate::method::{Algorithm, Method};
use crate::model::operation::Operation;
use crate::model::{Caching, Model, ModelKind, copies, leave_all, leave_one};
use crate::recode::{Recoding, SignedComb};
use crate::{Refusal, refuse};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::hint::black_box;
use polyradix_engine::multiply::FixedTable;
use polyradix_engine::multiply::glv::Endomorphism;
use polyradix_engine::policy::check_table;
use polyradix_engine::signed::{Factor, Product};

/// An operation to time.
#[derive(Clone, Copy, Debug)]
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
    /// The curve's endomorphism, if the method splits scalars.
    pub endomorphism: Option<Box<Endomorphism>>,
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
    fn mul(&self, p: &RawPoint, k: Factor) -> Result<RawPoint, Refusal>;
    /// Each k·P, with one inversion for all the results.
    fn mul_each(&self, jobs: &[Product]) -> Result<Vec<RawPoint>, Refusal>;
    /// Builds the table for P once.
    fn fix(self: Arc<Self>, p: &RawPoint) -> Arc<dyn FixedTable>;
    /// Recodes k once.
    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal>;
    /// k·P, for a k that this backend compiled.
    fn mul_compiled(&self, p: &RawPoint, k: &Compiled) -> RawPoint;
    /// Calls `mark` after P has entered the model, after its table, and after the main loop of each scalar, which
    /// is plain or else compiled for this method.
    fn in_stages(&self, p: &RawPoint, scalars: &[Compiled], mark: &mut dyn FnMut()) -> Result<(), Refusal>;
    /// See [`Operation::perform`]. Only the backend of a chain on the counting field has this.
    fn perform(&self, operation: Operation, seed: &RawPoint, mark: &mut dyn FnMut());
    /// Runs a field operation 2·`pairs` times, in two independent chains, for the caller to time.
    fn exercise(&self, operation: FieldOperation, seed: &RawPoint, pairs: usize);
}

/// A backend, or why there is none.
pub type Bind = Result<Arc<dyn Backend>, Refusal>;

type Outcome = Result<(), Refusal>;

/// [`Operation::perform`], in a model that can.
type Perform<M> = Option<fn(Operation, &M, &<M as Model>::Affine, &mut dyn FnMut())>;

struct Evaluation<M: Model> {
    model: M,
    perform: Perform<M>,
    evaluator: Box<dyn AnyEvaluator<M>>,
    choice: Choice,
}

/// Binds a method that runs in every model.
pub fn bind<M: Caching>(model: M, choice: Choice) -> Bind {
    match choice.method.algorithm.clone() {
        Algorithm::Mbns(mbns) => bind_evaluator(model, Box::new(mbns), choice, None),
        Algorithm::Yao(yao) => bind_evaluator(model, Box::new(yao), choice, None),
        _ => bind_chain_or_comb(model, choice, if const { M::F::COUNTS } { Some(Operation::perform) } else { None }),
    }
}

/// Binds a chain, windows or a comb, the methods that models on vector lanes are compiled for.
pub fn bind_for_lanes<M: Model>(model: M, choice: Choice) -> Bind {
    bind_chain_or_comb(model, choice, None)
}

fn bind_chain_or_comb<M: Model>(model: M, choice: Choice, perform: Perform<M>) -> Bind {
    match choice.method.algorithm.clone() {
        Algorithm::Horner(horner) => bind_evaluator(model, Box::new(horner), choice, perform),
        Algorithm::Comb(comb) => bind_evaluator(model, Box::new(comb.over(choice.bits)), choice, None),
        _ => bind_evaluator(model, tabular(&choice)?, choice, None),
    }
}

#[inline(never)]
fn tabular(Choice { method, model, bits, endomorphism, .. }: &Choice) -> Result<Box<Tabular>, Refusal> {
    Ok(Box::new(match method.algorithm {
        _ if method.splits() && (endomorphism.is_none() || *model != ModelKind::Jacobian) => {
            refuse!(
                "{method} needs the model jacobian, on a curve with a = 0, p ≡ 1 modulo 3 and a proven order of up to 384 bits"
            )
        }
        Algorithm::Interleaved(windows) => Tabular::Windows(windows, endomorphism.clone(), *bits),
        Algorithm::SignedComb(comb, is_regular) => Tabular::Comb(SignedComb::new(comb, *bits, is_regular)),
        _ => refuse!("{method} needs a Koblitz curve: a binary one with b = 1 and a = 0 or 1"),
    }))
}

/// Binds the evaluator of `choice.method`.
#[inline(never)]
pub fn bind_evaluator<M: Model>(
    model: M,
    evaluator: Box<dyn AnyEvaluator<M>>,
    choice: Choice,
    perform: Perform<M>,
) -> Bind {
    check_table(&choice.method, evaluator.bytes())?;
    Ok(Arc::new(Evaluation { model, perform, evaluator, choice }))
}

impl<M: Model> Evaluation<M> {
    /// Sets `product` to k·P, from P's table.
    #[inline(never)]
    fn product(&self, table: &AnyTable, k: Factor, product: &mut M::Point) -> Outcome {
        *product = self.evaluator.mul(&self.model, table, k.limbs)?;
        if k.negative {
            *product = self.model.neg(product);
        }
        Ok(())
    }

    /// The point that `compute` sets, on the curve.
    #[inline(never)]
    fn one(&self, compute: &dyn Fn(&mut M::Point) -> Outcome) -> Result<RawPoint, Refusal> {
        let mut product = self.model.identity();
        compute(&mut product)?;
        Ok(leave_one(&self.model, &product))
    }

    /// The same for each index below `count`, with one inversion.
    #[inline(never)]
    fn each(&self, count: usize, compute: &dyn Fn(usize, &mut M::Point) -> Outcome) -> Result<Vec<RawPoint>, Refusal> {
        let mut products = copies(&self.model.identity(), count);
        for (i, product) in products.iter_mut().enumerate() {
            compute(i, product)?;
        }
        Ok(leave_all(&self.model, &products))
    }

    #[inline(never)]
    fn fresh_product(&self, p: &M::Affine, k: Factor, product: &mut M::Point) -> Outcome {
        self.evaluator.with_table(&self.model, p, &mut |table| self.product(table, k, product))
    }
}

impl<M: Model> Backend for Evaluation<M> {
    fn choice(&self) -> &Choice {
        &self.choice
    }

    fn table_bytes(&self) -> usize {
        self.evaluator.bytes()
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        self.evaluator.recode(k)
    }

    fn mul(&self, p: &RawPoint, k: Factor) -> Result<RawPoint, Refusal> {
        self.one(&|product| self.fresh_product(&self.model.enter(p), k, product))
    }

    fn mul_each(&self, jobs: &[Product]) -> Result<Vec<RawPoint>, Refusal> {
        let points = self.model.enter_each(&firsts(jobs));
        self.each(jobs.len(), &|i, product| self.fresh_product(&points[i], jobs[i].scalar.factor(), product))
    }

    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        self.evaluator.compile(k)
    }

    fn mul_compiled(&self, p: &RawPoint, k: &Compiled) -> RawPoint {
        let (m, evaluator) = (&self.model, &self.evaluator);
        let run = |product: &mut _| {
            evaluator.with_table(m, &m.enter(p), &mut |table| {
                *product = evaluator.run(m, table, k);
                Ok(())
            })
        };
        self.one(&run).expect("a compiled scalar is not refused")
    }

    fn in_stages(&self, p: &RawPoint, scalars: &[Compiled], mark: &mut dyn FnMut()) -> Result<(), Refusal> {
        let p = self.model.enter(p);
        mark();
        self.evaluator.with_table(&self.model, &p, &mut |table| {
            mark();
            for k in scalars {
                match k {
                    Compiled::Plain(k) => drop(self.evaluator.mul(&self.model, table, k)?),
                    _ => drop(self.evaluator.run(&self.model, table, k)),
                }
                mark();
            }
            Ok(())
        })
    }

    fn perform(&self, operation: Operation, seed: &RawPoint, mark: &mut dyn FnMut()) {
        self.perform.expect("a chain that counts can")(operation, &self.model, &self.model.enter(seed), mark);
    }

    fn fix(self: Arc<Self>, p: &RawPoint) -> Arc<dyn FixedTable> {
        Arc::new(WithTable { table: self.evaluator.table(&self.model, &self.model.enter(p)), evaluation: self })
    }

    fn exercise(&self, operation: FieldOperation, seed: &RawPoint, pairs: usize) {
        exercise(self.model.field(), operation, seed, pairs);
    }
}

#[inline(never)]
fn firsts<'a>(jobs: &[Product<'a>]) -> Vec<&'a RawPoint> {
    jobs.iter().map(|job| job.point).collect()
}

struct WithTable<M: Model> {
    evaluation: Arc<Evaluation<M>>,
    table: Box<AnyTable>,
}

impl<M: Model> FixedTable for WithTable<M> {
    fn bytes(&self) -> usize {
        self.evaluation.table_bytes()
    }

    fn mul_into(&self, k: Factor, product: &mut RawPoint) -> Result<(), Refusal> {
        *product = self.evaluation.one(&|sum| self.evaluation.product(&*self.table, k, sum))?;
        Ok(())
    }

    fn mul_each(&self, scalars: &[Factor]) -> Result<Vec<RawPoint>, Refusal> {
        self.evaluation.each(scalars.len(), &|i, product| self.evaluation.product(&*self.table, scalars[i], product))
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
