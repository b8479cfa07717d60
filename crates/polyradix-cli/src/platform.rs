//! Arguments that describe a platform: its weights, its curve, and the scalars to average over.

use crate::arguments::{load_curve, read_small_file};
use anyhow::{Context, Result, ensure};
use polyradix::Model;
use polyradix::text::quoted;
use polyradix_lab::formula::{self, Checked};
use polyradix_lab::target::{CostTarget, TargetOptions};
use polyradix_lab::{MAX_SAMPLES, Weights, refused};
use polyradix_methods::sheet::Sheet;
use serde_json::Value;
use std::path::{Path, PathBuf};

pub fn weight(text: &str) -> Result<f64> {
    Weights::parse_one(text).with_context(|| format!("a weight is a number from 0 to {}", Weights::LIMIT))
}

/// An item of `--ops`: a name, and perhaps its price.
pub fn operation(text: &str) -> Result<(String, Option<f64>)> {
    match text.split_once('=') {
        Some((name, price)) => Ok((name.into(), Some(weight(price).with_context(|| quoted(text))?))),
        None => Ok((text.into(), None)),
    }
}

/// The formulas of a file, if they are right.
pub fn read_formulas(path: &Path) -> Result<Checked> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let checked = read_small_file(path).and_then(|text| Ok(formula::read(&name, &text).map_err(refused)?));
    checked.with_context(|| format!("formula file {}", path.display()))
}

#[derive(clap::Args)]
pub struct FormulaArg {
    /// A file of your own point formulas, to use in place of the model's (see `polyradix formula`)
    #[arg(long, value_name = "FILE")]
    pub formula: Option<PathBuf>,
}

impl FormulaArg {
    pub fn load(&self) -> Result<Option<Sheet>> {
        self.formula.as_deref().map(|path| Ok(read_formulas(path)?.sheet)).transpose()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Weights, relative to a field product M")]
pub struct WeightArgs {
    /// A squaring [default: 0.8]
    #[arg(long, value_name = "M", value_parser = weight, allow_hyphen_values = true)]
    sqr: Option<f64>,
    /// An inversion [default: 100]
    #[arg(long, value_name = "M", value_parser = weight, allow_hyphen_values = true)]
    inv: Option<f64>,
    /// An addition [default: 0]
    #[arg(long, value_name = "M", value_parser = weight, allow_hyphen_values = true)]
    add: Option<f64>,
    /// A product with a curve parameter [default: 0]
    #[arg(long, value_name = "M", value_parser = weight, allow_hyphen_values = true)]
    param: Option<f64>,
    /// Take the defaults from the output of `polyradix bench --format json`, with 1 for a parameter; - is stdin
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl WeightArgs {
    pub fn load(&self) -> Result<Weights> {
        let measured = |path: &PathBuf| {
            let report: Value = read_small_file(path)?.parse()?;
            let time = |key| report["field"][key].as_f64().with_context(|| format!("field.{key} is missing"));
            let ratio =
                |key| weight(&format!("{:.3}", time(key)? / time("mul_ns")?)).with_context(|| format!("field.{key}"));
            anyhow::Ok(Weights { sqr: ratio("sqr_ns")?, inv: ratio("inv_ns")?, add: ratio("add_ns")?, param: 1.0 })
        };
        let usual = self.weights.as_ref().map_or(Ok(Weights::PAPERS), measured).context("--weights")?;
        Ok(Weights {
            sqr: self.sqr.unwrap_or(usual.sqr),
            inv: self.inv.unwrap_or(usual.inv),
            add: self.add.unwrap_or(usual.add),
            param: self.param.unwrap_or(usual.param),
        })
    }
}

#[derive(clap::Args)]
pub struct SampleArgs {
    /// Random scalars to average over
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SAMPLES)))]
    samples: Option<u32>,
    /// Their seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl SampleArgs {
    pub fn count(&self, default: usize) -> usize {
        self.given().unwrap_or(default)
    }

    pub fn given(&self) -> Option<usize> {
        self.samples.map(|samples| samples as usize)
    }
}

#[derive(clap::Args)]
pub struct TargetArgs {
    /// The length of a scalar [default: that of the curve's order]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(CostTarget::MAX_BITS)))]
    bits: Option<u32>,
    /// The coordinate model
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    /// A curve's name or file, which gives the length and the models
    #[arg(long, value_name = "C")]
    curve: Option<String>,
    /// Count only these point operations, each at its price if it is not the model's: double and add, and any of
    /// triple, quintuple, septuple and double_add
    #[arg(long, value_name = "NAME[=M],…", value_delimiter = ',', conflicts_with = "formula")]
    ops: Vec<String>,
    #[command(flatten)]
    formula: FormulaArg,
}

impl TargetArgs {
    /// With no `--model`, every model if `all`, and otherwise the curve's default. `bits` stands for a missing `--bits`.
    pub fn load(&self, all: bool, bits: Option<u32>, weights: &WeightArgs) -> Result<CostTarget> {
        let (curve, bits) = (self.curve.as_deref().map(load_curve).transpose()?, self.bits.or(bits));
        let (sheet, model, weights) = (self.formula.load()?, self.model, weights.load()?);
        let operations: Vec<_> = self.ops.iter().map(|text| operation(text)).collect::<Result<_>>().context("--ops")?;
        ensure!(curve.is_some() || bits.is_some(), "give --bits or --curve");
        ensure!(
            curve.is_some() || all || model.is_some() || sheet.is_some() || !operations.is_empty(),
            "give --model or --curve"
        );
        Ok(CostTarget::new(TargetOptions { curve: curve.as_ref(), bits, model, sheet, operations, weights }, all)?)
    }
}
