//! Long calls that release the GIL and still stop on Ctrl-C.

use crate::errors::LimitError;
use polyradix::threads_that_fit;
use polyradix_cli::threads::Pool;
use polyradix_lab::Stop;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

/// About the longest that a signal waits, where the work can be cut that fine.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// The threads that an interruption left to finish alone.
static LEFT: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

fn left() -> MutexGuard<'static, Vec<JoinHandle<()>>> {
    LEFT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a thread until a `fork`, and frees the stacks of those that have finished.
fn leave(thread: JoinHandle<()>) {
    let mut left = left();
    left.extract_if(.., |thread| thread.is_finished()).for_each(|thread| drop(thread.join()));
    left.push(thread);
}

/// Runs before `os.fork`. A child would inherit any lock that such a thread holds, and wait for it for ever.
#[pyfunction]
fn join_interrupted(py: Python<'_>) {
    py.detach(|| left().drain(..).for_each(|thread| drop(thread.join())));
}

/// Makes `os.fork`, where there is one, safe after a call that was interrupted.
pub fn guard_fork(py: Python<'_>) -> PyResult<()> {
    if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
        register.call((), Some(&[("before", wrap_pyfunction!(join_interrupted, py)?)].into_py_dict(py)?))?;
    }
    Ok(())
}

/// A pool of up to this many threads, which are joined when it is dropped.
pub fn pool(threads: usize) -> PyResult<Pool> {
    Pool::new(threads).map_err(|error| LimitError::new_err(format!("cannot start the threads: {error}")))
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

    /// Runs `work`, which cannot be stopped, on a thread of its own. An interruption leaves that to finish alone. If no
    /// thread can start it runs here, and an interruption waits for its end.
    pub fn wait_for<R: Send + 'static, F: FnOnce() -> R + Send + 'static>(self, work: F) -> PyResult<R> {
        // A thread that fails to start takes its closure with it, so the work is handed over afterwards.
        let ((hand_over, handed), (answer, answered)) = (mpsc::channel::<F>(), mpsc::channel());
        let serve = move || handed.recv().into_iter().for_each(|work| drop(answer.send(work())));
        let Some(Ok(thread)) = (threads_that_fit(1) == 1).then(|| Builder::new().spawn(serve)) else {
            return Ok(work());
        };
        hand_over.send(work).expect("the thread waits for it");
        match self.receive(&answered) {
            Ok(result) => {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                Ok(result.expect("only a panic sends nothing"))
            }
            Err(interruption) => {
                leave(thread);
                Err(interruption)
            }
        }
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
    interruptible(py, move || pool(threads)?.install(|| work(&told))).inspect_err(|_| stop.request())?
}
