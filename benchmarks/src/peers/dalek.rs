//! curve25519-dalek and ed25519-dalek.

use super::{Call, Operation, little_endian};
use crate::inputs::Inputs;
use crate::signatures::Signatures;
use curve25519_dalek::edwards::CompressedEdwardsY;
use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::{EdwardsPoint, Scalar};
use ed25519_dalek::{Signature, Verifier, VerifyingKey};
use polyradix::Point;

const PEER: &str = "dalek";

fn point(p: &Point) -> EdwardsPoint {
    CompressedEdwardsY::from_slice(&p.to_bytes().unwrap()).unwrap().decompress().unwrap()
}

fn scalars(inputs: &Inputs) -> Vec<Scalar> {
    little_endian(inputs).map(|k| Scalar::from_bytes_mod_order(k.try_into().unwrap())).collect()
}

pub fn calls(inputs: &Inputs, signatures: &Signatures) -> Vec<Call> {
    if inputs.curve.name() != "Ed25519" {
        return Vec::new();
    }
    let [p, q] = [(); 2].map(|()| inputs.points.iter().map(point).collect::<Vec<_>>());
    let [k, l, m] = [(); 3].map(|()| scalars(inputs));
    let keys: Vec<_> = p.iter().map(|&p| VerifyingKey::from(p)).collect();
    let bytes: Vec<_> = signatures.bytes.iter().map(|bytes| Signature::from_slice(bytes).unwrap()).collect();
    let messages = inputs.seeds.clone();
    vec![
        Call::new(PEER, Operation::Secret, move |i| (p[i] * k[i]).compress().0),
        Call::new(PEER, Operation::Product, move |i| {
            EdwardsPoint::vartime_multiscalar_mul([l[i]], [q[i]]).compress().0
        }),
        Call::new(PEER, Operation::Generator, move |i| EdwardsPoint::mul_base(&m[i]).compress().0),
        Call::verify(PEER, move |i| keys[i].verify(&messages[i], &bytes[i]).is_ok()),
    ]
}

/// The sum of each point times the scalars of `inputs`, over and over.
pub fn sum(inputs: &Inputs, points: &[Point]) -> impl Fn() -> [u8; 32] + use<> {
    let scalars: Vec<_> = scalars(inputs).into_iter().cycle().take(points.len()).collect();
    let points: Vec<_> = points.iter().map(point).collect();
    move || EdwardsPoint::vartime_multiscalar_mul(&scalars, &points).compress().0
}
