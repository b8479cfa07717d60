//! Extended twisted Edwards coordinates: (x, y) = (X/Z, Y/Z) and T = XY/Z (Hisil, Wong, Carter and Dawson).
//!
//! Only additions read T, so a point keeps its two factors and an addition multiplies them. No formula fails if a
//! is a square and d is not. Costs are for a = −1; another a adds 1M to an addition, and 1D to anything unless it is 1.

use super::twist::{Twist, project};
use super::{Chart, odd_factors, odd_multiple};
use crate::curve::{Affine, Law, TwistedEdwards};
use crate::field::{Fe, PrimeField};
use crate::model::shape::Shape;
use crate::model::triple::Triple;
use crate::recode::Base;

/// The model `extended-edwards`.
pub struct ExtendedEdwards<F: PrimeField> {
    pub(super) chart: Chart<F>,
    pub(super) a: Twist<F::Elem>,
    /// Whether no formula can fail.
    pub complete: bool,
}

/// What a point knows of its T.
#[derive(Clone, Copy)]
enum Fourth<E> {
    Factors(E, E),
    Known(E),
    Missing,
}

/// (X : Y : Z), its T, and dT once that is known.
#[derive(Clone, Copy)]
pub struct Point<E> {
    xyz: Triple<E>,
    t: Fourth<E>,
    dt: Option<E>,
}

impl<E: Copy> Point<E> {
    /// (ef : gh : fg), with T = eh. Cost: 3M.
    #[inline(always)]
    fn completed<F: PrimeField<Elem = E>>(factors @ [e, _, _, h]: [Fe<F>; 4]) -> Self {
        let [x, y, z] = e.field().lift(project(factors));
        Self { xyz: Triple::new(x, y, z), t: Fourth::Factors(e.v, h.v), dt: None }
    }
}

impl<F: PrimeField> ExtendedEdwards<F> {
    /// The model on `curve`, scaled to a = −1 if it can be, or else to a = 1.
    pub fn new(curve: TwistedEdwards<F>) -> Self {
        let one = curve.field().int(1);
        let special = [(-one, Twist::MinusOne), (one, Twist::One)].into_iter().find(|(a, _)| Chart::exists(&curve, *a));
        let (value, a) = special.map_or((curve.a, Twist::Other(curve.a)), |(value, a)| (value.v, a));
        Self { complete: curve.is_complete(), chart: Chart::new(curve, value).expect("this chart exists"), a }
    }

    /// x, y and dxy.
    #[inline(never)]
    pub(super) fn unit(&self, [x, y]: [F::Elem; 2]) -> [F::Elem; 3] {
        [x, y, (self.field().el(x) * self.field().el(y)).param(&self.chart.d).v]
    }

    /// aX², Y² and Z².
    #[inline(always)]
    fn squares(&self, p: &Point<F::Elem>) -> [Fe<'_, F>; 3] {
        let (x, y, z) = p.xyz.open(self.field());
        [self.a.times(x.sqr()), y.sqr(), self.field().or_one(z.map(Fe::sqr))]
    }

    /// T. Cost: 1M from its factors; 3M+1S, by rescaling P, after an operation that did not expect an addition.
    #[inline(always)]
    fn t(&self, p: &mut Point<F::Elem>) -> Fe<'_, F> {
        let f = self.field();
        let t = match p.t {
            Fourth::Known(t) => t,
            Fourth::Factors(e, h) => f.mul(&e, &h),
            Fourth::Missing => self.recover(&mut p.xyz),
        };
        p.t = Fourth::Known(t);
        f.el(t)
    }

    #[cold]
    fn recover(&self, xyz: &mut Triple<F::Elem>) -> F::Elem {
        let (x, y, z) = xyz.open(self.field());
        *xyz = Triple::new(x.times(z), y.times(z), self.field().or_one(z.map(Fe::sqr)));
        (x * y).v
    }

    /// 3P or 5P. Cost without T: 9M+3S and 15M+3S. With T's factors: 1M more.
    #[inline(never)]
    fn odd(&self, p: &Point<F::Elem>, base: Base, for_addition: bool) -> Point<F::Elem> {
        let (open @ (x, y, z), [xx, yy, zz]) = (p.xyz.open(self.field()), self.squares(p));
        let factors @ [e, f, g, h] = odd_factors(base, xx, yy, zz);
        if for_addition {
            return Point::completed([x * e, f.times(z), g.times(z), y * h]);
        }
        let [x3, y3, z3] = odd_multiple(open, factors);
        Point { xyz: Triple::new(x3, y3, z3), t: Fourth::Missing, dt: None }
    }
}

impl<F: PrimeField> Shape for ExtendedEdwards<F> {
    type Curve = TwistedEdwards<F>;
    /// x, y and dxy.
    type Unit = [F::Elem; 3];
    type Point = Point<F::Elem>;

    #[inline(always)]
    fn curve(&self) -> &TwistedEdwards<F> {
        &self.chart.curve
    }

    fn enter(&self, p: &Affine<F::Elem>) -> Option<Self::Unit> {
        Some(self.unit(self.chart.enter(p)?))
    }

    fn leave(&self, &[x, y, _]: &Self::Unit) -> Affine<F::Elem> {
        self.chart.leave([x, y])
    }

    #[inline(always)]
    fn lift(&self, &[x, y, dt]: &Self::Unit) -> Self::Point {
        Point { xyz: Triple::unit(self.field(), &[x, y]), t: Fourth::Factors(x, y), dt: Some(dt) }
    }

    #[inline(always)]
    fn z(&self, p: &Self::Point) -> Option<F::Elem> {
        p.xyz.z()
    }

    fn rescale(&self, p: &Self::Point, inverse: Fe<F>) -> Self::Unit {
        self.unit(p.xyz.divided(inverse))
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        let ((x, y, _), minus) = (p.xyz.open(self.field()), |c| (-self.field().el(c)).v);
        let t = match p.t {
            Fourth::Factors(e, h) => Fourth::Factors(minus(e), h),
            Fourth::Known(t) => Fourth::Known(minus(t)),
            Fourth::Missing => Fourth::Missing,
        };
        Point { xyz: p.xyz.with(-x, y), t, dt: p.dt.map(minus) }
    }

    #[inline(always)]
    fn neg_unit(&self, p: &Self::Unit) -> Self::Unit {
        let [x, y, dt] = self.field().lift(*p);
        [(-x).v, y.v, (-dt).v]
    }

    /// Doubling costs 3M+4S.
    #[inline(always)]
    fn scale(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point> {
        if base != Base::Two {
            return (base != Base::Seven).then(|| self.odd(p, base, false));
        }
        let (x, y, z) = p.xyz.open(self.field());
        Some(Point::completed(self.a.double(x, y, self.field().or_one(z.map(Fe::sqr)))))
    }

    /// A complete curve needs no test between doublings.
    #[inline(always)]
    fn double_run(&self, p: &Self::Point, count: u32) -> Option<Self::Point> {
        let (x, y, z) = p.xyz.open(self.field());
        Some(Point::completed(self.a.double_run([x, y, z.filter(|_| self.complete)?], count)))
    }

    fn scale_for_addition(&self, p: &mut Self::Point, base: Base) -> Option<Self::Point> {
        matches!(base, Base::Three | Base::Five).then(|| self.odd(p, base, true))
    }

    /// Cost with P's T: 8M+1D, cached 8M, mixed 7M.
    #[inline(always)]
    fn add(&self, p: &mut Self::Point, q: &mut Self::Point) -> Self::Point {
        let f = self.field();
        self.cache(q);
        let c = self.t(p) * f.el(q.dt.expect("it was just cached"));
        let ((x1, y1, z1), (x2, y2, z2)) = (p.xyz.open(f), q.xyz.open(f));
        Point::completed(self.a.add([x1, y1], [x2, y2], f.or_one(Fe::product(z1, z2)), c))
    }

    #[inline(always)]
    fn cache(&self, p: &mut Self::Point) {
        if p.dt.is_none() {
            p.dt = Some(self.t(p).param(&self.chart.d).v);
        }
    }
}
