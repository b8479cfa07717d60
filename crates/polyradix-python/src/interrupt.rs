//! Long calls that release the GIL and still stop on Ctrl-C.

use crate::errors::LimitError;
use polyradix_lab::Stop;
use pyo3::prelude::*;
use std::sync::{LazyLock, Mutex, mpsc};
use std::time::{Duration, Instant};

/// About the longest that a signal waits, where the work can be cut that fine.
const PATIENCE: Duration = Duration::from_millis(50);

/// Cuts a batch into slices, between which signals are handled. Slices grow while they are quick.
pub struct Slices {
    rows: usize,
    most: usize,
}

impl Slices {
    /// Slices of `first` rows for each thread, and later of up to `most`.
    pub fn new(threads: usize, [first, most]: [usize; 2]) -> Self {
        static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        let threads = if threads == 0 { *CORES } else { threads };
        Self { rows: first * threads, most: most * threads }
    }

    /// Reads `rows` a slice at a time, does `work` on each without the GIL, and gives its result to `keep`.
    pub fn run<T: Send + Sync, R: Send>(
        mut self,
        py: Python<'_>,
        mut rows: impl Iterator<Item = PyResult<T>>,
        work: impl Fn(&[T]) -> PyResult<R> + Sync,
        mut keep: impl FnMut(R) -> PyResult<()>,
    ) -> PyResult<()> {
        let mut slice = Vec::new();
        loop {
            slice.clear();
            for row in rows.by_ref().take(self.rows) {
                slice.push(row?);
            }
            let start = Instant::now();
            keep(py.detach(|| work(&slice))?)?;
            py.check_signals()?;
            if slice.len() < self.rows {
                return Ok(());
            }
            if start.elapsed() < PATIENCE {
                self.rows = self.most.min(2 * self.rows);
            }
        }
    }
}

/// Runs `work` in a pool of threads while this one watches for signals. The pool ends with the call, so that the
/// process can fork afterwards.
pub fn watched<R: Send>(py: Python<'_>, threads: usize, work: impl FnOnce(&Stop) -> PyResult<R> + Send) -> PyResult<R> {
    let (stop, (sender, receiver)) = (&Stop::default(), mpsc::channel());
    let receiver = Mutex::new(receiver);
    let watch = || loop {
        match receiver.lock().expect("only this thread locks it").recv_timeout(PATIENCE) {
            Ok(result) => return Some(result),
            // The work panicked, which the end of its scope passes on.
            Err(mpsc::RecvTimeoutError::Disconnected) => return None,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
        if let Err(signal) = Python::attach(|py| py.check_signals()) {
            stop.request();
            return Some(Err(signal));
        }
    };
    let in_pool = |pool: &rayon::ThreadPool| {
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(stop))));
            watch()
        })
    };
    let outcome = py.detach(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build_scoped(|t| t.run(), in_pool));
    outcome.map_err(|e| LimitError::new_err(format!("cannot start the threads: {e}")))?.expect("the work has ended")
}
