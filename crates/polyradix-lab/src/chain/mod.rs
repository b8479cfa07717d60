//! The cheapest recipe for one scalar over a caller's own point operations.
//!
//! For any one table the chain is optimal. The table is found by simulated annealing, so it is only as good as that.

mod emit;
mod recipe;
mod report;
mod table;
mod toolkit;

pub use emit::{Language, emit, steps};
pub use recipe::{Instruction, Recipe, RecipeOp};
pub use report::RecipeReport;
pub use toolkit::{PricedBase, Toolkit};

use crate::{Refusal, Stop};
use polyradix::{Scalar, internal};
use polyradix_engine::recode::Chain;
use polyradix_engine::recode::optimal::{MAX_DIGIT, Search, check_length};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};

/// The stored multiples, 1 among them.
type StoredMultiples = BTreeSet<u32>;

struct Problem<'a> {
    k: Vec<u64>,
    bits: u64,
    toolkit: &'a Toolkit,
    max_points: usize,
    stop: &'a Stop,
}

impl Problem<'_> {
    fn search(&self, bases: usize, digits: &StoredMultiples) -> Search {
        let bases: Vec<_> = self.toolkit.scales.iter().take(bases).map(|scale| scale.base).collect();
        Search::new(&bases, &digits.iter().map(|&d| (d, false)).collect::<Vec<_>>(), &self.toolkit.prices())
    }

    /// The best chain over the first `bases` bases, and its cost with the table.
    fn solve(&self, bases: usize, digits: &StoredMultiples) -> Option<(Chain, f64)> {
        self.stop.check().ok()?;
        let table = table::build(digits, self.toolkit).filter(|_| digits.len() - 1 <= self.max_points)?;
        let (chain, cost) = self.search(bases, digits).run(&self.k).ok()?;
        Some((chain, cost + table.cost))
    }

    /// Tables with digits up to `largest`, and their costs, from a walk that starts at the best of the usual ones.
    fn anneal(&self, bases: usize, largest: u32, seed: u64) -> HashMap<StoredMultiples, f64> {
        let (mut rng, mut seen) = (fastrand::Rng::with_seed(seed), HashMap::new());
        let mut cost_of = |digits: &StoredMultiples| {
            *seen
                .entry(digits.clone())
                .or_insert_with(|| self.solve(bases, digits).map_or(f64::INFINITY, |(_, cost)| cost))
        };
        let odd =
            (1..=largest.min(31)).step_by(2).map(|max| (1..=max).step_by(2).chain((max > 1).then_some(2)).collect());
        let coprime =
            [5, 7, 11, 13, 17].map(|max| crate::candidates::coprime_digits(&[2, 4], max).into_iter().collect());
        let usual = odd.chain(coprime).map(|digits: StoredMultiples| (cost_of(&digits), digits));
        let (mut cost, mut current) = usual.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are some");

        // About the same time for any length of scalar.
        let steps = (1_000_000_000 / self.search(bases, &[1, largest].into()).size(self.bits)).min(6000);
        for step in 0..steps {
            let mut next = current.clone();
            let kind = rng.u8(..3);
            if kind != 0 && next.len() > 1 {
                next.remove(rng.choice(current.range(2..).collect::<Vec<_>>()).expect("there is one"));
            }
            if kind != 1 {
                let [x, y] = [(); 2].map(|()| i64::from(*rng.choice(&next).expect("1 is there")));
                let digit = ((x << rng.u32(..6)) + y * rng.i64(-1..=1)).unsigned_abs();
                next.extend(Some(digit as u32).filter(|digit| (1..=largest).contains(digit)));
            }
            let (next_cost, temperature) =
                (cost_of(&next), self.toolkit.add * 0.4 * (1.0 - step as f64 / steps as f64));
            if next_cost <= cost - temperature * rng.f64().ln() && next_cost.is_finite() {
                (cost, current) = (next_cost, next);
            }
        }
        seen
    }
}

/// The cheapest recipe found for k, with at most `max_points` stored points beside P and the running sum.
pub fn search(k: &Scalar, toolkit: &Toolkit, max_points: usize, stop: &Stop) -> Result<Recipe, Refusal> {
    let k = internal::integer(k);
    check_length(k.bits())?;
    let problem = Problem { k: k.magnitude().to_u64_digits(), bits: k.bits(), toolkit, max_points, stop };
    // Base 2 alone is quick enough for large digits, which suit scalars with patterns in their bits.
    let walks = [(1, MAX_DIGIT, 1), (1, 127, 2), (toolkit.scales.len().min(2), 31, 3), (1, 63, 4)];
    let best_of = |(bases, largest, seed)| {
        let mut tables: Vec<_> = problem.anneal(bases, largest, seed).into_iter().collect();
        tables.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        tables.into_iter().take(3).map(|(digits, _)| digits)
    };
    let finalists: Vec<StoredMultiples> = walks.into_par_iter().with_max_len(1).flat_map_iter(best_of).collect();

    // Each finalist gets as many of the bases as a search can hold.
    let finish = |digits: &StoredMultiples| {
        let (chain, _) = (1..=toolkit.scales.len()).rev().find_map(|bases| problem.solve(bases, digits))?;
        Some(Recipe::new(k, &table::build(digits, toolkit)?.steps, &chain, toolkit))
    };
    let recipes = finalists.iter().chain([&[1].into()]).filter_map(finish).collect::<Vec<_>>();
    stop.check()?;
    Ok(recipes
        .into_iter()
        .min_by(|a, b| a.cost.total_cmp(&b.cost).then(a.points.cmp(&b.points)))
        .expect("no table always works"))
}

#[test]
fn a_search_ends_on_request() {
    let toolkit = Toolkit {
        scales: vec![PricedBase { base: polyradix_engine::recode::Base::Two, price: 1.0 }],
        add: 1.0,
        double_add: None,
    };
    let stop = Stop::default();
    assert_eq!(search(&5.into(), &toolkit, 0, &stop).unwrap().cost, 3.0);
    stop.request();
    assert!(search(&5.into(), &toolkit, 0, &stop).is_err());
}
