//! Jacobian doubling, tripling and mixed addition, four products at a time.
//!
//! The formulas are the standard ones, on (X, 2Y, Z, W) with W = aZ⁴, scheduled for depth rather than count: three
//! steps for a doubling, three more for an addition after it, five for a tripling. The integer model builds the
//! tables, and takes over for every other operation and whenever an addition fails.

use super::Jacobian;
use crate::curve::{Affine, RawPoint};
use crate::field::bridge::Bridge;
use crate::field::lanes::Lanes;
use crate::field::splat::Splat;
use crate::field::{Field, PrimeField};
use crate::model::{Few, Model};
use crate::recode::Base;

/// X and 2Y are at most 6p; Z and W are products.
#[derive(Clone, Copy)]
pub struct Point<const L: usize> {
    x: Splat<L>,
    y: Splat<L>,
    z: Splat<L>,
    w: Splat<L>,
}

/// An affine point for the integer model, with x and 2y for the lanes.
#[derive(Clone, Copy)]
pub struct Entry<E, const L: usize> {
    plain: Affine<E>,
    x: [u64; L],
    y: [u64; L],
    /// Whether the point is the negative of what the other fields say.
    negated: bool,
}

/// A [`Jacobian`] model, with its main loop on vector lanes.
pub struct Parallel<F: Field, const L: usize, const FORM: u32> {
    /// The integer model.
    pub serial: Jacobian<F>,
    pub(super) lanes: Bridge<L, FORM>,
    a: [u64; L],
}

impl<F, const N: usize, const L: usize, const FORM: u32> Parallel<F, L, FORM>
where
    F: PrimeField<Elem = [u64; N]>,
{
    /// Wraps `serial`.
    pub fn new(lanes: Lanes<L, FORM>, serial: Jacobian<F>) -> Self {
        let lanes = Bridge::new(lanes, &serial.f);
        Self { a: lanes.digits([&serial.a()])[0], lanes, serial }
    }

    fn with_digits(&self, plain: Affine<[u64; N]>) -> Entry<[u64; N], L> {
        let [x, y] = self.lanes.digits([&plain.x, &self.serial.f.add(&plain.y, &plain.y)]);
        Entry { plain, x, y, negated: false }
    }

    pub(super) fn plain(&self, p: &Entry<[u64; N], L>) -> Affine<[u64; N]> {
        if p.negated { self.serial.neg_affine(&p.plain) } else { p.plain }
    }

    pub(super) fn widen(&self, p: &super::Point<[u64; N]>) -> Point<L> {
        let (f, slow) = (&self.lanes, self.serial.slow());
        let (y, zz) = (slow.add(&p.y, &p.y), slow.sqr(&p.z));
        f.run(
            #[inline(always)]
            || {
                let [x, y, z, zz] = f.widen([&p.x, &y, &p.z, &zz]);
                let [azz] = f.mul([(zz, f.load(&self.a))]);
                let [w] = f.mul([(azz, zz)]);
                Point { x, y, z, w }
            },
        )
    }

    pub(super) fn narrow(&self, p: &Point<L>) -> super::Point<[u64; N]> {
        let packed = self.lanes.run(
            #[inline(always)]
            || Splat::pack([p.x, p.y, p.z]),
        );
        let [x, y, z] = self.lanes.unpacked(&packed);
        super::Point { x, y: self.serial.slow().half(&y), z }
    }

    pub(super) fn serially(&self, p: &mut Point<L>, operation: &dyn Fn(&mut super::Point<[u64; N]>)) {
        let mut narrow = self.narrow(p);
        operation(&mut narrow);
        *p = self.widen(&narrow);
    }

    /// 2P. The spare lanes give the Z³ and x·Z² that an addition of (x, y) would start with.
    #[inline(always)]
    fn double(&self, Point { x, y, z, w }: Point<L>, next_x: Option<Splat<L>>) -> (Point<L>, [Splat<L>; 2]) {
        let f = &self.lanes;
        let [xx, yy, z] = f.mul([(x, x), (y, y), (y, z)]);
        let m = 3 * xx + w;
        let [mm, g, t, zz] = f.mul([(m, m), (x, yy), (yy, yy), (z, z)]);
        let (first, second) = ((2 * m, 3 * g + f.p(2) - mm), (w, t));
        let [me, w, zzz, u2] = match next_x {
            Some(x2) => f.mul([first, second, (z, zz), (x2, zz)]),
            None => {
                let [me, w] = f.mul([first, second]);
                [me, w, z, z]
            }
        };
        (Point { x: mm + f.p(3) - 2 * g, y: me + (f.p(2) - t), z, w }, [zzz, u2])
    }

    #[inline(always)]
    fn triple(&self, Point { x, y, z, w }: Point<L>) -> Point<L> {
        let f = &self.lanes;
        let [xx, yy] = f.mul([(x, x), (y, y)]);
        let m = 3 * xx + w;
        let [mm, g, t] = f.mul([(m, m), (x, yy), (yy, yy)]);
        let e = 3 * g + f.p(2) - mm;
        let [me, ee, z] = f.mul([(2 * m, e), (e, e), (z, e)]);
        let u = me + (f.p(2) - t);
        let [yyu, ut, e3, e4] = f.mul([(yy, u), (u, 2 * t + f.p(2) - me), (e, ee), (ee, ee)]);
        let [y, w, xee] = f.mul([(y, ut + f.p(2) - e3), (w, e4), (x, ee)]);
        Point { x: xee + (f.p(2) - yyu), y, z, w }
    }

    /// P + (x, y), from 2y, Z³ and x·Z². Leaves Z = 0 if it fails.
    #[inline(always)]
    fn finish_sum(&self, p: Point<L>, y2: Splat<L>, [zzz, u2]: [Splat<L>; 2]) -> Point<L> {
        let f = &self.lanes;
        let h = u2 + (f.p(6) - p.x);
        let [s2, hh, z] = f.mul([(y2, zzz), (2 * h, 2 * h), (p.z, 2 * h)]);
        let r = s2 + (f.p(6) - p.y);
        let [rr, c, v, h4] = f.mul([(r, r), (h, hh), (p.x, hh), (hh, hh)]);
        let [rv, s, w] = f.mul([(r, 3 * v + c + f.p(2) - rr), (p.y, c), (p.w, h4)]);
        Point { x: rr + f.p(4) - c - 2 * v, y: 2 * (rv - s) + f.p(3), z, w }
    }

    /// Doubles P `doublings` times, and returns the formula's sum of that and (x, y), given as x and 2y.
    #[inline(always)]
    fn doubled_sum(&self, p: &mut Point<L>, doublings: u32, [x2, y2]: [Splat<L>; 2]) -> Point<L> {
        let f = &self.lanes;
        let opening;
        if doublings == 0 {
            let [zz] = f.mul([(p.z, p.z)]);
            opening = f.mul([(p.z, zz), (x2, zz)]);
        } else {
            self.double_run(p, doublings - 1);
            (*p, opening) = self.double(*p, Some(x2));
        }
        self.finish_sum(*p, y2, opening)
    }

    /// P ← 2^doublings·P + (x, y), with no branch on either. Leaves Z = 0 if it fails.
    pub(super) fn step_blindly(&self, p: &mut Point<L>, doublings: u32, [x, y]: &[[u64; N]; 2]) {
        let y = self.serial.f.add(y, y);
        self.lanes.run(
            #[inline(always)]
            || *p = self.doubled_sum(p, doublings, self.lanes.widen([x, &y])),
        );
    }

    pub(super) fn double_run(&self, p: &mut Point<L>, count: u32) {
        self.lanes.run(
            #[inline(always)]
            || {
                let mut sum = *p;
                for _ in 0..count {
                    sum = self.double(sum, None).0;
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
    type Affine = Entry<[u64; N], L>;
    type Cached = super::Operand<[u64; N]>;

    fn field(&self) -> &F {
        self.serial.field()
    }
    fn enter(&self, p: &RawPoint) -> Self::Affine {
        self.with_digits(self.serial.enter(p))
    }
    fn leave(&self, p: &Self::Affine) -> RawPoint {
        self.serial.leave(&self.plain(p))
    }
    fn normalize(&self, points: &[Point<L>]) -> Few<Self::Affine> {
        let narrow: Few<_> = points.iter().map(|p| self.narrow(p)).collect();
        self.serial.normalize(&narrow).iter().map(|p| self.with_digits(*p)).collect()
    }
    fn identity(&self) -> Point<L> {
        self.widen(&self.serial.identity())
    }
    fn lift(&self, p: &Self::Affine) -> Point<L> {
        self.widen(&self.serial.lift(&self.plain(p)))
    }
    fn cache(&self, p: &Point<L>) -> Self::Cached {
        self.serial.cache(&self.narrow(p))
    }
    fn uncache(&self, p: &Self::Cached) -> Point<L> {
        self.widen(&self.serial.uncache(p))
    }
    fn neg(&self, p: &Point<L>) -> Point<L> {
        self.lanes.run(
            #[inline(always)]
            || Point { y: self.lanes.p(6) - p.y, ..*p },
        )
    }
    #[inline(always)]
    fn neg_affine(&self, p: &Self::Affine) -> Self::Affine {
        Entry { negated: !p.negated, ..*p }
    }
    fn neg_cached(&self, p: &Self::Cached) -> Self::Cached {
        self.serial.neg_cached(p)
    }

    fn scale(&self, p: &mut Point<L>, base: Base, count: u32) {
        match base {
            _ if count == 0 => {}
            Base::Two => self.double_run(p, count),
            Base::Three => self.lanes.run(
                #[inline(always)]
                || {
                    for _ in 0..count {
                        *p = self.triple(*p);
                    }
                },
            ),
            _ => self.serially(p, &|p| self.serial.scale(p, base, count)),
        }
    }

    fn hold(&self, p: &Point<L>) -> Self::Cached {
        self.narrow(p).operand()
    }
    fn hold_affine(&self, p: &Self::Affine) -> Self::Cached {
        self.serial.hold_affine(&self.plain(p))
    }
    fn scale_held(&self, p: &mut Self::Cached, base: Base) -> Self::Cached {
        self.serial.scale_held(p, base)
    }
    fn add_held(&self, p: &mut Self::Cached, q: &mut Self::Cached) -> Self::Cached {
        self.serial.add_held(p, q)
    }

    fn add_cached(&self, p: &mut Point<L>, q: &Self::Cached) {
        self.serially(p, &|p| self.serial.add_cached(p, q));
    }

    fn add_affine(&self, p: &mut Point<L>, q: &Self::Affine) {
        self.double_add_affine(p, 0, q);
    }

    fn double_add_affine(&self, p: &mut Point<L>, count: u32, q: &Self::Affine) {
        let f = &self.lanes;
        f.run(
            #[inline(always)]
            || {
                let sum = self.doubled_sum(
                    p,
                    count,
                    [f.load(&q.x), f.load(&q.y).negated_in(u8::from(q.negated).wrapping_neg(), f.p(2))],
                );
                if f.may_be_zero(sum.z) || !q.plain.is_finite() {
                    self.serially(p, &|p| self.serial.add_affine(p, &self.plain(q)));
                } else {
                    *p = sum;
                }
            },
        );
    }

    fn odd_multiples_affine(&self, p: &Self::Affine, n: usize, with_double: bool) -> Few<Self::Affine> {
        self.serial.odd_multiples_affine(&self.plain(p), n, with_double).iter().map(|p| self.with_digits(*p)).collect()
    }
}
