use crate::arguments::{CurveArg, RowArgs};
use crate::batch::{PackedArgs, Row, Rows};
use crate::output::PointFormat;
use anyhow::{Context, Result};
use polyradix::{Curve, Point, Points};
use rayon::prelude::*;
use std::io::Write;
use std::path::PathBuf;

/// Add up the products of all the rows of a file. Timing reveals every k
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix sum --curve P-256 rows.csv
  polyradix sum --curve BN254 --packed scalars.bin --points points.bin
  polyradix sum --curve BN254 --packed scalars.bin --points points.bin --layout arkworks-compressed --format hex")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    /// CSV with a header: k, and either x and y, or point, or neither; - is stdin
    file: PathBuf,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    packed: PackedArgs,
    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: PointFormat,
}

/// Rows in a wave of packed files. Longer ones would cost no less for each.
const WAVE: usize = 1 << 18;

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let curve = args.curve.load()?;
    let writer = args.rows.writer(&curve, args.format)?;
    writer.check_stdout()?;
    let total = if args.packed.packed { of_packed(args, &curve) } else { of_csv(args, &curve) };
    writer.print(out, &total?)
}

fn of_packed(args: &Args, curve: &Curve) -> Result<Point> {
    let (point, threads, mut total) = (args.rows.point(curve)?, args.rows.threads(), curve.identity());
    args.packed.each_wave(&args.file, curve, WAVE, &args.rows, |scalars, points| {
        let same = || {
            Points::from_points(
                curve,
                std::iter::repeat_n(&point.clone().map_or_else(|| curve.generator(), Ok)?, scalars.len()),
            )
        };
        total = total.add_vartime(&points.cloned().map_or_else(same, Ok)?.sum_vartime(scalars, threads)?)?;
        Ok(())
    })?;
    Ok(total)
}

fn of_csv(args: &Args, curve: &Curve) -> Result<Point> {
    let (pool, mut total) = (args.rows.pool()?, curve.identity());
    Rows::open(&args.file, curve, args.rows.point(curve)?, &args.rows)?.each_wave(|parser, wave| {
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
    Ok(total)
}
