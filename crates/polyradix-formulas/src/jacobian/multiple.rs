//! Doubling and tripling with no product traded for a squaring. Neither has an exceptional input.
//!
//! These are the formulas of Chudnovsky and Chudnovsky, of Cohen, Miyaji and Ono, and of Dimitrov, Imbert and
//! Mishra, with the result scaled so that one halving replaces their small constants.
//!
//! | | any a | a = −3 | a = 0 |
//! |---|---|---|---|
//! | 2P | 3M+6S+1D, and 4M+4S after another | 4M+4S | 3M+4S |
//! | 3P | 8M+7S+1D | 9M+5S | 8M+5S |

use super::{Coefficient, Point};
use crate::{Fe, Halving};

/// m = (3X² + aZ⁴)/2.
#[inline(always)]
pub fn tangent<'f, F: Halving>(x: Fe<'f, F>, az4: Fe<'f, F>) -> Fe<'f, F> {
    let xx = x.sqr();
    xx + (xx + az4).half()
}

/// The same m, and aZ⁴ where that is needed. It may be `known`.
#[inline(always)]
pub fn tangent_at<'f, F: Halving>(
    a: &Coefficient<F::Elem>,
    x: Fe<'f, F>,
    z: Fe<'f, F>,
    known: Option<Fe<'f, F>>,
) -> (Fe<'f, F>, Option<Fe<'f, F>>) {
    let t = match a {
        Coefficient::MinusThree => {
            let zz = z.sqr();
            (x + zz) * (x - zz)
        }
        Coefficient::Zero => x.sqr(),
        Coefficient::Any(a) => {
            let az4 = known.unwrap_or_else(|| z.sqr().sqr().param(a));
            return (tangent(x, az4), Some(az4));
        }
    };
    (t + t.half(), None)
}

/// 2P, and Y⁴, the fourth power of the factor that Z gains. Cost: 3M+3S.
#[inline(always)]
pub fn double<'f, F: Halving>([x, y, z]: [Fe<'f, F>; 3], m: Fe<'f, F>) -> (Point<F::Elem>, Fe<'f, F>) {
    let yy = y.sqr();
    let (g, y4) = (x * yy, yy.sqr());
    let x3 = m.sqr() - 2 * g;
    (Point::new(x3, m * (g - x3) - y4, y * z), y4)
}

/// 3P, and e², the square of the factor that Z gains. Cost: 8M+4S.
#[inline(always)]
pub fn triple<'f, F: Halving>([x, y, z]: [Fe<'f, F>; 3], m: Fe<'f, F>) -> (Point<F::Elem>, Fe<'f, F>) {
    let yy = y.sqr();
    let (g, y4) = (x * yy, yy.sqr());
    let e = 3 * g - m.sqr();
    let ee = e.sqr();
    let u = m * e - y4;
    let u4 = 4 * u;
    (Point::new(x * ee - yy * u4, y * (u4 * (y4 - u) - e * ee), z * e), ee)
}
