//! The operations of a fixed window on eight points at once. None branches on a point or a digit.

use crate::field::invert_nonzero;
use crate::{Aligned, Eight, EightLanes, Kernel, Lookup, PointKernel, Wiped, rows};
use alloc::vec::Vec;
use polyradix_formulas::point::{X, Z};
use polyradix_formulas::{Arithmetic, Array, Coordinates, Point};

/// No entry may be absent.
impl<C: Coordinates<EightLanes<L>>, const L: usize> PointKernel for Kernel<EightLanes<L>, C> {
    type Point = Point<C::Slots>;
    type Entry = C::Affine;

    fn blank(&self) -> C::Affine {
        Array::from_fn(|_| self.field.zero())
    }

    fn start(&self, q: &C::Affine, _: bool) -> Self::Point {
        self.running(q)
    }

    fn step(&self, p: &mut Self::Point, doublings: u32, q: &C::Affine) {
        self.blind_step(p, doublings, q);
    }
}

impl<C: Coordinates<EightLanes<L>>, const L: usize> Kernel<EightLanes<L>, C> {
    /// Negates the entry in the lanes that have a bit in `lanes`.
    #[inline(never)]
    fn sign(&self, entry: &mut C::Affine, lanes: u8) {
        self.field.cpu.on_lanes(
            #[inline(always)]
            || {
                let minus = self.system.neg_affine(&self.field, entry);
                self.field.assign(entry.as_mut(), minus.as_ref(), lanes);
            },
        );
    }

    /// [`SecretKernel::complete_step`](crate::SecretKernel::complete_step) in each lane.
    #[inline(never)]
    pub fn complete_lanes(&self, p: &mut Point<C::Slots>, doublings: u32, q: &C::Affine) {
        if !C::CHORDS {
            return self.step(p, doublings, q);
        }
        self.double(p, doublings);
        let (f, mut double) = (&self.field, *p);
        let was_identity = f.zero_lanes(&p.slots.as_ref()[Z]);
        self.double(&mut double, 1);
        self.step(p, 0, q);
        let sum = &mut p.slots.as_mut()[..=Z];
        f.assign(sum, double.slots.as_ref(), f.zero_lanes(&sum[X]) & f.zero_lanes(&sum[Z]));
        f.assign(sum, self.running(q).slots.as_ref(), was_identity);
    }

    /// Gives `take` each sum with Z = 1, and a bit for each lane that had Z = 0 and now has 0 throughout. It takes one
    /// inversion, in constant time.
    #[inline(never)]
    pub fn finish_lanes(&self, sums: &[Point<C::Slots>], take: &mut dyn FnMut(&C::Affine, u8)) {
        let (f, mut inverses) = (&self.field, Wiped::of(sums.iter().map(|p| p.slots.as_ref()[Z])));
        let zeros: Vec<_> = inverses.iter().map(|z| if C::CHORDS { f.zero_lanes(z) } else { 0 }).collect();
        inverses.chunks_mut(1).zip(&zeros).for_each(|(z, &lanes)| f.assign(z, &[f.one()], lanes));
        invert_nonzero(f, inverses.iter_mut(), &|product| f.inverse(product, true));
        for ((p, inverse), lanes) in sums.iter().zip(inverses.chunks_mut(1)).zip(zeros) {
            f.assign(inverse, &[f.zero()], lanes);
            take(&self.system.rescale(p, f.el(inverse[0])), lanes);
        }
    }
}

/// The index of each lane's digit, and a bit for each that is negative.
#[inline(always)]
fn in_each_lane(digit: impl Fn(usize) -> (usize, bool)) -> (rows::Row, u8) {
    let (mut indices, mut lanes) = ([0; 8], 0);
    for (lane, index) in indices.iter_mut().enumerate() {
        let (place, negative) = digit(lane);
        (*index, lanes) = (place as u64, lanes | u8::from(negative) << lane);
    }
    (indices, lanes)
}

/// Each lane has a table of its own, which is scanned.
impl<C: Coordinates<EightLanes<L>>, const L: usize> Lookup<[Aligned<C::Affine>]> for Kernel<EightLanes<L>, C> {
    fn lookup(&self, table: &[Aligned<C::Affine>], digit: impl Fn(usize) -> (usize, bool), found: &mut C::Affine) {
        let (indices, negative) = in_each_lane(digit);
        const { assert!(size_of::<Aligned<C::Affine>>() == size_of::<C::Affine>()) };
        // SAFETY: the wrapper adds nothing to an entry, which is aligned further already.
        let table = unsafe { core::slice::from_raw_parts(table.as_ptr().cast::<C::Affine>(), table.len()) };
        rows::scan(self.field.cpu, Eight::rows(Array::flatten(table)), &indices, Eight::rows_mut(found.as_mut()));
        self.sign(found, negative);
    }
}

/// One table for all the lanes: eight entries, each in a lane, and then the next eight.
pub struct SharedTable<A>(pub Vec<A>);

impl<C: Coordinates<EightLanes<L>>, const L: usize> Lookup<SharedTable<C::Affine>> for Kernel<EightLanes<L>, C> {
    fn lookup(&self, table: &SharedTable<C::Affine>, digit: impl Fn(usize) -> (usize, bool), found: &mut C::Affine) {
        let (indices, negative) = in_each_lane(digit);
        rows::permute(self.field.cpu, Eight::rows(Array::flatten(&table.0)), &indices, Eight::rows_mut(found.as_mut()));
        self.sign(found, negative);
    }
}
