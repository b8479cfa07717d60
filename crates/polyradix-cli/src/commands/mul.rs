use crate::arguments::{CurveArg, RowArgs, read_recodings};
use crate::batch::{PackedArgs, Rows, products};
use crate::output::{PointFormat, PointWriter, write_file};
use crate::platform::FormulaArg;
use anyhow::{Context, Result, ensure};
use polyradix::{Curve, Method, Model, Multiplier, Point};
use polyradix_lab::target;
use polyradix_methods::sheet::Sheet;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Compute K·P, or one product for each row of a file. Constant time, unless you ask for a method or --vartime
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix mul --curve P-256 12345
  polyradix mul --curve brainpoolP256r1 -0x7f --method mbnaf:bases=2+3 --format json
  polyradix mul --curve P-256 --batch rows.csv --output products.csv
  polyradix mul --curve BN254 --vartime --batch scalars.bin --packed --format packed --output points.bin")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    /// The scalar: decimal or 0x hex, with an optional sign. Other users can see arguments; --batch - reads stdin
    #[arg(allow_hyphen_values = true, required_unless_present_any = ["batch", "recoding"], conflicts_with_all = ["batch", "packed"])]
    k: Option<String>,
    /// What follows K. The parser's own error would quote it, and it may be part of a secret
    #[arg(hide = true)]
    surplus: Vec<String>,
    /// CSV with a header: k, and either x and y, or point, or neither; - is stdin
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// K is public: take the fastest method, whose time reveals it. So do --method, --model, --recoding and --formula
    #[arg(long)]
    vartime: bool,
    /// A method in variable time, as name or name:key=value,… (see `polyradix methods`)
    #[arg(long, value_name = "SPEC")]
    method: Option<Method>,
    /// The coordinate model, in variable time [default: the fastest that the curve admits]
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    /// Multiply by your own terms: the JSON that `recode` prints; - is stdin. They must add up to K, or else to their k
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "packed"])]
    recoding: Option<PathBuf>,
    #[command(flatten)]
    formula: FormulaArg,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    packed: PackedArgs,
    /// Write to this file, which is replaced only if every row succeeds
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to print the result [default: text; csv for a batch]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<PointFormat>,
}

/// Rows in a wave of packed files.
const WAVE: usize = 1 << 14;

impl Args {
    fn is_vartime(&self) -> bool {
        let has_own_idea = self.recoding.is_some() || self.formula.formula.is_some();
        self.vartime || self.method.is_some() || self.model.is_some() || has_own_idea
    }
}

/// A command line whose curve and options have been read.
struct Job<'a> {
    args: &'a Args,
    curve: Curve,
    sheet: Option<Sheet>,
    point: Option<Point>,
    writer: PointWriter,
    /// None, where the scalars are secret.
    multiplier: Option<Multiplier>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    ensure!(
        args.surplus.is_empty(),
        "K is one argument, and there are more; put quotes around hex in groups, and check the names of the options"
    );
    let (curve, sheet) = (args.curve.load()?, args.formula.load()?);
    let method = args.method.clone().unwrap_or_default();
    let multiplier =
        args.is_vartime().then(|| target::multiplier(&curve, &method, args.model, sheet.as_ref())).transpose()?;
    let format = args.format.unwrap_or(if args.batch.is_some() { PointFormat::Csv } else { PointFormat::Text });
    let writer = args.rows.writer(&curve, format)?;
    let job = Job { args, point: args.rows.point(&curve)?, curve, sheet, writer, multiplier };
    match args.output.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => write_file(path, out, |file| job.write(file)),
        None => job.writer.check_stdout().and_then(|()| job.write(out)),
    }
}

impl Job<'_> {
    fn write(&self, out: &mut dyn Write) -> Result<()> {
        let Some(path) = &self.args.batch else { return self.writer.print(out, &self.product()?) };
        let header = self.writer.batch_header()?;
        if self.args.packed.packed { self.packed_batch(path, header, out) } else { self.csv_batch(path, header, out) }
    }

    fn point_or_generator(&self) -> Result<Point> {
        Ok(self.point.clone().map_or_else(|| self.curve.generator(), Ok)?)
    }

    fn product(&self) -> Result<Point> {
        let Self { args, curve, sheet, .. } = self;
        let Some(multiplier) = &self.multiplier else {
            let k = args.rows.radix().parse_secret(args.k.as_deref().expect("it is required")).context("K")?;
            return Ok(k.shortened(curve).times(&self.point_or_generator()?));
        };
        let k = args.k.as_deref().map(|k| args.rows.radix().parse_scalar(k)).transpose().context("K")?;
        let point = self.point_or_generator()?;
        Ok(match &args.recoding {
            Some(path) => {
                let recodings = read_recodings(path, k.as_ref(), &args.method.clone().unwrap_or_default())?;
                recodings.multiply(&point, curve, args.model, sheet.as_ref())
            }
            None => multiplier.mul_vartime(&point, &k.expect("it is required")),
        }?)
    }

    fn csv_batch(&self, path: &Path, header: &[u8], out: &mut dyn Write) -> Result<()> {
        let mut rows = Rows::open(path, &self.curve, self.point.clone(), &self.args.rows)?;
        let pool = self.args.rows.pool()?;
        out.write_all(header)?;
        rows.each_wave(|parser, wave| match &self.multiplier {
            Some(multiplier) => products::write_vartime(parser, wave, multiplier, &pool, &self.writer, out),
            None => products::write_secret(parser, wave, &pool, &self.writer, out),
        })
    }

    fn packed_batch(&self, path: &Path, header: &[u8], out: &mut dyn Write) -> Result<()> {
        let (threads, mut bytes) = (self.args.rows.threads(), header.to_vec());
        let multiplier = self.multiplier.clone().map(|multiplier| multiplier.with_threads(threads));
        self.args.packed.each_wave(path, &self.curve, WAVE, &self.args.rows, |scalars, points| {
            if let Some(multiplier) = &multiplier {
                let packed = match points {
                    Some(points) => multiplier.mul_packed_vartime(points, scalars),
                    None => multiplier.mul_packed_scalars_vartime(&self.point_or_generator()?, scalars),
                }?;
                self.writer.push_rows(&packed, &mut bytes)?;
            } else {
                let points = match points {
                    Some(points) => products::unpacked(points),
                    None => vec![self.point_or_generator()?],
                };
                for product in products::of_packed_secrets(&points, scalars, threads)? {
                    self.writer.push_row(&product, &mut bytes)?;
                }
            }
            Ok(out.write_all(bytes.drain(..).as_slice())?)
        })
    }
}
