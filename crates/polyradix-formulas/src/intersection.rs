//! Jacobi intersections S² + C² = Z², aS² + D² = Z², with SC and DZ carried along (Hisil, Wong, Carter and Dawson;
//! the counts of Méloni and Hasan).
//!
//! The points with Z = 0, which have order 4, have no representation. An addition fails when P − Q is one of them.

use crate::point::Z;
use crate::{Arithmetic, Base, Coordinates, Element, Fe, Formulas};

/// The slot of S.
pub const S: usize = 0;
/// The slot of C.
pub const C: usize = 1;
/// The slot of D.
pub const D: usize = 3;
const SC: usize = 4;
const DZ: usize = 5;

type Point<E> = crate::Point<[E; 6]>;

#[derive(Clone, Copy)]
pub struct Intersection<E> {
    pub a: E,
    pub formulas: Formulas,
}

/// (S : C : D : Z) with its products. Cost: 2M, or 1M for Z = 1.
pub fn extend<'f, F: Arithmetic>([s, c, d]: [Fe<'f, F>; 3], z: Option<Fe<'f, F>>) -> Point<F::Elem> {
    let p = z.map_or_else(|| Point::affine(s.field(), [s.v, c.v]), |z| Point::new(s, c, z));
    p.with(D, d).with(SC, s * c).with(DZ, d.times(z))
}

impl<E: Element> Intersection<E> {
    /// The S, C, D and Z of 2P, the first only on demand. Cost: 4S+1D, and 1S for S.
    fn double<'f, F>(&self, f: &'f F, p: &Point<E>) -> (impl FnOnce() -> Fe<'f, F> + use<'f, E, F>, [Fe<'f, F>; 3])
    where
        F: Arithmetic<Elem = E>,
    {
        let [c, sc, dz] = p.read(f, [C, SC, DZ]);
        let (u, v) = (sc.sqr(), dz.sqr());
        let t = u.param(&self.a);
        (move || Fe::twice_product([sc, u], [dz, v]), [2 * (c.sqr().sqr() + u) - v - t, v - t, v + t])
    }

    /// Twice the products CZ, DZ and CD of 2P's coordinates, from its S and Z, mostly by squarings. Cost: 10S+3D.
    fn traded_products<'f, F: Arithmetic<Elem = E>>(&self, s: Fe<'f, F>, z: Fe<'f, F>) -> [Fe<'f, F>; 3] {
        let (ss, zz) = (s.sqr(), z.sqr());
        let (s4, z4) = (ss.sqr(), zz.sqr());
        let (w, t) = (Fe::twice_product([ss, s4], [zz, z4]), s4.param(&self.a));
        let [c, z] = [z4 + t - w, z4 - t].map(|x| [x, x.sqr()]);
        let d = [z4 + t - w.param(&self.a), z[1] + (c[1] - z[1]).param(&self.a)];
        [Fe::twice_product(c, z), Fe::twice_product(d, z), Fe::twice_product(c, d)]
    }
}

impl<F: Arithmetic> Coordinates<F> for Intersection<F::Elem> {
    type Slots = [F::Elem; 6];
    type Affine = [F::Elem; 6];

    fn name(&self) -> &'static str {
        if self.formulas.are_the_papers() { "jacobi-intersection, as published" } else { "jacobi-intersection" }
    }

    fn parameters(&self, f: &F) -> [F::Elem; 2] {
        [self.a, f.zero()]
    }

    fn lift(&self, _: &F, p: &Self::Affine) -> Point<F::Elem> {
        Point { slots: *p, known: 0x3f & !(1 << Z) }
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        extend(p.read(inverse.field(), [S, C, D]).map(|c| c * inverse), None).slots
    }

    fn neg(&self, f: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        p.negated(f, &[S, SC])
    }

    fn neg_affine(&self, f: &F, p: &Self::Affine) -> Self::Affine {
        self.neg(f, &self.lift(f, p)).slots
    }

    /// Doubling costs 2M+5S+1D. Tripling costs 6M+10S+3D in the papers, and 9M+4S+1D with the fewest operations.
    fn scale(&self, f: &F, point: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        let ([s, c, d], z) = (point.read(f, [S, C, D]), point.get(f, Z));
        let [p, q, r] = match base {
            Base::Two => {
                let (s, [c, d, z]) = self.double(f, point);
                return Some(extend([s(), c, d], Some(z)));
            }
            Base::Three if self.formulas.are_the_papers() => self.traded_products(s, f.or_one(z)),
            Base::Three => {
                let [c, d, z] = self.double(f, point).1;
                [c * z, d * z, c * d]
            }
            _ => return None,
        };
        Some(extend([s * (p + q + r), c * (p - q + r), d * (q + r - p)], Some((p + q - r).times(z))))
    }

    /// Cost: 11M+1S+2D, mixed 10M+1S+2D.
    fn add(&self, field: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        let [[s1, c1, d1, sc1, dz1], [s2, c2, d2, sc2, dz2]] = [&p, &q].map(|p| p.read(field, [S, C, D, SC, DZ]));
        let [z1, z2] = [p, q].map(|p| p.get(field, Z));
        let (e, f, g, h) = (c2.times(z1), d1 * s2, s1 * d2, c1.times(z2));
        let (j, k) = (sc1 * dz2, dz1 * sc2);
        let d3 = (dz1 - sc1.param(&self.a)) * (sc2 + dz2) + j.param(&self.a) - k;
        extend([(e + h) * (g + f) - j - k, (e + g) * (h - f) - j + k, d3], Some((e + f).sqr() - 2 * k))
    }
}
