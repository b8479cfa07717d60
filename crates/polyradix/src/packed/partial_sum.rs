//! A prepared sum in parts, for a caller that must be able to stop between them.

use crate::{Error, Point, PreparedPoints, Scalars};

impl PreparedPoints {
    /// [`PreparedPoints::sum_vartime`] with the points from the index `first` on. **Its time reveals every scalar.**
    pub fn sum_from_vartime(&self, first: usize, scalars: &Scalars, threads: usize) -> Result<Point, Error> {
        let end = first.saturating_add(scalars.len());
        Error::check_lengths(self.points().len().min(end), end)?;
        self.sum_from(first, scalars, threads)
    }
}
