//! Single point operations by name, so that they can be counted.

use super::{Caching, Multiple};
use crate::recode::Base;

/// What an operand has been through, which decides what is known of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Z = 1.
    Affine,
    /// Just computed.
    Fresh,
    /// Doubled before.
    Doubled,
    /// Added before.
    Added,
}

/// A point operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// base·P, for an affine or a fresh P.
    Scale(Base, State),
    /// P + Q.
    Add(State, State),
    /// 2P + Q, for a fresh P.
    DoubleAdd(State),
    /// base·P + Q in one step, for a fresh P and an affine Q.
    MultipleAdd(Base),
    /// So many triplings and then so many doublings.
    Run([u32; 2]),
}

impl Operation {
    /// Runs on multiples of `seed`, between two calls of `mark`.
    #[inline(never)]
    pub fn perform<M: Caching>(self, m: &M, seed: &M::Affine, mark: &mut dyn FnMut()) {
        let fresh = |doublings| {
            let mut p = m.lift(seed);
            m.scale(&mut p, Base::Two, doublings);
            // An addition ends a run.
            m.add_affine(&mut p, 0, seed);
            p
        };
        let held = |state, doublings| {
            let mut p = fresh(doublings);
            match state {
                State::Affine => p = m.hold_affine(seed),
                State::Fresh => {}
                State::Doubled => drop(m.scale_keeping(&mut p, Base::Two)),
                State::Added => m.cache(&mut p),
            }
            p
        };
        let (first, second) = match self {
            Self::Scale(..) | Self::MultipleAdd(_) | Self::Run(_) => (State::Fresh, State::Fresh),
            Self::Add(first, second) => (first, second),
            Self::DoubleAdd(second) => (State::Fresh, second),
        };
        let (mut point, mut p, mut q) = (fresh(2), held(first, 2), held(second, 5));
        mark();
        match self {
            Self::Scale(base, State::Affine) => drop(m.scale_affine(seed, base)),
            Self::Scale(base, _) => m.scale(&mut point, base, 1),
            Self::Add(..) => drop(m.add_keeping(&mut p, &mut q)),
            Self::DoubleAdd(State::Affine) => m.add_affine(&mut point, 1, seed),
            Self::DoubleAdd(_) => m.add(&mut point, 1, &q),
            Self::MultipleAdd(base) => drop(m.multiple_add(&mut point, base, Multiple::Affine(seed), false)),
            Self::Run([triplings, doublings]) => {
                m.scale(&mut point, Base::Three, triplings);
                m.scale(&mut point, Base::Two, doublings);
            }
        }
        mark();
    }
}
