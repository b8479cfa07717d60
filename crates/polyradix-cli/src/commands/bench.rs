use crate::arguments::{CurveArg, Format, FormatArg};
use crate::output::{print_json, print_table, progress};
use anyhow::Result;
use polyradix::{Method, Multiplier, Scalar};
use polyradix_lab::timing;
use polyradix_methods::backend::FieldOperation;
use serde_json::{Value, json};
use std::hint::black_box;
use std::io::Write;
use std::time::Instant;

/// Time every method on this machine, and the field's operations
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix bench --curve P-256")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    /// Interleaved rounds of 8 products each
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    #[command(flatten)]
    format: FormatArg,
}

const PER_ROUND: usize = 8;

/// Method, model and kernel; then the least and the median time, and the least with the table already built.
type Row = ([String; 3], [f64; 3]);

/// Nanoseconds for each of the `count` things that `work` does.
fn time(count: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / count as f64
}

fn rounded(x: f64) -> f64 {
    (x * 100.0).round() / 100.0
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let curve = args.curve.load()?;
    let (base, bits) = (timing::some_point(&curve), curve.field_bits());
    let mut rng = fastrand::Rng::with_seed(1);
    let mut scalar = || {
        let mut bytes = vec![0; bits.div_ceil(8)];
        rng.fill(&mut bytes);
        bytes[0] >>= 8 * bytes.len() - bits;
        Scalar::from_be_bytes(&bytes)
    };
    let inputs = (0..256).map(|_| Ok((base.mul_vartime(&scalar()?), scalar()?))).collect::<Result<Vec<_>>>()?;

    let (auto, multipliers) = (curve.multiplier(&Method::default(), None)?, curve.multipliers());
    let tables = multipliers.iter().map(|m| m.precompute(&base)).collect::<Result<Vec<_>, _>>()?;
    let mut times = vec![[Vec::new(), Vec::new()]; multipliers.len()];
    let mut field = [
        ("mul_ns", FieldOperation::Mul, 2000, f64::MAX),
        ("sqr_ns", FieldOperation::Sqr, 2000, f64::MAX),
        ("inv_ns", FieldOperation::Inv, 50, f64::MAX),
        ("add_ns", FieldOperation::Add, 2000, f64::MAX),
    ];
    let bar = progress(Some(args.rounds.into())).with_message("timed");
    for round in bar.wrap_iter(inputs.chunks(PER_ROUND).cycle().take(args.rounds.into())) {
        for ((multiplier, table), [fresh, fixed]) in multipliers.iter().zip(&tables).zip(&mut times) {
            let work = || round.iter().for_each(|(p, k)| drop(black_box(multiplier.mul_vartime(p, k))));
            fresh.push(time(PER_ROUND, work) / 1e3);
            fixed.push(time(PER_ROUND, || round.iter().for_each(|(_, k)| drop(black_box(table.mul_vartime(k))))) / 1e3);
        }
        for (_, operation, pairs, best) in &mut field {
            let work = || timing::exercise(&auto, *operation, &round[0].0, *pairs);
            *best = best.min(time(2 * *pairs, work));
        }
    }
    bar.finish_and_clear();

    times.iter_mut().flatten().for_each(|times| times.sort_by(f64::total_cmp));
    let row = |(m, [fresh, fixed]): (&Multiplier, &[Vec<f64>; 2])| {
        let names = [m.method().to_string(), m.model().to_string(), timing::kernel(m).into()];
        (names, [fresh[0], fresh[fresh.len() / 2], fixed[0]].map(rounded))
    };
    let mut rows: Vec<Row> = multipliers.iter().zip(&times).map(row).collect();
    rows.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
    if args.format.format == Format::Json {
        let entry = |([method, model, kernel], [min, median, fixed]): Row| {
            json!({
                "method": method, "model": model, "kernel": kernel,
                "min_us": min, "median_us": median, "fixed_point_us": fixed,
            })
        };
        let field: Value = field.iter().map(|&(name, _, _, best)| (name, rounded(best))).collect();
        let methods: Value = rows.into_iter().map(entry).collect();
        return print_json(out, &json!({"curve": curve.name(), "field": field, "methods": methods}));
    }
    let [m, s, i, a] = field.map(|(.., best)| best);
    writeln!(out, "{}: M {m:.1} ns, S {:.2} M, I {:.0} M, addition {:.2} M\n", curve.name(), s / m, i / m, a / m)?;
    let cells = |([method, model, kernel], times): Row| {
        let [min, median, fixed] = times.map(|time| format!("{time:.2}"));
        [method, model, kernel, min, median, fixed]
    };
    let header = ["method", "model", "kernel", "min µs", "median µs", "table kept, min µs"];
    print_table(out, header, rows.into_iter().map(cells).collect())
}
