//! López-Dahab coordinates on binary curves: (x, y) = (X/Z, Y/Z²).

use super::guarded::{Either, Guarded};
use super::regular::{complete_sum, place, start};
use super::shape::{KoblitzShape, Shape};
use super::triple::Triple;
use super::{Formulas, Regular};
use crate::curve::binary::Coefficient::{One, Other, Zero};
use crate::curve::{Affine, Binary, RawPoint};
use crate::field::{BinaryField, Fe, Select};
use crate::recode::Base;

/// The model `lopez-dahab`.
pub struct LopezDahab<F: BinaryField>(pub Binary<F>, pub Formulas);

impl<F: BinaryField> Shape for LopezDahab<F> {
    type Curve = Binary<F>;
    type Unit = [F::Elem; 2];
    type Point = Triple<F::Elem>;

    #[inline(always)]
    fn curve(&self) -> &Binary<F> {
        &self.0
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<Self::Unit> {
        p.is_finite().then_some([p.x, p.y])
    }

    fn leave(&self, &[x, y]: &Self::Unit) -> Affine<F::Elem> {
        Affine::new(x, y)
    }

    super::triple::on_triples!();

    fn rescale(&self, p: &Self::Point, inverse: Fe<F>) -> Self::Unit {
        let (x, y, _) = p.open(self.field());
        [(x * inverse).v, (y * inverse.sqr()).v]
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        let (x, y, z) = p.open(self.field());
        p.with(x, y + x.times(z))
    }

    #[inline(always)]
    fn neg_unit(&self, [x, y]: &Self::Unit) -> Self::Unit {
        [*x, self.field().add(x, y)]
    }

    /// Doubling (López and Dahab). Cost: 3M+5S, and 1D for each of a and b that is not 0 or 1. On a Koblitz curve
    /// the curve's equation brings that to 2M+5S for a = 0 and 2M+4S for a = 1.
    #[inline(always)]
    fn scale(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point> {
        if base != Base::Two {
            return None;
        }
        let (x, y, z) = p.open(self.field());
        let (xx, yy, zz) = (x.sqr(), y.sqr(), z.map(Fe::sqr));
        let (z3, zz) = (xx.times(zz), self.field().or_one(zz));
        Some(match (self.0.a, self.0.b) {
            (a @ (Zero | One), One) if !self.1.are_the_papers() => {
                let x3 = (xx + zz).sqr();
                let y3 = if matches!(a, Zero) { (yy + z3) * (yy + x3) + z3.sqr() } else { yy * (yy + x3 + z3) };
                Triple::new(x3, y3, z3)
            }
            (a, b) => {
                let bz4 = if let Other(b) = &b { zz.sqr().param(b) } else { zz.sqr() };
                let x3 = xx.sqr() + bz4;
                let [first, second] = Fe::mul2([bz4, z3], [x3, a.add_product(yy + bz4, z3)]);
                Triple::new(x3, first + second, z3)
            }
        })
    }

    /// Cost: 13M+4S (Higuchi and Takagi), mixed 8M+5S (Al-Daoud, Mahmod, Rushdan and Kilicman). Fails for P = Q.
    #[inline(always)]
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        let f = self.field();
        let (p, q) = if p.z().is_none() { (q, p) } else { (p, q) };
        let ((x1, y1, z1), (x2, y2, z2)) = (p.open(f), q.open(f));
        let (v, t) = (x2.times(z1), y2.times(z1.map(Fe::sqr)));
        let Some(z2) = z2 else {
            let (r, h) = (y1 + t, x1 + v);
            let c = h.times(z1);
            let z3 = c.sqr();
            let [part, rc] = Fe::mul2([c, self.0.a.add_product(r + h.sqr(), c)], [r, c]);
            let x3 = r.sqr() + part;
            let [xz, last] = Fe::mul2([x2, z3], [x2 + y2, z3.sqr()]);
            return Triple::new(x3, (xz + x3) * (rc + z3) + last, z3);
        };
        let [u, s] = Fe::mul2([x1, z2], [y1, z2.sqr()]);
        let (uu, vv) = (u.sqr(), v.sqr());
        let (g, j) = (uu + vv, (s + t) * (u + v));
        let (x3, z3) = (u * (t + vv) + v * (s + uu), g.times(z1) * z2);
        Triple::new(x3, (u * j + g * s) * g + (j + z3) * x3, z3)
    }
}

impl<F: BinaryField> KoblitzShape for LopezDahab<F> {
    super::triple::frobenius!();
}

impl<F: BinaryField> LopezDahab<F> {
    #[inline(always)]
    fn triple(&self, p: &[F::Elem; 3]) -> Triple<F::Elem> {
        let [x, y, z] = self.field().lift(*p);
        Triple::new(x, y, z)
    }

    #[inline(never)]
    fn doubled(&self, p: &[F::Elem; 3], count: u32) -> [F::Elem; 3] {
        let double = |p, _| self.scale(&mut self.triple(&p), Base::Two).expect("there is a doubling").coordinates();
        (0..count).fold(*p, double)
    }

    #[inline(never)]
    fn plus(&self, p: &[F::Elem; 3], q: &[F::Elem; 2]) -> [F::Elem; 3] {
        self.add(&mut self.triple(p), &mut self.lift(q)).coordinates()
    }
}

impl<F: BinaryField<Elem: Select>> Regular for Guarded<LopezDahab<F>> {
    type Entry = [F::Elem; 2];
    type Sum = [F::Elem; 3];

    fn entry(&self, p: &Self::Affine) -> (Self::Entry, bool) {
        if let Either::Shaped(p) = p { (*p, false) } else { ([self.0.field().zero(); 2], true) }
    }

    fn minus(&self, p: &Self::Entry) -> Self::Entry {
        self.0.neg_unit(p)
    }

    fn start(&self, p: &Self::Entry, absent: bool) -> Self::Sum {
        start(self.0.field(), p, absent)
    }

    fn step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry) {
        *sum = self.0.plus(&self.0.doubled(sum, doublings), q);
    }

    fn complete_step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry, absent: bool) {
        let p = self.0.doubled(sum, doublings);
        *sum = complete_sum(self.0.field(), &p, (q, absent), self.0.plus(&p, q), &self.0.doubled(&p, 1));
    }

    fn finish(&self, sum: &Self::Sum) -> RawPoint {
        let f = self.0.field();
        let z = f.el(sum[2]);
        let [x, y] = self.0.rescale(&self.0.triple(sum), z.pow_ones(u64::from(f.degree()) - 1).sqr());
        Affine { x, y, place: place(z) }.export(f)
    }
}
