mod firmware;
mod hardware;

use crate::arguments::FormatArg;
use crate::output::write_files;
use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use firmware::{DEVICES, FirmwareArgs};
use hardware::HardwareArgs;
use polyradix_emit::Device;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Write a device's job as C for a microcontroller, or a curve's microcode for the hardware core
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix emit --curve P-256 --target cortex-m4 --key boot-key.pub --jobs der,hash --output crypto
  polyradix emit --curve X25519 --target cortex-m0 --jobs public-key,ecdh --output pairing
  polyradix emit --curve P-256 --secret --target cortex-m4 --max-ram 2048 --output ecdh
  polyradix emit --curve K-233 --fixed-point --method tau-comb:w=5 --output comb
  polyradix emit --curve P-256 --target rtl --dsps 16 --output core")]
pub struct Args {
    /// X25519, a curve's name or alias (see `polyradix curves`), or a file of JSON or of PEM parameters
    #[arg(long, value_name = "C")]
    curve: String,
    /// The folder for the files
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    /// Plain C on 32-bit words, C with one core's assembly inside it, or a SystemVerilog package
    #[arg(long, default_value = "portable")]
    #[arg(value_parser = PossibleValuesParser::new(DEVICES.map(Device::name).into_iter().chain(["rtl"])))]
    target: String,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    firmware: FirmwareArgs,
    #[command(flatten)]
    hardware: HardwareArgs,
}

/// A word as a shell takes it.
fn word(text: &str) -> String {
    let is_bare = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    if is_bare { text.into() } else { format!("'{}'", text.replace('\'', r#"'"'"'"#)) }
}

/// A file that has lost its mark is someone's own work, or one of our inputs. A list of files has no mark, since it is also
/// given to tools that take no comment, so it is ours if it has no line that the new one lacks.
fn is_ours(path: &Path, new: &str) -> bool {
    let is_list = path.extension().is_some_and(|extension| extension == "f");
    let holds = |old: String| match is_list {
        true => old.lines().all(|line| new.lines().any(|name| name == line)),
        false => old.contains("Made by polyradix"),
    };
    path.is_file() && std::fs::read_to_string(path).is_ok_and(holds)
}

/// Writes each text to the file of its name in `folder`, unless one of them is someone's own.
fn write_unit(folder: &Path, names: &[&str], texts: &[String], out: &mut dyn Write) -> Result<()> {
    let paths: Vec<PathBuf> = names.iter().map(|name| folder.join(name)).collect();
    for (path, text) in paths.iter().zip(texts).filter(|(path, _)| path.exists()) {
        ensure!(is_ours(path, text), "{} was not made by polyradix; move it, or name another folder", path.display());
    }
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    write_files(&paths, texts, out)
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    if let Some(device) = DEVICES.into_iter().find(|device| device.name() == args.target) {
        ensure!(!args.hardware.is_any_given(), "the options for the hardware core need --target rtl");
        firmware::run(args, device, out)
    } else {
        ensure!(!args.firmware.is_any_given(), "the options for a microcontroller do not apply to --target rtl");
        hardware::run(args, out)
    }
}
