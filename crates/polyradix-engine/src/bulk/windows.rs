//! A batch on eight lanes.

use super::system::{BatchSystem, normalize};
use super::{Bulk, BulkTable};
use crate::curve::{Affine, RawPoint};
use crate::formulas::{Arithmetic, Array, Canonical, Point, Words};
use crate::kernels::{Eight, EightLanes, Kernel, LaneField, PointKernel, SharedTable};
use crate::recode::regular::Windows;
use crate::shape::jacobian::isomorphism;
use crate::sums::Signed;
use crate::windows::{Order, Scanned, Term, WindowTable, evaluate};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use num_bigint::BigInt;

const LANES: usize = 8;
/// The width of a window for a fresh point.
const WIDTH: usize = 5;

/// The kernel, and the factors of x and y on the way in and on the way out if it runs on an isomorphic curve.
struct LaneBatches<C, const L: usize>(Kernel<EightLanes<L>, C>, Option<[[Eight<L>; 2]; 2]>);

/// Batches by these formulas over `f`, which may be those of the curve that (x, y) ↦ (u²x, u³y) leads to.
pub fn bind<C: BatchSystem<L>, const L: usize>(f: EightLanes<L>, system: C, u: Option<&Words>) -> Arc<dyn Bulk> {
    let isomorphism = u.map(|u| isomorphism(f.el(f.import(u))));
    Arc::new(LaneBatches(Kernel::new(f, system), isomorphism))
}

/// The item for a lane. The last one fills the lanes that a group leaves empty.
fn in_lane<T>(group: &[T], lane: usize) -> &T {
    &group[lane.min(group.len() - 1)]
}

impl<C: BatchSystem<L>, const L: usize> LaneBatches<C, L> {
    #[inline(never)]
    fn map(&self, mut p: [Eight<L>; 2], direction: usize) -> [Eight<L>; 2] {
        for (c, factor) in p.iter_mut().zip(self.1.iter().flat_map(|factors| &factors[direction])) {
            *c = self.0.field.mul(c, factor);
        }
        p
    }

    #[inline(never)]
    fn import(&self, point: &dyn Fn(usize) -> RawPoint) -> C::Affine {
        let Kernel { field: f, system, .. } = &self.0;
        system.enter(f, self.map([f.import_each(&|lane| point(lane).x), f.import_each(&|lane| point(lane).y)], 0))
    }

    #[inline(always)]
    fn product<'k, T: WindowTable<Kernel<EightLanes<L>, C>>>(
        &self,
        table: &T,
        scalar: impl Fn(usize) -> &'k BigInt,
        width: usize,
        (count, order): (usize, Order),
    ) -> Point<C::Slots> {
        let recode = |k: Signed| (Windows::new(&k.limbs, width, count), k.negative);
        let scalars: [_; LANES] = core::array::from_fn(|lane| recode(scalar(lane).into()));
        evaluate(&self.0, &[Term { table, scalars: &scalars }], (count, order), |sum, doublings, entry, _| {
            self.0.step(sum, doublings, entry)
        })
    }

    /// The first `length` points of the groups, with one inversion for all.
    fn export(&self, groups: impl Iterator<Item = Option<Point<C::Slots>>>, length: usize) -> Vec<Option<RawPoint>> {
        let Kernel { field: f, system, .. } = &self.0;
        let zero = f.el(f.zero());
        let sums: Vec<_> = groups.map(|sum| sum.unwrap_or_else(|| Point::new(zero, zero, zero))).collect();
        let mut points = Vec::with_capacity(length + LANES);
        for group in normalize(&self.0, &sums) {
            let start = points.len();
            let Some([x, y]) = group.map(|p| self.map(system.leave(f, &p), 1)) else {
                points.resize(start + LANES, None);
                continue;
            };
            f.export_each(&x, &mut |x| points.push(Some(Affine::new(x, x))));
            let mut lanes = points[start..].iter_mut().flatten();
            f.export_each(&y, &mut |y| lanes.next().expect("each y has its x").y = y);
        }
        points.truncate(length);
        points
    }
}

impl<C: BatchSystem<L>, const L: usize> Bulk for LaneBatches<C, L> {
    fn mul_each(&self, jobs: &[(&RawPoint, &BigInt)]) -> Vec<Option<RawPoint>> {
        let product = |group: &[(&RawPoint, &BigInt)]| {
            // The identity is stored as (0, 0), which fails as a point of order 2 does.
            let p = self.import(&|lane| *in_lane(group, lane).0);
            let table = Scanned::whole(C::table(&self.0, &p, Windows::entries(WIDTH) - 2)?);
            let count = Windows::count(group.iter().map(|(_, k)| k.bits() as usize).max()?, WIDTH);
            Some(self.product(&table, |lane| in_lane(group, lane).1, WIDTH, (count, Order::Horner(WIDTH as u32))))
        };
        self.export(jobs.chunks(LANES).map(product), jobs.len())
    }

    fn fix(
        self: Arc<Self>,
        bits: usize,
        bytes: usize,
        windows: &dyn Fn(usize, usize) -> Vec<RawPoint>,
    ) -> Option<BulkTable> {
        let fits =
            |&width: &usize| Windows::count(bits, width) * Windows::entries(width) * C::Affine::LEN * L * 8 <= bytes;
        let width = (2..=8).rfind(fits)?;
        let count = Windows::count(bits, width);
        let points = Some(windows(width, count)).filter(|points| points.iter().all(Affine::is_finite))?;
        let mut table = (SharedTable(Vec::with_capacity(points.len() * C::Affine::LEN)), Windows::entries(width));
        for group in points.chunks(LANES) {
            let entry = self.import(&|lane| *in_lane(group, lane));
            for lane in 0..group.len() {
                table.0.0.extend(entry.as_ref().iter().map(|element| EightLanes::lane(element, lane)));
            }
        }
        Some(Box::new(move |scalars| {
            let product = |group: &[&BigInt]| {
                let short = group.iter().all(|k| k.bits() as usize <= bits);
                short.then(|| {
                    self.product(&table, |lane| group[lane.min(group.len() - 1)], width, (count, Order::Tabulated))
                })
            };
            self.export(scalars.chunks(LANES).map(product), scalars.len())
        }))
    }
}
