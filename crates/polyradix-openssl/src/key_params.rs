//! A key as the parameters of EVP_PKEY-EC(7) and EVP_PKEY-X25519(7).

use crate::abi::Selection;
use crate::curves::{Family, Group, security_bits};
use crate::host::{Outcome, refuse};
use crate::key::Key;
use crate::params::{Given, Value};
use polyradix::{Curve, Parameters, Scalar};
use std::ffi::CStr;

const POINT_FORMATS: [&str; 3] = ["uncompressed", "compressed", "hybrid"];

/// What spells out a curve.
fn domain_value(curve: &Curve, name: &str) -> Outcome<Option<Value>> {
    let number = |n: &Scalar| Value::number(Some(n.to_be_bytes()).filter(|bytes| !bytes.is_empty()).unwrap_or(vec![0]));
    let (parameters, place) = (curve.parameters(), ["p", "a", "b"].iter().position(|&own| own == name));
    let is_binary = matches!(parameters, Parameters::Binary { .. });
    Ok(match name {
        "field-type" => Some(Value::Text(if is_binary { "characteristic-two-field" } else { "prime-field" })),
        "field-degree" => Some(Value::size(curve.field_bits())),
        "m" => is_binary.then(|| Value::size(curve.field_bits())),
        "generator" => Some(Value::octets(curve.generator()?.to_bytes()?)),
        "order" => curve.order().as_ref().map(number),
        "cofactor" => curve.cofactor().as_ref().map(number),
        _ => place.and_then(|place| parameters.numbers().nth(place)).map(|(_, n)| number(n)),
    })
}

impl Key {
    fn point(&self, format: &str) -> Outcome<Option<Value>> {
        let Some(public) = &self.public else { return Ok(None) };
        let mut bytes = public.to_bytes()?;
        if format != POINT_FORMATS[0] {
            let compressed = public.on_curve()?.point().to_compressed_bytes()?;
            bytes[0] |= compressed[0];
            bytes = if format == "hybrid" { bytes } else { compressed };
        }
        Ok(Some(Value::octets(bytes)))
    }

    /// The bits and the strength.
    fn sizes(&self) -> Option<[usize; 2]> {
        match self.family {
            Family::Ec | Family::Sm2 => self.order_bits().map(|bits| [bits, security_bits(bits)]),
            Family::X25519 => Some([253, 128]),
            Family::Ed25519 => Some([256, 128]),
            Family::X448 => Some([448, 224]),
            Family::Ed448 => Some([456, 224]),
        }
    }

    fn weierstrass_value(&self, name: &str) -> Outcome<Option<Value>> {
        let point = self.public.as_ref().and_then(|public| public.on_curve().ok()).map(|public| public.point());
        Ok(match name {
            "group" => self.group.as_ref().map(|group| Value::Text(group.name)),
            "default-digest" => Some(Value::Text(if self.family == Family::Sm2 { "SM3" } else { "SHA256" })),
            "priv" => self.secret.as_ref().map(|secret| Value::Number(secret.to_bytes())),
            "qx" => point.and_then(|point| point.x()).map(Value::number),
            "qy" => point.and_then(|point| point.y()).map(Value::number),
            "encoding" => Some(Value::Text(self.options.encoding)),
            "point-format" => Some(Value::Text(self.options.point_format)),
            "group-check" => Some(Value::Text(self.options.group_check)),
            "include-public" => Some(Value::Integer(self.options.includes_public.into())),
            "use-cofactor-flag" => Some(Value::Integer(self.options.uses_cofactor.into())),
            "decoded-from-explicit" => Some(Value::Integer(0)),
            _ => self.group.as_ref().map(|group| domain_value(&group.curve, name)).transpose()?.flatten(),
        })
    }

    pub fn value(&self, name: &str) -> Outcome<Option<Value>> {
        let is_edwards = matches!(self.family, Family::Ed25519 | Family::Ed448);
        Ok(match name {
            "bits" => self.sizes().map(|[bits, _]| Value::size(bits)),
            "security-bits" => self.sizes().map(|[_, strength]| Value::size(strength)),
            // That is the strength against a quantum computer.
            "security-category" => Some(Value::Integer(0)),
            "max-size" => self.max_size().map(Value::size),
            "pub" => self.point(self.options.point_format)?,
            "encoded-pub-key" if !is_edwards => self.point(POINT_FORMATS[0])?,
            "mandatory-digest" if is_edwards => Some(Value::Text("")),
            _ if self.family.is_weierstrass() => self.weierstrass_value(name)?,
            "priv" => self.secret.as_ref().map(|secret| Value::Octets(secret.to_bytes())),
            _ => None,
        })
    }

    pub fn export(&self, selection: Selection) -> Outcome<Vec<(&'static CStr, Value)>> {
        let parts: [(_, &[&CStr]); 4] = [
            (Selection::DOMAIN, &[c"group", c"encoding", c"point-format"]),
            (Selection::PAIR, &[c"pub"]),
            (Selection::PRIVATE, &[c"priv"]),
            (Selection::OTHER, &[c"use-cofactor-flag", c"include-public", c"group-check"]),
        ];
        let mut values = Vec::new();
        for &name in parts.iter().filter(|(part, _)| selection.has_any(*part)).flat_map(|(_, names)| *names) {
            values.extend(self.value(&name.to_string_lossy())?.map(|value| (name, value)));
        }
        Ok(values)
    }

    pub fn set_group(&mut self, param: Given) -> Outcome {
        self.group = Group::named(self.family, param.text()?)?;
        Ok(())
    }

    /// Takes a parameter that is no part of the key itself.
    pub fn set_option(&mut self, param: Given) -> Outcome {
        match param.name {
            // They choose among the providers of what a key needs, and ours need none.
            "properties" => drop(param.text()?),
            _ if !self.family.is_weierstrass() => return param.unsupported(),
            "encoding" => self.options.encoding = param.among(&["named_curve", "explicit"])?,
            "point-format" => self.options.point_format = param.among(&POINT_FORMATS)?,
            "group-check" => self.options.group_check = param.among(&["default", "named"])?,
            "include-public" => self.options.includes_public = param.integer()? != 0,
            "use-cofactor-flag" => self.options.uses_cofactor = param.integer()? != 0,
            // They tell where a curve came from, or repeat its polynomial.
            "seed" | "basis-type" | "tp" | "k1" | "k2" | "k3" if self.group.is_some() => {}
            // A curve may be spelled out beside its name. It must then be the same.
            name if self.group.is_some() && !["pub", "priv", "qx", "qy"].contains(&name) => {
                match self.weierstrass_value(name)? {
                    Some(own) if param.equals(&own)? => {}
                    Some(_) => return param.unsupported_value(),
                    None => return param.unsupported(),
                }
            }
            _ if self.group.is_none() => return refuse("a curve must be given by its name"),
            _ => return param.unsupported(),
        }
        Ok(())
    }

    /// Takes the parts that are selected.
    pub fn import<'p>(&mut self, selection: Selection, params: impl Iterator<Item = Given<'p>> + Clone) -> Outcome {
        let find = |name: &str| params.clone().find(|param| param.name == name);
        find("group").map(|param| self.set_group(param)).transpose()?;
        let is_key = |param: &Given| ["group", "pub", "priv", "qx", "qy"].contains(&param.name);
        params.clone().filter(|param| !is_key(param)).try_for_each(|param| self.set_option(param))?;
        if !self.has(Selection(Selection::DOMAIN)) {
            return refuse("a curve must be given by its name");
        }
        if !selection.has_any(Selection::PAIR) {
            return Ok(());
        }
        find("pub").map(|param| self.set_public(param.octets()?)).transpose()?;
        for param in [find("qx"), find("qy")].into_iter().flatten() {
            if !self.value(param.name)?.map_or(Ok(false), |own| param.equals(&own))? {
                return refuse("qx and qy are taken only beside the same point as pub");
            }
        }
        match find("priv").filter(|_| selection.has_any(Selection::PRIVATE)) {
            Some(param) if self.family.is_weierstrass() => self.set_secret(&param.number()?),
            Some(param) => self.set_secret(param.octets()?),
            None if self.public.is_none() && !self.family.is_weierstrass() => refuse("there is neither pub nor priv"),
            None => Ok(()),
        }
    }
}
