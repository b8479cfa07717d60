use crate::arguments::{Format, FormatArg};
use crate::output::{print_json, print_table};
use crate::platform::{SampleArgs, TargetArgs, WeightArgs};
use anyhow::Result;
use polyradix::{Method, internal::refused};
use polyradix_lab::Stop;
use polyradix_lab::cost::{Spread, Stage};
use std::io::Write;

/// Count a method's field operations, and give their mean cost in M
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix cost --model jacobian-3 --bits 160 --method mbnaf:bases=2+3+5")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// The method, as name or name:key=value,…; its formulas are the papers' unless it names others
    #[arg(long, value_name = "SPEC", default_value = "auto")]
    method: Method,
    #[command(flatten)]
    samples: SampleArgs,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    weights: WeightArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let target = args.target.load(false)?;
    let platform = target.platforms(args.weights.load()?, false)[0];
    let cost =
        platform.sample(&args.method, args.samples.given(), args.samples.seed, &Stop::default()).map_err(refused)?;
    if args.format.format == Format::Json {
        return print_json(out, &serde_json::to_value(cost)?);
    }
    writeln!(out, "{} in {}, {} scalars of {} bits", cost.method, cost.model, cost.samples, platform.bits)?;
    writeln!(out, "mean {:.1}M, standard deviation {:.1}M, {} stored points\n", cost.mean, cost.sd, cost.points)?;
    let cell = |Spread { mean, sd }| if sd == 0.0 { format!("{mean}") } else { format!("{mean:.1} ± {sd:.1}") };
    let row = |name: &str, s: Stage| {
        let [cost, mul, sqr, inv, param, add] = [s.cost, s.mul, s.sqr, s.inv, s.param, s.add].map(cell);
        [name.into(), cost, mul, sqr, inv, param, add]
    };
    print_table(
        out,
        ["stage", "cost", "M", "S", "I", "parameter", "additions"],
        vec![row("table", cost.table), row("main loop", cost.main)],
    )
}
