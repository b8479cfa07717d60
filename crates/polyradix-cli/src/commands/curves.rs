use crate::arguments::{Format, FormatArg};
use crate::output::{print_json, print_table};
use anyhow::Result;
use polyradix::Curve;
use serde_json::Value;
use std::io::Write;

/// List the named curves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix curves --format json")]
pub struct Args {
    #[command(flatten)]
    format: FormatArg,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let entries: Vec<Value> = Curve::all().iter().map(|curve| curve.to_json().parse()).collect::<Result<_, _>>()?;
    if args.format.format == Format::Json {
        return print_json(out, &entries.into());
    }
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let row = |entry: &Value| {
        let aliases: Vec<_> = entry["aliases"].as_array().into_iter().flatten().map(text).collect();
        let [name, form, bits, source] =
            [&entry["name"], &entry["form"], &entry["field"]["bits"], &entry["source"]].map(text);
        [name, form, bits, aliases.join(", "), source]
    };
    print_table(out, ["name", "form", "bits", "aliases", "source"], entries.iter().map(row).collect())
}
