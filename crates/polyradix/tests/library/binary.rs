//! Binary curves against PARI/GP and OpenSSL, outside the prime subgroup too.

use crate::{assert_refused, curves_of_form, every_multiplier, integer, pari, random_scalar, scalar};
use num_bigint::BigInt;
use polyradix::{Curve, FixedBase, Point, Scalar};

/// The identity and points of orders n, 2 and 2n, and with cofactor 4 of orders 4 and 4n.
fn points(curve: &Curve) -> Vec<Point> {
    let (g, n) = (curve.generator().unwrap(), curve.order().unwrap());
    let mut torsion = vec!["[el(0), sqrt(E.a6)]".to_string()];
    if curve.cofactor() == Some(4.into()) {
        torsion.push("enter(1, 0)".into());
    }
    let mixed: Vec<_> = torsion.iter().map(|t| format!("elladd(E, enter({g}), {t})")).collect();
    let outside = pari::evaluate(curve, &[torsion, mixed].concat());
    assert!(outside.iter().all(|p| !p.mul_vartime(&n).is_identity()));
    [vec![curve.identity(), g], outside].concat()
}

fn scalars(curve: &Curve) -> Vec<Scalar> {
    let (n, h) = (integer(&curve.order().unwrap()), integer(&curve.cofactor().unwrap()));
    let two_to = |bits: usize| BigInt::from(1) << bits;
    let small = [0, 1, -1, 2, 3].map(BigInt::from);
    let large = [&n - 1, &n + 1, -(&n * &h) + 1, &n * h, n, two_to(curve.field_bits()) - 1, two_to(600) + 1];
    let mut scalars: Vec<_> = small.iter().chain(&large).map(scalar).collect();
    // The longest expansions among many, which overflow a comb that has no more teeth than the field has bits.
    for spec in ["tau-comb:w=1", "tnaf"] {
        let Ok(multiplier) = curve.multiplier(&spec.parse().unwrap(), None) else { continue };
        let mut rng = fastrand::Rng::with_seed(7);
        let candidates = (0..300).map(|_| random_scalar(&mut rng, curve.field_bits()));
        let (top, longest) =
            candidates.map(|k| (multiplier.recode_vartime(&k).unwrap().frobenius_maps(), k)).max().unwrap();
        assert!(top >= curve.field_bits(), "{spec} on {curve:?}");
        scalars.push(longest);
    }
    scalars
}

fn against_pari(prefix: char) {
    for curve in curves_of_form("binary-weierstrass").iter().filter(|curve| curve.name().starts_with(prefix)) {
        let scalars = scalars(curve);
        let mut multipliers = every_multiplier(curve, &[]);
        // The portable kernel is slow, and shares every formula and evaluator with the others.
        let mut portable = 0..;
        multipliers.retain(|m| {
            polyradix::internal::backend(m).choice().kernel != "portable" || portable.next().unwrap() % 7 == 0
        });
        for width in 2..=12 {
            let combs = ["comb:w=_", "comb:w=_,tables=2", "tau-comb:w=_", "wtnaf:w=_", "wtnaf:w=_,order=buckets"];
            let methods = combs.map(|spec| spec.replace('_', &width.to_string()).parse().unwrap());
            multipliers.extend(methods.iter().filter_map(|method| curve.multiplier(method, None).ok()));
        }
        for p in points(curve) {
            let expected = pari::products(&p, &scalars);
            for multiplier in &multipliers {
                let products = multiplier.precompute(&p).unwrap().mul_batch_vartime(&scalars).unwrap();
                assert_eq!(products, expected, "{p:?} by {multiplier:?}");
            }
            assert!(scalars.iter().zip(&expected).all(|(k, expected)| p.mul_vartime(k) == *expected));
            let rows: Vec<_> = scalars.iter().map(|k| (p.clone(), k.clone())).collect();
            crate::jobs::check_on_tier(curve, &rows, &expected);
        }
    }
}

#[test]
fn koblitz_curves_against_pari() {
    against_pari('K');
}

#[test]
fn random_curves_against_pari() {
    against_pari('B');
}

#[test]
fn a_custom_curve_against_pari() {
    let json =
        r#"{"form": "binary-weierstrass", "field": {"exponents": [233, 74, 0]}, "a": "0x1234", "b": "0xabcdef"}"#;
    let curve = Curve::from_json(json).unwrap();
    let (p, k) =
        (&pari::evaluate(&curve, &["random(E)".into()])[0], random_scalar(&mut fastrand::Rng::with_seed(8), 300));
    let expected = pari::products(p, std::slice::from_ref(&k));
    assert!(every_multiplier(&curve, &[]).iter().all(|m| m.mul_vartime(p, &k).unwrap() == expected[0]));
    assert_refused(curve.multiplier(&"tnaf".parse().unwrap(), None), "Koblitz");
    assert_refused(curve.multiplier(&Default::default(), Some("jacobian".parse().unwrap())), "does not admit");
    for (from, to, cause) in [
        ("74", "159", "exponent lists"),
        ("233", "577", "571 bits"),
        ("0xabcdef", "0", "singular"),
        ("0x1234", &format!("0x2{}", "0".repeat(58)), "at most 233 bits"),
        ("]}", r#"], "polynomial": 7}"#, "disagree"),
        ("]}", r#"]}, "mu": 1"#, "mu is wrong"),
    ] {
        assert_refused(Curve::from_json(&json.replace(from, to)), cause);
    }
}

/// A DER element.
fn der(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&[tag][..], if body.len() < 128 { &[] } else { &[0x81] }, &[body.len() as u8], &body].concat()
}

#[test]
fn compressed_points_round_trip_with_openssl() {
    for curve in curves_of_form("binary-weierstrass") {
        let oid = pari::pipe("openssl", &["ecparam", "-name", curve.name(), "-outform", "DER"], b"");
        let algorithm = der(0x30, &[b"\x06\x07\x2a\x86\x48\xce\x3d\x02\x01", &oid]);
        let key = |point: Result<Vec<u8>, _>| der(0x30, &[&algorithm, &der(3, &[&[0], &point.unwrap()])]);
        let convert = |form, key: &[u8]| {
            pari::pipe("openssl", &["ec", "-pubin", "-inform", "DER", "-outform", "DER", "-conv_form", form], key)
        };
        let points = points(&curve);
        assert!(points[2].x().unwrap().iter().all(|&byte| byte == 0));
        for p in points[1..].iter().chain([&-&points[1]]) {
            let (short, long) = (key(p.to_compressed_bytes()), key(p.to_bytes()));
            assert_eq!((convert("compressed", &long), convert("uncompressed", &short)), (short, long));
            assert_eq!(curve.decode_point(&p.to_compressed_bytes().unwrap()).unwrap(), *p);
        }
    }
}

#[test]
fn a_coordinate_wider_than_the_field_is_refused() {
    let curve = Curve::named("K-163").unwrap();
    // x is the reduction polynomial, which would reduce to the point (0, 1).
    let wide = "0800000000000000000000000000000000000000c9";
    assert!(curve.parse_point("0,1").is_ok());
    assert_refused(curve.parse_point(&format!("0x{wide},1")), "out of range");
    assert_refused(curve.parse_point(&format!("02{wide}")), "out of range");
    assert_refused(FixedBase::within_bytes(&curve.identity(), 10), "one point");
}
