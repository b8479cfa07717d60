//! Kohel's twisted μ4-normal form of y² + xy = x³ + ax² + b, in which a point is (x² : x² + y : 1 : x² + y + x).
//!
//! Its coordinates are X, Y, Z and, for the fourth, Y + W. They satisfy X² + bZ² = Y(Y + W) + aW² and W² = XZ. Only the
//! identity has Z = 0. A table keeps x and x² + y, which τ maps for 2S.

use crate::lopez_dahab::Coefficient;
use crate::point::{X, Y, Z};
use crate::{Base, BinaryArithmetic, Coordinates, Element, Fe, Fused, Koblitz};

/// The slot of xZ.
const W: usize = 3;

type Point<E> = crate::Point<[E; 4]>;

#[derive(Clone, Copy)]
pub struct Mu4<E> {
    pub a: Coefficient<E>,
    /// The square root of its b.
    pub root: Coefficient<E>,
}

#[inline(always)]
fn point<F: BinaryArithmetic>(coordinates: [Fe<F>; 4]) -> Point<F::Elem> {
    Point { slots: coordinates.map(|c| c.v), known: 0b1111 }
}

/// (x² : y : 1 : x). Cost: 1S.
#[inline(always)]
fn lift<F: BinaryArithmetic>(f: &F, &[x, y]: &[F::Elem; 2]) -> Point<F::Elem> {
    Point { slots: [f.sqr(&x), y, f.one(), x], known: 0b1011 }
}

/// P + Q. Cost: 7M+2S for a = 0, and otherwise 9M+2S; 1M less for each Z that is 1. Fails for P = Q.
#[inline(always)]
fn add<F: BinaryArithmetic>(f: &F, a: &Coefficient<F::Elem>, p: &Point<F::Elem>, q: &Point<F::Elem>) -> Point<F::Elem> {
    let ([x1, y1, w1], [x2, y2, w2]) = (p.read(f, [X, Y, W]), q.read(f, [X, Y, W]));
    let [r, s] = Fe::mul2([y1, y2 + w2], [y1 + w1, y2]);
    let [u, v] = match (p.get(f, Z), q.get(f, Z)) {
        (Some(z1), Some(z2)) => Fe::mul2([x1, z2], [x2, z1]),
        (z1, z2) => [x1.times(z2), x2.times(z1)],
    };
    let (rise, run) = (r + s, u + v);
    let [us, vr] = Fe::mul2([u, s], [v, r]);
    let [w3, y3] = if let Coefficient::Zero = a {
        [rise * run, us + vr]
    } else {
        let [w3, twist] = Fe::mul2([rise, run], [w1 * w2, run]);
        [w3, a.add_product(us + vr, twist)]
    };
    point([rise.sqr(), y3, run.sqr(), w3])
}

/// 2P, as the system and P.
struct Double<'p, E>(&'p Mu4<E>, &'p Point<E>);

impl<E: Element> Fused<E> for Double<'_, E> {
    type Output = Point<E>;

    /// Cost: 2M+5S, 2D unless b is 1, and 2D unless a is 0 or 1.
    #[inline(always)]
    fn run<F: BinaryArithmetic<Elem = E>>(self, f: &F) -> Point<E> {
        let (Mu4 { a, root }, [x, y, z, w]) = (self.0, f.lift(self.1.slots));
        let ww = w.sqr();
        let [rz, rww] = if let Coefficient::Other(root) = root { [z.param(root), ww.param(root)] } else { [z, ww] };
        let s = (x + rz).sqr();
        let [w3, product] = Fe::mul2([s, ww], [x + y + w, y + rz]);
        let y3 = a.add_product(a.add_product(product + rww + s, ww).sqr(), w3);
        point([s.sqr(), y3, ww.sqr(), w3])
    }
}

/// τ^count·P + Q for an affine Q, as a, P, count and Q.
struct MixedSum<'p, E>(&'p Coefficient<E>, &'p Point<E>, u32, &'p Point<E>);

impl<E: Element> Fused<E> for MixedSum<'_, E> {
    type Output = Point<E>;

    #[inline(always)]
    fn run<F: BinaryArithmetic<Elem = E>>(self, f: &F) -> Point<E> {
        let mut p = Point { known: 0b1111, ..*self.1 };
        if self.2 > 0 {
            Mu4::frobenius(f, &mut p, self.2);
        }
        add(f, self.0, &p, &Point { known: 0b1011, ..*self.3 })
    }
}

impl<F: BinaryArithmetic> Coordinates<F> for Mu4<F::Elem> {
    type Slots = [F::Elem; 4];
    type Affine = [F::Elem; 2];

    fn name(&self) -> &'static str {
        "mu4"
    }

    #[inline(always)]
    fn lift(&self, f: &F, p: &Self::Affine) -> Point<F::Elem> {
        lift(f, p)
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        let [w, y] = p.read(inverse.field(), [W, Y]);
        Fe::mul2([w, inverse], [y, inverse]).map(|c| c.v)
    }

    fn neg(&self, f: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        let [y, w] = p.read(f, [Y, W]);
        p.with(Y, y + w)
    }

    #[inline(always)]
    fn neg_affine(&self, f: &F, [x, y]: &Self::Affine) -> Self::Affine {
        [*x, f.add(x, y)]
    }

    #[inline(always)]
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        (base == Base::Two).then(|| f.fuse(Double(self, p)))
    }

    #[inline(always)]
    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        #[inline(never)]
        fn any<F: BinaryArithmetic>(f: &F, a: &Coefficient<F::Elem>, [p, q]: [&Point<F::Elem>; 2]) -> Point<F::Elem> {
            add(f, a, p, q)
        }
        // The mixed addition of the main loops gets a copy that has no branch on a Z.
        if p.knows(Z) && !q.knows(Z) { f.fuse(MixedSum(&self.a, p, 0, q)) } else { any(f, &self.a, [p, q]) }
    }
}

impl<F: BinaryArithmetic> Koblitz<F> for Mu4<F::Elem> {
    /// Cost: 4S each time.
    #[inline(always)]
    fn frobenius(f: &F, p: &mut Point<F::Elem>, count: u32) {
        p.slots.chunks_mut(2).for_each(|pair| f.square_each(pair, count));
    }

    #[inline(always)]
    fn frobenius_add(&self, f: &F, p: &Point<F::Elem>, count: u32, q: &[F::Elem; 2]) -> Point<F::Elem> {
        f.fuse(MixedSum(&self.a, p, count, &lift(f, q)))
    }
}
