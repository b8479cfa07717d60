//! Doubling and addition in extended coordinates (Hisil, Wong, Carter and Dawson), free of any branch on a point.
//!
//! Each formula gives the e, f, g, h for which the result is (ef : gh : fg), with T = eh.

use super::cross;
use crate::field::{Fe, PrimeField};

/// The curve's a, with the values that have formulas of their own.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Twist<E> {
    MinusOne,
    One,
    Other(E),
}

/// X, Y and Z from e, f, g, h. Cost: 3M.
#[inline(always)]
pub fn project<F: PrimeField>([e, f, g, h]: [Fe<F>; 4]) -> [F::Elem; 3] {
    [(e * f).v, (g * h).v, (f * g).v]
}

impl<E: Copy> Twist<E> {
    /// a·x.
    #[inline(always)]
    pub fn times<'f, F: PrimeField<Elem = E>>(&self, x: Fe<'f, F>) -> Fe<'f, F> {
        match self {
            Self::MinusOne => -x,
            Self::One => x,
            Self::Other(a) => x.param(a),
        }
    }

    /// 2P, from X, Y and Z². Cost: 3S.
    #[inline(always)]
    pub fn double<'f, F: PrimeField<Elem = E>>(&self, x: Fe<'f, F>, y: Fe<'f, F>, zz: Fe<'f, F>) -> [Fe<'f, F>; 4] {
        let (xx, yy) = (x.sqr(), y.sqr());
        let other = if let Self::Other(a) = self { xx.param(a) } else { xx };
        let (sum, difference) = (yy + other, yy - other);
        let e = if let Self::Other(_) = self { 2 * (x * y) } else { (x + y).sqr() - sum };
        let (g, h) = if let Self::MinusOne = self { (difference, sum) } else { (sum, difference) };
        [e, 2 * zz - g, g, h]
    }

    /// 2^count·P, for count ≥ 1.
    #[inline(always)]
    pub fn double_run<'f, F: PrimeField<Elem = E>>(&self, mut p: [Fe<'f, F>; 3], mut count: u32) -> [Fe<'f, F>; 4] {
        loop {
            let double = self.double(p[0], p[1], p[2].sqr());
            count -= 1;
            if count == 0 {
                return double;
            }
            p = p[0].field().lift(project(double));
        }
    }

    /// P + Q, from X and Y of each, z = Z1·Z2 and c = d·T1·T2. Cost: 2M for a = −1, and otherwise 3M.
    #[inline(always)]
    pub fn add<'f, F: PrimeField<Elem = E>>(
        &self,
        [x1, y1]: [Fe<'f, F>; 2],
        [x2, y2]: [Fe<'f, F>; 2],
        z: Fe<'f, F>,
        c: Fe<'f, F>,
    ) -> [Fe<'f, F>; 4] {
        if let Self::MinusOne = self {
            let (minus, plus) = ((y1 - x1) * (y2 - x2), (y1 + x1) * (y2 + x2));
            return [plus - minus, 2 * (z - c), 2 * (z + c), plus + minus];
        }
        let [xx, yy, e] = cross([x1, y1], [x2, y2]);
        [e, z - c, z + c, yy - self.times(xx)]
    }

    /// 2^doublings·P + Q, for P as e, f, g, h and Q as x, y and dxy.
    #[inline(always)]
    pub fn step<F: PrimeField<Elem = E>>(&self, f: &F, p: &[E; 4], doublings: u32, q: &[E; 3]) -> [E; 4] {
        let mut p = f.lift(*p);
        if doublings > 0 {
            p = self.double_run(f.lift(project(p)), doublings);
        }
        let ([x1, y1, z], [x2, y2, dt]) = (f.lift(project(p)), f.lift(*q));
        let [e, f, g, h] = self.add([x1, y1], [x2, y2], z, p[0] * p[3] * dt);
        [e.v, f.v, g.v, h.v]
    }
}
