//! How a method writes one scalar, term by term.

use polyradix::{Curve, Error, Method, Recoding, Scalar, internal};
pub use polyradix_engine::recode::Summand;

/// A recoding with all that `polyradix recode` shows of it.
pub struct Recoded {
    /// With `auto` resolved.
    pub method: Method,
    /// It prints in the notation of the method's paper.
    pub recoding: Recoding,
}

impl Recoded {
    /// How `method` writes k: on `curve`, or else on no curve in particular.
    pub fn new(k: &Scalar, method: &Method, curve: Option<&Curve>) -> Result<Self, Error> {
        let Some(curve) = curve else {
            return Ok(Self { method: method.clone(), recoding: method.recode_vartime(k)? });
        };
        let multiplier = curve.multiplier(method, None)?;
        Ok(Self { method: multiplier.method(), recoding: multiplier.recode_vartime(k)? })
    }

    /// The terms that add up to the scalar.
    pub fn terms(&self) -> &[Summand] {
        &internal::raw_recoding(&self.recoding).terms
    }

    /// Those terms as a formula, such as `2^5 - 3`.
    pub fn sum(&self) -> String {
        internal::raw_recoding(&self.recoding).sum()
    }

    /// The count of each point operation, by name. A base above 7 is listed only if it is used.
    pub fn operations(&self) -> Vec<(&'static str, usize)> {
        let count = |(name, base)| (name, self.recoding.multiplications_by(base));
        let small = [("doublings", 2), ("triplings", 3), ("quintuplings", 5), ("septuplings", 7)].map(count);
        let large = [("times_11", 11), ("times_13", 13), ("times_17", 17), ("times_19", 19)].map(count);
        let others = [("frobenius", self.recoding.frobenius_maps()), ("additions", self.recoding.additions())];
        small.into_iter().chain(large.into_iter().filter(|&(_, count)| count > 0)).chain(others).collect()
    }
}
