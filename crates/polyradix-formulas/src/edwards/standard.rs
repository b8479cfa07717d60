//! Edwards coordinates on x² + y² = 1 + dx²y²: (x, y) = (X/Z, Y/Z) (Bernstein and Lange).
//!
//! No formula fails unless d is a square.

use super::{Point, cross, odd_factors, odd_multiple, odd_multiple_traded};
use crate::point::Open;
use crate::{Arithmetic, Base, Coordinates, Fe, Formulas};

#[derive(Clone, Copy)]
pub struct Edwards<E> {
    pub d: E,
    pub formulas: Formulas,
}

/// 3P (Bernstein, Birkner, Lange and Peters, section 2). Cost: 9M+4S, traded 7M+7S, and 6M+3S for Z = 1.
fn triple<'f, F: Arithmetic>(p @ (x, y, z): Open<'f, F>, [xx, yy, zz]: [Fe<'f, F>; 3], traded: bool) -> [Fe<'f, F>; 3] {
    let s = xx + yy;
    let (ss, k, factor) = (s.sqr(), 2 * s * (xx - yy), z.map(|_| zz));
    let (u, v) = (ss - 4 * yy.times(factor), ss - 4 * xx.times(factor));
    let factors = [u, k - u, k + v, v];
    match z {
        Some(z) if traded => odd_multiple_traded(x, [y, yy], [z, zz], factors),
        _ => odd_multiple(p, factors),
    }
}

/// 5P (the same paper, appendix A). Cost: 17M+7S, traded 14M+11S.
fn quintuple<'f, F: Arithmetic>(
    point @ (x, y, _): Open<'f, F>,
    [xx, yy, zz]: [Fe<'f, F>; 3],
    traded: bool,
) -> [Fe<'f, F>; 3] {
    let s = xx + yy;
    let j = 2 * zz - s;
    // w and r are twice as large in the traded form.
    let (n, o, w, r) = if traded {
        let (x4, y4, ss, jj) = (xx.sqr(), yy.sqr(), s.sqr(), j.sqr());
        let k = y4 - x4;
        let (kk, ll) = (k.sqr(), 2 * (ss - x4 - y4) * jj);
        let n = kk + ll;
        (n, kk - ll, Fe::twice_product([j, jj], [k, kk]), Fe::twice_product([s, ss], [j, jj]).sqr() - 2 * n)
    } else {
        let k = s * (yy - xx);
        let (kk, ll) = (k.sqr(), (j * Fe::twice_product([x, xx], [y, yy])).sqr());
        let n = kk + ll;
        (n, kk - ll, j * k, 2 * (s * j).sqr() - n)
    };
    let (p, q, t, u) = (n * o, w * r, 4 * o * w * (s - zz), r * n);
    let (p, q) = if traded { (2 * p, 2 * q) } else { (p, 4 * q) };
    odd_multiple(point, [p + yy * q, u - t, u + t, p - xx * q])
}

impl<F: Arithmetic> Coordinates<F> for Edwards<F::Elem> {
    super::projective!();

    fn name(&self) -> &'static str {
        if self.formulas.are_the_papers() { "edwards, as published" } else { "edwards" }
    }

    /// Doubling costs 3M+4S, and 3M+3S for Z = 1. The fewest operations for 3P and 5P are 9M+3S and 15M+3S.
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        if base > Base::Five {
            return None;
        }
        let p @ (x, y, z) = p.open(f);
        let squares @ [xx, yy, zz] = [x.sqr(), y.sqr(), f.or_one(z.map(Fe::sqr))];
        let (papers, traded) = (self.formulas.are_the_papers(), self.formulas == Formulas::Squares);
        let [x3, y3, z3] = match base {
            Base::Two => {
                let s = xx + yy;
                let j = s - 2 * zz;
                [((x + y).sqr() - s) * j, s * (xx - yy), s * j]
            }
            Base::Three if papers || z.is_none() => triple(p, squares, traded),
            Base::Five if papers => quintuple(p, squares, traded),
            _ => odd_multiple(p, odd_factors(base, xx, yy, zz)),
        };
        Some(Point::new(x3, y3, z3))
    }

    /// Cost: 10M+1S+1D, mixed 9M+1S+1D, both affine 6M+1S+1D.
    fn add(&self, field: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        let ((x1, y1, z1), (x2, y2, z2)) = (p.open(field), q.open(field));
        let [p, q, n] = cross([x1, y1], [x2, y2]);
        let (z, e) = (Fe::product(z1, z2), (p * q).param(&self.d));
        let zz = field.or_one(z.map(Fe::sqr));
        let (f, g) = (zz - e, zz + e);
        Point::new(f.times(z) * n, g.times(z) * (q - p), if z.is_some() { f * g } else { zz - e.sqr() })
    }
}
