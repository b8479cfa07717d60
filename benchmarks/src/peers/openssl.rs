//! The system's OpenSSL.

use super::Call;
use crate::inputs::Inputs;
use foreign_types::ForeignType;
use openssl::asn1::Asn1Object;
use openssl::bn::{BigNum, BigNumContext, BigNumContextRef};
use openssl::ec::{EcGroup, EcPoint, PointConversionForm};
use std::ffi::{c_int, c_void};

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

fn call(inputs: &Inputs, name: &'static str, multiply: Multiply) -> Call {
    let mut context = BigNumContext::new().unwrap();
    let group = group(inputs, &mut context);
    unsafe extern "C" {
        fn EC_GROUP_precompute_mult(group: *mut c_void, context: *mut c_void) -> c_int;
    }
    // SAFETY: both pointers are live, and nothing else is using either object.
    assert_eq!(unsafe { EC_GROUP_precompute_mult(group.as_ptr().cast(), context.as_ptr().cast()) }, 1);
    let points = inputs
        .points
        .iter()
        .map(|p| EcPoint::from_bytes(&group, &p.to_bytes().unwrap(), &mut context).unwrap())
        .collect();
    let scalars = inputs.scalars.iter().map(|k| BigNum::from_slice(&k.to_be_bytes()).unwrap()).collect();
    let mut product = EcPoint::new(&group).unwrap();
    let state = State { group, points, scalars, zero: BigNum::new().unwrap() };
    let run = move |i| {
        multiply(&state, i, &mut product, &mut context);
        product.to_bytes(&state.group, PointConversionForm::UNCOMPRESSED, &mut context).unwrap()
    };
    Call { name, run: Box::new(run) }
}

/// k·P by both of the library's paths.
pub fn variable_base(inputs: &Inputs) -> Vec<Call> {
    vec![
        call(inputs, "OpenSSL, constant time", |s, i, out, context| {
            out.mul2(&s.group, &s.points[i], &s.scalars[i], context).unwrap();
        }),
        call(inputs, "OpenSSL, 0·G + k·P, variable time", |s, i, out, context| {
            out.mul_full(&s.group, &s.zero, &s.points[i], &s.scalars[i], context).unwrap();
        }),
    ]
}

/// k·G, with the library's table for the generator where it uses one.
pub fn fixed_base(inputs: &Inputs) -> Vec<Call> {
    vec![call(inputs, "OpenSSL, constant time", |s, i, out, context| {
        out.mul_generator2(&s.group, &s.scalars[i], context).unwrap();
    })]
}
