//! The handful of operations on which a fixed window runs, and their forms for one point. None branches on a point
//! or a digit.

use crate::field::invert_nonzero;
use crate::scan::{Aligned, scan};
use crate::select::mask;
use crate::{ConstantTime, Entry, Four, FourLanes, Kernel, KernelField, Modular, Select, Wiped};
use polyradix_formulas::point::{X, Z};
use polyradix_formulas::{Array, Base, Coordinates, Packed, Point};

/// A running sum, and the points that are added to it.
pub trait PointKernel {
    /// A running sum.
    type Point;
    /// A point of a table.
    type Entry;

    /// An entry that stands for no point.
    fn blank(&self) -> Self::Entry;
    /// Q as a running sum, or the identity if Q is `absent`.
    fn start(&self, q: &Self::Entry, absent: bool) -> Self::Point;
    /// P ← 2^doublings·P + Q. Unless the curve's law is complete, this fails, with Z = 0 from then on, if an addition
    /// meets the identity or two points with the same x.
    fn step(&self, p: &mut Self::Point, doublings: u32, q: &Self::Entry);
}

/// A kernel that can take a digit's point from a table of this type.
pub trait Lookup<Table: ?Sized>: PointKernel {
    /// Finds in each lane the entry with the index that `digit(lane)` gives, negated if that says so.
    fn lookup(&self, table: &Table, digit: impl Fn(usize) -> (usize, bool), found: &mut Self::Entry);
}

mod sealed {
    pub trait Sealed {}
}

/// A kernel that may be given secrets: its field is [`ConstantTime`], and a lookup reads its whole table.
///
/// The trait is sealed, and only kernels that cannot branch have it.
pub trait SecretKernel: Lookup<[Aligned<<Self as PointKernel>::Entry>]> + sealed::Sealed {
    /// A point with Z = 1.
    type Affine;

    /// [`PointKernel::step`], for any two terms, on a Weierstrass curve or one with a complete law.
    fn complete_step(&self, p: &mut Self::Point, doublings: u32, q: &Self::Entry, absent: bool);
    /// Gives `take` each sum with Z = 1, and whether it had Z = 0 instead. It takes one inversion.
    fn finish(&self, sums: &[Self::Point], take: &mut dyn FnMut(&Self::Affine, bool));
}

fn assign_if<A: Array<Item: Select>>(to: &mut A, from: &A, condition: bool) {
    let mask = mask(condition);
    to.as_mut().iter_mut().zip(from.as_ref()).for_each(|(to, from)| to.assign_masked(from, mask));
}

impl<F: KernelField, C: Coordinates<F>> Kernel<F, C> {
    pub(crate) fn running(&self, q: &C::Affine) -> Point<C::Slots> {
        let mut p = self.system.lift(&self.field, q);
        if C::CHORDS {
            p.keep(Z, self.field.el(self.field.one()));
        }
        p
    }

    #[inline(never)]
    pub(crate) fn double(&self, p: &mut Point<C::Slots>, count: u32) {
        self.scale(p, Base::Two, count);
    }

    #[inline(never)]
    pub(crate) fn blind_step(&self, p: &mut Point<C::Slots>, doublings: u32, q: &C::Affine) {
        let merged = doublings > 0 && self.system.merges_doubling(true);
        self.double(p, doublings - u32::from(merged));
        self.add_affine(p, merged, q, None::<fn(&_) -> bool>);
    }
}

impl<F: KernelField + ConstantTime, C: Coordinates<F>> PointKernel for Kernel<F, C> {
    type Point = Point<C::Slots>;
    type Entry = C::Affine;

    fn blank(&self) -> C::Affine {
        Array::from_fn(|_| self.field.zero())
    }

    fn start(&self, q: &C::Affine, absent: bool) -> Self::Point {
        let mut p = self.running(q);
        p.slots.as_mut()[Z].assign_if(&self.field.zero(), absent);
        p
    }

    fn step(&self, p: &mut Self::Point, doublings: u32, q: &C::Affine) {
        self.blind_step(p, doublings, q);
    }
}

impl<F: KernelField + ConstantTime, C: Coordinates<F, Affine: Select>> Lookup<[Aligned<C::Affine>]> for Kernel<F, C> {
    fn lookup(&self, table: &[Aligned<C::Affine>], digit: impl Fn(usize) -> (usize, bool), found: &mut C::Affine) {
        let (index, negative) = digit(0);
        scan(self.field.cpu(), table, index, found);
        found.assign_if(&self.system.neg_affine(&self.field, found), negative);
    }
}

impl<F: KernelField + ConstantTime, C: Coordinates<F>> sealed::Sealed for Kernel<F, C> {}

impl<F: KernelField + ConstantTime, C: Coordinates<F, Affine: Select>> SecretKernel for Kernel<F, C> {
    type Affine = C::Affine;

    #[inline(never)]
    fn complete_step(&self, p: &mut Self::Point, doublings: u32, q: &C::Affine, absent: bool) {
        if !C::CHORDS {
            return self.step(p, doublings, q);
        }
        self.double(p, doublings);
        let (before, mut double) = (*p, *p);
        self.double(&mut double, 1);
        self.step(p, 0, q);
        complete(&self.field, p, [&before, &double, &self.running(q)], absent);
    }

    fn finish(&self, sums: &[Self::Point], take: &mut dyn FnMut(&C::Affine, bool)) {
        finish(&self.field, &self.system, sums, take)
    }
}

/// Mends the `sum` of P and Q along a chord, from P, 2P and Q.
fn complete<F: ConstantTime, A: Array<Item = F::Elem>>(
    f: &F,
    sum: &mut Point<A>,
    [p, double, q]: [&Point<A>; 3],
    absent: bool,
) {
    let is_zero = |p: &Point<A>, slot: usize| f.is_zero_secret(&p.slots.as_ref()[slot]);
    for (other, condition) in [(double, is_zero(sum, X) & is_zero(sum, Z)), (q, is_zero(p, Z)), (p, absent)] {
        assign_if(&mut sum.slots, &other.slots, condition);
    }
}

#[inline(never)]
fn finish<F: ConstantTime, C: Coordinates<F>>(
    f: &F,
    system: &C,
    sums: &[Point<C::Slots>],
    take: &mut dyn FnMut(&C::Affine, bool),
) {
    let mut inverses = Wiped::with_capacity(sums.len());
    for p in sums {
        let mut z = f.or_one(p.get(f, Z)).v;
        let is_zero = f.is_zero_secret(&z);
        z.assign_if(&f.one(), is_zero);
        inverses.push((z, is_zero));
    }
    invert_nonzero(f, inverses.iter_mut().map(|(z, _)| z), &|product| f.inv_secret(product));
    for (p, (inverse, is_zero)) in sums.iter().zip(inverses.iter_mut()) {
        inverse.assign_if(&f.zero(), *is_zero);
        take(&system.rescale(p, f.el(*inverse)), *is_zero);
    }
}

impl<C: Packed<Modular<N>>, const N: usize, const L: usize> PointKernel for FourLanes<C, N, L> {
    type Point = Four<L>;
    type Entry = Entry<C, N, L>;

    fn blank(&self) -> Self::Entry {
        [Array::from_fn(|_| 0); L]
    }

    fn start(&self, q: &Self::Entry, absent: bool) -> Four<L> {
        let mut p = self.lift(q);
        p.0.iter_mut().for_each(|row| row[Z].assign_if(&0, absent));
        p
    }

    fn step(&self, p: &mut Four<L>, doublings: u32, q: &Self::Entry) {
        self.scale(p, Base::Two, doublings.saturating_sub(1));
        self.add(p, doublings > 0, q);
    }
}

impl<C: Packed<Modular<N>>, const N: usize, const L: usize> Lookup<[Aligned<Entry<C, N, L>>]> for FourLanes<C, N, L>
where
    Entry<C, N, L>: Select,
{
    fn lookup(&self, table: &[Aligned<Self::Entry>], digit: impl Fn(usize) -> (usize, bool), found: &mut Self::Entry) {
        let (index, negative) = digit(0);
        scan(self.cpu, table, index, found);
        found.assign_if(&self.neg(found), negative);
    }
}

impl<C: Packed<Modular<N>>, const N: usize, const L: usize> sealed::Sealed for FourLanes<C, N, L> {}

impl<C: Packed<Modular<N>>, const N: usize, const L: usize> SecretKernel for FourLanes<C, N, L>
where
    Entry<C, N, L>: Select,
{
    type Affine = C::Affine;

    #[inline(never)]
    fn complete_step(&self, p: &mut Four<L>, doublings: u32, q: &Self::Entry, absent: bool) {
        if !C::CHORDS {
            return self.step(p, doublings, q);
        }
        self.scale(p, Base::Two, doublings);
        let (before, mut double) = (*p, *p);
        self.scale(&mut double, Base::Two, 1);
        self.add(p, false, q);
        let is_zero = |p: &Four<L>, lane: usize| self.serial.field.is_zero_secret(&self.coordinate(p, lane));
        let choices = [(double, is_zero(p, X) & is_zero(p, Z)), (self.lift(q), is_zero(&before, Z)), (before, absent)];
        choices.iter().for_each(|(other, condition)| p.0.assign_if(&other.0, *condition));
    }

    fn finish(&self, sums: &[Four<L>], take: &mut dyn FnMut(&C::Affine, bool)) {
        let sums = Wiped::of(sums.iter().map(|p| self.narrow(p)));
        finish(&self.serial.field, &self.serial.system, &sums, take)
    }
}
