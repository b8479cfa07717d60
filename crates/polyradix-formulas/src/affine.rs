//! Affine addition on y² = x³ + ax + b, in the two passes that let many additions share one inversion (Montgomery).

use crate::{Arithmetic, Fe, Formula};

/// The third point of the line through (x1, y1) and a point with x2, negated. Cost: 1M+1S.
#[inline(always)]
pub fn along<'f, F: Arithmetic>(slope: Fe<'f, F>, [x1, y1]: [Fe<'f, F>; 2], x2: Fe<'f, F>) -> [F::Elem; 2] {
    let x3 = slope.sqr() - x1 - x2;
    [x3.v, (slope * (x1 - x3) - y1).v]
}

/// The first pass: a running product takes in the run of one more chord. Cost: 1M.
///
/// The slots are x1, y1, x2, y2, the product before, and the product after.
pub struct TakeRun;

impl Formula<6> for TakeRun {
    const NAME: &str = "take a run";

    #[inline(always)]
    fn apply<F: Arithmetic>(f: &F, slots: &mut [F::Elem; 6]) {
        let [x1, _, x2, _, before, _] = f.lift(*slots);
        slots[5] = (before * (x2 - x1)).v;
    }
}

/// The second pass, from the last chord back, with the inverse of the product after it in the last slot. Cost: 4M+1S.
///
/// It leaves the sum in the first two slots, and the inverse of the product before in the last.
pub struct AddChord;

impl Formula<6> for AddChord {
    const NAME: &str = "add along a chord";

    #[inline(always)]
    fn apply<F: Arithmetic>(f: &F, slots: &mut [F::Elem; 6]) {
        let [x1, y1, x2, y2, before, inverse] = f.lift(*slots);
        [slots[0], slots[1]] = along((y2 - y1) * before * inverse, [x1, y1], x2);
        slots[5] = (inverse * (x2 - x1)).v;
    }
}
