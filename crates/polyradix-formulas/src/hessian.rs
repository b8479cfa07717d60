//! Hessian curves X³ + Y³ + Z³ = 3dXYZ, with the squares and the doubled products of the coordinates carried along
//! (Hisil, Wong, Carter and Dawson; the counts of Méloni and Hasan).
//!
//! The points with Z = 0, the identity among them, have no representation. An addition fails when P − Q is one.

use crate::point::{X, Y, Z};
use crate::{Arithmetic, Base, Coordinates, Fe};

/// The slots of X², Y² and Z².
const SQUARES: [usize; 3] = [3, 4, 5];
/// The slots of 2YZ, 2XZ and 2XY.
const PRODUCTS: [usize; 3] = [6, 7, 8];

type Point<E> = crate::Point<[E; 9]>;

#[derive(Clone, Copy)]
pub struct Hessian<E> {
    pub d: E,
}

/// P with its squares and products. Cost: 6S, or 3S for Z = 1.
pub fn extend<F: Arithmetic>(f: &F, mut p: Point<F::Elem>) -> Point<F::Elem> {
    let (x, y, z) = p.open(f);
    let (x, y, z) = ([x, x.sqr()], [y, y.sqr()], z.map(|z| [z, z.sqr()]));
    let with_z = |c: [_; 2]| z.map_or_else(|| 2 * c[0], |z| Fe::twice_product(c, z));
    let extra = [x[1], y[1], f.or_one(z.map(|z| z[1])), with_z(y), with_z(x), Fe::twice_product(x, y)];
    for (slot, value) in (SQUARES[0]..).zip(extra) {
        p.keep(slot, value);
    }
    p
}

/// 3P by the dual of a 3-isogeny, from any one multiple of XYZ, X³ − Y³ and X³ + Y³ − 2Z³. Cost: 3M+2S+1D.
pub(crate) fn dual<'f, F: Arithmetic>([n, l, m]: [Fe<'f, F>; 3], d: &F::Elem) -> [Fe<'f, F>; 3] {
    let (ll, mm) = (l.sqr(), m.sqr());
    let z3 = 6 * n * (3 * ll + mm);
    let (q, r) = (z3.param(d) + m * (mm - 9 * ll), 3 * l * (mm - ll));
    [q + r, q - r, z3]
}

impl<F: Arithmetic> Coordinates<F> for Hessian<F::Elem> {
    type Slots = [F::Elem; 9];
    type Affine = [F::Elem; 9];

    fn name(&self) -> &'static str {
        "hessian"
    }

    fn parameters(&self, f: &F) -> [F::Elem; 2] {
        [self.d, f.zero()]
    }

    fn lift(&self, _: &F, p: &Self::Affine) -> Point<F::Elem> {
        Point { slots: *p, known: 0x1ff & !(1 << Z) }
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        extend(inverse.field(), Point::affine(inverse.field(), p.divided(inverse))).slots
    }

    fn neg(&self, _: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        p.swapped(&[[X, Y], [SQUARES[X], SQUARES[Y]], [PRODUCTS[X], PRODUCTS[Y]]])
    }

    fn neg_affine(&self, f: &F, p: &Self::Affine) -> Self::Affine {
        self.neg(f, &self.lift(f, p)).slots
    }

    /// Doubling costs 3M+6S. Tripling, through a 3-isogeny and its dual, costs 6M+8S+2D.
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        let ((x, y, z), [sx, sy, sz], [px, py, pz]) = (p.open(f), p.read(f, SQUARES), p.read(f, PRODUCTS));
        let s = 2 * (sx + sy);
        Some(extend(
            f,
            match base {
                Base::Two => {
                    Point::new((py + 2 * (sx + sz)) * (pz - px), (px + 2 * (sy + sz)) * (py - pz), (pz + s) * (px - py))
                }
                Base::Three => {
                    let (n, l) = (pz.times(z), (x - y) * (s + pz));
                    let m = 3 * (x + y) * (s - pz) - 6 * n.param(&self.d);
                    let [x3, y3, z3] = dual([n, l, m], &self.d);
                    Point::new(x3, y3, z3)
                }
                _ => return None,
            },
        ))
    }

    /// Cost: 6M+6S, mixed 5M+6S.
    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        let half = |p: &Point<F::Elem>, q: &Point<F::Elem>, i: usize| {
            q.read(f, PRODUCTS)[i].times(p.get(f, SQUARES[i]).filter(|_| p.knows(i)))
        };
        let [x, y, z] = [Y, X, Z].map(|i| half(p, q, i) - half(q, p, i));
        extend(f, Point::new(x, y, z))
    }
}
