//! Makes a complete model out of incomplete formulas.
//!
//! A [`Shape`] need not represent every point, and its formulas may fail as long as they then leave Z = 0.
//! [`Guarded`] tests each result. It redoes a zero with the curve's plain affine law, and carries a point that the
//! shape cannot represent as a plain point until a later operation gives one that it can.

use super::{Few, Frobenius, Model, Multiple, leave_one, multiples, push};
use crate::curve::{Affine, BinaryField, Law, RawPoint};
use crate::formulas::point::{X, Z};
use crate::formulas::{Arithmetic, Base, BinaryArithmetic, Coordinates, Field, Koblitz, Words};
use crate::kernels::{Kernel, KernelField, invert_all};
use crate::shape::{AffineOf, ElemOf, KernelOf, PointOf, Shape};
use Either::{Plain, Shaped};
use alloc::vec::Vec;

/// A point in a shape's coordinates, or on its curve.
#[derive(Clone, Copy)]
pub enum Either<P, E> {
    /// In the shape's coordinates.
    Shaped(P),
    /// On the curve.
    Plain(Affine<E>),
}

/// The complete model of a shape.
pub struct Guarded<S: Shape> {
    /// The shape.
    pub shape: S,
    /// Its formulas on its field.
    pub kernel: KernelOf<S>,
}

type Point<S> = Either<PointOf<S>, ElemOf<S>>;
type Unit<S> = Either<AffineOf<S>, ElemOf<S>>;

/// 1/z, unless z = 0.
pub(super) fn inverse<F: Field>(f: &F, z: &F::Elem) -> Option<F::Elem> {
    (!f.is_zero(z)).then(|| f.inv(z))
}

impl<S: Shape> Guarded<S> {
    const CHORDS: bool = <S::System as Coordinates<S::Field>>::CHORDS;

    /// The model of `shape`.
    pub fn new(shape: S) -> Self {
        Self { kernel: Kernel::new(shape.field().clone(), shape.system()), shape }
    }

    #[inline(never)]
    fn unit(&self, p: &Affine<ElemOf<S>>) -> Unit<S> {
        self.shape.enter(p).map_or(Plain(*p), Shaped)
    }

    #[inline(never)]
    fn plain(&self, p: &Unit<S>) -> Affine<ElemOf<S>> {
        match p {
            Shaped(p) => self.shape.leave(p),
            Plain(p) => *p,
        }
    }

    /// The test of a sum, unless none can fail.
    #[inline(always)]
    fn soundness(&self) -> Option<impl Fn(&PointOf<S>) -> bool> {
        (!self.shape.is_complete()).then_some(
            #[inline(always)]
            |p: &_| self.shape.is_sound(p),
        )
    }

    /// P + Q where the formula failed, or the shape cannot represent one of them.
    #[cold]
    fn exceptional_sum(&self, p: &Point<S>, q: &Point<S>) -> Point<S> {
        match (*p, q) {
            (Plain(identity), other) if self.shape.curve().is_identity(&identity) => self.settled(other),
            (other, Plain(identity)) if self.shape.curve().is_identity(identity) => self.settled(&other),
            (Shaped(mut sum), Shaped(q)) if Self::CHORDS => {
                self.kernel.add(&mut sum, false, q, None::<fn(&_) -> bool>);
                let mut double =
                    if sum.read(self.field(), [X])[0].is_zero() { self.settled(p) } else { self.identity() };
                self.scale(&mut double, Base::Two, 1);
                double
            }
            _ => {
                let both = self.normalize(&[*p, *q]);
                self.lift(&self.unit(&self.shape.curve().add(&self.plain(&both[0]), &self.plain(&both[1]))))
            }
        }
    }

    /// P ← base·P, with the result tested.
    #[inline(never)]
    fn multiply(&self, p: &mut Point<S>, base: Base) {
        if let Shaped(p) = p {
            let before = *p;
            if self.kernel.scale(p, base, 1) && self.shape.is_sound(p) {
                return;
            }
            *p = before;
        }
        self.multiply_plainly(p, base);
    }

    #[cold]
    fn multiply_plainly(&self, p: &mut Point<S>, base: Base) {
        match p {
            Shaped(_) if Self::CHORDS && base == Base::Two => *p = self.identity(),
            _ if base == Base::Two => *p = self.exceptional_sum(p, p),
            _ => {
                *p = self.settled(p);
                multiples::scale_by_additions(self, p, base);
            }
        }
    }

    /// P ← 2^doublings·P + Q by `add`, which takes the last doubling with it if the formulas merge them.
    #[inline(always)]
    fn sum(
        &self,
        p: &mut Point<S>,
        doublings: u32,
        affine: bool,
        add: impl Fn(&mut PointOf<S>, bool) -> bool,
        q: impl FnOnce() -> Point<S>,
    ) {
        let mut merged = doublings > 0 && self.kernel.system.merges_doubling(affine);
        if doublings > u32::from(merged) {
            self.scale(p, Base::Two, doublings - u32::from(merged));
        }
        while !(if let Shaped(p) = p { add(p, merged) } else { false }) {
            if !core::mem::take(&mut merged) {
                return *p = self.exceptional_sum(p, &q());
            }
            self.scale(p, Base::Two, 1);
        }
    }

    /// Gives `take` each point with Z = 1, after one inversion. One that is `leaving` as the identity needs none.
    #[inline(never)]
    fn each_affine(&self, points: &[Point<S>], leaving: bool, mut take: impl FnMut(&Unit<S>)) {
        let (f, skips) = (self.field(), |p| leaving && self.shape.is_identity(p));
        let mut inverses = Few::with_capacity(points.len());
        for p in points {
            if let Shaped(p) = p
                && let Some(z) = p.get(f, Z).filter(|_| !skips(p))
            {
                inverses.push(z.v);
            }
        }
        invert_all(f, &mut inverses);
        let mut inverses = inverses.iter();
        for p in points {
            take(&match p {
                Shaped(shaped) if skips(shaped) => Plain(self.shape.curve().identity()),
                Shaped(shaped) => {
                    let inverse = if shaped.knows(Z) { *inverses.next().expect("each Z has one") } else { f.one() };
                    Shaped(self.kernel.system.rescale(shaped, f.el(inverse)))
                }
                Plain(p) => Plain(*p),
            });
        }
    }
}

impl<S: Shape> Model for Guarded<S> {
    type F = S::Field;
    type Point = Point<S>;
    type Affine = Unit<S>;

    #[inline(always)]
    fn field(&self) -> &Self::F {
        &self.kernel.field
    }

    fn kernel(&self) -> &'static str {
        self.field().kernel()
    }

    #[inline(never)]
    fn enter(&self, p: &RawPoint) -> Unit<S> {
        self.unit(&Affine::import(self.field(), p))
    }

    fn enter_each(&self, points: &[&RawPoint]) -> Vec<Unit<S>> {
        let mut units = Vec::with_capacity(points.len());
        let projective = |p: &&RawPoint| self.shape.enter_projective(&Affine::import(self.field(), p)).map(Shaped);
        let points_with_z: Vec<_> = points.iter().map_while(projective).collect();
        if points_with_z.len() == points.len() {
            self.each_affine(&points_with_z, false, |p| push(&mut units, p));
        } else {
            points.iter().for_each(|p| push(&mut units, &self.enter(p)));
        }
        units
    }

    #[inline(never)]
    fn leave_each(&self, points: &[Point<S>], mut take: impl FnMut(RawPoint)) {
        self.each_affine(points, true, |p| take(self.plain(p).export(self.field())));
    }

    fn has_x(&self, p: &Point<S>, xs: &[Words]) -> bool {
        let without_inversion = if let Shaped(p) = p { self.shape.has_x(p, xs) } else { None };
        without_inversion
            .unwrap_or_else(|| Some(leave_one(self, p)).is_some_and(|p| p.is_finite() && xs.contains(&p.x)))
    }

    #[inline(never)]
    fn normalize(&self, points: &[Point<S>]) -> Few<Unit<S>> {
        let mut units = Few::with_capacity(points.len());
        self.each_affine(points, false, |p| units.push(*p));
        units
    }

    #[inline(never)]
    fn identity(&self) -> Point<S> {
        Plain(self.shape.curve().identity())
    }

    #[inline(never)]
    fn lift(&self, p: &Unit<S>) -> Point<S> {
        self.settled(&self.hold_affine(p))
    }

    #[inline(never)]
    fn neg(&self, p: &Point<S>) -> Point<S> {
        match p {
            Shaped(p) => Shaped(self.kernel.system.neg(self.field(), p)),
            Plain(p) => Plain(self.shape.curve().neg(p)),
        }
    }

    #[inline(always)]
    fn neg_affine(&self, p: &Unit<S>) -> Unit<S> {
        match p {
            Shaped(p) => Shaped(self.kernel.system.neg_affine(self.field(), p)),
            Plain(p) => Plain(self.shape.curve().neg(p)),
        }
    }

    fn endomorphism(&self, p: &Unit<S>, beta: &ElemOf<S>) -> Unit<S> {
        let mut image = *p;
        if let Shaped(image) = &mut image {
            image.as_mut()[X] = self.field().mul(&image.as_ref()[X], beta);
        }
        image
    }

    #[inline]
    fn settled(&self, p: &Point<S>) -> Point<S> {
        let mut p = *p;
        if let Shaped(p) = &mut p {
            self.kernel.system.settle(self.field(), p);
        }
        p
    }

    #[inline(never)]
    fn cache(&self, p: &mut Point<S>) {
        if let Shaped(p) = p {
            self.kernel.system.cache(self.field(), p);
        }
    }

    #[inline(never)]
    fn scale(&self, p: &mut Point<S>, base: Base, count: u32) {
        // Where no step can fail, or a failure is the identity and stays so, one test at the end is enough.
        let in_one_run = if Self::CHORDS { base <= Base::Three } else { base == Base::Two && self.shape.is_complete() };
        if let (Shaped(shaped), true, 1..) = (&mut *p, in_one_run, count)
            && self.kernel.scale(shaped, base, count)
        {
            if Self::CHORDS && !self.shape.is_sound(shaped) {
                *p = self.identity();
            }
            return;
        }
        (0..count).for_each(|_| self.multiply(p, base));
    }

    #[inline(never)]
    fn add(&self, p: &mut Point<S>, doublings: u32, q: &Point<S>) {
        let add = |p: &mut _, doubled| matches!(q, Shaped(q) if self.kernel.add(p, doubled, q, self.soundness()));
        self.sum(p, doublings, false, add, || *q);
    }

    #[inline(never)]
    fn add_affine(&self, p: &mut Point<S>, doublings: u32, q: &Unit<S>) {
        self.sum(
            p,
            doublings,
            true,
            #[inline(always)]
            |p, doubled| matches!(q, Shaped(q) if self.kernel.add_affine(p, doubled, q, self.soundness())),
            || self.hold_affine(q),
        );
    }

    #[inline(never)]
    fn scale_affine(&self, p: &Unit<S>, base: Base) -> Point<S> {
        let mut p = self.hold_affine(p);
        self.multiply(&mut p, base);
        p
    }

    fn scale_for_addition(&self, p: &mut Point<S>, base: Base) {
        let is_plain = Self::CHORDS || base == Base::Two && self.shape.is_complete();
        if is_plain { self.scale(p, base, 1) } else { *p = self.scale_keeping(p, base) }
    }

    fn multiple_add(&self, p: &mut Point<S>, base: Base, q: Multiple<Self>, negative: bool) -> bool {
        let (f, system) = (self.field(), &self.kernel.system);
        let both = || {
            let q = match q {
                Multiple::Affine(q) => self.hold_affine(q),
                Multiple::Cached(q) => *q,
            };
            let (Shaped(p), Shaped(q)) = (*p, q) else { return None };
            Some([p, if negative { system.neg(f, &q) } else { q }])
        };
        let sum = system.multiple_add(f, base, &both).filter(|sum| self.shape.is_sound(sum));
        sum.map(|sum| *p = Shaped(sum)).is_some()
    }

    #[inline(never)]
    fn odd_multiples(&self, p: &Unit<S>, n: usize) -> Vec<Point<S>> {
        let own = if let Shaped(p) = p { self.shape.odd_multiples(&self.kernel, p, n) } else { None };
        own.map_or_else(|| multiples::odd_multiples(self, p, n), |table| table.iter().copied().map(Shaped).collect())
    }

    fn odd_multiples_affine(&self, p: &Unit<S>, n: usize, with_double: bool, table: &mut Few<Unit<S>>) {
        let start = table.len();
        if matches!(p, Shaped(p) if self.shape.odd_multiples_affine(&self.kernel, &self.kernel.system.lift(self.field(), p), n, with_double, |z| inverse(self.field(), z), |p| table.push(Shaped(p))))
        {
            table[start..].reverse();
        } else {
            multiples::odd_multiples_affine(self, p, n, with_double, table);
        }
    }
}

/// Operations that leave in their operands what they computed of them.
impl<S: Shape> Guarded<S> {
    /// P, with its Z known to be 1.
    #[inline]
    pub fn hold_affine(&self, p: &Unit<S>) -> Point<S> {
        match p {
            Shaped(p) => Shaped(self.kernel.system.lift(self.field(), p)),
            Plain(p) => Plain(*p),
        }
    }

    #[inline(never)]
    pub fn scale_keeping(&self, p: &mut Point<S>, base: Base) -> Point<S> {
        if let Shaped(p) = p
            && let Some(multiple) = self.kernel.scale_keeping(p, base).filter(|multiple| self.shape.is_sound(multiple))
        {
            return Shaped(multiple);
        }
        let mut multiple = *p;
        self.multiply_plainly(&mut multiple, base);
        multiple
    }

    #[inline(never)]
    pub fn add_keeping(&self, p: &mut Point<S>, q: &mut Point<S>) -> Point<S> {
        if let (Shaped(p), Shaped(q)) = (&mut *p, &mut *q) {
            let sum = self.kernel.add_keeping(p, q);
            if self.shape.is_sound(&sum) {
                return Shaped(sum);
            }
        }
        self.exceptional_sum(p, q)
    }
}

impl<S: Shape<Field: BinaryField, System: Koblitz<S::Field>>> Guarded<S> {
    #[inline(always)]
    fn tau<P>(&self, p: &mut Either<P, ElemOf<S>>, count: u32, shaped: impl FnOnce(&mut P)) {
        match p {
            Shaped(p) => shaped(p),
            Plain(p) => (p.x, p.y) = (self.field().sqr_times(&p.x, count), self.field().sqr_times(&p.y, count)),
        }
    }
}

impl<S: Shape<Field: BinaryField, System: Koblitz<S::Field>>> Frobenius for Guarded<S> {
    #[inline]
    fn frobenius(&self, p: &mut Point<S>, count: u32) {
        self.tau(p, count, |p| S::System::frobenius(self.field(), p, count));
    }

    #[inline]
    fn frobenius_affine(&self, p: &mut Unit<S>, count: u32) {
        self.tau(p, count, |p| self.field().square_each(p, count));
    }

    #[inline]
    fn frobenius_add(&self, p: &mut Point<S>, count: u32, q: &Unit<S>) {
        if let (Shaped(p), Shaped(q)) = (&mut *p, q) {
            let sum = self.kernel.system.frobenius_add(self.field(), p, count, q);
            if self.shape.is_sound(&sum) {
                *p = sum;
                return;
            }
        }
        self.frobenius(p, count);
        self.add_affine(p, 0, q);
    }
}
