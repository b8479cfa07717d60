//! Packed scalars that are little-endian. Any bytes are a scalar, so only the curve's order can give them away: nearly
//! every program reduces its scalars, and read from the wrong end many are above it.

use crate::text::Advice;
use crate::{Curve, Error, Scalar, Scalars};
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs;

/// Random big-endian bytes are refused with a probability below 2 to the minus this.
const CONFIDENCE_BITS: u32 = 40;

/// Refuses a stream of packed scalars that are evidently little-endian, as a sum does with one array. They may be secret:
/// no branch and no address depends on them, and only the verdict is public.
//
// A *witness* is a row that is above the order as it stands, and not when reversed. A row that is above it when
// reversed clears them all. Reversed, a witness cannot begin with a greater byte than the order does. If a share t of
// all bytes pass that test, a random row is a witness with probability at most t, and clears with at least 1 − t. By
// symmetry it is also no likelier to be a witness than to clear. So m witnesses come first with probability at most
// min(t, 1/2)^m, however long the file is and however often it is judged.
pub struct ByteOrderCheck {
    curve: Curve,
    width: usize,
    /// The order at the scalars' width, big-endian, or nothing if it can give nothing away.
    order: Option<Vec<u8>>,
    /// The set of the witnesses' first two bytes, folded into one. A scalar that is repeated is no more evidence than
    /// one, and neither are n + 1, n + 2 and so on.
    witnesses: [u64; 4],
    is_cleared: bool,
}

/// The witnesses that it takes under this order.
fn needed(order: &[u8]) -> u32 {
    let share = ((f64::from(order[0]) + 1.0) / 256.0).min(0.5);
    let powers = core::iter::successors(Some(1.0), |power| Some(power * share));
    powers.take_while(|&power| power > 1.0 / (1u64 << CONFIDENCE_BITS) as f64).count() as u32
}

/// How a row stands to the order.
struct Comparison {
    is_above: bool,
    is_above_reversed: bool,
}

fn compare(row: &[u8], order: &[u8]) -> Comparison {
    let ((order_top, order_words), (top, words)) = (order.as_rchunks(), row.as_rchunks());
    let (reversed_words, reversed_top) = row.as_chunks();
    let (mut is_above, mut is_above_reversed) = (false, false);
    for ((n, word), reversed) in order_words.iter().rev().zip(words.iter().rev()).zip(reversed_words) {
        is_above = limbs::sbb(u64::from_be_bytes(*n), u64::from_be_bytes(*word), is_above).1;
        is_above_reversed = limbs::sbb(u64::from_be_bytes(*n), u64::from_le_bytes(*reversed), is_above_reversed).1;
    }
    for ((&n, &byte), &reversed) in order_top.iter().rev().zip(top.iter().rev()).zip(reversed_top) {
        is_above = limbs::sbb(n.into(), byte.into(), is_above).1;
        is_above_reversed = limbs::sbb(n.into(), reversed.into(), is_above_reversed).1;
    }
    Comparison { is_above, is_above_reversed }
}

impl ByteOrderCheck {
    /// Before any scalar of `width` bytes.
    pub fn new(curve: &Curve, width: usize) -> Self {
        let order = curve
            .order()
            .map(|n| n.to_be_bytes())
            .filter(|n| n.len() <= width && (2..=Scalar::MAX_BITS / 8).contains(&width));
        let padded = order.map(|n| [vec![0; width - n.len()], n].concat());
        // Above an order such as that of P-256, all rows begin alike.
        let has_room = |n: &Vec<u8>| 0x1_0000 - u32::from(u16::from_be_bytes([n[0], n[1]])) >= needed(n);
        Self { curve: curve.clone(), width, order: padded.filter(has_room), witnesses: [0; 4], is_cleared: false }
    }

    /// The next scalars of a stream, unless all so far are little-endian. No product tests them again.
    pub fn accept(&mut self, scalars: &Scalars) -> Result<Scalars, Error> {
        if scalars.width() != self.width {
            return Err(Error::LengthMismatch(format!(
                "the scalars have {} bytes, not {}",
                scalars.width(),
                self.width
            )));
        }
        let Some(order) = self.order.as_ref().filter(|_| !scalars.is_big_endian) else {
            return Ok(scalars.assume_big_endian());
        };

        for row in scalars.as_bytes().chunks_exact(order.len()) {
            let (Comparison { is_above, is_above_reversed }, class) = (compare(row, order), row[0] ^ row[1]);
            self.is_cleared |= is_above_reversed;
            let bit = u64::from(is_above).wrapping_shl(class.into());
            for (index, word) in (0..).zip(&mut self.witnesses) {
                *word |= bit & limbs::mask(class >> 6 == index);
            }
        }
        let count = self.witnesses.iter().fold(0u32, |count, word| count.wrapping_add(word.count_ones()));
        if declassify((count >= needed(order)) & !self.is_cleared) {
            return Err(Error::Number(format!(
                "the scalars look little-endian: many are above the order of {} as they stand, and none is when its \
                 bytes are reversed; the default layout is big-endian, so {}, such as arkworks or little-endian",
                self.curve.name(),
                Advice::NameLayout
            )));
        }
        Ok(scalars.assume_big_endian())
    }
}

impl fmt::Debug for ByteOrderCheck {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "ByteOrderCheck(.. on {})", self.curve.name())
    }
}

impl Scalars {
    /// Refuses public scalars that are evidently little-endian, as a sum does. Call it on a whole array that you use a slice
    /// at a time, since one slice may say too little. **Its time reveals the scalars.**
    pub fn check_byte_order_vartime(&self, curve: &Curve) -> Result<(), Error> {
        if self.is_big_endian {
            return Ok(());
        }
        let mut test = ByteOrderCheck::new(curve, self.width());
        // Usually none is above the order, which is quicker to see.
        let has_large = |n: &Vec<u8>| self.as_bytes().chunks_exact(n.len()).any(|row| row[0] >= n[0] && row > &n[..]);
        if test.order.as_ref().is_some_and(has_large) { test.accept(self).map(drop) } else { Ok(()) }
    }
}
