//! Fields against big integers, and point routines against their formulas, on every back end that this CPU runs.

mod binary_fields;
mod digits;
mod fields;
mod integers;
mod landing;
mod overflow;
mod points;

use integers::{random_bits, two_to};
use num_bigint::BigUint;
use polyradix_kernels::{Cpu, Form, Tier};
use polyradix_limbs::to_big;

/// Integers up to `most`: its neighbours, those of p and its multiples, powers of two, and mixtures of extreme limbs.
fn awkward(p: &BigUint, most: &BigUint) -> Vec<BigUint> {
    let mut rng = fastrand::Rng::with_seed(1);
    let limbs = [0, 1, u64::MAX, u64::MAX - 1, 1 << 63, 0xffff_ffff, 1 << 32, 0xffff_ffff_0000_0000, (1 << 52) - 1];
    let near = |d: u32| [d.into(), p + d, p - d, most - d, most / p * p - d, (p >> 1) + d];
    let mut values: Vec<BigUint> = (0..3).flat_map(near).collect();
    values.extend((1..most.bits() as u32).step_by(61).map(two_to));
    for _ in 0..25 {
        let mixture: Vec<u64> = (0..p.bits().div_ceil(64)).map(|_| rng.choice(limbs).unwrap()).collect();
        values.extend([to_big(&mixture), random_bits(&mut rng, most.bits())]);
    }
    values.into_iter().map(|value| value % (most + 1u32)).collect()
}

/// The tuned primes, and others that are tiny or that fill each width of run-time modulus.
fn primes() -> Vec<BigUint> {
    let sum = |plus: &[u32], minus: &[u32]| {
        let [plus, minus] = [plus, minus].map(|bits| bits.iter().map(|&bits| two_to(bits)).sum::<BigUint>());
        plus - minus
    };
    let tuned = [
        sum(&[224, 0], &[96]),
        sum(&[256, 192, 96], &[224, 0]),
        sum(&[384, 32], &[128, 96, 0]),
        sum(&[448], &[224, 0]),
        sum(&[256, 64], &[224, 96, 0]),
    ];
    let gaps = [(255, 19), (256, (1 << 32) + 977), (521, 1), (127, 1), (256, 189), (320, 197), (384, 317), (400, 593)];
    let wide = [(448, 203), (512, 569), (516, 717), (576, 789), (768, 825u64)];
    let below = gaps.into_iter().chain(wide).map(|(bits, gap)| two_to(bits) - gap);
    tuned.into_iter().chain(below).chain([5u32, 17, 65_537].map(BigUint::from)).collect()
}

/// Calls `$check::<N>(p)` with the fewest words of those compiled.
macro_rules! by_width {
    ($check:ident, $p:expr) => {
        match $p.bits() {
            ..=256 => $check::<4, 5>($p),
            257..=384 => $check::<6, 8>($p),
            385..=452 => $check::<8, 9>($p),
            453..=512 => $check::<8, 10>($p),
            513..=576 => $check::<9, 11>($p),
            _ => $check::<12, 11>($p),
        }
    };
}
use by_width;

const FORMS: [Form; 6] = [
    Form::Weierstrass(Some(-3)),
    Form::Weierstrass(Some(0)),
    Form::Weierstrass(None),
    Form::Edwards(Some(-1)),
    Form::Edwards(Some(1)),
    Form::Edwards(None),
];

/// The CPUs with routines on vectors: the twin, and this one if it has them.
fn vector_cpus() -> Vec<Cpu> {
    let has_lanes = |cpu: &Cpu| {
        let f = polyradix_kernels::Modular::<4>::new(&17u32.into(), *cpu, None);
        polyradix_kernels::EightLanes::<5>::new(&f, *cpu, FORMS[0]).is_some()
    };
    let cpus: Vec<_> = [Cpu::twin(), Cpu::new(Tier::Native)].into_iter().filter(has_lanes).collect();
    assert!(!cpus.is_empty() || !cfg!(target_arch = "x86_64"));
    cpus
}
