//! Sums of products, in variable time: Straus's method for a few terms, and Pippenger's for many.

mod affine;
mod buckets;
mod endomorphism;
pub mod half;
mod signed;
mod straus;

pub use affine::AffineBuckets;
pub use buckets::BitSums;
pub use endomorphism::Endomorphism;
pub use signed::{Product, Signed};

use crate::curve::RawPoint;
use crate::eval::window_tables;
use crate::limbs;
use crate::model::{Model, leave_all, leave_one};
use crate::recode::Base;
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use smallvec::SmallVec;
use straus::{Multiples, Summand, straus};

/// The largest digit for a fresh point, and for each half of the generator's scalar.
const FRESH: u32 = 15;
const TABULATED: u32 = 511;
/// Terms from which buckets in a model's own coordinates beat shared doublings.
const MANY: usize = 100;

/// a·G plus a few products, with the doublings shared. The last argument is that of [`Sums::sum`].
pub type GeneratorSum = Box<dyn Fn(&Signed, &[Product], bool) -> RawPoint + Send + Sync>;

/// A sum that is not normalised until it is read.
pub trait RunningSum: Send + Sync {
    /// Adds P.
    fn add(&mut self, p: &RawPoint);
    /// The sum so far.
    fn total(&self) -> RawPoint;
    /// A copy.
    fn duplicate(&self) -> Box<dyn RunningSum>;
}

/// Sums on one curve.
pub trait Sums: Send + Sync {
    /// The sum of the products. Knowing that all the points are `in_subgroup` admits the endomorphism.
    fn sum(&self, products: &[Product], in_subgroup: bool) -> RawPoint;
    /// Builds wide tables for G and for 2^(64·half)·G.
    fn with_generator(self: Arc<Self>, g: &RawPoint, half: usize) -> GeneratorSum;
    /// An empty running sum.
    fn running(self: Arc<Self>) -> Box<dyn RunningSum>;
    /// The sum of each pair, with one inversion for all.
    fn add_each(&self, pairs: &[[&RawPoint; 2]]) -> Vec<RawPoint>;
    /// [`window_tables`], one after another.
    fn windows(&self, p: &RawPoint, width: usize, count: usize) -> Vec<RawPoint>;
}

struct ModelSums<M> {
    model: M,
    endomorphism: Option<Endomorphism>,
    affine: Option<Box<dyn BitSums>>,
}

/// Sums in `model`: on half-length scalars if the curve has an endomorphism, and in `affine` buckets if it has those.
pub fn bind<M: Model>(model: M, endomorphism: Option<Endomorphism>, affine: Option<Box<dyn BitSums>>) -> Arc<dyn Sums> {
    Arc::new(ModelSums { model, endomorphism, affine })
}

type Summands<'t, M> = SmallVec<[Summand<'t, M>; 2]>;

impl<M: Model> ModelSums<M> {
    #[inline(never)]
    fn push(&self, summands: &mut Summands<M>, (p, k): &Product, in_subgroup: bool) {
        let m = &self.model;
        // A table pays only for a scalar that is long enough.
        let max = if limbs::bit_length(&k.limbs) < 24 { 1 } else { FRESH };
        let table = Multiples::new(m, &m.enter(p), max);
        match self.endomorphism.as_ref().filter(|_| in_subgroup).and_then(|e| Some((e, e.split(k)?))) {
            Some((e, [plain, turned])) => {
                summands.push(Summand::owning(table.mapped(e.on(m)), &turned));
                summands.push(Summand::owning(table, &plain));
            }
            None => summands.push(Summand::owning(table, k)),
        }
    }

    #[inline(always)]
    fn interleave(&self, summands: &mut Summands<M>, products: &[Product], in_subgroup: bool) -> RawPoint {
        products.iter().for_each(|product| self.push(summands, product, in_subgroup));
        leave_one(&self.model, &straus(&self.model, summands))
    }
}

struct Running<M: Model>(Arc<ModelSums<M>>, M::Point);

impl<M: Model> RunningSum for Running<M> {
    fn add(&mut self, p: &RawPoint) {
        self.0.model.add_affine(&mut self.1, 0, &self.0.model.enter(p));
    }

    fn total(&self) -> RawPoint {
        leave_one(&self.0.model, &self.1)
    }

    fn duplicate(&self) -> Box<dyn RunningSum> {
        Box::new(Self(self.0.clone(), self.1))
    }
}

impl<M: Model> Sums for ModelSums<M> {
    fn sum(&self, products: &[Product], in_subgroup: bool) -> RawPoint {
        match &self.affine {
            Some(affine) if products.len() >= affine.fewest() => {
                buckets::from_bits(&self.model, &affine.bit_sums(products))
            }
            None if products.len() >= MANY => buckets::projective(&self.model, products),
            _ => self.interleave(&mut Summands::new(), products, in_subgroup),
        }
    }

    fn with_generator(self: Arc<Self>, g: &RawPoint, half: usize) -> GeneratorSum {
        let (m, low) = (&self.model, self.model.enter(g));
        let mut high = m.lift(&low);
        m.scale(&mut high, Base::Two, 64 * half as u32);
        let tables = [low, m.normalize(&[high])[0]].map(|p| Multiples::new(m, &p, TABULATED));
        Box::new(move |a, products, in_subgroup| {
            let parts = <[_; 2]>::from(a.limbs.split_at(half.min(a.limbs.len())));
            let summand = |(table, part)| Summand::borrowing(table, &Signed::new(part, a.negative));
            let mut summands = Summands::with_capacity(2 + 2 * products.len());
            summands.extend(tables.iter().zip(parts).map(summand));
            self.interleave(&mut summands, products, in_subgroup)
        })
    }

    fn running(self: Arc<Self>) -> Box<dyn RunningSum> {
        let identity = self.model.identity();
        Box::new(Running(self, identity))
    }

    fn add_each(&self, pairs: &[[&RawPoint; 2]]) -> Vec<RawPoint> {
        let m = &self.model;
        let sum = |[p, q]: &[&RawPoint; 2]| {
            let mut sum = m.lift(&m.enter(p));
            m.add_affine(&mut sum, 0, &m.enter(q));
            sum
        };
        leave_all(m, &pairs.iter().map(sum).collect::<Vec<_>>())
    }

    fn windows(&self, p: &RawPoint, width: usize, count: usize) -> Vec<RawPoint> {
        let m = &self.model;
        leave_all(m, &window_tables(m, &m.enter(p), width, count).flatten().map(|p| m.lift(&p)).collect::<Vec<_>>())
    }
}
