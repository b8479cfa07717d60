//! The τ-adic expansion with digits 0 and 1 (Hanser and Wagner, Algorithm 2), eight digits at a step.

use super::ring::{divide, image};
use super::{Ring, Wide};
use crate::Limbs;
use alloc::boxed::Box;

/// Digits that come from the low word of each part before the rest is brought down.
const BATCH: u32 = 56;

pub struct Unsigned {
    root: i64,
    /// For each residue modulo τ^8, its eight digits and the two parts of the element that they spell.
    bytes: Box<[(u8, [i8; 2]); 256]>,
    /// For τ^8 and for τ^BATCH.
    dividers: [[[i64; 2]; 2]; 2],
}

impl Unsigned {
    pub fn new(ring: Ring) -> Self {
        let (root, mut bytes) = (ring.root(), Box::new([(0, [0; 2]); 256]));
        for digits in 0..=255u8 {
            let x = (0..8).rev().fold([0, 0], |[a, b], i| [i64::from(digits >> i & 1) - 2 * b, a + ring.mu * b]);
            bytes[image(x, root) as u8 as usize] = (digits, x.map(|part| part as i8));
        }
        Self { root, bytes, dividers: [ring.divider(8), ring.divider(BATCH)] }
    }

    /// The digits of `x` as bits: bit i is the coefficient of τ^i.
    pub fn recode<const R: usize>(&self, mut x: Wide<R>) -> Limbs {
        let (mut digits, mut pending, mut filled) = (Limbs::new(), 0, 0);
        while !x.is_zero() {
            let mut low = x.split(BATCH);
            for _ in 0..BATCH / 8 {
                let (byte, [a, b]) = self.bytes[image(low, self.root) as u8 as usize];
                low = divide([low[0] - i64::from(a), low[1] - i64::from(b)], &self.dividers[0], 8);
                (pending, filled) = (pending | u64::from(byte) << filled, (filled + 8) % 64);
                if filled == 0 {
                    digits.push(core::mem::take(&mut pending));
                }
            }
            x.fold(&self.dividers[1], low);
        }
        digits.push(pending);
        digits
    }
}
