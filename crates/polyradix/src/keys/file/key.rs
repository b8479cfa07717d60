//! A key from its ASN.1 value.

use super::any::{AnyPublicKey, AnySecretKey};
use super::parameters::{self, elements, octets};
use super::{Failure, bad};
use crate::{Curve, PublicKey, SecretKey, XdhPublicKey, XdhSecretKey};
use der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use der::{Decode, Tagged};
use pkcs8::PrivateKeyInfoRef;
use spki::SubjectPublicKeyInfoRef;

pub const NO_CURVE: &str = "the key does not say which curve it is on";
pub const MISMATCH: &str = "the private key does not match the public key stored with it; the file is damaged";

/// A `SubjectPublicKeyInfo`.
pub fn public(info: AnyRef) -> Result<AnyPublicKey, Failure> {
    let info: SubjectPublicKeyInfoRef = info.decode_as()?;
    let bytes = info.subject_public_key.as_bytes();
    let bytes = bytes.map_or_else(|| bad("malformed DER: the point is not whole bytes"), Ok)?;
    if let Some(function) = parameters::xdh(&info.algorithm) {
        return Ok(AnyPublicKey::Xdh(XdhPublicKey::from_bytes(function, bytes)?));
    }
    let curve = parameters::of_algorithm(&info.algorithm)?.map_or_else(|| bad(NO_CURVE), Ok)?;
    Ok(AnyPublicKey::Curve(PublicKey::from_bytes(&curve, bytes)?))
}

/// `key`, unless its file states a point of the curve that is not its public key. That is the only sign of a changed
/// digit in the secret.
fn matching(key: SecretKey, stated: Option<BitStringRef>) -> Result<SecretKey, Failure> {
    match stated.and_then(|bits| key.curve().decode_point(bits.raw_bytes()).ok()) {
        Some(point) if !point.is_identity() && point != *key.public_key().point() => Ok(bad(MISMATCH)?),
        _ => Ok(key),
    }
}

/// A SEC 1 key, on the curve that `settle` makes of its own. The `sec1` crate refuses explicit parameters.
pub fn sec1(value: AnyRef, settle: impl FnOnce(Option<Curve>) -> Result<Curve, Failure>) -> Result<SecretKey, Failure> {
    let fields = elements(value)?;
    let tagged = |number| {
        let field =
            fields.iter().find(|field| field.tag().is_context_specific() && field.tag().number().value() == number);
        field.map(|field| field.value())
    };
    let curve = settle(tagged(0).map(|own| parameters::read(AnyRef::from_der(own)?)).transpose()?)?;
    let scalar = fields.get(1).map_or_else(|| bad("malformed DER: the key has no scalar"), Ok)?;
    let stated = tagged(1).and_then(|bits| BitStringRef::from_der(bits).ok());
    matching(SecretKey::from_bytes(&curve, octets(*scalar)?)?, stated)
}

/// A PKCS #8 key of either version.
pub fn pkcs8(value: AnyRef) -> Result<AnySecretKey, Failure> {
    let info: PrivateKeyInfoRef = value.decode_as()?;
    let inner = info.private_key.as_bytes();
    if let Some(function) = parameters::xdh(&info.algorithm) {
        let key = XdhSecretKey::from_bytes(function, <&OctetStringRef>::from_der(inner)?.as_bytes())?;
        let differs = info.public_key.is_some_and(|stated| stated.raw_bytes() != key.public_key().as_bytes());
        return Ok(if differs { bad(MISMATCH)? } else { AnySecretKey::Xdh(key) });
    }
    let key = match parameters::of_algorithm(&info.algorithm)? {
        Some(curve) if curve.edwards_scheme().is_some() => {
            SecretKey::from_bytes(&curve, <&OctetStringRef>::from_der(inner)?.as_bytes())?
        }
        outer => sec1(AnyRef::from_der(inner)?, |own| match (own, outer) {
            (Some(own), Some(outer)) if own != outer => Ok(bad("the key names two different curves")?),
            (own, outer) => Ok(own.or(outer).map_or_else(|| bad(NO_CURVE), Ok)?),
        })?,
    };
    matching(key, info.public_key).map(AnySecretKey::Curve)
}
