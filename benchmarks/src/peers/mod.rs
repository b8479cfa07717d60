//! Each peer's calls, from a prepared point and integer to the bytes of an affine point.

pub mod aws_lc;
pub mod openssl;

use crate::harness::{Timing, Work, race, work};
use crate::inputs::COUNT;
use polyradix::Point;

/// One way to get product number `i` from a peer, as uncompressed SEC 1.
pub struct Call {
    pub name: &'static str,
    pub run: Box<dyn FnMut(usize) -> Vec<u8>>,
}

/// Checks every call against `expected`, and races them with `ours`. Returns our times and the fastest call.
pub fn compare(
    calls: Vec<Call>,
    expected: impl Fn(usize) -> Point,
    mut ours: Vec<Work>,
) -> (Vec<Timing>, &'static str, Timing) {
    let (count, mut names) = (ours.len(), Vec::new());
    for Call { name, mut run } in calls {
        assert!((0..COUNT).all(|i| run(i) == expected(i).to_bytes().unwrap()), "{name} disagrees");
        names.push(name);
        ours.push(work(run));
    }
    let mut times = race(ours);
    let (name, best) =
        names.into_iter().zip(times.split_off(count)).min_by(|a, b| a.1.min.total_cmp(&b.1.min)).unwrap();
    (times, name, best)
}
