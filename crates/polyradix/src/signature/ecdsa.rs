//! ECDSA (FIPS 186-5, SEC 1), and the SM2 signature (GB/T 32918.2), which shares its encodings and its nonces.

use super::claim::{Claim, Expected};
use super::encoding::{decode, encode, recovery_id};
use super::message::{KnownHash, Message, given_digest};
use super::scheme::{Kind, SECP256K1};
use super::{Encoding, Hash, Scheme, invalid, malformed};
use crate::curve::Subgroup;
use crate::{Curve, Error, Point, PublicKey, SecretKey};
use alloc::boxed::Box;
use alloc::vec::Vec;
use polyradix_engine::curve::{Equation, RawPoint};
use polyradix_engine::kernels::{Select, declassify};
use polyradix_engine::limbs::{self, Words, from_big};

/// What SM2 hashes before the message: a digest of the signer's identifier, the curve and the key.
pub(super) fn sm2_prefix(key: &Point, scheme: &Scheme) -> Result<Box<[u8]>, Error> {
    let Ok(bits) = u16::try_from(8 * scheme.sm2_identifier().len()) else {
        return malformed("an SM2 identifier has at most 8191 bytes");
    };
    let Equation::Weierstrass { a, b, .. } = key.curve.equation() else { unreachable!("SM2 is such a curve") };
    let (mut hash, g, q) = (Hash::SM3.start(), *key.curve.generator()?.raw(), key.raw());
    hash.update(&[&bits.to_be_bytes()[..], scheme.sm2_identifier()].concat());
    [from_big(a), from_big(b), g.x, g.y, q.x, q.y].iter().for_each(|c| hash.update(&key.curve.field_element_bytes(c)));
    Ok(hash.finalize())
}

/// The digest of a message, modulo the order. `prefix` is hashed before it.
pub(super) fn digest(
    kind: Kind,
    curve: &Curve,
    prefix: &[u8],
    message: Message,
    scheme: &Scheme,
) -> Result<Words, Error> {
    let (subgroup, hash) = (curve.subgroup()?, scheme.hash(kind).unwrap_or_default());
    let mut hasher = hash.start();
    let digest = if scheme.is_digest_unchecked {
        message.start(curve.order_bytes())?
    } else if scheme.digest_given {
        let known = scheme.hash(kind).map(|hash| KnownHash { name: hash.name(), length: hasher.output_size() });
        given_digest(message, curve, known)?
    } else {
        hasher.update(prefix);
        message.feed(|piece| hasher.update(piece))?;
        hasher.finalize().into()
    };
    let mut e = subgroup.leftmost(&digest);
    let (less, is_reduced) = limbs::sub(&e, &subgroup.words);
    e.assign_if(&less, !is_reduced);
    Ok(e)
}

/// r and s from their bytes, if they are in range.
pub(super) fn numbers(subgroup: &Subgroup, parts: [&[u8]; 2], scheme: &Scheme) -> Result<[Words; 2], Error> {
    let [Some(r), Some(s)] = parts.map(|part| limbs::from_be_bytes(part).filter(|part| subgroup.is_unit(part))) else {
        return invalid("r or s is 0, or not below the order");
    };
    if scheme.low_s && limbs::is_below(&subgroup.negative(&s), &s) {
        return invalid("s is above half the order");
    }
    Ok([r, s])
}

/// The x of R, and whether its y is odd.
pub(super) fn commitment(subgroup: &Subgroup, r: &Words, v: u8) -> Result<(Words, bool), Error> {
    let (x, overflows) = limbs::add(r, &limbs::masked(&subgroup.words, v & 2 != 0));
    if overflows || subgroup.small_field.is_none_or(|p| !limbs::is_below(&x, &p)) {
        return invalid("r and v give an x beyond the field");
    }
    Ok((x, v & 1 == 1))
}

pub(super) fn claim(
    kind: Kind,
    key: &PublicKey,
    message: Message,
    signature: &[u8],
    scheme: &Scheme,
) -> Result<Claim, Error> {
    let (curve, subgroup) = (key.curve(), key.curve().subgroup()?);
    let parts = decode(signature, scheme.encoding(), curve.order_bytes())?;
    let v = (scheme.encoding() == Encoding::Recoverable).then(|| recovery_id(signature)).transpose()?;
    let prefix = if kind == Kind::Sm2 && !scheme.digest_given { sm2_prefix(&key.point, scheme)? } else { [].into() };
    let (e, [r, s]) = (digest(kind, curve, &prefix, message, scheme)?, numbers(subgroup, parts, scheme)?);
    if kind == Kind::Ecdsa {
        let point = v.map(|v| commitment(subgroup, &r, v)).transpose()?;
        let expected = point.map_or(Expected::X(r), |(x, odd)| Expected::Point { x, odd });
        return Ok(Claim { scalars: [e, r], divisor: Some(s), expected });
    }
    let Some(t) = Some(subgroup.modular.sum(&r, &s)).filter(|t| !limbs::is_zero(t)) else {
        return invalid("r + s is the order");
    };
    Ok(Claim { scalars: [s, t], divisor: None, expected: Expected::X(subgroup.modular.difference(&r, &e)) })
}

/// The signature of the digest e, unless the nonce of R gives none. `factor` is that nonce, or for ECDSA its inverse.
pub(super) fn sign(
    kind: Kind,
    key: &SecretKey,
    e: &Words,
    factor: &Words,
    point: &RawPoint,
    scheme: &Scheme,
) -> Result<Option<Vec<u8>>, Error> {
    let (curve, subgroup @ Subgroup { modular, .. }) = (key.curve(), key.curve().subgroup()?);
    let x = modular.reduce(&point.x[..curve.field_bytes().div_ceil(8)]);
    let (r, mut s, fails) = if kind == Kind::Ecdsa {
        (x, modular.product(factor, &modular.sum(e, &modular.product(&x, key.residue()))), false)
    } else {
        let r = modular.sum(e, &x);
        let sum = modular.sum(factor, &r);
        (r, modular.difference(&modular.product(key.sm2_factor()?, &sum), &r), limbs::is_zero(&sum))
    };
    if declassify(fails | limbs::is_zero(&r) | limbs::is_zero(&s)) {
        return Ok(None);
    }
    let mut v = (point.y[0] & 1) as u8 | u8::from(!limbs::is_below(&point.x, &subgroup.words)) << 1;
    // libsecp256k1, and so Bitcoin and Ethereum, accept no other s.
    if scheme.low_s || scheme.encoding() == Encoding::Recoverable || curve.oid() == Some(SECP256K1) {
        let negative = subgroup.negative(&s);
        let is_high = limbs::is_below(&negative, &s);
        s.assign_if(&negative, is_high);
        v ^= u8::from(is_high);
    }
    Ok(Some(encode(&r, &s, v, scheme.encoding(), curve.order_bytes())))
}
