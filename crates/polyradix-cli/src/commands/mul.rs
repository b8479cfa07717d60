use crate::arguments::CurveArg;
use crate::batch;
use crate::output::{print_json, replace_file};
use anyhow::{Context, Result, ensure};
use polyradix::{Curve, Method, Model, Multiplier, Point, internal};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

/// Compute K·P, or one product for each row of a file. Timing reveals K
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix mul --curve P-256 12345
  polyradix mul --curve brainpoolP256r1 -0x7f --method mbnaf:bases=2+3 --format json
  polyradix mul --curve P-256 --batch rows.csv --output products.csv")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    /// The public scalar: decimal or 0x hex, with an optional sign
    #[arg(allow_hyphen_values = true, required_unless_present = "batch", conflicts_with = "batch")]
    k: Option<String>,
    /// X,Y, the hex of the standard encoding, or infinity [default: the generator]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    point: Option<String>,
    /// CSV with a header: k, and either x and y, or point, or neither; - is stdin
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// The method, as name or name:key=value,… (see `polyradix methods`)
    #[arg(long, value_name = "SPEC", default_value = "auto")]
    method: Method,
    /// The coordinate model [default: the fastest that the curve admits]
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    /// Read every number as hex, with or without 0x
    #[arg(long)]
    hex: bool,
    /// Threads for a batch [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write to this file, which is replaced only if every row succeeds
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to print the result [default: text; csv for a batch]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let curve = args.curve.load()?;
    let multiplier = curve.multiplier(&args.method, args.model)?;
    let point =
        args.point.as_ref().map(|text| internal::read_point(&curve, text, args.hex)).transpose().context("--point")?;
    let write = |out: &mut dyn Write| match &args.batch {
        Some(path) => {
            ensure!(matches!(args.format, None | Some(Format::Csv)), "a batch prints CSV only");
            let job = batch::Job { curve: &curve, multiplier: &multiplier, point, all_hex: args.hex };
            job.run(path, args.threads.map_or(0, usize::from), out)
        }
        None => single(args, &curve, &multiplier, point, out),
    };
    let Some(path) = args.output.as_ref().filter(|path| path.as_os_str() != "-") else { return write(out) };
    let is_input = |input| path.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
    ensure!(!args.batch.as_ref().is_some_and(is_input), "--output would replace the batch file; name another file");
    replace_file(path, write)
}

fn single(
    args: &Args,
    curve: &Curve,
    multiplier: &Multiplier,
    point: Option<Point>,
    out: &mut dyn Write,
) -> Result<()> {
    let k = internal::read_scalar(args.k.as_deref().unwrap_or_default(), args.hex).context("K")?;
    let point = point.map_or_else(|| curve.generator(), Ok)?;
    let [x, y] = internal::coordinate_texts(&multiplier.mul_vartime(&point, &k)?);
    match args.format.unwrap_or(Format::Text) {
        Format::Text => Ok(writeln!(out, "x = {x}\ny = {y}")?),
        Format::Json => print_json(out, &json!({"x": x, "y": y})),
        Format::Csv => Ok(writeln!(out, "x,y\n{x},{y}")?),
    }
}
