use crate::arguments::{Format, FormatArg};
use crate::output::print_json;
use crate::platform::{WeightArgs, read_formulas};
use anyhow::Result;
use polyradix_lab::formula::FormulaReport;
use std::io::Write;
use std::path::PathBuf;

/// Check your own point formulas against the group law, and count their operations
#[derive(clap::Args)]
#[command(after_help = "Example:
  polyradix formula doubling.txt

where doubling.txt is:
  model edwards
  operation doubling
  B = (X1 + Y1)^2
  C = X1^2
  D = Y1^2
  E = C + D
  J = E - 2*Z1^2
  X3 = (B - E)*J
  Y3 = E*(C - D)
  Z3 = E*J

cost, plan, mul and emit take such a file as --formula.")]
pub struct Args {
    /// The formulas; - is stdin
    file: PathBuf,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    weights: WeightArgs,
}

fn print(report: &FormulaReport, out: &mut dyn Write) -> Result<()> {
    let FormulaReport { line, model, operation, count, add, registers, cost, inputs, .. } = report;
    let assumptions: String = report.assumptions.iter().map(|text| format!(", {text}")).collect();
    writeln!(out, "line {line}: {operation} in {model}{assumptions}")?;
    writeln!(out, "  agrees with the group law; {inputs} inputs tried")?;
    writeln!(out, "  {count} and {add} additions, in {registers} registers")?;
    writeln!(
        out,
        "  costs {cost}M{}",
        report.ours.map_or(String::new(), |ours| format!("; our cheapest costs {ours}M"))
    )?;
    for exception in &report.exceptional {
        writeln!(out, "  gives no point where {}, as for {}", exception.condition, exception.example)?;
    }
    if report.exceptional.is_empty() {
        writeln!(out, "  no exceptional input was found")?;
    }
    Ok(())
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let reports = read_formulas(&args.file)?.reports(&args.weights.load()?);
    match args.format.format {
        Format::Json => print_json(out, &serde_json::to_value(reports)?),
        Format::Text => reports.iter().try_for_each(|report| print(report, out)),
    }
}
