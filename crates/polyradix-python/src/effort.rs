//! How long the rows of a batch may take, which decides how they are cut and whether they need a watch.

use crate::integers::Secret;
use polyradix::{Curve, Point, PublicKey, Scalar, Scalars};

/// The products at 256 bits that even the slowest kernel does in a fraction of a second.
const BRIEF: usize = 512;

/// A row of a batch of products.
pub trait Row: Clone + Send + Sync + 'static {
    /// The length of its scalar, if it has one of its own.
    fn bits(&self) -> usize;

    /// The rows that it counts as. A scalar may have 2 KiB, which is several usual rows' worth of memory and time.
    fn weight(&self) -> usize {
        self.bits().div_ceil(1024).max(1)
    }
}

impl Row for Scalar {
    fn bits(&self) -> usize {
        Scalar::bits(self)
    }
}

impl Row for Secret {
    fn bits(&self) -> usize {
        self.bits
    }
}

impl<K: Row> Row for (Point, K) {
    fn bits(&self) -> usize {
        self.1.bits()
    }
}

impl Row for Point {
    fn bits(&self) -> usize {
        0
    }
}

impl Row for PublicKey {
    fn bits(&self) -> usize {
        0
    }
}

/// Whether a plain method is done with these rows before Ctrl-C is missed.
pub fn is_brief(curve: &Curve, rows: &[impl Row]) -> bool {
    rows.len() * cost(curve) <= BRIEF && rows.iter().all(|row| row.weight() == 1)
}

/// The same for a sum, whose terms cost a fraction of a product.
pub fn is_brief_sum(curve: &Curve, scalars: &Scalars) -> bool {
    scalars.len() * cost(curve) <= 8 * BRIEF && scalars.width() <= 128
}

/// A product grows with the cube of the field.
fn cost(curve: &Curve) -> usize {
    curve.field_bits().div_ceil(256).pow(3)
}
