//! Reading points and numbers.

use crate::assert_refused;
use polyradix::{Curve, Error, Scalar};

#[test]
fn text_and_bytes_read_back() {
    for curve in Curve::all() {
        for p in (0..5).map(|k| curve.generator().unwrap().mul_vartime(&k.into())) {
            assert_eq!(curve.parse_point(&p.to_string()).unwrap(), p);
            for bytes in [p.to_bytes(), p.to_compressed_bytes()] {
                assert_eq!(curve.parse_point(&hex::encode_upper(bytes.unwrap())).unwrap(), p);
            }
        }
    }
}

#[test]
fn bad_points_are_refused_with_their_cause() {
    let toy = Curve::from_json(r#"{"form": "short-weierstrass", "field": {"p": 97}, "a": 2, "b": 3}"#).unwrap();
    // (3, 6) and (30, 0) are on the curve.
    for (text, cause) in [
        ("3,7", "not on the curve"),
        ("100,6", "x is out of range"),
        ("3,-91", "y is out of range"),
        ("3,infinity", "not on the curve"),
        ("3,six", "y:"),
        ("0202", "not on the curve"),
        ("031e", "not on the curve"),
        ("0264", "out of range"),
        ("040306ff", "4 bytes"),
        ("050306", "SEC 1"),
        ("", "not X,Y"),
    ] {
        assert_refused(toy.parse_point(text), cause);
    }
    assert_refused(toy.generator(), "no generator");
    let g = Curve::named("P-256").unwrap().generator().unwrap();
    assert_eq!(g.add_vartime(&toy.identity()), Err(Error::CurveMismatch));
    assert_eq!(toy.multipliers()[0].mul_vartime(&g, &1.into()), Err(Error::CurveMismatch));
}

#[test]
fn numbers() {
    for (text, value) in [("0", 0), (" +12 ", 12), ("-0X1f", -31), ("−7", -7), ("007", 7), ("-0", 0)] {
        assert_eq!(text.parse::<Scalar>().unwrap(), value.into());
    }
    assert_eq!(Scalar::from_hex("-1e5").unwrap(), (-0x1e5).into());
    assert!(format!("0x{}", "f".repeat(4096)).parse::<Scalar>().is_ok());
    for (text, cause) in [
        ("ff", "--hex"),
        ("1.23E+77", "spreadsheet"),
        ("1,23E+77", "spreadsheet"),
        ("1_000", "not an integer"),
        ("0x", "not an integer"),
        ("--1", "not an integer"),
        ("", "missing"),
        (&format!("0x1{}", "0".repeat(4096)), "16384 bits"),
        (&"9".repeat(1 << 22), "16384 bits"),
    ] {
        assert_refused(text.parse::<Scalar>(), cause);
    }
}
