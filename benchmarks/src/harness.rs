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
        let decimals = if self.min < 10.0 { 2 } else { usize::from(self.min < 100.0) };
        write!(out, "{:.decimals$} ({:.decimals$})", self.min, self.median)
    }
}

impl Timing {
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
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    times.iter().map(|times| Timing { min: times[0], median: times[rounds / 2] }).collect()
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
