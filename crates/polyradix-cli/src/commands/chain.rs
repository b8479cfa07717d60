use crate::arguments::{Format, FormatArg, radix};
use crate::output::print_json;
use crate::platform::{WeightArgs, operation};
use crate::threads::Pool;
use anyhow::{Context, Result};
use polyradix::Model;

use polyradix_lab::chain::{self, Language, RecipeReport, Toolkit};
use polyradix_lab::{Stop, refused};
use std::io::Write;

/// Find the cheapest recipe for one public scalar, and emit it as code
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix chain 0x396c8c005555e1568c00aaab0000aaab --model jacobian --emit rust
  polyradix chain 314159 --ops double=6.5,add=14.5 --max-points 2")]
pub struct Args {
    /// The scalar: decimal or 0x hex, with an optional sign
    #[arg(allow_hyphen_values = true)]
    k: String,
    /// The model whose formulas give the prices
    #[arg(long, value_name = "NAME", default_value = "jacobian")]
    model: Model,
    /// Which of its formulas: std, paper, squares or fewest
    #[arg(long, value_name = "NAME", default_value = "paper")]
    formulas: String,
    /// Use only these operations, each with its price if it is not the model's: double and add, and any of triple,
    /// quintuple, septuple and double_add
    #[arg(long, value_name = "NAME[=M],…", value_delimiter = ',')]
    ops: Vec<String>,
    /// The most temporaries: stored points other than P and the running sum [default: no limit]
    #[arg(long, value_name = "N", visible_alias = "max-temporaries", allow_hyphen_values = true)]
    max_points: Option<usize>,
    /// Print the recipe as the function multiply(p, ops) in this language
    #[arg(long, value_name = "LANG", value_enum, ignore_case = true)]
    emit: Option<Emit>,
    /// Read K as hex, with or without 0x
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    weights: WeightArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    C,
    Rust,
    Python,
}

/// What `ops` leaves of the model's toolkit, at the prices that it gives.
fn restricted(model: &Toolkit, ops: &[String]) -> Result<Toolkit> {
    let priced = ops.iter().map(|text| operation(text)).collect::<Result<Vec<_>>>()?;
    Ok(model.restricted(priced.iter().map(|(name, price)| (name.as_str(), *price))).map_err(refused)?)
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let k = radix(args.hex).parse_scalar(&args.k).context("K")?;
    let mut toolkit = Toolkit::of_model(args.model, &args.formulas, &args.weights.load()?).map_err(refused)?;
    if !args.ops.is_empty() {
        toolkit = restricted(&toolkit, &args.ops).context("--ops")?;
    }
    let max_points = args.max_points.unwrap_or(usize::MAX);
    let search = || chain::search(&k, &toolkit, max_points, &Stop::default());
    let recipe = Pool::new(0)?.install(search).map_err(refused)?;
    let report =
        RecipeReport::of(&recipe, args.emit.map(|emit| [Language::C, Language::Rust, Language::Python][emit as usize]));
    match (args.format.format, &report.code) {
        (Format::Json, _) => print_json(out, &serde_json::to_value(&report)?),
        (_, Some(code)) => Ok(out.write_all(code.as_bytes())?),
        _ => {
            let counts: Vec<_> = report.operations.iter().map(|(name, count)| format!("{count} {name}")).collect();
            writeln!(
                out,
                "cost: {}M\nstored points: {}\noperations: {}\n",
                report.cost,
                report.points,
                counts.join(", ")
            )?;
            Ok(report.steps.iter().try_for_each(|step| writeln!(out, "{step}"))?)
        }
    }
}
