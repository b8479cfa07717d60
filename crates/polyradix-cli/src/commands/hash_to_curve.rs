use crate::arguments::{CurveArg, open};
use crate::output::{PointFormat, PointWriter, print_fields};
use anyhow::{Context, Result, ensure};
use base16ct::lower::encode_string;
use polyradix::text::decode_hex_vartime;
use polyradix::{Curve, Layout, Residue, Scalars};
use std::io::{BufReader, Write};
use std::path::PathBuf;

/// Hash a file to a point, or to a scalar, by RFC 9380. Constant time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix hash-to-curve --curve P-256 --dst example.com-v1 message.txt
  polyradix hash-to-curve --curve ristretto255 --dst example.com-v1 --scalar --format json -")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    /// The domain separation tag, which names your protocol and must not be empty
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, required_unless_present = "dst_hex")]
    dst: Option<String>,
    /// The same, in hex
    #[arg(long, value_name = "HEX", conflicts_with = "dst")]
    dst_hex: Option<String>,
    /// The message, every byte of it, a last line break included; - is stdin
    file: PathBuf,
    /// The RFC's encode_to_curve, which reaches only some of the points. Use it only where a protocol names it
    #[arg(long)]
    nonuniform: bool,
    /// A scalar below the order, in place of a point
    #[arg(long, conflicts_with = "nonuniform")]
    scalar: bool,
    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: PointFormat,
    /// How --format packed or hex is laid out, as in `mul` [default: polyradix]
    #[arg(long, value_name = "NAME")]
    layout: Option<Layout>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    ensure!(
        args.layout.is_none() || matches!(args.format, PointFormat::Packed | PointFormat::Hex),
        "--layout needs --format packed or --format hex, since the other formats have only one form"
    );
    let (curve, layout) = (args.curve.load()?, args.layout.unwrap_or_default());
    let dst = match &args.dst_hex {
        Some(digits) => decode_hex_vartime(digits).context("--dst-hex")?,
        None => args.dst.clone().expect("one of the two is required").into_bytes(),
    };
    let writer = PointWriter::new(&curve, args.format, layout)?;
    writer.check_stdout()?;
    let file = open(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    let message = BufReader::with_capacity(64 << 10, file);
    if args.scalar {
        return print_scalar(out, &curve, &curve.hash_reader_to_scalar(message, &dst)?, args.format, layout);
    }
    let point = if args.nonuniform {
        curve.encode_reader_to_curve(message, &dst)
    } else {
        curve.hash_reader_to_curve(message, &dst)
    };
    writer.print(out, &point?)
}

fn print_scalar(out: &mut dyn Write, curve: &Curve, k: &Residue, format: PointFormat, layout: Layout) -> Result<()> {
    let bytes = k.to_be_bytes();
    let row = || Scalars::from_bytes(bytes.clone(), bytes.len())?.to_bytes_in(curve, layout);
    match format {
        PointFormat::Packed => Ok(out.write_all(&row()?)?),
        PointFormat::Hex => Ok(writeln!(out, "{}", encode_string(&row()?))?),
        _ => print_fields(out, format, &[("k", &format!("0x{}", encode_string(&bytes)))]),
    }
}
