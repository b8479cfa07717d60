//! Where spilled values lie, so that one instruction loads two.

use super::code::{Home, VirtualRegister};
use super::spill::{Held, Schedule, Step};

/// How many steps a load may go back to join another.
const REACH: usize = 24;

/// For each value, the one in the word after it.
pub type Neighbours = Vec<Option<VirtualRegister>>;

impl Schedule<'_> {
    /// For each step, the registers that are taken after it.
    fn pressure(&self) -> Vec<usize> {
        let mut pressure = vec![0; self.steps.len() + 1];
        self.lives.iter().for_each(|life| pressure[life.start..life.end].iter_mut().for_each(|taken| *taken += 1));
        pressure
    }

    /// For each value that is computed, the step that does it.
    fn births(&self) -> Vec<usize> {
        let mut births = vec![0; self.code.homes.len()];
        for (i, step) in self.steps.iter().enumerate() {
            if let Step::Compute(instruction, _) = step {
                instruction.writes.iter().for_each(|&value| births[value] = i);
            }
        }
        births
    }

    /// Whether `high` lies in the word after `low`, or still can.
    fn can_follow(&self, low: Held, high: Held, neighbours: &Neighbours) -> bool {
        let is_alone = |value: VirtualRegister| neighbours[value].is_none() && !neighbours.contains(&Some(value));
        match (self.code.homes[low.value], self.code.homes[high.value]) {
            (Home::Word(p, i), Home::Word(q, j)) => p == q && i + 1 == j,
            (Home::Argument(r), Home::Argument(s)) => r + 1 == s,
            (Home::Nowhere, Home::Nowhere) => {
                neighbours[low.value] == Some(high.value)
                    || low.value != high.value && is_alone(low.value) && is_alone(high.value)
            }
            _ => false,
        }
    }

    /// Lets each load join the latest one before it that it can, if a register is free meanwhile.
    pub fn pair_loads(&mut self, registers: usize) -> Neighbours {
        let (mut pressure, births) = (self.pressure(), self.births());
        let mut neighbours = vec![None; self.code.homes.len()];
        for late in 0..self.steps.len() {
            let Step::Load { first: own, .. } = self.steps[late] else { continue };
            let earliest = late.saturating_sub(REACH).max(births[own.value] + 1);
            for early in (earliest..late).rev().take_while(|&step| pressure[step] < registers) {
                let Step::Load { first: other, second: None, pointer } = self.steps[early] else { continue };
                let orders = [[other, own], [own, other]];
                let Some([low, high]) = orders.into_iter().find(|&[a, b]| self.can_follow(a, b, &neighbours)) else {
                    continue;
                };
                self.steps[early] = Step::Load { first: low, second: Some(high), pointer };
                self.steps[late] = Step::Joined;
                neighbours[low.value] = Some(high.value);
                self.lives[own.life].start = early;
                pressure[early..late].iter_mut().for_each(|taken| *taken += 1);
                break;
            }
        }
        neighbours
    }

    /// For each computed value that is spilled, its word of the frame. A word serves again after its last load.
    pub fn slots(&self, neighbours: &Neighbours) -> Vec<Option<usize>> {
        let (births, mut last_loads) = (self.births(), vec![0; self.code.homes.len()]);
        for (i, step) in self.steps.iter().enumerate() {
            if let Step::Load { first, second, .. } = step {
                second.iter().chain([first]).for_each(|held| last_loads[held.value] = i);
            }
        }
        let is_first = |&value: &VirtualRegister| {
            self.is_spilled[value] && self.code.homes[value] == Home::Nowhere && !neighbours.contains(&Some(value))
        };
        let with_neighbour = |value| Vec::from_iter([value].into_iter().chain(neighbours[value]));
        let mut groups = Vec::from_iter((0..births.len()).filter(is_first).map(with_neighbour));
        groups.sort_by_key(|group| group.iter().map(|&value| births[value]).min());
        let (mut slots, mut free_from) = (vec![None; births.len()], vec![0; 2 * groups.len()]);
        for group in groups {
            let fits = |first: &usize| (*first..).zip(&group).all(|(slot, &value)| free_from[slot] <= births[value]);
            for (slot, value) in ((0..).find(fits).expect("there are enough")..).zip(group) {
                (slots[value], free_from[slot]) = (Some(slot), last_loads[value]);
            }
        }
        slots
    }
}
