//! Curve files: one JSON object.

mod write;

use super::check::{self, bad};
use super::{Curve, Domain, tier_from_environment};
use crate::{Error, Scalar};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use polyradix_engine::curve::Equation;
use polyradix_engine::quoted;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

const VERSION: u64 = 1;
/// The `encoding` that tells ristretto255 and decaf448 from the Edwards curves with their numbers.
const RFC_9496: &str = "rfc9496";
const MAX_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(expecting = "one JSON object with form, field and the coefficients")]
struct Entry {
    version: Option<u64>,
    name: Option<String>,
    form: String,
    field: FieldEntry,
    #[serde(alias = "A")]
    a: Option<Value>,
    #[serde(alias = "B")]
    b: Option<Value>,
    #[serde(alias = "D")]
    d: Option<Value>,
    #[serde(alias = "Gx")]
    gx: Option<Value>,
    #[serde(alias = "Gy")]
    gy: Option<Value>,
    order: Option<Value>,
    cofactor: Option<Value>,
    mu: Option<Value>,
    encoding: Option<Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "the field as an object, such as {\"type\": \"prime\", \"p\": \"0x61\"}")]
struct FieldEntry {
    #[serde(rename = "type")]
    kind: Option<String>,
    bits: Option<Value>,
    p: Option<Value>,
    exponents: Option<Vec<u16>>,
    polynomial: Option<Value>,
}

impl FieldEntry {
    fn polynomial(&self) -> Result<Scalar, Error> {
        match (self.exponents.as_deref().map(check::polynomial_of), optional("field.polynomial", &self.polynomial)?) {
            (Some(a), Some(b)) if a != b => bad("field.exponents and field.polynomial disagree"),
            (a, b) => a.or(b).map_or_else(|| bad("field.exponents or field.polynomial is missing"), Ok),
        }
    }
}

/// Valid JSON with each number but a small natural one as a string. serde_json would round it, short of a feature that
/// changes how the rest of the program reads its JSON.
fn with_long_numbers_quoted(json: &str) -> String {
    let (mut result, mut in_string, mut escaped) = (String::new(), false, false);
    let is_in_number = |c: char| c.is_ascii_digit() || "+-.eE".contains(c);
    let mut rest = json;
    while let Some(c) = rest.chars().next() {
        let is_number = !in_string && (c == '-' || c.is_ascii_digit());
        let length = if is_number { rest.find(|c| !is_in_number(c)).unwrap_or(rest.len()) } else { c.len_utf8() };
        let token;
        (token, rest) = rest.split_at(length);
        let quote = if is_number && token.parse::<u32>().is_err() { "\"" } else { "" };
        result.extend([quote, token, quote]);
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
    }
    result
}

fn optional(key: &str, value: &Option<Value>) -> Result<Option<Scalar>, Error> {
    let Some(value) = value else { return Ok(None) };
    match value.as_str().map_or_else(|| value.to_string().parse(), str::parse) {
        Err(Error::Number(message)) => bad(format!("{key}: {message}")),
        other => other.map(Some),
    }
}

fn required(key: &str, value: &Option<Value>) -> Result<Scalar, Error> {
    optional(key, value)?.map_or_else(|| bad(format!("{key} is missing")), Ok)
}

impl Entry {
    fn equation(&self) -> Result<Equation, Error> {
        let (form, field) = (self.form.trim().to_lowercase(), &self.field);
        let (p, a, b) = (|| required("field.p", &field.p), || required("a", &self.a), || required("b", &self.b));
        let (equation, kind) = match form.as_str() {
            "short-weierstrass" => (check::weierstrass(&p()?, &a()?, &b()?)?, "prime"),
            "twisted-edwards" => (check::edwards(&p()?, &a()?, &required("d", &self.d)?)?, "prime"),
            "binary-weierstrass" => (check::binary(&field.polynomial()?, &a()?, &b()?)?, "binary"),
            _ => {
                return bad(format!(
                    "unknown form {}; the forms are short-weierstrass, twisted-edwards and binary-weierstrass",
                    quoted(&form)
                ));
            }
        };
        if optional("mu", &self.mu)?.is_some_and(|mu| Some(mu) != equation.koblitz().map(|ring| ring.mu.into())) {
            return bad("mu is wrong: a Koblitz curve has 1 for a = 1 and -1 for a = 0, and no other curve has any");
        }
        if field.kind.as_ref().is_some_and(|given| !given.trim().eq_ignore_ascii_case(kind)) {
            return bad(format!("the form {form} needs field.type {kind}"));
        }
        let bits = equation.field_bits() as u64;
        if optional("field.bits", &field.bits)?.is_some_and(|given| given != bits.into()) {
            return bad(format!("field.bits is wrong: the field has {bits} bits"));
        }
        Ok(equation)
    }
}

impl Curve {
    /// Reads and checks a curve file, in the form that [`Curve::to_json`] writes.
    ///
    /// It needs `form`, `field` and the coefficients. `gx` and `gy`, `order` and `cofactor` are optional.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        tier_from_environment()?;
        if text.len() > MAX_BYTES {
            return Err(Error::Limit("the curve file is larger than the limit of 1 MiB".into()));
        }
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with('[') {
            return bad("the curve file holds a list; it must hold one JSON object");
        }
        // The syntax is checked on the text as it was written, so that an error has its true column.
        let entry: Entry = serde_json::from_str(text)
            .and_then(|IgnoredAny| serde_json::from_str(&with_long_numbers_quoted(text)))
            .or_else(|e| bad(format!("the curve's JSON is not valid: {e}")))?;
        if let Some(version) = entry.version.filter(|&version| version != VERSION) {
            return bad(format!("the curve file has version {version}; this release reads version {VERSION}"));
        }
        let generator = match (optional("gx", &entry.gx)?, optional("gy", &entry.gy)?) {
            (Some(x), Some(y)) => Some([x, y]),
            (None, None) => None,
            _ => return bad("give both gx and gy, or neither"),
        };
        let domain = Domain::new(entry.name.as_deref().unwrap_or("custom"), entry.equation()?);
        let curve = check::complete(
            domain,
            generator,
            optional("order", &entry.order)?,
            optional("cofactor", &entry.cofactor)?,
        )?;
        let is_rfc_9496 = |name: &str| name.trim().eq_ignore_ascii_case(RFC_9496);
        if entry.encoding.as_ref().and_then(Value::as_str).is_some_and(is_rfc_9496) {
            quotient_of(&curve)
        } else {
            Ok(curve)
        }
    }
}

/// The group of RFC 9496 that has the numbers of `curve`.
fn quotient_of(curve: &Curve) -> Result<Curve, Error> {
    for name in ["ristretto255", "decaf448"] {
        let named = Curve::named(name)?;
        let (ours, theirs) = (&named.0.domain, &curve.0.domain);
        if ours.equation == theirs.equation && ours.generator == theirs.generator && ours.order == theirs.order {
            return Ok(named);
        }
    }
    bad(format!("the encoding {RFC_9496} needs the equation, the generator and the order of ristretto255 or decaf448"))
}
