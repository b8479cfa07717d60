//! k·P by fixed windows of odd digits, in constant time for a secret k and a secret P.

use super::multiples::Multiples;
use super::plan::{Digits, Plan, Trust};
use crate::curve::RawPoint;
use crate::group::{Group, Mask, MaybeAbsent};
use crate::policy;
use crate::signed::Factor;

/// A scalar, and the multiples of its point.
pub(super) struct Term<'t, G: Group> {
    pub multiples: &'t Multiples<G>,
    pub digits: &'t Digits,
}

/// The sum of one or two terms, in each lane.
///
/// A scalar is Σ d_i·B^i with every digit d_i odd, so every window takes one addition, and no step depends on a digit.
/// `shift` multiplies the sum by the base B, or returns the doublings that will, so that the addition can take the last one with it.
#[inline(always)]
pub(super) fn sum<G: Group>(
    group: &G,
    terms: &[Term<G>],
    plan: &Plan,
    shift: impl Fn(&mut G::Element) -> u32,
) -> G::Element {
    // With one table the windows go from the top, by Horner's rule. With a table for each they go from the bottom.
    let from_bottom = terms[0].multiples.has_each_window();
    let mut found = MaybeAbsent { entry: terms[0].multiples.entries()[0].0, absent: Mask::NONE };
    let mut sum = group.lift(&found.entry);

    for taken in 0..plan.count {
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

/// Each point times its scalar, one in each lane.
#[inline(never)]
pub fn product<G: Group>(group: &G, points: &[&RawPoint], scalars: &[Factor], trust: Trust) -> G::Element {
    let bits = scalars.iter().map(|k| k.bits).max().unwrap_or(0);
    let width = policy::secret_width::<G>(bits);
    let split = trust.endomorphism().and_then(|glv| Some((glv, glv.half_bits(bits)?)));
    let plan = match split {
        Some((_, half_bits)) => Plan::halves::<G>(trust, half_bits, width),
        None => Plan::whole::<G>(trust, bits, width),
    };
    let mut multiples = Multiples::empty(&plan, 1, false);
    let unusable = multiples.push_table(group, &plan, &group.import(points));

    let sum = |terms: &[Term<G>]| sum(group, terms, &plan, |_| width as u32);
    let mut product = match split {
        Some((glv, _)) => {
            let ([plain, turned], images) = (glv.digits(&plan, scalars), multiples.turned(group, glv.beta()));
            sum(&[Term { multiples: &multiples, digits: &plain }, Term { multiples: &images, digits: &turned }])
        }
        None => sum(&[Term { multiples: &multiples, digits: &plan.digits(scalars) }]),
    };
    group.clear(&mut product, unusable);
    product
}
