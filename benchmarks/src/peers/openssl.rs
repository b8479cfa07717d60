//! The system's OpenSSL.

use super::{Call, Operation};
use crate::inputs::Inputs;
use crate::signatures::Signatures;
use foreign_types::{ForeignType, ForeignTypeRef};
use openssl::asn1::Asn1Object;
use openssl::bn::{BigNum, BigNumContext, BigNumContextRef};
use openssl::ec::{EcGroup, EcKey, EcPoint, PointConversionForm};
use openssl::ecdsa::EcdsaSig;
use openssl::pkey::{Id, PKey};
use openssl::sign::Verifier;
use std::ffi::{c_int, c_void};

const PEER: &str = "OpenSSL";

struct State {
    group: EcGroup,
    points: Vec<EcPoint>,
    scalars: Vec<BigNum>,
    zero: BigNum,
}

fn group(inputs: &Inputs, context: &mut BigNumContextRef) -> EcGroup {
    if let Some(oid) = inputs.oid() {
        return EcGroup::from_curve_name(Asn1Object::from_str(&oid).unwrap().nid()).unwrap();
    }
    let [p, a, b, n, h] =
        ["/field/p", "/a", "/b", "/order", "/cofactor"].map(|key| BigNum::from_slice(&inputs.parameter(key)).unwrap());
    let mut group = EcGroup::from_components(p, a, b, context).unwrap();
    let generator = EcPoint::from_bytes(&group, &inputs.curve.generator().unwrap().to_bytes().unwrap(), context);
    group.set_generator(generator.unwrap(), n, h).unwrap();
    group
}

type Multiply = fn(&State, usize, &mut EcPoint, &mut BigNumContextRef);

fn state(inputs: &Inputs, context: &mut BigNumContextRef) -> State {
    let group = group(inputs, context);
    unsafe extern "C" {
        fn EC_GROUP_precompute_mult(group: *mut c_void, context: *mut c_void) -> c_int;
    }
    // SAFETY: both pointers are live, and nothing else is using either object.
    assert_eq!(unsafe { EC_GROUP_precompute_mult(group.as_ptr().cast(), context.as_ptr().cast()) }, 1);
    let points = inputs.point_bytes().iter().map(|p| EcPoint::from_bytes(&group, p, context).unwrap()).collect();
    let scalars = inputs.scalar_bytes().iter().map(|k| BigNum::from_slice(k).unwrap()).collect();
    State { group, points, scalars, zero: BigNum::new().unwrap() }
}

fn call(inputs: &Inputs, operation: Operation, multiply: Multiply) -> Call {
    let mut context = BigNumContext::new().unwrap();
    let state = state(inputs, &mut context);
    let mut product = EcPoint::new(&state.group).unwrap();
    Call::new(PEER, operation, move |i| {
        multiply(&state, i, &mut product, &mut context);
        product.to_bytes(&state.group, PointConversionForm::UNCOMPRESSED, &mut context).unwrap()
    })
}

fn verify(inputs: &Inputs, signatures: &Signatures) -> Call {
    let messages = inputs.seeds.clone();
    if inputs.is_edwards() {
        let id = if inputs.curve.name() == "Ed448" { Id::ED448 } else { Id::ED25519 };
        let keys: Vec<_> =
            inputs.point_bytes().iter().map(|key| PKey::public_key_from_raw_bytes(key, id).unwrap()).collect();
        let bytes = signatures.bytes.clone();
        return Call::verify(PEER, move |i| {
            Verifier::new_without_digest(&keys[i]).unwrap().verify_oneshot(&bytes[i], &messages[i]).unwrap()
        });
    }
    let state = state(inputs, &mut BigNumContext::new().unwrap());
    let signed = |(point, halves): (&EcPoint, [&[u8]; 2])| {
        let [r, s] = halves.map(|half| BigNum::from_slice(half).unwrap());
        (EcKey::from_public_key(&state.group, point).unwrap(), EcdsaSig::from_private_components(r, s).unwrap())
    };
    let signed: Vec<_> = state.points.iter().zip(signatures.halves()).map(signed).collect();
    Call::verify(PEER, move |i| signed[i].1.verify(&messages[i], &signed[i].0).unwrap())
}

/// Each product by both of the library's paths: with one scalar in constant time, and with a second that is 0.
pub fn calls(inputs: &Inputs, signatures: &Signatures) -> Vec<Call> {
    if inputs.is_edwards() {
        return vec![verify(inputs, signatures)];
    }
    let with_table = call(inputs, Operation::Generator, |s, i, out, context| {
        out.mul_full(&s.group, &s.scalars[i], &s.points[i], &s.zero, context).unwrap();
    });
    vec![
        verify(inputs, signatures),
        Call { constant_time: false, ..with_table },
        call(inputs, Operation::Generator, |s, i, out, context| {
            out.mul_generator2(&s.group, &s.scalars[i], context).unwrap()
        }),
        call(inputs, Operation::Secret, |s, i, out, context| {
            out.mul2(&s.group, &s.points[i], &s.scalars[i], context).unwrap()
        }),
        call(inputs, Operation::Product, |s, i, out, context| {
            out.mul_full(&s.group, &s.zero, &s.points[i], &s.scalars[i], context).unwrap();
        }),
    ]
}
