use crate::arguments::{Format, FormatArg, load_curve};
use crate::output::{print_json, write_files};
use crate::platform::{FormulaArg, WeightArgs};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use polyradix::Method;
use polyradix_emit::{Device, EmitRequest, FILES, emit};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

const TARGETS: [Device; 2] = [Device::Portable, Device::CortexM4];

/// Write a whole multiplication as C for a microcontroller, by the cheapest method that fits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix emit --curve P-256 --secret --target cortex-m4 --max-ram 2048 --output ecdh
  polyradix emit --curve K-233 --fixed-point --method tau-comb:w=5 --output comb")]
pub struct Args {
    /// A curve's name or alias (see `polyradix curves`), or a file of JSON or of PEM parameters
    #[arg(long, value_name = "C")]
    curve: String,
    /// The folder for ec_mul.c, ec_mul.h and ec_mul_test.c
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    /// Emit constant-time code, for a secret scalar
    #[arg(long)]
    secret: bool,
    /// Multiply the generator, with its table in flash
    #[arg(long)]
    fixed_point: bool,
    /// The most RAM, all of which is stack
    #[arg(long, value_name = "BYTES", allow_hyphen_values = true)]
    max_ram: Option<usize>,
    /// The most code and tables [default: any code, and 16 KiB of tables]
    #[arg(long, value_name = "BYTES", allow_hyphen_values = true)]
    max_flash: Option<usize>,
    /// Plain C on 32-bit words, or Thumb-2 with UMAAL inside it
    #[arg(long, default_value = "portable", value_parser = PossibleValuesParser::new(TARGETS.map(Device::name))
        .map(|name| TARGETS[usize::from(name != TARGETS[0].name())]))]
    target: Device,
    /// What to put before each public name, as p256_ in p256_ec_mul
    #[arg(long, value_name = "NAME")]
    prefix: Option<String>,
    /// A SPEC, or with --secret regular:w=W or regular-comb:w=W,tables=T [default: the fewest instructions on a
    /// Cortex-M4 or, if a weight is given, the lowest cost]
    #[arg(long, value_name = "SPEC", conflicts_with = "WeightArgs")]
    method: Option<Method>,
    #[command(flatten)]
    formula: FormulaArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    weights: Option<WeightArgs>,
}

/// A word as a shell takes it.
fn word(text: &str) -> String {
    let is_bare = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    if is_bare { text.into() } else { format!("'{}'", text.replace('\'', r#"'"'"'"#)) }
}

/// The command that writes the same files into the current folder.
fn command(args: &Args, request: &EmitRequest) -> String {
    let options = [
        request.secret.then(|| "--secret".into()),
        request.fixed_point.then(|| "--fixed-point".into()),
        request.max_ram.map(|bytes| format!("--max-ram {bytes}")),
        request.max_flash.map(|bytes| format!("--max-flash {bytes}")),
        (!request.prefix.is_empty()).then(|| format!("--prefix {}", request.prefix)),
        request.method.as_ref().map(|method| format!("--method {method}")),
        args.formula.formula.as_ref().map(|path| format!("--formula {}", word(&path.to_string_lossy()))),
        request.weights.map(|w| format!("--sqr {} --inv {} --add {} --param {}", w.sqr, w.inv, w.add, w.param)),
    ];
    let options: String = options.into_iter().flatten().map(|option: String| option + " ").collect();
    format!("polyradix emit --curve {} --target {} {options}--output .", word(&args.curve), request.target.name())
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut request = EmitRequest {
        secret: args.secret,
        fixed_point: args.fixed_point,
        max_ram: args.max_ram,
        max_flash: args.max_flash,
        target: args.target,
        prefix: args.prefix.clone().unwrap_or_default(),
        method: None,
        weights: args.weights.as_ref().map(WeightArgs::load).transpose()?,
        sheet: args.formula.load()?,
        command: String::new(),
    };
    request.set_method(&args.method.clone().unwrap_or_default());
    request.command = command(args, &request);
    let (texts, report) = emit(&load_curve(&args.curve)?, &request)?;

    // A file that has lost its mark is someone's own work, or one of our inputs.
    let paths = FILES.map(|name| args.output.join(name));
    for path in paths.iter().filter(|path| path.exists()) {
        let is_ours =
            path.is_file() && std::fs::read_to_string(path).is_ok_and(|text| text.contains("Made by polyradix"));
        ensure!(is_ours, "{} was not made by polyradix; move it, or name another folder", path.display());
    }
    std::fs::create_dir_all(&args.output)
        .with_context(|| format!("cannot make the folder {}", args.output.display()))?;
    write_files(&paths, &texts, out)?;

    let (function, method, instructions) = (report.function, report.method.to_string(), report.instructions);
    let (flash, stack) = (report.footprint.flash, report.footprint.stack);
    if args.format.format == Format::Json {
        let summary = json!({
            "function": function, "method": method, "constant_time": report.is_constant_time,
            "flash": flash, "stack": stack, "instructions": instructions,
        });
        return print_json(out, &summary);
    }
    writeln!(out, "{function}: {method}, in {} time", if report.is_constant_time { "constant" } else { "variable" })?;
    Ok(writeln!(out, "at most {flash} bytes of flash and {stack} of stack, about {instructions} instructions")?)
}
