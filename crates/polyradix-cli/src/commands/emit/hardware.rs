//! `emit` for the hardware core.

use super::Args;
use anyhow::Result;
use std::io::Write;

#[derive(clap::Args)]
#[command(next_help_heading = "For the hardware core")]
pub struct HardwareArgs {
    /// The DSP blocks of the multiplier
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    dsps: Option<usize>,
}

impl HardwareArgs {
    pub fn is_any_given(&self) -> bool {
        self.dsps.is_some()
    }
}

pub fn run(_args: &Args, _out: &mut dyn Write) -> Result<()> {
    anyhow::bail!("not built yet")
}
