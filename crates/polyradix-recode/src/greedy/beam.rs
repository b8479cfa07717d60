//! A beam search for short signed double-base expansions. It is a heuristic, and beats the greedy of depth 3.
//!
//! Each level extends every remainder by the terms next to it for each power of 3, and keeps the smallest distinct
//! remainders. The first to reach 0 wins.

use super::Window;
use crate::Product;
use alloc::{vec, vec::Vec};
use num_bigint::{BigInt, Sign};

/// The terms for k, from a beam of `width` remainders.
pub(super) fn search(window: &Window, k: BigInt, width: usize) -> Vec<Product> {
    // Each level lists, for each of its remainders, the one that it came from and the term between them.
    let (mut remainders, mut levels) = (vec![k], Vec::<Vec<(usize, Product)>>::new());
    let mut candidates = Vec::new();
    while remainders[0].sign() != Sign::NoSign {
        candidates.clear();
        for (parent, rest) in remainders.iter().enumerate() {
            window.neighbours(rest, |size, term| candidates.push((size, parent as u32, term)));
        }
        // The same remainder is often reached twice, so take more than the beam holds.
        if candidates.len() > 2 * width {
            candidates.select_nth_unstable_by_key(2 * width, |candidate| candidate.0);
            candidates.truncate(2 * width);
        }
        let exact = |&(_, parent, term): &(u64, u32, Product)| {
            (&remainders[parent as usize] - window.value(term), parent as usize, term)
        };
        let mut next: Vec<_> = candidates.iter().map(exact).collect();
        next.sort_by(|a, b| a.0.magnitude().cmp(b.0.magnitude()));
        next.dedup_by(|a, b| a.0.magnitude() == b.0.magnitude());
        next.truncate(width);
        levels.push(next.iter().map(|&(_, parent, term)| (parent, term)).collect());
        remainders = next.into_iter().map(|(rest, ..)| rest).collect();
    }
    let step_back = |index: &mut usize, level: &Vec<(usize, Product)>| {
        let term;
        (*index, term) = level[*index];
        Some(term)
    };
    let mut terms: Vec<_> = levels.iter().rev().scan(0, step_back).collect();
    terms.reverse();
    terms
}
