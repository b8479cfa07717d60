//! One job of ours against several peers.

use crate::harness::{Work, race_for, ranked, ratio};
use crate::report::{Case, Cells};

/// How a race is timed.
#[derive(Clone, Copy)]
pub struct Pace {
    pub rounds: usize,
    pub calls: usize,
    /// The operations in one call.
    pub items: usize,
}

pub const SINGLY: Pace = Pace { rounds: 128, calls: 16, items: 1 };

pub struct Race<'a> {
    pub curve: &'a str,
    pub job: &'a str,
    pub pace: Pace,
    pub ours: Work<'a>,
    pub peers: Vec<(&'static str, Work<'a>)>,
}

impl Race<'_> {
    /// The cells of the fastest peer, its time, ours and the ratio.
    pub fn run(self) -> Cells {
        let (names, theirs): (Vec<_>, Vec<_>) = self.peers.into_iter().unzip();
        let Pace { rounds, calls, items } = self.pace;
        let times = race_for(rounds, calls, items, [self.ours].into_iter().chain(theirs).collect());
        let peers = ranked(names, &times[1..]);
        let (name, peer) = peers[0];
        Cells {
            markdown: format!("{name} | {peer} | {} | {}", times[0], ratio(times[0], peer)),
            figures: Case::new(self.curve, self.job).race("time", times[0], &peers),
        }
    }
}
