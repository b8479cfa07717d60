//! The searches, and the lab's commands.

use crate::inputs::Inputs;
use crate::report::{Case, Report};
use crate::resources::measure;
use std::time::Instant;

pub fn run(report: &mut Report) {
    report.table(&["Search on 256 bits", "ms"]);
    let inputs = Inputs::named("P-256");
    for spec in [
        "optimal:bases=2+3",
        "optimal:bases=2+3,digits=1+2+4+5+7+11+13+17+19+23",
        "optimal:bases=2+3+5",
        "optimal:bases=2+3+5,digits=1+3+5+7+9+11",
        "optimal:bases=2+3+5,digits=1+2+4+5+7+11+13",
        "yao:depth=3",
        "yao:beam=256",
    ] {
        let multiplier = inputs.curve.multiplier(&spec.parse().unwrap(), None).unwrap();
        let once = |i: usize| {
            let start = Instant::now();
            let compiled = multiplier.compile_vartime(&inputs.scalars[i]).unwrap();
            let time = start.elapsed().as_secs_f64() * 1e3;
            assert_eq!(compiled.mul_vartime(&inputs.points[i]).unwrap(), inputs.product(i));
            time
        };
        let mut times: Vec<_> = (0..21).map(once).collect();
        times.sort_by(f64::total_cmp);
        let figure = Case::new("P-256", spec).value("search", "ms", times[0]).with_median(times[10]);
        report.row(&format!("`{spec}` | {:.1} ({:.1})", times[0], times[10]), [figure]);
    }

    report.table(&["Command, on all cores", "Seconds", "MiB"]);
    let folder = tempfile::tempdir().unwrap();
    for command in [
        "plan --bits 256 --sqr 0.7 --inv 60 --max-points 4",
        "plan --bits 160 --model jacobian-3 --fixed-scalar",
        "reproduce --output DIR",
    ] {
        let (seconds, mib, _) =
            measure(command.split(' ').map(|word| if word == "DIR" { folder.path().to_str().unwrap() } else { word }));
        let case = Case::new("", command);
        let figures = [case.value("time", "s", seconds), case.value("peak memory", "MiB", mib)];
        report.row(&format!("`{command}` | {seconds:.1} | {mib:.0}"), figures);
    }

    report.table(&["`chain --ops double=6.5,add=14.5`", "Cost", "Stored points", "Seconds"]);
    let order = |name| format!("{:#x}", polyradix::Curve::named(name).unwrap().order().unwrap());
    let orders = ["P-256", "brainpoolP256r1", "Ed25519"].map(|name| (format!("The order of {name}"), order(name)));
    for (name, k) in
        orders.into_iter().chain([("The BLS12-381 G1 cofactor".into(), "0x396c8c005555e1568c00aaab0000aaab".into())])
    {
        let (seconds, _, output) = measure(["chain", &k, "--ops", "double=6.5,add=14.5", "--format", "json"]);
        let recipe: serde_json::Value = output.parse().unwrap();
        let [cost, points] = [&recipe["cost"], &recipe["points"]];
        let case = Case::new("", &format!("chain: {name}"));
        let figures = [
            case.value("cost", "M", cost.as_f64().unwrap()),
            case.value("stored points", "points", points.as_f64().unwrap()),
            case.value("time", "s", seconds),
        ];
        report.row(&format!("{name} | {cost} | {points} | {seconds:.1}"), figures);
    }
}
