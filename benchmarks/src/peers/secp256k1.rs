//! libsecp256k1.

use super::{Call, Operation};
use crate::inputs::Inputs;
use crate::signatures::Signatures;
use ::secp256k1::ecdsa::{Signature, verify};
use ::secp256k1::{Message, PublicKey, Scalar, Secp256k1, SecretKey, ecdh, ffi};

const PEER: &str = "libsecp256k1";

pub fn calls(inputs: &Inputs, signatures: &Signatures) -> Vec<Call> {
    if inputs.curve.name() != "secp256k1" {
        return Vec::new();
    }
    let bytes: Vec<[u8; 32]> = inputs.scalar_bytes().into_iter().map(|k| k.try_into().unwrap()).collect();
    let scalars: Vec<_> = bytes.iter().map(|&k| Scalar::from_be_bytes(k).unwrap()).collect();
    let secrets: Vec<_> = bytes.iter().map(|&k| SecretKey::from_secret_bytes(k).unwrap()).collect();
    let [p, q, keys] =
        [(); 3].map(|()| inputs.point_bytes().iter().map(|p| PublicKey::from_slice(p).unwrap()).collect::<Vec<_>>());
    let signed: Vec<_> = signatures.bytes.iter().map(|bytes| Signature::from_compact(bytes).unwrap()).collect();
    let (digests, context) = (inputs.seeds.clone(), Secp256k1::new());
    // The safe wrapper blinds the context again on every call.
    let derive = move |i: usize| {
        // SAFETY: the context is live, the scalar has 32 bytes, and the call fills the key.
        unsafe {
            let mut key = ffi::PublicKey::new();
            ffi::secp256k1_ec_pubkey_create(context.ctx().as_ptr(), &mut key, bytes[i].as_ptr());
            PublicKey::from(key).serialize_uncompressed()
        }
    };
    vec![
        Call::new(PEER, Operation::Product, move |i| p[i].mul_tweak(&scalars[i]).unwrap().serialize_uncompressed()),
        Call::new(PEER, Operation::Secret, move |i| {
            [&[4], &ecdh::shared_secret_point(&q[i], &secrets[i])[..]].concat()
        }),
        Call::new(PEER, Operation::Generator, derive),
        Call::verify(PEER, move |i| verify(&signed[i], Message::from_digest(digests[i]), &keys[i]).is_ok()),
    ]
}
