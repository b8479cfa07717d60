//! The main loops of a batch on lanes.

use super::shape::{Entry, Shape, Sum};
use super::{Bulk, BulkTable};
use crate::curve::{Affine, Equation, RawPoint};
use crate::field::Field;
use crate::field::vertical::{LANES, Vertical, Zmm};
use crate::limbs;
use crate::model::edwards::twist::Twist;
use crate::model::jacobian::Coefficient;
use crate::recode::Limbs;
use crate::recode::regular::{Digit, Windows};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use num_bigint::{BigInt, BigUint, Sign};
use smallvec::SmallVec;

/// The width of a window for a fresh point.
const WIDTH: usize = 5;

struct Bound<const L: usize> {
    f: Vertical<L>,
    shape: Shape<[Zmm; L]>,
}

/// Batches on a Weierstrass curve, or a complete Edwards curve, over `f`.
pub fn bind<const L: usize>(f: Vertical<L>, equation: &Equation) -> Arc<dyn Bulk> {
    let import = |c: &BigUint| f.import(&limbs::from_big(c));
    let shape = match equation {
        Equation::Weierstrass { a, .. } if a.bits() == 0 => Shape::Weierstrass(Coefficient::Zero),
        Equation::Weierstrass { p, a, .. } if *p == a + 3u32 => Shape::Weierstrass(Coefficient::MinusThree),
        Equation::Weierstrass { a, .. } => Shape::Weierstrass(Coefficient::Any(import(a))),
        Equation::Edwards { a, d, .. } if a.bits() == 1 => Shape::Edwards(Twist::One, import(d)),
        Equation::Edwards { p, a, d } if *p == a + 1u32 => Shape::Edwards(Twist::MinusOne, import(d)),
        Equation::Edwards { a, d, .. } => Shape::Edwards(Twist::Other(import(a)), import(d)),
        Equation::Binary { .. } => unreachable!("the field is prime"),
    };
    Arc::new(Bound { f, shape })
}

/// The item for a lane. The last one fills the lanes that a group leaves empty.
fn in_lane<T: Copy>(group: &[T], lane: usize) -> T {
    group[lane.min(group.len() - 1)]
}

impl<const L: usize> Bound<L> {
    fn import(&self, point: &dyn Fn(usize) -> RawPoint) -> Entry<[Zmm; L]> {
        let f = &self.f;
        self.shape.entry(f, f.import_each(&|lane| point(lane).x), f.import_each(&|lane| point(lane).y))
    }

    /// Sums the digits of one scalar a lane, from the top. `limb(window, index, coordinate, limb, lane)` reads a table.
    #[inline(always)]
    fn run(
        &self,
        scalar: impl Fn(usize) -> (Limbs, Sign),
        (width, count, doublings): (usize, usize, u32),
        limb: impl Fn(usize, usize, usize, usize, usize) -> u64,
    ) -> Sum<[Zmm; L]> {
        let recode = |lane| {
            let (limbs, sign) = scalar(lane);
            (Windows::new(&limbs, width, count), sign == Sign::Minus)
        };
        let (f, scalars) = (&self.f, (0..LANES).map(recode).collect::<SmallVec<[_; LANES]>>());
        let (mut entry, mut sum) = ([f.one(); 3], None);
        f.run(
            #[inline(always)]
            || {
                for step in (0..=count).rev() {
                    let (window, mut negated) = (step.saturating_sub(1), entry[0][0]);
                    for (lane, (digits, minus)) in scalars.iter().enumerate() {
                        let Digit { index, negative } =
                            if step == 0 { digits.correction() } else { digits.digit(window) };
                        negated.lanes_mut()[lane] = u64::from(negative != *minus).wrapping_neg();
                        for (coordinate, element) in entry.iter_mut().enumerate().take(self.shape.coordinates()) {
                            for (i, vector) in element.iter_mut().enumerate() {
                                vector.lanes_mut()[lane] = limb(window, index, coordinate, i, lane);
                            }
                        }
                    }
                    self.shape.negate_in(f, &mut entry, negated);
                    match &mut sum {
                        Some(sum) => self.shape.step(f, sum, if step == 0 { 0 } else { doublings }, &entry),
                        None => sum = Some(self.shape.start(f, &entry)),
                    }
                }
            },
        );
        sum.expect("there is at least one window")
    }

    /// The first `length` points of the groups, with one inversion for all.
    fn export(&self, groups: Vec<Option<Sum<[Zmm; L]>>>, length: usize) -> Vec<Option<RawPoint>> {
        let sums: Vec<_> = groups.iter().map(|sum| sum.unwrap_or([self.f.zero(); 4])).collect();
        let mut points = Vec::with_capacity(length + LANES);
        for group in self.shape.normalize(&self.f, &sums) {
            let group = group.map(|[x, y]| [self.f.export_each(&x), self.f.export_each(&y)]);
            points.extend((0..LANES).map(|lane| group.as_ref().map(|[x, y]| Affine::new(x[lane], y[lane]))));
        }
        points.truncate(length);
        points
    }
}

fn parts(k: &BigInt) -> (Limbs, Sign) {
    (k.iter_u64_digits().collect(), k.sign())
}

impl<const L: usize> Bulk for Bound<L> {
    fn mul_each(&self, jobs: &[(&RawPoint, &BigInt)]) -> Vec<Option<RawPoint>> {
        let product = |group: &[(&RawPoint, &BigInt)]| {
            // The identity is stored as (0, 0), which fails as a point of order 2 does.
            let p = self.import(&|lane| *in_lane(group, lane).0);
            let table = self.shape.table(&self.f, &p, Windows::entries(WIDTH) - 2)?;
            let count = Windows::count(group.iter().map(|(_, k)| k.bits() as usize).max()?, WIDTH);
            let limb = |_, index: usize, coordinate: usize, i: usize, lane| table[index][coordinate][i].lanes()[lane];
            Some(self.run(|lane| parts(in_lane(group, lane).1), (WIDTH, count, WIDTH as u32), limb))
        };
        self.export(jobs.chunks(LANES).map(product).collect(), jobs.len())
    }

    fn fix(
        self: Arc<Self>,
        bits: usize,
        bytes: usize,
        windows: &dyn Fn(usize, usize) -> Vec<RawPoint>,
    ) -> Option<BulkTable> {
        // On an Edwards curve a comb is faster.
        let coordinates = matches!(self.shape, Shape::Weierstrass(_)).then(|| self.shape.coordinates())?;
        let fits =
            |&width: &usize| Windows::count(bits, width) * Windows::entries(width) * coordinates * L * 8 <= bytes;
        let width = (2..=8).rfind(fits)?;
        let (count, entries) = (Windows::count(bits, width), Windows::entries(width));
        let points = Some(windows(width, count)).filter(|points| points.iter().all(Affine::is_finite))?;
        let mut table: Vec<[u64; L]> = Vec::with_capacity(points.len() * coordinates);
        for group in points.chunks(LANES) {
            let entry = self.import(&|lane| in_lane(group, lane));
            for lane in 0..group.len() {
                table.extend(entry[..coordinates].iter().map(|element| element.map(|limb| limb.lanes()[lane])));
            }
        }
        Some(Box::new(move |scalars| {
            let limb = |window: usize, index: usize, coordinate: usize, i: usize, _| {
                table[(window * entries + index) * coordinates + coordinate][i]
            };
            let product = |group: &[&BigInt]| {
                let short = group.iter().all(|k| k.bits() as usize <= bits);
                short.then(|| self.run(|lane| parts(in_lane::<&BigInt>(group, lane)), (width, count, 0), limb))
            };
            self.export(scalars.chunks(LANES).map(product).collect(), scalars.len())
        }))
    }
}
