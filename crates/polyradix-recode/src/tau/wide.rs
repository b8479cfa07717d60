//! Elements of Z[τ] in a fixed number of limbs, for recoding without the heap.

use super::Element;
use crate::limbs;
use num_bigint::Sign;

/// a + bτ, with each part in two's complement modulo 2^(64R).
#[derive(Clone, Copy, Debug)]
pub struct Wide<const R: usize>(pub(super) [[u64; R]; 2]);

impl<const R: usize> Wide<R> {
    /// `x`, modulo 2^(64R).
    pub fn new(x: &Element) -> Self {
        Self(x.each_ref().map(|part| {
            let magnitude = limbs::from_big(part.magnitude());
            if part.sign() == Sign::Minus { limbs::sub(&[0; R], &magnitude).0 } else { magnitude }
        }))
    }

    #[inline(always)]
    pub(super) fn is_zero(&self) -> bool {
        limbs::is_zero(self.0.as_flattened())
    }

    /// Splits self into 2^bits·high + low, keeps high, and returns low. Small values have high = 0.
    #[inline(always)]
    pub(super) fn split(&mut self, bits: u32) -> [i64; 2] {
        self.0.each_mut().map(|part| {
            let low = (part[0] as i64) << (64 - bits) >> (64 - bits);
            let floor = limbs::shr(part, (part[R - 1] as i64 >> 63) as u64, bits);
            *part = limbs::add(&floor, &limbs::resize(&[u64::from(low < 0)])).0;
            low
        })
    }

    /// self ← matrix·self + low.
    #[inline(always)]
    pub(super) fn fold(&mut self, matrix: &[[i64; 2]; 2], low: [i64; 2]) {
        let [a, b] = self.0;
        for (part, (row, low)) in self.0.iter_mut().zip(matrix.iter().zip(low)) {
            *part = limbs::accumulate(|i| limbs::dot(*row, a[i], b[i]) + if i == 0 { low.into() } else { 0 }).0;
        }
    }
}
