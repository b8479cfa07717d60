//! The multiples of a point for a digit set that is given as a list.

use crate::model::{Model, copies, push};
use crate::recode::Base;
use alloc::{collections::BTreeMap, vec::Vec};

/// One operation, on the results of the earlier steps with these indices.
enum Step {
    /// base·P.
    OfPoint(Base),
    Scale(usize, Base),
    Add(usize, usize),
    AddPoint(usize),
}

/// The steps so far, and the one that gives each multiple.
#[derive(Default)]
struct Plan {
    steps: Vec<Step>,
    known: BTreeMap<u32, usize>,
}

impl Plan {
    /// The step that gives c·P for c > 1: one operation from the known multiples, if it can be.
    fn multiple(&mut self, c: u32) -> usize {
        let known = &self.known;
        if let Some(&step) = known.get(&c) {
            return step;
        }
        let pair = known.iter().take(8).find_map(|(&a, &small)| Some((*known.get(&c.checked_sub(a)?)?, small)));
        let step = if c.is_multiple_of(2) && known.contains_key(&(c / 2)) {
            self.scaled(c, Base::Two)
        } else if let Some((large, small)) = pair.filter(|_| !known.contains_key(&(c - 1))) {
            Step::Add(large, small)
        } else if known.contains_key(&(c - 1)) || !(c.is_multiple_of(2) || c.is_multiple_of(3)) {
            Step::AddPoint(self.multiple(c - 1))
        } else {
            self.scaled(c, if c.is_multiple_of(2) { Base::Two } else { Base::Three })
        };
        self.known.insert(c, self.steps.len());
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn scaled(&mut self, c: u32, base: Base) -> Step {
        match c / base.value() {
            1 => Step::OfPoint(base),
            part => Step::Scale(self.multiple(part), base),
        }
    }
}

/// Where the points come from.
enum Source {
    /// 3P, 5P, …, (2n+1)P and 2P.
    Odd(usize),
    Steps(Vec<Step>),
}

/// The points to compute, and the place among them of each multiple of `list`.
#[inline(never)]
fn plan(list: &[u32]) -> (Source, Vec<usize>) {
    let n = list[list.len() - 1] as usize / 2;
    // Sets like {5, 7, 11, 13} come cheapest from all the odd multiples (Longa and Gebotys, (35)).
    if list != [2] && n <= 2 * list.len() && list.iter().all(|&c| c == 2 || c % 2 == 1) {
        return (Source::Odd(n), list.iter().map(|&c| if c == 2 { n } else { c as usize / 2 - 1 }).collect());
    }
    let mut plan = Plan::default();
    let places = list.iter().map(|&c| plan.multiple(c)).collect();
    (Source::Steps(plan.steps), places)
}

/// c·P for each c of `list`, which ascends from above 1.
pub fn listed_multiples<M: Model>(m: &M, p: &M::Affine, list: &[u32]) -> Vec<M::Point> {
    let (source, places) = plan(list);
    let points = match source {
        Source::Odd(n) => m.odd_multiples(p, n),
        Source::Steps(steps) => {
            let mut points = copies(&m.identity(), steps.len());
            for (i, step) in steps.iter().enumerate() {
                let (earlier, [point, ..]) = points.split_at_mut(i) else { unreachable!("each step has a point") };
                if let Step::Scale(first, _) | Step::Add(first, _) | Step::AddPoint(first) = *step {
                    *point = earlier[first];
                }
                match *step {
                    Step::OfPoint(base) => *point = m.scale_affine(p, base),
                    Step::Scale(_, base) => m.scale(point, base, 1),
                    Step::Add(_, second) => m.add(point, 0, &earlier[second]),
                    Step::AddPoint(_) => m.add_affine(point, 0, p),
                }
            }
            points
        }
    };
    let mut listed = Vec::new();
    places.iter().for_each(|&place| push(&mut listed, &points[place]));
    listed
}
