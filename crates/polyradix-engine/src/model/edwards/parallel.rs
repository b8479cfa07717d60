//! Extended coordinates with one coordinate in each lane, on a complete curve with a = ±1 (after Hisil, Wong, Carter
//! and Dawson). A doubling or an addition is two products of four lanes; for a = 1 an addition is three.
//!
//! No formula can fail, and none branches on a point. An addition gains nothing from Z = 1, so tables need no
//! inversion.

use super::extended::ExtendedEdwards;
use super::twist::Twist;
use crate::curve::{Affine, RawPoint};
use crate::field::bridge::Bridge;
use crate::field::lanes::Lanes;
use crate::field::splat::{Splat, order};
use crate::field::{Erased, Field, Outlined, PrimeField, Select, invert_all};
use crate::model::shape::Shape;
use crate::model::{Few, Model, Regular, odd_multiples, scale_by_additions};
use crate::recode::Base;

/// X, Y, Z and T. Each is a product, or 2p less one.
pub type Point<const L: usize> = Splat<L>;

/// A point to be added, in exact limbs: Y − X, Y + X, 2Z and 2dT for a = −1, and X, Y, Z and dT for a = 1.
#[derive(Clone, Copy)]
pub struct Entry<const L: usize> {
    lanes: Splat<L>,
    /// All ones if the point is the negative of that.
    negated: u64,
}

impl<const L: usize> Select for Entry<L> {
    #[inline(always)]
    fn assign_masked(&mut self, other: &Self, mask: u64) {
        self.lanes.assign_masked(&other.lanes, mask);
        self.negated.assign_masked(&other.negated, mask);
    }
}

/// The model `extended-edwards` on vector lanes.
pub struct Parallel<F: PrimeField, const L: usize, const FORM: u32> {
    serial: ExtendedEdwards<F>,
    lanes: Bridge<L, FORM>,
    twisted: bool,
    identity: Point<L>,
    /// The factors that make an [`Entry`].
    factors: Splat<L>,
}

impl<F, const N: usize, const L: usize, const FORM: u32> Parallel<F, L, FORM>
where
    F: PrimeField<Elem = [u64; N]>,
{
    /// Wraps `serial`, whose curve is complete.
    pub fn new(lanes: Lanes<L, FORM>, serial: ExtendedEdwards<F>) -> Self {
        assert!(serial.complete && !matches!(serial.a, Twist::Other(_)), "a square a is scaled to ±1");
        let (f, twisted) = (serial.field(), matches!(serial.a, Twist::MinusOne));
        let (lanes, zero, one) = (Bridge::new(lanes, f), f.zero(), f.one());
        let [z, t] = [one, serial.chart.d].map(|c| if twisted { f.add(&c, &c) } else { c });
        let (identity, factors) = (lanes.packed([zero, one, one, zero]), lanes.packed([one, one, z, t]));
        Self { lanes, serial, twisted, identity, factors }
    }

    fn slow(&self) -> Outlined<'_, [u64; N]> {
        Erased(self.serial.field())
    }

    /// The entry for x, y and dxy.
    fn unit(&self, unit: [[u64; N]; 3]) -> Entry<L> {
        let f = self.slow();
        let ([x, y, dt], one) = (f.lift(unit), f.el(f.one()));
        let lanes = if self.twisted { [y - x, y + x, 2 * one, 2 * dt] } else { [x, y, one, dt] };
        Entry { lanes: self.lanes.packed(lanes.map(|c| c.v)), negated: 0 }
    }

    /// The first factor of an addition: Y − X, Y + X, Z and T for a = −1.
    #[inline(always)]
    fn opened(&self, p: Point<L>) -> Splat<L> {
        if !self.twisted {
            return p.carried();
        }
        (p.pick::<{ order([1, 1, 2, 3]) }>() + self.lanes.p(2)).plus_minus(p.pick::<0>(), 0b0010, 0b0001).carried()
    }

    /// (ef : gh : fg : eh) from e, f, g and h.
    #[inline(always)]
    fn completed(&self, factors: Splat<L>) -> Point<L> {
        let factors = factors.carried();
        self.lanes.product(factors.pick::<{ order([0, 2, 1, 0]) }>(), factors.pick::<{ order([1, 3, 2, 3]) }>())
    }

    fn double_run(&self, p: &mut Point<L>, count: u32) {
        let (f, [plus, minus]) = (&self.lanes, if self.twisted { [0b1010, 0b0100] } else { [0b0100, 0b1010] });
        f.run(
            #[inline(always)]
            || {
                let mut sum = *p;
                for _ in 0..count {
                    let p = sum.carried();
                    // X², Y², Z² and XY give 2XY, 2Z² − Y² − aX², Y² + aX² and Y² − aX².
                    let t = f.product(p.pick::<{ order([0, 1, 2, 0]) }>(), p.pick::<{ order([0, 1, 2, 1]) }>());
                    let twice = f.p(3).plus_minus(2 * t.pick::<{ order([3, 2, 2, 2]) }>(), 0b0011, 0);
                    let with_y = twice.plus_minus(t.pick::<{ order([1; 4]) }>(), 0b1100, 0b0010);
                    sum = self.completed(with_y.plus_minus(t.pick::<0>(), plus, minus));
                }
                *p = sum;
            },
        );
    }
}

impl<F, const N: usize, const L: usize, const FORM: u32> Model for Parallel<F, L, FORM>
where
    F: PrimeField<Elem = [u64; N]>,
{
    type F = F;
    type Point = Point<L>;
    type Affine = Entry<L>;
    type Cached = Entry<L>;

    fn field(&self) -> &F {
        self.serial.field()
    }

    fn enter(&self, p: &RawPoint) -> Entry<L> {
        self.unit(self.serial.enter(&Affine::import(&self.slow(), p)).expect("every point is finite"))
    }

    fn leave(&self, p: &Entry<L>) -> RawPoint {
        let f = self.slow();
        let [u, v, w] = f.lift(self.lanes.unpacked(&p.lanes));
        let [x, y, z] = if self.twisted { [v - u, v + u, w].map(|c| c.half()) } else { [u, v, w] };
        let inverse = (z != f.el(f.one())).then(|| z.inv());
        let x = if p.negated == 0 { x } else { -x };
        self.serial.chart.leave([x.times(inverse).v, y.times(inverse).v]).export(&f)
    }

    fn normalize(&self, points: &[Point<L>]) -> Few<Entry<L>> {
        let (f, narrow) = (self.slow(), points.iter().map(|p| self.lanes.unpacked(p)).collect::<Few<_>>());
        // The identity, which every valid signature gives, needs no inversion.
        let is_identity = |[_, y, z]: &[_; 3]| f.el(*y) == f.el(*z);
        let mut inverses: Few<_> = narrow.iter().map(|p| if is_identity(p) { f.zero() } else { p[2] }).collect();
        invert_all(&f, &mut inverses);
        let affine =
            |(p, i): (&[_; 3], &_)| if f.is_zero(i) { [*i, f.one()] } else { [f.mul(&p[0], i), f.mul(&p[1], i)] };
        narrow.iter().zip(&inverses).map(|pair| self.unit(self.serial.unit(affine(pair)))).collect()
    }

    fn identity(&self) -> Point<L> {
        self.identity
    }

    fn lift(&self, p: &Entry<L>) -> Point<L> {
        let mut sum = self.identity;
        self.add_affine(&mut sum, p);
        sum
    }

    fn cache(&self, p: &Point<L>) -> Entry<L> {
        self.lanes.run(
            #[inline(always)]
            || Entry { lanes: self.lanes.product(self.opened(*p), self.factors).exact(), negated: 0 },
        )
    }

    fn uncache(&self, p: &Entry<L>) -> Point<L> {
        self.lift(p)
    }

    fn neg(&self, p: &Point<L>) -> Point<L> {
        self.lanes.run(
            #[inline(always)]
            || p.negated_in(0b1001, self.lanes.p(2)),
        )
    }

    #[inline(always)]
    fn neg_affine(&self, p: &Entry<L>) -> Entry<L> {
        Entry { negated: !p.negated, ..*p }
    }

    fn neg_cached(&self, p: &Entry<L>) -> Entry<L> {
        self.neg_affine(p)
    }

    fn scale(&self, p: &mut Point<L>, base: Base, count: u32) {
        match base {
            Base::Two => self.double_run(p, count),
            _ => (0..count).for_each(|_| *p = scale_by_additions(self, p, base)),
        }
    }

    fn hold(&self, p: &Point<L>) -> Entry<L> {
        self.cache(p)
    }

    fn hold_affine(&self, p: &Entry<L>) -> Entry<L> {
        *p
    }

    fn scale_held(&self, p: &mut Entry<L>, base: Base) -> Entry<L> {
        self.cache(&self.scale_affine(p, base))
    }

    fn add_held(&self, p: &mut Entry<L>, q: &mut Entry<L>) -> Entry<L> {
        let mut sum = self.lift(p);
        self.add_affine(&mut sum, q);
        self.cache(&sum)
    }

    fn add_cached(&self, p: &mut Point<L>, q: &Entry<L>) {
        self.add_affine(p, q);
    }

    fn add_affine(&self, p: &mut Point<L>, q: &Entry<L>) {
        let f = &self.lanes;
        f.run(
            #[inline(always)]
            || {
                let (a, mut b, swapped) = (self.opened(*p), q.lanes, q.lanes.pick::<{ order([1, 0, 2, 3]) }>());
                // Each of e, f, g and h is a lane of `first` plus or minus that of `second`.
                let (first, second, minus) = if self.twisted {
                    b.assign_masked(&swapped, q.negated);
                    let t = f.product(a, b);
                    let minus = 0b0011 ^ (0b0110 & q.negated as u8);
                    (t.pick::<{ order([1, 2, 2, 1]) }>(), t.pick::<{ order([0, 3, 3, 0]) }>(), minus)
                } else {
                    let (t, cross) = (f.product(a, b), f.product(a, swapped));
                    let first = t.pick::<{ order([0, 2, 2, 1]) }>().blend::<0x03>(cross);
                    let second = t.pick::<{ order([0, 3, 3, 0]) }>().blend::<0x03>(cross.pick::<{ order([1; 4]) }>());
                    (first, second, 0b1010 ^ q.negated as u8)
                };
                *p = self.completed((first + f.p(2)).plus_minus(second, !minus, minus));
            },
        );
    }

    fn odd_multiples_affine(&self, p: &Entry<L>, n: usize, with_double: bool) -> Few<Entry<L>> {
        odd_multiples(self, p, n)[..n + usize::from(with_double)].iter().map(|p| self.cache(p)).collect()
    }
}

impl<F, const N: usize, const L: usize, const FORM: u32> Regular for Parallel<F, L, FORM>
where
    F: PrimeField<Elem = [u64; N]>,
{
    type Entry = Entry<L>;
    type Sum = Point<L>;

    #[inline(always)]
    fn accelerated<R>(&self, work: impl FnOnce() -> R) -> R {
        self.lanes.run(work)
    }

    fn entry(&self, p: &Entry<L>) -> (Entry<L>, bool) {
        (*p, false)
    }

    #[inline(always)]
    fn minus(&self, p: &Entry<L>) -> Entry<L> {
        self.neg_affine(p)
    }

    fn start(&self, p: &Entry<L>, _: bool) -> Point<L> {
        self.lift(p)
    }

    fn step(&self, sum: &mut Point<L>, doublings: u32, q: &Entry<L>) {
        self.double_run(sum, doublings);
        self.add_affine(sum, q);
    }

    fn complete_step(&self, sum: &mut Point<L>, doublings: u32, q: &Entry<L>, _: bool) {
        self.step(sum, doublings, q);
    }

    fn finish(&self, sum: &Point<L>) -> RawPoint {
        self.serial.reveal(self.lanes.unpacked(sum))
    }
}
