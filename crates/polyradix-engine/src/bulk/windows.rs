//! A batch on eight lanes.

use super::system::BatchSystem;
use super::{Bulk, BulkTable, Factor};
use crate::curve::{Affine, Place, RawPoint, power};
use crate::formulas::point::X;
use crate::formulas::{Arithmetic, Canonical, Coordinates, Point, Words};
use crate::kernels::{Eight, EightLanes, Kernel, LaneField, PointKernel, SharedTable, Wiped};
use crate::limbs;
use crate::recode::regular::Windows;
use crate::secret::{GroupOrder, Plan};
use crate::shape::jacobian::isomorphism;
use crate::windows::{Order, Scanned, Term, WindowTable, evaluate};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use num_bigint::BigUint;

const LANES: usize = 8;
/// The width of a window for a fresh point.
const WIDTH: usize = 5;

/// The kernel, and the factors of x and y on the way in and on the way out if it runs on an isomorphic curve.
struct LaneBatches<C: Coordinates<EightLanes<L>>, const L: usize>(Kernel<EightLanes<L>, C>, Option<[[Eight<L>; 2]; 2]>);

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

    /// The products of a group, from the table of its points and then that of their images, if the plan has one.
    #[inline(always)]
    fn product<T: WindowTable<Kernel<EightLanes<L>, C>>>(
        &self,
        tables: &[T],
        group: &[Factor],
        plan: &Plan,
        order: Order,
    ) -> Point<C::Slots> {
        let scalars = recode(group, plan);
        let terms: Vec<_> = tables.iter().zip(&scalars).map(|(table, scalars)| Term { table, scalars }).collect();
        evaluate(&self.0, &terms, (plan.count, order), |sum, doublings, entry, (taken, _)| {
            // Without a subgroup nothing is safe, and nothing is mended.
            if plan.safe == 0 || taken.is_some_and(|windows| windows <= plan.safe) {
                self.0.step(sum, doublings, entry)
            } else {
                self.0.complete_lanes(sum, doublings, entry)
            }
        })
    }

    /// The first `length` points of the groups, with one inversion for all.
    #[inline(never)]
    fn export(&self, sums: &[Point<C::Slots>], length: usize) -> Vec<RawPoint> {
        let (Kernel { field: f, system, .. }, mut points) = (&self.0, Vec::with_capacity(length + LANES));
        self.0.finish_lanes(sums, &mut |p, infinite| {
            let ([x, y], start) = (self.map(system.leave(f, p), 1), points.len());
            f.export_each(&x, &mut |x| points.push(Affine::new(x, x)));
            let mut lanes = points[start..].iter_mut().enumerate();
            f.export_each(&y, &mut |y| {
                let (lane, p) = lanes.next().expect("each y has its x");
                (p.y, p.place) = (y, Place::Infinity.only_if(infinite >> lane & 1 == 1, Place::Finite));
            });
        });
        points.truncate(length);
        points
    }
}

/// The digits of each lane, for the points and for their images.
#[inline(never)]
fn recode(group: &[Factor], plan: &Plan) -> [Wiped<(Windows, bool)>; 2] {
    let mut scalars = [Wiped::with_capacity(LANES), Wiped::with_capacity(LANES)];
    for k in (0..LANES).map(|lane| in_lane(group, lane)) {
        plan.recode(k.limbs, k.negative, &mut |i, digits| scalars[i].push(digits));
    }
    scalars
}

/// The plan for scalars of `bits` bits, in which at least one window is safe if there is a subgroup.
fn plan(subgroup: Option<&GroupOrder>, may_split: bool, bits: usize, width: usize) -> Plan<'_> {
    let safe_bits = subgroup.map_or(0, |order| limbs::bit_length(&order.prime) - 1);
    Plan::new(subgroup, may_split && safe_bits / 2 >= width + 2, [bits, safe_bits], width)
}

impl<C: BatchSystem<L>, const L: usize> Bulk for LaneBatches<C, L> {
    fn mul_each(&self, points: &[&RawPoint], scalars: &[Factor], subgroup: Option<&GroupOrder>) -> Vec<RawPoint> {
        let (f, zero) = (&self.0.field, self.0.field.el(self.0.field.zero()));
        let product = |(points, group): (&[&RawPoint], &[Factor])| {
            let plan = plan(subgroup, true, group.iter().map(|k| k.bits).max().unwrap_or(0), WIDTH);
            // The identity is stored as (0, 0), which fails as a point of order 2 does.
            let p = self.import(&|lane| **in_lane(points, lane));
            let Some(mut table) = C::table(&self.0, &p, Windows::entries(WIDTH) - 2) else {
                return Point::new(zero, zero, zero);
            };
            table.truncate(plan.entries());
            let images = plan.endomorphism.map(|endomorphism| {
                let (mut images, beta) = (table.clone(), f.import(endomorphism.beta()));
                images.iter_mut().for_each(|p| p.as_mut()[X] = f.mul(&p.as_ref()[X], &beta));
                images
            });
            let tables: Vec<_> = [table].into_iter().chain(images).map(Scanned::whole).collect();
            self.product(&tables, group, &plan, Order::Horner(WIDTH as u32))
        };
        self.export(&Wiped::of(points.chunks(LANES).zip(scalars.chunks(LANES)).map(product)), points.len())
    }

    fn fix(
        self: Arc<Self>,
        subgroup: Option<GroupOrder>,
        [bits, bytes]: [usize; 2],
        windows: &dyn Fn(usize, usize) -> Vec<RawPoint>,
    ) -> Option<BulkTable> {
        let fits = |plan: &Plan| plan.count * plan.entries().div_ceil(LANES) * size_of::<C::Affine>() <= bytes;
        let chosen = (2..=7).map(|width| plan(subgroup.as_ref(), false, bits, width)).rfind(fits)?;
        let (width, entries) = (chosen.width, chosen.entries());
        let points = Some(windows(width, chosen.count)).filter(|points| points.iter().all(Affine::is_finite))?;
        let table = |points: &[RawPoint]| {
            SharedTable(
                points[..entries].chunks(LANES).map(|group| self.import(&|lane| *in_lane(group, lane))).collect(),
            )
        };
        let tables = [points.chunks(Windows::entries(width)).map(table).collect::<Vec<_>>()];
        Some(Box::new(move |scalars| {
            let plan = plan(subgroup.as_ref(), false, bits, width);
            let sums = scalars.chunks(LANES).map(|group| self.product(&tables, group, &plan, Order::Tabulated));
            self.export(&Wiped::of(sums), scalars.len())
        }))
    }

    fn powers(&self, numbers: &mut [Words], exponent: &BigUint) {
        let f = &self.0.field;
        for group in numbers.chunks_mut(LANES) {
            let powers = power(f.el(f.import_each(&|lane| *in_lane(group, lane))), exponent);
            let mut places = group.iter_mut();
            f.export_each(&powers.v, &mut |power| places.next().into_iter().for_each(|number| *number = power));
        }
    }
}
