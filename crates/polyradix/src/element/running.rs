//! A sum of points that is not normalised until it is read.

use crate::{Curve, Error, Point};
use core::fmt;
use polyradix_engine::erased::Opaque;

/// A sum that points are added to one at a time. [`Point::add_vartime`] takes an inversion for each; this takes one
/// when it is read.
///
/// ```
/// let curve = polyradix::Curve::named("P-256")?;
/// let g = curve.generator()?;
/// let mut sum = curve.running_sum();
/// (0..5).try_for_each(|_| sum.add_vartime(&g))?;
/// assert_eq!(sum.total_vartime(), g.mul_vartime(&5.into()));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct RunningSum {
    curve: Curve,
    sum: Opaque,
    in_subgroup: bool,
}

impl Curve {
    /// An empty running sum.
    pub fn running_sum(&self) -> RunningSum {
        RunningSum { curve: self.clone(), sum: self.engine().empty_sum(), in_subgroup: true }
    }
}

impl RunningSum {
    /// Adds a point of the same curve. Its time depends on the point and on the sum.
    pub fn add_vartime(&mut self, p: &Point) -> Result<(), Error> {
        self.curve.check_same(p)?;
        self.curve.engine().accumulate_vartime(&mut self.sum, p.raw());
        self.in_subgroup &= p.in_subgroup;
        Ok(())
    }

    /// The sum so far. Its time depends on that sum.
    pub fn total_vartime(&self) -> Point {
        self.curve.wrap(self.curve.engine().total_vartime(&self.sum), self.in_subgroup)
    }
}

impl fmt::Debug for RunningSum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "RunningSum(on {})", self.curve.name())
    }
}
