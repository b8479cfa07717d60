//! A search among the orders of a routine's instructions, for one that spills less.

use super::allocate::{Habits, allocate};
use super::code::{Code, InstructionKind, ThumbInstruction};
use crate::backend::Assembly;

/// The furthest that one move takes an instruction.
const REACH: usize = 12;
/// The instructions that a search may allocate in all, which keeps it to a fraction of a second.
const EFFORT: usize = 200_000;

fn touches_flags(step: &ThumbInstruction) -> bool {
    matches!(step.kind, InstructionKind::Plain(mnemonic, _) if !["umull", "mul", "and", "sbfx"].contains(&mnemonic))
}

/// Whether two neighbours may change places. Nothing passes a store, since the result may lie over an input.
fn commute(a: &ThumbInstruction, b: &ThumbInstruction) -> bool {
    let feeds =
        |from: &ThumbInstruction, to: &ThumbInstruction| from.writes.iter().any(|value| to.reads.contains(value));
    let has_store = [a, b].iter().any(|step| matches!(step.kind, InstructionKind::Store(_)));
    !(has_store || feeds(a, b) || feeds(b, a) || touches_flags(a) && touches_flags(b))
}

/// Moves a random instruction up or down, and returns whether it could go anywhere.
fn nudge(steps: &mut [ThumbInstruction], rng: &mut fastrand::Rng) -> bool {
    let (start, direction) = (rng.usize(..steps.len()), if rng.bool() { 1 } else { -1 });
    let mut at = start;
    for _ in 0..rng.usize(1..=REACH) {
        let next = at.wrapping_add_signed(direction);
        if next >= steps.len() || !commute(&steps[at], &steps[next]) {
            break;
        }
        steps.swap(at, next);
        at = next;
    }
    at != start
}

/// The shortest assembly on a seeded walk, which takes every move that costs nothing.
pub fn shorten(mut code: Code, habits: Habits) -> Assembly {
    let (mut rng, mut shortest) = (fastrand::Rng::with_seed(0), allocate(&code, habits));
    for _ in 0..EFFORT / code.instructions.len().max(100) {
        let mut moved = code.clone();
        // Most instructions are held in place by their neighbours.
        if !(0..50).any(|_| nudge(&mut moved.instructions, &mut rng)) {
            break;
        }
        let assembly = allocate(&moved, habits);
        if (assembly.lines.len(), assembly.frame) <= (shortest.lines.len(), shortest.frame) {
            (code, shortest) = (moved, assembly);
        }
    }
    shortest
}
