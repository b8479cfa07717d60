//! Pippenger's bucket method, with signed digits.

use super::{Product, Signed};
use crate::curve::RawPoint;
use crate::limbs;
use crate::model::{Model, accumulate, copies, leave_one};
use crate::recode::Base;
use alloc::vec::Vec;

/// The windows that the scalars of a sum are cut into.
pub struct Windows {
    pub width: usize,
    pub count: usize,
}

impl Windows {
    /// The cheapest, where a bucket costs as much as adding `per_bucket` points to one.
    #[inline(never)]
    pub fn new(products: &[Product], per_bucket: usize) -> Self {
        let lengths = products.iter().map(|(_, k)| limbs::bit_length(&k.limbs) + 1);
        let (longest, bits) = lengths.fold((1, 0), |(longest, bits), length| (length.max(longest), bits + length));
        let cost = |&width: &usize| bits / width + ((per_bucket * longest.div_ceil(width)) << (width - 1));
        let width = (2..=16).min_by_key(cost).expect("there are widths");
        Self { width, count: longest.div_ceil(width) }
    }

    /// The buckets of a window. Bucket i has the weight i + 1.
    pub fn buckets(&self) -> usize {
        1 << (self.width - 1)
    }

    /// The bucket of k in a window, unless its digit is 0, and whether the point goes in negated.
    #[inline(always)]
    pub fn digit(&self, k: &Signed, window: usize) -> Option<(usize, bool)> {
        // Booth's digit, which needs no carry: the window as a signed number, plus the bit below it.
        let bits = (window * self.width)
            .checked_sub(1)
            .map_or_else(|| limbs::window(&k.limbs, 0) << 1, |bit| limbs::window(&k.limbs, bit));
        let digit = ((bits << (63 - self.width)) as i64 >> (64 - self.width)) + (bits & 1) as i64;
        Some(((digit.unsigned_abs() as usize).checked_sub(1)?, (digit < 0) != k.negative))
    }
}

/// Takes a sum of products to one of points times powers of 2.
pub trait BitSums: Send + Sync {
    /// The terms from which it beats shared doublings.
    fn fewest(&self) -> usize;
    /// Points P_i, or `None` for the identity, such that Σ 2^i·P_i is the sum.
    fn bit_sums(&self, products: &[Product]) -> Vec<Option<RawPoint>>;
}

/// Σ 2^i·P_i.
#[inline(never)]
pub fn from_bits<M: Model>(m: &M, points: &[Option<RawPoint>]) -> RawPoint {
    let mut sum = m.identity();
    for point in points.iter().rev() {
        match point {
            Some(p) => m.add_affine(&mut sum, 1, &m.enter(p)),
            None => m.scale(&mut sum, Base::Two, 1),
        }
    }
    leave_one(m, &sum)
}

/// The sum, with the buckets in the model's own coordinates.
#[inline(never)]
pub fn projective<M: Model>(m: &M, products: &[Product]) -> RawPoint {
    let windows = Windows::new(products, 4);
    let points: Vec<_> = products.iter().map(|(p, _)| m.enter(p)).map(|p| [p, m.neg_affine(&p)]).collect();
    let (mut sum, mut buckets) = (None, copies(&None, windows.buckets()));
    for window in (0..windows.count).rev() {
        for (p, (_, k)) in points.iter().zip(products) {
            let Some((bucket, negative)) = windows.digit(k, window) else { continue };
            match &mut buckets[bucket] {
                Some(sum) => m.add_affine(sum, 0, &p[usize::from(negative)]),
                empty => *empty = Some(m.lift(&p[usize::from(negative)])),
            }
        }
        if let Some(sum) = &mut sum {
            m.scale(sum, Base::Two, windows.width as u32);
        }
        // Σ (i + 1)·bucket_i, by a running sum.
        let mut running = None;
        for bucket in buckets.iter_mut().rev() {
            if let Some(bucket) = bucket.take() {
                accumulate(m, &mut running, bucket);
            }
            if let Some(running) = running {
                accumulate(m, &mut sum, running);
            }
        }
    }
    leave_one(m, &sum.unwrap_or_else(|| m.identity()))
}
