//! Timing in short interleaved rounds.

use crate::inputs::COUNT;
use std::fmt;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 128;
const PER_ROUND: usize = 16;

/// Something to time on input number `i`.
pub type Work<'a> = Box<dyn FnMut(usize) + 'a>;

pub fn work<'a, R>(mut call: impl FnMut(usize) -> R + 'a) -> Work<'a> {
    Box::new(move |i| drop(black_box(call(i))))
}

/// Microseconds an item.
#[derive(Clone, Copy)]
pub struct Timing {
    pub min: f64,
    pub median: f64,
}

impl fmt::Display for Timing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = [1.0, 10.0, 100.0].into_iter().filter(|&limit| self.min < limit).count();
        write!(out, "{:.decimals$} ({:.decimals$})", self.min, self.median)
    }
}

impl Timing {
    pub fn of(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        Self { min: times[0], median: times[times.len() / 2] }
    }

    /// How many times faster this is than `other`.
    pub fn against(self, other: Self) -> String {
        format!("{:.2} ({:.2})", other.min / self.min, other.median / self.median)
    }
}

/// Times the contestants in turn, round after round, each cycling through all the inputs.
pub fn race(contestants: Vec<Work>) -> Vec<Timing> {
    race_for(ROUNDS, PER_ROUND, 1, contestants)
}

/// The same for calls that each handle `items` items, with the time of one item.
pub fn race_for(rounds: usize, calls: usize, items: usize, mut contestants: Vec<Work>) -> Vec<Timing> {
    let mut times = vec![Vec::new(); contestants.len()];
    for round in 0..rounds {
        for (work, times) in contestants.iter_mut().zip(&mut times) {
            let start = Instant::now();
            (0..calls).for_each(|i| work((round * calls + i) % COUNT));
            times.push(start.elapsed().as_secs_f64() * 1e6 / (calls * items) as f64);
        }
    }
    times.into_iter().map(Timing::of).collect()
}

/// The peers with their times, the fastest first.
pub fn ranked(names: Vec<&'static str>, times: &[Timing]) -> Vec<(&'static str, Timing)> {
    let mut peers: Vec<_> = names.into_iter().zip(times.iter().copied()).collect();
    peers.sort_by(|a, b| a.1.min.total_cmp(&b.1.min));
    peers
}

/// The ratio of a race, in bold if it is a loss.
pub fn ratio(ours: Timing, peer: Timing) -> String {
    let mark = if peer.min / ours.min < 0.995 { "**" } else { "" };
    format!("{mark}{}{mark}", ours.against(peer))
}

/// Whether `CURVES` leaves this curve in.
pub fn is_chosen(curve: &str) -> bool {
    std::env::var("CURVES").ok().is_none_or(|only| only.split(' ').any(|name| name == curve))
}
