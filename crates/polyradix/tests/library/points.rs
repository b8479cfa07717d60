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
        ("ff", "prefix it with 0x"),
        ("30 39", "prefix it with 0x"),
        ("1\n2", "is not decimal"),
        ("0x3 0x6", "not an integer"),
        ("0x12\t34", "not an integer"),
        ("0x4:6b:1:d1", "not an integer"),
        ("0x :", "not an integer"),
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

/// `digits` as SEC 2, `xxd -p`, `od`, `openssl -text`, a PDF and an editor's wrapping have them.
fn layouts(digits: &str) -> [String; 6] {
    let cut = |text: &str, size, joint| {
        text.as_bytes().chunks(size).map(|group| str::from_utf8(group).unwrap()).collect::<Vec<_>>().join(joint)
    };
    [
        cut(&digits.to_uppercase(), 8, " "),
        cut(digits, 60, "\n") + "\n",
        format!(" {}", cut(&cut(digits, 2, " "), 48, "\n ")),
        cut(&cut(digits, 2, ":"), 45, "\r\n    "),
        cut(digits, 4, "\u{a0}"),
        cut(digits, 21, "\n\t"),
    ]
}

#[test]
fn hex_in_groups_or_over_lines_is_the_same() {
    for curve in ["P-256", "K-163", "Ed25519"].map(|name| Curve::named(name).unwrap()) {
        let (p, n) = (curve.generator().unwrap().mul_vartime(&5.into()), curve.order().unwrap());
        for text in layouts(&hex::encode(p.to_bytes().unwrap())) {
            assert_eq!(curve.parse_point(&text), Ok(p.clone()), "{text}");
        }
        let [xs, ys] = [p.x(), p.y()].map(|bytes| layouts(&hex::encode(bytes.unwrap())));
        for (x, y) in xs.iter().zip(ys) {
            assert_eq!(curve.parse_point(&format!("0x{x}, 0x{y}")), Ok(p.clone()));
        }
        for text in layouts(&hex::encode(n.to_be_bytes())) {
            assert_eq!(Scalar::from_hex(&text), Ok(n.clone()));
            assert_eq!(format!("-0x{text}").parse(), Ok(-n.clone()));
            let mut file: serde_json::Value = curve.to_json().parse().unwrap();
            file["order"] = format!("0x{text}").into();
            assert_eq!(Curve::from_json(&file.to_string()).unwrap().order(), Some(n.clone()));
        }
    }
    // FIPS 186 groups from the right.
    assert_eq!(Scalar::from_hex("2 fe13c053"), Ok(0x2_fe13_c053_u64.into()));
}

/// The tiny curves exhaust this on prime fields.
#[test]
fn a_chain_of_additions_is_a_product() {
    for curve in ["P-521", "secp256k1", "Ed448", "K-163", "B-233", "K-571"].map(|name| Curve::named(name).unwrap()) {
        for curve in crate::on_each_cpu(&curve) {
            let g = curve.generator().unwrap();
            let five = (0..5).fold(curve.identity(), |sum, _| &sum + &g);
            assert_eq!(&(&five + &five) - &g, g.mul_vartime(&9.into()));
            assert_eq!(five.to_compressed_bytes(), g.mul_vartime(&5.into()).to_compressed_bytes());
            let mut wiped = five.clone();
            zeroize::Zeroize::zeroize(&mut wiped);
            assert!((&five - &five).is_identity() && wiped.is_identity() && !five.is_identity());
            assert_eq!(g.add(&Curve::named("SM2").unwrap().identity()), Err(Error::CurveMismatch));
        }
    }
}
