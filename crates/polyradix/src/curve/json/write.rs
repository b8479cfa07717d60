//! Writing a curve file. The fields keep the order in which they are declared.

use super::{RFC_9496, VERSION};
use crate::Curve;
use crate::curve::check;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use num_bigint::BigUint;
use polyradix_engine::curve::Equation;
use polyradix_engine::kernels::binary;
use polyradix_engine::limbs;
use serde::{Serialize, Serializer};
use serde_json::Value;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Field {
    Prime { bits: usize, p: String },
    Binary { bits: usize, exponents: Vec<u32>, polynomial: String },
}

#[derive(Serialize)]
struct Entry<'a> {
    version: u64,
    name: &'a str,
    aliases: &'a [&'a str],
    oid: Option<&'a str>,
    form: &'a str,
    field: Field,
    #[serde(flatten, serialize_with = "those_given")]
    rest: Vec<(&'a str, Option<Value>)>,
}

fn those_given<S: Serializer>(fields: &[(&str, Option<Value>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().filter_map(|(key, value)| Some((key, value.as_ref()?))))
}

impl Curve {
    /// The curve's parameters as one JSON object.
    pub fn to_json(&self) -> String {
        let (domain, bits) = (&self.0.domain, self.field_bits());
        let hex = |n: &BigUint| format!("{n:#x}");
        let prime = |p| Field::Prime { bits, p: hex(p) };
        let (form, field, a, (name, second)) = match &domain.equation {
            Equation::Weierstrass { p, a, b } => ("short-weierstrass", prime(p), a, ("b", b)),
            Equation::Edwards { p, a, d } => ("twisted-edwards", prime(p), a, ("d", d)),
            Equation::Binary { degree, a, b } => {
                let (exponents, polynomial) =
                    ([&[*degree], binary::tail(*degree)].concat(), check::polynomial(*degree));
                ("binary-weierstrass", Field::Binary { bits, exponents, polynomial: hex(&polynomial) }, a, ("b", b))
            }
        };
        let number = |n: &BigUint| Value::from(hex(n));
        let entry = Entry {
            version: VERSION,
            name: &domain.name,
            aliases: domain.named.map_or(&[], |named| named.aliases),
            oid: self.oid(),
            form,
            field,
            rest: vec![
                ("a", Some(number(a))),
                (name, Some(number(second))),
                ("mu", domain.equation.koblitz().map(|ring| ring.mu.into())),
                ("gx", domain.generator.map(|g| number(&limbs::to_big(&g.x)))),
                ("gy", domain.generator.map(|g| number(&limbs::to_big(&g.y)))),
                ("order", domain.order.as_ref().map(number)),
                ("cofactor", domain.cofactor.as_ref().map(number)),
                ("encoding", self.is_quotient().then(|| RFC_9496.into())),
                ("source", domain.named.map(|named| named.source.into())),
            ],
        };
        serde_json::to_string(&entry).expect("every key is a string")
    }
}
