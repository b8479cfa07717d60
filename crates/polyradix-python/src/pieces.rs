//! Batches in pieces. The calling thread reads rows, stores results and handles signals, while others compute.

use crate::interrupt::{PATIENCE, Watch, pool};
use polyradix_cli::threads::Pool;
use pyo3::prelude::*;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};

/// Pieces in hand for each thread, so that none waits while the calling thread waits for the GIL.
const AHEAD: usize = 4;
/// The most rows in hand, however many threads there are.
const IN_HAND: usize = 1 << 18;

pub struct Pieces {
    /// 0 is one for each core.
    pub threads: usize,
    /// The rows in the next piece. It doubles while pieces are quick.
    pub rows: usize,
    /// The most rows in a piece.
    pub most: usize,
}

/// Rows until their weights come to `count`, and whether they did.
fn take<T>(rows: impl Iterator<Item = PyResult<T>>, weight: fn(&T) -> usize, count: usize) -> PyResult<(Vec<T>, bool)> {
    let (mut piece, mut total) = (Vec::with_capacity(count.min(512)), 0);
    for row in rows {
        total += weight(piece.push_mut(row?));
        if total >= count {
            break;
        }
    }
    Ok((piece, total >= count))
}

impl Pieces {
    fn took(&mut self, time: Duration, rows: usize) {
        if time < PATIENCE {
            self.rows = self.rows.max(self.most.min(2 * rows));
        }
    }

    /// Does `work` on each piece of `rows` without the GIL, and gives the results to `keep` in order. `work` is told
    /// how many threads it may start itself.
    pub fn run<T: Send + Sync, R: Send>(
        self,
        py: Python<'_>,
        rows: impl Iterator<Item = PyResult<T>>,
        work: impl Fn(&[T], usize) -> PyResult<R> + Sync,
        keep: impl FnMut(R) -> PyResult<()>,
    ) -> PyResult<()> {
        self.run_uneven(py, rows, |_| 1, |rows, threads, _| work(rows, threads), keep)
    }

    /// The same where a row may count as several, and where `work` may be long enough to need a watch.
    pub fn run_uneven<T: Send + Sync, R: Send>(
        mut self,
        py: Python<'_>,
        rows: impl Iterator<Item = PyResult<T>>,
        weight: fn(&T) -> usize,
        work: impl Fn(&[T], usize, Watch) -> PyResult<R> + Sync,
        mut keep: impl FnMut(R) -> PyResult<()>,
    ) -> PyResult<()> {
        static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads = if self.threads == 0 { *CORES } else { self.threads };
        self.most = self.most.min(IN_HAND.div_ceil(AHEAD * self.threads));
        self.rows = self.rows.min(self.most);
        let mut rows = rows.fuse();
        loop {
            let wanted = self.rows * self.threads;
            let (first, is_full) = take(&mut rows, weight, wanted)?;
            if is_full && self.threads > 1 {
                let pool = pool(self.threads)?;
                if pool.has_threads() {
                    return self.stream(py, &pool, first.into_iter().map(Ok).chain(rows), weight, work, keep);
                }
                self.threads = 1;
            }
            // The library shares a short batch among the threads more evenly than whole pieces would.
            let start = Instant::now();
            keep(py.detach(|| work(&first, self.threads, Watch::Signals))?)?;
            py.check_signals()?;
            if !is_full {
                return Ok(());
            }
            self.took(start.elapsed(), wanted);
        }
    }

    fn stream<T: Send, R: Send>(
        mut self,
        py: Python<'_>,
        pool: &Pool,
        mut rows: impl Iterator<Item = PyResult<T>>,
        weight: fn(&T) -> usize,
        work: impl Fn(&[T], usize, Watch) -> PyResult<R> + Sync,
        mut keep: impl FnMut(R) -> PyResult<()>,
    ) -> PyResult<()> {
        let (work, abandoned, threads) = (&work, &AtomicBool::new(false), pool.current_num_threads());
        pool.in_place_scope_fifo(|scope| {
            let mut pending = VecDeque::new();
            let mut feed = || loop {
                while pending.len() < AHEAD * threads {
                    let (piece, _) = take(&mut rows, weight, self.rows)?;
                    if piece.is_empty() {
                        break;
                    }
                    py.check_signals()?;
                    let (sender, receiver) = mpsc::channel();
                    pending.push_back(receiver);
                    scope.spawn_fifo(move |_| {
                        if !abandoned.load(Relaxed) {
                            let start = Instant::now();
                            // The rows go back too, to be freed by the thread that allocated them.
                            let _ = sender.send((work(&piece, 1, Watch::Flag(abandoned)), start.elapsed(), piece));
                        }
                    });
                }
                let Some(next) = pending.pop_front() else { return Ok(()) };
                // The GIL is released even for a piece that is ready, or a slow reader would never let it go.
                // A piece sends nothing only if it panicked, which the end of the scope passes on.
                let Some((result, time, piece)) = py.detach(move || Watch::Signals.receive(&next))? else {
                    return Ok(());
                };
                self.took(time, piece.len());
                keep(result?)?;
                py.check_signals()?;
            };
            feed().inspect_err(|_| abandoned.store(true, Relaxed))
        })
    }
}
