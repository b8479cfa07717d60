//! Fixed windows of odd digits for one secret, with a scan of the whole table for each.

use super::model::{EntryOf, SumOf};
use super::{GroupOrder, Plan, Secret, SecretModel, SecretTable};
use crate::curve::RawPoint;
use crate::eval::{Scheme, Table, horner, window_table, window_tables};
use crate::kernels::{Aligned, PointKernel, SecretKernel, Wiped};
use crate::limbs;
use crate::recode::{DigitSet, naf};
use crate::windows::{Order, Scanned, Term, evaluate};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use smallvec::SmallVec;

/// The width of a window for a fresh point, and the most for a point with a table for each window.
const WIDTH: usize = 5;
const WIDEST: usize = 7;

pub(super) struct SecretWindows<M> {
    pub model: M,
    pub order: Option<GroupOrder>,
}

/// Constant-time multiplication in `model`. Knowing the number of points makes it faster.
pub fn bind<M: SecretModel>(model: M, order: Option<GroupOrder>) -> Arc<dyn Secret> {
    Arc::new(SecretWindows { model, order })
}

impl<M: SecretModel> SecretWindows<M> {
    /// A number of bits such that no positive multiple of P below 2^bits is the identity.
    #[inline(never)]
    pub fn safe_bits(&self, p: &M::Affine, in_subgroup: bool) -> usize {
        let (m, Some(GroupOrder { prime, cofactor, .. })) = (&self.model, &self.order) else { return 0 };
        let cleared = if in_subgroup || cofactor.bits() == 1 || m.is_complete() {
            *p
        } else {
            let table = Table::new(m, p, &DigitSet::Odd(1), Scheme::Affine);
            m.normalize(&[horner(m, &table, &naf::binary(&cofactor.to_u64_digits()).terms)])[0]
        };
        if m.entry(&cleared).is_some() { limbs::bit_length(prime) - 1 } else { 0 }
    }

    fn subgroup(&self, in_subgroup: bool) -> Option<&GroupOrder> {
        self.order.as_ref().filter(|_| in_subgroup)
    }

    /// `count` tables of this length, which `point` gives by their number and the place in them.
    #[inline(never)]
    pub fn scanned(
        &self,
        [length, count]: [usize; 2],
        point: &dyn Fn(usize, usize) -> M::Affine,
    ) -> Scanned<EntryOf<M>> {
        let m = &self.model;
        let mut tables = Scanned::with_capacity(count * length);
        (0..count).for_each(|table| tables.push(length, &|i| m.entry(&point(table, i)), &m.secret_kernel().blank()));
        tables
    }

    /// k·P, from the table of P and then that of its image, if the plan has one.
    #[inline(never)]
    fn product(&self, tables: &[Scanned<EntryOf<M>>], k: &[u64], plan: &Plan, order: Order) -> SumOf<M> {
        let mut scalars = SmallVec::<[_; 2]>::new();
        plan.recode(k, false, &mut |_, digits| scalars.push(digits));
        let terms: SmallVec<[_; 2]> =
            tables.iter().zip(scalars.chunks(1)).map(|(table, scalars)| Term { table, scalars }).collect();
        self.sum_over(&terms, (plan.count, order), plan.safe, |_, doublings| doublings)
    }

    /// The sum, in which no addition can fail until it has more than `safe` windows. `shift` multiplies by a power of the
    /// base, and returns the doublings that it leaves to do.
    #[inline(always)]
    pub fn sum_over(
        &self,
        terms: &[Term<Scanned<EntryOf<M>>>],
        windows: (usize, Order),
        safe: usize,
        shift: impl Fn(&mut SumOf<M>, u32) -> u32,
    ) -> SumOf<M> {
        let kernel = self.model.secret_kernel();
        evaluate(kernel, terms, windows, |sum, power, entry, (taken, absent)| {
            let doublings = shift(sum, power);
            if taken.is_some_and(|windows| windows <= safe) {
                kernel.step(sum, doublings, entry);
            } else {
                kernel.complete_step(sum, doublings, entry, absent);
            }
        })
    }

    /// One sum as a point of the curve.
    #[inline(never)]
    pub fn reveal(&self, sum: &SumOf<M>) -> RawPoint {
        let mut point = RawPoint::new([0; _], [0; _]);
        self.model.reveal(core::slice::from_ref(sum), &mut |p| point = p);
        point
    }
}

impl<M: SecretModel> Secret for SecretWindows<M> {
    fn mul(&self, p: &RawPoint, in_subgroup: bool, k: &[u64], bits: usize) -> RawPoint {
        // A cheap addition does not repay a wide table that has to be made affine.
        let width = WIDTH - usize::from(self.model.is_complete() && !M::ON_LANES && bits <= 256);
        let (m, p) = (&self.model, self.model.enter(p));
        let plan = Plan::new(self.subgroup(in_subgroup), true, [bits, self.safe_bits(&p, in_subgroup)], width);
        let (points, mut tables) = (window_table(m, &p, width), SmallVec::<[_; 2]>::new());
        tables.push(self.scanned([plan.entries(), 1], &|_, i| points[i]));
        if let Some(turn) = plan.endomorphism.map(|endomorphism| endomorphism.on(m)) {
            tables.push(self.scanned([plan.entries(), 1], &|_, i| turn(&points[i])));
        }
        self.reveal(&self.product(&tables, k, &plan, Order::Horner(width as u32)))
    }

    fn fix(self: Arc<Self>, p: &RawPoint, in_subgroup: bool, bits: usize, bytes: usize) -> SecretTable {
        let (m, p) = (&self.model, self.model.enter(p));
        let lengths = [bits, self.safe_bits(&p, in_subgroup)];
        let plan = |width| Plan::new(self.subgroup(in_subgroup), false, lengths, width);
        let fits = |plan: &Plan| plan.count * plan.entries() * size_of::<Aligned<EntryOf<M>>>() <= bytes;
        let plan = (3..=WIDEST).map(plan).rfind(fits).unwrap_or_else(|| plan(2));
        let (tables, width): (Vec<_>, _) = (window_tables(m, &p, plan.width, plan.count).collect(), plan.width);
        let table = [self.scanned([plan.entries(), plan.count], &|table, i| tables[table][i])];
        Box::new(move |scalars, take| {
            let plan = Plan::new(self.subgroup(in_subgroup), false, lengths, width);
            let sums = Wiped::of(scalars.iter().map(|k| self.product(&table, k, &plan, Order::Tabulated)));
            self.model.reveal(&sums, take)
        })
    }

    fn kernel(&self) -> &'static str {
        self.model.kernel()
    }
}
