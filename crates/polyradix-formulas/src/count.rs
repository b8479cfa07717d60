//! What a formula costs.

use core::fmt;

/// A tally of field operations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// Inversions, I.
    pub inv: u64,
    /// Products, M.
    pub mul: u64,
    /// Squarings, S.
    pub sqr: u64,
    /// Products with a curve parameter, D.
    pub param: u64,
    /// Additions, subtractions and halvings.
    pub add: u64,
}

/// Prints as the papers do, without additions: `1I+3M+1S+1D`.
impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(self.inv, 'I'), (self.mul, 'M'), (self.sqr, 'S'), (self.param, 'D')];
        for (i, (n, unit)) in parts.into_iter().filter(|&(n, _)| n > 0).enumerate() {
            write!(out, "{}{n}{unit}", if i == 0 { "" } else { "+" })?;
        }
        Ok(())
    }
}
