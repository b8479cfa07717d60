//! RustCrypto's p256 and k256.

use super::{Call, Operation};
use crate::inputs::Inputs;
use crate::signatures::Signatures;
use p256::ecdsa::signature::hazmat::PrehashVerifier;
use p256::elliptic_curve::Group;
use p256::elliptic_curve::sec1::ToSec1Point;

const PEER: &str = "RustCrypto";

pub fn calls(inputs: &Inputs, signatures: &Signatures) -> Vec<Call> {
    macro_rules! on {
        ($curve:ident) => {{
            use $curve::ecdsa::{Signature, VerifyingKey};
            use $curve::{ProjectivePoint, SecretKey};
            let scalar = |k: &Vec<u8>| *SecretKey::from_slice(k).unwrap().to_nonzero_scalar();
            let [k, l] = [(); 2].map(|()| inputs.scalar_bytes().iter().map(scalar).collect::<Vec<_>>());
            let keys: Vec<_> = inputs.point_bytes().iter().map(|p| VerifyingKey::from_sec1_bytes(p).unwrap()).collect();
            let points: Vec<_> = keys.iter().map(|key| ProjectivePoint::from(*key.as_affine())).collect();
            let signed: Vec<_> = signatures.bytes.iter().map(|bytes| Signature::from_slice(bytes).unwrap()).collect();
            let digests = inputs.seeds.clone();
            let encode = |p: ProjectivePoint| p.to_affine().to_sec1_point(false).as_bytes().to_vec();
            vec![
                Call::new(PEER, Operation::Secret, move |i| encode(points[i] * k[i])),
                Call::new(PEER, Operation::Generator, move |i| encode(ProjectivePoint::mul_by_generator(&l[i]))),
                Call::verify(PEER, move |i| keys[i].verify_prehash(&digests[i], &signed[i]).is_ok()),
            ]
        }};
    }
    match inputs.curve.name() {
        "P-256" => on!(p256),
        "secp256k1" => on!(k256),
        _ => Vec::new(),
    }
}
