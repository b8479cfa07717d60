//! Work on a secret leaves nothing of it behind. This is a binary of its own because it replaces the allocator.

mod freed;
#[cfg(target_os = "linux")]
#[allow(unused_imports, unused_macros)]
#[path = "../typed/kernels.rs"]
mod kernels;
mod stack;

use polyradix::{Curve, internal};
use polyradix_engine::kernels::{Cpu, Tier};
use std::collections::HashSet;

/// The curve on each distinct set of kernels, the twins of those on vectors among them.
fn on_each_cpu(curve: &Curve) -> Vec<Curve> {
    let (cpus, mut seen) = (Tier::ALL.map(|(tier, _)| Cpu::new(tier)).into_iter().chain([Cpu::twin()]), HashSet::new());
    cpus.map(|cpu| internal::with_cpu(curve, cpu)).filter(|curve| seen.insert(internal::kernels(curve))).collect()
}
