//! Jacobian doubling, tripling and mixed addition, four products at a time.
//!
//! The formulas are the standard ones, on (X, 2Y, Z, W) with W = aZ⁴, scheduled for depth rather than count: three
//! steps for a doubling, three more for an addition after it, five for a tripling. The integer model builds the
//! tables, and takes over for every other operation and whenever an addition fails.

use super::{Coefficient, Jacobian};
use crate::curve::{Affine, RawPoint};
use crate::field::lanes::{Lanes, Splat};
use crate::field::{Field, PrimeField};
use crate::limbs;
use crate::model::{Few, Model};
use crate::recode::Base;
use num_bigint::BigUint;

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
pub struct Parallel<F: Field, const L: usize, const P256: bool> {
    serial: Jacobian<F>,
    lanes: Lanes<L, P256>,
    /// Factors that take the integer field's limbs to the lanes' Montgomery form, and back.
    inward: [u64; L],
    outward: [u64; L],
    a: [u64; L],
}

impl<F, const N: usize, const L: usize, const P256: bool> Parallel<F, L, P256>
where
    F: PrimeField<Elem = [u64; N]>,
{
    /// Wraps `serial`, whose field keeps an element x as x·2^(64N) modulo p.
    pub fn new(lanes: Lanes<L, P256>, serial: Jacobian<F>) -> Self {
        let (f, shift) = (serial.slow(), Lanes::<L, P256>::SHIFT);
        let p = f.modulus();
        let digits = |n: BigUint| Lanes::<L, P256>::digits(&(n % &p).to_u64_digits());
        let a = match serial.a {
            Coefficient::MinusThree => &p - 3u32,
            Coefficient::Any(a) => limbs::to_big(&f.export(&a)),
        };
        let one = BigUint::from(1u32);
        let (inward, outward, a) = (digits(&one << (2 * shift - 64 * N)), digits(one << (64 * N)), digits(a << shift));
        Self { lanes, serial, inward, outward, a }
    }

    #[inline(always)]
    fn load(&self, limbs: &[u64; N]) -> Splat<L> {
        self.lanes.load(&Lanes::<L, P256>::digits(limbs))
    }

    fn entry(&self, plain: Affine<[u64; N]>) -> Entry<[u64; N], L> {
        let f = &self.lanes;
        f.run(
            #[inline(always)]
            || {
                let c = f.load(&self.inward);
                let [x, y] = f.mul([(self.load(&plain.x), c), (self.load(&plain.y), 2 * c)]);
                Entry { plain, x: f.store(x), y: f.store(y), negated: false }
            },
        )
    }

    fn plain(&self, p: &Entry<[u64; N], L>) -> Affine<[u64; N]> {
        if p.negated { self.serial.neg_affine(&p.plain) } else { p.plain }
    }

    fn widen(&self, p: &super::Point<[u64; N]>) -> Point<L> {
        let f = &self.lanes;
        let zz = self.serial.slow().sqr(&p.z);
        f.run(
            #[inline(always)]
            || {
                let c = f.load(&self.inward);
                let [x, y, z, zz] =
                    f.mul([(self.load(&p.x), c), (self.load(&p.y), 2 * c), (self.load(&p.z), c), (self.load(&zz), c)]);
                let [azz] = f.mul([(zz, f.load(&self.a))]);
                let [w] = f.mul([(azz, zz)]);
                Point { x, y, z, w }
            },
        )
    }

    fn narrow(&self, p: &Point<L>) -> super::Point<[u64; N]> {
        let f = &self.lanes;
        let digits = f.run(
            #[inline(always)]
            || {
                let c = f.load(&self.outward);
                let [x, y, z] = f.mul([(p.x, c), (p.y, c), (p.z, c)]);
                [f.store(x), f.store(y), f.store(z), f.store(f.p(1))]
            },
        );
        let [x, y, z, modulus] = digits.map(|d| Lanes::<L, P256>::words::<{ limbs::MAX_LIMBS }>(&d));
        let [x, y, z] = [x, y, z].map(|n| match limbs::sub(&n, &modulus) {
            (less, false) => limbs::resize(&less),
            _ => limbs::resize(&n),
        });
        super::Point { x, y: self.serial.slow().half(&y), z }
    }

    fn serially(&self, p: &mut Point<L>, operation: &dyn Fn(&mut super::Point<[u64; N]>)) {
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

    /// P + Q from Z³ and x·Z², unless the formula fails.
    #[inline(always)]
    fn finish_sum(&self, p: Point<L>, q: &Entry<[u64; N], L>, [zzz, u2]: [Splat<L>; 2]) -> Option<Point<L>> {
        let f = &self.lanes;
        let y2 = f.load(&q.y).negated_if(q.negated, f.p(2));
        let h = u2 + (f.p(6) - p.x);
        let [s2, hh, z] = f.mul([(y2, zzz), (2 * h, 2 * h), (p.z, 2 * h)]);
        let r = s2 + (f.p(6) - p.y);
        let [rr, c, v, h4] = f.mul([(r, r), (h, hh), (p.x, hh), (hh, hh)]);
        let [rv, s, w] = f.mul([(r, 3 * v + c + f.p(2) - rr), (p.y, c), (p.w, h4)]);
        let sum = Point { x: rr + f.p(4) - c - 2 * v, y: 2 * (rv - s) + f.p(3), z, w };
        if f.may_be_zero(z) || !q.plain.is_finite() { None } else { Some(sum) }
    }

    fn double_run(&self, p: &mut Point<L>, count: u32) {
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

    /// Stores a sum, or has the integer model compute P + Q where there is none.
    #[inline(always)]
    fn settle(&self, p: &mut Point<L>, q: &Entry<[u64; N], L>, sum: Option<Point<L>>) {
        match sum {
            Some(sum) => *p = sum,
            None => self.serially(p, &|p| self.serial.add_affine(p, &self.plain(q))),
        }
    }
}

impl<F, const N: usize, const L: usize, const P256: bool> Model for Parallel<F, L, P256>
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
        self.entry(self.serial.enter(p))
    }
    fn leave(&self, p: &Self::Affine) -> RawPoint {
        self.serial.leave(&self.plain(p))
    }
    fn normalize(&self, points: &[Point<L>]) -> Few<Self::Affine> {
        let narrow: Few<_> = points.iter().map(|p| self.narrow(p)).collect();
        self.serial.normalize(&narrow).iter().map(|p| self.entry(*p)).collect()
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
        let f = &self.lanes;
        f.run(
            #[inline(always)]
            || {
                let [zz] = f.mul([(p.z, p.z)]);
                let sum = self.finish_sum(*p, q, f.mul([(p.z, zz), (f.load(&q.x), zz)]));
                self.settle(p, q, sum);
            },
        );
    }

    fn double_add_affine(&self, p: &mut Point<L>, count: u32, q: &Self::Affine) {
        self.scale(p, Base::Two, count - 1);
        self.lanes.run(
            #[inline(always)]
            || {
                let (double, opening) = self.double(*p, Some(self.lanes.load(&q.x)));
                *p = double;
                self.settle(p, q, self.finish_sum(double, q, opening));
            },
        );
    }

    fn odd_multiples_affine(&self, p: &Self::Affine, n: usize, with_double: bool) -> Few<Self::Affine> {
        self.serial.odd_multiples_affine(&self.plain(p), n, with_double).iter().map(|p| self.entry(*p)).collect()
    }
}
