//! Binary curves: against crrl's GLS254, and the τ-comb against its rivals.

use crate::harness::{header, race, work};
use crate::inputs::Inputs;
use crrl::gls254;
use polyradix::FixedBase;

const KOBLITZ: [&str; 5] = ["K-163", "K-233", "K-283", "K-409", "K-571"];

pub fn gls254() {
    header(&["Product", "crrl GLS254, constant time, µs", "Our K-233 µs", "Ratio", "Our K-283 µs", "Ratio"]);
    let curves = ["K-233", "K-283"].map(Inputs::named);
    let scalars: Vec<_> = curves[1].scalars.iter().map(|k| gls254::Scalar::decode_reduce(&k.to_be_bytes())).collect();
    let points: Vec<_> = scalars.iter().rev().map(gls254::Point::mulgen).collect();
    for (product, peer, ours) in [
        ("k·P", work(|i| (points[i] * scalars[i]).encode()), Inputs::product as fn(&Inputs, usize) -> _),
        ("k·G", work(|i| gls254::Point::mulgen(&scalars[i]).encode()), Inputs::generator_product),
    ] {
        let times =
            race([peer].into_iter().chain(curves.iter().map(|inputs| work(move |i| ours(inputs, i)))).collect());
        let cells: String = times[1..].iter().map(|time| format!(" {time} | {} |", time.against(times[0]))).collect();
        println!("| {product} | {} |{cells}", times[0]);
    }
}

/// Table 2 of Hanser and Wagner, and the window TNAF two bits wider, whose table has one point more than the comb's.
pub fn tau_comb() {
    header(&[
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
            let cells: String = times.iter().map(|time| format!(" {:.2} |", time.min)).collect();
            let gains: String = [0, 2, 3].map(|i| format!(" {:.2} |", times[i].min / times[1].min)).concat();
            println!("| {} | {w} |{cells}{gains}", inputs.curve.name());
        }
    }
}
