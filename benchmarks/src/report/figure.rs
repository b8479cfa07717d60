//! A row of the CSV file. docs/performance.md explains its columns.

use crate::harness::Timing;
use serde::{Deserialize, Serialize};

/// The fields up to `figure` name a row, so no two rows of a file may agree in them all.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Figure {
    pub machine: String,
    pub section: String,
    pub curve: String,
    pub job: String,
    pub kernels: String,
    pub figure: String,
    pub unit: String,
    pub min: Option<f64>,
    pub median: Option<f64>,
    pub peer: String,
    pub peer_call: String,
    pub peer_min: Option<f64>,
    pub peer_median: Option<f64>,
    pub ratio_min: Option<f64>,
    pub ratio_median: Option<f64>,
}

/// Five digits are more than any clock here repeats.
fn rounded(value: f64) -> Option<f64> {
    format!("{value:.4e}").parse().ok()
}

impl Figure {
    /// This time of ours as a race.
    pub fn against(self, peer: &str, time: Timing) -> Self {
        Self {
            peer: peer.into(),
            peer_min: rounded(time.min),
            peer_median: rounded(time.median),
            ratio_min: self.min.and_then(|ours| rounded(time.min / ours)),
            ratio_median: self.median.and_then(|ours| rounded(time.median / ours)),
            ..self
        }
    }

    pub fn with_peer_call(self, is_constant_time: bool) -> Self {
        Self { peer_call: if is_constant_time { "constant-time" } else { "variable-time" }.into(), ..self }
    }

    pub fn with_median(self, median: f64) -> Self {
        Self { median: rounded(median), ..self }
    }
}

/// One job on one curve with one set of kernels. Its figures are measured together, and replaced together.
pub struct Case {
    curve: String,
    job: String,
    kernels: String,
}

impl Case {
    /// On the kernels that the library takes when the benchmark does not choose.
    pub fn new(curve: &str, job: &str) -> Self {
        let kernels = std::env::var("POLYRADIX_BACKEND").ok().filter(|name| !name.is_empty());
        Self { curve: curve.into(), job: job.into(), kernels: kernels.unwrap_or("native".into()) }
    }

    pub fn on(self, kernels: &str) -> Self {
        Self { kernels: kernels.into(), ..self }
    }

    /// A figure with no number of ours yet.
    pub fn blank(&self, figure: &str, unit: &str) -> Figure {
        Figure {
            curve: self.curve.clone(),
            job: self.job.clone(),
            kernels: self.kernels.clone(),
            figure: figure.into(),
            unit: unit.into(),
            ..Figure::default()
        }
    }

    /// A figure that has one value, which goes in the column `min`.
    pub fn value(&self, figure: &str, unit: &str, value: f64) -> Figure {
        Figure { min: rounded(value), ..self.blank(figure, unit) }
    }

    pub fn time(&self, figure: &str, time: Timing) -> Figure {
        self.value(figure, "µs", time.min).with_median(time.median)
    }

    /// Our time beside that of the first peer. Each further one has a figure of its own.
    pub fn race(&self, figure: &str, ours: Timing, peers: &[(&str, Timing)]) -> Vec<Figure> {
        let own = peers.iter().take(1).fold(self.time(figure, ours), |own, &(peer, time)| own.against(peer, time));
        let others = peers
            .iter()
            .skip(1)
            .map(|&(peer, time)| self.blank(&format!("other peer: {peer}"), "µs").against(peer, time));
        [own].into_iter().chain(others).collect()
    }

    /// One of our times divided by another.
    pub fn quotient(&self, figure: &str, dividend: Timing, divisor: Timing) -> Figure {
        self.value(figure, "ratio", dividend.min / divisor.min).with_median(dividend.median / divisor.median)
    }

    pub fn by_threads(&self, one: Timing, two: Timing) -> Vec<Figure> {
        vec![
            self.time("one thread", one),
            self.time("two threads", two),
            self.quotient("gain of a second thread", one, two),
        ]
    }
}
