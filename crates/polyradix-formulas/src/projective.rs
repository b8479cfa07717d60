//! Additions of two projective points that need no test and no choice. A typed point is kept in these coordinates.
//!
//! Each works on P's coordinates, then Q's, then two constants of the curve, and leaves the sum in place of P.

use crate::edwards::extended::{Coefficient, ExtendedEdwards};
use crate::{Fe, Formula, Halving, Packed};

/// The `A` of a formula for any a.
pub const ANY: i8 = i8::MAX;

/// On y² = x³ + ax + b, with (x, y) = (X/Z, Y/Z) and the identity (0 : 1 : 0) (Bosma and Lenstra; Renes, Costello and Batina).
/// The constants are 3b and −a. Cost: 12M+2D for an `A` of −3 or 0, and 12M+5D for any. Fails only if P − Q has order 2.
pub struct WeierstrassSum<const A: i8>;

impl<const A: i8> Formula<8> for WeierstrassSum<A> {
    const NAME: &str = match A {
        -3 => "projective sum, a = -3",
        0 => "projective sum, a = 0",
        _ => "projective sum",
    };

    fn apply<F: Halving>(f: &F, slots: &mut [F::Elem; 8]) {
        let [x1, y1, z1, x2, y2, z2, b3, minus_a] = f.lift(*slots);
        let times_minus_a = |c: Fe<'_, F>| match A {
            -3 => f.el((3 * c).v),
            0 => f.el(f.zero()),
            _ => f.el(c.param(&minus_a.v).v),
        };
        let (xx, yy, zz) = (x1 * x2, y1 * y2, z1 * z2);
        let xy = (x1 + y1) * (x2 + y2) - xx - yy;
        let yz = (y1 + z1) * (y2 + z2) - yy - zz;
        let xz = (x1 + z1) * (x2 + z2) - xx - zz;
        let m = zz.param(&b3.v) - times_minus_a(xz);
        let t = xz.param(&b3.v) - times_minus_a(xx + times_minus_a(zz));
        // With this sign each coordinate is a difference of two products, which takes one reduction.
        let s = times_minus_a(zz) - 3 * xx;
        let (minus, plus) = (yy - m, yy + m);
        slots[..3].copy_from_slice(&[(xy * minus - yz * t).v, (plus * minus - s * t).v, (yz * plus - xy * s).v]);
    }
}

/// On ax² + y² = 1 + dx²y², with X, Y, Z and T. The constants are d and a. Cost: 8M+1D for a = −1. It does not fail if a is a
/// square and d is not.
pub struct EdwardsSum<const A: i8>;

impl<const A: i8> Formula<10> for EdwardsSum<A> {
    const NAME: &str = match A {
        -1 => "extended sum, a = -1",
        1 => "extended sum, a = 1",
        _ => "extended sum",
    };

    fn apply<F: Halving>(f: &F, slots: &mut [F::Elem; 10]) {
        let [x1, y1, z1, t1, x2, y2, z2, t2, d, a] = *slots;
        let a = match A {
            -1 => Coefficient::MinusOne,
            1 => Coefficient::One,
            _ => Coefficient::Other(a),
        };
        let system = ExtendedEdwards { a, d };
        let q = system.projective_entry(f, &[x2, y2, z2, t2]).expect("an entry needs no inversion");
        slots[..4].copy_from_slice(&system.add_packed(f, &[x1, y1, z1, t1], &q));
    }
}
