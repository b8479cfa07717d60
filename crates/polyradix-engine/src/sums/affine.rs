//! Buckets of affine points on a Weierstrass curve, for a field of one lane or of eight.
//!
//! The points are sorted into groups, and each round adds the neighbours within every group, so that no two additions
//! meet. A thousand of them share an inversion, at 5M+1S each. The buckets are then weighed by the same adder: summed
//! by rows and by columns, and those by the bits of their numbers.

use super::Product;
use super::buckets::{BitSums, Windows};
use crate::curve::{Affine, RawPoint};
use crate::formulas::affine::{Backward, Forward};
use crate::formulas::jacobian::{Coefficient, Jacobian};
use crate::formulas::{Formulas, Words};
use crate::kernels::{Kernel, LaneField};
use alloc::{vec, vec::Vec};

/// The additions that share an inversion.
const BATCH: usize = 1024;
/// About the most points that are sorted at once.
const SORTED: usize = 1 << 13;

type Point<F> = [<F as LaneField>::Lane; 2];

/// Sums on y² = x³ + ax + b.
pub struct AffineBuckets<F: LaneField> {
    kernel: Kernel<F, Jacobian<F::Elem>>,
    a: F::Lane,
}

/// Additions along chords, or tangents, that wait for their inversion.
struct Batch<F: LaneField, const TANGENT: bool> {
    slots: Vec<[F::Elem; 6]>,
    /// Where each sum goes.
    places: Vec<usize>,
}

impl<F: LaneField, const TANGENT: bool> Batch<F, TANGENT> {
    fn new() -> Self {
        Self { slots: Vec::new(), places: Vec::new() }
    }

    #[inline(always)]
    fn set(&mut self, i: usize, inputs: [&F::Lane; 4]) {
        let slots = &mut self.slots[i / F::LANES];
        slots.iter_mut().zip(inputs).for_each(|(slot, input)| F::set_lane(slot, i % F::LANES, input));
    }

    /// Takes the first four slots of an addition whose sum goes to `place` in `points`.
    #[inline(always)]
    fn push(&mut self, on: &AffineBuckets<F>, inputs: [&F::Lane; 4], place: usize) {
        if self.places.len() == self.slots.len() * F::LANES {
            self.slots.push([on.kernel.field.zero(); 6]);
        }
        self.set(self.places.len(), inputs);
        self.places.push(place);
    }

    #[inline(never)]
    fn flush(&mut self, on: &AffineBuckets<F>, points: &mut [Point<F>]) {
        let (f, count) = (&on.kernel.field, self.places.len());
        if count == 0 {
            return;
        }
        // The lanes that are left over repeat the first addition.
        let first = [0, 1, 2, 3].map(|slot| F::lane(&self.slots[0][slot], 0));
        (count..count.next_multiple_of(F::LANES)).for_each(|i| self.set(i, first.each_ref()));
        let (forward, backward) =
            (on.kernel.step_of::<Forward<TANGENT>, _>(), on.kernel.step_of::<Backward<TANGENT>, _>());
        let (groups, mut product) = (&mut self.slots[..count.div_ceil(F::LANES)], f.one());
        for slots in groups.iter_mut() {
            slots[4] = product;
            forward(slots);
            product = slots[5];
        }
        let mut inverse = f.inv(&product);
        for slots in groups.iter_mut().rev() {
            slots[5] = inverse;
            backward(slots);
            inverse = slots[5];
        }
        for (i, place) in self.places.drain(..).enumerate() {
            points[place] = [0, 1].map(|slot| F::lane(&groups[i / F::LANES][slot], i % F::LANES));
        }
    }
}

/// The space for one sum.
struct Adder<'a, F: LaneField> {
    on: &'a AffineBuckets<F>,
    chords: Batch<F, false>,
    tangents: Batch<F, true>,
    points: Vec<Point<F>>,
}

impl<F: LaneField> Adder<'_, F> {
    /// The sum of each of `groups` groups, of the points that `members` puts in them. It is called twice, and must do the
    /// same both times.
    fn sums(&mut self, groups: usize, members: impl Fn(&mut Sorter<F>)) -> Vec<Option<Point<F>>> {
        let mut sorter = Sorter { next: vec![0; groups], points: None };
        members(&mut sorter);
        let (mut sizes, mut total) = (sorter.next.clone(), 0);
        sorter.next.iter_mut().for_each(|next| (*next, total) = (total, total + *next));
        self.points.resize(total, [self.on.a; 2]);
        sorter.points = Some(&mut self.points);
        members(&mut sorter);
        while self.round(&mut sizes) {}
        let mut sums = self.points.iter();
        sizes.iter().map(|&size| (size > 0).then(|| *sums.next().expect("each group has its sum"))).collect()
    }

    /// Adds the neighbours in each group, in place, and says whether any group still has two points.
    #[inline(never)]
    fn round(&mut self, sizes: &mut [usize]) -> bool {
        let (on, f, points) = (self.on, &self.on.kernel.field, &mut self.points[..]);
        let (zero, mut from, mut to) = (F::lane(&f.zero(), 0), 0, 0);
        for size in &mut *sizes {
            let (end, start) = (from + *size, to);
            while from + 1 < end {
                let ([x1, y1], [x2, y2]) = (&points[from], &points[from + 1]);
                // Opposite points leave nothing.
                if !f.are_equal(x1, x2) {
                    self.chords.push(on, [x1, y1, x2, y2], to);
                    to += 1;
                } else if f.are_equal(y1, y2) && !f.are_equal(y1, &zero) {
                    self.tangents.push(on, [x1, y1, &on.a, &zero], to);
                    to += 1;
                }
                from += 2;
                if self.chords.places.len() == BATCH {
                    self.chords.flush(on, points);
                } else if self.tangents.places.len() == BATCH {
                    self.tangents.flush(on, points);
                }
            }
            if from < end {
                points[to] = points[from];
                to += 1;
            }
            (from, *size) = (end, to - start);
        }
        self.chords.flush(on, points);
        self.tangents.flush(on, points);
        sizes.iter().any(|&size| size > 1)
    }
}

/// A counting sort: it first counts the members of each group, and then places them.
struct Sorter<'a, F: LaneField> {
    next: Vec<usize>,
    points: Option<&'a mut [Point<F>]>,
}

impl<F: LaneField> Sorter<'_, F> {
    #[inline(always)]
    fn put(&mut self, group: usize, point: impl FnOnce() -> Point<F>) {
        if let Some(points) = &mut self.points {
            points[self.next[group]] = point();
        }
        self.next[group] += 1;
    }
}

fn present<T: Copy>(sums: &[Option<T>]) -> impl Iterator<Item = (usize, T)> {
    sums.iter().enumerate().filter_map(|(i, sum)| Some((i, (*sum)?)))
}

impl<F: LaneField> AffineBuckets<F> {
    /// For the curve over `f` with this a.
    pub fn new(f: F, a: &Words) -> Self {
        let a = F::lane(&f.import(a), 0);
        Self { kernel: Kernel::new(f, Jacobian { a: Coefficient::Zero, formulas: Formulas::Std }), a }
    }

    /// x, y and −y of each point.
    fn import(&self, products: &[&Product]) -> Vec<[F::Lane; 3]> {
        let (f, mut points) = (&self.kernel.field, Vec::with_capacity(products.len()));
        for group in products.chunks(F::LANES) {
            let point = |lane: usize| group[lane.min(group.len() - 1)].0;
            let [x, y] = f.lift([f.import_each(&|lane| point(lane).x), f.import_each(&|lane| point(lane).y)]);
            let all = [x.v, y.v, (-y).v];
            points.extend((0..group.len()).map(|lane| all.each_ref().map(|element| F::lane(element, lane))));
        }
        points
    }

    fn export(&self, points: &[Option<Point<F>>]) -> Vec<Option<RawPoint>> {
        let (f, mut raw) = (&self.kernel.field, vec![None; points.len()]);
        for group in present(points).collect::<Vec<_>>().chunks(F::LANES) {
            let [x, y] = [0, 1].map(|coordinate| {
                let (mut element, mut values) = (f.zero(), Vec::with_capacity(F::LANES));
                group.iter().enumerate().for_each(|(lane, (_, p))| F::set_lane(&mut element, lane, &p[coordinate]));
                f.export_each(&element, &mut |words| values.push(words));
                values
            });
            group.iter().enumerate().for_each(|(lane, &(i, _))| raw[i] = Some(Affine::new(x[lane], y[lane])));
        }
        raw
    }
}

impl<F: LaneField> BitSums for AffineBuckets<F> {
    fn fewest(&self) -> usize {
        if F::LANES > 1 { 24 } else { 48 }
    }

    fn bit_sums(&self, products: &[Product]) -> Vec<Option<RawPoint>> {
        let windows = Windows::new(products, 2);
        let products: Vec<_> = products.iter().filter(|(p, _)| p.is_finite()).collect();
        let (points, width, buckets) = (self.import(&products), windows.width, windows.buckets());
        let mut adder = Adder { on: self, chords: Batch::new(), tangents: Batch::new(), points: Vec::new() };

        // A weight is row·2^low + column. Each window has its columns, and then its rows.
        let low = width / 2;
        let (columns, lines) = (1 << low, (1 << low) + (buckets >> low) + 1);
        let (mut all_lines, at_once) = (Vec::new(), (SORTED / points.len().max(buckets)).max(1));
        for first in (0..windows.count).step_by(at_once) {
            let count = at_once.min(windows.count - first);
            let sums = adder.sums(count * buckets, |sorter| {
                for ((_, k), p) in products.iter().zip(&points) {
                    for (i, digit) in (0..count).filter_map(|i| Some((i, windows.digit(k, first + i)?))) {
                        sorter.put(i * buckets + digit.0, || [p[0], p[1 + usize::from(digit.1)]]);
                    }
                }
            });
            all_lines.extend(adder.sums(count * lines, |sorter| {
                for (i, sum) in present(&sums) {
                    let (start, weight) = (i / buckets * lines, i % buckets + 1);
                    let both = [(start, weight % columns), (start + columns, weight >> low)];
                    both.into_iter()
                        .filter(|&(_, line)| line > 0)
                        .for_each(|(start, line)| sorter.put(start + line, || sum));
                }
            }));
        }
        self.export(&adder.sums(windows.count * width, |sorter| {
            for (i, sum) in present(&all_lines) {
                let (start, line) = (i / lines * width, i % lines);
                let weight = if line < columns { line } else { (line - columns) << low };
                (0..width).filter(|bit| weight >> bit & 1 == 1).for_each(|bit| sorter.put(start + bit, || sum));
            }
        }))
    }
}
