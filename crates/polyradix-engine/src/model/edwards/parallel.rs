//! Extended coordinates four products at a time, on a complete curve with a = ±1: two steps for a doubling or a
//! mixed addition, and three for any other addition. No formula can fail, and none branches on a point.

use super::extended::ExtendedEdwards;
use super::twist::Twist;
use crate::curve::{Affine, RawPoint};
use crate::field::bridge::Bridge;
use crate::field::lanes::{Lanes, Splat};
use crate::field::{Erased, Field, Outlined, PrimeField, invert_all};
use crate::model::guarded::Shape;
use crate::model::{Few, Model, Regular, scale_by_additions};
use crate::recode::Base;

/// X, Y, Z and T. Each is a product, or 2p less one.
pub type Point<const L: usize> = [Splat<L>; 4];

/// x, y and dxy for the integer model, and for the lanes.
#[derive(Clone, Copy)]
pub struct Entry<E, const L: usize> {
    plain: [E; 3],
    digits: [[u64; L]; 3],
    /// Whether the point is the negative of what the other fields say.
    negated: bool,
}

/// The model `extended-edwards` on vector lanes.
pub struct Parallel<F: PrimeField, const L: usize, const FORM: u32> {
    serial: ExtendedEdwards<F>,
    lanes: Bridge<L, FORM>,
    twisted: bool,
    d: [u64; L],
}

impl<F, const N: usize, const L: usize, const FORM: u32> Parallel<F, L, FORM>
where
    F: PrimeField<Elem = [u64; N]>,
{
    /// Wraps `serial`, whose curve is complete.
    pub fn new(lanes: Lanes<L, FORM>, serial: ExtendedEdwards<F>) -> Self {
        assert!(serial.complete && !matches!(serial.a, Twist::Other(_)), "a square a is scaled to ±1");
        let lanes = Bridge::new(lanes, serial.field());
        Self { d: lanes.digits([&serial.chart.d])[0], twisted: matches!(serial.a, Twist::MinusOne), lanes, serial }
    }

    fn slow(&self) -> Outlined<'_, [u64; N]> {
        Erased(self.serial.field())
    }

    fn with_digits(&self, plain: [[u64; N]; 3]) -> Entry<[u64; N], L> {
        Entry { plain, digits: self.lanes.digits(plain.each_ref()), negated: false }
    }

    fn plain(&self, p: &Entry<[u64; N], L>) -> [[u64; N]; 3] {
        if p.negated { self.serial.neg_unit(&p.plain) } else { p.plain }
    }

    #[inline(always)]
    fn completed(&self, [e, f, g, h]: [Splat<L>; 4]) -> Point<L> {
        self.lanes.mul([(e, f), (g, h), (f, g), (e, h)])
    }

    /// Y² − aX² and Y² + aX², or the like from two products; each is below 4p.
    #[inline(always)]
    fn twisted_pair(&self, xx: Splat<L>, yy: Splat<L>) -> [Splat<L>; 2] {
        let (sum, difference) = (yy + xx, yy + (self.lanes.p(2) - xx));
        if self.twisted { [sum, difference] } else { [difference, sum] }
    }

    fn double_run(&self, p: &mut Point<L>, count: u32) {
        let f = &self.lanes;
        f.run(
            #[inline(always)]
            || {
                let mut sum = *p;
                for _ in 0..count {
                    let [x, y, z, _] = sum;
                    let [xx, yy, zz, e] = f.mul([(x, x), (y, y), (2 * z, z), (2 * x, y)]);
                    let [h, g] = self.twisted_pair(xx, yy);
                    sum = self.completed([e, zz + f.p(4) - g, g, h]);
                }
                *p = sum;
            },
        );
    }

    /// P + Q, from P's X, Y and T, Z1·Z2, and Q's X, Y and dT.
    #[inline(always)]
    fn sum(&self, [x1, y1, z, t]: Point<L>, [x2, y2, dt]: [Splat<L>; 3]) -> Point<L> {
        let f = &self.lanes;
        let [xx, yy, s, c] = f.mul([(x1, x2), (y1, y2), (x1 + y1, x2 + y2), (t, dt)]);
        self.completed([s + f.p(3) - xx - yy, z + f.p(2) - c, z + c, self.twisted_pair(xx, yy)[0]])
    }
}

impl<F, const N: usize, const L: usize, const FORM: u32> Model for Parallel<F, L, FORM>
where
    F: PrimeField<Elem = [u64; N]>,
{
    type F = F;
    type Point = Point<L>;
    type Affine = Entry<[u64; N], L>;
    type Cached = Point<L>;

    fn field(&self) -> &F {
        self.serial.field()
    }

    fn enter(&self, p: &RawPoint) -> Self::Affine {
        self.with_digits(self.serial.enter(&Affine::import(&self.slow(), p)).expect("every point is finite"))
    }

    fn leave(&self, p: &Self::Affine) -> RawPoint {
        self.serial.leave(&self.plain(p)).export(&self.slow())
    }

    fn normalize(&self, points: &[Point<L>]) -> Few<Self::Affine> {
        let f = self.slow();
        let narrow: Few<_> = points.iter().map(|[x, y, z, _]| self.lanes.narrow([x, y, z])).collect();
        let mut inverses: Few<_> = narrow.iter().map(|p| p[2]).collect();
        invert_all(&f, &mut inverses);
        let affine = |(p, inverse): (&[_; 3], _)| self.serial.unit([f.mul(&p[0], inverse), f.mul(&p[1], inverse)]);
        narrow.iter().zip(&inverses).map(|pair| self.with_digits(affine(pair))).collect()
    }

    fn identity(&self) -> Point<L> {
        self.start(&[self.field().zero(), self.field().one(), self.field().zero()], false)
    }

    fn lift(&self, p: &Self::Affine) -> Point<L> {
        self.start(&self.plain(p), false)
    }

    fn cache(&self, p: &Point<L>) -> Point<L> {
        *p
    }

    fn uncache(&self, p: &Point<L>) -> Point<L> {
        *p
    }

    fn neg(&self, [x, y, z, t]: &Point<L>) -> Point<L> {
        self.lanes.run(
            #[inline(always)]
            || [self.lanes.p(2) - *x, *y, *z, self.lanes.p(2) - *t],
        )
    }

    #[inline(always)]
    fn neg_affine(&self, p: &Self::Affine) -> Self::Affine {
        Entry { negated: !p.negated, ..*p }
    }

    fn neg_cached(&self, p: &Point<L>) -> Point<L> {
        self.neg(p)
    }

    fn scale(&self, p: &mut Point<L>, base: Base, count: u32) {
        match base {
            Base::Two => self.double_run(p, count),
            _ => (0..count).for_each(|_| *p = scale_by_additions(self, p, base)),
        }
    }

    fn hold(&self, p: &Point<L>) -> Point<L> {
        *p
    }

    fn hold_affine(&self, p: &Self::Affine) -> Point<L> {
        self.lift(p)
    }

    fn scale_held(&self, p: &mut Point<L>, base: Base) -> Point<L> {
        let mut multiple = *p;
        self.scale(&mut multiple, base, 1);
        multiple
    }

    fn add_held(&self, p: &mut Point<L>, q: &mut Point<L>) -> Point<L> {
        let mut sum = *p;
        self.add_cached(&mut sum, q);
        sum
    }

    fn add(&self, p: &mut Point<L>, q: &Point<L>) {
        self.add_cached(p, q);
    }

    fn add_cached(&self, p: &mut Point<L>, q: &Point<L>) {
        let f = &self.lanes;
        f.run(
            #[inline(always)]
            || {
                let [z, dt] = f.mul([(p[2], q[2]), (q[3], f.load(&self.d))]);
                *p = self.sum([p[0], p[1], z, p[3]], [q[0], q[1], dt]);
            },
        );
    }

    fn add_affine(&self, p: &mut Point<L>, q: &Self::Affine) {
        let (f, [x, y, dt]) = (&self.lanes, &q.digits);
        f.run(
            #[inline(always)]
            || {
                let [x, dt] = [f.load(x).negated_if(q.negated, f.p(2)), f.load(dt).negated_if(q.negated, f.p(2))];
                *p = self.sum(*p, [x, f.load(y), dt]);
            },
        );
    }
}

impl<F, const N: usize, const L: usize, const FORM: u32> Regular for Parallel<F, L, FORM>
where
    F: PrimeField<Elem = [u64; N]>,
{
    type Entry = [[u64; N]; 3];
    type Sum = Point<L>;

    fn entry(&self, p: &Self::Affine) -> (Self::Entry, bool) {
        (self.plain(p), false)
    }

    fn minus(&self, p: &Self::Entry) -> Self::Entry {
        self.serial.neg_unit(p)
    }

    fn start(&self, [x, y, _]: &Self::Entry, _: bool) -> Point<L> {
        let (one, t) = (self.field().one(), self.slow().mul(x, y));
        self.lanes.run(
            #[inline(always)]
            || self.lanes.widen([x, y, &one, &t]),
        )
    }

    fn step(&self, sum: &mut Point<L>, doublings: u32, [x, y, dt]: &Self::Entry) {
        self.double_run(sum, doublings);
        self.lanes.run(
            #[inline(always)]
            || *sum = self.sum(*sum, self.lanes.widen([x, y, dt])),
        );
    }

    fn complete_step(&self, sum: &mut Point<L>, doublings: u32, q: &Self::Entry, _: bool) {
        self.step(sum, doublings, q);
    }

    fn finish(&self, [x, y, z, _]: &Point<L>) -> RawPoint {
        self.serial.reveal(self.lanes.narrow([x, y, z]))
    }
}
