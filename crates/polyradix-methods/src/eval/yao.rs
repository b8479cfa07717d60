//! Yao's algorithm, original and generalised (Méloni and Hasan, section III).
//!
//! For k = Σ ±a·b, it computes each b·P, adds up those that share an a, and combines these sums. Either axis of an
//! expansion can play either part.

use super::listed::listed_multiples;
use super::{Compiled, Evaluator};
use crate::Refusal;
use crate::model::{Caching, accumulate, copies, push};
pub use crate::recode::yao::{Terms, Yao};
use crate::recode::{Axis, Base, Expansion, Product, Recoding, Tree};
use alloc::vec::Vec;
use core::cmp::Reverse;

impl<M: Caching> Evaluator<M> for Yao {
    type Table = M::Affine;

    fn bytes(&self) -> usize {
        size_of::<M::Affine>()
    }

    fn prepare(&self, _: &M, p: &M::Affine) -> M::Affine {
        *p
    }

    fn mul(&self, m: &M, p: &M::Affine, k: &[u64]) -> Result<M::Point, Refusal> {
        Ok(yao(m, p, &self.expand(k)?, self.stored))
    }

    fn compile(&self, k: &[u64]) -> Result<Compiled, Refusal> {
        self.expand(k).map(Compiled::Expansion)
    }

    fn run(&self, m: &M, p: &M::Affine, k: &Compiled) -> M::Point {
        match k {
            Compiled::Expansion(expansion) => yao(m, p, expansion, self.stored),
            Compiled::Tree(tree) => gather(m, &tree.terms, (1, Axis::Powers(Base::Two)), &|_| branches(m, p, tree)),
            _ => unreachable!("this evaluator compiles expansions"),
        }
    }

    fn recode(&self, k: &[u64]) -> Result<Recoding, Refusal> {
        self.describe(k)
    }
}

/// The expansion times P, with the multiples along axis `stored` kept.
///
/// Each kept point retains what its doubling, tripling or addition computed of it, which gives the cheaper
/// additions of the paper's Table II.
pub fn yao<M: Caching>(m: &M, p: &M::Affine, expansion: &Expansion, stored: usize) -> M::Point {
    gather(m, &expansion.terms, (stored, expansion.axes[1 - stored]), &|last| {
        multiples(m, p, expansion.axes[stored], last)
    })
}

/// The sum of `terms`, whose index `stored` is a place among `multiples(last)`, and whose other is along `axis`.
#[inline(never)]
fn gather<M: Caching>(
    m: &M,
    terms: &[Product],
    (stored, axis): (usize, Axis),
    multiples: &dyn Fn(usize) -> Vec<M::Point>,
) -> M::Point {
    let Some((terms, [last, top])) = in_groups(terms, stored) else { return m.identity() };
    let mut points = multiples(last);
    let mut buckets = copies(&None, top + 1);
    for group in terms.chunk_by(|a, b| a.indices[1 - stored] == b.indices[1 - stored]) {
        // The group is summed with its first term positive, so that only its result needs a sign.
        let mut sum = points[group[0].indices[stored] as usize];
        // The largest term comes twice when the bounds are tight, and adding a point to itself is exceptional.
        let repeats = group.get(1) == Some(&group[0]);
        if repeats {
            sum = m.scale_keeping(&mut sum, Base::Two);
        }
        for term in &group[1 + usize::from(repeats)..] {
            let kept = &mut points[term.indices[stored] as usize];
            let differs = term.negative != group[0].negative;
            sum = if differs { m.neg(&m.add_keeping(&mut m.neg(&sum), kept)) } else { m.add_keeping(&mut sum, kept) };
        }
        buckets[group[0].indices[1 - stored] as usize] = Some(if group[0].negative { m.neg(&sum) } else { sum });
    }
    combine(m, buckets, axis)
}

/// The terms by bucket, each bucket's from the largest stored multiple down; and the last such multiple and bucket.
#[inline(never)]
fn in_groups(terms: &[Product], stored: usize) -> Option<(Vec<Product>, [usize; 2])> {
    let highest = |axis: usize| terms.iter().map(|term| term.indices[axis] as usize).max();
    let mut sorted = terms.to_vec();
    sorted.sort_by_key(|term| (term.indices[1 - stored], Reverse(term.indices[stored])));
    Some((sorted, [highest(stored)?, highest(1 - stored)?]))
}

/// P times the numbers of `axis`, up to number `last`.
fn multiples<M: Caching>(m: &M, p: &M::Affine, axis: Axis, last: usize) -> Vec<M::Point> {
    let mut points = copies(&m.hold_affine(p), 1);
    match axis {
        Axis::Powers(base) => (0..last).for_each(|i| {
            let next = m.scale_keeping(&mut points[i], base);
            push(&mut points, &next);
        }),
        Axis::Odd if last > 0 => points.extend_from_slice(&m.odd_multiples(p, last)[..last]),
        Axis::Odd => {}
    }
    points
}

/// P times each multiple of `tree`.
fn branches<M: Caching>(m: &M, p: &M::Affine, tree: &Tree) -> Vec<M::Point> {
    let mut points = copies(&m.hold_affine(p), 1);
    if let [_, digits @ ..] = &tree.digits[..]
        && !digits.is_empty()
    {
        points.append(&mut listed_multiples(m, p, digits));
    }
    for &(parent, base) in &tree.branches {
        let next = m.scale_keeping(&mut points[parent], base);
        push(&mut points, &next);
    }
    points
}

/// The sum of each bucket times its number of `axis`. The last bucket is not empty.
fn combine<M: Caching>(m: &M, mut buckets: Vec<Option<M::Point>>, axis: Axis) -> M::Point {
    let mut sum = m.settled(&buckets.pop().flatten().expect("the last bucket is not empty"));
    // Horner's rule for powers. For odd numbers, Σ (2i + 1)·B_i is twice the sum of the running sums, plus the last.
    let mut running_sums = None;
    for bucket in buckets.iter().rev() {
        match (axis, bucket) {
            (Axis::Powers(base), None) => m.scale(&mut sum, base, 1),
            (Axis::Powers(base), Some(_)) => m.scale_for_addition(&mut sum, base),
            (Axis::Odd, _) => drop(accumulate(m, &mut running_sums, sum)),
        }
        if let Some(bucket) = bucket {
            m.add(&mut sum, 0, bucket);
        }
    }
    if let Some(mut running_sums) = running_sums {
        m.scale(&mut running_sums, Base::Two, 1);
        m.add(&mut sum, 0, &running_sums);
    }
    sum
}
