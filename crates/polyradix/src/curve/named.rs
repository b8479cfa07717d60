//! Looking up the named curves.

use super::{Curve, Domain};
use crate::Error;
use crate::encoding::proof_encodings::ProofEncoding;
use crate::system::once::Once;
use alloc::format;
use alloc::vec::Vec;
use num_bigint::BigUint;
use polyradix_engine::curve::{Affine, Equation};
use polyradix_engine::{limbs, quoted};

pub(crate) mod constants;
#[rustfmt::skip]
mod parameters;
use parameters::CURVES;

enum Form {
    Weierstrass,
    Binary,
    Edwards,
}

/// A named curve. Numbers are in hex; the tests put each entry through the checks on users' curves.
pub(super) struct Named {
    name: &'static str,
    pub aliases: &'static [&'static str],
    pub oid: Option<&'static str>,
    pub source: &'static str,
    form: Form,
    /// The modulus and the two coefficients.
    equation: [&'static str; 3],
    generator: [&'static str; 2],
    order: &'static str,
    cofactor: u128,
}

fn number(hex: &str) -> BigUint {
    BigUint::parse_bytes(hex.as_bytes(), 16).expect("the parameters are hex")
}

fn curve(index: usize) -> Curve {
    static BUILT: [Once<Curve>; CURVES.len()] = [const { Once::new() }; CURVES.len()];
    let named = &CURVES[index];
    let build = || {
        let [p, a, b] = named.equation.map(number);
        let equation = match named.form {
            Form::Weierstrass => Equation::Weierstrass { p, a, b },
            Form::Edwards => Equation::Edwards { p, a, d: b },
            Form::Binary => Equation::Binary { degree: p.bits() as u32 - 1, a, b },
        };
        let [x, y] = named.generator.map(|c| limbs::from_big(&number(c)));
        let order = number(named.order);
        Curve::new(Domain {
            named: Some(named),
            generator: Some(Affine::new(x, y)),
            points: Some((&order * named.cofactor).into()),
            order: Some(order),
            cofactor: Some(named.cofactor.into()),
            ..Domain::new(named.name, equation)
        })
    };
    BUILT[index].get_or_init(build).clone()
}

impl Curve {
    /// The curve with this name or alias, in any letter case and with or without hyphens.
    pub fn named(name: &str) -> Result<Self, Error> {
        super::tier_from_environment()?;
        let key = |name: &str| name.trim().replace(['-', '_'], "").to_ascii_lowercase();
        let wanted = key(name);
        let matches = |named: &Named| named.aliases.iter().chain([&named.name]).any(|known| key(known) == wanted);
        CURVES.iter().position(matches).map(curve).ok_or_else(|| {
            if let Ok(function) = name.parse::<crate::Xdh>() {
                return Error::Curve(format!(
                    "{function} is a function with keys of its own, and has no points to multiply"
                ));
            }
            let names: Vec<_> = CURVES.iter().map(|named| named.name).collect();
            Error::Curve(format!("unknown curve {}; the named curves are {}", quoted(name), names.join(", ")))
        })
    }

    pub(crate) fn oid(&self) -> Option<&'static str> {
        self.0.domain.named?.oid
    }

    /// The encoding of a named curve that has one of its own. A curve that is merely equal to it keeps to SEC 1.
    pub(crate) fn proof_encoding(&self) -> Option<ProofEncoding> {
        match self.0.domain.named?.name {
            "BN254" => Some(ProofEncoding::Gnark),
            "BLS12-381" => Some(ProofEncoding::Zcash),
            "Pallas" | "Vesta" => Some(ProofEncoding::Pasta),
            _ => None,
        }
    }

    /// Whether it is a named curve whose points other libraries write in forms of their own.
    pub(crate) fn is_of_proof_systems(&self) -> bool {
        let name = self.0.domain.named.map(|named| named.name);
        self.proof_encoding().is_some() || matches!(name, Some("Grumpkin" | "BLS12-377" | "Jubjub"))
    }

    /// The name of the named curve that has this equation.
    pub(crate) fn standard_name(&self) -> Option<&'static str> {
        let equal = || (0..CURVES.len()).find(|&index| curve(index).has_equation_of(self)).map(|index| &CURVES[index]);
        Some(self.0.domain.named.or_else(equal)?.name)
    }

    pub(crate) fn with_oid(oid: &str) -> Option<Self> {
        CURVES.iter().position(|named| named.oid == Some(oid)).map(curve)
    }

    /// Every named curve.
    pub fn all() -> Vec<Self> {
        (0..CURVES.len()).map(curve).collect()
    }
}
