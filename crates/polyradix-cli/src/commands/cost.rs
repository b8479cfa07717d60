use crate::arguments::{Format, FormatArg, read_recodings};
use crate::output::{print_json, print_table};
use crate::platform::{SampleArgs, TargetArgs, WeightArgs};
use anyhow::Result;
use polyradix::Method;
use polyradix_lab::cost::{Spread, Stage};
use polyradix_lab::{Stop, refused};
use polyradix_methods::registry::ledger::OPERATIONS;
use std::io::Write;
use std::path::PathBuf;

/// Count a method's field operations, and give their mean cost in M
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix cost --model jacobian-3 --bits 160 --method mbnaf:bases=2+3+5
  polyradix cost --bits 256 --ops double=7,triple=11,add=12 --method mbnaf
  polyradix cost --curve P-256 --recoding terms.json")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// The method, as name or name:key=value,…; its formulas are the papers' unless it names others
    #[arg(long, value_name = "SPEC", default_value = "auto")]
    method: Method,
    /// Cost your own terms: the JSON that `recode` prints, or a list of such; - is stdin. A --method then gives only the
    /// table and the formulas
    #[arg(long, value_name = "FILE", conflicts_with = "SampleArgs")]
    recoding: Option<PathBuf>,
    #[command(flatten)]
    samples: SampleArgs,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    weights: WeightArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let recodings = args.recoding.as_deref().map(|path| read_recodings(path, None, &args.method)).transpose()?;
    let target = args.target.load(false, recodings.as_ref().map(|all| all.bits()), &args.weights)?;
    let (platform, stop) = (target.platform(), &Stop::default());
    let cost = match recodings {
        Some(all) => all.arrange(&target.periods).and_then(|terms| platform.cost_of_terms(&terms, stop)),
        None => platform.sample(&args.method, args.samples.given(), args.samples.seed, stop),
    };
    let cost = cost.map_err(refused)?;
    if args.format.format == Format::Json {
        return print_json(out, &serde_json::to_value(cost)?);
    }
    let setting = match &cost.formula {
        _ if platform.toolkit.is_some() => "at the prices given".into(),
        Some(file) => format!("in {} with {file}", cost.model),
        None => format!("in {}", cost.model),
    };
    let plural = if cost.samples == 1 { "" } else { "s" };
    writeln!(out, "{} {setting}, {} scalar{plural} of {} bits", cost.method, cost.samples, platform.bits)?;
    writeln!(out, "mean {:.1}M, standard deviation {:.1}M, {} stored points\n", cost.mean, cost.sd, cost.points)?;
    let cell = |Spread { mean, sd }| if sd == 0.0 { format!("{mean}") } else { format!("{mean:.1} ± {sd:.1}") };
    if platform.toolkit.is_some() {
        let operations = OPERATIONS.map(|name| (name, [&cost.table, &cost.main].map(|stage| stage.operations[name])));
        let used = operations.into_iter().filter(|(_, stages)| stages.iter().any(|count| count.mean > 0.0));
        let rows = [("cost", [cost.table.cost, cost.main.cost])].into_iter().chain(used);
        return print_table(
            out,
            ["figure", "table", "main loop"],
            rows.map(|(name, [table, main])| [name.into(), cell(table), cell(main)]).collect(),
        );
    }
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
