//! Long calls that release the GIL and still stop on Ctrl-C.

use crate::errors::LimitError;
use polyradix_lab::Stop;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// About the longest that a signal waits, where the work can be cut that fine.
pub const PATIENCE: Duration = Duration::from_millis(50);

fn no_threads(error: impl std::fmt::Display) -> PyErr {
    LimitError::new_err(format!("cannot start the threads: {error}"))
}

/// Runs `work` with a pool that ends with the call, so that the process can fork afterwards.
pub fn with_pool<R>(threads: usize, work: impl FnOnce(&rayon::ThreadPool) -> PyResult<R>) -> PyResult<R> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_scoped(|thread| thread.run(), work)
        .map_err(no_threads)?
}

/// How a thread without the GIL learns that its result is no longer wanted.
#[derive(Clone, Copy)]
pub enum Watch<'a> {
    /// It is the thread that Python called, and handles signals itself.
    Signals,
    /// That thread sets this.
    Flag(&'a AtomicBool),
}

impl Watch<'_> {
    /// What another thread sends, or `None` if it panicked.
    pub fn receive<R>(self, receiver: &Receiver<R>) -> PyResult<Option<R>> {
        loop {
            match (receiver.recv_timeout(PATIENCE), self) {
                (Err(RecvTimeoutError::Timeout), Self::Signals) => Python::attach(|py| py.check_signals())?,
                (Err(RecvTimeoutError::Timeout), Self::Flag(flag)) if flag.load(Relaxed) => {
                    return Err(PyKeyboardInterrupt::new_err(()));
                }
                (Err(RecvTimeoutError::Timeout), _) => {}
                (result, _) => return Ok(result.ok()),
            }
        }
    }

    /// Runs `work`, which cannot be stopped, on a thread of its own. An interruption leaves that to finish alone.
    pub fn wait_for<R: Send + 'static>(self, work: impl FnOnce() -> R + Send + 'static) -> PyResult<R> {
        let (alive, ended) = mpsc::channel::<()>();
        let thread = std::thread::Builder::new().spawn(move || (work(), drop(alive)).0).map_err(no_threads)?;
        self.receive(&ended)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

/// Runs `work` without the GIL, so that Ctrl-C ends the wait.
pub fn interruptible<R: Send + 'static>(py: Python<'_>, work: impl FnOnce() -> R + Send + 'static) -> PyResult<R> {
    py.detach(|| Watch::Signals.wait_for(work))
}

/// The same in a pool, for work that can be told to stop.
pub fn stoppable<R: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Stop) -> PyResult<R> + Send + 'static,
) -> PyResult<R> {
    let stop = Arc::new(Stop::default());
    let told = stop.clone();
    interruptible(py, move || with_pool(threads, |pool| pool.install(|| work(&told))))
        .inspect_err(|_| stop.request())?
}
