use crate::arguments::{Format, FormatArg};
use crate::output::{check_output, print_json, print_table, with_progress, write_file};
use crate::platform::{SampleArgs, TargetArgs, WeightArgs};
use crate::threads::Pool;
use anyhow::Result;

use polyradix_lab::cost::Cost;
use polyradix_lab::plan::{Query, plan};
use polyradix_lab::{Stop, refused};
use std::io::Write;
use std::path::PathBuf;

/// Rank methods and models for a platform, cheapest first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix plan --bits 256 --sqr 0.7 --inv 60 --max-points 4
  polyradix bench --curve K-233 --format json | polyradix plan --curve K-233 --weights - --fixed-point")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// The most stored points, other than P and the running sum [default: 1024]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    max_points: Option<usize>,
    /// The most bytes in those points
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    max_bytes: Option<usize>,
    /// The scalar is used many times, which admits the slow searches
    #[arg(long)]
    fixed_scalar: bool,
    /// The point is used many times, which makes its table free
    #[arg(long)]
    fixed_point: bool,
    /// The scalar is secret, which admits only the regular methods
    #[arg(long, conflicts_with = "fixed_scalar")]
    secret: bool,
    /// How many to rank [default: 20; 5 with --fixed-scalar]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    top: Option<u16>,
    /// Draw cost against memory into this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    samples: SampleArgs,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    weights: WeightArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    args.plot.as_deref().map(check_output).transpose()?;
    let target = args.target.load(true, None, &args.weights)?;
    let query = Query {
        platforms: target.platforms(args.fixed_point),
        fixed_scalar: args.fixed_scalar,
        secret: args.secret,
        max_points: args.max_points,
        max_bytes: args.max_bytes,
        top: args.top.map(usize::from),
        frontier: args.plot.is_some(),
        samples: args.samples.given(),
        seed: args.samples.seed,
    };
    let search = || with_progress("costed", |progress| plan(&query, progress, &Stop::default()));
    let plan = Pool::new(0)?.install(search).map_err(refused)?;
    if let Some(path) = &args.plot {
        write_file(path, out, |file| Ok(file.write_all(plan.plot().as_bytes())?))?;
    }
    if args.format.format == Format::Json {
        return print_json(out, &serde_json::to_value(plan.ranking)?);
    }
    let row = |cost: Cost| {
        let method = cost.formula.map_or(cost.method.clone(), |file| format!("{} with {file}", cost.method));
        [format!("{:.1}", cost.mean), cost.points.to_string(), cost.bytes.to_string(), cost.model, method]
    };
    print_table(out, ["mean M", "points", "bytes", "model", "method"], plan.ranking.into_iter().map(row).collect())
}
