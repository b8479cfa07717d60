//! Arguments that several subcommands share.

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytes;
use polyradix::Curve;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct FormatArg {
    /// How to print the result
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct CurveArg {
    /// A curve's name or alias (see `polyradix curves`), or a JSON file
    #[arg(long, value_name = "C")]
    curve: String,
}

impl CurveArg {
    pub fn load(&self) -> Result<Curve> {
        load_curve(&self.curve)
    }
}

pub fn load_curve(name: &str) -> Result<Curve> {
    let path = Path::new(name);
    match Curve::named(name) {
        Err(_) if path.exists() || name.contains(['.', '/', '\\']) => {
            let read = || Ok(Curve::from_json(&read_small_file(path)?)?);
            Result::<Curve>::with_context(read(), || format!("curve file {}", path.display()))
        }
        named => Ok(named?),
    }
}

/// The text of a file, or of stdin for `-`.
pub fn read_small_file(path: &Path) -> Result<String> {
    let input: Box<dyn Read> =
        if path.as_os_str() == "-" { Box::new(std::io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "the file is larger than the limit of 1 MiB");
    Ok(std::io::read_to_string(DecodeReaderBytes::new(&bytes[..]))?)
}
