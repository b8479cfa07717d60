//! A curve in ASN.1: by object identifier, or by the explicit parameters of SEC 1.

use super::{Failure, bad};
use crate::curve::check;
use crate::{Curve, Error, Scalar, Xdh};
use alloc::format;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use der::asn1::{Any, AnyRef, ObjectIdentifier, OctetStringRef, UintRef};
use der::{Tag, Tagged};
use num_bigint::BigUint;
use polyradix_engine::curve::Equation;
use polyradix_engine::kernels::binary;
use spki::{AlgorithmIdentifier, AlgorithmIdentifierRef};

const EC_PUBLIC_KEY: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");
/// Early releases of OpenSSL 3 wrote the curve's identifier as the algorithm of an SM2 key.
const SM2: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.156.10197.1.301");
const PRIME_FIELD: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.1");
const BINARY_FIELD: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2");
const TRINOMIAL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2.3.2");
const PENTANOMIAL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2.3.3");

const XDH: [(ObjectIdentifier, Xdh); 2] = [
    (ObjectIdentifier::new_unwrap("1.3.101.110"), Xdh::X25519),
    (ObjectIdentifier::new_unwrap("1.3.101.111"), Xdh::X448),
];

/// The identifiers that WTLS gives to some of the named curves.
const WTLS: [(&str, &str); 4] =
    [("2.23.43.1.4.3", "K-163"), ("2.23.43.1.4.10", "K-233"), ("2.23.43.1.4.11", "B-233"), ("2.23.43.1.4.12", "P-224")];

pub fn elements(sequence: AnyRef) -> der::Result<Vec<AnyRef>> {
    sequence.decode_as()
}

/// The first `N` elements of a SEQUENCE.
fn leading<const N: usize>(sequence: AnyRef) -> Result<[AnyRef; N], Failure> {
    Ok(elements(sequence)?
        .first_chunk()
        .copied()
        .map_or_else(|| bad("malformed DER: the curve parameters are incomplete"), Ok)?)
}

fn integer(any: AnyRef) -> Result<Scalar, Failure> {
    Ok(Scalar::from_be_bytes(any.decode_as::<UintRef>()?.as_bytes())?)
}

pub(super) fn octets<'a>(any: AnyRef<'a>) -> der::Result<&'a [u8]> {
    Ok(any.decode_as::<&OctetStringRef>()?.as_bytes())
}

fn polynomial(field: AnyRef) -> Result<Scalar, Failure> {
    let [degree, basis, middle] = leading(field)?;
    let mut exponents = match basis.decode_as()? {
        TRINOMIAL => vec![middle.decode_as()?],
        PENTANOMIAL => middle.decode_as()?,
        _ => bad("the binary field is not in a polynomial basis")?,
    };
    exponents.extend([degree.decode_as::<u16>()?, 0]);
    Ok(check::polynomial_of(&exponents))
}

/// The curve of an `ECParameters`.
pub(super) fn read(parameters: AnyRef) -> Result<Curve, Failure> {
    if parameters.tag() == Tag::ObjectIdentifier {
        let oid = parameters.decode_as::<ObjectIdentifier>()?.to_string();
        if let Some((_, name)) = WTLS.iter().find(|(known, _)| *known == oid) {
            return Ok(Curve::named(name)?);
        }
        let named = Curve::with_oid(&oid).filter(|curve| curve.edwards_scheme().is_none());
        let advice = "have OpenSSL write it with -param_enc explicit";
        return Ok(named.ok_or_else(|| Error::Curve(format!("no named curve has the identifier {oid}; {advice}")))?);
    }
    let [_, field, coefficients, base, order] = leading(parameters)?;
    let ([kind, field], [a, b]) = (leading(field)?, leading(coefficients)?);
    let (a, b) = (Scalar::from_be_bytes(octets(a)?)?, Scalar::from_be_bytes(octets(b)?)?);
    let equation = match kind.decode_as()? {
        PRIME_FIELD => check::weierstrass(&integer(field)?, &a, &b)?,
        BINARY_FIELD => check::binary(&polynomial(field)?, &a, &b)?,
        other => bad(format!("{other} is no type of field"))?,
    };
    let cofactor =
        elements(parameters)?.get(5).filter(|any| any.tag() == Tag::Integer).copied().map(integer).transpose()?;
    Ok(check::explicit(equation, octets(base)?, integer(order)?, cofactor)?)
}

fn edwards(algorithm: &AlgorithmIdentifierRef) -> Option<Curve> {
    Curve::with_oid(&algorithm.oid.to_string()).filter(|curve| curve.edwards_scheme().is_some())
}

pub(super) fn xdh(algorithm: &AlgorithmIdentifierRef) -> Option<Xdh> {
    XDH.iter().find(|(oid, _)| *oid == algorithm.oid).map(|&(_, function)| function)
}

pub(super) fn xdh_algorithm(function: Xdh) -> AlgorithmIdentifier<Any> {
    AlgorithmIdentifier { oid: XDH[function as usize].0, parameters: None }
}

/// Whether keys of this algorithm are on a curve.
pub(super) fn is_supported(algorithm: &AlgorithmIdentifierRef) -> bool {
    [EC_PUBLIC_KEY, SM2].contains(&algorithm.oid) || edwards(algorithm).is_some()
}

/// The curve of a key, if its algorithm states one.
pub(super) fn of_algorithm(algorithm: &AlgorithmIdentifierRef) -> Result<Option<Curve>, Failure> {
    let oid = algorithm.oid.to_string();
    if !is_supported(algorithm) {
        let name = match oid.as_str() {
            "1.2.840.113549.1.1.1" | "1.2.840.113549.1.1.10" => "RSA",
            "1.2.840.10040.4.1" => "DSA",
            other => other,
        };
        bad(format!("the key's algorithm is {name}; only EC, SM2, Ed25519, Ed448, X25519 and X448 keys are read"))?;
    }
    match algorithm.parameters {
        Some(parameters) if !parameters.is_null() && edwards(algorithm).is_none() => read(parameters).map(Some),
        _ => Ok(Curve::with_oid(&oid)),
    }
}

fn explicit(curve: &Curve) -> Result<Any, Failure> {
    let number = |n: &BigUint| Any::encode_from(&UintRef::new(&n.to_bytes_be())?);
    let sequence = |items: Vec<Any>| Any::encode_from(&items);
    let element =
        |n: &BigUint| Any::new(Tag::OctetString, curve.field_element_bytes(&polyradix_engine::limbs::from_big(n)));
    let (kind, field, a, b) = match curve.equation() {
        Equation::Weierstrass { p, a, b } => (PRIME_FIELD, number(p)?, a, b),
        Equation::Binary { degree, a, b } => {
            let (basis, middle) = match *binary::tail(*degree) {
                [k3, k2, k1, _] => (PENTANOMIAL, Any::encode_from(&vec![k1, k2, k3])?),
                ref trinomial => (TRINOMIAL, Any::encode_from(&trinomial[0])?),
            };
            (BINARY_FIELD, sequence(vec![Any::encode_from(degree)?, Any::encode_from(&basis)?, middle])?, a, b)
        }
        Equation::Edwards { .. } => bad("key files have no form for an Edwards curve other than Ed25519 and Ed448")?,
    };
    let mut items = vec![
        Any::encode_from(&1u8)?,
        sequence(vec![Any::encode_from(&kind)?, field])?,
        sequence(vec![element(a)?, element(b)?])?,
        Any::new(Tag::OctetString, curve.generator()?.key_bytes()?)?,
    ];
    for n in [curve.order(), curve.cofactor()].into_iter().flatten() {
        items.push(number(n.0.magnitude())?);
    }
    Ok(sequence(items)?)
}

/// The algorithm of a key on `curve`.
pub(super) fn algorithm(curve: &Curve) -> Result<AlgorithmIdentifier<Any>, Failure> {
    curve.check_has_key_files()?;
    Ok(match curve.oid().map(ObjectIdentifier::new_unwrap) {
        Some(oid) if curve.edwards_scheme().is_some() => AlgorithmIdentifier { oid, parameters: None },
        Some(oid) => AlgorithmIdentifier { oid: EC_PUBLIC_KEY, parameters: Some(Any::encode_from(&oid)?) },
        None => AlgorithmIdentifier { oid: EC_PUBLIC_KEY, parameters: Some(explicit(curve)?) },
    })
}
