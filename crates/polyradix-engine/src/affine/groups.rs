//! The sums of groups of points, whose members may come in any order.
//!
//! A group holds at most one member that waits. The next takes that away as a pair, and their sum comes back as a member
//! once its batch is done. So no two additions meet, however the points are spread, and nothing has to be sorted.

use super::{Adder, Bases, Member, NONE, Pair};
use crate::curve::RawPoint;
use alloc::{boxed::Box, vec, vec::Vec};
use core::hint::select_unpredictable as select;

/// The additions that share an inversion, and the members that are taken in between two looks at their number.
const BATCH: usize = 1024;
const STEP: usize = 256;

/// A group, and a member of it.
pub type Membership = [u32; 2];

pub struct Groups<'b> {
    adder: Box<dyn Adder + 'b>,
    /// The first member after the bases, the first that the open groups made, and the first that is not in use.
    own: Member,
    fresh: Member,
    end: Member,
    /// Places from `fresh` on whose sums have been added to others.
    free: Vec<Member>,
    /// The member of each group that waits.
    waiting: Vec<Member>,
    pairs: Vec<Pair>,
    returning: Vec<Membership>,
}

impl<'b> Groups<'b> {
    pub fn new(bases: &'b dyn Bases) -> Self {
        let (own, free, waiting) = (2 * bases.present().len() as Member, Vec::new(), Vec::new());
        Self {
            adder: bases.adder(),
            own,
            fresh: own,
            end: own,
            free,
            waiting,
            pairs: Vec::new(),
            returning: Vec::new(),
        }
    }

    /// The points with canonical coordinates. Every sum so far is then forgotten.
    pub fn finish(&mut self, members: &[Member]) -> Vec<RawPoint> {
        self.end = self.own;
        self.adder.export(members)
    }

    /// Doubles each point `count` times.
    pub fn double(&mut self, members: &mut [Member], count: usize) {
        let start = self.end;
        self.end += 2 * members.len() as Member;
        for _ in 0..count {
            self.pairs.extend(present(members).map(|(i, p)| Pair {
                terms: [p; 2],
                sum: start + 2 * i as Member,
                group: i as u32,
            }));
            self.pairs.chunks_mut(BATCH + STEP).for_each(|pairs| self.adder.add(pairs, self.end, true));
            self.pairs.drain(..).for_each(|pair| members[pair.group as usize] = pair.sum);
        }
    }

    /// Starts `count` empty groups.
    pub fn open(&mut self, count: usize) {
        (self.waiting, self.fresh) = (vec![NONE; count], self.end);
        self.free.clear();
    }

    /// Adds members to the open groups. The identity may be among them.
    #[inline(never)]
    pub fn put(&mut self, entries: &[Membership]) {
        for entries in entries.chunks(STEP) {
            pair_up(&mut self.waiting, entries, &mut self.pairs);
            while self.pairs.len() >= BATCH {
                self.add();
            }
        }
    }

    /// The sum of each open group.
    pub fn close(&mut self) -> Vec<Member> {
        while !self.pairs.is_empty() {
            self.add();
        }
        core::mem::take(&mut self.waiting)
    }

    /// The sum of each of `count` groups with these members.
    pub fn sums(&mut self, count: usize, entries: &[Membership]) -> Vec<Member> {
        self.open(count);
        self.put(entries);
        self.close()
    }

    /// Adds the pairs, and gives each sum back to its group.
    #[inline(never)]
    fn add(&mut self) {
        let Self { pairs, free, returning, fresh, .. } = self;
        let reused = free.len().min(pairs.len());
        let places = free.drain(free.len() - reused..).chain((self.end..).step_by(2));
        pairs.iter_mut().zip(places).for_each(|(pair, place)| pair.sum = place);
        self.end += 2 * (pairs.len() - reused) as Member;
        self.adder.add(pairs, self.end, false);

        let mut length = free.len();
        free.resize(length + 2 * pairs.len(), NONE);
        for &Pair { terms, .. } in &*pairs {
            for term in terms {
                free[length] = term;
                length += usize::from(term >= *fresh);
            }
        }
        free.truncate(length);
        returning.clear();
        returning.extend(pairs.drain(..).map(|pair| [pair.group, pair.sum]));
        pair_up(&mut self.waiting, returning, pairs);
    }
}

/// Lets each member wait in its group, or appends it with the one that does. Nothing here branches on which.
#[inline(never)]
fn pair_up(waiting: &mut [Member], entries: &[Membership], pairs: &mut Vec<Pair>) {
    let mut length = pairs.len();
    pairs.resize(length + entries.len(), Pair { terms: [NONE; 2], sum: NONE, group: 0 });
    for &[group, member] in entries {
        let other = waiting[group as usize];
        let meets = (other != NONE) & (member != NONE);
        // The identity has every bit.
        waiting[group as usize] = select(meets, NONE, other & member);
        pairs[length] = Pair { terms: [other, member], sum: NONE, group };
        length += usize::from(meets);
    }
    pairs.truncate(length);
}

/// The places and members of those sums that are not the identity.
pub fn present(sums: &[Member]) -> impl Iterator<Item = (usize, Member)> {
    sums.iter().copied().enumerate().filter(|&(_, sum)| sum != NONE)
}
