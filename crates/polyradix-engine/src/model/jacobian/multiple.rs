//! Doubling and tripling with no product traded for a squaring. Neither has an exceptional input.
//!
//! These are the formulas of Chudnovsky and Chudnovsky, of Cohen, Miyaji and Ono, and of Dimitrov, Imbert and
//! Mishra, with the result scaled so that one halving replaces their small constants. Neighbouring products are
//! independent, so that a CPU can overlap them.

use super::{Coefficient, Point};
use crate::field::{Fe, PrimeField};

/// 3t/2.
#[inline(always)]
fn three_halves<F: PrimeField>(t: Fe<F>) -> Fe<F> {
    t + t.half()
}

/// (3X² + aZ⁴)/2 for any a.
#[inline(always)]
fn tangent<'f, F: PrimeField>(xx: Fe<'f, F>, az4: Fe<'f, F>) -> Fe<'f, F> {
    xx + (xx + az4).half()
}

/// 2P from Y² and m = (3X² + aZ⁴)/2, and Y⁴. Cost: 3M+2S.
#[inline(always)]
fn double<'f, F: PrimeField>([x, y, z]: [Fe<'f, F>; 3], yy: Fe<'f, F>, m: Fe<'f, F>) -> ([Fe<'f, F>; 3], Fe<'f, F>) {
    let g = x * yy;
    let z = y * z;
    let x = m.sqr() - 2 * g;
    let y4 = yy.sqr();
    ([x, m * (g - x) - y4, z], y4)
}

/// 2^count·P, for count ≥ 1. Cost: 4M+4S each for a = −3, and 3M+4S for a = 0. For any a, aZ⁴ is carried along:
/// (4n−1)M + (4n+2)S + 1D.
#[inline(always)]
pub fn double_run<F: PrimeField>(f: &F, a: &Coefficient<F::Elem>, p: &Point<F::Elem>, count: u32) -> Point<F::Elem> {
    let mut p = f.lift([p.x, p.y, p.z]);
    match a {
        Coefficient::MinusThree => {
            for _ in 0..count {
                let (zz, yy) = (p[2].sqr(), p[1].sqr());
                p = double(p, yy, three_halves((p[0] + zz) * (p[0] - zz))).0;
            }
        }
        Coefficient::Zero => {
            for _ in 0..count {
                let (xx, yy) = (p[0].sqr(), p[1].sqr());
                p = double(p, yy, three_halves(xx)).0;
            }
        }
        Coefficient::Any(a) => {
            let mut az4 = p[2].sqr().sqr().param(a);
            for left in (0..count).rev() {
                let (xx, yy) = (p[0].sqr(), p[1].sqr());
                let y4;
                (p, y4) = double(p, yy, tangent(xx, az4));
                if left > 0 {
                    az4 = az4 * y4;
                }
            }
        }
    }
    Point::new(p[0], p[1], p[2])
}

/// 3P. Cost: 9M+5S for a = −3, 8M+5S for a = 0, and 8M+7S+1D for any a.
#[inline(always)]
pub fn triple<F: PrimeField>(f: &F, a: &Coefficient<F::Elem>, p: &Point<F::Elem>) -> Point<F::Elem> {
    let [x, y, z] = f.lift([p.x, p.y, p.z]);
    let zz = z.sqr();
    let yy = y.sqr();
    let m = match a {
        Coefficient::MinusThree => three_halves((x + zz) * (x - zz)),
        Coefficient::Zero => three_halves(x.sqr()),
        Coefficient::Any(a) => tangent(x.sqr(), zz.sqr().param(a)),
    };
    let g = x * yy;
    let mm = m.sqr();
    let y4 = yy.sqr();
    let e = 3 * g - mm;
    let me = m * e;
    let ee = e.sqr();
    let u = me - y4;
    let z3 = z * e;
    let u4 = 4 * u;
    let w = u4 * (y4 - u) - e * ee;
    Point::new(x * ee - yy * u4, y * w, z3)
}
