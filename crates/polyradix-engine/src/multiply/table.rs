//! k·P for a fixed P, from a table for each window and so without a doubling. Constant time, for P as for k.

use super::multiples::Multiples;
use super::plan::{Digits, Plan, Trust};
use super::secret::{Start, Term, sum};
use super::{FixedTable, batch};
use crate::curve::RawPoint;
use crate::group::{Group, Mask, MaybeAbsent};
use crate::kernels::{Aligned, Wiped};
use crate::signed::Factor;
use crate::{Refusal, policy};
use alloc::{sync::Arc, vec::Vec};

/// What a table is made for.
#[derive(Clone, Copy)]
pub struct TableSize {
    /// No scalar is longer.
    pub bits: usize,
    /// It takes no more, unless even the narrowest windows do.
    pub bytes: usize,
}

pub struct WindowTable<G: Group> {
    group: Arc<G>,
    plan: Plan,
    multiples: Multiples<G>,
    is_identity: Mask,
}

/// The plan with the widest windows whose tables fit.
fn widest<G: Group>(trust: Trust, size: TableSize) -> Plan {
    let plan = |width| Plan::whole::<G>(trust, size.bits, width);
    let fits =
        |plan: &Plan| plan.count * plan.entries().div_ceil(G::LANES) * size_of::<Aligned<G::Entry>>() <= size.bytes;
    policy::TABLE_WIDTHS.map(plan).rfind(fits).unwrap_or_else(|| plan(*policy::TABLE_WIDTHS.start()))
}

/// The table of 2^(width·i)·P for each window i, and whether P is the identity.
fn tabulate<G: Group>(group: &G, plan: &Plan, p: &RawPoint) -> (Multiples<G>, Mask) {
    let (p, mut multiples) = (group.import(&[p]), Multiples::empty(plan, plan.count, false));
    let mut base = group.lift_or_identity(&p);
    for _ in 0..plan.count {
        multiples.push_table(group, plan, &base, false);
        group.double(&mut base, plan.width as u32);
    }
    (multiples, Mask::of(p.absent.lane(0)))
}

impl<G: Group> WindowTable<G> {
    /// For a group with one lane.
    pub fn new(group: Arc<G>, p: &RawPoint, trust: Trust, size: TableSize) -> Self {
        let plan = widest::<G>(trust, size);
        let (multiples, is_identity) = tabulate(&*group, &plan, p);
        Self { group, plan, multiples, is_identity }
    }

    /// For all lanes of `group` to share. `single` computes the entries. There is none if an entry could be the identity.
    pub fn shared(group: Arc<G>, single: &impl Group, p: &RawPoint, trust: Trust, size: TableSize) -> Option<Self> {
        let plan = Some(widest::<G>(trust, size)).filter(|plan| !plan.has_gaps)?;
        let (narrow, is_identity) = tabulate(single, &plan, p);
        let mut points = Wiped::with_capacity(narrow.entries().len());
        single.export(&Wiped::of(narrow.entries().iter().map(|p| single.lift(&p.0))), |p| points.push(p));
        let mut multiples = Multiples::empty(&plan, plan.count, true);
        for lanes in points.chunks(plan.entries()).flat_map(|window| window.chunks(G::LANES)) {
            multiples.push(&plan, group.import(&lanes.iter().collect::<Vec<_>>()));
        }
        Some(Self { group, plan, multiples, is_identity })
    }

    pub fn group(&self) -> &G {
        &self.group
    }

    /// One scalar in each lane.
    pub fn product(&self, scalars: &[Factor]) -> G::Element {
        self.product_from(&self.plan.digits(scalars), None)
    }

    #[inline(never)]
    fn product_from(&self, digits: &Digits, start: Option<Start<G>>) -> G::Element {
        let mut product = sum(&*self.group, &[Term { multiples: &self.multiples, digits }], &self.plan, start, |_| 0);
        self.group.clear(&mut product, self.is_identity);
        product
    }

    /// The products, by affine additions for as long as no chord can fail, if the group has those and they pay.
    fn by_affine_sums(&self, scalars: &[Factor]) -> Option<Vec<RawPoint>> {
        let (group, windows) = (&*self.group, self.plan.safe.min(self.plan.count));
        if G::LANES > 1 || G::IS_COMPLETE || windows < 2 || scalars.len() < policy::AFFINE_ROWS {
            return None;
        }
        let digits = Wiped::of(scalars.chunks(1).map(|k| self.plan.digits(k)));
        let mut found = MaybeAbsent { entry: self.multiples.entries()[0].0, absent: Mask::NONE };
        let sums = group.affine_sums(scalars.len(), windows, |row, window| {
            self.multiples.look_up(group, window, &digits[row].window::<G>(window), &mut found);
            found.entry
        })?;
        let product =
            |row: usize| self.product_from(&digits[row], Some(Start { windows, sum: group.lift(&sums[row]) }));
        Some(batch::each(group, scalars.len(), |rows| product(rows.start)))
    }
}

impl<G: Group> FixedTable for WindowTable<G> {
    fn bytes(&self) -> usize {
        size_of_val(self.multiples.entries())
    }

    fn mul_into(&self, k: Factor, product: &mut RawPoint) -> Result<(), Refusal> {
        *product = batch::one(&*self.group, &self.product(&[k]));
        Ok(())
    }

    fn mul_each(&self, scalars: &[Factor]) -> Result<Vec<RawPoint>, Refusal> {
        let projectively = || batch::each(&*self.group, scalars.len(), |rows| self.product(&scalars[rows]));
        Ok(self.by_affine_sums(scalars).unwrap_or_else(projectively))
    }
}

/// A table that may be given secrets. Only the engine makes one.
#[derive(Clone)]
pub struct SecretTable(pub(crate) Arc<dyn FixedTable>);

impl SecretTable {
    /// k·P, for a k that is no longer than the table was made for.
    pub fn mul(&self, k: Factor) -> RawPoint {
        let mut product = RawPoint::new([0; _], [0; _]);
        self.0.mul_into(k, &mut product).expect("windows take every scalar");
        product
    }

    pub fn mul_each(&self, scalars: &[Factor]) -> Vec<RawPoint> {
        self.0.mul_each(scalars).expect("windows take every scalar")
    }
}

/// It serves public scalars too.
impl From<SecretTable> for Arc<dyn FixedTable> {
    fn from(table: SecretTable) -> Self {
        table.0
    }
}
