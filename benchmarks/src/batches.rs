//! Batches and sums against our own single calls.

use crate::harness::{Timing, header, race_for, work};
use crate::inputs::{COUNT, Inputs, TIERS};
use crate::peers::dalek;
use crate::signatures::Signatures;
use polyradix::{Point, Scalar, verify_batch};

const ROWS: usize = 10_000;
const TERMS: usize = 1_000;
const CURVES: [&str; 6] = ["P-256", "brainpoolP256r1", "secp256k1", "P-384", "Ed25519", "K-233"];

/// Distinct points, and the scalars over and over.
fn terms(inputs: &Inputs, count: usize) -> (Vec<Point>, Vec<Scalar>) {
    let walk = std::iter::successors(Some(inputs.points[0].clone()), |p| p.add_vartime(&inputs.points[1]).ok());
    walk.zip(inputs.scalars.iter().cycle().cloned()).take(count).unzip()
}

/// The time of a row in single calls, in a batch, and in a batch on two threads.
fn batch(inputs: &Inputs, rows: &[(Point, Scalar)]) -> Vec<Timing> {
    let [one, two] = [1, 2].map(|threads| inputs.multiplier("auto", None).with_threads(threads));
    let singles = || rows.iter().map(|(p, k)| p.mul_vartime(k)).collect::<Vec<_>>();
    assert!(one.mul_batch_vartime(rows).unwrap() == singles());
    race_for(
        5,
        1,
        rows.len(),
        vec![work(|_| singles()), work(|_| one.mul_batch_vartime(rows)), work(|_| two.mul_batch_vartime(rows))],
    )
}

pub fn products() {
    header(&[
        "Curve",
        "Kernels",
        "k·P in a batch, µs",
        "× single",
        "Two threads × one",
        "k·G in a batch, µs",
        "× single",
    ]);
    for name in CURVES {
        for (tier, kernels) in TIERS {
            let inputs = Inputs::named(name).on_tier(tier);
            let (points, scalars) = terms(&inputs, ROWS);
            let fresh = batch(&inputs, &points.into_iter().zip(scalars.clone()).collect::<Vec<_>>());
            let fixed = batch(&inputs, &scalars.into_iter().map(|k| (inputs.generator.clone(), k)).collect::<Vec<_>>());
            let [gain, threads, fixed_gain] =
                [fresh[1].against(fresh[0]), fresh[2].against(fresh[1]), fixed[1].against(fixed[0])];
            println!("| {name} | {kernels} | {} | {gain} | {threads} | {} | {fixed_gain} |", fresh[1], fixed[1]);
        }
    }
    println!();
    header(&["Curve", "Verify, µs", "With a prepared key", "In a batch", "In a batch under one key"]);
    for inputs in CURVES.map(Inputs::named) {
        let (inputs, own, shared) = (&inputs, Signatures::new(&inputs), Signatures::under(&inputs, |_| 0));
        let prepared = shared.keys[0].prepared();
        // A batch of distinct keys is as long as there are keys.
        let batch = |signed: &Signatures, length: usize| {
            let items: Vec<_> = (0..COUNT)
                .cycle()
                .take(length)
                .map(|i| (&signed.keys[i], &inputs.seeds[i][..], &signed.bytes[i][..]))
                .collect();
            assert!(verify_batch(&items, &signed.scheme, 1).unwrap().iter().all(Result::is_ok));
        };
        let contestants = vec![
            work(|_| (0..8 * COUNT).for_each(|i| own.check(inputs, &own.keys[i % COUNT], i % COUNT))),
            work(|_| (0..8 * COUNT).for_each(|i| shared.check(inputs, &prepared, i % COUNT))),
            work(|_| (0..8).for_each(|_| batch(&own, COUNT))),
            work(|_| batch(&shared, 8 * COUNT)),
        ];
        let cells: String = race_for(7, 1, 8 * COUNT, contestants).iter().map(|time| format!(" {time} |")).collect();
        println!("| {} |{cells}", inputs.curve.name());
    }
}

pub fn sums() {
    header(&["Curve", "Kernels", "µs a term", "× separate products", "dalek, µs a term", "× dalek"]);
    for name in CURVES {
        print_sum(name, 0);
        print!("{}", crate::without_avx512::output(&["sums", name]));
    }
}

/// The row of a curve on one of the [`TIERS`].
pub fn print_sum(name: &str, tier: usize) {
    let (tier, kernels) = TIERS[tier];
    let inputs = Inputs::named(name).on_tier(tier);
    let (points, scalars) = terms(&inputs, TERMS);
    let sum = || inputs.curve.sum_vartime(&points, &scalars, 1).unwrap();
    let separate = || points.iter().zip(&scalars).map(|(p, k)| p.mul_vartime(k)).collect::<Vec<_>>();
    assert_eq!(sum(), separate().iter().fold(inputs.curve.identity(), |sum, p| sum.add_vartime(p).unwrap()));
    let peer = inputs.is_edwards().then(|| dalek::sum(&inputs, &points));
    assert!(peer.iter().all(|peer| peer()[..] == sum().to_bytes().unwrap()));
    let contestants =
        [work(|_| sum()), work(|_| separate())].into_iter().chain(peer.iter().map(|peer| work(|_| peer())));
    let times = race_for(21, 1, TERMS, contestants.collect());
    let peer = times.get(2).map_or("|".into(), |&peer| format!("{peer} | {}", times[0].against(peer)));
    println!("| {name} | {kernels} | {} | {} | {peer} |", times[0], times[0].against(times[1]));
}
