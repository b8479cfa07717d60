use crate::arguments::{CurveArg, RowArgs};
use crate::batch::{Row, Rows};
use crate::output::{PointFormat, print_point};
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::io::Write;
use std::path::PathBuf;

/// Add up the products of all the rows of a file. Timing reveals every k
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix sum --curve P-256 rows.csv")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    /// CSV with a header: k, and either x and y, or point, or neither; - is stdin
    file: PathBuf,
    #[command(flatten)]
    rows: RowArgs,
    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: PointFormat,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (curve, pool) = (args.curve.load()?, args.rows.pool()?);
    let mut total = curve.identity();
    Rows::open(&args.file, &curve, args.rows.point(&curve)?, args.rows.hex)?.each_wave(|parser, wave| {
        let sum = |piece: &[Row]| {
            let terms = piece.iter().map(|row| parser.parse(row).with_context(|| format!("line {}", row.line)));
            let (points, scalars): (Vec<_>, Vec<_>) = terms.collect::<Result<_>>()?;
            anyhow::Ok(curve.sum_vartime(&points, &scalars, 1)?)
        };
        let piece = wave.len().div_ceil(pool.current_num_threads()).max(512);
        for part in pool.install(|| wave.par_chunks(piece).map(sum).collect::<Vec<_>>()) {
            total = total.add_vartime(&part?)?;
        }
        Ok(())
    })?;
    print_point(out, &total, args.format)
}
