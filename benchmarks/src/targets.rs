//! Every curve and operation against every peer that has it, with AVX-512 and without.

use crate::chart;
use crate::harness::{self, Timing, Work, race, work};
use crate::inputs::{COUNT, Inputs, TIERS, kernels};
use crate::peers::{self, Call, Operation};
use crate::report::{self, Case, Cells, Report};
use crate::signatures::Signatures;
use crate::without_avx512;
use polyradix::{Curve, SecretScalar};
use polyradix_engine::kernels::Tier;
use std::collections::BTreeMap;

const CURVES: &str = "P-224 P-256 P-384 P-521 secp256k1 Ed25519 Ed448 brainpoolP256r1 SM2 brainpoolP384r1 \
                      brainpoolP512r1 K-163 K-233 K-283 K-409 K-571 B-233 B-571";

/// One of our calls.
#[derive(Clone, Copy)]
enum Ours {
    Secret,
    SecretGenerator,
    Verify,
    Public,
    PublicGenerator,
}

/// The first three meet their like. The last two are variable-time, and meet the peers' best of any kind.
const RACES: [(Ours, &str); 5] = [
    (Ours::Secret, "secret k·P"),
    (Ours::SecretGenerator, "secret k·G"),
    (Ours::Verify, "verify"),
    (Ours::Public, "public k·P"),
    (Ours::PublicGenerator, "public k·G"),
];

impl Ours {
    fn meets(self, call: &Call) -> bool {
        match self {
            Self::Secret => call.operation == Operation::Secret,
            Self::SecretGenerator => call.operation == Operation::Generator && call.constant_time,
            Self::Verify => call.operation == Operation::Verify,
            Self::Public => matches!(call.operation, Operation::Secret | Operation::Product),
            Self::PublicGenerator => call.operation == Operation::Generator,
        }
    }

    /// The call, after a check of its result on as many inputs as are `expected`.
    fn work<'a>(self, inputs: &'a Inputs, expected: &[Vec<u8>]) -> Work<'a> {
        let secrets: Vec<_> = inputs.scalar_bytes().iter().map(|k| SecretScalar::from_be_bytes(k).unwrap()).collect();
        let product = move |i: usize| match self {
            Self::Secret => inputs.points[i].mul(&secrets[i]),
            Self::SecretGenerator => inputs.generator.mul(&secrets[i]),
            Self::PublicGenerator => inputs.generator_product(i),
            _ => inputs.product(i),
        };
        if let Self::Verify = self {
            let signatures = Signatures::new(inputs);
            assert!(expected.iter().all(|verdict| verdict == &[1]));
            return work(move |i| signatures.check(inputs, &signatures.keys[i], i));
        }
        // Every peer encodes its result.
        let encoded = move |i| product(i).to_bytes().unwrap();
        assert!(expected.iter().enumerate().all(|(i, expected)| encoded(i) == *expected));
        work(encoded)
    }
}

/// Our time, and the peers' calls with theirs, fastest first.
fn compare<'c>(inputs: &Inputs, ours: Ours, calls: &'c mut [Call]) -> (Timing, Vec<(&'c Call, Timing)>) {
    let results = calls.iter_mut().filter(|call| ours.meets(call)).map(|call| (0..COUNT).map(&mut call.run).collect());
    let results: Vec<Vec<_>> = results.collect();
    assert!(results.iter().all(|each| *each == results[0]), "the peers disagree");
    let theirs = calls.iter_mut().filter(|call| ours.meets(call)).map(|call| work(&mut call.run));
    let times = race([ours.work(inputs, &results[0])].into_iter().chain(theirs).collect());
    let mut theirs: Vec<_> = calls.iter().filter(|call| ours.meets(call)).zip(times[1..].iter().copied()).collect();
    theirs.sort_by(|a, b| a.1.min.total_cmp(&b.1.min));
    (times[0], theirs)
}

/// For each race on a curve, the cells of the fastest peer and ours. The first figure is that race, and each further
/// one is the best call of another peer.
fn lines(name: &str, tier: Tier) -> Vec<Cells> {
    let inputs = Inputs::named(name).on_tier(tier);
    let mut calls = peers::calls(&inputs, &Signatures::new(&inputs));
    let line = |(ours, label)| {
        let (time, theirs) = compare(&inputs, ours, &mut calls);
        let (best, peer) = theirs[0];
        let others = theirs.iter().rev().filter(|(call, _)| call.peer != best.peer);
        let others: BTreeMap<_, _> = others.map(|&(call, time)| (call.peer, (call.constant_time, time))).collect();
        let case = Case::new(name, label).on(kernels(tier));
        let mut figures = vec![case.time("time", time).against(best.peer, peer).with_peer_call(best.constant_time)];
        for (peer, (is_constant_time, time)) in others {
            let figure = case.blank(&format!("other peer: {peer}"), "µs");
            figures.push(figure.against(peer, time).with_peer_call(is_constant_time));
        }
        let kind = if best.constant_time { "c" } else { "v" };
        Cells {
            markdown: format!("{} ({kind}) | {peer} | {time} | {}", best.peer, harness::ratio(time, peer)),
            figures,
        }
    };
    RACES.map(line).into()
}

/// What the other build measures for [`run`].
pub fn without_avx512(name: &str) -> Vec<Cells> {
    lines(name, Tier::Avx2)
}

pub fn run(report: &mut Report) {
    let race = ["Peer µs", "Ours µs", "Ratio"];
    let columns: [&[_]; 5] =
        [&["Curve", "Operation", "Without AVX-512: peer"], &race, &["With it: peer"], &race, &["Other peers, µs"]];
    report.table(&columns.concat());
    let mut ratios = Vec::new();
    for name in CURVES.split(' ').filter(|name| harness::is_chosen(name)) {
        let (without, with) = (without_avx512::cells(&["peers", name]), lines(name, Tier::Native));
        for ((_, label), (without, mut with)) in RACES.into_iter().zip(without.into_iter().zip(with)) {
            ratios.push((name, label, [&with, &without].map(|cells| cells.figures[0].ratio_min.unwrap())));
            let others = with.figures[1..].iter().map(|other| format!("{} {:.0}", other.peer, other.peer_min.unwrap()));
            with.markdown += &format!(" | {}", others.collect::<Vec<_>>().join(", "));
            report.row_of_both(&format!("{name} | {label}"), without, with);
        }
    }
    // A run whose figures go elsewhere leaves the whole manual alone.
    if CURVES.split(' ').all(harness::is_chosen) && report::other_file().is_none() {
        chart::draw(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/speed.svg"), &ratios);
    }
}

/// For each operation, the curve on which the default kernels do worst against the better of two lesser sets. On binary
/// curves the default and `avx2` are the same code. Every curve is recorded, since the worst changes from run to run.
pub fn tiers(report: &mut Report) {
    report.table(&["Operation", "Worst curve", "`native` µs", "Best of `avx2` and `scalar`, µs", "Ratio"]);
    let all: Vec<_> = CURVES
        .split(' ')
        .map(|name| [Tier::Native, Tier::Avx2, Tier::Scalar].map(|tier| Inputs::named(name).on_tier(tier)))
        .collect();
    for (ours, label) in RACES {
        let rows = all.iter().map(|each| {
            let times = race(each.iter().map(|inputs| ours.work(inputs, &[])).collect());
            (each[0].curve.name(), times[0], if times[1].min < times[2].min { times[1] } else { times[2] })
        });
        let rows: Vec<_> = rows.collect();
        for &(name, native, lesser) in &rows {
            report.record([Case::new(name, label)
                .on("native")
                .time("time", native)
                .against("our avx2 or scalar", lesser)]);
        }
        let (name, native, lesser) =
            rows.into_iter().min_by(|a, b| (a.2.min / a.1.min).total_cmp(&(b.2.min / b.1.min))).unwrap();
        report.row(&format!("{label} | {name} | {native} | {lesser} | {}", native.against(lesser)), []);
    }
}

/// A random 256-bit curve that has no isomorph with a = −3, which is the slower kind.
pub fn custom(report: &mut Report) {
    report.table(&["Kernels", "brainpoolP256r1 µs", "custom-256 µs", "Custom ÷ brainpool"]);
    let custom = Curve::from_json(include_str!("../curves/custom-256.json")).unwrap();
    for (tier, name) in TIERS {
        let both = [Inputs::named("brainpoolP256r1"), Inputs::new(custom.clone())].map(|inputs| inputs.on_tier(tier));
        let times = race(both.iter().map(|inputs| work(|i| inputs.product(i))).collect());
        let [named, custom] =
            ["brainpoolP256r1", "custom-256"].map(|curve| Case::new(curve, "public k·P").on(kernels(tier)));
        let figures = [
            named.time("time", times[0]),
            custom.time("time", times[1]),
            custom.quotient("time ÷ brainpoolP256r1", times[1], times[0]),
        ];
        report.row(&format!("{name} | {} | {} | {}", times[0], times[1], times[0].against(times[1])), figures);
    }
}
