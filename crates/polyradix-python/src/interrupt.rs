//! Long calls that release the GIL and still stop on Ctrl-C.

use crate::errors::LimitError;
use polyradix_lab::Stop;
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// About the longest that a signal waits, where the work can be cut that fine.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// Runs `lead` on this thread, with a pool for what it spawns. The pool ends with the call, so that the process can
/// fork afterwards.
pub fn in_pool<'s, R>(threads: usize, lead: impl FnOnce(&rayon::ScopeFifo<'s>) -> PyResult<R>) -> PyResult<R> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_scoped(|thread| thread.run(), |pool| pool.in_place_scope_fifo(lead))
        .map_err(|e| LimitError::new_err(format!("cannot start the threads: {e}")))?
}

/// Runs `work` in a pool while this thread watches for signals.
pub fn watched<R: Send>(py: Python<'_>, threads: usize, work: impl FnOnce(&Stop) -> PyResult<R> + Send) -> PyResult<R> {
    let stop = &Stop::default();
    let outcome = py.detach(|| {
        in_pool(threads, |scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn_fifo(move |_| drop(sender.send(work(stop))));
            loop {
                match receiver.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request())?
                    }
                    result => return Ok(result),
                }
            }
        })
    });
    outcome?.expect("the work sends its result, or else its panic ends the pool")
}
