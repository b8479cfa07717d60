//! Curve files: one JSON object.

use super::check::{self, bad};
use super::{Curve, Domain};
use crate::{Error, Scalar};
use num_bigint::BigUint;
use polyradix_engine::curve::Equation;
use polyradix_engine::field::binary;
use polyradix_engine::{limbs, quoted};
use serde::Deserialize;
use serde_json::{Value, json};

const VERSION: u64 = 1;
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
        if text.len() > MAX_BYTES {
            return Err(Error::Limit("the curve file is larger than the limit of 1 MiB".into()));
        }
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with('[') {
            return bad("the curve file holds a list; it must hold one JSON object");
        }
        let entry: Entry =
            serde_json::from_str(text).or_else(|e| bad(format!("the curve's JSON is not valid: {e}")))?;
        if let Some(version) = entry.version.filter(|&version| version != VERSION) {
            return bad(format!("the curve file has version {version}; this release reads version {VERSION}"));
        }
        let generator = match (optional("gx", &entry.gx)?, optional("gy", &entry.gy)?) {
            (Some(x), Some(y)) => Some([x, y]),
            (None, None) => None,
            _ => return bad("give both gx and gy, or neither"),
        };
        let name = entry.name.as_deref().unwrap_or("custom").replace(char::is_control, " ");
        let domain = Domain::new(&name, entry.equation()?);
        check::complete(domain, generator, optional("order", &entry.order)?, optional("cofactor", &entry.cofactor)?)
    }

    /// The curve's parameters as one JSON object.
    pub fn to_json(&self) -> String {
        let domain = &self.0.domain;
        let hex = |n: &BigUint| Value::from(format!("{n:#x}"));
        let mut entry = json!({
            "version": VERSION,
            "name": domain.name,
            "aliases": domain.named.map_or(&[][..], |named| named.aliases),
            "oid": self.oid(),
        });
        let bits = self.field_bits();
        let prime = |p| json!({"type": "prime", "bits": bits, "p": hex(p)});
        let (form, field, coefficients) = match &domain.equation {
            Equation::Weierstrass { p, a, b } => ("short-weierstrass", prime(p), [("a", a), ("b", b)]),
            Equation::Edwards { p, a, d } => ("twisted-edwards", prime(p), [("a", a), ("d", d)]),
            Equation::Binary { degree, a, b } => {
                let (exponents, polynomial) =
                    ([&[*degree], binary::tail(*degree)].concat(), hex(&check::polynomial(*degree)));
                let field = json!({"type": "binary", "bits": bits, "exponents": exponents, "polynomial": polynomial});
                ("binary-weierstrass", field, [("a", a), ("b", b)])
            }
        };
        (entry["form"], entry["field"]) = (form.into(), field);
        coefficients.into_iter().for_each(|(key, value)| entry[key] = hex(value));
        if let Some(ring) = domain.equation.koblitz() {
            entry["mu"] = ring.mu.into();
        }
        let [gx, gy] = [domain.generator.map(|g| g.x), domain.generator.map(|g| g.y)].map(|c| Some(limbs::to_big(&c?)));
        for (key, value) in [("gx", &gx), ("gy", &gy), ("order", &domain.order), ("cofactor", &domain.cofactor)] {
            if let Some(value) = value {
                entry[key] = hex(value);
            }
        }
        if let Some(named) = domain.named {
            entry["source"] = named.source.into();
        }
        entry.to_string()
    }
}
