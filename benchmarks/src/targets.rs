//! Every curve and operation against every peer that has it, beside the ratio that we aim for.

use crate::chart;
use crate::harness::{Timing, Work, header, race, work};
use crate::inputs::{COUNT, Inputs, TIERS};
use crate::peers::{self, Call, Operation};
use crate::signatures::Signatures;
use polyradix::{Curve, SecretScalar};
use std::collections::BTreeMap;

const OPERATIONS: [(Operation, &str); 4] = [
    (Operation::Product, "k·P"),
    (Operation::Generator, "k·G"),
    (Operation::Verify, "verify"),
    (Operation::Secret, "secret k·P"),
];

/// The target of each operation; 0 for none.
const TARGETS: [(&str, [f64; 4]); 18] = [
    ("P-224", [1.25, 1.5, 1.25, 1.0]),
    ("P-256", [1.45, 1.3, 1.35, 1.0]),
    ("P-384", [1.25, 1.5, 1.25, 1.0]),
    ("P-521", [1.25, 1.5, 1.25, 1.0]),
    ("secp256k1", [1.15, 1.5, 1.05, 0.9]),
    ("Ed25519", [1.1, 1.2, 1.05, 0.9]),
    ("Ed448", [1.25, 1.5, 1.1, 1.0]),
    ("brainpoolP256r1", [4.0, 4.0, 3.5, 3.0]),
    ("SM2", [4.0, 4.0, 3.5, 3.0]),
    ("brainpoolP384r1", [3.0, 3.0, 2.5, 2.0]),
    ("brainpoolP512r1", [2.0, 2.0, 1.8, 1.5]),
    ("K-163", [20.0, 40.0, 20.0, 6.0]),
    ("K-233", [35.0, 70.0, 35.0, 8.0]),
    ("K-283", [20.0, 40.0, 20.0, 6.0]),
    ("K-409", [20.0, 40.0, 20.0, 6.0]),
    ("K-571", [20.0, 40.0, 20.0, 6.0]),
    ("B-233", [0.0; 4]),
    ("B-571", [0.0; 4]),
];

/// Our call, after a check of its result on every input.
fn ours<'a>(inputs: &'a Inputs, operation: Operation, expected: &[Vec<u8>]) -> Work<'a> {
    let secrets: Vec<_> = inputs.scalar_bytes().iter().map(|k| SecretScalar::from_be_bytes(k).unwrap()).collect();
    let product = move |i| match operation {
        Operation::Generator => inputs.generator_product(i),
        Operation::Secret => inputs.points[i].mul(&secrets[i]),
        _ => inputs.product(i),
    };
    if operation == Operation::Verify {
        let signatures = Signatures::new(inputs);
        return work(move |i| signatures.check(inputs, &signatures.keys[i], i));
    }
    assert!((0..COUNT).all(|i| product(i).to_bytes().unwrap() == expected[i]));
    work(product)
}

/// Our time on each tier, and the peers' calls with theirs, fastest first.
fn compare<'c>(
    tiers: &[Inputs],
    operation: Operation,
    calls: &'c mut [Call],
) -> (Vec<Timing>, Vec<(&'c Call, Timing)>) {
    // A constant-time product serves for a public scalar too.
    let serves = |call: &Call| {
        call.operation == operation || (call.operation, operation) == (Operation::Secret, Operation::Product)
    };
    let results = calls.iter_mut().filter(|call| serves(call)).map(|call| (0..COUNT).map(&mut call.run).collect());
    let results: Vec<Vec<_>> = results.collect();
    assert!(results.iter().all(|each| *each == results[0]), "the peers disagree");
    assert!(operation != Operation::Verify || results[0].iter().all(|verdict| verdict == &[1]));
    let theirs = calls.iter_mut().filter(|call| serves(call)).map(|call| work(&mut call.run));
    let mut times = race(tiers.iter().map(|inputs| ours(inputs, operation, &results[0])).chain(theirs).collect());
    let mut theirs: Vec<_> = calls.iter().filter(|call| serves(call)).zip(times.split_off(tiers.len())).collect();
    theirs.sort_by(|a, b| a.1.min.total_cmp(&b.1.min));
    (times, theirs)
}

pub fn run() {
    let only = std::env::var("CURVES").ok();
    header(&[
        "Curve",
        "Operation",
        "Fastest peer",
        "Peer µs",
        "Ours µs",
        "Ratio",
        "Target",
        "Without AVX-512, µs",
        "Ratio",
        "Other peers, µs",
    ]);
    let mut ratios = Vec::new();
    for (name, targets) in TARGETS.into_iter().filter(|(name, _)| only.as_ref().is_none_or(|only| only.contains(name)))
    {
        let tiers = TIERS.map(|(tier, _)| Inputs::named(name).on_tier(tier));
        let mut calls = peers::calls(&tiers[0], &Signatures::new(&tiers[0]));
        for ((operation, label), target) in OPERATIONS.into_iter().zip(targets) {
            let (ours, theirs) = compare(&tiers, operation, &mut calls);
            let (best, peer) = theirs[0];
            let others: BTreeMap<_, _> = theirs
                .iter()
                .rev()
                .filter(|(call, _)| call.peer != best.peer)
                .map(|(call, time)| (call.peer, time.min))
                .collect();
            let others: Vec<_> = others.iter().map(|(peer, time)| format!("{peer} {time:.0}")).collect();
            let [first, second] = [ours[0], ours[1]].map(|time| {
                let mark = if peer.min / time.min < target { "**" } else { "" };
                format!("{time} | {mark}{}{mark}", time.against(peer))
            });
            let target = if target > 0.0 { target.to_string() } else { String::new() };
            let kind = if best.constant_time { "c" } else { "v" };
            println!(
                "| {name} | {label} | {} ({kind}) | {peer} | {first} | {target} | {second} | {} |",
                best.peer,
                others.join(", ")
            );
            ratios.push((name, label, [ours[0], ours[1]].map(|time| peer.min / time.min)));
        }
    }
    if only.is_none() {
        chart::draw(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/speed.svg"), &ratios);
    }
}

/// A random 256-bit curve that has no isomorph with a = −3, which is the slower kind.
pub fn custom() {
    header(&["Kernels", "brainpoolP256r1 µs", "custom-256 µs", "Custom ÷ brainpool"]);
    let custom = Curve::from_json(include_str!("../curves/custom-256.json")).unwrap();
    for (tier, name) in TIERS {
        let both = [Inputs::named("brainpoolP256r1"), Inputs::new(custom.clone())].map(|inputs| inputs.on_tier(tier));
        let times = race(both.iter().map(|inputs| work(|i| inputs.product(i))).collect());
        println!("| {name} | {} | {} | {} |", times[0], times[1], times[0].against(times[1]));
    }
}
