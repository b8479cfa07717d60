//! Sums over packed arrays.

use crate::multiply::sum::Terms;
use crate::{Error, Point, Points, Scalars};

impl Points {
    /// The sum of each point times its scalar, on this many threads; 0 is one for each core. The arrays must be equally
    /// long. **Its time reveals every scalar.**
    pub fn sum_vartime(&self, scalars: &Scalars, threads: usize) -> Result<Point, Error> {
        Error::check_lengths(self.len(), scalars.len())?;
        scalars.check_byte_order_vartime(&self.curve)?;
        let (in_subgroup, (scalar, bits)) = (self.in_subgroup, scalars.shortened(&self.curve, self.in_subgroup));
        self.curve.sum_of(&Terms { count: self.len(), point: &self.raw(), scalar: &scalar, bits, in_subgroup }, threads)
    }
}
