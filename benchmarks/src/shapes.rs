//! Each shape and method beside its operation count, and the two greedy recoders.

use crate::harness::{header, race, work};
use crate::inputs::{COUNT, Inputs};
use polyradix::internal;
use polyradix_engine::kernels::Tier;
use polyradix_engine::method::{Algorithm, Method};
use polyradix_engine::formulas::Formulas;
use polyradix_engine::recode::prices::Weights;
use polyradix_methods::registry::counted::Meter;

const METHODS: [&str; 7] = [
    "naf",
    "wnaf:w=5",
    "mbnaf:bases=2+3",
    "mbnaf:bases=2+3,w=5",
    "db-chain:digits=1+5+7+11+13",
    "mbns:bases=2+3+5",
    "yao",
];

/// Microseconds, and in brackets M + 0.8·S + 100·I, which leaves out products with a curve parameter as the papers do.
/// The last column counts those too, for the window NAF.
pub fn table() {
    let names: Vec<_> = METHODS.iter().map(|spec| format!("`{spec}`")).collect();
    header(
        &["Model"].into_iter().chain(names.iter().map(String::as_str)).chain(["ns an operation"]).collect::<Vec<_>>(),
    );
    for (model, _) in polyradix_methods::model::ModelKind::ALL {
        let name = model.to_string();
        let curve = match name.as_str() {
            _ if model.is_binary() => "K-233".into(),
            _ => format!("study-{}", name.replace("inverted-", "").replace("extended-", "twisted-")),
        };
        let inputs = &Inputs::named(&curve).on_tier(Tier::Avx2);
        let multipliers = METHODS.map(|spec| inputs.multiplier(spec, Some(&name)));
        let times = race(multipliers.iter().map(|m| work(|i| inputs.product_by(m, i))).collect());
        let cost = |spec: &str, weights: Weights| {
            let method = Method { formulas: Some(Formulas::Std), ..spec.parse().unwrap() };
            let meter = Meter::new(internal::equation(&inputs.curve), *model, &method).unwrap();
            let (table, loops) = meter.count(&inputs.limbs()).unwrap();
            let mean = loops.iter().map(|count| weights.of(count)).sum::<f64>() / COUNT as f64;
            weights.of(&table) + mean
        };
        let cells = METHODS
            .iter()
            .zip(&times)
            .map(|(spec, time)| format!(" {:.0} ({:.0}) |", time.min, cost(spec, Weights::PAPERS)));
        let each = 1e3 * times[1].min / cost(METHODS[1], Weights { param: 1.0, ..Weights::PAPERS });
        println!("| `{name}` |{} {each:.1} |", cells.collect::<String>());
    }
}

pub fn greedy() {
    header(&["Recoding 256 bits", "Plain greedy µs", "Window greedy µs", "Ratio"]);
    let limbs = &Inputs::named("P-256").limbs();
    for options in ["tmax=38", "tmax=38,signed=false"] {
        let both = ["plain", "window"].map(|greedy| {
            match format!("yao:{options},greedy={greedy}").parse::<Method>().unwrap().algorithm {
                Algorithm::Yao(yao) => yao,
                _ => unreachable!(),
            }
        });
        assert!(limbs.iter().all(|k| both[0].expand(k) == both[1].expand(k)));
        let times = race(both.iter().map(|yao| work(|i| yao.expand(&limbs[i]))).collect());
        println!("| `yao:{options}` | {} | {} | {} |", times[0], times[1], times[1].against(times[0]));
    }
}
