//! SPEC strings: `name` or `name:key=value,…`. Printing a method and parsing the text gives the method back.

use super::options::{Options, name_of};
use super::{Method, Recoder};
use crate::eval::Scheme;
use crate::model::Formulas;
use crate::recode::Base;
use crate::recode::mbnaf::{MultibaseNaf, Window};
use crate::{Refusal, quoted, refuse};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use core::{fmt, str::FromStr};

const NAMES: &str = "auto, binary, naf, wnaf, frac-wnaf, mbnaf";
const SCHEMES: &[(Scheme, &str)] =
    &[(Scheme::Affine, "affine"), (Scheme::Extended, "extended"), (Scheme::Projective, "projective")];
const FORMULAS: &[(Formulas, &str)] =
    &[(Formulas::Std, "std"), (Formulas::Paper, "paper"), (Formulas::Fewest, "fewest")];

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

impl FromStr for Method {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.to_lowercase();
        let (name, options) = text.split_once(':').unwrap_or((&text, ""));
        let (name, mut options) = (name.trim(), Options::parse(options)?);
        let recoder = match name {
            "binary" => Recoder::Binary,
            "naf" => Recoder::Naf,
            "wnaf" => Recoder::Wnaf(width(&mut options, Base::Two)?.unwrap_or(5)),
            "frac-wnaf" => Recoder::FracWnaf(max_digit(&mut options)?.unwrap_or(13)),
            "mbnaf" => Recoder::Mbnaf(mbnaf(&mut options)?),
            "auto" => refuse!("auto takes no options"),
            _ => refuse!("unknown method {}; the methods are {NAMES}", quoted(name)),
        };
        let table = options.choice("table", SCHEMES)?.unwrap_or_default();
        let formulas = options.choice("formulas", FORMULAS)?;
        options.finish(name)?;
        Ok(Self { recoder, table, formulas })
    }
}

fn joined(list: impl Iterator<Item = u32>) -> String {
    list.map(|n| n.to_string()).collect::<Vec<_>>().join("+")
}

fn bases_option(bases: &[Base]) -> String {
    format!("bases={}", joined(bases.iter().map(|base| base.value())))
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, mut options) = match &self.recoder {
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
        };
        if self.table != Scheme::default() {
            options.push(format!("table={}", name_of(self.table, SCHEMES)));
        }
        options.extend(self.formulas.map(|formulas| format!("formulas={}", name_of(formulas, FORMULAS))));
        out.pad(&if options.is_empty() { name.into() } else { format!("{name}:{}", options.join(",")) })
    }
}
