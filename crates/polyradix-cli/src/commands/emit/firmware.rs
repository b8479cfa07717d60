//! `emit` for a microcontroller.

use super::{Args, word, write_unit};
use crate::arguments::{Format, load_curve};
use crate::key_files::{Wanted, load_key, public_keys};
use crate::output::print_json;
use crate::passphrase::PassphraseArgs;
use crate::platform::{FormulaArg, WeightArgs};
use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use polyradix::{Curve, Method, PublicKey, TrustedCurves, Xdh, internal};
use polyradix_emit::{
    Device, Domain, EmitRequest, FILES, Footprint, FunctionReport, JOB_FILES, Job, JobRequest, Sha2, emit, emit_jobs,
};
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

pub const DEVICES: [Device; 4] = Device::ALL;

/// The options that only a bare multiplication has.
const BARE: [&str; 5] = ["secret", "fixed_point", "method", "formula", "WeightArgs"];

fn by_name<T: Copy + Send + Sync>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| *all.iter().find(|&&one| name(one) == given).expect("it is a possible value");
    PossibleValuesParser::new(all.iter().map(|&one| name(one))).map(find)
}

#[derive(clap::Args)]
#[command(next_help_heading = "For a microcontroller")]
pub struct FirmwareArgs {
    /// The functions to write, in place of a bare multiplication, with commas between them
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = BARE)]
    #[arg(value_parser = by_name(&Job::ALL, Job::name))]
    jobs: Vec<Job>,
    /// A public key to build into flash, for ec_verify_fixed
    #[arg(long, value_name = "FILE", conflicts_with_all = BARE)]
    key: Option<PathBuf>,
    /// The hash of the jobs sign and hash [default: the shortest that is as long as the order]
    #[arg(long, value_name = "H", requires = "jobs", value_parser = by_name(&Sha2::ALL, Sha2::name))]
    hash: Option<Sha2>,
    /// Emit a bare multiplication in constant time, for a secret scalar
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
        self.secret || self.fixed_point || self.prefix.is_some() || limits || choices || self.has_jobs()
    }

    fn has_jobs(&self) -> bool {
        !self.jobs.is_empty() || self.key.is_some()
    }
}

/// The command that writes the same files into the current folder.
fn command(args: &Args, target: Device) -> Result<String> {
    let (own, path) = (&args.firmware, |path: &Path| word(&path.to_string_lossy()));
    let weights = own.weights.as_ref().map(WeightArgs::load).transpose()?;
    let options = [
        (!own.jobs.is_empty())
            .then(|| format!("--jobs {}", Vec::from_iter(own.jobs.iter().map(|job| job.name())).join(","))),
        own.key.as_deref().map(|key| format!("--key {}", path(key))),
        own.hash.map(|hash| format!("--hash {}", hash.name())),
        own.secret.then(|| "--secret".into()),
        own.fixed_point.then(|| "--fixed-point".into()),
        own.max_ram.map(|bytes| format!("--max-ram {bytes}")),
        own.max_flash.map(|bytes| format!("--max-flash {bytes}")),
        own.prefix.as_ref().filter(|prefix| !prefix.is_empty()).map(|prefix| format!("--prefix {prefix}")),
        own.method.as_ref().and_then(internal::raw_method).map(|method| format!("--method {method}")),
        own.formula.formula.as_deref().map(|formula| format!("--formula {}", path(formula))),
        weights.map(|w| format!("--sqr {} --inv {} --add {} --param {}", w.sqr, w.inv, w.add, w.param)),
    ];
    let options: String = options.into_iter().flatten().map(|option: String| option + " ").collect();
    Ok(format!("polyradix emit --curve {} --target {} {options}--output .", word(&args.curve), target.name()))
}

/// The public key of a file, or the public half of its private key.
fn boot_key(path: &Path, curve: &Curve) -> Result<PublicKey> {
    let wanted =
        Wanted { trusted: TrustedCurves::Only(curve), algorithm: None, passphrase: &PassphraseArgs::default() };
    load_key(path, |file| Ok(public_keys(path, file, wanted)?.get(None)?.on_curve()?.clone()))
}

fn timing(is_constant: bool) -> &'static str {
    if is_constant { "constant" } else { "variable" }
}

fn run_jobs(args: &Args, target: Device, out: &mut dyn Write) -> Result<()> {
    let own = &args.firmware;
    let (domain, key) = match args.curve.parse() {
        Ok(Xdh::X25519) => {
            ensure!(own.key.is_none(), "X25519 has no signatures, so it takes no --key");
            (Domain::X25519, None)
        }
        Ok(other) => bail!("{other} cannot be emitted; X25519 can"),
        Err(_) => {
            let curve = load_curve(&args.curve)?;
            let key = own.key.as_deref().map(|path| boot_key(path, &curve)).transpose()?;
            (Domain::Curve(curve), key)
        }
    };
    let request = JobRequest {
        domain,
        jobs: own.jobs.clone(),
        key,
        hash: own.hash,
        max_ram: own.max_ram,
        max_flash: own.max_flash,
        target,
        prefix: own.prefix.clone().unwrap_or_default(),
        command: command(args, target)?,
    };
    let (texts, report) = emit_jobs(&request)?;
    write_unit(&args.output, &JOB_FILES, &texts, out)?;

    let Footprint { flash, stack } = report.footprint;
    if args.format.format == Format::Json {
        let function = |f: &FunctionReport| {
            json!({
                "function": f.name, "method": f.method, "constant_time": f.is_constant_time,
                "instructions": f.instructions,
            })
        };
        let functions = Vec::from_iter(report.functions.iter().map(function));
        return print_json(out, &json!({ "functions": functions, "flash": flash, "stack": stack }));
    }
    for FunctionReport { name, method, is_constant_time, instructions } in report.functions {
        writeln!(out, "{name}: {method}, in {} time, about {instructions} instructions", timing(is_constant_time))?;
    }
    Ok(writeln!(out, "at most {flash} bytes of flash and {stack} of stack")?)
}

pub fn run(args: &Args, target: Device, out: &mut dyn Write) -> Result<()> {
    if args.firmware.has_jobs() {
        return run_jobs(args, target, out);
    }
    ensure!(args.curve.parse() != Ok(Xdh::X25519), "X25519 is no bare multiplication; give --jobs public-key,ecdh");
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
        command: command(args, target)?,
    };
    request.set_method(&args.firmware.method.clone().unwrap_or_default());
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
    writeln!(out, "{function}: {method}, in {} time", timing(report.is_constant_time))?;
    Ok(writeln!(out, "at most {flash} bytes of flash and {stack} of stack, about {instructions} instructions")?)
}
