//! Arguments that several subcommands share.

use crate::output::{PointFormat, PointWriter};
use crate::threads::Pool;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytes;
use polyradix::text::Radix;
use polyradix::{Curve, KeySet, Layout, Method, Point, Scalar};
use polyradix_lab::terms::Recodings;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use zeroize::Zeroizing;

const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_RECODING_BYTES: u64 = 64 << 20;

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
    /// A curve's name or alias (see `polyradix curves`), or a file of JSON or of PEM parameters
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
        Err(_) if path.exists() || name.contains(['.', '/', '\\']) => read_file(path)
            .and_then(|file| Ok(Curve::decode_any(&file)?))
            .with_context(|| format!("curve file {}", path.display())),
        named => Ok(named?),
    }
}

/// A file, or stdin for `-`.
pub fn open(path: &Path) -> std::io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(std::io::stdin()) } else { Box::new(File::open(path)?) })
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The bytes in a regular file.
pub fn file_length(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|metadata| metadata.is_file() && !is_stdin(path)).map(|metadata| metadata.len())
}

/// All of `input`, unless it has more than `limit` bytes. It may be a secret: the buffer never moves, and is wiped.
fn read_up_to(input: impl Read, limit: usize) -> Result<Option<Zeroizing<Vec<u8>>>> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(limit + 1));
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

fn read_limited(input: impl Read) -> Result<Zeroizing<Vec<u8>>> {
    read_up_to(input, MAX_FILE_BYTES)?.context("the file is larger than the limit of 1 MiB")
}

pub fn read_file(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    read_limited(open(path)?)
}

pub fn read_small_file(path: &Path) -> Result<String> {
    Ok(str::from_utf8(&read_limited(DecodeReaderBytes::new(open(path)?))?)?.into())
}

/// The recodings in a file. `k` replaces the scalar that each states, and `like` the method.
pub fn read_recodings(path: &Path, k: Option<&Scalar>, like: &Method) -> Result<Recodings> {
    let read = || {
        let mut text = String::new();
        DecodeReaderBytes::new(open(path)?).take(MAX_RECODING_BYTES + 1).read_to_string(&mut text)?;
        ensure!(text.len() as u64 <= MAX_RECODING_BYTES, "the file is larger than the limit of 64 MiB");
        Ok(Recodings::parse(&text, k, like)?)
    };
    read().with_context(|| format!("recoding file {}", path.display()))
}

/// The bytes of a file that may be a JWK set. Room for the longest would take a while to wipe, so only a file of unknown
/// length gets it. The kernel's own files say that they are empty.
pub fn read_key_file(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    let length = file_length(path).filter(|&length| length > 0).and_then(|length| usize::try_from(length).ok());
    let limit = length.map_or(KeySet::MAX_FILE_BYTES, |length| length.clamp(4096, KeySet::MAX_FILE_BYTES));
    read_up_to(open(path)?, limit)?.context("the file is larger than the limit of 1 MiB, or 16 MiB for a JWK set")
}

#[derive(clap::Args)]
pub struct RowArgs {
    /// X,Y, infinity, or the hex of its bytes, in the standard encoding or in --layout [default: the generator]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    point: Option<String>,
    /// Read every number as hex, with or without 0x
    #[arg(long)]
    hex: bool,
    /// How encoded points, packed files and --format packed or hex are laid out: arkworks, gnark, halo2curves or blst,
    /// each also with -compressed or -memory; little-endian; and a few more [default: polyradix]
    #[arg(long, value_name = "NAME")]
    layout: Option<Layout>,
    /// With --format packed or hex: another layout for the result
    #[arg(long, value_name = "NAME")]
    output_layout: Option<Layout>,
    /// Threads for a file of rows [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl RowArgs {
    pub fn radix(&self) -> Radix {
        radix(self.hex)
    }

    pub fn point(&self, curve: &Curve) -> Result<Option<Point>> {
        let parse = |text: &String| self.radix().parse_point_in(curve, text, self.layout());
        self.point.as_ref().map(parse).transpose().context("--point")
    }

    pub fn layout(&self) -> Layout {
        self.layout.unwrap_or_default()
    }

    pub fn writer(&self, curve: &Curve, format: PointFormat) -> Result<PointWriter> {
        ensure!(
            self.output_layout.is_none() || matches!(format, PointFormat::Packed | PointFormat::Hex),
            "--output-layout needs --format packed or --format hex, since the other formats print plain coordinates"
        );
        PointWriter::new(curve, format, self.output_layout.unwrap_or(self.layout()))
    }

    /// 0 is one for each core.
    pub fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }

    pub fn pool(&self) -> Result<Pool> {
        Ok(Pool::new(self.threads())?)
    }
}

/// What `--hex` asks for.
pub fn radix(hex: bool) -> Radix {
    if hex { Radix::Hex } else { Radix::ByPrefix }
}
