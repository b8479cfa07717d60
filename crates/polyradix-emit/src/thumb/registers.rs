//! A register for each life of a schedule, such that results are made where they must end.

use super::code::InstructionKind;
use super::spill::{Schedule, Step};

pub const NAMES: [&str; 16] =
    ["r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "sp", "lr", "pc"];
pub const STACK: usize = 13;
pub const LINK: usize = 14;
/// The last two cost a push. r9 is the platform's: it may hold a base of data or a pointer that an interrupt reads, so it
/// is not even borrowed.
pub const USABLE: [usize; 13] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, LINK, 11];

pub fn list(registers: impl IntoIterator<Item = usize>) -> String {
    registers.into_iter().map(|r| NAMES[r]).collect::<Vec<_>>().join(", ")
}

pub struct Move {
    pub to: usize,
    pub from: usize,
}

pub struct Assignment {
    /// For each life.
    pub registers: Vec<usize>,
    /// What brings the other results to their places.
    pub moves: Vec<Move>,
}

/// Moves that are meant to happen at once, in an order that loses nothing.
fn in_sequence(mut pending: Vec<Move>) -> Vec<Move> {
    let mut moves = Vec::new();
    while !pending.is_empty() {
        match pending.iter().position(|own| pending.iter().all(|other| other.from != own.to)) {
            Some(ready) => moves.push(pending.swap_remove(ready)),
            // Only cycles among the results' own registers are left, so r12 is free.
            None => moves.push(Move { to: 12, from: std::mem::replace(&mut pending[0].from, 12) }),
        }
    }
    moves
}

impl Schedule<'_> {
    fn results(&self) -> Vec<usize> {
        match self.steps.last() {
            Some(Step::Compute(last, operands)) if matches!(last.kind, InstructionKind::Return) => {
                self.operands[operands.clone()].iter().map(|held| held.life).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Each life takes the free register that a result will want soonest after its end.
    pub fn assign(&self, usable: &[usize]) -> Assignment {
        let (results, mut lives) = (self.results(), Vec::from_iter(0..self.lives.len()));
        lives.sort_by_key(|&life| (self.lives[life].start, !results.contains(&life)));
        let (mut registers, mut free_from) = (vec![0; lives.len()], [0; NAMES.len()]);
        for life in lives {
            let own = self.lives[life];
            let slack = |&register: &usize| match results.get(register) {
                Some(&result) if result == life => 0,
                Some(&result) if result < life && self.lives[result].start <= own.start => usize::MAX / 2,
                Some(&result) => {
                    let wanted = self.lives[result].start;
                    wanted.checked_sub(own.end).map_or(usize::MAX - wanted, |slack| slack + 1)
                }
                None => usize::MAX / 2,
            };
            registers[life] = match self.steps[own.start] {
                Step::Arrive { register } => register,
                _ => {
                    let free = usable.iter().copied().filter(|&register| free_from[register] <= own.start);
                    free.min_by_key(slack).expect("the schedule has no more lives than registers")
                }
            };
            free_from[registers[life]] = own.end;
        }
        let moves = results.iter().enumerate().map(|(to, &life)| Move { to, from: registers[life] });
        Assignment { moves: in_sequence(moves.filter(|step| step.to != step.from).collect()), registers }
    }
}
