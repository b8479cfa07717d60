//! k·P by fixed windows of odd digits, in constant time for a secret k and a secret P.

use super::glv::Endomorphism;
use super::multiples::Multiples;
use super::plan::{Digits, Plan, Trust};
use crate::curve::RawPoint;
use crate::group::{Group, Mask, MaybeAbsent};
use crate::kernels::Wiped;
use crate::signed::Factor;
use crate::{limbs, policy};
use alloc::vec::Vec;

/// A scalar, and the multiples of its point.
pub(super) struct Term<'t, G: Group, const FEW: usize = 0> {
    pub multiples: &'t Multiples<G, FEW>,
    pub digits: &'t Digits,
}

/// The sum of the first windows, which was found in another way.
pub(super) struct Start<G: Group> {
    pub windows: usize,
    pub sum: G::Element,
}

/// The sum of some terms, in each lane.
///
/// A scalar is Σ d_i·B^i with every digit d_i odd, so every window takes one addition, and no step depends on a digit.
/// `shift` multiplies the sum by the base B, or returns the doublings that will, so that the addition can take the last one with it.
#[inline(always)]
pub(super) fn sum<G: Group, const FEW: usize>(
    group: &G,
    terms: &[Term<G, FEW>],
    plan: &Plan,
    start: Option<Start<G>>,
    shift: impl Fn(&mut G::Element) -> u32,
) -> G::Element {
    // With one table the windows go from the top, by Horner's rule. With a table for each they go from the bottom.
    let from_bottom = terms[0].multiples.has_each_window();
    let mut found = MaybeAbsent { entry: terms[0].multiples.entries()[0].0, absent: Mask::NONE };
    let Start { windows, mut sum } = start.unwrap_or_else(|| Start { windows: 0, sum: group.lift(&found.entry) });

    for taken in windows..plan.count {
        let window = if from_bottom { taken } else { plan.count - 1 - taken };
        for (i, term) in terms.iter().enumerate() {
            // This reads every entry, keeps one by a mask, and negates that by another.
            term.multiples.look_up(group, window, &term.digits.window::<G>(window), &mut found);
            if taken == 0 && i == 0 {
                sum = group.lift_or_identity(&found);
                continue;
            }
            // The terms share one shift for each window.
            let doublings = if i == 0 { shift(&mut sum) } else { 0 };
            if taken < plan.safe || !plan.mends {
                // The sum and the entry are different multiples of P, both short of its order, so the chord is right.
                group.add_entry(&mut sum, doublings, &found.entry);
            } else {
                group.double(&mut sum, doublings);
                group.add_any_entry(&mut sum, &found);
            }
        }
    }

    // Only an odd scalar has such digits. If 1 or 2 was added to make it odd, P or 2P is taken away again.
    for term in terms.iter().filter(|_| plan.has_correction()) {
        term.multiples.look_up(group, 0, &term.digits.correction::<G>(), &mut found);
        if plan.mends { group.add_any_entry(&mut sum, &found) } else { group.add_entry(&mut sum, 0, &found.entry) }
    }
    sum
}

/// The plan for a fresh point, and the map by which its scalars are split.
fn plan<'o, G: Group>(scalars: &[Factor], trust: Trust<'o>) -> (Plan, Option<&'o Endomorphism>) {
    let bits = scalars.iter().map(|k| k.bits).max().unwrap_or(0);
    let width = policy::secret_width::<G>(bits);
    match trust.endomorphism().and_then(|glv| Some((glv, glv.half_bits(bits)?))) {
        Some((glv, half_bits)) => (Plan::halves::<G>(trust, half_bits, width), Some(glv)),
        None => (Plan::whole::<G>(trust, bits, width), None),
    }
}

/// Each point times its scalar, one in each lane.
pub fn product<G: Group>(group: &G, points: &[&RawPoint], scalars: &[Factor], trust: Trust) -> G::Element {
    product_of::<G, 0>(group, &group.lift_or_identity(&group.import(points)), scalars, trust)
}

/// The same for projective points. With [`TABLE_ENTRIES`](crate::group::TABLE_ENTRIES) for `FEW` it takes no heap.
#[inline(never)]
pub fn product_of<G: Group, const FEW: usize>(
    group: &G,
    p: &G::Element,
    scalars: &[Factor],
    trust: Trust,
) -> G::Element {
    let (plan, split) = plan::<G>(scalars, trust);
    let mut multiples = Multiples::<G, FEW>::empty(&plan, 1, false);
    let finish = multiples.push_table(group, &plan, p, true);
    let sum = |terms: &[Term<G, FEW>]| sum(group, terms, &plan, None, |_| plan.width as u32);
    let mut product = match split {
        Some(glv) => {
            let ([plain, turned], images) = (glv.digits(&plan, scalars), multiples.turned(group, glv.beta()));
            sum(&[Term { multiples: &multiples, digits: &plain }, Term { multiples: &images, digits: &turned }])
        }
        None => sum(&[Term { multiples: &multiples, digits: &plan.digits(scalars) }]),
    };
    group.finish(&mut product, &finish);
    product
}

/// The sum of each point times its scalar, with the doublings shared (Straus), in a group with one lane. There is a point, and none
/// is the identity.
#[inline(never)]
pub fn sum_of_products<G: Group>(group: &G, points: &[G::Element], scalars: &[Factor], trust: Trust) -> G::Element {
    let (mut plan, split) = plan::<G>(scalars, trust);
    // Nothing is known of how the points are related, so any chord may fail.
    plan.safe = 0;
    let count = points.len() * if split.is_some() { 2 } else { 1 };
    let (mut tables, mut digits) = (Vec::with_capacity(count), Wiped::with_capacity(count));
    for (p, k) in points.iter().zip(scalars.chunks(1)) {
        let mut multiples = Multiples::<G>::empty(&plan, 1, false);
        multiples.push_table(group, &plan, p, false);
        match split {
            Some(glv) => {
                let images = multiples.turned(group, glv.beta());
                tables.extend([multiples, images]);
                glv.digits(&plan, k).into_iter().for_each(|half| digits.push(half));
            }
            None => {
                tables.push(multiples);
                digits.push(plan.digits(k));
            }
        }
    }
    let terms: Vec<_> =
        tables.iter().zip(digits.iter()).map(|(multiples, digits)| Term { multiples, digits }).collect();
    sum(group, &terms, &plan, None, |_| plan.width as u32)
}

/// k·P for a public k and any point of the curve, which may be secret. It suits a short or sparse k, such as a cofactor.
#[inline(never)]
pub fn times_public<G: Group>(group: &G, p: &G::Element, k: &[u64]) -> G::Element {
    let mut product = *p;
    for bit in (0..limbs::bit_length(k).checked_sub(1).expect("k is not 0")).rev() {
        group.double(&mut product, 1);
        if limbs::window(k, bit) & 1 == 1 {
            group.add(&mut product, p);
        }
    }
    product
}
