use crate::arguments::{Format, FormatArg};
use crate::output::print_json;
use crate::platform::{WeightArgs, refused, weight};
use anyhow::{Context, Result, bail, ensure};
use polyradix::{Method, Model, internal};
use polyradix_engine::quoted;
use polyradix_engine::recode::Base;
use polyradix_lab::chain::{self, Language, Operation, Toolkit};
use serde_json::{Value, json};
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
fn restricted(model: Toolkit, ops: &[String]) -> Result<Toolkit> {
    let (mut toolkit, mut add) = (Toolkit { scales: Vec::new(), add: 0.0, double_add: None }, None);
    for op in ops {
        let (name, price) = op.split_once('=').map_or((op.as_str(), None), |(name, price)| (name, Some(price)));
        let price = price.map(weight).transpose().with_context(|| quoted(op))?;
        let name = name.trim().to_lowercase();
        match (Base::ALL.into_iter().find(|&base| Operation::Scale(base).name() == name), name.as_str()) {
            (Some(base), _) => {
                let price = price.or(model.scales.get(base as usize).map(|&(_, price)| price));
                ensure!(toolkit.scales.iter().all(|&(other, _)| other != base), "{name} is given twice");
                toolkit.scales.push((base, price.with_context(|| format!("the model has no {name}; give its price"))?));
            }
            (_, "add") => ensure!(add.replace(price.unwrap_or(model.add)).is_none(), "add is given twice"),
            (_, "double_add") => toolkit.double_add = price.or(model.double_add),
            _ => bail!(
                "unknown operation {}; they are double, triple, quintuple, septuple, add and double_add",
                quoted(&name)
            ),
        }
    }
    toolkit.scales.sort_by_key(|&(base, _)| base);
    let has_double = toolkit.scales.first().is_some_and(|&(base, _)| base == Base::Two);
    Ok(Toolkit { add: add.filter(|_| has_double).context("double and add are both needed")?, ..toolkit })
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let k = internal::read_scalar(&args.k, args.hex).context("K")?;
    let method: Method = format!("naf:formulas={}", args.formulas).parse()?;
    let formulas = internal::raw_method(&method).and_then(|method| method.formulas);
    let mut toolkit = Toolkit::of(internal::raw_model(args.model), formulas, &args.weights.load()?);
    if !args.ops.is_empty() {
        toolkit = restricted(toolkit, &args.ops).context("--ops")?;
    }
    let recipe =
        chain::search(internal::integer(&k), &toolkit, args.max_points.unwrap_or(usize::MAX)).map_err(refused)?;
    let code =
        args.emit.map(|emit| chain::emit(&recipe, [Language::C, Language::Rust, Language::Python][emit as usize]));
    let counts = recipe.counts().into_iter().map(|(operation, count)| (operation.name(), count));
    match (args.format.format, code) {
        (Format::Json, code) => {
            let (k, operations, steps) = (format!("{k:#x}"), counts.collect::<Value>(), chain::steps(&recipe));
            let report = json!({
                "k": k, "cost": recipe.cost, "points": recipe.points,
                "operations": operations, "steps": steps, "code": code,
            });
            print_json(out, &report)
        }
        (_, Some(code)) => Ok(out.write_all(code.as_bytes())?),
        _ => {
            let counts: Vec<_> = counts.map(|(name, count)| format!("{count} {name}")).collect();
            writeln!(
                out,
                "cost: {}M\nstored points: {}\noperations: {}\n",
                recipe.cost,
                recipe.points,
                counts.join(", ")
            )?;
            Ok(chain::steps(&recipe).iter().try_for_each(|step| writeln!(out, "{step}"))?)
        }
    }
}
