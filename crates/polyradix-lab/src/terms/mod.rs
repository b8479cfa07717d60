//! A user's own recodings, as the JSON that `recode` prints: read, checked against their scalars, and run.

mod arrange;
mod periods;

pub use arrange::Arranged;
pub use periods::Periods;

use crate::Refusal;
use crate::target::model_of;
use num_bigint::BigInt;
use polyradix::{Curve, Error, Model, Point, Scalar, internal};
use polyradix_engine::method::Method;
use polyradix_engine::quoted;
use polyradix_engine::recode::{Base, Summand};
use polyradix_methods::sheet::Sheet;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// The most bits in a term, and the most terms of one scalar. A τ-adic expansion that is not reduced has twice as many
/// digits as its scalar has bits.
const MAX_BITS: u32 = 16_448;
const MAX_TERMS: usize = 2 * MAX_BITS as usize;
const MAX_DIGIT: u64 = 1 << 22;

#[derive(Deserialize)]
struct WrittenTerm {
    digit: i64,
    #[serde(default)]
    powers: BTreeMap<String, u16>,
}

#[derive(Deserialize)]
struct Written {
    version: Option<u32>,
    k: Option<Value>,
    method: Option<String>,
    terms: Vec<WrittenTerm>,
}

/// A scalar, with the terms that are said to add up to it.
struct ScalarTerms {
    k: BigInt,
    terms: Vec<Summand>,
}

/// What a user wrote, not yet checked against the scalars.
pub struct Recodings {
    list: Vec<ScalarTerms>,
    /// The method whose table and formulas to use.
    like: Option<Method>,
}

fn refuse<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Method(message.into()))
}

fn summand(term: &WrittenTerm) -> Result<Summand, Refusal> {
    let (mut summand, mut bits) = (Summand::new(term.digit, Default::default()), 0.0);
    for (name, &power) in &term.powers {
        match (name.as_str(), name.parse().ok().and_then(Base::of)) {
            (_, Some(base)) if *name == base.value().to_string() => {
                summand.powers[base] = power;
                bits += f64::from(power) * f64::from(base.value()).log2();
            }
            ("tau", _) => summand.tau = power,
            ("lambda", _) if power <= 1 => summand.lambda = power == 1,
            _ => {
                return refuse(format!(
                    "{} to the power {power} is no factor; the bases are the primes up to 19, tau, and lambda once",
                    quoted(name)
                ));
            }
        }
    }
    if term.digit.unsigned_abs() > MAX_DIGIT || bits > MAX_BITS.into() || usize::from(summand.tau) > MAX_TERMS {
        return Err(Refusal::Limit(format!(
            "a term has a digit of at most {MAX_DIGIT}, and powers of at most {MAX_BITS} bits"
        )));
    }
    Ok(summand)
}

impl Written {
    fn read(self, k: Option<&Scalar>) -> Result<ScalarTerms, Error> {
        let stated = match self.k {
            _ if self.version.is_some_and(|version| version != 1) => {
                return Err(Error::Method(
                    "the recoding's version is not 1, the only one that this release reads".into(),
                ));
            }
            _ if self.terms.len() > MAX_TERMS => {
                return Err(Error::Limit(format!("a recoding has at most {MAX_TERMS} terms")));
            }
            Some(Value::String(text)) => Some(text.parse::<Scalar>()?),
            Some(Value::Number(n)) if !n.is_f64() => Some(n.to_string().parse()?),
            Some(_) => return Err(Error::Number("k must be an integer, in quotes if it has more than 63 bits".into())),
            None => None,
        };
        let k = k
            .or(stated.as_ref())
            .ok_or_else(|| Error::Method("the recoding has no k, the scalar that it writes".into()))?;
        let terms: Result<_, _> = self.terms.iter().filter(|term| term.digit != 0).map(summand).collect();
        Ok(ScalarTerms { k: internal::integer(k).clone(), terms: terms.map_err(internal::refused)? })
    }
}

impl Recodings {
    /// Reads one recoding, a list of them, or several in a row. `k` replaces the scalar that each states, and `like` the
    /// method that the first names.
    pub fn parse(json: &str, k: Option<&Scalar>, like: &polyradix::Method) -> Result<Self, Error> {
        let all = match json.trim_start().starts_with('[') {
            true => serde_json::from_str(json),
            false => serde_json::Deserializer::from_str(json).into_iter().collect(),
        };
        let all: Vec<Written> =
            all.map_err(|error| Error::Method(format!("this is not the JSON of a recoding: {error}")))?;
        let first = all.first().ok_or_else(|| Error::Method("there is no recoding".into()))?;
        let like = internal::raw_method(like).cloned().or_else(|| first.method.as_ref()?.parse().ok());
        Ok(Self { list: all.into_iter().map(|written| written.read(k)).collect::<Result<_, _>>()?, like })
    }

    pub fn bits(&self) -> u32 {
        self.list.iter().map(|scalar| scalar.k.bits() as u32).fold(1, u32::max)
    }

    /// The one scalar times P, by its terms.
    pub fn multiply(
        &self,
        p: &Point,
        curve: &Curve,
        model: Option<Model>,
        sheet: Option<&Sheet>,
    ) -> Result<Point, Error> {
        if self.list.len() > 1 {
            return Err(Error::Method(format!("one product takes one recoding, not {}", self.list.len())));
        }
        let terms = self.arrange(&Periods::of(curve)).map_err(internal::refused)?;
        if terms.needs_subgroup && !curve.order().is_some_and(|n| p.mul_vartime(&n).is_identity()) {
            return Err(Error::Method(
                "the terms add up to k only modulo the order, and the point is outside that subgroup".into(),
            ));
        }
        let multiplier = internal::multiplier(curve, &terms.method, model_of(sheet, model)?, sheet)?;
        Ok(internal::mul_compiled(&multiplier, p, &terms.scalars[0]))
    }
}
