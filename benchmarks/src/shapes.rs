//! Each shape and method beside its operation count, and the two greedy recoders.

use crate::harness::{race, work};
use crate::inputs::{COUNT, Inputs};
use crate::report::{Case, Report};
use polyradix::internal;
use polyradix_engine::formulas::Formulas;
use polyradix_engine::kernels::Tier;
use polyradix_engine::method::{Algorithm, Method};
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
///
/// A prime-field model runs on generated routines and on its shape's study curve, and a binary one on K-233. Each model
/// is timed by itself, so compare methods along a row, and shapes by their counts.
pub fn table(report: &mut Report) {
    let names: Vec<_> = METHODS.iter().map(|spec| format!("`{spec}`")).collect();
    report.table(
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
        let mut cells = format!("`{name}`");
        for (spec, &time) in METHODS.into_iter().zip(&times) {
            let case = Case::new(&curve, &format!("{spec} in {name}")).on("avx2");
            let cost = cost(spec, Weights::PAPERS);
            cells += &format!(" | {:.0} ({cost:.0})", time.min);
            report.record([case.time("time", time), case.value("cost", "M", cost)]);
        }
        let each = 1e3 * times[1].min / cost(METHODS[1], Weights { param: 1.0, ..Weights::PAPERS });
        let case = Case::new(&curve, &format!("{} in {name}", METHODS[1])).on("avx2");
        report.row(&format!("{cells} | {each:.1}"), [case.value("time of an operation", "ns", each)]);
    }
}

pub fn greedy(report: &mut Report) {
    report.table(&["Recoding 256 bits", "Plain greedy µs", "Window greedy µs", "Ratio"]);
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
        let [plain, window] = [times[0], times[1]];
        let case = Case::new("", &format!("recoding 256 bits by yao:{options}"));
        let figures = [
            case.time("plain greedy", plain),
            case.time("window greedy", window),
            case.quotient("gain of the window", plain, window),
        ];
        report.row(&format!("`yao:{options}` | {plain} | {window} | {}", window.against(plain)), figures);
    }
}
