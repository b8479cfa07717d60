//! A search among the orders of a routine's instructions, for one that spills less.

use super::code::{Code, InstructionKind, ThumbInstruction};
use super::listing::Listing;

/// The furthest that one move takes an instruction.
const REACH: usize = 12;
/// The instructions that a search may allocate in all, which keeps it to a fraction of a second.
const EFFORT: usize = 150_000;

fn touches_flags(step: &ThumbInstruction) -> bool {
    matches!(step.kind, InstructionKind::Plain(mnemonic, _) if !["umull", "mul", "and", "sbfx"].contains(&mnemonic))
}

/// Whether two neighbours may change places. Nothing passes a store, since the result may lie over an input.
fn commute(a: &ThumbInstruction, b: &ThumbInstruction) -> bool {
    let feeds =
        |from: &ThumbInstruction, to: &ThumbInstruction| from.writes.iter().any(|value| to.reads.contains(value));
    let has_store = [a, b].iter().any(|step| matches!(step.kind, InstructionKind::Store(_) | InstructionKind::Return));
    !(has_store || feeds(a, b) || feeds(b, a) || touches_flags(a) && touches_flags(b))
}

/// Moves a random instruction up or down, and returns whether it could go anywhere.
fn nudge(steps: &mut [&ThumbInstruction], rng: &mut fastrand::Rng) -> bool {
    let (start, direction) = (rng.usize(..steps.len()), if rng.bool() { 1 } else { -1 });
    let mut at = start;
    for _ in 0..rng.usize(1..=REACH) {
        let next = at.wrapping_add_signed(direction);
        if next >= steps.len() || !commute(steps[at], steps[next]) {
            break;
        }
        steps.swap(at, next);
        at = next;
    }
    at != start
}

/// The instructions of `code`, with each of those in `range` as early as it can be.
pub fn hoisted(code: &Code, range: std::ops::Range<usize>) -> Vec<&ThumbInstruction> {
    let mut order = Vec::from_iter(&code.instructions);
    for mut at in range.take_while(|&at| at < code.instructions.len()) {
        while at > 0 && commute(order[at - 1], order[at]) {
            order.swap(at - 1, at);
            at -= 1;
        }
    }
    order
}

/// The cheapest listing on a seeded walk, which takes every move that costs nothing.
pub fn cheapest<'c>(code: &'c Code, mut order: Vec<&'c ThumbInstruction>, registers: usize) -> Listing<'c> {
    let (mut rng, mut cheapest) = (fastrand::Rng::with_seed(0), Listing::new(code, &order, registers));
    let mut least = cheapest.cost();
    for _ in 0..EFFORT / order.len().max(100) {
        let mut moved = order.clone();
        // Most instructions are held in place by their neighbours.
        if !(0..50).any(|_| nudge(&mut moved, &mut rng)) {
            break;
        }
        let listing = Listing::new(code, &moved, registers);
        let cost = listing.cost();
        if cost <= least {
            (order, cheapest, least) = (moved, listing, cost);
        }
    }
    cheapest
}
