//! Twisted Hessian curves X³ + Y³ + aZ³ = 3dXYZ (Bernstein, Chuengsatiansup, Kohel and Lange).
//!
//! The paper twists X and has d for our 3d. Twisting Z keeps the negative of a point with Z = 1 in that form. The points
//! with Z = 0 have no representation, and unless a is a cube the identity is the only one.

use crate::hessian::dual;
use crate::point::{X, Y};
use crate::{Arithmetic, Base, Coordinates, Fe};

type Point<E> = crate::Point<[E; 3]>;

#[derive(Clone, Copy)]
pub struct TwistedHessian<E> {
    pub a: E,
    pub d: E,
}

impl<F: Arithmetic> Coordinates<F> for TwistedHessian<F::Elem> {
    type Slots = [F::Elem; 3];
    type Affine = [F::Elem; 2];

    fn name(&self) -> &'static str {
        "twisted-hessian"
    }

    fn parameters(&self, _: &F) -> [F::Elem; 2] {
        [self.d, self.a]
    }

    fn lift(&self, f: &F, p: &Self::Affine) -> Point<F::Elem> {
        Point::affine(f, *p)
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        p.divided(inverse)
    }

    fn neg(&self, _: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        p.swapped(&[[X, Y]])
    }

    fn neg_affine(&self, _: &F, &[x, y]: &Self::Affine) -> Self::Affine {
        [y, x]
    }

    /// Both begin with the same 3-isogeny, at 3M+2S+1D. Doubling costs 6M+2S+1D, as in the paper. Tripling costs
    /// 6M+4S+2D, where the paper has 6M+6S.
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        if base > Base::Three {
            return None;
        }
        let (x, y, z) = p.open(f);
        let (s, t) = (x + y, x - y);
        let (ss, tt) = (s.sqr(), t.sqr());
        let (n, l) = ((ss - tt).times(z), t * (3 * ss + tt));
        let m = 3 * (s * (ss + 3 * tt) - 2 * n.param(&self.d));
        let [x3, y3, z3] =
            if base == Base::Two { [(l + m) * y, (l - m) * x, -(2 * l.times(z))] } else { dual([n, l, m], &self.d) };
        Some(Point::new(x3, y3, z3))
    }

    /// The rotated addition law, with Hisil's five products for its six. Cost: 11M+1D, mixed 9M+1D. It fails only if a
    /// is a cube.
    fn add(&self, field: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        let ((x1, y1, z1), (x2, y2, z2)) = (p.open(field), q.open(field));
        let (a, b, c, d, e) = (y2.times(z1), y1 * y2, x1.times(z2), x1 * x2, y1 * x2);
        let f = Fe::product(z1, z2).map_or(field.el(self.a), |z| z.param(&self.a));
        let (g, h, j, k) = ((d + b) * (a - c), (d - b) * (a + c), (d + f) * (a - e), (d - f) * (a + e));
        Point::new(k - j, j + k - g - h - 2 * ((b - f) * (c + e)), g - h)
    }
}
