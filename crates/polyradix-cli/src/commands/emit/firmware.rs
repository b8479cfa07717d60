//! `emit` for a microcontroller.

use super::{Args, word, write_unit};
use crate::arguments::{Format, load_curve};
use crate::output::print_json;
use crate::platform::{FormulaArg, WeightArgs};
use anyhow::Result;
use polyradix::Method;
use polyradix_emit::{Device, EmitRequest, FILES, emit};
use serde_json::json;
use std::io::Write;

pub const DEVICES: [Device; 4] = Device::ALL;

#[derive(clap::Args)]
#[command(next_help_heading = "For a microcontroller")]
pub struct FirmwareArgs {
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
    /// What to put before each public name, as p256_ in p256_ec_mul
    #[arg(long, value_name = "NAME")]
    prefix: Option<String>,
    /// A SPEC, or with --secret regular:w=W or regular-comb:w=W,tables=T [default: the fewest instructions on the
    /// target or, if a weight is given, the lowest cost]
    #[arg(long, value_name = "SPEC", conflicts_with = "WeightArgs")]
    method: Option<Method>,
    #[command(flatten)]
    formula: FormulaArg,
    #[command(flatten)]
    weights: Option<WeightArgs>,
}

impl FirmwareArgs {
    pub fn is_any_given(&self) -> bool {
        let limits = self.max_ram.is_some() || self.max_flash.is_some();
        let choices = self.method.is_some() || self.formula.formula.is_some() || self.weights.is_some();
        self.secret || self.fixed_point || self.prefix.is_some() || limits || choices
    }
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
        args.firmware.formula.formula.as_ref().map(|path| format!("--formula {}", word(&path.to_string_lossy()))),
        request.weights.map(|w| format!("--sqr {} --inv {} --add {} --param {}", w.sqr, w.inv, w.add, w.param)),
    ];
    let options: String = options.into_iter().flatten().map(|option: String| option + " ").collect();
    format!("polyradix emit --curve {} --target {} {options}--output .", word(&args.curve), request.target.name())
}

pub fn run(args: &Args, target: Device, out: &mut dyn Write) -> Result<()> {
    let mut request = EmitRequest {
        secret: args.firmware.secret,
        fixed_point: args.firmware.fixed_point,
        max_ram: args.firmware.max_ram,
        max_flash: args.firmware.max_flash,
        target,
        prefix: args.firmware.prefix.clone().unwrap_or_default(),
        method: None,
        weights: args.firmware.weights.as_ref().map(WeightArgs::load).transpose()?,
        sheet: args.firmware.formula.load()?,
        command: String::new(),
    };
    request.set_method(&args.firmware.method.clone().unwrap_or_default());
    request.command = command(args, &request);
    let (texts, report) = emit(&load_curve(&args.curve)?, &request)?;
    write_unit(&args.output, &FILES, &texts, out)?;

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
