//! Montgomery's ladder on y² = x³ + Ax² + x, in the letters of RFC 7748. It needs x alone, so it serves the twist too.

use crate::{Arithmetic, Fe, Formula, Halving};

/// 2P and P + Q, from P = (X2 : Z2), Q = (X3 : Z3), the x of their difference, and a24 = (A − 2)/4.
/// Cost: 5M+4S, and a product with a24. A difference with x = 0 gives Z = 0 for the sum.
#[inline(always)]
pub fn rung<F: Arithmetic>([x2, z2, x3, z3]: [Fe<F>; 4], [x1, a24]: [Fe<F>; 2]) -> [F::Elem; 4] {
    let (a, b, c, d) = (x2 + z2, x2 - z2, x3 + z3, x3 - z3);
    let (aa, bb, da, cb) = (a.sqr(), b.sqr(), d * a, c * b);
    let e = aa - bb;
    [(aa * bb).v, (e * (aa + e.param(&a24.v))).v, (da + cb).sqr().v, (x1 * (da - cb).sqr()).v]
}

/// [`rung`] in place on its six arguments.
pub struct Rung;

impl Rung {
    /// The slot of a24.
    pub const A24: usize = 5;
}

impl Formula<6> for Rung {
    const NAME: &str = "ladder";

    fn apply<F: Halving>(f: &F, slots: &mut [F::Elem; 6]) {
        let [x2, z2, x3, z3, x1, a24] = f.lift(*slots);
        slots[..4].copy_from_slice(&rung([x2, z2, x3, z3], [x1, a24]));
    }
}
