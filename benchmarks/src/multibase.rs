//! The multibase NAF against base 2.

use crate::harness::{race, work};
use crate::inputs::{Inputs, TIERS, kernels};
use crate::report::{Case, Report};
use polyradix_engine::method::{Algorithm, Method};

pub fn run(report: &mut Report) {
    let pairs = [["naf", "mbnaf:bases=2+3"], ["naf", "mbnaf:bases=2+3+5"], ["wnaf:w=5", "mbnaf:bases=2+3,w=5"]];
    report.table(&["P-256 kernels", "Base 2", "µs", "Multibase", "µs", "Ratio", "Its recoding, µs", "Share of it"]);
    for (tier, name) in TIERS {
        let inputs = &Inputs::named("P-256").on_tier(tier);
        let limbs = inputs.limbs();
        for specs @ [single, multi] in pairs {
            let multipliers = specs.map(|spec| inputs.multiplier(spec, None));
            let Algorithm::Horner(method) = multi.parse::<Method>().unwrap().algorithm else { unreachable!() };
            let products = multipliers.iter().map(|m| work(|i| inputs.product_by(m, i)));
            let recoding = work(|i| std::hint::black_box(&method.recoder.chain(&limbs[i])).is_ok());
            let [a, b, recoding] = race(products.chain([recoding]).collect())[..] else { unreachable!() };
            let share = 100.0 * recoding.min / b.min;
            let case = Case::new("P-256", multi).on(kernels(tier));
            let figures = [
                case.time(single, a),
                case.time("multibase", b),
                case.quotient("gain on base 2", a, b),
                case.time("recoding", recoding),
                case.value("share of recoding", "%", share),
            ];
            let cells =
                format!("{name} | `{single}` | {a} | `{multi}` | {b} | {} | {recoding} | {share:.1}%", b.against(a));
            report.row(&cells, figures);
        }
    }
}
