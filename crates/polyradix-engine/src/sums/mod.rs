//! Sums of products, in variable time: Straus's method for a few terms, and Pippenger's for many.

mod endomorphism;
pub mod half;
mod pippenger;
mod straus;

pub use endomorphism::Endomorphism;
pub use pippenger::Buckets;

use crate::backend::{leave_all, leave_one};
use crate::curve::RawPoint;
use crate::eval::window_tables;
use crate::limbs;
use crate::recode::{Base, Limbs};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use num_bigint::{BigInt, Sign};
use smallvec::SmallVec;
use straus::{Multiples, Strand, straus};

/// The largest digit for a fresh point, and for each half of an anchor's scalar.
const FRESH: u32 = 15;
const ANCHORED: u32 = 511;

/// A signed integer in limbs, which stays off the heap.
#[derive(Clone)]
pub struct Signed {
    /// The magnitude.
    pub limbs: Limbs,
    /// Whether it is below zero.
    pub negative: bool,
}

impl From<&BigInt> for Signed {
    fn from(k: &BigInt) -> Self {
        Self { limbs: k.iter_u64_digits().collect(), negative: k.sign() == Sign::Minus }
    }
}

impl Signed {
    /// The integer with this magnitude and sign.
    pub fn new(magnitude: &[u64], negative: bool) -> Self {
        Self { limbs: magnitude[..limbs::bit_length(magnitude).div_ceil(64)].into(), negative }
    }
}

/// A point and its scalar.
pub type Product<'a> = (&'a RawPoint, Signed);

/// a·G plus a few products, with the doublings shared.
pub type Anchor = Box<dyn Fn(&Signed, &[Product]) -> RawPoint + Send + Sync>;

/// Sums on one curve.
pub trait Sums: Send + Sync {
    /// The sum of the products.
    fn sum(&self, products: &[Product]) -> RawPoint;
    /// Builds wide tables for G and for 2^(64·half)·G.
    fn anchor(self: Arc<Self>, g: &RawPoint, half: usize) -> Anchor;
    /// The sum of each pair, with one inversion for all.
    fn add_each(&self, pairs: &[[&RawPoint; 2]]) -> Vec<RawPoint>;
    /// [`window_tables`], one after another.
    fn windows(&self, p: &RawPoint, width: usize, count: usize) -> Vec<RawPoint>;
}

struct Bound<M> {
    model: M,
    endomorphism: Option<Endomorphism>,
}

/// Sums in `model`, on half-length scalars if the curve has an endomorphism.
pub fn bind<M: Buckets + Send + Sync + 'static>(model: M, endomorphism: Option<Endomorphism>) -> Arc<dyn Sums> {
    Arc::new(Bound { model, endomorphism })
}

type Strands<'t, M> = SmallVec<[Strand<'t, M>; 2]>;

impl<M: Buckets> Bound<M> {
    #[inline(never)]
    fn push(&self, strands: &mut Strands<M>, (p, k): &Product) {
        let m = &self.model;
        // A table pays only for a scalar that is long enough.
        let max = if limbs::bit_length(&k.limbs) < 24 { 1 } else { FRESH };
        let table = Multiples::new(m, &m.enter(p), max);
        match self.endomorphism.as_ref().and_then(|e| Some((e, e.split(k)?))) {
            Some((e, [plain, turned])) => {
                strands.push(Strand::owning(table.mapped(|p| e.apply(m, p)), &turned));
                strands.push(Strand::owning(table, &plain));
            }
            None => strands.push(Strand::owning(table, k)),
        }
    }

    #[inline(always)]
    fn interleave(&self, strands: &mut Strands<M>, products: &[Product]) -> RawPoint {
        products.iter().for_each(|product| self.push(strands, product));
        leave_one(&self.model, straus(&self.model, strands))
    }
}

impl<M: Buckets + Send + Sync + 'static> Sums for Bound<M> {
    fn sum(&self, products: &[Product]) -> RawPoint {
        if products.len() < M::MANY { self.interleave(&mut Strands::new(), products) } else { self.model.sum(products) }
    }

    fn anchor(self: Arc<Self>, g: &RawPoint, half: usize) -> Anchor {
        let (m, low) = (&self.model, self.model.enter(g));
        let mut high = m.lift(&low);
        m.scale(&mut high, Base::Two, 64 * half as u32);
        let tables = [low, m.normalize(&[high])[0]].map(|p| Multiples::new(m, &p, ANCHORED));
        Box::new(move |a, products| {
            let parts = <[_; 2]>::from(a.limbs.split_at(half.min(a.limbs.len())));
            let strand = |(table, part)| Strand::borrowing(table, &Signed::new(part, a.negative));
            let mut strands = Strands::with_capacity(2 + 2 * products.len());
            strands.extend(tables.iter().zip(parts).map(strand));
            self.interleave(&mut strands, products)
        })
    }

    fn add_each(&self, pairs: &[[&RawPoint; 2]]) -> Vec<RawPoint> {
        let m = &self.model;
        let sum = |[p, q]: &[&RawPoint; 2]| {
            let mut sum = m.lift(&m.enter(p));
            m.add_affine(&mut sum, &m.enter(q));
            sum
        };
        leave_all(m, &pairs.iter().map(sum).collect::<Vec<_>>())
    }

    fn windows(&self, p: &RawPoint, width: usize, count: usize) -> Vec<RawPoint> {
        let m = &self.model;
        leave_all(m, &window_tables(m, &m.enter(p), width, count).flatten().map(|p| m.lift(&p)).collect::<Vec<_>>())
    }
}
