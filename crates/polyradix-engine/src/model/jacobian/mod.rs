//! Jacobian coordinates on y² = x³ + ax + b: (x, y) = (X/Z², Y/Z³), and Z = 0 at the identity.
//!
//! Every formula that fails leaves Z = 0. So each operation tests its output once and, while its inputs are still
//! at hand, redoes a zero on a path that is complete.

pub mod addition;
pub mod composite;
pub mod multiple;
#[cfg(target_arch = "x86_64")]
pub mod parallel;
mod regular;
pub mod table;

use super::{Few, Formulas, Model, scale_by_additions};
use crate::curve::{Affine, RawPoint};
use crate::field::{Erased, Fe, Field, Outlined, PrimeField, invert_all};
use crate::recode::Base;
use addition::Pair;

/// (X : Y : Z).
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Point<E> {
    pub x: E,
    pub y: E,
    pub z: E,
}

/// A point as an operand of an addition, with the powers that earlier operations left behind.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Operand<E> {
    pub x: E,
    pub y: E,
    /// `None` for Z = 1.
    pub z: Option<E>,
    pub zz: Option<E>,
    pub zzz: Option<E>,
    pub yy: Option<E>,
}

impl<E: Copy> Point<E> {
    #[inline(always)]
    fn new<F: Field<Elem = E>>(x: Fe<F>, y: Fe<F>, z: Fe<F>) -> Self {
        Self { x: x.v, y: y.v, z: z.v }
    }

    /// This point, with nothing cached.
    #[inline(always)]
    pub fn operand(&self) -> Operand<E> {
        Operand { z: Some(self.z), ..Operand::affine(self.x, self.y) }
    }
}

impl<E: Copy> Operand<E> {
    /// (x : y : 1).
    #[inline(always)]
    pub fn affine(x: E, y: E) -> Self {
        Self { x, y, z: None, zz: None, zzz: None, yy: None }
    }

    #[inline(always)]
    fn point<F: Field<Elem = E>>(&self, f: &F) -> Point<E> {
        Point { x: self.x, y: self.y, z: self.z.unwrap_or(f.one()) }
    }
}

/// The curve's a, with the values that have formulas of their own.
#[derive(Clone, Copy, Debug)]
pub enum Coefficient<E> {
    /// a = −3.
    MinusThree,
    /// a = 0.
    Zero,
    /// Any a.
    Any(E),
}

/// The models `jacobian` and `jacobian-3`.
pub struct Jacobian<F: Field> {
    f: F,
    a: Coefficient<F::Elem>,
    formulas: Formulas,
    /// The factors of x and y on the way in and on the way out, when the model runs on an isomorphic curve.
    isomorphism: Option<[[F::Elem; 2]; 2]>,
}

impl<F: PrimeField> Jacobian<F> {
    /// The model for any `a`.
    pub fn new(f: F, a: F::Elem, formulas: Formulas) -> Self {
        let a = if f.is_zero(&a) { Coefficient::Zero } else { Coefficient::Any(a) };
        Self { f, a, formulas, isomorphism: None }
    }

    /// The model for a curve that (x, y) ↦ (u²x, u³y) takes to a = −3.
    pub fn minus_three(f: F, u: F::Elem, formulas: Formulas) -> Self {
        let slow: Outlined<_> = Erased(&f);
        let u = slow.el(u);
        let isomorphism = (u != slow.int(1)).then(|| [u, u.inv()].map(|u| [u.sqr().v, (u.sqr() * u).v]));
        Self { f, a: Coefficient::MinusThree, formulas, isomorphism }
    }

    /// The a of the curve on which the model runs.
    pub fn a(&self) -> F::Elem {
        match self.a {
            Coefficient::MinusThree => (-(3 * self.slow().el(self.f.one()))).v,
            Coefficient::Zero => self.f.zero(),
            Coefficient::Any(a) => a,
        }
    }

    fn slow(&self) -> Outlined<'_, F::Elem> {
        Erased(&self.f)
    }

    fn map(&self, p: Affine<F::Elem>, direction: usize) -> Affine<F::Elem> {
        let Some(factors) = &self.isomorphism else { return p };
        let [for_x, for_y] = &factors[direction];
        Affine { x: self.slow().mul(&p.x, for_x), y: self.slow().mul(&p.y, for_y), ..p }
    }

    #[inline(never)]
    fn double_run(&self, p: &mut Point<F::Elem>, count: u32) {
        *p = multiple::double_run(&self.f, &self.a, p, count);
    }

    #[inline(never)]
    fn triple_run(&self, p: &mut Point<F::Elem>, count: u32) {
        for _ in 0..count {
            *p = multiple::triple(&self.f, &self.a, p);
        }
    }

    /// base·P by the papers' formulas, which leave Y² and Z² in `p`.
    fn composite(&self, p: &mut Operand<F::Elem>, base: Base) -> Point<F::Elem> {
        let result = composite::scale(&self.slow(), &self.a, p, base, self.formulas == Formulas::Fewest);
        if base >= Base::Five && self.f.is_zero(&result.z) {
            return scale_by_additions(self, &p.point(&self.f), base);
        }
        result
    }

    /// P + Q for any operands, which keep the powers of Z that it computes.
    #[inline(never)]
    fn sum(&self, p: &mut Operand<F::Elem>, q: &mut Operand<F::Elem>) -> Point<F::Elem> {
        let sum = match self.formulas {
            Formulas::Std => Pair::new(&self.f, p, q).add_std(),
            _ => addition::add_traded(&self.slow(), p, q),
        };
        if self.f.is_zero(&sum.z) { self.exceptional_sum(p, q) } else { sum }
    }

    /// P + Q where the formulas gave Z = 0: an operand is the identity, or P = ±Q.
    #[cold]
    fn exceptional_sum(&self, p: &Operand<F::Elem>, q: &Operand<F::Elem>) -> Point<F::Elem> {
        let (mut first, second) = (p.point(&self.f), q.point(&self.f));
        if self.f.is_zero(&first.z) {
            second
        } else if self.f.is_zero(&second.z) {
            first
        } else if Pair::new(&self.slow(), &mut { *p }, &mut { *q }).same_y() {
            self.scale(&mut first, Base::Two, 1);
            first
        } else {
            self.identity()
        }
    }

    /// P ← 2P + Q by the papers' doubling-addition, or in two steps.
    fn double_add(&self, p: &mut Point<F::Elem>, q: &Operand<F::Elem>) {
        if self.formulas != Formulas::Std {
            let sum = Pair::new(&self.slow(), &mut p.operand(), &mut { *q }).double_add_traded();
            if !self.f.is_zero(&sum.z) {
                *p = sum;
                return;
            }
        }
        self.scale(p, Base::Two, 1);
        self.add_cached(p, q);
    }
}

impl<F: PrimeField> Model for Jacobian<F> {
    type F = F;
    type Point = Point<F::Elem>;
    type Affine = Affine<F::Elem>;
    type Cached = Operand<F::Elem>;

    fn field(&self) -> &F {
        &self.f
    }

    fn enter(&self, p: &RawPoint) -> Self::Affine {
        self.map(Affine::import(&self.slow(), p), 0)
    }

    fn leave(&self, p: &Self::Affine) -> RawPoint {
        self.map(*p, 1).export(&self.slow())
    }

    fn normalize(&self, points: &[Self::Point]) -> Few<Self::Affine> {
        let f = self.slow();
        let mut inverses: Few<_> = points.iter().map(|p| p.z).collect();
        invert_all(&f, &mut inverses);
        let affine = |(p, i): (&Self::Point, F::Elem)| match f.is_zero(&i) {
            true => Affine::infinity(&f),
            false => table::rescale(p, table::inverse_powers(f.el(i))),
        };
        points.iter().zip(inverses).map(affine).collect()
    }

    fn identity(&self) -> Self::Point {
        Point { x: self.f.one(), y: self.f.one(), z: self.f.zero() }
    }

    fn lift(&self, p: &Self::Affine) -> Self::Point {
        if p.is_finite() { Point { x: p.x, y: p.y, z: self.f.one() } } else { self.identity() }
    }

    fn cache(&self, p: &Self::Point) -> Self::Cached {
        let mut operand = p.operand();
        addition::z_powers(&self.slow(), &mut operand);
        operand
    }

    fn uncache(&self, p: &Self::Cached) -> Self::Point {
        p.point(&self.f)
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        Point { y: (-self.f.el(p.y)).v, ..*p }
    }

    #[inline(always)]
    fn neg_affine(&self, p: &Self::Affine) -> Self::Affine {
        Affine { y: (-self.f.el(p.y)).v, ..*p }
    }

    fn neg_cached(&self, p: &Self::Cached) -> Self::Cached {
        Operand { y: (-self.f.el(p.y)).v, ..*p }
    }

    #[inline]
    fn scale(&self, p: &mut Self::Point, base: Base, count: u32) {
        match (self.formulas, base) {
            _ if count == 0 => {}
            (Formulas::Std, Base::Two) => self.double_run(p, count),
            (Formulas::Std, Base::Three) => self.triple_run(p, count),
            _ => (0..count).for_each(|_| *p = self.composite(&mut p.operand(), base)),
        }
    }

    fn scale_affine(&self, p: &Self::Affine, base: Base) -> Self::Point {
        if p.is_finite() { self.composite(&mut Operand::affine(p.x, p.y), base) } else { self.identity() }
    }

    fn hold(&self, p: &Self::Point) -> Self::Cached {
        p.operand()
    }

    fn hold_affine(&self, p: &Self::Affine) -> Self::Cached {
        if p.is_finite() { Operand::affine(p.x, p.y) } else { self.identity().operand() }
    }

    fn scale_held(&self, p: &mut Self::Cached, base: Base) -> Self::Cached {
        if self.formulas != Formulas::Std || p.z.is_none() {
            return self.composite(p, base).operand();
        }
        let mut p = self.uncache(p);
        self.scale(&mut p, base, 1);
        p.operand()
    }

    fn add_held(&self, p: &mut Self::Cached, q: &mut Self::Cached) -> Self::Cached {
        self.sum(p, q).operand()
    }

    fn add(&self, p: &mut Self::Point, q: &Self::Point) {
        self.add_cached(p, &q.operand());
    }

    fn add_cached(&self, p: &mut Self::Point, q: &Self::Cached) {
        *p = self.sum(&mut p.operand(), &mut { *q });
    }

    #[inline(never)]
    fn add_affine(&self, p: &mut Self::Point, q: &Self::Affine) {
        if !q.is_finite() {
            return;
        }
        if self.formulas == Formulas::Std {
            let sum = Pair::new(&self.f, &mut p.operand(), &mut Operand::affine(q.x, q.y)).add_std();
            if !self.f.is_zero(&sum.z) {
                *p = sum;
                return;
            }
        }
        self.add_cached(p, &Operand::affine(q.x, q.y));
    }

    fn double_add_cached(&self, p: &mut Self::Point, count: u32, q: &Self::Cached) {
        self.scale(p, Base::Two, count - 1);
        self.double_add(p, q);
    }

    #[inline(never)]
    fn double_add_affine(&self, p: &mut Self::Point, count: u32, q: &Self::Affine) {
        if !q.is_finite() {
            return self.scale(p, Base::Two, count);
        }
        self.scale(p, Base::Two, count - 1);
        if self.formulas == Formulas::Std {
            let sum = Pair::new(&self.f, &mut p.operand(), &mut Operand::affine(q.x, q.y)).double_add_std();
            if !self.f.is_zero(&sum.z) {
                *p = sum;
                return;
            }
        }
        self.double_add(p, &Operand::affine(q.x, q.y));
    }

    fn odd_multiples(&self, p: &Self::Affine, n: usize) -> Few<Self::Point> {
        let mut table = Few::new();
        if table::scheme_j2(&self.f, &self.a, p, n, &mut table, &mut |_| ()) {
            table
        } else {
            super::odd_multiples(self, p, n)
        }
    }

    fn odd_multiples_affine(&self, p: &Self::Affine, n: usize, with_double: bool) -> Few<Self::Affine> {
        let mut table = Few::new();
        if !table::scheme_j(&self.f, &self.a, p, n, with_double, &mut table) {
            table = super::odd_multiples_affine(self, p, n, with_double);
        }
        table
    }
}
