//! A point that is read, from text or bytes, survives each of its encodings.
#![no_main]

use polyradix::Curve;
use std::sync::LazyLock;

static CURVES: LazyLock<Vec<Curve>> = LazyLock::new(|| {
    let tiny = [
        r#"{"form": "short-weierstrass", "field": {"p": 97}, "a": 2, "b": 3}"#,
        r#"{"form": "twisted-edwards", "field": {"p": 13}, "a": 2, "d": 5}"#,
    ];
    let named = ["secp160r1", "P-224", "K-163", "Ed25519"].map(Curve::named);
    tiny.map(Curve::from_json).into_iter().chain(named).map(Result::unwrap).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for curve in &*CURVES {
        for point in [curve.decode_point(bytes), curve.parse_point(&String::from_utf8_lossy(bytes))].iter().flatten() {
            assert_eq!(curve.parse_point(&point.to_string()).as_ref(), Ok(point));
            for encoded in [point.to_bytes(), point.to_compressed_bytes()].iter().flatten() {
                assert_eq!(curve.decode_point(encoded).as_ref(), Ok(point));
            }
        }
    }
});
