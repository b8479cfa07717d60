//! The cheapest methods for a platform.
//!
//! Every candidate is costed on a few scalars, and the promising ones on more and more. All see the same scalars, so
//! a few are enough to tell most of them apart.

use crate::cost::{Cost, Platform};
use crate::{Progress, Refusal, Stop, scalars};
use polyradix_engine::method::Method;
use polyradix_engine::method::joined;
use polyradix_engine::model::Formulas;
use polyradix_engine::recode::Base;
use polyradix_engine::recode::optimal::check_length;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What to search for.
pub struct Query<'a> {
    /// One for each model to try, all with the same length of scalar.
    pub platforms: Vec<Platform<'a>>,
    /// Whether the slow searches are admitted.
    pub fixed_scalar: bool,
    /// The most stored points; by default 1,024.
    pub max_points: Option<usize>,
    /// The most bytes in them.
    pub max_bytes: Option<usize>,
    /// How many of the cheapest to rank; by default 20, or 5 for a fixed scalar.
    pub top: Option<usize>,
    /// Whether the cheapest method for each size is wanted too.
    pub frontier: bool,
    /// Scalars for the final figures; by default 500, or 200 for a fixed scalar.
    pub samples: Option<usize>,
    /// Their seed.
    pub seed: u64,
}

/// A plan's result.
pub struct Plan {
    /// The cheapest methods, cheapest first.
    pub ranking: Vec<Cost>,
    /// Those that no method with as few bytes beats, smallest first, if they were asked for.
    pub frontier: Vec<Cost>,
}

/// 1, these even numbers, and the numbers from 5 to `max` that are prime to 6.
pub(crate) fn coprime_digits(even: &[u32], max: u32) -> Vec<u32> {
    [&[1], even].concat().into_iter().chain((5..=max).filter(|n| n % 2 != 0 && n % 3 != 0)).collect()
}

/// Each SPEC with each way to keep its table.
fn with_tables(specs: impl IntoIterator<Item = String>, tables: &[&str]) -> Vec<String> {
    specs.into_iter().flat_map(|spec| tables.iter().map(move |table| format!("{spec},table={table}"))).collect()
}

fn candidates(platform: &Platform, fixed_scalar: bool) -> Vec<String> {
    let (bits, own_bases) = (platform.bits, platform.model.bases());
    let bases: Vec<_> = (2..=own_bases.len()).map(|n| joined(own_bases[..n].iter().map(|base| base.value()))).collect();
    let tables: &[_] = if platform.fixed_point { &["affine"] } else { &["affine", "extended", "projective"] };
    let largest = if platform.fixed_point { 1023 } else { 31.max(bits / 8) };
    let windows =
        || (3..=largest).step_by(2).filter(|&m: &u32| m <= 19 || (m + 1).is_multiple_of(1 << (m.ilog2() - 1)));

    let mut specs = vec!["binary".into(), "naf".into()];
    let window = |m: u32| {
        if (m + 1).is_power_of_two() { format!("wnaf:w={}", m.ilog2() + 2) } else { format!("frac-wnaf:m={m}") }
    };
    specs.extend(with_tables(windows().map(window), tables));
    for bases in &bases {
        specs.extend([format!("mbnaf:bases={bases}"), format!("mbns:bases={bases},select=min2")]);
        specs.extend(with_tables(windows().map(|m| format!("mbnaf:bases={bases},m={m}")), tables));
    }
    if platform.fixed_point {
        let name = if platform.equation.koblitz().is_some() { "tau-comb" } else { "comb" };
        specs.extend((1..=10).flat_map(|w| [1, 2, 3, 4, 8].map(|tables| format!("{name}:w={w},tables={tables}"))));
    }
    if platform.equation.koblitz().is_some() {
        specs.extend((2..=12).flat_map(|w| ["horner", "buckets"].map(|order| format!("wtnaf:w={w},order={order}"))));
    }
    if own_bases.contains(&Base::Three) {
        for (max, percent) in [1, 5, 7, 13, 19].into_iter().flat_map(|max| [55, 75, 95].map(|percent| (max, percent))) {
            let spec = format!("db-chain:digits={},a0={}", joined(coprime_digits(&[], max)), bits * percent / 100);
            specs.extend(with_tables([spec], if max == 1 { &["affine"] } else { &["affine", "projective"] }));
        }
        let tmaxes = [2, 3, 5, 7, 10, 14, 18, 22, 28, 34, 38].into_iter().filter(|&tmax| 2 * tmax < bits);
        specs.extend(tmaxes.map(|tmax| format!("yao:tmax={tmax}{}", if fixed_scalar { ",beam=256" } else { "" })));
    }
    if fixed_scalar {
        let odd = [1, 3, 5, 7, 11, 13, 15].map(|max| (1..=max).step_by(2).collect());
        let coprime = [(&[2][..], 5), (&[2], 7), (&[2, 4], 11), (&[2, 4], 13), (&[2, 4], 17), (&[2, 4], 23)];
        let w = platform.weights;
        for digits in odd.into_iter().chain(coprime.map(|(even, max)| coprime_digits(even, max))) {
            let tables =
                if digits.len() == 1 || platform.fixed_point { &["affine"][..] } else { &["affine", "projective"] };
            let options = format!("digits={},sqr={},add={},param={}", joined(digits), w.sqr, w.add, w.param);
            // Base 7 multiplies the time of the search by twenty, and seldom enters a chain.
            specs.extend(with_tables(
                bases.iter().take(2).map(|bases| format!("optimal:bases={bases},{options}")),
                tables,
            ));
        }
    }
    specs
}

struct Entrant<'a> {
    platform: &'a Platform<'a>,
    method: Method,
    cost: Cost,
}

/// The indices of those that no smaller one beats by more than `slack`, smallest first.
fn frontier(entrants: &[Entrant], slack: f64) -> Vec<usize> {
    let mut order: Vec<_> = (0..entrants.len()).collect();
    order.sort_by_key(|&i| entrants[i].cost.bytes);
    let mut least = f64::INFINITY;
    order.retain(|&i| {
        let mean = entrants[i].cost.mean;
        let kept = mean < least * (1.0 + slack);
        least = least.min(mean);
        kept
    });
    order
}

/// Ranks the methods within the limits.
pub fn plan(query: &Query, progress: Progress, stop: &Stop) -> Result<Plan, Refusal> {
    let bits = query.platforms[0].bits;
    check_length(bits.into())?;
    let top = query.top.unwrap_or(if query.fixed_scalar { 5 } else { 20 });
    let all = scalars(bits, query.samples.unwrap_or(if query.fixed_scalar { 200 } else { 500 }), query.seed);

    let mut field = Vec::new();
    for platform in &query.platforms {
        let methods = candidates(platform, query.fixed_scalar)
            .into_iter()
            .map(|spec| spec.parse::<Method>().expect("it is valid"));
        let fits = |method: &Method| {
            let (points, bytes) = platform.storage(method);
            points <= query.max_points.unwrap_or(1024) && query.max_bytes.is_none_or(|max| bytes <= max)
        };
        for method in methods.filter(fits) {
            let with = |&formulas: &Formulas| (platform, Method { formulas: Some(formulas), ..method.clone() });
            field.extend(platform.model.variants().iter().map(with));
        }
    }

    // Each round: its scalars, how many of the cheapest go on, and how far from the frontier the others may be.
    let rounds =
        [(if query.fixed_scalar { 2 } else { 6 }, 4 * top, 0.004), (24, top + top / 2, 0.0), (all.len(), top, 0.0)];
    let mut entrants = Vec::new();
    for (round, (samples, keep, slack)) in rounds.into_iter().enumerate() {
        let done = AtomicUsize::new(0);
        // A candidate whose search would pass a limit drops out.
        let enter = |(platform, method): &(&'_ Platform, Method)| {
            progress(1000 * round + 1000 * done.fetch_add(1, Relaxed) / field.len(), 1000 * rounds.len());
            stop.check().and_then(|()| platform.cost(method, &all[..samples.min(all.len())], stop)).ok()
        };
        let costs: Vec<_> = field.par_iter().with_max_len(1).map(enter).collect();
        stop.check()?;
        entrants = field
            .into_iter()
            .zip(costs)
            .filter_map(|((platform, method), cost)| Some(Entrant { platform, method, cost: cost? }))
            .collect();
        entrants.sort_by(|a, b| a.cost.mean.total_cmp(&b.cost.mean).then(a.cost.bytes.cmp(&b.cost.bytes)));
        // Sets of formulas that differ only in what a method never runs give the same figures.
        entrants.dedup_by(|a, b| {
            a.cost.mean == b.cost.mean && a.cost.model == b.cost.model && a.method.algorithm == b.method.algorithm
        });
        let near = if query.frontier { frontier(&entrants, slack) } else { Vec::new() };
        let goes_on = entrants.iter().enumerate().filter(|(i, _)| *i < keep || near.contains(i));
        field = goes_on.map(|(_, entrant)| (entrant.platform, entrant.method.clone())).collect();
    }
    let frontier = frontier(&entrants, 0.0).into_iter().map(|i| entrants[i].cost.clone()).collect();
    Ok(Plan { ranking: entrants.into_iter().take(top).map(|entrant| entrant.cost).collect(), frontier })
}

impl Plan {
    /// Cost against memory, as SVG.
    pub fn plot(&self) -> String {
        let points = |costs: &[Cost]| costs.iter().map(|cost| (cost.bytes as f64, cost.mean)).collect();
        let series = vec![("cheapest within this memory".into(), points(&self.frontier))];
        let axes = ["bytes of stored points".into(), "mean cost in M".into()];
        crate::plot::Plot { title: "Cost against memory".into(), axes, series }.svg()
    }
}
