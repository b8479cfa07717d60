//! A batch goes on when threads cannot start, and none that did start outlives it.
#![cfg(target_os = "linux")]

use polyradix::{Curve, Method, Point, Scalar};
use std::alloc::{GlobalAlloc, Layout, System};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

static BEGUN: AtomicUsize = AtomicUsize::new(0);
static ENDED: AtomicUsize = AtomicUsize::new(0);

/// Makes its thread slow to end, as the thread-local data of a host program may.
struct Lingering;

impl Drop for Lingering {
    fn drop(&mut self) {
        std::thread::sleep(Duration::from_millis(30));
        ENDED.fetch_add(1, SeqCst);
    }
}

thread_local!(static LINGERING: Lingering = {
    BEGUN.fetch_add(1, SeqCst);
    Lingering
});

/// The only code of ours that the library's threads run.
struct Marking;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Marking {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let _ = LINGERING.try_with(|_| ());
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Marking = Marking;

#[test]
#[ignore = "runs in a process of its own, from the tests below"]
fn on_64_threads() {
    let curve = Curve::named("P-256").unwrap();
    let (g, count) = (curve.generator().unwrap(), 20_000u64);
    let scalars: Vec<_> = (1..=count).map(Scalar::from).collect();
    let next = |p: &Point| p.add_vartime(&g).ok();
    let multiples: Vec<_> = std::iter::successors(Some(g.clone()), next).take(scalars.len()).collect();
    let rows: Vec<_> = scalars.iter().map(|k| (g.clone(), k.clone())).collect();
    let multiplier = curve.multiplier(&Method::default(), None).unwrap().with_threads(64);

    let before = BEGUN.load(SeqCst);
    assert!(multiplier.mul_batch_vartime(&rows).unwrap() == multiples);
    let squares = count * (count + 1) * (2 * count + 1) / 6;
    assert_eq!(curve.sum_vartime(&multiples, &scalars, 64).unwrap(), g.mul_vartime(&squares.into()));
    let (ended, started) = (ENDED.load(SeqCst), BEGUN.load(SeqCst) - before);
    assert_eq!(ended, started, "some threads are still running");
    println!("started {started}.");
}

/// Runs the batches after this line of shell, and returns how many threads did some of their work.
fn threads_after(setup: &str) -> usize {
    let script = format!("{setup}; exec \"$0\" --ignored --nocapture --test-threads 1 on_64_threads");
    let output = Command::new("sh").args(["-c", &script]).arg(std::env::current_exe().unwrap()).output().unwrap();
    assert!(output.status.success(), "{setup}: {output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    printed.split_once("started ").unwrap().1.split_once('.').unwrap().0.parse().unwrap()
}

#[test]
fn no_thread_outlives_its_call() {
    assert!(threads_after("true") > 0);
}

#[test]
fn a_limit_on_memory_leaves_fewer_threads() {
    assert!(threads_after("ulimit -v 1000000") > 0);
    threads_after("ulimit -v 150000");
    threads_after("ulimit -d 100000");
}

/// A limit on processes would do too, but none holds for root. Stacks that cannot be mapped fail in the same call.
#[test]
fn a_batch_goes_on_with_the_threads_that_start() {
    assert!(threads_after("ulimit -v 2000000; export RUST_MIN_STACK=700000000") > 0);
    assert_eq!(threads_after("export RUST_MIN_STACK=1000000000000000000"), 0);
}
