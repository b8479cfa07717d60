//! Cuts a batch into pieces. Without the feature `threads`, every piece runs on the caller's thread.

use crate::Error;
#[cfg(feature = "threads")]
use crate::system::{headroom::threads_that_fit, workers};
use alloc::vec::Vec;
use core::ops::Range;

/// The rows for each thread whose results wait to be joined.
const ROUND: usize = 1 << 14;

/// How many rows a thread takes at a time.
#[derive(Clone, Copy)]
pub(crate) struct PieceSize {
    /// A piece is shorter only if the whole batch is.
    #[cfg_attr(not(feature = "threads"), allow(dead_code))]
    pub least: usize,
    pub most: usize,
}

/// The shape of a batch, so that its results can be allocated once.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    pub rows: usize,
    pub results_per_row: usize,
}

impl Batch {
    /// With one result for each row.
    pub fn of(rows: usize) -> Self {
        Self { rows, results_per_row: 1 }
    }
}

/// How many threads a caller's count stands for.
fn available(threads: usize) -> usize {
    match threads {
        #[cfg(feature = "threads")]
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        _ if cfg!(feature = "threads") => threads,
        _ => 1,
    }
}

/// Pieces of nearly equal length, in a number that `threads` can share evenly.
fn pieces(rows: usize, threads: usize, size: PieceSize) -> impl Iterator<Item = Range<usize>> {
    let length = rows.div_ceil(rows.div_ceil(size.most).max(1).next_multiple_of(threads)).max(1);
    (0..rows.div_ceil(length)).map(move |i| i * length..rows.min((i + 1) * length))
}

/// `work` on each piece of the numbers below `rows`, in order, on up to this many threads, the caller's among them; 0 is
/// one for each core.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub(crate) fn in_ranges<R: Send>(
    rows: usize,
    threads: usize,
    size: PieceSize,
    work: impl Fn(Range<usize>) -> R + Sync,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    if rows >= 2 * size.least {
        let helpers = threads_that_fit(available(threads).min(rows / size.least) - 1);
        if helpers > 0 {
            return workers::map(&pieces(rows, helpers + 1, size).collect::<Vec<_>>(), helpers, work);
        }
    }
    pieces(rows, 1, size).map(work).collect()
}

/// The results of all the pieces of [`in_ranges`] as one list, or the first error. A long batch goes in rounds, so that
/// its results are never held twice.
pub(crate) fn in_rounds<R: Send>(
    batch: Batch,
    threads: usize,
    size: PieceSize,
    work: impl Fn(Range<usize>) -> Result<Vec<R>, Error> + Sync,
) -> Result<Vec<R>, Error> {
    let round = if batch.rows <= ROUND { ROUND } else { ROUND.saturating_mul(available(threads)) };
    let mut all = Vec::with_capacity(batch.rows * batch.results_per_row);
    for start in (0..batch.rows).step_by(round) {
        let shifted = |rows: Range<usize>| work(start + rows.start..start + rows.end);
        for piece in in_ranges(round.min(batch.rows - start), threads, size, shifted) {
            all.append(&mut piece?);
        }
    }
    Ok(all)
}
