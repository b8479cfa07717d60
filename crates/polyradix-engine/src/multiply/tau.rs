//! Products on a Koblitz curve, where the Frobenius map τ takes the place of doubling.

use super::FixedTable;
use super::comb::{CombTable, FixedComb};
use super::multiples::Multiples;
use super::plan::{Digits, Plan, SignedWindows, Trust};
use super::secret::{self, Term};
use crate::curve::{BinaryField, RawPoint};
use crate::formulas::{Koblitz, Words};
use crate::group::{Group, Mask, OnField};
use crate::kernels::{MaskedField, Wiped};
use crate::model::{Few, Frobenius, accumulate};
use crate::recode::Matrix;
use crate::recode::tau::{Link, Reducer, Reduction, RegularTau, Ring, TauExpansion, Unsigned, WindowNaf};
use crate::shape::{PointOf, Shape};
use crate::signed::Factor;
use crate::{limbs, policy};
use alloc::sync::Arc;

/// The recoders of one curve, whose degree is at most 128R − 16.
pub struct Tau<const R: usize> {
    ring: Ring,
    reducer: Reducer<R>,
    regular: RegularTau<R>,
    naf: WindowNaf,
}

impl<const R: usize> Tau<R> {
    pub fn new(ring: Ring, degree: u32) -> Self {
        let regular = RegularTau::new(ring, degree, policy::secret_tau_width(degree));
        Self {
            ring,
            reducer: Reducer::new(ring, degree),
            regular,
            naf: WindowNaf::new(ring, policy::public_tau_width(degree)),
        }
    }

    /// k·P in constant time, by fixed windows over τ. A long k takes those over 2.
    ///
    /// After t windows the sum is an odd element of Z\[τ\] times P, with a norm below 2^(width·(t − 1) + 1). Only an element whose
    /// norm is a multiple of the prime order takes P to the identity, so no chord fails before the norm gets there.
    #[inline(never)]
    pub fn product<S>(&self, group: &OnField<S>, p: &RawPoint, k: Factor, trust: Trust) -> PointOf<S>
    where
        S: Shape<Field: BinaryField + MaskedField, System: Koblitz<S::Field>>,
    {
        if k.bits > 128 * R {
            return secret::product(group, &[p], &[k], trust);
        }
        let (width, frobenius) =
            (self.regular.width(), |p: &mut _, count| S::System::frobenius(group.field(), p, count));
        let safe = trust.safe_bits().div_ceil(width as usize);
        let plan = Plan::with_correction::<OnField<S>>(trust, width as usize, self.regular.count(), safe);

        // The table has α_u·P for each odd u, each from an earlier one, and then τP for the correction.
        let p = group.import(&[p]);
        let mut points = Wiped::of((0..plan.entries()).map(|_| group.lift_or_identity(&p)));
        for link in self.regular.links() {
            let (parent, mut unit) = (&points[link.parent.unsigned_abs() as usize / 2], p);
            let mut point = if link.parent < 0 { group.negate(parent) } else { *parent };
            frobenius(&mut point, link.shift);
            group.negate_entry(&mut unit.entry, Mask::of(link.unit < 0));
            if plan.has_gaps {
                group.add_any_entry(&mut point, &unit)
            } else {
                group.add_entry(&mut point, 0, &unit.entry)
            }
            points[link.digit / 2] = point;
        }
        frobenius(&mut points[plan.entries() - 1], 1);
        let mut multiples = Multiples::<_>::empty(&plan, 1, false);
        multiples.push(&plan, p);
        group.normalize(&points[1..], |multiple| multiples.push(&plan, multiple));

        let padded: Words = limbs::resize(k.limbs);
        let windows = self.regular.recode(&padded[..k.bits.div_ceil(64)]);
        let digits = &Digits::of([SignedWindows { windows, negative: k.negative }].into_iter());
        let mut product = secret::sum(group, &[Term { multiples: &multiples, digits }], &plan, None, |sum| {
            frobenius(sum, width);
            0
        });
        group.clear(&mut product, p.absent);
        product
    }

    /// k·P for a public k, by its window NAF over τ.
    #[inline(never)]
    pub fn product_vartime<M: Frobenius>(&self, m: &M, p: &M::Affine, k: Factor) -> M::Point {
        let expansion = self.naf.recode(self.reducer.reduce(k.limbs, Reduction::Partial));
        buckets(m, if k.negative { m.neg_affine(p) } else { *p }, &expansion, self.naf.links())
    }

    /// The τ-comb of P, for public scalars.
    pub fn comb<M: Frobenius>(self: Arc<Self>, model: Arc<M>, p: &RawPoint, matrix: Matrix) -> Arc<dyn FixedTable> {
        let table = CombTable::new(&*model, &model.enter(p), matrix, |p, n| model.frobenius(p, n));
        let unsigned = Unsigned::new(self.ring);
        let product = move |table: &CombTable<M>, m: &M, k: &[u64]| {
            walk_comb(m, table, &unsigned.recode(self.reducer.reduce(k, Reduction::Partial)))
        };
        Arc::new(FixedComb { model, table, product })
    }
}

/// The point of a τ-comb times the element whose digits are the bits of `digits`.
#[inline(never)]
pub fn walk_comb<M: Frobenius>(m: &M, table: &CombTable<M>, digits: &[u64]) -> M::Point {
    table.mul(m, digits, |p, n| m.frobenius(p, n), |p, n, q| m.frobenius_add(p, n, q))
}

#[inline(always)]
pub fn signed<M: Frobenius>(m: &M, p: &M::Affine, sign: i64) -> M::Affine {
    if sign < 0 { m.neg_affine(p) } else { *p }
}

/// ±τ^shift·P, as `link` applies it to its parent.
pub fn along<M: Frobenius>(m: &M, p: &M::Point, link: &Link) -> M::Point {
    let mut p = if link.parent < 0 { m.neg(p) } else { *p };
    m.frobenius(&mut p, link.shift);
    p
}

/// Right to left, after Yao: τ acts on the affine point, at 2S, and each digit has a sum of its own.
pub fn buckets<M: Frobenius>(m: &M, mut p: M::Affine, expansion: &TauExpansion, links: &[Link]) -> M::Point {
    let mut buckets = Few::from_elem(None, links.len() + 1);
    let mut below = 0;
    for &(position, digit) in expansion {
        m.frobenius_affine(&mut p, (position - below).into());
        let term = signed(m, &p, digit.into());
        match &mut buckets[usize::from(digit.unsigned_abs()) / 2] {
            Some(sum) => m.add_affine(sum, 0, &term),
            empty => *empty = Some(m.lift(&term)),
        }
        below = position;
    }
    // Σ α_u·bucket_u, by following the links of the table backwards.
    for link in links.iter().rev() {
        let Some(bucket) = buckets[link.digit / 2] else { continue };
        let to_unit = if link.unit < 0 { m.neg(&bucket) } else { bucket };
        for (index, part) in [(link.parent.unsigned_abs() as usize / 2, along(m, &bucket, link)), (0, to_unit)] {
            accumulate(m, &mut buckets[index], part);
        }
    }
    buckets[0].unwrap_or_else(|| m.identity())
}
