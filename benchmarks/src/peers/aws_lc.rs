//! AWS-LC, through its C interface. What it allocates here lives until the process ends.

use super::Call;
use crate::inputs::Inputs;
use aws_lc_sys::*;
use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

pub fn version() -> String {
    // SAFETY: the function returns a static C string.
    unsafe { CStr::from_ptr(OpenSSL_version(OPENSSL_VERSION)) }.to_string_lossy().into()
}

/// k·P, on the library's own group if it knows the curve.
pub fn variable_base(inputs: &Inputs) -> Vec<Call> {
    // SAFETY: pointers come from AWS-LC and are never freed, and buffers are passed with their lengths.
    unsafe {
        let context = BN_CTX_new();
        let number = |bytes: Vec<u8>| BN_bin2bn(bytes.as_ptr(), bytes.len(), null_mut());
        let point = |group, p: &polyradix::Point| {
            let (point, bytes) = (EC_POINT_new(group), p.to_bytes().unwrap());
            assert_eq!(EC_POINT_oct2point(group, point, bytes.as_ptr(), bytes.len(), context), 1);
            point
        };
        let nid = inputs.oid().map_or(0, |oid| OBJ_txt2nid(CString::new(oid).unwrap().as_ptr()));
        let mut group = EC_GROUP_new_by_curve_name(nid);
        if group.is_null() {
            let [p, a, b, n, h] =
                ["/field/p", "/a", "/b", "/order", "/cofactor"].map(|key| number(inputs.parameter(key)));
            group = EC_GROUP_new_curve_GFp(p, a, b, context);
            assert_eq!(EC_GROUP_set_generator(group, point(group, &inputs.curve.generator().unwrap()), n, h), 1);
        }
        let points: Vec<_> = inputs.points.iter().map(|p| point(group, p)).collect();
        let scalars: Vec<_> = inputs.scalars.iter().map(|k| number(k.to_be_bytes())).collect();
        let product = EC_POINT_new(group);
        let run = move |i: usize| {
            let (mut bytes, form) = ([0; 133], point_conversion_form_t::POINT_CONVERSION_UNCOMPRESSED);
            EC_POINT_mul(group, product, null(), points[i], scalars[i], context);
            let length = EC_POINT_point2oct(group, product, form, bytes.as_mut_ptr(), bytes.len(), context);
            bytes[..length].to_vec()
        };
        vec![Call { name: "AWS-LC, constant time", run: Box::new(run) }]
    }
}
