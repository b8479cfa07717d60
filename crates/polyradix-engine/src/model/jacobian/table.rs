//! Tables of odd multiples by co-Z additions (Longa and Gebotys, 7.1).
//!
//! The schemes give `None` for the identity, and for a point of order 2 or of an odd order up to 2n + 1.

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

/// Scheme J2's table, and the square and cube of the factor that Z gained at each odd multiple.
type Forward<'f, F> = (Few<Point<<F as Field>::Elem>>, Few<[Fe<'f, F>; 2]>);

fn forward<'f, F: PrimeField>(
    f: &'f F,
    a: &Coefficient<F::Elem>,
    p: &Affine<F::Elem>,
    n: usize,
) -> Option<Forward<'f, F>> {
    if !p.is_finite() {
        return None;
    }
    let slow: Outlined<_> = Erased(f);
    let (mut double, mut odd) = Opening::new(&slow, a, &mut Operand::affine(p.x, p.y)).double();
    let (mut table, mut factors) = (Few::new(), Few::new());
    for _ in 0..n {
        let (sum, factor) = add_co_z(f, &mut double, &odd);
        odd = sum;
        table.push(sum);
        factors.push(factor);
    }
    table.push(double);
    (!f.is_zero(&odd.z)).then_some((table, factors))
}

/// Scheme J2: 3P, …, (2n+1)P and 2P. Cost: (5n+1)M + (2n+5)S.
pub fn scheme_j2<F: PrimeField>(
    f: &F,
    a: &Coefficient<F::Elem>,
    p: &Affine<F::Elem>,
    n: usize,
) -> Option<Few<Point<F::Elem>>> {
    forward(f, a, p, n).map(|(table, _)| table)
}

/// Scheme J: 3P, …, (2n+1)P, affine. Cost: 1I + 9nM + (2n+6)S.
///
/// Extended Scheme J adds 2P. That costs 2M here against the paper's 4M, because the last copy of 2P already has
/// the Z that is inverted.
pub fn scheme_j<F: PrimeField>(
    f: &F,
    a: &Coefficient<F::Elem>,
    p: &Affine<F::Elem>,
    n: usize,
    with_double: bool,
) -> Option<Few<Affine<F::Elem>>> {
    let (points, factors) = forward(f, a, p, n)?;
    let mut inverses = inverse_powers(f.el(points[n].z).inv());
    let mut table = Few::new();
    table.extend(with_double.then(|| rescale(&points[n], inverses)));
    for i in (0..n).rev() {
        table.push(rescale(&points[i], inverses));
        if i > 0 {
            inverses = [inverses[0] * factors[i][0], inverses[1] * factors[i][1]];
        }
    }
    table.reverse();
    Some(table)
}
