//! A group whose coordinates are elements of a field: one point in words, or eight in the lanes of vectors.

use super::{Finish, Group, Indices, Mask, MaybeAbsent, OddMultiples, TABLE_ENTRIES, in_lane};
use crate::curve::{Affine, Place, RawPoint};
use crate::formulas::complete::Selecting;
use crate::formulas::point::{X, Y, Z};
use crate::formulas::{Arithmetic, Base, Canonical, Coordinates, Point, Words};
use crate::kernels::{
    Aligned, Kernel, KernelField, LaneField, MOST_LANES, MaskedField, Wiped, WipedList, invert_nonzero,
};
use crate::shape::{AffineOf, ElemOf, KernelOf, PointOf, Shape};
use core::slice::{from_mut, from_ref};

/// Those of one table take no heap.
type Inverses<S> = WipedList<MaybeAbsent<ElemOf<S>>, TABLE_ENTRIES>;

pub struct OnField<S: Shape> {
    shape: S,
    pub(crate) kernel: KernelOf<S>,
}

impl<S: Shape<Field: MaskedField>> OnField<S> {
    const CHORDS: bool = <S::System as Coordinates<S::Field>>::CHORDS;
    /// The kernel is given no test for its sums.
    const UNTESTED: Option<fn(&PointOf<S>) -> bool> = None;

    /// The maps of `shape` must not branch on a finite point.
    pub fn new(shape: S) -> Self {
        assert!(Self::CHORDS || shape.is_complete(), "no addition may need a test");
        Self { kernel: Kernel::new(shape.field().clone(), shape.system()), shape }
    }

    pub fn field(&self) -> &S::Field {
        &self.kernel.field
    }

    /// Replaces each zero in Z by 1, so that it cannot spoil an inversion, and returns those lanes.
    fn without_zeros(&self, z: &mut ElemOf<S>) -> Mask {
        let (f, zeros) = (self.field(), if Self::CHORDS { self.field().zeros(z) } else { Mask::NONE });
        f.assign(from_mut(z), &[f.one()], zeros);
        zeros
    }

    /// Appends 1/Z of each element, with 0 where Z = 0, and those lanes.
    #[inline(never)]
    fn push_inverses(&self, elements: &[PointOf<S>], inverses: &mut Inverses<S>) {
        let f = self.field();
        for mut z in elements.iter().map(|p| p.slots.as_ref()[Z]) {
            inverses.push(MaybeAbsent { absent: self.without_zeros(&mut z), entry: z });
        }
        invert_nonzero(f, inverses.iter_mut().map(|z| &mut z.entry), &|product| f.inv_nonzero(product));
        inverses.iter_mut().for_each(|z| f.assign(from_mut(&mut z.entry), &[f.zero()], z.absent));
    }
}

impl<S: Shape<Field: MaskedField>> Selecting for OnField<S> {
    type Element = PointOf<S>;
    type Mask = Mask;

    fn doubled(&self, p: &PointOf<S>) -> PointOf<S> {
        let mut double = *p;
        self.double(&mut double, 1);
        double
    }

    fn is_zero(&self, p: &PointOf<S>, slot: usize) -> Mask {
        self.field().zeros(&p.slots.as_ref()[slot])
    }

    /// Between two operations along chords, a point is X, Y and Z alone.
    fn select(&self, p: &mut PointOf<S>, other: &PointOf<S>, mask: Mask) {
        self.field().assign(&mut p.slots.as_mut()[..=Z], other.slots.as_ref(), mask);
    }
}

impl<S: Shape<Field: MaskedField>> Group for OnField<S> {
    type Entry = AffineOf<S>;
    type Coordinate = ElemOf<S>;
    type OnField = PointOf<S>;

    const LANES: usize = S::Field::LANES;
    const IS_COMPLETE: bool = !Self::CHORDS;
    const HAS_AFFINE_ENTRIES: bool = true;

    fn kernel(&self) -> &'static str {
        self.field().kernel()
    }

    #[inline(never)]
    fn import(&self, points: &[&RawPoint]) -> MaybeAbsent<Self::Entry> {
        let (f, point) = (self.field(), |lane| in_lane(points, lane));
        let p = Affine::new(f.import_each(&|lane| point(lane).x), f.import_each(&|lane| point(lane).y));
        let entry = self.shape.enter(&p).expect("it is taken for finite");
        MaybeAbsent { entry, absent: Mask::from_fn(Self::LANES, |lane| !point(lane).is_finite()) }
    }

    #[inline(never)]
    fn export(&self, elements: &[PointOf<S>], mut take: impl FnMut(RawPoint)) {
        let (f, mut xs) = (self.field(), [[0; _]; MOST_LANES]);
        self.normalize(elements, |MaybeAbsent { entry, absent }| {
            let (p, mut lanes) = (self.shape.leave(&entry), (0..Self::LANES).cycle());
            f.export_each(&p.x, &mut |x| xs[lanes.next().unwrap_or(0)] = x);
            f.export_each(&p.y, &mut |y| {
                let lane = lanes.next().unwrap_or(0);
                take(RawPoint { x: xs[lane], y, place: Place::Infinity.only_if(absent.lane(lane), Place::Finite) });
            });
        });
    }

    fn normalize(&self, elements: &[PointOf<S>], mut take: impl FnMut(MaybeAbsent<Self::Entry>)) {
        let mut inverses = Inverses::<S>::with_capacity(elements.len());
        self.push_inverses(elements, &mut inverses);
        for (p, inverse) in elements.iter().zip(inverses.iter()) {
            take(MaybeAbsent {
                entry: self.kernel.system.rescale(p, self.field().el(inverse.entry)),
                absent: inverse.absent,
            });
        }
    }

    /// A mask may put a zero in Z, so no formula may take that for 1. And the routines are for the state that a sum leaves.
    fn lift(&self, p: &Self::Entry) -> PointOf<S> {
        let (f, system) = (self.field(), &self.kernel.system);
        let [x, y] = system.lift(f, p).read(f, [X, Y]);
        let element = Point::new(x, y, f.el(f.one()));
        if Self::CHORDS { element } else { system.with_fourth(element, x, Some(y)) }
    }

    fn clear(&self, p: &mut PointOf<S>, lanes: Mask) {
        if Self::CHORDS {
            self.field().assign(&mut p.slots.as_mut()[Z..=Z], from_ref(&self.field().zero()), lanes);
        }
    }

    #[inline(never)]
    fn double(&self, p: &mut PointOf<S>, times: u32) {
        self.kernel.scale(p, Base::Two, times);
    }

    #[inline(never)]
    fn add_entry(&self, p: &mut PointOf<S>, doublings: u32, q: &Self::Entry) {
        let is_merged = doublings > 0 && self.kernel.system.merges_doubling(true);
        if doublings > u32::from(is_merged) {
            self.double(p, doublings - u32::from(is_merged));
        }
        self.kernel.add_affine(p, is_merged, q, Self::UNTESTED);
    }

    #[inline(never)]
    fn add_distinct(&self, p: &mut PointOf<S>, q: &PointOf<S>) {
        let Kernel { field: f, system, .. } = &self.kernel;
        // Eight lanes have routines only for what their usual loops run, and only an unusual table needs this chord.
        if const { Self::LANES > 1 && Self::CHORDS } {
            *p = system.add(f, p, &mut { *q });
            system.settle(f, p);
        } else {
            self.kernel.add(p, false, q, Self::UNTESTED);
        }
    }

    fn cache(&self, p: &mut PointOf<S>) {
        self.kernel.system.cache(self.field(), p);
    }

    fn negate(&self, p: &PointOf<S>) -> PointOf<S> {
        self.kernel.system.neg(self.field(), p)
    }

    #[inline(always)]
    fn negate_entry(&self, p: &mut Self::Entry, lanes: Mask) {
        self.field().with_vectors(
            #[inline(always)]
            || {
                let minus = self.kernel.system.neg_affine(self.field(), p);
                self.field().assign(p.as_mut(), minus.as_ref(), lanes);
            },
        );
    }

    fn turn(&self, entries: &mut [Aligned<Self::Entry>], beta: &Words) {
        let (f, beta) = (self.field(), self.field().import(beta));
        entries.iter_mut().for_each(|Aligned(p)| p.as_mut()[X] = f.mul(&p.as_ref()[X], &beta));
    }

    fn odd_multiples(
        &self,
        p: &PointOf<S>,
        table: OddMultiples,
        mut take: impl FnMut(Self::Entry),
    ) -> Option<Finish<ElemOf<S>>> {
        let (f, shares_z) = (self.field(), table.may_share_z && self.shape.is_scale_free());
        let [x, y, z] = p.read(f, [X, Y, Z]);
        // `factor` takes P to its entry.
        let (mut finish, mut factor) = (Finish { cleared: Mask::NONE, shared_z: None }, z);
        let invert = |&last: &ElemOf<S>| {
            let mut product = f.mul(&z.v, &last);
            if shares_z {
                (finish.shared_z, factor) = (Some(product), f.el(last));
                return Some(f.one());
            }
            finish.cleared = self.without_zeros(&mut product);
            let inverse = f.el(f.inv_nonzero(&product));
            factor = inverse * f.el(last);
            Some((inverse * z).v)
        };
        let start = if shares_z { Point::affine(f, [x.v, y.v]) } else { *p };
        self.shape.odd_multiples_affine(&self.kernel, &start, table.more, table.with_double, invert, &mut take).then(
            || {
                take(self.kernel.system.rescale(p, factor));
                finish
            },
        )
    }

    fn affine_sums(
        &self,
        rows: usize,
        terms: usize,
        entry: impl FnMut(usize, usize) -> Self::Entry,
    ) -> Option<Wiped<Self::Entry>> {
        self.shape.affine_sums(&self.kernel, rows, terms, entry, |product| self.field().inv_nonzero(product))
    }

    fn finish(&self, sum: &mut PointOf<S>, finish: &Finish<ElemOf<S>>) {
        if let Some(shared_z) = &finish.shared_z {
            sum.slots.as_mut()[Z] = self.field().mul(&sum.slots.as_ref()[Z], shared_z);
        }
        self.clear(sum, finish.cleared);
    }

    fn widen(&self, p: &PointOf<S>) -> PointOf<S> {
        *p
    }

    fn narrow(&self, p: &PointOf<S>) -> PointOf<S> {
        *p
    }

    #[inline(always)]
    fn scan(&self, table: &[Aligned<Self::Entry>], is_shared: bool, indices: &Indices, found: &mut Self::Entry) {
        if is_shared {
            self.field().scan_shared(table, indices, found)
        } else {
            self.field().scan(table, indices, found)
        }
    }
}
