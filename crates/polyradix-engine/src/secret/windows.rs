//! Fixed windows of odd digits, with a scan of the whole table for each.
//!
//! Every partial sum is an odd multiple of P, and differs from the term that is added to it. So an addition can fail
//! only once those multiples may reach the order of P, and only from there on does it take the complete step.

use super::{Count, Secret, SecretTable};
use crate::curve::RawPoint;
use crate::eval::{Scheme, Table, horner, window_table, window_tables};
use crate::field::Select;
use crate::model::Regular;
use crate::recode::regular::{Digit, Windows};
use crate::recode::{DigitSet, naf};
use alloc::{boxed::Box, sync::Arc, vec::Vec};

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

/// The entries for one window, with a bit for each that is absent.
struct Entries<M: Regular> {
    entries: Vec<M::Entry>,
    absent: u64,
}

impl<M: Regular> Entries<M> {
    fn new(m: &M, points: &[M::Affine]) -> Self {
        let (entries, absent): (_, Vec<_>) = points.iter().map(|p| m.entry(p)).unzip();
        Self { entries, absent: absent.iter().rfold(0, |bits, &absent| 2 * bits + u64::from(absent)) }
    }

    fn get(&self, m: &M, Digit { index, negative }: Digit) -> (M::Entry, bool) {
        let found = m.accelerated(
            #[inline(always)]
            || {
                let mut found = self.entries[0];
                for (i, entry) in self.entries.iter().enumerate().skip(1) {
                    found.assign_if(entry, i == index);
                }
                found.assign_if(&m.minus(&found), negative);
                found
            },
        );
        (found, self.absent >> (index % 64) & 1 == 1)
    }
}

impl<M: Regular> Bound<M> {
    /// A number of bits such that no positive multiple of P below 2^bits is the identity.
    fn safe_bits(&self, p: &M::Affine) -> usize {
        let (m, Some(Count { bits, cofactor })) = (&self.model, &self.count) else { return 0 };
        let cleared = if cofactor.bits() == 1 {
            *p
        } else {
            let table = Table::new(m, p, &DigitSet::Odd(1), Scheme::Affine);
            m.normalize(&[horner(m, &table, &naf::binary(&cofactor.to_u64_digits()).terms)])[0]
        };
        if m.entry(&cleared).1 { 0 } else { bits - 1 }
    }

    /// Sums `count` digits, each from its `term`: its table, its window, and the doublings before it.
    #[inline(always)]
    fn run<'t>(
        &self,
        (k, count, safe_bits): (&[u64], usize, usize),
        units: &Entries<M>,
        term: impl Fn(usize) -> (&'t Entries<M>, usize, u32),
    ) -> RawPoint
    where
        M: 't,
    {
        let (m, windows) = (&self.model, Windows::new(k, WIDTH, count));
        let get = |i| term(i).0.get(m, windows.digit(term(i).1));
        let (first, absent) = get(0);
        let mut sum = m.start(&first, absent);
        for i in 1..count {
            let (entry, absent) = get(i);
            if WIDTH * (i + 1) <= safe_bits {
                m.step(&mut sum, term(i).2, &entry);
            } else {
                m.complete_step(&mut sum, term(i).2, &entry, absent);
            }
        }
        let (entry, absent) = units.get(m, windows.correction());
        m.complete_step(&mut sum, 0, &entry, absent);
        m.finish(&sum)
    }
}

impl<M: Regular + Send + Sync + 'static> Secret for Bound<M> {
    fn mul(&self, p: &RawPoint, k: &[u64], bits: usize) -> RawPoint {
        let (p, count) = (self.model.enter(p), Windows::count(bits, WIDTH));
        let table = Entries::new(&self.model, &window_table(&self.model, &p, WIDTH));
        self.run((k, count, self.safe_bits(&p)), &table, |i| (&table, count - 1 - i, WIDTH as u32))
    }

    fn fix(self: Arc<Self>, p: &RawPoint, bits: usize) -> SecretTable {
        let (m, p, count) = (&self.model, self.model.enter(p), Windows::count(bits, WIDTH));
        let tables: Vec<_> = window_tables(m, &p, WIDTH, count).map(|table| Entries::new(m, &table)).collect();
        let safe_bits = self.safe_bits(&p);
        Box::new(move |k| self.run((k, count, safe_bits), &tables[0], |i| (&tables[i], i, 0)))
    }

    fn kernel(&self) -> &'static str {
        self.kernel
    }
}
