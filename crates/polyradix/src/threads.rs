//! Batches on several threads. Without the feature `threads`, every piece runs on the caller's.

use crate::Error;

/// The rows for each thread whose results wait to be joined.
const ROUND: usize = 1 << 14;

fn or_cores(threads: usize) -> usize {
    if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads }
}

/// `work` on each piece of `items`, in order, on this many threads; 0 is one for each core. A piece has at most `most`
/// items, and at least `least` unless there are fewer in all.
///
/// The threads end with the call, so that a process can fork afterwards.
pub(crate) fn in_pieces<'a, T: Sync, R: Send>(
    items: &'a [T],
    threads: usize,
    [least, most]: [usize; 2],
    work: impl Fn(&'a [T]) -> R + Sync + Send,
) -> Result<Vec<R>, Error> {
    let threads = if items.len() < 2 * least { 1 } else { or_cores(threads).min(items.len() / least) };
    let pieces = items.len().div_ceil(most).max(1).next_multiple_of(threads);
    let piece = items.len().div_ceil(pieces).max(1);
    #[cfg(feature = "threads")]
    if threads > 1 {
        return on_pool(items, piece, threads, work);
    }
    Ok(items.chunks(piece).map(work).collect())
}

#[cfg(feature = "threads")]
fn on_pool<'a, T: Sync, R: Send>(
    items: &'a [T],
    piece: usize,
    threads: usize,
    work: impl Fn(&'a [T]) -> R + Sync + Send,
) -> Result<Vec<R>, Error> {
    use rayon::prelude::*;
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_scoped(|thread| thread.run(), |pool| pool.install(|| items.par_chunks(piece).map(work).collect()))
        .map_err(|e| Error::Limit(format!("cannot start {threads} threads: {e}")))
}

/// The results of all the pieces as one list, or the first error.
pub(crate) fn joined<R>(pieces: Vec<Result<Vec<R>, Error>>) -> Result<Vec<R>, Error> {
    let mut pieces = pieces.into_iter();
    let mut all = pieces.next().unwrap_or(Ok(Vec::new()))?;
    for piece in pieces {
        all.append(&mut piece?);
    }
    Ok(all)
}

/// A result for each item, from [`in_pieces`]. A long batch goes in rounds, so that its results are never held twice.
pub(crate) fn in_rounds<'a, T: Sync, R: Send>(
    items: &'a [T],
    threads: usize,
    sizes: [usize; 2],
    work: impl Fn(&'a [T]) -> Result<Vec<R>, Error> + Sync,
) -> Result<Vec<R>, Error> {
    if items.len() <= ROUND {
        return joined(in_pieces(items, threads, sizes, &work)?);
    }
    let mut all = Vec::with_capacity(items.len());
    for round in items.chunks(ROUND.saturating_mul(or_cores(threads))) {
        for piece in in_pieces(round, threads, sizes, &work)? {
            all.append(&mut piece?);
        }
    }
    Ok(all)
}
