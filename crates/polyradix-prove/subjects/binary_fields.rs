//! A program that has every binary field's routines in it. `scripts/prove` compiles it for AArch64.

use polyradix_kernels::binary::Gf2m;
use polyradix_kernels::{Cpu, Tier};
use std::hint::black_box;

fn main() {
    let cpu = black_box(Cpu::new(Tier::Native));
    black_box(Gf2m::<2>::new::<163>(cpu));
    black_box(Gf2m::<2>::new::<233>(cpu));
    black_box(Gf2m::<3>::new::<283>(cpu));
    black_box(Gf2m::<4>::new::<409>(cpu));
    black_box(Gf2m::<5>::new::<571>(cpu));
}
