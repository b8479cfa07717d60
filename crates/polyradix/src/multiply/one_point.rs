//! A batch of public scalars with one point.

use crate::{Error, Multiplier, Point, Scalar};
use alloc::vec::Vec;

impl Multiplier {
    /// Each scalar times P, in order: a batch without a copy of P in each row. **Its time reveals every scalar.**
    pub fn mul_scalars_vartime(&self, p: &Point, scalars: &[Scalar]) -> Result<Vec<Point>, Error> {
        self.curve.check_same(p)?;
        self.each(scalars, |k| (p, k))
    }
}
