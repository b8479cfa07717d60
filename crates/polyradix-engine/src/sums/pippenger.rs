//! Pippenger's bucket method, with signed digits.

use super::Product;
use crate::backend::leave_one;
use crate::curve::{Chord, RawPoint};
use crate::field::{PrimeField, invert_all};
use crate::limbs;
use crate::model::Model;
use crate::model::guarded::Guarded;
use crate::model::jacobian::Jacobian;
use crate::model::shape::Shape;
use crate::recode::Base;
use alloc::{vec, vec::Vec};

/// A model in which many products can be summed.
pub trait Buckets: Model {
    /// Terms from which buckets beat shared doublings.
    const MANY: usize = 100;

    /// The sum of many products.
    fn sum(&self, products: &[Product]) -> RawPoint {
        pippenger(self, products, |window, size| {
            let mut buckets = vec![None; size];
            for (bucket, p) in window.items() {
                match &mut buckets[bucket] {
                    Some(sum) => self.add_affine(sum, p),
                    empty => *empty = Some(self.lift(p)),
                }
            }
            weigh(self, &buckets, |sum, p| self.add(sum, p), |p| *p)
        })
    }
}

impl<S: Shape> Buckets for Guarded<S> {}

/// Buckets stay affine. Each round adds as many pairs as it can with one inversion, at 5M+1S a pair.
impl<F: PrimeField> Buckets for Jacobian<F> {
    fn sum(&self, products: &[Product]) -> RawPoint {
        let (f, a) = (self.field(), self.a());
        pippenger(self, products, |window, size| {
            let mut items: Vec<_> = window.items().filter(|(_, p)| p.is_finite()).map(|(i, p)| (i, *p)).collect();
            let (mut buckets, mut chords) = (vec![None; size], Vec::with_capacity(items.len() / 2));
            while !items.is_empty() {
                for (bucket, p) in items.drain(..) {
                    match buckets[bucket].take() {
                        Some(q) => chords.extend(Chord::new(f, &a, &p, &q).map(|chord| (bucket, chord))),
                        None => buckets[bucket] = Some(p),
                    }
                }
                let mut runs: Vec<_> = chords.iter().map(|(_, chord)| chord.run).collect();
                invert_all(f, &mut runs);
                items.extend(chords.drain(..).zip(&runs).map(|((bucket, chord), run)| (bucket, chord.sum(f, run))));
            }
            weigh(self, &buckets, |sum, p| self.add_affine(sum, p), |p| self.lift(p))
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod lanes {
    use super::*;
    use crate::model::{edwards, jacobian};

    impl<F: PrimeField<Elem = [u64; N]>, const N: usize, const L: usize, const FORM: u32> Buckets
        for edwards::parallel::Parallel<F, L, FORM>
    {
    }

    /// Affine buckets on the integer unit beat projective ones on lanes.
    impl<F: PrimeField<Elem = [u64; N]>, const N: usize, const L: usize, const FORM: u32> Buckets
        for jacobian::parallel::Parallel<F, L, FORM>
    {
        const MANY: usize = if L <= 5 { 200 } else { 600 };

        fn sum(&self, products: &[Product]) -> RawPoint {
            self.serial.sum(products)
        }
    }
}

/// Σ (i + 1)·bucket_i, by a running sum.
#[inline(always)]
fn weigh<M: Model, T>(
    m: &M,
    buckets: &[Option<T>],
    add: impl Fn(&mut M::Point, &T),
    lift: impl Fn(&T) -> M::Point,
) -> Option<M::Point> {
    let (mut running, mut total) = (None, None);
    for bucket in buckets.iter().rev() {
        match (&mut running, bucket) {
            (Some(running), Some(bucket)) => add(running, bucket),
            (None, bucket) => running = bucket.as_ref().map(&lift),
            _ => {}
        }
        match (&mut total, &running) {
            (Some(total), Some(running)) => m.add(total, running),
            (total, running) => *total = *running,
        }
    }
    total
}

/// The same few bits of every scalar.
struct Window<'a, M: Model> {
    /// Each point and its negative.
    points: &'a [[M::Affine; 2]],
    products: &'a [Product<'a>],
    start: usize,
    width: usize,
}

impl<M: Model> Window<'_, M> {
    /// Each point or its negative, with its bucket.
    #[inline(always)]
    fn items(&self) -> impl Iterator<Item = (usize, &M::Affine)> {
        self.points.iter().zip(self.products).filter_map(
            #[inline(always)]
            |(p, (_, k))| {
                // Booth's digit, which needs no carry: the window as a signed number, plus the bit below it.
                let below = self.start.checked_sub(1).map_or(0, |bit| limbs::window(&k.limbs, bit) & 1) as i64;
                let spare = 64 - self.width;
                let digit = ((limbs::window(&k.limbs, self.start) << spare) as i64 >> spare) + below;
                let bucket = (digit.unsigned_abs() as usize).checked_sub(1)?;
                Some((bucket, &p[usize::from((digit < 0) != k.negative)]))
            },
        )
    }
}

/// `weighted` sums the digits of a window times their points, in the given number of buckets.
#[inline(always)]
fn pippenger<M: Model>(
    m: &M,
    products: &[Product],
    weighted: impl Fn(Window<M>, usize) -> Option<M::Point>,
) -> RawPoint {
    let lengths: Vec<_> = products.iter().map(|(_, k)| limbs::bit_length(&k.limbs) + 1).collect();
    let (longest, bits) = (lengths.iter().max().unwrap_or(&1), lengths.iter().sum::<usize>());
    // Weighing a bucket costs about four times as much as adding a point to one.
    let width = (2..=16).min_by_key(|width| bits / width + (longest.div_ceil(*width) << (width + 1))).unwrap_or(2);
    let points: Vec<_> = products.iter().map(|(p, _)| m.enter(p)).map(|p| [p, m.neg_affine(&p)]).collect();
    let mut sum = None;
    for start in (0..*longest).step_by(width).rev() {
        if let Some(sum) = &mut sum {
            m.scale(sum, Base::Two, width as u32);
        }
        if let Some(part) = weighted(Window { points: &points, products, start, width }, 1 << (width - 1)) {
            m.accumulate(&mut sum, part);
        }
    }
    leave_one(m, sum.unwrap_or_else(|| m.identity()))
}
