//! A group that spreads one point over four lanes. Whatever takes an inversion is left to the same group on words.

use super::{Finish, Group, Indices, Mask, MaybeAbsent, OddMultiples, OnField};
use crate::curve::RawPoint;
use crate::formulas::complete::Selecting;
use crate::formulas::{Array, Base, Canonical, Packed, Words};
use crate::kernels::{Aligned, Cpu, Four, FourEntry, FourLanes, MaskedField, Modular, Select, WipedList};
use crate::shape::{PointOf, Shape};

pub struct OnFourLanes<S: Shape<System: Packed<Modular<N>>>, const N: usize, const L: usize> {
    words: OnField<S>,
    lanes: FourLanes<S::System, N, L>,
}

impl<S: Shape<Field = Modular<N>, System: Packed<Modular<N>>>, const N: usize, const L: usize> OnFourLanes<S, N, L> {
    /// `shape` on lanes, if `cpu` has routines for it.
    pub fn new(shape: S, cpu: Cpu) -> Option<Self> {
        Some(Self { lanes: FourLanes::new(shape.field().clone(), shape.system(), cpu)?, words: OnField::new(shape) })
    }

    fn narrowed(&self, elements: &[Four<L>]) -> WipedList<PointOf<S>, 1> {
        WipedList::of(elements.iter().map(|p| self.lanes.narrow(p)))
    }
}

impl<S, const N: usize, const L: usize> Selecting for OnFourLanes<S, N, L>
where
    S: Shape<Field = Modular<N>, System: Packed<Modular<N>>>,
{
    type Element = Four<L>;
    type Mask = Mask;

    fn doubled(&self, p: &Four<L>) -> Four<L> {
        let mut double = *p;
        self.lanes.scale(&mut double, Base::Two, 1);
        double
    }

    fn is_zero(&self, p: &Four<L>, slot: usize) -> Mask {
        self.words.field().zeros(&self.lanes.coordinate(p, slot))
    }

    fn select(&self, p: &mut Four<L>, other: &Four<L>, mask: Mask) {
        p.assign_if(other, mask.lane(0));
    }
}

impl<S, const N: usize, const L: usize> Group for OnFourLanes<S, N, L>
where
    S: Shape<Field = Modular<N>, System: Packed<Modular<N>, Entry: Array<Of<u64>: Select>>>,
{
    type Entry = FourEntry<S::System, N, L>;
    type Coordinate = [u64; N];
    type OnField = PointOf<S>;

    const LANES: usize = 1;
    const IS_COMPLETE: bool = OnField::<S>::IS_COMPLETE;
    const HAS_AFFINE_ENTRIES: bool = !Self::IS_COMPLETE;

    fn kernel(&self) -> &'static str {
        self.lanes.name()
    }

    fn import(&self, points: &[&RawPoint]) -> MaybeAbsent<Self::Entry> {
        let MaybeAbsent { entry, absent } = self.words.import(points);
        MaybeAbsent { entry: self.lanes.entry(&entry), absent }
    }

    fn export(&self, elements: &[Four<L>], take: impl FnMut(RawPoint)) {
        self.words.export(&self.narrowed(elements), take);
    }

    fn normalize(&self, elements: &[Four<L>], mut take: impl FnMut(MaybeAbsent<Self::Entry>)) {
        if Self::HAS_AFFINE_ENTRIES {
            let widen = |p: MaybeAbsent<_>| take(MaybeAbsent { entry: self.lanes.entry(&p.entry), absent: p.absent });
            return self.words.normalize(&self.narrowed(elements), widen);
        }
        for p in elements {
            take(MaybeAbsent {
                entry: self.lanes.projective_entry(p).expect("it takes no inversion"),
                absent: Mask::NONE,
            });
        }
    }

    fn lift(&self, p: &Self::Entry) -> Four<L> {
        self.lanes.lift(p)
    }

    fn clear(&self, p: &mut Four<L>, lanes: Mask) {
        if !Self::IS_COMPLETE {
            p.clear_z_if(lanes.lane(0));
        }
    }

    fn double(&self, p: &mut Four<L>, times: u32) {
        self.lanes.scale(p, Base::Two, times);
    }

    /// The first products of an addition fill the lanes that the last doubling leaves idle.
    fn add_entry(&self, p: &mut Four<L>, doublings: u32, q: &Self::Entry) {
        self.double(p, doublings.saturating_sub(1));
        self.lanes.add(p, doublings > 0, q);
    }

    fn add_distinct(&self, p: &mut Four<L>, q: &Four<L>) {
        if let Some(entry) = self.lanes.projective_entry(q) {
            return self.lanes.add(p, false, &entry);
        }
        let mut sum = self.lanes.narrow(p);
        self.words.add_distinct(&mut sum, &self.lanes.narrow(q));
        *p = self.lanes.widen(&sum);
    }

    fn cache(&self, _: &mut Four<L>) {}

    fn negate(&self, p: &Four<L>) -> Four<L> {
        self.lanes.widen(&self.words.negate(&self.lanes.narrow(p)))
    }

    #[inline(always)]
    fn negate_entry(&self, p: &mut Self::Entry, lanes: Mask) {
        p.assign_if(&self.lanes.neg(p), lanes.lane(0));
    }

    fn turn(&self, entries: &mut [Aligned<Self::Entry>], beta: &Words) {
        let beta = self.words.field().import(beta);
        entries.iter_mut().for_each(|Aligned(p)| *p = self.lanes.with_x_times(p, &beta));
    }

    fn odd_multiples(
        &self,
        p: &Four<L>,
        table: OddMultiples,
        mut take: impl FnMut(Self::Entry),
    ) -> Option<Finish<[u64; N]>> {
        let p = Self::HAS_AFFINE_ENTRIES.then(|| self.narrow(p))?;
        self.words.odd_multiples(&p, table, |entry| take(self.lanes.entry(&entry)))
    }

    fn finish(&self, sum: &mut Four<L>, finish: &Finish<[u64; N]>) {
        if finish.shared_z.is_none() {
            return self.clear(sum, finish.cleared);
        }
        let mut narrow = self.narrow(sum);
        self.words.finish(&mut narrow, finish);
        *sum = self.widen(&narrow);
    }

    fn widen(&self, p: &PointOf<S>) -> Four<L> {
        self.lanes.widen(p)
    }

    fn narrow(&self, p: &Four<L>) -> PointOf<S> {
        self.lanes.narrow(p)
    }

    #[inline(always)]
    fn scan(&self, table: &[Aligned<Self::Entry>], _: bool, indices: &Indices, found: &mut Self::Entry) {
        self.lanes.scan(table, indices[0] as usize, found);
    }
}
