//! `emit` for the hardware core.

use super::{Args, word, write_unit};
use crate::arguments::{Format, load_curve};
use crate::output::{print_json, write_files};
use anyhow::{Result, ensure};
use polyradix_rtl::{DEFAULT_DSPS, emit};
use serde_json::json;
use std::io::Write;

#[derive(clap::Args)]
#[command(next_help_heading = "For the hardware core")]
pub struct HardwareArgs {
    /// The most DSP blocks that the multiplier may take [default: 16]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    dsps: Option<usize>,
}

impl HardwareArgs {
    pub fn is_any_given(&self) -> bool {
        self.dsps.is_some()
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let dsps = args.hardware.dsps.unwrap_or(DEFAULT_DSPS);
    let command = format!("polyradix emit --curve {} --target rtl --dsps {dsps} --output .", word(&args.curve));
    let design = emit(&load_curve(&args.curve)?, dsps, &command)?;

    // The list has no mark, since it is also given to tools that take no comment. It is ours if it names only our files.
    let list = args.output.join("files.f");
    let has_only_ours = |text: String| text.lines().all(|line| design.list.lines().any(|name| name == line));
    let is_ours = !list.exists() || list.is_file() && std::fs::read_to_string(&list).is_ok_and(has_only_ours);
    ensure!(is_ours, "{} was not made by polyradix; move it, or name another folder", list.display());
    let (names, texts): (Vec<_>, Vec<_>) = design.files.into_iter().map(|file| (file.name, file.text)).unzip();
    write_unit(&args.output, &names, &texts, out)?;
    write_files(&[list], &[design.list], out)?;

    let (dsps, cycles, signing, instructions) =
        (design.dsps, design.cycles, design.signing_cycles, design.instructions);
    if args.format.format == Format::Json {
        let summary = json!({"cycles": cycles, "signing_cycles": signing, "dsps": dsps, "instructions": instructions});
        return print_json(out, &summary);
    }
    writeln!(out, "ec_core and ec_core_axi: {dsps} DSP blocks, {instructions} instructions")?;
    Ok(writeln!(out, "{cycles} cycles for a secret k·P, {signing} for a signature")?)
}
