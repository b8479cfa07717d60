//! Jacobi quartics y² = x⁴ + 2ax² + 1 in extended coordinates: (x, y) = (X/Z, Y/Z²), with X² and Z² carried along
//! and R = 2XZ kept once it is known (Hisil, Wong, Carter and Dawson; the counts of Méloni and Hasan).
//!
//! The two points at infinity have no representation. An addition fails when P − Q is one of them.

use crate::point::X;
use crate::{Arithmetic, Base, Coordinates, Fe};

/// The slots of X², Z² and R.
const XX: usize = 3;
const ZZ: usize = 4;
const R: usize = 5;

type Point<E> = crate::Point<[E; 6]>;

#[derive(Clone, Copy)]
pub struct Quartic<E> {
    pub a: E,
    pub a_minus_one: E,
}

/// R. Cost: 1S the first time.
fn r<'f, F: Arithmetic>(f: &'f F, p: &mut Point<F::Elem>) -> Fe<'f, F> {
    let ((x, _, z), [xx, zz]) = (p.open(f), p.read(f, [XX, ZZ]));
    p.get_or(f, R, || z.map_or_else(|| 2 * x, |z| Fe::twice_product([x, xx], [z, zz])))
}

/// The point with this X and Z, and the Y that `y` makes of their squares. Cost: 2S.
fn finish<'f, F: Arithmetic>(
    x: Fe<'f, F>,
    z: Fe<'f, F>,
    y: impl FnOnce(Fe<'f, F>, Fe<'f, F>) -> Fe<'f, F>,
) -> Point<F::Elem> {
    let (xx, zz) = (x.sqr(), z.sqr());
    Point::new(x, y(xx, zz), z).with(XX, xx).with(ZZ, zz)
}

impl<F: Arithmetic> Coordinates<F> for Quartic<F::Elem> {
    type Slots = [F::Elem; 6];
    /// x, y and x².
    type Affine = [F::Elem; 3];

    fn name(&self) -> &'static str {
        "jacobi-quartic"
    }

    fn parameters(&self, _: &F) -> [F::Elem; 2] {
        [self.a, self.a_minus_one]
    }

    fn lift(&self, f: &F, &[x, y, xx]: &Self::Affine) -> Point<F::Elem> {
        Point::affine(f, [x, y]).with(XX, f.el(xx)).with(ZZ, f.el(f.one()))
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        let (x, y, _) = p.open(inverse.field());
        let x = x * inverse;
        [x.v, (y * inverse.sqr()).v, x.sqr().v]
    }

    fn neg(&self, f: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        p.negated(f, &[X, R])
    }

    fn neg_affine(&self, f: &F, &[x, y, xx]: &Self::Affine) -> Self::Affine {
        [(-f.el(x)).v, y, xx]
    }

    /// Doubling costs 2M+5S+1D, and tripling 8M+4S+2D.
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        if base > Base::Three {
            return None;
        }
        let ((x, y, z), [xx, zz]) = (p.open(f), p.read(f, [XX, ZZ]));
        let g = (zz - xx) * (zz + xx);
        let (x3, z3, rest) = if base == Base::Two {
            (y * r(f, p), g, 2 * y.sqr().sqr())
        } else {
            let (p, q) = (2 * y.times(z.map(|_| zz)), 2 * y * xx);
            (x * ((p - g) * (p + g)), ((g - q) * (g + q)).times(z), (y + xx.param(&self.a) + zz) * (p - g).sqr().sqr())
        };
        Some(finish(x3, z3, |xx3, zz3| rest - xx3.param(&self.a) - zz3))
    }

    /// Cost: 7M+2S+1D, mixed 6M+2S+1D, and 1S for each projective operand whose R is not known yet.
    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        let (r1, r2) = (r(f, p), r(f, q));
        let ((_, y1, z1), (_, y2, z2)) = (p.open(f), q.open(f));
        let ([xx1, zz1], [xx2, zz2]) = (p.read(f, [XX, ZZ]), q.read(f, [XX, ZZ]));
        let (u, w) = (xx1 * xx2, f.or_one(Fe::product(z1.map(|_| zz1), z2.map(|_| zz2))));
        let (c, e, k) = (r1 * r2, y1 * y2, (xx1 + zz1) * (xx2 + zz2));
        let rest = (2 * (w + u) + c) * (2 * (k + e) + c.param(&self.a_minus_one));
        finish((r1 + y1) * (r2 + y2) - c - e, 2 * (w - u), |xx3, zz3| rest - xx3 - zz3)
    }

    fn cache(&self, f: &F, p: &mut Point<F::Elem>) {
        r(f, p);
    }
}
