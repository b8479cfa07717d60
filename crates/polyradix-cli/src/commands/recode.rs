use crate::arguments::{Format, FormatArg, load_curve, radix};
use crate::output::print_json;
use anyhow::{Context, Result};
use polyradix::Method;
use polyradix_lab::recoding::{Recoded, Summand};
use serde_json::{Value, json};
use std::io::Write;

/// Show how a method writes a scalar, and the point operations that takes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix recode 618 --method mbnaf:bases=2+3")]
pub struct Args {
    /// The scalar: decimal or 0x hex, with an optional sign
    #[arg(allow_hyphen_values = true)]
    k: String,
    /// The method, as name or name:key=value,…
    #[arg(long, value_name = "SPEC")]
    method: Method,
    /// Recode as on this curve, which reduces K and sizes a comb [default: no reduction; τ has μ = -1]
    #[arg(long, value_name = "C")]
    curve: Option<String>,
    /// Read K as hex, with or without 0x
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    format: FormatArg,
}

fn term_json(term: &Summand) -> Value {
    json!({"digit": term.digit, "powers": term.factors().collect::<Value>()})
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let k = radix(args.hex).parse_scalar(&args.k).context("K")?;
    let curve = args.curve.as_deref().map(load_curve).transpose()?;
    let recoded = Recoded::new(&k, &args.method, curve.as_ref())?;
    let (Recoded { method, recoding }, operations) = (&recoded, recoded.operations());
    if args.format.format == Format::Json {
        let report = json!({
            "k": format!("{k:#x}"),
            "method": method.to_string(),
            "notation": recoding.to_string(),
            "terms": recoded.terms().iter().map(term_json).collect::<Value>(),
            "operations": operations.into_iter().collect::<Value>(),
        });
        return print_json(out, &report);
    }
    writeln!(out, "method: {method}\nnotation: {recoding}\nterms: {}", recoded.sum())?;
    for (name, count) in operations.into_iter().filter(|&(name, count)| count > 0 || name == "additions") {
        writeln!(out, "{name}: {count}")?;
    }
    Ok(())
}
