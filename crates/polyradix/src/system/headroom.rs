//! How many more threads the process's limits on memory have room for.
//!
//! To start threads until one fails is not enough under `ulimit -v`. Those that did start have taken the address space,
//! and the next allocation aborts the process.

use std::fs::read_to_string;

/// A limit, by the names that Linux gives to it and to what counts against it.
struct Limit {
    in_limits: &'static str,
    in_status: &'static str,
    bytes_for_a_thread: u64,
}

/// A thread has a stack of 2 MiB, and a piece of work takes up to 48. The GNU C library also reserves 64 MiB of
/// addresses for each thread's heap, and twice that while it aligns them.
const LIMITS: [Limit; 2] = [
    Limit { in_limits: "Max address space", in_status: "VmSize:", bytes_for_a_thread: 128 << 20 },
    Limit { in_limits: "Max data size", in_status: "VmData:", bytes_for_a_thread: 64 << 20 },
];

fn number_after(name: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

impl Limit {
    /// `None` if it is not set.
    fn more_threads(&self, limits: &str) -> Option<usize> {
        let most = number_after(self.in_limits, limits)?;
        let used = 1024 * number_after(self.in_status, &read_to_string("/proc/self/status").ok()?)?;
        // One share is kept for the caller.
        (most.saturating_sub(used) / self.bytes_for_a_thread).saturating_sub(1).try_into().ok()
    }
}

/// How many of `wanted` new threads could work beside the caller within the process's limits on memory, such as
/// `ulimit -v`. Where the system does not tell, that is all of them. A batch asks this itself; it is for your own pools.
pub fn threads_that_fit(wanted: usize) -> usize {
    if wanted == 0 || !cfg!(target_os = "linux") {
        return wanted;
    }
    let limits = read_to_string("/proc/self/limits").unwrap_or_default();
    LIMITS.iter().filter_map(|limit| limit.more_threads(&limits)).fold(wanted, usize::min)
}
