//! How far `wnaf:w=5` is from its floor: its count of field operations times their throughput on the integer unit.
//!
//! Each operation is timed as a call of its own, which is how a formula runs where it has no generated routine. A
//! routine goes well below the floor, because it keeps values in registers and reduces less, and IFMA goes further by
//! running several products at once. On secp256k1 this leaves out GLV.

use crate::harness::{race, work};
use crate::inputs::{COUNT, Inputs};
use crate::report::{Case, Report};
use polyradix::internal;
use polyradix_engine::kernels::Tier;
use polyradix_methods::backend::FieldOperation::{Add, Inv, Mul, Sqr};
use polyradix_methods::counting::Count;
use polyradix_methods::registry::counted::Meter;

const SPEC: &str = "wnaf:w=5,formulas=std";

pub fn run(report: &mut Report) {
    report.table(&[
        "Curve",
        "M ns",
        "S ns",
        "Addition ns",
        "I ns",
        "Floor µs",
        "Without AVX-512, µs",
        "÷ floor",
        "With it, µs",
        "÷ floor",
    ]);
    for name in ["P-224", "P-256", "P-384", "P-521", "secp256k1", "Ed25519", "Ed448", "brainpoolP256r1"] {
        let native = Inputs::named(name);
        let plain = native.on_tier(Tier::Avx2);
        let [slow, fast] = [&plain, &native].map(|inputs| inputs.multiplier(SPEC, None));
        let meter =
            Meter::new(internal::equation(&plain.curve), internal::raw_model(slow.model()), &SPEC.parse().unwrap());
        let (table, loops) = meter.unwrap().count(&plain.limbs()).unwrap();
        let operations = [(Mul, 100), (Sqr, 100), (Add, 100), (Inv, 1)];
        let exercise = |(operation, pairs)| {
            let (backend, points) = (internal::backend(&slow), &plain.points);
            work(move |i| backend.exercise(operation, internal::raw_point(&points[i]), pairs))
        };
        let products = [work(|i| plain.product_by(&slow, i)), work(|i| native.product_by(&fast, i))];
        let times = race(operations.map(exercise).into_iter().chain(products).collect());
        let [m, s, a, i] = std::array::from_fn(|j| times[j].min / (2 * operations[j].1) as f64);
        let price = |c: &Count| (c.mul + c.param) as f64 * m + c.sqr as f64 * s + c.add as f64 * a + c.inv as f64 * i;
        // The last inversion is not in the counts.
        let floor = price(&table) + loops.iter().map(price).sum::<f64>() / COUNT as f64 + i;
        let field: String = [m, s, a, i].map(|time| format!(" {:.1} |", time * 1e3)).concat();
        let ours: Vec<_> = times[4..].iter().map(|time| format!("{:.1} | {:.2}", time.min, time.min / floor)).collect();
        let [without, with] = ["avx2", "native"].map(|kernels| Case::new(name, "wnaf:w=5").on(kernels));
        let mut figures = Vec::new();
        for (operation, time) in [("M", m), ("S", s), ("addition", a), ("I", i)] {
            figures.push(without.value(operation, "ns", time * 1e3));
        }
        figures.push(without.value("floor", "µs", floor));
        for (case, time) in [(without, times[4]), (with, times[5])] {
            figures.extend([case.time("time", time), case.value("time ÷ floor", "ratio", time.min / floor)]);
        }
        report.row(&format!("{name} |{field} {floor:.1} | {}", ours.join(" | ")), figures);
    }
}
