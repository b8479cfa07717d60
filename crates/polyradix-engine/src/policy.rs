//! Which algorithm and which width a job gets. Each number here was measured unless it says otherwise, and none changes a result.

use crate::Refusal;
use crate::curve::Equation;
use crate::group::Group;
use crate::method::{Algorithm, Method, Order, TauRecoder};
use crate::recode::Comb;
use alloc::format;
use core::ops::RangeInclusive;

/// The most bytes in any one table.
pub const TABLE_LIMIT: usize = 64 << 20;

/// Products of one point from which a table for it repays its cost.
pub const REUSE: usize = 16;
/// The same for a table that only batches use, and the rows from which one call repays using it.
pub const BATCH_REUSE: usize = 192;
pub const BATCH_ROWS: usize = 16;
/// Secrets from which affine additions repay an inversion for each window. This was counted, not timed.
pub const AFFINE_ROWS: usize = 64;
/// Rows from which eight lanes pay.
pub const LANE_ROWS: usize = 4;
/// The most terms of a sum for which an endomorphism saves more in the buckets than it takes in memory.
pub const SPLIT_TERMS: usize = 1 << 14;

/// How a generator's table grows. It is built twice, each time when the uses so far would have repaid that. The thresholds and costs
/// below come from counting operations, and were not timed.
#[derive(Clone, Copy)]
pub struct Growth {
    /// The uses from which there is a small table, which takes the budget divided by `divisor`.
    pub small_from: usize,
    pub divisor: usize,
    pub full_from: usize,
}

/// The small table costs about four fresh products, and a product from it takes a third more than from the full one.
pub const SECRET_GROWTH: Growth = Growth { small_from: 4, divisor: 4, full_from: 256 };
/// A verification cannot do without a table. With the small one it takes under a tenth more.
pub const SUM_GROWTH: Growth = Growth { small_from: 0, divisor: 128, full_from: 256 };

/// The width of the window NAF of a public scalar.
pub const PUBLIC_WIDTH: u32 = 5;
/// The widths of a secret's windows where each has a table of its own. A wider one takes longer to scan than it saves.
pub const TABLE_WIDTHS: RangeInclusive<usize> = 2..=7;

/// The width of a secret's windows for a fresh point. A cheap addition does not repay a wide table that must be made affine.
pub fn secret_width<G: Group>(bits: usize) -> usize {
    if G::IS_COMPLETE && G::HAS_AFFINE_ENTRIES && G::LANES == 1 && bits <= 256 { 4 } else { 5 }
}

/// The powers of τ in a window of a secret, on a Koblitz curve of this degree.
pub fn secret_tau_width(degree: u32) -> u32 {
    if degree <= 233 { 4 } else { 5 }
}

/// The same for a public scalar.
pub fn public_tau_width(degree: u32) -> u32 {
    if degree <= 163 { 4 } else { 5 }
}

/// Whether a binary curve's public products take the μ4 form, and not lambda coordinates. It has fewer products and more
/// additions, which pays in the larger fields.
pub fn prefers_mu4(equation: &Equation) -> bool {
    equation.koblitz().is_some() && equation.field_bits() >= 283
}

/// Terms of a sum from which buckets beat shared doublings.
pub const BUCKET_TERMS: usize = 16;

/// The same for any curve. On a Koblitz curve they have to beat separate products over τ.
pub fn bucket_terms(equation: &Equation) -> usize {
    if equation.koblitz().is_some() { 32 } else { BUCKET_TERMS }
}

/// The most bytes in a table that nobody asked for.
pub const fn table_budget(field_bits: usize) -> usize {
    field_bits.div_ceil(256) * (160 << 10)
}

/// What a public product of a fresh point amounts to, as a method, where no endomorphism splits it.
pub fn fastest(equation: &Equation) -> Method {
    match equation.koblitz() {
        Some(_) => Method::tau(TauRecoder::Naf(public_tau_width(equation.field_bits() as u32), Order::Buckets)),
        None => Method::wnaf(PUBLIC_WIDTH),
    }
}

/// The method for a fixed point that uses `comb`: the τ-comb if the curve has τ.
pub fn comb_method(equation: &Equation, comb: Comb) -> Method {
    match equation.koblitz() {
        Some(_) => Method::tau(TauRecoder::Comb(comb)),
        None => Method::new(Algorithm::Comb(comb)),
    }
}

/// The comb with the cheapest main loop among those of at most `entries` entries, if there is any.
pub fn fastest_comb(equation: &Equation, entries: usize) -> Option<Comb> {
    // In tenths of an addition, about what τ and a doubling measure.
    let shift = if equation.koblitz().is_some() { 1 } else { 6 };
    let combs = (1..=20).flat_map(|width| (1..=16).map(move |tables| Comb { width, tables }));
    combs.filter(|comb| comb.entries() <= entries).min_by_key(|comb| {
        let matrix = comb.over(equation.field_bits());
        (10 * matrix.row + shift * matrix.span, comb.entries())
    })
}

/// Refuses a table that is over the limit.
pub fn check_table(method: &Method, bytes: usize) -> Result<(), Refusal> {
    if bytes > TABLE_LIMIT {
        let size = bytes.div_ceil(1 << 20);
        return Err(Refusal::Limit(format!("the table of {method} would take {size} MiB; the limit is 64 MiB")));
    }
    Ok(())
}
