//! Batches against the peers' batches, and against our own single calls.

use crate::harness::{Timing, is_chosen, race_for, ranked, ratio, work};
use crate::inputs::{Inputs, kernels};
use crate::peers::{Batch, Operation, crypto_mb, dalek};
use crate::report::{Case, Cells, Report};
use crate::signatures::Signatures;
use crate::without_avx512;
use polyradix::{Curve, Point, SecretScalar, internal, verify_batch};
use polyradix_engine::kernels::Tier;
use std::ops::Range;

const ROWS: usize = 1024;
/// Each round has rows of its own.
const ROUNDS: usize = 7;
const CURVES: [&str; 8] = ["P-256", "P-384", "P-521", "SM2", "secp256k1", "brainpoolP256r1", "Ed25519", "K-233"];

/// Each job, whether its scalars are secret, and the peers' like.
const JOBS: [(&str, bool, Operation); 5] = [
    ("secret k·P", true, Operation::Secret),
    ("secret k·G", true, Operation::Generator),
    ("verify", false, Operation::Verify),
    ("public k·P", false, Operation::Secret),
    ("public k·G", false, Operation::Generator),
];

struct Bench {
    inputs: Inputs,
    secrets: Vec<SecretScalar>,
    signatures: Signatures,
}

/// A product as the peers give it: x alone from a key agreement.
fn encoded(operation: Operation, p: &Point) -> Vec<u8> {
    if operation == Operation::Secret { p.x().unwrap() } else { p.to_bytes().unwrap() }
}

impl Bench {
    fn new(name: &str, tier: Tier) -> Self {
        let inputs = Inputs::many(internal::with_tier(&Curve::named(name).unwrap(), tier), ROWS * ROUNDS);
        let secrets = inputs.scalar_bytes().iter().map(|k| SecretScalar::from_be_bytes(k).unwrap()).collect();
        Self { signatures: Signatures::new(&inputs), secrets, inputs }
    }

    fn single(&self, secret: bool, operation: Operation, i: usize) -> Vec<u8> {
        let Self { inputs, secrets, signatures } = self;
        let p = match operation {
            Operation::Verify => return (signatures.check(inputs, &signatures.keys[i], i), vec![1]).1,
            Operation::Generator => &inputs.generator,
            _ => &inputs.points[i],
        };
        encoded(operation, &if secret { p.mul(&secrets[i]) } else { p.mul_vartime(&inputs.scalars[i]) })
    }

    fn batch(&self, secret: bool, operation: Operation, rows: Range<usize>, threads: usize) -> Vec<Vec<u8>> {
        let Self { inputs: inputs @ Inputs { curve, generator, points, scalars, .. }, secrets, signatures } = self;
        let multiplier = || curve.multiplier(&Default::default(), None).unwrap().with_threads(threads);
        let products = match (operation, secret) {
            (Operation::Verify, _) => {
                let items: Vec<_> =
                    rows.map(|i| (&signatures.keys[i], &inputs.seeds[i][..], &signatures.bytes[i][..])).collect();
                let verdicts = verify_batch(&items, &signatures.scheme, threads).unwrap();
                return verdicts.iter().map(|verdict| vec![verdict.is_ok().into()]).collect();
            }
            (Operation::Generator, true) => generator.mul_batch(&secrets[rows], threads),
            (Operation::Generator, false) => multiplier().mul_scalars_vartime(generator, &scalars[rows]),
            (_, true) => curve.mul_batch(&points[rows.clone()], &secrets[rows], threads),
            (_, false) => multiplier()
                .mul_batch_vartime(&rows.map(|i| (points[i].clone(), scalars[i].clone())).collect::<Vec<_>>()),
        };
        products.unwrap().iter().map(|p| encoded(operation, p)).collect()
    }

    /// The cells of a job: a row in a batch, its gain on a single call, and the race.
    fn cells(&self, (job, secret, operation): (&str, bool, Operation), tier: Tier) -> Cells {
        let Self { inputs, signatures, .. } = self;
        let mut peers: Vec<(_, Batch)> = Vec::new();
        peers.extend(
            (tier == Tier::Native)
                .then(|| crypto_mb::batch(inputs, signatures, operation))
                .flatten()
                .map(|batch| ("crypto_mb", batch)),
        );
        if inputs.is_edwards() && operation == Operation::Verify {
            peers.push(("dalek", dalek::verify_batch(inputs, signatures)));
        }
        let expected: Vec<_> = (0..ROWS).map(|i| self.single(secret, operation, i)).collect();
        assert!(self.batch(secret, operation, 0..ROWS, 1) == expected);
        peers.iter().for_each(|(name, batch)| assert!(batch(0..ROWS) == expected, "{name} disagrees"));

        let rows = |round: usize| round * ROWS..(round + 1) * ROWS;
        // A quarter of the rows is enough for single calls.
        let singles = work(|round| rows(round).step_by(4).for_each(|i| drop(self.single(secret, operation, i))));
        let ours = work(|round| self.batch(secret, operation, rows(round), 1));
        let theirs = peers.iter().map(|(_, batch)| work(|round| batch(rows(round))));
        let times = race_for(ROUNDS, 1, ROWS, [singles, ours].into_iter().chain(theirs).collect());
        let (single, one) = (Timing { min: 4.0 * times[0].min, median: 4.0 * times[0].median }, times[1]);
        let best = ranked(peers.iter().map(|&(name, _)| name).collect(), &times[2..]).first().copied();
        let race = best.map_or("|".into(), |(name, peer)| format!("{name} {peer} | {}", ratio(one, peer)));
        let case = Case::new(inputs.curve.name(), job).on(kernels(tier));
        let mut batch = case.time("batch", one);
        if let Some((name, peer)) = best {
            batch = batch.against(name, peer);
        }
        let figures =
            vec![batch, case.time("single call", single), case.quotient("gain on a single call", single, one)];
        Cells { markdown: format!("{one} | {:.2} | {race}", single.min / one.min), figures }
    }
}

fn lines(name: &str, tier: Tier) -> Vec<Cells> {
    let bench = Bench::new(name, tier);
    JOBS.map(|job| bench.cells(job, tier)).into()
}

/// What the other build measures for [`run`].
pub fn without_avx512(name: &str) -> Vec<Cells> {
    lines(name, Tier::Avx2)
}

/// The gain of a second thread, on the rows of all the rounds at once.
fn threads(report: &mut Report) {
    report.table(&["Two threads on P-256", "Gain without AVX-512", "With it"]);
    let benches = [Tier::Avx2, Tier::Native].map(|tier| (tier, Bench::new("P-256", tier)));
    for (job, secret, operation) in JOBS {
        let [without, with] = benches.each_ref().map(|(tier, bench)| {
            let both = [1, 2].map(|threads| work(move |_| bench.batch(secret, operation, 0..ROWS * ROUNDS, threads)));
            let times = race_for(7, 1, ROWS * ROUNDS, both.into());
            let case = Case::new("P-256", &format!("{job}, by threads")).on(kernels(*tier));
            Cells { markdown: times[1].against(times[0]), figures: case.by_threads(times[0], times[1]) }
        });
        report.row_of_both(job, without, with);
    }
}

pub fn run(report: &mut Report) {
    let rest = ["× single", "Peer µs", "Ratio"];
    report.table(&[&["Curve", "Operation", "Without AVX-512: µs"][..], &rest, &["With it: µs"], &rest].concat());
    for name in CURVES.into_iter().filter(|name| is_chosen(name)) {
        let (without, with) = (without_avx512::cells(&["batches", name]), lines(name, Tier::Native));
        for ((job, ..), (without, with)) in JOBS.into_iter().zip(without.into_iter().zip(with)) {
            report.row_of_both(&format!("{name} | {job}"), without, with);
        }
    }
    if is_chosen("P-256") {
        threads(report);
    }
}
