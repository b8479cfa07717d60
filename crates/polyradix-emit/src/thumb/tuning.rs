//! A search among the ways to write a routine.

use super::code::{Code, ThumbInstruction};
use super::listing::Listing;
use super::registers::USABLE;
use super::{reorder, write};
use crate::backend::{Assembly, FieldRoutine, Modulus};

/// Choices that change a routine's length and never its result.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// Words of the first factor that stay in registers while the second passes by.
    pub strip: usize,
    /// The same for the quotient of the reduction.
    pub reduction_strip: usize,
    /// Columns that begin with a bare product.
    pub bare: usize,
    pub by_columns: bool,
    /// Whether a square is added up before its reduction begins.
    pub compresses: bool,
    /// How many of the instructions after the products of two words come as early as they can.
    hoisted: usize,
    registers: usize,
}

fn order(code: &Code, routine: FieldRoutine, words: usize, tuning: Tuning) -> Vec<&ThumbInstruction> {
    let products = if routine == FieldRoutine::Sqr { words * (words - 1) / 2 } else { words * words };
    reorder::hoisted(code, products..products + tuning.hoisted)
}

/// The cheapest routine that changing one choice at a time leads to.
pub fn cheapest(routine: FieldRoutine, modulus: &Modulus) -> Assembly {
    let changes: [fn(&mut Tuning, usize); 7] = [
        |s, i| s.registers = USABLE.len() - i % 3,
        |s, i| s.reduction_strip = [2, 3, 4, 5, 6, 7, 8, 24][i],
        |s, i| s.strip = i + 2,
        |s, i| s.bare = 2 * i,
        |s, i| s.by_columns = i % 2 == 1,
        |s, i| s.compresses = i % 2 == 1,
        |s, i| s.hoisted = 5 * i,
    ];
    let mut best = Tuning {
        strip: 4,
        reduction_strip: 4,
        bare: 4,
        by_columns: false,
        compresses: true,
        hoisted: 0,
        registers: USABLE.len(),
    };
    let n = modulus.words().len();
    let cost = |tuning: Tuning| {
        let code = write(routine, modulus, tuning);
        Listing::new(&code, &order(&code, routine, n, tuning), tuning.registers).cost()
    };
    let mut least = cost(best);
    let is_product = matches!(routine, FieldRoutine::Mul | FieldRoutine::Sqr);
    // Only the first choice matters to the other routines.
    let tries = if is_product { 2 * changes.len() } else { 1 };
    for (change, i) in changes.iter().cycle().take(tries).flat_map(|change| (0..8).map(move |i| (change, i))) {
        let mut tuning = best;
        change(&mut tuning, i);
        let cost = cost(tuning);
        if cost < least {
            (best, least) = (tuning, cost);
        }
    }
    let code = write(routine, modulus, best);
    let order = order(&code, routine, n, best);
    let listing = match is_product {
        true => reorder::cheapest(&code, order, best.registers),
        false => Listing::new(&code, &order, best.registers),
    };
    listing.assembly()
}
