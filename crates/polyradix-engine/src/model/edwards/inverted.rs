//! Inverted Edwards coordinates on x² + y² = 1 + dx²y²: (x, y) = (Z/X, Z/Y) (Bernstein and Lange).
//!
//! The four points with xy = 0 have no representation, and a formula fails when its result is one of them. Z = 1
//! means (X, Y) = (1/x, 1/y).

use super::{Chart, cross, odd_factors, odd_multiple, odd_multiple_traded};
use crate::curve::{Affine, TwistedEdwards};
use crate::field::{Fe, PrimeField, invert_all};
use crate::model::shape::Shape;
use crate::model::triple::{Open, Triple};
use crate::model::{Few, Formulas};
use crate::recode::Base;

/// The model `inverted-edwards`, on a chart with a = 1.
pub struct InvertedEdwards<F: PrimeField>(pub Chart<F>, pub Formulas);

impl<F: PrimeField> InvertedEdwards<F> {
    /// 3P. Cost: 9M+4S+1D, traded 7M+7S+1D.
    fn triple<'f>(&self, p @ (x, y, _): Open<'f, F>, z: [Fe<'f, F>; 2], [xx, yy]: [Fe<'f, F>; 2]) -> [Fe<'f, F>; 3] {
        let s = xx + yy;
        let (ss, e, k) = (s.sqr(), 4 * (s - z[1].param(&self.0.d)), 2 * s * (yy - xx));
        let (f, g) = (ss - xx * e, ss - yy * e);
        if self.1 == Formulas::Squares {
            let [y3, x3, z3] = odd_multiple_traded(y, [x, xx], z, [k - f, f, g, k + g]);
            return [x3, y3, z3];
        }
        odd_multiple(p, [k + g, g, f, k - f])
    }

    /// 3P for Z = 1 (Longa and Gebotys, appendix E). Cost: 7M+3S+2D, and 6M+3S+2D with the fewest operations.
    fn triple_unit<'f>(&self, p: Open<'f, F>, [xx, yy]: [Fe<'f, F>; 2]) -> [Fe<'f, F>; 3] {
        let s = xx + yy;
        let (ss, dx, dy) = (s.sqr(), 4 * xx.param(&self.0.d), 4 * yy.param(&self.0.d));
        let f = s * (s - 4 * xx) + dx;
        let g = if self.1.are_the_papers() { s * (s - 4 * yy) + dy } else { dx + dy - 2 * ss - f };
        odd_multiple(p, [dy - ss, g, f, ss - dx])
    }

    /// dZ², for free if Z = 1.
    fn d_times<'f>(&'f self, z: Option<Fe<'f, F>>) -> Fe<'f, F> {
        z.map_or(self.field().el(self.0.d), |z| z.sqr().param(&self.0.d))
    }

    /// P + Q, and its Z divided by Z1·Z2.
    fn sum(&self, p: &Triple<F::Elem>, q: &Triple<F::Elem>) -> (Triple<F::Elem>, Fe<'_, F>) {
        let ((x1, y1, z1), (x2, y2, z2)) = (p.open(self.field()), q.open(self.field()));
        let [p, q, n] = cross([x1, y1], [x2, y2]);
        let (pq, z, ratio) = (p * q, Fe::product(z1, z2), (p - q) * n);
        let e = self.d_times(z);
        (Triple::new((pq + e) * (p - q), (pq - e) * n, ratio.times(z)), ratio)
    }

    fn inverses(&self, mut both: [F::Elem; 2]) -> [F::Elem; 2] {
        invert_all(self.field(), &mut both);
        both
    }
}

impl<F: PrimeField> Shape for InvertedEdwards<F> {
    type Curve = TwistedEdwards<F>;
    type Unit = [F::Elem; 2];
    type Point = Triple<F::Elem>;

    crate::model::triple::projective!();

    fn curve(&self) -> &TwistedEdwards<F> {
        &self.0.curve
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<Self::Unit> {
        self.0.enter(p).filter(|both| !both.iter().any(|c| self.field().is_zero(c))).map(|both| self.inverses(both))
    }

    fn leave(&self, p: &Self::Unit) -> Affine<F::Elem> {
        self.0.leave(self.inverses(*p))
    }

    /// With a square d, X or Y can be zero too.
    fn is_sound(&self, p: &Self::Point) -> bool {
        let (x, y, z) = p.open(self.field());
        !(x.is_zero() || y.is_zero() || z.is_some_and(Fe::is_zero))
    }

    /// Doubling costs 3M+4S+1D, and 3M+3S for Z = 1. The fewest operations for 3P and 5P are 9M+3S+1D and 15M+3S+1D.
    fn scale(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point> {
        if base == Base::Seven {
            return None;
        }
        let p @ (x, y, z) = p.open(self.field());
        let (xx, yy) = (x.sqr(), y.sqr());
        let [x3, y3, z3] = match (base, z) {
            (Base::Two, _) => {
                let (s, t) = (xx + yy, xx - yy);
                let e = (x + y).sqr() - s;
                [s * t, e * (s - 2 * self.d_times(z)), t * e]
            }
            (Base::Three, None) => self.triple_unit(p, [xx, yy]),
            (Base::Three, Some(z)) if self.1.are_the_papers() => self.triple(p, [z, z.sqr()], [xx, yy]),
            _ => odd_multiple(p, odd_factors(base, xx, yy, self.d_times(z))),
        };
        Some(Triple::new(x3, y3, z3))
    }

    /// Cost: 9M+1S+1D, mixed 8M+1S+1D, both affine 7M.
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        self.sum(p, q).0
    }

    /// Scheme IE1. Each Z is a multiple of the one before, so the inverse of the last gives all the others.
    /// Cost with 2P, for L entries: 1I + (13L − 10)M + (L + 2)S.
    fn odd_multiples_affine(&self, p: &Self::Unit, n: usize, with_double: bool) -> Option<Few<Self::Unit>> {
        let f = self.field();
        let double = self.scale(&mut self.lift(p), Base::Two)?;
        let mut rows = Few::from_slice(&[(double, f.el(f.one())), self.sum(&double, &self.lift(p))]);
        for i in 1..n {
            let (sum, ratio) = self.sum(&rows[i].0, &double);
            rows.push((sum, ratio.times(double.open(f).2)));
        }
        if !rows.iter().all(|(point, _)| self.is_sound(point)) {
            return None;
        }
        let (mut inverse, first) = (f.el(rows[n].0.z()?).inv(), usize::from(!with_double));
        let mut table = Few::new();
        for (i, (point, ratio)) in rows.iter().enumerate().skip(first).rev() {
            table.push(self.rescale(point, inverse));
            inverse = inverse.times((i > first).then_some(*ratio));
        }
        table[..n].reverse();
        Some(table)
    }
}
