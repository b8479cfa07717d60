//! The lab behind `polyradix cost`, `plan`, `chain`, `formula` and `reproduce`. **No stability promise.**

#![forbid(unsafe_code)]

mod candidates;
pub mod chain;
pub mod cost;
pub mod formula;
pub mod papers;
pub mod plan;
pub mod plot;
pub mod recoding;
mod storage;
pub mod target;
pub mod terms;
pub mod timing;

pub use polyradix::internal::refused;
pub use polyradix_engine::Refusal;
pub use polyradix_engine::recode::prices::Weights;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub const MAX_SAMPLES: u32 = 100_000;

/// Lets another thread end a long computation, which then returns a refusal.
#[derive(Default)]
pub struct Stop(AtomicBool);

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Relaxed);
    }

    fn check(&self) -> Result<(), Refusal> {
        if self.0.load(Relaxed) { Err(Refusal::Limit("stopped on request".into())) } else { Ok(()) }
    }
}

/// Told how much is done, out of how much.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Scalars uniform in [0, 2^bits), as limbs. A longer list with the same seed starts with the same scalars.
pub fn scalars(bits: u32, count: usize, seed: u64) -> Vec<Vec<u64>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let scalar = |_| (0..bits).step_by(64).map(|start| rng.u64(..) >> (start + 64).saturating_sub(bits)).collect();
    (0..count).map(scalar).collect()
}

/// `x` to three decimals.
fn rounded(x: f64) -> f64 {
    (x * 1e3).round() / 1e3
}
