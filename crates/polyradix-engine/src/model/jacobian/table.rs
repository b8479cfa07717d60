//! Tables of odd multiples by co-Z additions (Longa and Gebotys, 7.1).
//!
//! The schemes return false for the identity, and for a point of order 2 or of an odd order up to 2n + 1.

use super::addition::add_co_z;
use super::composite::Opening;
use super::{Coefficient, Operand, Point};
use crate::curve::Affine;
use crate::field::{Erased, Fe, Field, Outlined, PrimeField};
use crate::model::Few;

/// 1/Z² and 1/Z³ from 1/Z.
pub fn inverse_powers<F: Field>(inverse: Fe<F>) -> [Fe<F>; 2] {
    let square = inverse.sqr();
    [square, inverse * square]
}

/// (X/Z², Y/Z³).
#[inline(always)]
pub fn rescale<F: Field>(p: &Point<F::Elem>, [square, cube]: [Fe<F>; 2]) -> Affine<F::Elem> {
    let [x, y] = square.field().lift([p.x, p.y]);
    Affine::new((x * square).v, (y * cube).v)
}

/// Scheme J2: 3P, …, (2n+1)P and 2P into `table`. Cost: (5n+1)M + (2n+5)S.
///
/// `gained` is shown the square and the cube of the factor that Z gains at each odd multiple.
#[inline(never)]
pub fn scheme_j2<F: PrimeField>(
    f: &F,
    a: &Coefficient<F::Elem>,
    p: &Affine<F::Elem>,
    n: usize,
    table: &mut Few<Point<F::Elem>>,
    gained: &mut dyn FnMut([F::Elem; 2]),
) -> bool {
    let slow: Outlined<_> = Erased(f);
    let (mut double, mut odd) = Opening::new(&slow, a, &mut Operand::affine(p.x, p.y)).double();
    for _ in 0..n {
        let (sum, [square, cube]) = add_co_z(f, &mut double, &odd);
        odd = sum;
        table.push(sum);
        gained([square.v, cube.v]);
    }
    table.push(double);
    p.is_finite() && !f.is_zero(&odd.z)
}

/// Scheme J: 3P, …, (2n+1)P into `table`, affine. Cost: 1I + 9nM + (2n+6)S.
///
/// Extended Scheme J adds 2P. That costs 2M here against the paper's 4M, because the last copy of 2P already has
/// the Z that is inverted.
#[inline(never)]
pub fn scheme_j<F: PrimeField>(
    f: &F,
    a: &Coefficient<F::Elem>,
    p: &Affine<F::Elem>,
    n: usize,
    with_double: bool,
    table: &mut Few<Affine<F::Elem>>,
) -> bool {
    let (mut points, mut factors) = (Few::new(), Few::new());
    if !scheme_j2(f, a, p, n, &mut points, &mut |gained| factors.push(gained)) {
        return false;
    }
    let mut inverses = inverse_powers(f.el(points[n].z).inv());
    table.extend(with_double.then(|| rescale(&points[n], inverses)));
    for i in (0..n).rev() {
        table.push(rescale(&points[i], inverses));
        if i > 0 {
            inverses = [inverses[0] * f.el(factors[i][0]), inverses[1] * f.el(factors[i][1])];
        }
    }
    table.reverse();
    true
}
