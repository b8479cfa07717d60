//! Sums against the peers' sums, by their length, and on awkward terms. The points are loaded before the timing, and
//! every sum is checked through the known logarithms of its points.

use crate::harness::{Timing, is_chosen, race_for, ranked, ratio, work};
use crate::inputs::{TIERS, kernels, number, scalar};
use crate::peers::{self, Sum};
use crate::report::{Case, Cells, Report};
use crate::without_avx512;
use num_bigint::BigUint;
use polyradix::{Curve, Point, Points, Scalars, internal};
use polyradix_engine::kernels::Tier;

const CURVES: [&str; 7] = ["BN254", "BLS12-381", "Ed25519", "secp256k1", "P-256", "Pallas", "K-233"];
/// The base-2 logarithm of a number of terms, and its rounds. Each round has terms of its own.
const SIZES: [(usize, usize); 2] = [(10, 31), (16, 5)];
/// The bytes for a prepared set, for each of its points.
const PREPARED: usize = 2048;

type Peer = (&'static str, fn(&Points, &Scalars) -> Sum);

fn peers_of(curve: &str, tier: Tier) -> Vec<Peer> {
    let gnark: Peer = ("gnark-crypto", peers::gnark::g1_sum);
    let mcl: Option<Peer> = (tier == Tier::Native || !peers::mcl::uses_avx512()).then_some(("mcl", peers::mcl::sum));
    match curve {
        "BN254" => vec![("halo2curves", peers::halo2curves::sum), gnark],
        "BLS12-381" => [("blst", peers::blst::sum as _), gnark].into_iter().chain(mcl).collect(),
        "Ed25519" => vec![("dalek", peers::dalek::sum)],
        _ => Vec::new(),
    }
}

/// Terms whose points have known logarithms.
#[derive(Clone)]
pub struct Terms {
    pub points: Points,
    pub scalars: Scalars,
    logarithms: Scalars,
}

/// Integers below the order, each made from a random one and its index.
fn numbers(curve: &Curve, count: usize, seed: u64, change: &dyn Fn(BigUint, usize) -> BigUint) -> Scalars {
    let (n, width, mut rng) = (number(&curve.order().unwrap()), curve.scalar_bytes(), fastrand::Rng::with_seed(seed));
    let one = |i: usize| {
        let k = change(BigUint::from_slice(&[0; 10].map(|_| rng.u32(..))) % &n, i).to_bytes_be();
        [vec![0; width - k.len()], k].concat()
    };
    Scalars::from_bytes((0..count).flat_map(one).collect::<Vec<_>>(), width).unwrap()
}

impl Terms {
    fn new(curve: &Curve, logarithms: Scalars, scalars: Scalars) -> Self {
        let multiplier = curve.multiplier(&Default::default(), None).unwrap().with_threads(0);
        let points = multiplier.mul_packed_scalars_vartime(&curve.generator().unwrap(), &logarithms).unwrap();
        Self { points, scalars, logarithms }
    }

    pub fn random(curve: &Curve, count: usize, seed: usize) -> Self {
        let [logarithms, scalars] = [0, 1].map(|i| numbers(curve, count, 2 * seed as u64 + i, &|k, _| k));
        Self::new(curve, logarithms, scalars)
    }

    /// The sum, from the logarithms.
    pub fn expected(&self) -> Point {
        let [logarithms, scalars] =
            [&self.logarithms, &self.scalars].map(|all| all.as_bytes().chunks(all.width()).map(BigUint::from_bytes_be));
        self.points
            .curve()
            .generator()
            .unwrap()
            .mul_vartime(&scalar(&logarithms.zip(scalars).map(|(d, k)| d * k).sum()))
    }

    fn sum(&self, threads: usize) -> Point {
        self.points.sum_vartime(&self.scalars, threads).unwrap()
    }
}

fn on_tier(name: &str, tier: Tier) -> Curve {
    internal::with_tier(&Curve::named(name).unwrap(), tier)
}

/// For each size, the cells with our time, that with prepared points, and the race.
fn lines(name: &str, tier: Tier) -> Vec<Cells> {
    let line = |(size, rounds): (usize, usize)| {
        let all: Vec<_> =
            (0..rounds).map(|round| Terms::random(&on_tier(name, Tier::Native), 1 << size, round)).collect();
        let curve = on_tier(name, tier);
        let moved = |terms: &Terms| Terms { points: internal::points_on(&curve, &terms.points), ..terms.clone() };
        let all: Vec<_> = all.iter().map(moved).collect();
        let (prepared, expected) = (all[0].points.prepare(PREPARED << size).unwrap(), all[0].expected());
        assert!(all[0].sum(1) == expected && prepared.sum_vartime(&all[0].scalars, 1).unwrap() == expected);
        let loaded = |(peer, load): Peer| {
            let sums: Vec<_> = all.iter().map(|terms| load(&terms.points, &terms.scalars)).collect();
            assert!(sums[0]() == expected.to_bytes().unwrap(), "{peer} disagrees");
            (peer, work(move |round| sums[round]()))
        };
        let (names, theirs): (Vec<_>, Vec<_>) = peers_of(name, tier).into_iter().map(loaded).unzip();
        let ours =
            [work(|round| all[round].sum(1).to_bytes()), work(|round| prepared.sum_vartime(&all[round].scalars, 1))];
        let times = race_for(rounds, 1, 1 << size, ours.into_iter().chain(theirs).collect());
        let (case, peers) = (Case::new(name, &format!("2^{size} terms")).on(kernels(tier)), ranked(names, &times[2..]));
        let race =
            peers.first().map_or("|".into(), |&(peer, time)| format!("{peer} {time} | {}", ratio(times[0], time)));
        let mut figures = case.race("term", times[0], &peers);
        figures.push(case.time("prepared term", times[1]));
        Cells { markdown: format!("{} | {} | {race}", times[0], times[1]), figures }
    };
    SIZES.map(line).into()
}

/// What the other build measures for [`run`].
pub fn without_avx512(name: &str) -> Vec<Cells> {
    lines(name, Tier::Avx2)
}

/// The time of a term on one thread and on two, as a sum grows.
fn lengths(report: &mut Report) {
    report.table(&["Terms on BN254", "µs a term", "On 2 threads", "Gain"]);
    for size in [6, 8, 12, 16, 18, 22] {
        let terms = Terms::random(&Curve::named("BN254").unwrap(), 1 << size, size);
        assert!(terms.sum(2) == terms.expected());
        let times = race_for(
            if size < 22 { 9 } else { 2 },
            1,
            1 << size,
            [1, 2]
                .map(|threads| {
                    let terms = &terms;
                    work(move |_| terms.sum(threads))
                })
                .into(),
        );
        let figures = Case::new("BN254", &format!("2^{size} terms, by threads")).by_threads(times[0], times[1]);
        report.row(&format!("2^{size} | {} | {} | {}", times[0], times[1], times[1].against(times[0])), figures);
    }
}

/// The time on terms that are not random, against that on random ones.
fn awkward(report: &mut Report) {
    let (native, count) = (Curve::named("BN254").unwrap(), 1 << 16);
    let n = &number(&native.order().unwrap());
    let fixed = &(n / 3u32);
    type Change<'a> = &'a dyn Fn(BigUint, usize) -> BigUint;
    let (random, same): (Change, Change) = (&|k, _| k, &|_, _| fixed.clone());
    let kinds: [(&str, Change, Change); 9] = [
        ("Random", random, random),
        ("Scalars of 0 and 1", random, &|k, _| k % 2u32),
        ("Nine in ten scalars below 256", random, &|k, i| if i % 10 > 0 { k % 256u32 } else { k }),
        ("One scalar", random, same),
        ("One point", same, random),
        ("One point and one scalar", same, same),
        ("Eight points", &|k, _| k % 8u32 * (fixed >> 3), random),
        ("P and −P in turn", &|_, i| if i % 2 == 0 { fixed.clone() } else { n - fixed }, same),
        ("Every other point the identity", &|k, i| k * (i % 2), random),
    ];
    let all = kinds.map(|(_, point, scalar)| {
        Terms::new(&native, numbers(&native, count, 1, point), numbers(&native, count, 2, scalar))
    });
    let times: [Vec<Timing>; 2] = TIERS.map(|(tier, _)| {
        let curve = on_tier("BN254", tier);
        let all =
            all.each_ref().map(|terms| Terms { points: internal::points_on(&curve, &terms.points), ..terms.clone() });
        assert!(all.iter().all(|terms| terms.sum(1) == terms.expected()));
        race_for(5, 1, count, all.iter().map(|terms| work(|_| terms.sum(1))).collect())
    });
    report.table(&["2^16 terms on BN254", "Time ÷ random, without AVX-512", "With it"]);
    for (i, (kind, ..)) in kinds.iter().enumerate().skip(1) {
        let [with, without] = [0, 1].map(|tier| {
            let (random, time) = (times[tier][0], times[tier][i]);
            let case = Case::new("BN254", &format!("2^16 terms: {kind}")).on(kernels(TIERS[tier].0));
            Cells {
                markdown: random.against(time),
                figures: vec![case.time("term", time), case.quotient("time ÷ random", time, random)],
            }
        });
        report.row_of_both(kind, without, with);
    }
}

pub fn run(report: &mut Report) {
    let rest = ["Prepared µs", "Peer µs", "Ratio"];
    report.table(&[&["Curve", "Terms", "Without AVX-512: µs"][..], &rest, &["With it: µs"], &rest].concat());
    for name in CURVES.into_iter().filter(|name| is_chosen(name)) {
        let (without, with) = (without_avx512::cells(&["sums", name]), lines(name, Tier::Native));
        for ((size, _), (without, with)) in SIZES.into_iter().zip(without.into_iter().zip(with)) {
            report.row_of_both(&format!("{name} | 2^{size}"), without, with);
        }
    }
    if is_chosen("BN254") {
        lengths(report);
        awkward(report);
    }
}
