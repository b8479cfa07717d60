//! López-Dahab coordinates on binary curves: (x, y) = (X/Z, Y/Z²).

use crate::point::{Open, X, Y, Z};
use crate::{Base, BinaryArithmetic, Coordinates, Element, Fe, Formulas, Fused, Koblitz};
use Coefficient::{One, Other, Zero};

type Point<E> = crate::Point<[E; 3]>;

/// A coefficient, with the values whose products are free.
#[derive(Clone, Copy)]
pub enum Coefficient<E> {
    Zero,
    One,
    Other(E),
}

impl<E: Element> Coefficient<E> {
    /// sum + self·x.
    #[inline(always)]
    pub fn add_product<'f, F: BinaryArithmetic<Elem = E>>(&self, sum: Fe<'f, F>, x: Fe<'f, F>) -> Fe<'f, F> {
        match self {
            Self::Zero => sum,
            Self::One => sum + x,
            Self::Other(c) => sum + x.param(c),
        }
    }

    /// P + Q for an affine Q, on the curve with this a.
    #[inline(always)]
    fn add_mixed<'f, F: BinaryArithmetic<Elem = E>>(
        &self,
        (x1, y1, z1): Open<'f, F>,
        [x2, y2]: [Fe<'f, F>; 2],
    ) -> Point<E> {
        let [v, t] = match z1 {
            Some(z1) => Fe::mul2([x2, z1], [y2, z1.sqr()]),
            None => [x2, y2],
        };
        let (r, h) = (y1 + t, x1 + v);
        let c = h.times(z1);
        let z3 = c.sqr();
        let [part, rc] = Fe::mul2([c, self.add_product(r + h.sqr(), c)], [r, c]);
        let x3 = r.sqr() + part;
        let [xz, last] = Fe::mul2([x2, z3], [x2 + y2, z3.sqr()]);
        Point::new(x3, (xz + x3) * (rc + z3) + last, z3)
    }
}

/// The mixed addition of the main loops, as a, P with its Z, and Q.
struct MixedSum<'p, E>(&'p Coefficient<E>, &'p Point<E>, &'p Point<E>);

impl<E: Element> Fused<E> for MixedSum<'_, E> {
    type Output = Point<E>;

    #[inline(always)]
    fn run<F: BinaryArithmetic<Elem = E>>(self, f: &F) -> Point<E> {
        let [x, y, z] = self.1.read(f, [X, Y, Z]);
        self.0.add_mixed((x, y, Some(z)), self.2.read(f, [X, Y]))
    }
}

/// The model `lopez-dahab`, on y² + xy = x³ + ax² + b.
#[derive(Clone, Copy)]
pub struct LopezDahab<E> {
    pub a: Coefficient<E>,
    pub b: Coefficient<E>,
    pub formulas: Formulas,
}

impl<F: BinaryArithmetic> Coordinates<F> for LopezDahab<F::Elem> {
    type Slots = [F::Elem; 3];
    type Affine = [F::Elem; 2];

    const CHORDS: bool = true;

    fn name(&self) -> &'static str {
        "lopez-dahab"
    }

    #[inline(always)]
    fn lift(&self, f: &F, p: &Self::Affine) -> Point<F::Elem> {
        Point::affine(f, *p)
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        let (x, y, _) = p.open(inverse.field());
        [(x * inverse).v, (y * inverse.sqr()).v]
    }

    fn neg(&self, f: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        let (x, y, z) = p.open(f);
        p.with(Y, y + x.times(z))
    }

    #[inline(always)]
    fn neg_affine(&self, f: &F, [x, y]: &Self::Affine) -> Self::Affine {
        [*x, f.add(x, y)]
    }

    /// Doubling (López and Dahab). Cost: 3M+5S, and 1D for each of a and b that is not 0 or 1. On a Koblitz curve
    /// the curve's equation brings that to 2M+5S for a = 0 and 2M+4S for a = 1.
    #[inline(always)]
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        if base != Base::Two {
            return None;
        }
        let (x, y, z) = p.open(f);
        let (xx, yy, zz) = (x.sqr(), y.sqr(), z.map(Fe::sqr));
        let (z3, zz) = (xx.times(zz), f.or_one(zz));
        Some(match (self.a, self.b) {
            (a @ (Zero | One), One) if !self.formulas.are_the_papers() => {
                let x3 = (xx + zz).sqr();
                let y3 = if matches!(a, Zero) { (yy + z3) * (yy + x3) + z3.sqr() } else { yy * (yy + x3 + z3) };
                Point::new(x3, y3, z3)
            }
            (a, b) => {
                let bz4 = if let Other(b) = &b { zz.sqr().param(b) } else { zz.sqr() };
                let x3 = xx.sqr() + bz4;
                let [first, second] = Fe::mul2([bz4, z3], [x3, a.add_product(yy + bz4, z3)]);
                Point::new(x3, first + second, z3)
            }
        })
    }

    /// Cost: 13M+4S (Higuchi and Takagi), mixed 8M+5S (Al-Daoud, Mahmod, Rushdan and Kilicman). Fails for P = Q.
    #[inline(always)]
    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        let (p, q) = if p.knows(Z) { (p, q) } else { (q, p) };
        let ((x1, y1, z1), (x2, y2, z2)) = (p.open(f), q.open(f));
        let z2 = match (z1, z2) {
            (Some(_), None) => return f.fuse(MixedSum(&self.a, p, q)),
            (_, None) => return self.a.add_mixed((x1, y1, None), [x2, y2]),
            (_, Some(z2)) => z2,
        };
        let (v, t) = (x2.times(z1), y2.times(z1.map(Fe::sqr)));
        let [u, s] = Fe::mul2([x1, z2], [y1, z2.sqr()]);
        let (uu, vv) = (u.sqr(), v.sqr());
        let (g, j) = (uu + vv, (s + t) * (u + v));
        let (x3, z3) = (u * (t + vv) + v * (s + uu), g.times(z1) * z2);
        Point::new(x3, (u * j + g * s) * g + (j + z3) * x3, z3)
    }
}

impl<F: BinaryArithmetic> Koblitz<F> for LopezDahab<F::Elem> {}
