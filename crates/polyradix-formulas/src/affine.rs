//! Affine addition, in the two passes that let many additions share one inversion (Montgomery).
//!
//! The slots of both passes are the running product of the denominators before theirs, two points, and that product
//! after theirs. The second pass goes backwards, with the inverse of the latter. It leaves the sum in place of the first
//! point, and the inverse of the product before in place of that. So neighbours can share a slot. A point that is
//! doubled has the curve's a in place of the other.

use crate::lopez_dahab::Coefficient;
use crate::{Arithmetic, BinaryArithmetic, Element, Fe, Formula, Fused, Halving};

/// The numerator and denominator of the slope of the chord from (x1, y1) to (x2, y2), and that x2. For the `tangent`,
/// the third argument is a. Cost: nothing, or 1S.
#[inline(always)]
pub fn slope<F: Arithmetic>(tangent: bool, [x1, y1, x2, y2]: [Fe<F>; 4]) -> [Fe<F>; 3] {
    if tangent { [3 * x1.sqr() + x2, 2 * y1, x1] } else { [y2 - y1, x2 - x1, x2] }
}

/// The third point of the line through (x1, y1) and a point with x2, negated. Cost: 1M+1S.
#[inline(always)]
pub fn along<'f, F: Arithmetic>(slope: Fe<'f, F>, [x1, y1]: [Fe<'f, F>; 2], x2: Fe<'f, F>) -> [F::Elem; 2] {
    let x3 = slope.sqr() - x1 - x2;
    [x3.v, (slope * (x1 - x3) - y1).v]
}

/// The first pass on y² = x³ + ax + b. Cost: 1M.
pub struct Forward<const TANGENT: bool>;

impl<const TANGENT: bool> Formula<6> for Forward<TANGENT> {
    const NAME: &str = if TANGENT { "tangent, forward" } else { "chord, forward" };

    fn apply<F: Halving>(f: &F, slots: &mut [F::Elem; 6]) {
        let [before, x1, y1, x2, y2, _] = f.lift(*slots);
        slots[5] = (before * slope(TANGENT, [x1, y1, x2, y2])[1]).v;
    }
}

/// The second pass. Cost: 4M+1S, and 1S more for a tangent.
pub struct Backward<const TANGENT: bool>;

impl<const TANGENT: bool> Formula<6> for Backward<TANGENT> {
    const NAME: &str = if TANGENT { "tangent, backward" } else { "chord, backward" };

    fn apply<F: Halving>(f: &F, slots: &mut [F::Elem; 6]) {
        let [before, x1, y1, x2, y2, inverse] = f.lift(*slots);
        let [rise, run, x2] = slope(TANGENT, [x1, y1, x2, y2]);
        [slots[1], slots[2]] = along(rise * before * inverse, [x1, y1], x2);
        slots[0] = (inverse * run).v;
    }
}

/// [`slope`] on y² + xy = x³ + ax² + b, where a tangent does not read a.
#[inline(always)]
pub fn binary_slope<F: Arithmetic>(tangent: bool, [x1, y1, x2, y2]: [Fe<F>; 4]) -> [Fe<F>; 3] {
    if tangent { [x1.sqr() + y1, x1, x1] } else { [y1 + y2, x1 + x2, x2] }
}

/// [`along`] on that curve.
#[inline(always)]
pub fn binary_along<'f, F: BinaryArithmetic>(
    a: &Coefficient<F::Elem>,
    slope: Fe<'f, F>,
    [x1, y1]: [Fe<'f, F>; 2],
    x2: Fe<'f, F>,
) -> [F::Elem; 2] {
    let f = slope.field();
    let x3 = a.add_product(slope.sqr() + slope + x1 + x2, f.el(f.one()));
    [x3.v, (slope * (x1 + x3) + x3 + y1).v]
}

/// The second pass on that curve: its a, whether this is a tangent, and the slots. Cost: as [`Backward`].
pub struct BinaryBackward<'s, E>(pub &'s Coefficient<E>, pub bool, pub &'s mut [E; 6]);

impl<E: Element> Fused<E> for BinaryBackward<'_, E> {
    type Output = ();

    #[inline(always)]
    fn run<F: BinaryArithmetic<Elem = E>>(self, f: &F) {
        let Self(a, tangent, slots) = self;
        let [before, x1, y1, x2, y2, inverse] = f.lift(*slots);
        let [rise, run, x2] = binary_slope(tangent, [x1, y1, x2, y2]);
        let [scaled, earlier] = Fe::mul2([rise, before], [inverse, run]);
        [slots[1], slots[2]] = binary_along(a, scaled * inverse, [x1, y1], x2);
        slots[0] = earlier.v;
    }
}
