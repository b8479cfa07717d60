//! Our searches beside the papers' best figures.

use super::operations::{LONGA_GEBOTYS, MELONI};
use super::{Execution, Experiment, FigureRow, method, multibase, published, yao};
use crate::candidates::coprime_digits;
use crate::{Progress, rounded};
use polyradix_engine::recode::Base;
use polyradix_engine::recode::optimal::Search;
use rayon::prelude::*;
use serde::Serialize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// One record, in M with the table included.
#[derive(Clone, Debug, Serialize)]
pub struct PaperRecord {
    /// The paper that held it.
    pub paper: String,
    /// The length of a scalar.
    pub bits: u32,
    pub shape: String,
    /// The SPEC of our search.
    pub method: String,
    /// The paper's best figure.
    pub published: f64,
    /// Ours, at that paper's prices and by its counting rules.
    pub at_its_prices: f64,
    /// Ours, counted on the production formulas with `formulas=fewest`.
    pub faster_formulas: f64,
    /// That for each bit.
    pub per_bit: f64,
    /// The points that it stores.
    pub points: usize,
}

/// A record that is later than the five papers, at 256 bits with small curve parameters.
struct LaterRecord {
    paper: &'static str,
    shape: &'static str,
    per_bit: f64,
    /// Our search.
    spec: &'static str,
}

const LATER: [LaterRecord; 2] = [
    LaterRecord {
        paper: "Bernstein, Chuengsatiansup, Kohel and Lange, 2015",
        shape: "TwistedHessian",
        per_bit: 8.77,
        spec: "optimal:bases=2+3,digits=1+2+4+5+7+11+13,table=projective",
    },
    LaterRecord {
        paper: "Bernstein, Chuengsatiansup and Lange, 2017",
        shape: "ExtEdwards",
        per_bit: 7.47,
        spec: "optimal:bases=2+3+5,digits=1+2+4+5+7+11+13+17+19,table=projective",
    },
];

impl PaperRecord {
    /// With the production formulas, which stand for the paper's prices too if `at_its_prices` is `None`.
    fn new(
        experiment: &Experiment,
        (paper, published): (&str, f64),
        (shape, bits): (&str, u32),
        (spec, share): (&str, usize),
        at_its_prices: Option<f64>,
    ) -> Self {
        let Execution { table, main, points } =
            experiment.execute(shape, bits, &format!("{spec},formulas=fewest"), share);
        Self {
            paper: paper.into(),
            bits,
            shape: shape.into(),
            method: method(spec).to_string(),
            published: rounded(published),
            at_its_prices: rounded(at_its_prices.unwrap_or(table + main)),
            faster_formulas: rounded(table + main),
            per_bit: rounded((table + main) / f64::from(bits)),
            points,
        }
    }
}

#[derive(Clone, Copy)]
struct Contest {
    shape: &'static str,
    /// The largest digit of an optimal chain at 160 bits, or `None` for a beam search at 256.
    max: Option<u32>,
}

/// The slower a search, the smaller its share of the scalars.
fn share(shape: &str, max: Option<u32>) -> usize {
    match (shape, max) {
        (_, None) => 10,
        ("Jacobian-3", _) => 4,
        _ => 1,
    }
}

fn least<'r>(rows: impl Iterator<Item = &'r FigureRow>) -> (&'r FigureRow, f64) {
    let figures = rows.map(|row| (row, row.published.parse::<f64>().expect("a published figure is a number")));
    figures.min_by(|a, b| a.1.total_cmp(&b.1)).expect("the paper has this shape")
}

/// The SPEC and the cost of the optimal chain at the prices of Longa and Gebotys, without an inversion.
fn optimal(experiment: &Experiment, shape: &str, max: u32) -> (String, f64) {
    let jacobian = shape == "Jacobian-3";
    let (digits, table) = if jacobian || max == 1 {
        (multibase::table_digits(max, false), multibase::table_cost(shape, max, false))
    } else {
        // 2P, 4P and 5P, and then one general addition each.
        let digits = coprime_digits(&[2, 4], max);
        let [first, second, third, further] = LONGA_GEBOTYS.prices(shape, ["mDBL", "DBL", "mADD", "ADD"]);
        (digits.iter().map(|&d| (d, d == 1)).collect(), first + second + third + further * (digits.len() - 4) as f64)
    };
    let list = polyradix_engine::method::joined(digits.iter().map(|&(d, _)| d).filter(|&d| !(jacobian && d == 2)));
    let (bases, names) = if jacobian { (&Base::ALL[..3], "2+3+5") } else { (&Base::ALL[..2], "2+3") };
    let spec = format!("optimal:bases={names},digits={list}{}", if max == 1 { "" } else { ",table=projective" });
    let search = Search::new(bases, &digits, &multibase::prices(shape));
    let [main] = experiment
        .means(&format!("{spec} {shape}"), 160, share(shape, Some(max)), |k| [search.run(k).expect("160 bits fit").1]);
    (spec, main + table)
}

fn record(experiment: &Experiment, rows: &[FigureRow], Contest { shape, max }: Contest) -> PaperRecord {
    let of_shape = rows.iter().filter(|row| row.shape == shape && row.unit == "M");
    let ((row, published), (spec, cost)) = match max {
        Some(max) => {
            let totals = of_shape.filter(|row| row.table == "6" && row.parameter("figure") == Some("total"));
            (least(totals.filter(|row| (row.number("m") == 1) == (max == 1))), optimal(experiment, shape, max))
        }
        None => {
            let best = least(of_shape.filter(|row| row.table == "VI" && row.bits == Some(256)));
            let spec = format!("yao:tmax={},beam=256,store=doubles", best.0.number("tmax"));
            let cost = yao::cost(experiment, shape, 256, &spec, share(shape, max));
            (best, (spec, cost))
        }
    };
    PaperRecord::new(experiment, (&row.paper, published), (shape, row.length()), (&spec, share(shape, max)), Some(cost))
}

pub fn records(experiment: &Experiment, progress: Progress) -> Vec<PaperRecord> {
    let chains =
        [("Jacobian-3", 1), ("Jacobian-3", 11), ("InvEdwards", 1), ("InvEdwards", 17), ("Edwards", 1), ("Edwards", 17)];
    let contests: Vec<Contest> = chains
        .map(|(shape, max)| Contest { shape, max: Some(max) })
        .into_iter()
        .chain(MELONI.shapes().map(|shape| Contest { shape, max: None }))
        .collect();
    let (rows, done) = (published(), AtomicUsize::new(0));
    let total = contests.len() + LATER.len();
    let run = |i: usize| {
        let later = || {
            let LaterRecord { paper, shape, per_bit, spec } = LATER[i - contests.len()];
            PaperRecord::new(experiment, (paper, 256.0 * per_bit), (shape, 256), (spec, 20), None)
        };
        let record = contests.get(i).map_or_else(later, |&contest| record(experiment, &rows, contest));
        progress(done.fetch_add(1, Relaxed) + 1, total);
        record
    };
    (0..total).into_par_iter().with_max_len(1).map(run).collect()
}
