//! The Schnorr signatures of BIP-340, on secp256k1. A point stands for whichever of ±P has an even y.

use super::claim::{Claim, Expected};
use super::message::{Message, given_digest, text_hint};
use super::{Scheme, invalid, malformed};
use crate::curve::Subgroup;
use crate::system::wipe::Lazy;
use crate::{Curve, Error, Point, PublicKey, SecretKey};
use alloc::format;
use alloc::vec::Vec;
use polyradix_engine::kernels::{Select, declassify};
use polyradix_engine::limbs::{self, Words};
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

/// The hashes for the auxiliary data, the nonce and the challenge, each past its tag.
fn tagged() -> &'static [Sha256; 3] {
    static TAGGED: Lazy<[Sha256; 3]> = Lazy::new();
    let start = |tag| Sha256::new_with_prefix(Sha256::digest(format!("BIP0340/{tag}")).repeat(2));
    TAGGED.get_or_init(|| ["aux", "nonce", "challenge"].map(start))
}

fn bytes(number: &Words) -> [u8; 32] {
    let mut bytes = [0; 32];
    limbs::write_be_bytes(number, &mut bytes);
    bytes
}

/// A tagged hash of `first`, the key and the message, modulo the order.
fn residue(tagged: &Sha256, first: &[u8], key: &Point, message: Message) -> Result<Words, Error> {
    let mut hash = tagged.clone().chain_update(first).chain_update(bytes(&key.raw().x));
    message.feed(|piece| hash.update(piece))?;
    let number: [u64; 4] = limbs::from_be_bytes(&hash.finalize()).expect("a digest has four words");
    Ok(key.curve.subgroup()?.modular.reduce(&number))
}

/// k, or −k if the y of P is odd, in constant time.
fn for_even(subgroup: &Subgroup, k: &Words, p: &Point) -> Words {
    let mut k = *k;
    k.assign_if(&subgroup.negative(&k), p.raw().y[0] & 1 == 1);
    k
}

/// The digest that stands in place of the message, if one is given.
pub(super) fn digest(curve: &Curve, message: Message, scheme: &Scheme) -> Result<Option<Vec<u8>>, Error> {
    scheme.digest_given.then(|| given_digest(message, curve, None)).transpose()
}

pub(super) fn claim(key: &PublicKey, message: Message, signature: &[u8]) -> Result<Claim, Error> {
    let ([r, s], []) = signature.as_chunks::<32>() else {
        return malformed(format!("a BIP340 signature has 64 bytes, not {}{}", signature.len(), text_hint(signature)));
    };
    let (subgroup, e) = (key.curve().subgroup()?, residue(&tagged()[2], r, &key.point, message)?);
    let [r, s] = [r, s].map(|half| limbs::from_be_bytes(half).expect("it is short"));
    if subgroup.small_field.is_none_or(|p| !limbs::is_below(&r, &p)) || !limbs::is_below(&s, &subgroup.words) {
        return invalid("r is beyond the field, or s is not below the order");
    }
    let minus_e = for_even(subgroup, &subgroup.negative(&e), &key.point);
    Ok(Claim { scalars: [s, minus_e], divisor: None, expected: Expected::Point { x: r, odd: false } })
}

/// The nonce. Without entropy, the auxiliary data is zeros.
pub(super) fn nonce(key: &SecretKey, message: Message, scheme: &Scheme) -> Result<Words, Error> {
    let mut masked = Zeroizing::new(bytes(&for_even(key.curve().subgroup()?, key.residue(), key.point())));
    let mask = tagged()[0].clone().chain_update(scheme.entropy()?.unwrap_or_default()).finalize();
    masked.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
    let k = residue(&tagged()[1], &*masked, key.point(), message)?;
    if declassify(limbs::is_zero(&k)) { malformed("the nonce is 0") } else { Ok(k) }
}

/// The signature with that nonce, which has the point R.
pub(super) fn sign(key: &SecretKey, nonce: &Words, r: &Point, message: Message) -> Result<Vec<u8>, Error> {
    let (subgroup, x) = (key.curve().subgroup()?, bytes(&r.raw().x));
    let (e, d) = (residue(&tagged()[2], &x, key.point(), message)?, for_even(subgroup, key.residue(), key.point()));
    let s = subgroup.modular.sum(&for_even(subgroup, nonce, r), &subgroup.modular.product(&e, &d));
    Ok([x, bytes(&s)].concat())
}
