//! crrl, built for this CPU.

use super::{Call, Operation, little_endian};
use crate::inputs::Inputs;
use crate::signatures::Signatures;

const PEER: &str = "crrl";

pub fn calls(inputs: &Inputs, signatures: &Signatures) -> Vec<Call> {
    macro_rules! on {
        ($curve:ident, $encode:ident, $verify:ident) => {{
            use ::crrl::$curve::{Point, PublicKey, Scalar};
            let scalars: Vec<_> = little_endian(inputs).map(|k| Scalar::decode_reduce(&k)).collect();
            let points: Vec<_> = inputs.point_bytes().iter().map(|p| Point::decode(p).unwrap()).collect();
            let keys: Vec<_> = inputs.point_bytes().iter().map(|p| PublicKey::decode(p).unwrap()).collect();
            let (messages, bytes) = (inputs.seeds.clone(), signatures.bytes.clone());
            let [k, l, m] = [(); 3].map(|()| scalars.clone());
            let others = points.clone();
            vec![
                Call::new(PEER, Operation::Secret, move |i| (points[i] * k[i]).$encode()),
                Call::new(PEER, Operation::Product, move |i| {
                    others[i].mul_add_mulgen_vartime(&l[i], &Scalar::ZERO).$encode()
                }),
                Call::new(PEER, Operation::Generator, move |i| Point::mulgen(&m[i]).$encode()),
                Call::verify(PEER, move |i| keys[i].$verify(&bytes[i], &messages[i])),
            ]
        }};
    }
    match inputs.curve.name() {
        "P-256" => on!(p256, encode_uncompressed, verify_hash),
        "secp256k1" => on!(secp256k1, encode_uncompressed, verify_hash),
        "Ed25519" => on!(ed25519, encode, verify_raw),
        "Ed448" => on!(ed448, encode, verify_raw),
        _ => Vec::new(),
    }
}
