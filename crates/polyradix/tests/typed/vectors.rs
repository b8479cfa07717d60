//! The vectors of RFC 9380 and RFC 9496, on the typed curves and on the run-time ones.

use crate::{assert_refused, vectors};
use polyradix::typed::{Curve, Point};
use polyradix::{Expander, bls12_381, decaf448, ed448, ed25519, p256, p384, ristretto255, secp256k1};
use serde_json::Value;

fn text(value: &Value) -> &[u8] {
    value.as_str().unwrap().as_bytes()
}

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(text(value)).unwrap()
}

/// A coordinate as a point gives it, with c1 first.
fn coordinate(value: &Value) -> Vec<u8> {
    value.as_str().unwrap().rsplit(',').flat_map(|part| hex::decode(&part[2..]).unwrap()).collect()
}

fn suite<C: Curve>(name: Option<&str>, endings: &[&str]) {
    for ending in endings {
        let id = Point::<C>::hash_suite().replace("RO_", ending);
        let Some(file) = vectors(&format!("rfc9380/{}", id.replace(':', "_"))) else { return };
        let (dst, cases, is_uniform) = (text(&file["dst"]), file["vectors"].as_array().unwrap(), *ending == "RO");
        assert_eq!(cases.len(), 5);
        for case in cases {
            let (message, expected) = (text(&case["msg"]), ["x", "y"].map(|c| coordinate(&case["P"][c])));
            let p = if is_uniform { Point::<C>::hash_to_curve } else { Point::<C>::encode_to_curve }(message, dst)
                .unwrap()
                .to_affine();
            assert_eq!([p.x().as_ref(), p.y().as_ref()], expected, "{id}");
            let Some(curve) = name.map(|name| polyradix::Curve::named(name).unwrap()) else { continue };
            let both = match is_uniform {
                true => [curve.hash_to_curve(message, dst), curve.hash_reader_to_curve(message, dst)],
                false => [curve.encode_to_curve(message, dst), curve.encode_reader_to_curve(message, dst)],
            };
            for p in both.map(Result::unwrap) {
                assert_eq!([p.x().unwrap(), p.y().unwrap()], expected, "{id}");
            }
        }
    }
}

#[test]
fn the_suites_of_rfc_9380() {
    suite::<p256::P256>(Some("P-256"), &["RO", "NU"]);
    suite::<p384::P384>(Some("P-384"), &["RO", "NU"]);
    suite::<secp256k1::Secp256k1>(Some("secp256k1"), &["RO"]);
    suite::<ed25519::Ed25519>(Some("Ed25519"), &["RO", "NU"]);
    suite::<ed448::Ed448>(Some("Ed448"), &["RO", "NU"]);
    suite::<bls12_381::Bls12_381>(Some("BLS12-381"), &["RO", "NU"]);
    suite::<bls12_381::Bls12_381G2>(None, &["RO", "NU"]);
}

#[test]
fn its_expanders() {
    assert_refused(Expander::XMD_SHA256.expand(b"", b"tag", &mut [0; 8161]), "at most 8160 bytes");
    Expander::XMD_SHA256.expand(b"", b"tag", &mut [0; 8160]).unwrap();
    for (name, expander) in [
        ("xmd_SHA256_38", Expander::XMD_SHA256),
        ("xmd_SHA256_256", Expander::XMD_SHA256),
        ("xmd_SHA512_38", Expander::XMD_SHA512),
        ("xof_SHAKE128_36", Expander::XOF_SHAKE128),
        ("xof_SHAKE128_256", Expander::XOF_SHAKE128),
        ("xof_SHAKE256_36", Expander::XOF_SHAKE256),
    ] {
        let Some(file) = vectors(&format!("rfc9380/expand_message_{name}")) else { return };
        assert_eq!(file["tests"].as_array().unwrap().len(), 10);
        for case in file["tests"].as_array().unwrap() {
            let expected = bytes(&case["uniform_bytes"]);
            let mut uniform = vec![0; expected.len()];
            expander.expand(text(&case["msg"]), text(&file["DST"]), &mut uniform).unwrap();
            assert_eq!(uniform, expected, "{name}");
        }
    }
}

fn quotient<C: Curve>(name: &str) {
    let (Some(file), curve) = (vectors("rfc9496/vectors"), polyradix::Curve::named(name).unwrap()) else { return };
    let list = |key: &str| Some(file[name][key].as_array().unwrap()).filter(|list| list.len() > 5).unwrap();
    let mut multiple = Point::<C>::identity();
    for (k, expected) in (0..).zip(list("multiples").iter().map(bytes)) {
        assert_eq!((multiple.to_bytes().as_ref(), Point::decode(&expected)), (&expected[..], Ok(multiple)));
        let untyped = curve.generator().unwrap().mul_vartime(&k.into());
        assert_eq!((untyped.to_bytes().unwrap(), curve.decode_point(&expected)), (expected, Ok(untyped)));
        multiple += Point::generator();
    }
    for invalid in list("invalid").iter().map(bytes) {
        assert_refused(Point::<C>::decode(&invalid), "not the encoding");
        assert_refused(curve.decode_point(&invalid), "not the encoding");
    }
    for case in list("from_uniform_bytes") {
        assert_eq!(
            Point::<C>::from_uniform_bytes(&bytes(&case["input"])).unwrap().to_bytes().as_ref(),
            bytes(&case["element"])
        );
    }
}

#[test]
fn the_groups_of_rfc_9496() {
    quotient::<ristretto255::Ristretto255>("ristretto255");
    quotient::<decaf448::Decaf448>("decaf448");
    let outside = polyradix::Curve::named("ristretto255")
        .unwrap()
        .point(&0.into(), &"0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec".parse().unwrap());
    assert_refused(outside.unwrap().to_bytes(), "no element of ristretto255");
}
