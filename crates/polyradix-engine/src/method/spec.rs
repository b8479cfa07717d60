//! SPEC strings: `name` or `name:key=value,…`. Printing a method and parsing the text gives the method back.

use super::options::{Options, name_of};
use super::{Algorithm, Method, Order, Recoder, Tau, TauRecoder};
use crate::eval::{Horner, Scheme};
use crate::model::Formulas;
use crate::recode::mbnaf::{MultibaseNaf, Window};
use crate::recode::tau::{Reduction, WindowNaf};
use crate::recode::{Base, Comb};
use crate::{Refusal, quoted, refuse};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use core::{fmt, str::FromStr};

const NAMES: &str = "auto, binary, naf, wnaf, frac-wnaf, mbnaf, comb, tnaf, wtnaf, tau-comb";
const SCHEMES: &[(Scheme, &str)] =
    &[(Scheme::Affine, "affine"), (Scheme::Extended, "extended"), (Scheme::Projective, "projective")];
const FORMULAS: &[(Formulas, &str)] =
    &[(Formulas::Std, "std"), (Formulas::Paper, "paper"), (Formulas::Fewest, "fewest")];
const ORDERS: &[(Order, &str)] = &[(Order::Horner, "horner"), (Order::Buckets, "buckets")];
const REDUCTIONS: &[(Reduction, &str)] = &[(Reduction::Partial, "partial"), (Reduction::Full, "full")];

/// No table with a digit this large fits the limit on tables.
const DIGIT_LIMIT: u32 = 1 << 22;

fn too_wide<T>() -> Result<T, Refusal> {
    Err(Refusal::Limit("the window is too wide: its table would pass the limit of 64 MiB".into()))
}

fn width(options: &mut Options, main: Base) -> Result<Option<u32>, Refusal> {
    match options.number("w", 2..=u32::MAX)? {
        Some(w) if main.value().saturating_pow(w) > DIGIT_LIMIT => too_wide(),
        w => Ok(w),
    }
}

fn max_digit(options: &mut Options) -> Result<Option<u32>, Refusal> {
    match options.number("m", 1..=u32::MAX)? {
        Some(m) if m >= DIGIT_LIMIT => too_wide(),
        Some(m) if m % 2 == 0 => refuse!("m is the largest digit and must be odd, not {m}"),
        m => Ok(m),
    }
}

fn bases(options: &mut Options, default: &[Base]) -> Result<Vec<Base>, Refusal> {
    let Some(list) = options.numbers("bases", 2..=7)? else { return Ok(default.to_vec()) };
    let base = |n| match Base::ALL.into_iter().find(|base| base.value() == n) {
        Some(base) => Ok(base),
        None => refuse!("bases must be among 2, 3, 5 and 7, not {n}"),
    };
    list.into_iter().map(base).collect()
}

fn mbnaf(options: &mut Options) -> Result<MultibaseNaf, Refusal> {
    let bases = bases(options, &[Base::Two, Base::Three])?;
    let window = match (width(options, bases[0])?, max_digit(options)?) {
        (Some(_), Some(_)) => refuse!("give w or m, not both"),
        (_, Some(_)) if bases[0] != Base::Two => refuse!("m needs 2 as the first base; use w with another"),
        (_, Some(m)) => Window::Max(m),
        (w, None) => Window::Width(w.unwrap_or(2)),
    };
    Ok(MultibaseNaf::new(bases, window))
}

fn comb(options: &mut Options) -> Result<Comb, Refusal> {
    match options.number("w", 1..=u32::MAX)?.unwrap_or(6) {
        width if width > DIGIT_LIMIT.ilog2() => too_wide(),
        width => Ok(Comb { width, tables: options.number("tables", 1..=256)?.unwrap_or(1) }),
    }
}

fn horner(recoder: Recoder, options: &mut Options) -> Result<Algorithm, Refusal> {
    Ok(Algorithm::Horner(Horner { recoder, table: options.choice("table", SCHEMES)?.unwrap_or_default() }))
}

fn tau(recoder: TauRecoder, options: &mut Options) -> Result<Algorithm, Refusal> {
    Ok(Algorithm::Tau(Tau { recoder, reduction: options.choice("reduction", REDUCTIONS)?.unwrap_or_default() }))
}

fn tau_naf(width: u32, options: &mut Options) -> Result<Algorithm, Refusal> {
    tau(TauRecoder::Naf(width, options.choice("order", ORDERS)?.unwrap_or(Order::Horner)), options)
}

impl FromStr for Method {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.to_lowercase();
        let (name, options) = text.split_once(':').unwrap_or((&text, ""));
        let (name, mut options) = (name.trim(), Options::parse(options)?);
        let o = &mut options;
        let algorithm = match name {
            "binary" => horner(Recoder::Binary, o),
            "naf" => horner(Recoder::Naf, o),
            "wnaf" => horner(Recoder::Wnaf(width(o, Base::Two)?.unwrap_or(5)), o),
            "frac-wnaf" => horner(Recoder::FracWnaf(max_digit(o)?.unwrap_or(13)), o),
            "mbnaf" => horner(Recoder::Mbnaf(mbnaf(o)?), o),
            "comb" => comb(o).map(Algorithm::Comb),
            "tnaf" => tau_naf(2, o),
            "wtnaf" => tau_naf(o.number("w", 2..=WindowNaf::MAX_WIDTH)?.unwrap_or(5), o),
            "tau-comb" => tau(TauRecoder::Comb(comb(o)?), o),
            "auto" => refuse!("auto takes no options"),
            _ => refuse!("unknown method {}; the methods are {NAMES}", quoted(name)),
        }?;
        let formulas = options.choice("formulas", FORMULAS)?;
        options.finish(name)?;
        Ok(Self { algorithm, formulas })
    }
}

fn joined(list: impl Iterator<Item = u32>) -> String {
    list.map(|n| n.to_string()).collect::<Vec<_>>().join("+")
}

fn bases_option(bases: &[Base]) -> String {
    format!("bases={}", joined(bases.iter().map(|base| base.value())))
}

/// A name and its options.
type Parts = (&'static str, Vec<String>);

/// Adds the option `key`, unless it is the first of `choices`, which is the default.
fn with_choice<T: PartialEq + Copy>(mut parts: Parts, key: &str, choice: T, choices: &[(T, &'static str)]) -> Parts {
    parts.1.extend((choice != choices[0].0).then(|| format!("{key}={}", name_of(choice, choices))));
    parts
}

fn recoder_parts(recoder: &Recoder) -> Parts {
    match recoder {
        Recoder::Binary => ("binary", vec![]),
        Recoder::Naf => ("naf", vec![]),
        Recoder::Wnaf(w) => ("wnaf", vec![format!("w={w}")]),
        Recoder::FracWnaf(m) => ("frac-wnaf", vec![format!("m={m}")]),
        Recoder::Mbnaf(recoder) => {
            let mut options = vec![bases_option(recoder.bases())];
            match recoder.window() {
                Window::Width(2) => {}
                Window::Width(w) => options.push(format!("w={w}")),
                Window::Max(m) => options.push(format!("m={m}")),
            }
            ("mbnaf", options)
        }
    }
}

fn comb_parts(name: &'static str, Comb { width, tables }: Comb) -> Parts {
    (name, [format!("w={width}")].into_iter().chain((tables > 1).then(|| format!("tables={tables}"))).collect())
}

fn tau_parts(recoder: TauRecoder) -> Parts {
    match recoder {
        TauRecoder::Naf(2, order) => with_choice(("tnaf", vec![]), "order", order, ORDERS),
        TauRecoder::Naf(w, order) => with_choice(("wtnaf", vec![format!("w={w}")]), "order", order, ORDERS),
        TauRecoder::Comb(comb) => comb_parts("tau-comb", comb),
    }
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, mut options) = match &self.algorithm {
            Algorithm::Horner(Horner { recoder, table }) => {
                with_choice(recoder_parts(recoder), "table", *table, SCHEMES)
            }
            Algorithm::Comb(comb) => comb_parts("comb", *comb),
            Algorithm::Tau(tau) => with_choice(tau_parts(tau.recoder), "reduction", tau.reduction, REDUCTIONS),
        };
        options.extend(self.formulas.map(|formulas| format!("formulas={}", name_of(formulas, FORMULAS))));
        out.pad(&if options.is_empty() { name.into() } else { format!("{name}:{}", options.join(",")) })
    }
}
