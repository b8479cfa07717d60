//! Extended twisted Edwards coordinates: (x, y) = (X/Z, Y/Z) and T = XY/Z (Hisil, Wong, Carter and Dawson).
//!
//! Each formula gives the e, f, g, h for which the result is (ef : gh : fg), with T = eh. Only additions read T, so a
//! point keeps its two factors and an addition multiplies them. No formula fails if a is a square and d is not.
//! Costs are for a = −1; another a adds 1M to an addition, and 1D to anything unless it is 1.

use super::{cross, odd_factors, odd_multiple};
use crate::point::{X, Y, Z};
use crate::{Arithmetic, Base, Coordinates, Element, Fe, Halving, Packed};

/// The slots of the two factors of T, of T itself, and of dT.
const E: usize = 3;
const H: usize = 4;
const T: usize = 5;
const DT: usize = 6;
/// The slots of what an addition takes for the X and Y of its second operand: (Y ∓ X)/2 for a = −1 (after Duif).
const U: usize = 7;
const V: usize = 8;

/// A point, with what it knows of its T.
pub type Point<E> = crate::Point<[E; 9]>;

/// The curve's a, with the values that have formulas of their own.
#[derive(Clone, Copy)]
pub enum Coefficient<E> {
    MinusOne,
    One,
    Other(E),
}

#[derive(Clone, Copy)]
pub struct ExtendedEdwards<E> {
    pub a: Coefficient<E>,
    pub d: E,
}

/// (ef : gh : fg), with T = eh. Cost: 3M.
#[inline(always)]
fn completed<F: Arithmetic>([e, f, g, h]: [Fe<F>; 4]) -> Point<F::Elem> {
    Point::new(e * f, g * h, f * g).with(E, e).with(H, h)
}

/// T. Cost: 1M from its factors; 3M+1S, by rescaling P, after an operation that did not expect an addition.
#[inline(always)]
fn t<'f, F: Arithmetic>(f: &'f F, p: &mut Point<F::Elem>) -> Fe<'f, F> {
    if let Some(t) = p.get(f, T) {
        return t;
    }
    let t = match (p.get(f, E).zip(p.get(f, H)), p.open(f)) {
        (Some((e, h)), _) => e * h,
        (None, (x, y, Some(z))) => {
            *p = Point::new(x * z, y * z, z.sqr());
            x * y
        }
        (None, (x, y, None)) => x * y,
    };
    p.known &= !(1 << E | 1 << H);
    p.keep(T, t)
}

impl<El: Element> ExtendedEdwards<El> {
    /// a·x.
    #[inline(always)]
    fn times_a<'f, F: Arithmetic<Elem = El>>(&self, x: Fe<'f, F>) -> Fe<'f, F> {
        match &self.a {
            Coefficient::MinusOne => -x,
            Coefficient::One => x,
            Coefficient::Other(a) => x.param(a),
        }
    }

    /// U and V from X and Y.
    #[inline(always)]
    fn addend<'f, F: Halving<Elem = El>>(&self, x: Fe<'f, F>, y: Fe<'f, F>) -> [Fe<'f, F>; 2] {
        let Coefficient::MinusOne = self.a else { return [x, y] };
        let u = (y - x).half();
        [u, u + x]
    }

    /// X and Y from U and V.
    #[inline(always)]
    pub fn coordinates<'f, F: Arithmetic<Elem = El>>(&self, u: Fe<'f, F>, v: Fe<'f, F>) -> [Fe<'f, F>; 2] {
        if let Coefficient::MinusOne = self.a { [v - u, v + u] } else { [u, v] }
    }

    /// (x, y) as a table keeps it: its U, V and dT. Cost: 1M+1D.
    pub fn affine<'f, F: Halving<Elem = El>>(&self, x: Fe<'f, F>, y: Fe<'f, F>) -> [El; 3] {
        let [u, v] = self.addend(x, y);
        [u.v, v.v, (x * y).param(&self.d).v]
    }

    /// 2P, from X, Y and Z². Cost: 3S.
    #[inline(always)]
    fn double<'f, F: Arithmetic<Elem = El>>(&self, x: Fe<'f, F>, y: Fe<'f, F>, zz: Fe<'f, F>) -> [Fe<'f, F>; 4] {
        let (xx, yy) = (x.sqr(), y.sqr());
        let other = if let Coefficient::Other(a) = &self.a { xx.param(a) } else { xx };
        let (sum, difference) = (yy + other, yy - other);
        let e = if let Coefficient::Other(_) = self.a { 2 * (x * y) } else { (x + y).sqr() - sum };
        let (g, h) = if let Coefficient::MinusOne = self.a { (difference, sum) } else { (sum, difference) };
        [e, 2 * zz - g, g, h]
    }

    /// 3P or 5P. Cost without T: 9M+3S and 15M+3S. With T's factors: 1M more.
    fn odd<F: Arithmetic<Elem = El>>(&self, field: &F, p: &Point<El>, base: Base, with_t: bool) -> Point<El> {
        let open @ (x, y, z) = p.open(field);
        let factors @ [e, f, g, h] = odd_factors(base, self.times_a(x.sqr()), y.sqr(), field.or_one(z.map(Fe::sqr)));
        if with_t {
            return completed([x * e, f.times(z), g.times(z), y * h]);
        }
        let [x3, y3, z3] = odd_multiple(open, factors);
        Point::new(x3, y3, z3)
    }
}

impl<F: Halving> Coordinates<F> for ExtendedEdwards<F::Elem> {
    type Slots = [F::Elem; 9];
    /// U, V and dT.
    type Affine = [F::Elem; 3];

    fn name(&self) -> &'static str {
        match self.a {
            Coefficient::MinusOne => "extended-edwards, a = -1",
            Coefficient::One => "extended-edwards, a = 1",
            Coefficient::Other(_) => "extended-edwards",
        }
    }

    fn parameters(&self, f: &F) -> [F::Elem; 2] {
        [self.d, if let Coefficient::Other(a) = self.a { a } else { f.zero() }]
    }

    fn lift(&self, f: &F, p: &Self::Affine) -> Point<F::Elem> {
        let [u, v, dt] = f.lift(*p);
        let [x, y] = self.coordinates(u, v);
        Point::affine(f, [x.v, y.v]).with(U, u).with(V, v).with(DT, dt)
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        let [x, y] = inverse.field().lift(p.divided(inverse));
        self.affine(x, y)
    }

    fn neg(&self, f: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        let p = p.negated(f, &[X, E, T, DT]);
        if let Coefficient::MinusOne = self.a { p.swapped(&[[U, V]]) } else { p.negated(f, &[U]) }
    }

    #[inline(always)]
    fn neg_affine(&self, f: &F, &[u, v, dt]: &Self::Affine) -> Self::Affine {
        let minus = |c| (-f.el(c)).v;
        if let Coefficient::MinusOne = self.a { [v, u, minus(dt)] } else { [minus(u), v, minus(dt)] }
    }

    /// Doubling costs 3M+4S.
    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        let (x, y, z) = p.open(f);
        match base {
            Base::Two => Some(completed(self.double(x, y, f.or_one(z.map(Fe::sqr))))),
            Base::Three | Base::Five => Some(self.odd(f, p, base, false)),
            _ => None,
        }
    }

    fn scale_for_addition(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        if matches!(base, Base::Three | Base::Five) { Some(self.odd(f, p, base, true)) } else { self.scale(f, p, base) }
    }

    /// Cost with P's T: 8M+1D, cached 8M, mixed 7M.
    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        self.cache(f, q);
        let [u, v, dt] = q.read(f, [U, V, DT]);
        let c = t(f, p) * dt;
        let (x1, y1, z1) = p.open(f);
        let z = f.or_one(Fe::product(z1, q.get(f, Z)));
        completed(if let Coefficient::MinusOne = self.a {
            let (minus, plus) = ((y1 - x1) * u, (y1 + x1) * v);
            [plus - minus, z - c, z + c, plus + minus]
        } else {
            let [xx, yy, e] = cross([x1, y1], [u, v]);
            [e, z - c, z + c, yy - self.times_a(xx)]
        })
    }

    fn fourth<'f>(&self, f: &'f F, p: &mut Point<F::Elem>, inverse_d: &F::Elem) -> Fe<'f, F> {
        p.get(f, DT).filter(|_| !p.knows(T)).map_or_else(|| t(f, p), |dt| dt.param(inverse_d))
    }

    fn with_fourth(&self, p: Point<F::Elem>, t: Fe<F>, factor: Option<Fe<F>>) -> Point<F::Elem> {
        factor.map_or(p.with(T, t), |h| p.with(E, t).with(H, h))
    }

    fn cache(&self, f: &F, p: &mut Point<F::Elem>) {
        if !p.knows(DT) {
            let dt = t(f, p).param(&self.d);
            let [x, y] = p.read(f, [X, Y]);
            let [u, v] = self.addend(x, y);
            *p = p.with(U, u).with(V, v).with(DT, dt);
        }
    }
}

fn unpack<F: Arithmetic>(f: &F, p: &[F::Elem; 4]) -> Point<F::Elem> {
    let [x, y, z, t] = f.lift(*p);
    Point::new(x, y, z).with(T, t)
}

/// The fourth coordinate is T. A doubling or an addition is two steps deep; for a = 1 an addition is three.
impl<F: Halving> Packed<F> for ExtendedEdwards<F::Elem> {
    /// U, V, Z and dT.
    type Entry = [F::Elem; 4];

    fn pack(&self, f: &F, p: &Point<F::Elem>) -> [F::Elem; 4] {
        let mut p = *p;
        let (t, (x, y, z)) = (t(f, &mut p), p.open(f));
        [x.v, y.v, f.or_one(z).v, t.v]
    }

    fn entry(&self, f: &F, &[u, v, dt]: &Self::Affine) -> Self::Entry {
        [u, v, f.one(), dt]
    }

    fn projective_entry(&self, f: &F, p: &[F::Elem; 4]) -> Option<Self::Entry> {
        let mut p = unpack(f, p);
        self.cache(f, &mut p);
        Some(p.read(f, [U, V, Z, DT]).map(|c| c.v))
    }

    fn lift_entry(&self, f: &F, p: &Self::Entry) -> [F::Elem; 4] {
        let [u, v, z, _] = f.lift(*p);
        let [x, y] = self.coordinates(u, v);
        self.pack(f, &Point::new(x, y, z))
    }

    fn neg_entry(&self, f: &F, &[u, v, z, dt]: &Self::Entry) -> Self::Entry {
        let [u, v, dt] = self.neg_affine(f, &[u, v, dt]);
        [u, v, z, dt]
    }

    fn scale_packed(&self, f: &F, p: &[F::Elem; 4], base: Base) -> Option<[F::Elem; 4]> {
        Some(self.pack(f, &self.scale_for_addition(f, &mut unpack(f, p), base)?))
    }

    fn add_packed(&self, f: &F, p: &[F::Elem; 4], q: &Self::Entry) -> [F::Elem; 4] {
        let [u, v, z, dt] = f.lift(*q);
        let mut q = Point::new(u, v, z).with(U, u).with(V, v).with(DT, dt);
        self.pack(f, &self.add(f, &mut unpack(f, p), &mut q))
    }
}
