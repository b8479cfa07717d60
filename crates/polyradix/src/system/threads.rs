//! Batches on several threads. Without the feature `threads`, every piece runs on the caller's.

use crate::Error;
use crate::system::headroom::threads_that_fit;
use std::iter::repeat_with;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Builder};

/// The rows for each thread whose results wait to be joined.
const ROUND: usize = 1 << 14;

fn or_cores(threads: usize) -> usize {
    if threads == 0 { thread::available_parallelism().map_or(1, usize::from) } else { threads }
}

/// `work` on each piece of the numbers below `count`, in order, on up to this many threads, the caller's among them; 0 is
/// one for each core. A piece has at most `most` numbers, and at least `least` unless there are fewer in all.
pub(crate) fn in_ranges<R: Send>(
    count: usize,
    threads: usize,
    [least, most]: [usize; 2],
    work: &(dyn Fn(Range<usize>) -> R + Sync),
) -> Vec<R> {
    let is_shared = cfg!(feature = "threads") && count >= 2 * least;
    let helpers = if is_shared { threads_that_fit(or_cores(threads).min(count / least) - 1) } else { 0 };
    let piece = count.div_ceil(count.div_ceil(most).max(1).next_multiple_of(helpers + 1)).max(1);
    let (pieces, work) = (count.div_ceil(piece), |i: usize| work(i * piece..count.min((i + 1) * piece)));
    if helpers == 0 {
        return (0..pieces).map(work).collect();
    }
    let results: Vec<_> = (0..pieces).map(|_| Mutex::new(None)).collect();
    share(pieces, helpers, &|i| *results[i].lock().expect("one thread takes each piece") = Some(work(i)));
    results.into_iter().map(|result| result.into_inner().ok().flatten().expect("every piece was done")).collect()
}

/// Calls `work` once on each number below `count`, on this thread and on as many of the `helpers` as will start.
fn share(count: usize, helpers: usize, work: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let take_turns = || repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&i| i < count).for_each(work);
    thread::scope(|scope| {
        let started: Vec<_> = (0..helpers).map_while(|_| Builder::new().spawn_scoped(scope, take_turns).ok()).collect();
        take_turns();
        // The end of a scope waits only for the closures. A thread that is still ending may hold a lock, which a child
        // would inherit from `fork`.
        for helper in started {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}

/// The results of all the pieces of [`in_ranges`] as one list with `each` items for a number, or the first error. A long batch goes in rounds, so that its
/// results are never held twice.
pub(crate) fn in_rounds<R: Send>(
    [count, each]: [usize; 2],
    threads: usize,
    sizes: [usize; 2],
    work: &(dyn Fn(Range<usize>) -> Result<Vec<R>, Error> + Sync),
) -> Result<Vec<R>, Error> {
    let round = if count <= ROUND { ROUND } else { ROUND.saturating_mul(or_cores(threads)) };
    let mut all = Vec::with_capacity(count * each);
    for start in (0..count).step_by(round) {
        for piece in
            in_ranges(round.min(count - start), threads, sizes, &|rows| work(start + rows.start..start + rows.end))
        {
            all.append(&mut piece?);
        }
    }
    Ok(all)
}
