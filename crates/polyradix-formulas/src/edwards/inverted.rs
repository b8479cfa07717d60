//! Inverted Edwards coordinates on x² + y² = 1 + dx²y²: (x, y) = (Z/X, Z/Y) (Bernstein and Lange).
//!
//! The four points with xy = 0 have no representation, and a formula fails when its result is one of them. Z = 1
//! means (X, Y) = (1/x, 1/y).

use super::{Point, cross, odd_factors, odd_multiple, odd_multiple_traded};
use crate::point::Open;
use crate::{Arithmetic, Base, Coordinates, Element, Fe, Formulas};

#[derive(Clone, Copy)]
pub struct InvertedEdwards<E> {
    pub d: E,
    pub formulas: Formulas,
}

impl<E: Element> InvertedEdwards<E> {
    /// 3P. Cost: 9M+4S+1D, traded 7M+7S+1D.
    fn triple<'f, F: Arithmetic<Elem = E>>(
        &self,
        p @ (x, y, _): Open<'f, F>,
        z: [Fe<'f, F>; 2],
        [xx, yy]: [Fe<'f, F>; 2],
    ) -> [Fe<'f, F>; 3] {
        let s = xx + yy;
        let (ss, e, k) = (s.sqr(), 4 * (s - z[1].param(&self.d)), 2 * s * (yy - xx));
        let (f, g) = (ss - xx * e, ss - yy * e);
        if self.formulas == Formulas::Squares {
            let [y3, x3, z3] = odd_multiple_traded(y, [x, xx], z, [k - f, f, g, k + g]);
            return [x3, y3, z3];
        }
        odd_multiple(p, [k + g, g, f, k - f])
    }

    /// 3P for Z = 1 (Longa and Gebotys, appendix E). Cost: 7M+3S+2D, and 6M+3S+2D with the fewest operations.
    fn triple_unit<'f, F: Arithmetic<Elem = E>>(&self, p: Open<'f, F>, [xx, yy]: [Fe<'f, F>; 2]) -> [Fe<'f, F>; 3] {
        let s = xx + yy;
        let (ss, dx, dy) = (s.sqr(), 4 * xx.param(&self.d), 4 * yy.param(&self.d));
        let f = s * (s - 4 * xx) + dx;
        let g = if self.formulas.are_the_papers() { s * (s - 4 * yy) + dy } else { dx + dy - 2 * ss - f };
        odd_multiple(p, [dy - ss, g, f, ss - dx])
    }

    /// dZ², for free if Z = 1.
    fn d_times<'f, F: Arithmetic<Elem = E>>(&self, f: &'f F, z: Option<Fe<'f, F>>) -> Fe<'f, F> {
        z.map_or(f.el(self.d), |z| z.sqr().param(&self.d))
    }

    /// P + Q, and its Z divided by Z1·Z2.
    pub fn sum<'f, F: Arithmetic<Elem = E>>(&self, f: &'f F, p: &Point<E>, q: &Point<E>) -> (Point<E>, Fe<'f, F>) {
        let ((x1, y1, z1), (x2, y2, z2)) = (p.open(f), q.open(f));
        let [p, q, n] = cross([x1, y1], [x2, y2]);
        let (pq, z, ratio) = (p * q, Fe::product(z1, z2), (p - q) * n);
        let e = self.d_times(f, z);
        (Point::new((pq + e) * (p - q), (pq - e) * n, ratio.times(z)), ratio)
    }
}

impl<F: Arithmetic> Coordinates<F> for InvertedEdwards<F::Elem> {
    super::projective!();

    fn name(&self) -> &'static str {
        if self.formulas.are_the_papers() { "inverted-edwards, as published" } else { "inverted-edwards" }
    }

    /// Doubling costs 3M+4S+1D, and 3M+3S for Z = 1. The fewest operations for 3P and 5P are 9M+3S+1D and 15M+3S+1D.
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        if base > Base::Five {
            return None;
        }
        let p @ (x, y, z) = p.open(f);
        let (xx, yy) = (x.sqr(), y.sqr());
        let [x3, y3, z3] = match (base, z) {
            (Base::Two, _) => {
                let (s, t) = (xx + yy, xx - yy);
                let e = (x + y).sqr() - s;
                [s * t, e * (s - 2 * self.d_times(f, z)), t * e]
            }
            (Base::Three, None) => self.triple_unit(p, [xx, yy]),
            (Base::Three, Some(z)) if self.formulas.are_the_papers() => self.triple(p, [z, z.sqr()], [xx, yy]),
            _ => odd_multiple(p, odd_factors(base, xx, yy, self.d_times(f, z))),
        };
        Some(Point::new(x3, y3, z3))
    }

    /// Cost: 9M+1S+1D, mixed 8M+1S+1D, both affine 7M.
    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        self.sum(f, p, q).0
    }
}
