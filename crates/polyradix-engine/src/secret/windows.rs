//! Fixed windows of odd digits, with a scan of the whole table for each.
//!
//! Every partial sum is an odd multiple of P, and differs from the term that is added to it. So an addition can fail
//! only once those multiples may reach the order of P, and only from there on does it take the complete step.

use super::{Count, Secret, SecretTable};
use crate::curve::RawPoint;
use crate::eval::{Scheme, Table, horner, window_table, window_tables};
use crate::field::Select;
use crate::limbs;
use crate::model::Regular;
use crate::recode::regular::{Digit, Windows};
use crate::recode::{DigitSet, naf};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use zeroize::Zeroizing;

const WIDTH: usize = 5;

struct Bound<M> {
    model: M,
    count: Option<Count>,
    kernel: &'static str,
}

/// Constant-time multiplication in `model`. Knowing the number of points makes it faster.
pub fn bind<M: Regular + Send + Sync + 'static>(
    model: M,
    count: Option<Count>,
    kernel: &'static str,
) -> Arc<dyn Secret> {
    Arc::new(Bound { model, count, kernel })
}

/// The entries for one window, each with a 1 if it is absent.
struct Entries<M: Regular>(Vec<(M::Entry, u64)>);

impl<M: Regular> Entries<M> {
    fn new(m: &M, points: &[M::Affine]) -> Self {
        Self(points.iter().map(|p| m.entry(p)).map(|(entry, absent)| (entry, absent.into())).collect())
    }

    fn get(&self, m: &M, Digit { index, negative }: Digit) -> (M::Entry, bool) {
        m.accelerated(
            #[inline(always)]
            || {
                let (mut found, mut absent) = self.0[0];
                for (i, entry) in self.0.iter().enumerate().skip(1) {
                    let mask = limbs::mask(i == index);
                    found.assign_masked(&entry.0, mask);
                    absent.assign_masked(&entry.1, mask);
                }
                found.assign_if(&m.minus(&found), negative);
                (found, absent == 1)
            },
        )
    }
}

/// A signed scalar with its tables: one for each window, or one for all.
struct Strand<'t, M: Regular> {
    tables: &'t [Entries<M>],
    windows: Windows,
    negative: bool,
}

impl<'t, M: Regular> Strand<'t, M> {
    fn new(tables: &'t [Entries<M>], (k, negative): (&[u64], bool), count: usize) -> Self {
        Self { tables, windows: Windows::new(k, WIDTH, count), negative }
    }

    /// The term of a window, or the correction.
    fn entry(&self, m: &M, window: Option<usize>) -> (M::Entry, bool) {
        let digit = window.map_or_else(|| self.windows.correction(), |i| self.windows.digit(i));
        let table = window.and_then(|i| self.tables.get(i)).unwrap_or(&self.tables[0]);
        table.get(m, Digit { negative: digit.negative ^ self.negative, ..digit })
    }
}

impl<M: Regular> Bound<M> {
    /// A number of bits such that no positive multiple of P below 2^bits is the identity.
    fn safe_bits(&self, p: &M::Affine) -> usize {
        let (m, Some(Count { bits, cofactor, .. })) = (&self.model, &self.count) else { return 0 };
        let cleared = if cofactor.bits() == 1 {
            *p
        } else {
            let table = Table::new(m, p, &DigitSet::Odd(1), Scheme::Affine);
            m.normalize(&[horner(m, &table, &naf::binary(&cofactor.to_u64_digits()).terms)])[0]
        };
        if m.entry(&cleared).1 { 0 } else { bits - 1 }
    }

    /// Sums the digits of the strands, `count` windows of each. `order(i)` is the window to take in step i, and the
    /// doublings before it.
    #[inline(never)]
    fn run(
        &self,
        strands: &[Strand<M>],
        count: usize,
        safe_bits: usize,
        order: &dyn Fn(usize) -> (usize, u32),
    ) -> RawPoint {
        let m = &self.model;
        let (first, absent) = strands[0].entry(m, Some(order(0).0));
        let mut sum = m.start(&first, absent);
        // The corrections come last, as one more step.
        for (i, j) in (0..=count).flat_map(|i| (0..strands.len()).map(move |j| (i, j))).skip(1) {
            let (window, doublings) = (i < count).then(|| order(i)).unzip();
            let ((entry, absent), doublings) =
                (strands[j].entry(m, window), doublings.filter(|_| j == 0 && i > 0).unwrap_or(0));
            if i < count && WIDTH * (i + 1) <= safe_bits {
                m.step(&mut sum, doublings, &entry);
            } else {
                m.complete_step(&mut sum, doublings, &entry, absent);
            }
        }
        m.finish(&sum)
    }

    /// From the top, with one table a strand.
    fn horner(&self, strands: &[Strand<M>], count: usize, safe_bits: usize) -> RawPoint {
        self.run(strands, count, safe_bits, &|i| (count - 1 - i, WIDTH as u32))
    }
}

impl<M: Regular + Send + Sync + 'static> Secret for Bound<M> {
    fn mul(&self, p: &RawPoint, k: &[u64], bits: usize) -> RawPoint {
        let (m, p) = (&self.model, self.model.enter(p));
        let (points, safe_bits) = (window_table(m, &p, WIDTH), self.safe_bits(&p));
        let table = [Entries::new(m, &points)];
        let endomorphism = self.count.as_ref().and_then(|count| count.endomorphism.as_ref());
        let Some((endomorphism, half_bits)) = endomorphism.and_then(|e| Some((e, e.half_bits(bits)?))) else {
            let count = Windows::count(bits, WIDTH);
            return self.horner(&[Strand::new(&table, (k, false), count)], count, safe_bits);
        };
        let turned = [Entries::new(m, &points.iter().map(|p| endomorphism.apply(m, p)).collect::<Vec<_>>())];
        let (halves, count) = (Zeroizing::new(endomorphism.halves(k)), Windows::count(half_bits, WIDTH));
        let strands = [(&table, &halves[0]), (&turned, &halves[1])]
            .map(|(table, (k, minus))| Strand::new(table, (k, *minus), count));
        // a + bλ ≡ 0 needs a² − ab + b² ≥ n, so one of them is at least √(n/3).
        self.horner(&strands, count, (safe_bits / 2).saturating_sub(2))
    }

    fn fix(self: Arc<Self>, p: &RawPoint, bits: usize) -> SecretTable {
        let (m, p, count) = (&self.model, self.model.enter(p), Windows::count(bits, WIDTH));
        let tables: Vec<_> = window_tables(m, &p, WIDTH, count).map(|table| Entries::new(m, &table)).collect();
        let safe_bits = self.safe_bits(&p);
        Box::new(move |k| self.run(&[Strand::new(&tables, (k, false), count)], count, safe_bits, &|i| (i, 0)))
    }

    fn kernel(&self) -> &'static str {
        self.kernel
    }
}
