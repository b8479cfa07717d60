//! The papers' tables and figures, recomputed. Each row says how: see [`Provenance`].
//!
//! `published.csv` holds what the five papers print, and nothing that was computed here.

mod double_base;
mod multibase;
mod on_the_fly;
mod operations;
pub mod records;
pub mod report;
mod tau_comb;
mod yao;

use crate::cost::Platform;
use crate::plot::Plot;
use crate::{Progress, Weights, rounded};
use polyradix_engine::method::{Algorithm, Method};
use polyradix_engine::recode::Chain;
use polyradix_methods::registry::counted::typical;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

pub struct Paper {
    /// As `reproduce` spells it.
    pub name: &'static str,
    pub title: &'static str,
}

pub const PAPERS: [Paper; 5] = [
    Paper { name: "frac-wmbnaf", title: "Longa and Gebotys: fractional-window multibase NAF" },
    Paper { name: "double-base-chains", title: "Bernstein, Birkner, Lange and Peters: double-base chains" },
    Paper { name: "on-the-fly-mbns", title: "Chabrier and Tisserand: on-the-fly multi-base recoding" },
    Paper { name: "yao-double-base", title: "Méloni and Hasan: Yao's algorithm with double bases" },
    Paper { name: "tau-comb", title: "Hanser and Wagner: the τ-comb" },
];

/// A published figure beside ours.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct FigureRow {
    pub paper: String,
    pub table: String,
    pub bits: Option<u32>,
    pub shape: String,
    pub method: String,
    pub parameters: String,
    pub unit: String,
    /// As the paper prints it.
    pub published: String,
    #[serde(default)]
    pub reproduced: f64,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub kind: Provenance,
    /// What the production evaluator and formulas take, wherever the figure is a cost that they can run.
    #[serde(default)]
    pub executed: Option<f64>,
}

/// How a figure is reproduced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Provenance {
    /// By the evaluator and formulas that `mul` runs, on the counting field.
    #[default]
    #[serde(rename = "executed")]
    Executed,
    /// From our recodings, at the paper's prices and by its counting rules.
    #[serde(rename = "counted")]
    Counted,
    /// By a formula of the paper's.
    #[serde(rename = "closed formula")]
    ClosedFormula,
    /// By the clock.
    #[serde(rename = "timing")]
    Timing,
}

impl Provenance {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Executed, "executed"),
        (Self::Counted, "counted"),
        (Self::ClosedFormula, "closed formula"),
        (Self::Timing, "timing"),
    ];
}

impl FigureRow {
    /// How far ours is above the published figure, in percent.
    pub fn deviation(&self) -> f64 {
        100.0 * (self.reproduced / self.published.parse::<f64>().expect("a published figure is a number") - 1.0)
    }

    /// Whether ours is within 0.75% of a cost, or 1.5% of a number of terms. Times from two machines are not compared.
    pub fn agrees(&self) -> bool {
        self.kind != Provenance::Timing && self.deviation().abs() <= if self.unit == "terms" { 1.5 } else { 0.75 }
    }

    fn length(&self) -> u32 {
        self.bits.expect("this table gives a length")
    }

    fn parameter(&self, key: &str) -> Option<&str> {
        self.parameters.split(';').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    }

    fn number(&self, key: &str) -> u32 {
        self.parameter(key).and_then(|text| text.parse().ok()).expect("this table gives that parameter")
    }
}

/// What is filled into a row.
struct Figure {
    kind: Provenance,
    value: f64,
    note: String,
    executed: Option<f64>,
}

impl Provenance {
    fn of(self, value: f64, note: impl Into<String>) -> Figure {
        Figure { kind: self, value, note: note.into(), executed: (self == Self::Executed).then_some(value) }
    }
}

impl Figure {
    fn beside(self, executed: f64) -> Self {
        Self { executed: Some(executed), ..self }
    }
}

/// M + 0.8·S, from a count as the papers write it, such as `3M+5S`.
fn price(count: &str) -> f64 {
    let part = |text: &str| {
        text[..text.len() - 1].parse::<f64>().expect("it is a count") * if text.ends_with('S') { 0.8 } else { 1.0 }
    };
    count.split('+').map(part).sum()
}

fn method(spec: &str) -> Method {
    spec.parse().expect("the papers' methods are valid")
}

/// The recoder of a SPEC that gives chains.
fn chains(spec: &str) -> impl Fn(&[u64]) -> Chain + use<> {
    let algorithm = method(spec).algorithm;
    move |k| match &algorithm {
        Algorithm::Horner(horner) => horner.recoder.chain(k).expect("the papers' bounds reach their scalars"),
        Algorithm::Mbns(mbns) => mbns.chain(k),
        _ => unreachable!("this method gives chains"),
    }
}

/// The scalars of one run, and the means already taken over them.
pub struct Experiment {
    samples: usize,
    seed: u64,
    means: Mutex<HashMap<String, Arc<OnceLock<Vec<f64>>>>>,
}

/// The mean costs in M of a method's table and main loop, and the points that it stores.
struct Execution {
    table: f64,
    main: f64,
    points: usize,
}

impl Experiment {
    /// With `samples` scalars for each figure, and a fixed share of that for the slow ones.
    pub fn new(samples: usize, seed: u64) -> Self {
        Self { samples, seed, means: Mutex::default() }
    }

    /// The means of what `measure` gives for one in `share` of the scalars, taken once for each `key`.
    fn means<const N: usize>(
        &self,
        key: &str,
        bits: u32,
        share: usize,
        measure: impl Fn(&[u64]) -> [f64; N],
    ) -> [f64; N] {
        self.once(key, bits, share, |scalars| {
            let values: Vec<_> = scalars.iter().map(|k| measure(k)).collect();
            std::array::from_fn(|i| values.iter().map(|value| value[i]).sum::<f64>() / values.len() as f64)
        })
    }

    /// The same for a `measure` of all those scalars.
    fn once<const N: usize>(
        &self,
        key: &str,
        bits: u32,
        share: usize,
        measure: impl Fn(&[Vec<u64>]) -> [f64; N],
    ) -> [f64; N] {
        let cell =
            self.means.lock().expect("no holder panics").entry(format!("{key} {bits} {share}")).or_default().clone();
        let means = cell.get_or_init(|| measure(&crate::scalars(bits, self.samples.div_ceil(share), self.seed)).into());
        std::array::from_fn(|i| means[i])
    }

    /// What `cost` gives at the papers' weights with a free inversion.
    fn execute(&self, shape: &str, bits: u32, spec: &str, share: usize) -> Execution {
        let [table, main, points] = self.once(&format!("run {spec} {shape}"), bits, share, |scalars| {
            let (model, auto, weights) =
                (operations::model(shape), &method(spec), Weights { inv: 0.0, ..Weights::PAPERS });
            let equation = &typical(model, bits);
            let platform = Platform {
                equation,
                model,
                bits,
                weights,
                fixed_point: false,
                extras: Default::default(),
                auto,
                toolkit: None,
            };
            let cost = platform.cost(auto, scalars, &Default::default()).expect("the papers' methods run");
            [cost.table.cost.mean, cost.main.cost.mean, cost.points as f64]
        });
        Execution { table, main, points: points as usize }
    }

    /// The same, with the table and the main loop together.
    fn total(&self, shape: &str, bits: u32, spec: &str, share: usize) -> f64 {
        let Execution { table, main, .. } = self.execute(shape, bits, spec, share);
        table + main
    }

    pub fn reproduce(&self, rows: &mut [FigureRow], progress: Progress) {
        let (done, total) = (AtomicUsize::new(0), rows.len());
        rows.par_iter_mut().with_max_len(4).for_each(|row| {
            let Figure { kind, value, note, executed } = match row.paper.as_str() {
                _ if row.bits.is_none() => operations::figure(row),
                "frac-wmbnaf" => multibase::figure(self, row),
                "double-base-chains" => double_base::figure(self, row),
                "on-the-fly-mbns" => on_the_fly::figure(self, row),
                "yao-double-base" => yao::figure(self, row),
                _ => tau_comb::figure(row),
            };
            (row.reproduced, row.note, row.kind, row.executed) = (rounded(value), note, kind, executed.map(rounded));
            progress(done.fetch_add(1, Relaxed) + 1, total);
        });
    }

    pub fn plots(&self, paper: &str, progress: Progress) -> Vec<Plot> {
        match paper {
            "double-base-chains" => double_base::plots(self, progress),
            "on-the-fly-mbns" => on_the_fly::plots(self),
            _ => Vec::new(),
        }
    }
}

/// Every published figure, not yet reproduced: the tables of results, then those of operation costs, which have no
/// length.
pub fn published() -> Vec<FigureRow> {
    let results = csv::Reader::from_reader(&include_bytes!("published.csv")[..]).into_deserialize();
    results.map(|row| row.expect("the file is well formed")).chain(operations::rows()).collect()
}
