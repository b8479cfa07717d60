use crate::arguments::{CurveArg, Format, FormatArg};
use crate::output::{print_json, print_table};
use anyhow::Result;
use serde_json::json;
use std::io::Write;

/// List each method and model that runs on a curve
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix methods --curve P-256")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    #[command(flatten)]
    format: FormatArg,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let multipliers = args.curve.load()?.multipliers();
    let rows = multipliers.iter().map(|m| [m.method().to_string(), m.model().to_string()]);
    match args.format.format {
        Format::Json => {
            print_json(out, &rows.map(|[method, model]| json!({"method": method, "model": model})).collect())
        }
        Format::Text => print_table(out, ["method", "model"], rows.collect()),
    }
}
