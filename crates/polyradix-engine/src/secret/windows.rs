//! Fixed windows of odd digits, with a scan of the whole table for each.
//!
//! Every partial sum is an odd multiple of P, and differs from the term that is added to it. So an addition can fail
//! only once those multiples may reach the order of P, and only from there on does it take the complete step.

use super::model::EntryOf;
use super::{GroupOrder, Secret, SecretModel, SecretTable};
use crate::curve::RawPoint;
use crate::eval::{Scheme, Table, horner, window_table, window_tables};
use crate::kernels::{PointKernel, SecretKernel};
use crate::recode::regular::Windows;
use crate::recode::{DigitSet, naf};
use crate::windows::{Order, Scanned, Term, evaluate};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use zeroize::Zeroizing;

/// The width of a window for a fresh point, and the most for a point with a table for each window.
const WIDTH: usize = 5;
const WIDEST: usize = 6;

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
        let (m, Some(GroupOrder { bits, cofactor, .. })) = (&self.model, &self.order) else { return 0 };
        let cleared = if in_subgroup || cofactor.bits() == 1 || m.is_complete() {
            *p
        } else {
            let table = Table::new(m, p, &DigitSet::Odd(1), Scheme::Affine);
            m.normalize(&[horner(m, &table, &naf::binary(&cofactor.to_u64_digits()).terms)])[0]
        };
        if m.entry(&cleared).is_some() { bits - 1 } else { 0 }
    }

    /// `count` tables, which `point` gives by their number and the place in them.
    #[inline(never)]
    pub fn scanned(
        &self,
        [width, count]: [usize; 2],
        point: &dyn Fn(usize, usize) -> M::Affine,
    ) -> Scanned<EntryOf<M>> {
        let (m, length) = (&self.model, Windows::entries(width));
        let mut tables = Scanned::with_capacity(count * length);
        (0..count).for_each(|table| tables.push(length, &|i| m.entry(&point(table, i)), &m.secret_kernel().blank()));
        tables
    }

    /// The sum, in which no addition can fail until it has more than `safe` windows.
    #[inline(never)]
    fn sum(&self, terms: &[Term<Scanned<EntryOf<M>>>], windows: (usize, Order), safe: usize) -> RawPoint {
        self.sum_over(terms, windows, safe, |_, doublings| doublings)
    }

    /// The same in another base. `shift` multiplies by a power of that, and returns the doublings that it leaves to do.
    #[inline(always)]
    pub fn sum_over(
        &self,
        terms: &[Term<Scanned<EntryOf<M>>>],
        windows: (usize, Order),
        safe: usize,
        shift: impl Fn(&mut <M::Kernel as PointKernel>::Point, u32) -> u32,
    ) -> RawPoint {
        let kernel = self.model.secret_kernel();
        self.model.reveal(&evaluate(kernel, terms, windows, |sum, power, entry, (taken, absent)| {
            let doublings = shift(sum, power);
            if taken.is_some_and(|windows| windows <= safe) {
                kernel.step(sum, doublings, entry);
            } else {
                kernel.complete_step(sum, doublings, entry, absent);
            }
        }))
    }
}

impl<M: SecretModel> Secret for SecretWindows<M> {
    fn mul(&self, p: &RawPoint, in_subgroup: bool, k: &[u64], bits: usize) -> RawPoint {
        let (m, p, order) = (&self.model, self.model.enter(p), Order::Horner(WIDTH as u32));
        let (points, safe_bits) = (window_table(m, &p, WIDTH), self.safe_bits(&p, in_subgroup));
        let table = &self.scanned([WIDTH, 1], &|_, i| points[i]);
        let endomorphism = self.order.as_ref().and_then(|order| order.endomorphism.as_ref()).filter(|_| in_subgroup);
        let Some((endomorphism, half_bits)) = endomorphism.and_then(|e| Some((e, e.half_bits(bits)?))) else {
            let count = Windows::count(bits, WIDTH);
            return self.sum(
                &[Term { table, scalars: &[(Windows::new(k, WIDTH, count), false)] }],
                (count, order),
                safe_bits / WIDTH,
            );
        };
        let turn = endomorphism.on(m);
        let turned = &self.scanned([WIDTH, 1], &|_, i| turn(&points[i]));
        let (halves, count) = (Zeroizing::new(endomorphism.halves(k)), Windows::count(half_bits, WIDTH));
        let [first, second] = halves.each_ref().map(|(k, minus)| [(Windows::new(k, WIDTH, count), *minus)]);
        // a + bλ ≡ 0 needs a² − ab + b² ≥ n, so one of them is at least √(n/3).
        let terms = [Term { table, scalars: &first }, Term { table: turned, scalars: &second }];
        self.sum(&terms, (count, order), (safe_bits / 2).saturating_sub(2) / WIDTH)
    }

    fn fix(self: Arc<Self>, p: &RawPoint, bits: usize, bytes: usize) -> SecretTable {
        let size = |width| Windows::count(bits, width) * Windows::entries(width) * size_of::<EntryOf<M>>();
        let width = (3..=WIDEST).rfind(|&width| size(width) <= bytes).unwrap_or(2);
        let (m, p, count) = (&self.model, self.model.enter(p), Windows::count(bits, width));
        let tables: Vec<_> = window_tables(m, &p, width, count).collect();
        let (table, safe_bits) =
            (self.scanned([width, count], &|table, i| tables[table][i]), self.safe_bits(&p, false));
        Box::new(move |k| {
            let scalars = &[(Windows::new(k, width, count), false)];
            self.sum(&[Term { table: &table, scalars }], (count, Order::Tabulated), safe_bits / width)
        })
    }

    fn kernel(&self) -> &'static str {
        self.model.kernel()
    }
}
