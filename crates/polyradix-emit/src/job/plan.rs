//! The methods that keep to a budget, and take the fewest instructions over one call of each job.

use super::build::{Choice, Foundation, Verifier, scalar_words};
use super::{Brief, FunctionReport, Job, JobReport, Scheme};
use crate::field::FieldCode;
use crate::method::DigitLayout;
use crate::plan::{Budget, USUAL_TABLE, comb_sizes};
use crate::unit::{Footprint, TranslationUnit};
use polyradix::Error;

/// The most points in a comb's tables.
const MAX_POINTS: usize = 2048;

fn verifiers(brief: &Brief, foundation: &Foundation) -> Vec<Option<Verifier>> {
    if !brief.has(Job::Verify) {
        return vec![None];
    }
    let mut specs = vec!["naf".to_string()];
    specs.extend((3..=6).flat_map(|w| [format!("wnaf:w={w}"), format!("glv:w={w}")]));
    specs.extend(["2+3", "2+3+5"].iter().flat_map(|bases| [1, 3, 7, 15].map(|m| format!("mbnaf:bases={bases},m={m}"))));
    specs.extend((2..=6).map(|w| format!("wtnaf:w={w}")));
    // One that does not suit the curve drops out.
    let chains = specs.iter().filter_map(|spec| Verifier::chain(foundation, &spec.parse().expect("it is valid")).ok());
    let half_size = (brief.scheme == Scheme::Ed25519).then(|| Verifier::half_size(foundation));
    chains.chain(half_size).chain([Verifier::bitwise(foundation)]).map(Some).collect()
}

fn windows(brief: &Brief) -> Vec<Option<DigitLayout>> {
    if !brief.has(Job::Ecdh) || brief.scheme == Scheme::X25519 {
        return vec![None];
    }
    let widths = (1..=6).filter(|&width| width == 1 || width < brief.group.bits());
    widths.map(|width| Some(DigitLayout::window(&brief.group, width))).collect()
}

/// The smallest first.
fn combs(brief: &Brief) -> Vec<DigitLayout> {
    let group = &brief.group;
    let sizes = comb_sizes(group.bits()).filter(|&(w, tables)| tables << (w - 1) <= MAX_POINTS);
    let sizes = sizes.filter(|&(w, tables)| group.bits().next_multiple_of(w * tables) < 32 * scalar_words(group));
    let mut combs: Vec<_> = sizes.map(|(width, tables)| DigitLayout::comb(group, width, tables)).collect();
    // On a large group no table can be expected to hold the identity.
    combs.retain(|comb| group.bits() >= 64 || comb.multiples(&group.order).iter().all(|k| k.bits() > 0));
    combs.sort_by_key(DigitLayout::points);
    combs
}

/// Choices that have the same code, and differ only in the comb.
struct Family<'c> {
    /// With the smallest comb.
    least: Choice<'c>,
    /// How many points get a comb's tables.
    tables: usize,
    /// The instructions of each choice, the fewest first.
    choices: Vec<(f64, Choice<'c>)>,
}

impl<'c> Family<'c> {
    fn new(brief: &Brief, without_comb: Choice<'c>, combs: &'c [DigitLayout]) -> Self {
        let least = Choice { comb: combs.first(), ..without_comb };
        let tables = usize::from(least.comb.is_some()) + usize::from(brief.has(Job::VerifyFixed));
        let others = combs.iter().skip(1).map(|comb| Choice { comb: Some(comb), ..least });
        let is_usual =
            |choice: &Choice| brief.request.max_flash.is_some() || tables * choice.table_bytes() <= USUAL_TABLE;
        let cost = |choice: Choice<'c>| (brief.jobs.iter().map(|&job| choice.instructions(brief, job)).sum(), choice);
        let mut choices: Vec<(f64, _)> = [least].into_iter().chain(others.filter(is_usual)).map(cost).collect();
        choices.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { least, tables, choices }
    }
}

fn report(brief: &Brief, choice: &Choice, footprint: Footprint) -> JobReport {
    let function = |&job: &Job| {
        Some(FunctionReport {
            method: choice.method(job)?,
            name: format!("{}{}", brief.request.prefix, job.functions(brief.scheme)[0]),
            is_constant_time: job.has_secret(),
            instructions: (choice.instructions(brief, job) / 100.0).round() as u64 * 100,
        })
    };
    JobReport { functions: brief.jobs.iter().filter_map(function).collect(), footprint }
}

/// The finished unit.
pub fn choose(brief: &Brief) -> Result<(TranslationUnit, JobReport), Error> {
    let (request, functions) = (brief.request, brief.functions());
    let budget = Budget { ram: request.max_ram, flash: request.max_flash };
    let codes = match (brief.group.prime(), budget.ram.or(budget.flash), request.target.backend()) {
        (None, ..) | (_, None, _) => &[FieldCode::Fast][..],
        (.., None) => &[FieldCode::Fast, FieldCode::Plain],
        _ => &[FieldCode::Fast, FieldCode::Compact, FieldCode::Plain],
    };
    let foundations: Vec<_> = codes.iter().map(|&code| Foundation::new(brief, code)).collect();
    let verifiers: Vec<_> = foundations.iter().map(|foundation| verifiers(brief, foundation)).collect();
    let (windows, combs) = (windows(brief), combs(brief));

    let mut families = Vec::new();
    for (foundation, verifiers) in foundations.iter().zip(&verifiers) {
        for (verifier, window) in verifiers.iter().flat_map(|v| windows.iter().map(move |w| (v.as_ref(), w.as_ref()))) {
            let choice = Choice { foundation, verifier, window, comb: None };
            let uses_comb = [Job::PublicKey, Job::Sign, Job::VerifyFixed].iter().any(|&job| brief.has(job))
                || verifier.is_some_and(Verifier::needs_comb);
            families.extend(uses_comb.then(|| Family::new(brief, choice, &combs)));
            // A ladder can make a public key too.
            families.extend((!uses_comb || brief.scheme == Scheme::X25519).then(|| Family::new(brief, choice, &[])));
        }
    }
    // Only a family that could still win is written out, to learn its size.
    families.sort_by(|a, b| a.choices[0].0.total_cmp(&b.choices[0].0));
    let (mut best, mut footprints) = (None::<(f64, Choice)>, Vec::new());
    for Family { least, tables, choices } in &families {
        let bar = best.map_or(f64::INFINITY, |(cost, _)| cost);
        if choices[0].0 >= bar {
            break;
        }
        let Footprint { stack, flash } = least.outline(brief)?.footprint(&functions);
        let footprint =
            |choice: &Choice| Footprint { stack, flash: flash + tables * (choice.table_bytes() - least.table_bytes()) };
        footprints.push(footprint(least));
        best = choices.iter().find(|(cost, choice)| *cost < bar && budget.holds(footprint(choice))).copied().or(best);
    }
    let Some((_, choice)) = best else {
        let ways = budget.least_raises(&footprints);
        return Err(Error::Limit(format!("the jobs do not fit the budget; the least that would do is {ways}")));
    };
    let mut unit = choice.outline(brief)?;
    choice.fill(&mut unit, brief);
    let report = report(brief, &choice, unit.footprint(&functions));
    Ok((unit, report))
}
