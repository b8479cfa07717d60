//! Pools of threads, for the command and the Python package. All parallel work runs in one of these, since rayon's
//! global pool panics if a thread cannot start, and never ends.

use polyradix::threads_that_fit;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use std::cell::OnceCell;
use std::io;
use std::ops::Deref;
use std::rc::Rc;
use std::thread::{Builder, JoinHandle};

/// A pool whose threads are gone once it is dropped, so that the process can fork.
pub struct Pool {
    // Fields are dropped in order: this one tells the threads to end, and the next waits for them.
    pool: Rc<ThreadPool>,
    workers: Workers,
}

#[derive(Default)]
struct Workers(Vec<JoinHandle<()>>);

impl Workers {
    fn start(&mut self, worker: ThreadBuilder, most: usize) -> io::Result<()> {
        if self.0.len() == most {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.0.push(Builder::new().spawn(|| worker.run())?);
        Ok(())
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        // Rayon passes a panic to whoever asked for the work, so a thread has none to report.
        self.0.drain(..).for_each(|worker| drop(worker.join()));
    }
}

/// The pool whose only worker is the calling thread. Rayon lets a thread be made one only once.
fn of_this_thread() -> Result<Rc<ThreadPool>, ThreadPoolBuildError> {
    thread_local!(static OWN: OnceCell<Rc<ThreadPool>> = const { OnceCell::new() });
    OWN.with(|own| match own.get() {
        Some(pool) => Ok(pool.clone()),
        None => {
            let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build()?;
            Ok(own.get_or_init(|| Rc::new(pool)).clone())
        }
    })
}

impl Pool {
    /// As many of these threads as can start; 0 is one for each core. If none can, the work runs on the caller's, which
    /// fails only if that belongs to another pool.
    pub fn new(mut threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let most = threads_that_fit(usize::MAX);
        loop {
            let mut workers = Workers::default();
            match ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|next| workers.start(next, most)).build()
            {
                Ok(pool) => return Ok(Self { pool: Rc::new(pool), workers }),
                Err(_) if workers.0.is_empty() => return Ok(Self { pool: of_this_thread()?, workers }),
                // A pool cannot shrink. Those that started have been told to end, and the next try asks for no more.
                Err(_) => threads = workers.0.len(),
            }
        }
    }

    /// Whether work goes on while the caller does something else. If not, it waits for the end of its scope.
    pub fn has_threads(&self) -> bool {
        !self.workers.0.is_empty()
    }
}

impl Deref for Pool {
    type Target = ThreadPool;

    fn deref(&self) -> &ThreadPool {
        &self.pool
    }
}
