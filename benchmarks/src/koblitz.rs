//! Binary curves: against xs233 and crrl's GLS254, and the τ-comb against its rivals.

use crate::harness::{race, work};
use crate::inputs::{Inputs, number};
use crate::peers::xs233;
use crate::race::{Race, SINGLY};
use crate::report::{Case, Report};
use crrl::gls254;
use polyradix::{FixedBase, SecretScalar};

const KOBLITZ: [&str; 5] = ["K-163", "K-233", "K-283", "K-409", "K-571"];
const METHODS: [&str; 4] = ["comb", "tau-comb", "wtnaf", "wtnaf of equal size"];

/// Both sides are constant-time, and encode their result. The encodings differ, so xs233 is checked by its own logarithms.
pub fn xs233(report: &mut Report) {
    report.table(&["Job on K-233", "Peer", "Peer µs", "Ours µs", "Ratio"]);
    let inputs = Inputs::named("K-233");
    let secrets: Vec<_> = inputs.scalar_bytes().iter().map(|k| SecretScalar::from_be_bytes(k).unwrap()).collect();
    let little_endian = |k: &_| inputs.padded(k).into_iter().rev().collect::<Vec<_>>();
    let scalars: Vec<_> = inputs.scalars.iter().map(|k| little_endian(&number(k))).collect();
    let points: Vec<_> =
        inputs.logarithms.iter().map(|d| xs233::Point::of_generator(&little_endian(&number(d)))).collect();
    let logarithm = number(&inputs.scalars[0]) * number(&inputs.logarithms[0]) % number(&inputs.curve.order().unwrap());
    assert_eq!(points[0].times(&scalars[0]).encode(), xs233::Point::of_generator(&little_endian(&logarithm)).encode());
    for (job, ours, theirs) in [
        (
            "secret k·P",
            work(|i| inputs.points[i].mul(&secrets[i]).to_bytes()),
            work(|i| points[i].times(&scalars[i]).encode()),
        ),
        (
            "secret k·G",
            work(|i| inputs.generator.mul(&secrets[i]).to_bytes()),
            work(|i| xs233::Point::of_generator(&scalars[i]).encode()),
        ),
    ] {
        let cells = Race { curve: "K-233", job, pace: SINGLY, ours, peers: vec![("xs233", theirs)] }.run();
        report.row(&format!("{job} | {}", cells.markdown), cells.figures);
    }
}

/// OpenSSL's ladder is a weak peer for binary curves. GLS254 is another curve, whose strength lies between those of
/// K-233 and K-283. Its calls are constant-time, and ours here are not.
pub fn gls254(report: &mut Report) {
    report.table(&["Product", "crrl GLS254, constant time, µs", "Our K-233 µs", "Ratio", "Our K-283 µs", "Ratio"]);
    let curves = ["K-233", "K-283"].map(Inputs::named);
    let scalars: Vec<_> = curves[1].scalars.iter().map(|k| gls254::Scalar::decode_reduce(&k.to_be_bytes())).collect();
    let points: Vec<_> = scalars.iter().rev().map(gls254::Point::mulgen).collect();
    for (product, peer, ours) in [
        ("k·P", work(|i| (points[i] * scalars[i]).encode()), Inputs::product as fn(&Inputs, usize) -> _),
        ("k·G", work(|i| gls254::Point::mulgen(&scalars[i]).encode()), Inputs::generator_product),
    ] {
        let times =
            race([peer].into_iter().chain(curves.iter().map(|inputs| work(move |i| ours(inputs, i)))).collect());
        let mut cells = format!("{product} | {}", times[0]);
        for (inputs, &time) in curves.iter().zip(&times[1..]) {
            cells += &format!(" | {time} | {}", time.against(times[0]));
            let case = Case::new(inputs.curve.name(), &format!("public {product}"));
            report.record([case.time("time", time).against("crrl GLS254", times[0]).with_peer_call(true)]);
        }
        report.row(&cells, []);
    }
}

/// Table 2 of Hanser and Wagner, and the window TNAF two bits wider, whose table has one point more than the comb's.
/// The comb of width w has 2^w − 1 points. Every table is built before the timing.
pub fn tau_comb(report: &mut Report) {
    report.table(&[
        "Curve",
        "w",
        "Comb µs",
        "τ-comb µs",
        "Window TNAF µs",
        "Same table size, µs",
        "Gain on comb",
        "On TNAF",
        "At equal size",
    ]);
    for inputs in KOBLITZ.map(Inputs::named) {
        for w in 6..=9 {
            let specs = [
                format!("comb:w={w}"),
                format!("tau-comb:w={w}"),
                format!("wtnaf:w={w}"),
                format!("wtnaf:w={}", w + 2),
            ];
            let tables: [FixedBase; 4] = specs.map(|spec| inputs.generator_table(&spec));
            let times = race(tables.iter().map(|table| work(|i| table.mul_vartime(&inputs.scalars[i]))).collect());
            let case = Case::new(inputs.curve.name(), &format!("w={w}"));
            let mut cells = format!("{} | {w}", inputs.curve.name());
            for (method, &time) in METHODS.into_iter().zip(&times) {
                cells += &format!(" | {:.2}", time.min);
                report.record([case.time(method, time)]);
            }
            for rival in [0, 2, 3] {
                cells += &format!(" | {:.2}", times[rival].min / times[1].min);
                report.record([case.quotient(&format!("gain on {}", METHODS[rival]), times[rival], times[1])]);
            }
            report.row(&cells, []);
        }
    }
}
