use crate::arguments::{CurveArg, RowArgs};
use crate::batch::{Parser, Row, Rows};
use crate::output::{PointFormat, print_point, write_file};
use anyhow::{Context, Error, Result, ensure};
use polyradix::{Method, Model, Multiplier, internal};
use rayon::ThreadPool;
use rayon::prelude::*;
use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;

/// Compute K·P, or one product for each row of a file. Timing reveals K
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix mul --curve P-256 12345
  polyradix mul --curve brainpoolP256r1 -0x7f --method mbnaf:bases=2+3 --format json
  polyradix mul --curve P-256 --batch rows.csv --output products.csv")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    /// The public scalar: decimal or 0x hex, with an optional sign
    #[arg(allow_hyphen_values = true, required_unless_present = "batch", conflicts_with = "batch")]
    k: Option<String>,
    /// CSV with a header: k, and either x and y, or point, or neither; - is stdin
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// The method, as name or name:key=value,… (see `polyradix methods`)
    #[arg(long, value_name = "SPEC", default_value = "auto")]
    method: Method,
    /// The coordinate model [default: the fastest that the curve admits]
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    #[command(flatten)]
    rows: RowArgs,
    /// Write to this file, which is replaced only if every row succeeds
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to print the result [default: text; csv for a batch]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<PointFormat>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let curve = args.curve.load()?;
    let multiplier = curve.multiplier(&args.method, args.model)?;
    let point = args.rows.point(&curve)?;
    let write = |out: &mut dyn Write| match (&args.batch, &args.k) {
        (Some(path), _) => {
            ensure!(matches!(args.format, None | Some(PointFormat::Csv)), "a batch prints CSV only");
            batch(Rows::open(path, &curve, point, args.rows.hex)?, &multiplier, &args.rows.pool()?, out)
        }
        (None, k) => {
            let k = internal::read_scalar(k.as_deref().unwrap_or_default(), args.rows.hex).context("K")?;
            let product = multiplier.mul_vartime(&point.map_or_else(|| curve.generator(), Ok)?, &k)?;
            print_point(out, &product, args.format.unwrap_or(PointFormat::Text))
        }
    };
    match args.output.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => write_file(path, out, write),
        None => write(out),
    }
}

/// Rows in one thread's piece of a wave.
const PIECE: usize = 256;

/// Writes the product of each row, up to the first bad one.
fn batch(mut rows: Rows, multiplier: &Multiplier, pool: &ThreadPool, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "x,y")?;
    rows.each_wave(|parser, wave| {
        let pieces: Vec<_> =
            pool.install(|| wave.par_chunks(PIECE).map(|piece| multiply(parser, multiplier, piece)).collect());
        pieces.into_iter().try_for_each(|(text, error)| {
            out.write_all(text.as_bytes())?;
            error.map_or(Ok(()), Err)
        })
    })
}

/// The output of the rows before the first bad one, and what is wrong with that.
fn multiply(parser: &Parser, multiplier: &Multiplier, rows: &[Row]) -> (String, Option<Error>) {
    let parsed = rows.iter().map(|row| parser.parse(row)).collect::<Result<Vec<_>>>();
    match parsed.and_then(|jobs| Ok(multiplier.mul_batch_vartime(&jobs)?)) {
        Ok(products) => {
            let mut text = String::new();
            products.iter().for_each(|product| writeln!(text, "{product}").expect("a string takes any text"));
            (text, None)
        }
        Err(error) if rows.len() == 1 => (String::new(), Some(error.context(format!("line {}", rows[0].line)))),
        Err(_) => {
            let (first, second) = rows.split_at(rows.len() / 2);
            let (text, error) = multiply(parser, multiplier, first);
            let (rest, error) =
                if error.is_some() { (String::new(), error) } else { multiply(parser, multiplier, second) };
            (text + &rest, error)
        }
    }
}
