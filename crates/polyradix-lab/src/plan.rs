//! The cheapest methods for a platform.
//!
//! Every candidate is costed on a few scalars, and the promising ones on more and more. All see the same scalars, so
//! a few are enough to tell most of them apart.

use crate::candidates::{candidates, regular_candidates};
use crate::cost::{Cost, Platform};
use crate::plot::{Plot, Series};
use crate::storage::Storage;
use crate::{Progress, Refusal, Stop, scalars};
use polyradix_engine::formulas::Formulas;
use polyradix_engine::method::Method;
use polyradix_engine::recode::optimal::check_length;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Query<'a> {
    /// One for each model to try, all with the same length of scalar.
    pub platforms: Vec<Platform<'a>>,
    /// Whether the slow searches are admitted.
    pub fixed_scalar: bool,
    /// Whether only the regular methods are.
    pub secret: bool,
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

pub struct Ranking {
    /// The cheapest methods, cheapest first. With a user's formulas, the best with them and the best without are both
    /// there.
    pub ranking: Vec<Cost>,
    /// Those that no method with as few bytes beats, smallest first, if they were asked for.
    pub frontier: Vec<Cost>,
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

/// The indices of the `count` cheapest with a user's formulas, and of as many without.
fn rivals(entrants: &[Entrant], count: usize) -> Vec<usize> {
    let side =
        |is_own: bool| (0..entrants.len()).filter(move |&i| entrants[i].cost.formula.is_some() == is_own).take(count);
    side(true).chain(side(false)).collect()
}

/// Ranks the methods within the limits.
pub fn plan(query: &Query, progress: Progress, stop: &Stop) -> Result<Ranking, Refusal> {
    let bits = query.platforms[0].bits;
    check_length(bits.into())?;
    let top = query.top.unwrap_or(if query.fixed_scalar { 5 } else { 20 });
    let all = scalars(bits, query.samples.unwrap_or(if query.fixed_scalar { 200 } else { 500 }), query.seed);

    let mut field = Vec::new();
    for platform in &query.platforms {
        let specs = if query.secret { regular_candidates(platform) } else { candidates(platform, query.fixed_scalar) };
        let methods = specs.into_iter().map(|spec| spec.parse::<Method>().expect("it is valid"));
        let fits = |method: &Method| {
            let Storage { points, bytes } = platform.storage(method);
            points <= query.max_points.unwrap_or(1024) && query.max_bytes.is_none_or(|max| bytes <= max)
        };
        for method in methods.filter(fits) {
            let with = |&formulas: &Formulas| (platform, Method { formulas: Some(formulas), ..method.clone() });
            match platform.toolkit {
                Some(_) => field.push((platform, method)),
                None => field.extend(platform.model.variants().iter().map(with)),
            }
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
        let rivals = rivals(&entrants, keep.div_ceil(top));
        let goes_on = entrants.iter().enumerate().filter(|(i, _)| *i < keep || near.contains(i) || rivals.contains(i));
        field = goes_on.map(|(_, entrant)| (entrant.platform, entrant.method.clone())).collect();
    }
    if entrants.is_empty() {
        return Err(Refusal::Limit("no method fits the limit; a regular one stores at least one point".into()));
    }
    let frontier = frontier(&entrants, 0.0).into_iter().map(|i| entrants[i].cost.clone()).collect();
    let rivals = rivals(&entrants, 1);
    let ranked = entrants.into_iter().enumerate().filter(|(i, _)| *i < top || rivals.contains(i));
    Ok(Ranking { ranking: ranked.map(|(_, entrant)| entrant.cost).collect(), frontier })
}

impl Ranking {
    /// Cost against memory, as SVG.
    pub fn plot(&self) -> String {
        let points = self.frontier.iter().map(|cost| (cost.bytes as f64, cost.mean)).collect();
        let plot = Plot {
            title: "Cost against memory".into(),
            x_label: "bytes of stored points".into(),
            y_label: "mean cost in M".into(),
            series: vec![Series { name: "cheapest within this memory".into(), points }],
        };
        plot.svg()
    }
}
