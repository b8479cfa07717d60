//! `emit` for the hardware core.

use super::{Args, word, write_unit};
use crate::arguments::{Format, load_curve};
use crate::output::print_json;
use anyhow::Result;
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

    let files = design.files.into_iter().map(|file| (file.name, file.text));
    let (names, texts): (Vec<_>, Vec<_>) = files.chain([("files.f", design.list)]).unzip();
    write_unit(&args.output, &names, &texts, out)?;

    let (dsps, cycles, signing, instructions) =
        (design.dsps, design.cycles, design.signing_cycles, design.instructions);
    if args.format.format == Format::Json {
        let summary = json!({"cycles": cycles, "signing_cycles": signing, "dsps": dsps, "instructions": instructions});
        return print_json(out, &summary);
    }
    writeln!(out, "ec_core and ec_core_axi: {dsps} DSP blocks, {instructions} instructions")?;
    Ok(writeln!(out, "{cycles} cycles for a secret k·P, {signing} for a signature")?)
}
