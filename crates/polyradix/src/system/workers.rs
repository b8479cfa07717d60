//! Threads that last for one call, and take turns at its pieces.

use alloc::vec::Vec;
use std::iter::repeat_with;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Builder};

/// `work` on each piece, in order, on this thread and on as many of the `helpers` as will start.
pub(super) fn map<R: Send>(pieces: &[Range<usize>], helpers: usize, work: impl Fn(Range<usize>) -> R + Sync) -> Vec<R> {
    let results: Vec<_> = pieces.iter().map(|_| Mutex::new(None)).collect();
    share(pieces.len(), helpers, &|i| {
        *results[i].lock().expect("one thread takes each piece") = Some(work(pieces[i].clone()));
    });
    results.into_iter().map(|result| result.into_inner().ok().flatten().expect("every piece was done")).collect()
}

/// Calls `work` once on each number below `count`. It is not generic, so that the code for threads is compiled once.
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
