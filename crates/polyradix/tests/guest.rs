//! The library inside another program: it changes no other crate's behaviour, and says when it is set up wrongly.

use polyradix::{ByteOrderCheck, Curve, Error, PointsBuilder, PublicKey, Scalars, SecretKey, internal};
use polyradix_engine::kernels::Tier;
use std::process::Command;

/// Cargo turns a feature on for the whole program. These were read, and only add items or change a private layout.
const HARMLESS: &[(&str, &[&str])] = &[
    ("*", &["default", "alloc", "std"]),
    ("crypto-bigint", &["rand_core"]),
    ("der", &["oid", "pem", "zeroize"]),
    ("digest", &["block-api", "mac", "oid"]),
    ("num-integer", &["i128"]),
    ("num-traits", &["i128"]),
    ("once_cell", &["race"]),
    ("sec1", &["der", "zeroize"]),
    ("serde", &["derive", "serde_derive"]),
    ("serde_core", &["result"]),
    ("sha1", &["oid"]),
    ("sha2", &["oid"]),
    ("sha3", &["oid"]),
    ("simdutf8", &["aarch64_neon", "public_imp"]),
    ("sm3", &["oid"]),
    ("smallvec", &["const_generics", "union"]),
    ("typenum", &["const-generics"]),
];

#[test]
fn no_feature_changes_a_dependency_for_the_host() {
    let arguments = "tree --locked --package polyradix --edges normal,no-proc-macro --prefix none --format {p}|{f}|";
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let tree = String::from_utf8_lossy(&output.stdout);
    assert!(tree.contains("serde_json "), "{output:?}");
    for line in tree.lines().filter(|line| !line.starts_with("polyradix")) {
        let (name, features) = (line.split(' ').next().unwrap(), line.split('|').nth(1).unwrap());
        for feature in features.split_terminator(',') {
            let is_known = HARMLESS.iter().any(|(owner, list)| ["*", name].contains(owner) && list.contains(&feature));
            assert!(is_known, "{name}/{feature} would be on in every host; list it if that changes nothing there");
        }
    }
}

#[test]
fn the_hosts_json_parses_as_it_would_alone() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(untagged)]
    enum Price {
        Amount(f64),
    }
    assert_eq!(serde_json::from_str::<Price>("1.5").unwrap(), Price::Amount(1.5));
    assert_eq!("1.50".parse::<serde_json::Value>().unwrap(), 1.5);
}

#[test]
fn a_stuck_source_of_randomness_is_an_error() {
    let curve = Curve::named("P-256").unwrap();
    let stuck_at = |byte| {
        SecretKey::generate_with(&curve, |bytes| {
            bytes.fill(byte);
            Ok(())
        })
    };
    assert_eq!(*stuck_at(7).unwrap().to_bytes(), [7; 32]);
    assert!(matches!([stuck_at(0), stuck_at(0xff)], [Err(Error::Random(_)), Err(Error::Random(_))]));
}

#[test]
fn a_misspelt_backend_is_an_error() {
    const MISSPELT: &str = "portabel";
    if std::env::var("POLYRADIX_BACKEND").as_deref() != Ok(MISSPELT) {
        let mut again = Command::new(std::env::current_exe().unwrap());
        let output = again.arg("a_misspelt_backend").env("POLYRADIX_BACKEND", MISSPELT).output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    }
    let file = |name| std::fs::read(format!("../polyradix-cli/tests/release/{name}")).unwrap();
    for error in [
        Curve::named("P-256").unwrap_err(),
        Curve::from_json(str::from_utf8(&file("toy.json")).unwrap()).unwrap_err(),
        Curve::decode(&file("parameters.pem")).unwrap_err(),
        PublicKey::decode(&file("public.pem")).unwrap_err(),
        SecretKey::decode(&file("test-key.pem")).unwrap_err(),
    ] {
        assert!(
            matches!(&error, Error::Curve(cause) if cause.contains("POLYRADIX_BACKEND") && cause.contains(MISSPELT))
        );
    }
    // The one way to a curve that cannot fail takes the kernels that run anywhere.
    let curve = &Curve::all()[3];
    assert_eq!(internal::kernels(curve), internal::kernels(&internal::with_tier(curve, Tier::Portable)));
}

#[test]
fn parts_of_packed_arrays_refuse_what_does_not_fit() {
    let (curve, other) = (Curve::named("P-192").unwrap(), Curve::named("P-224").unwrap());
    let (g, mut builder) = (curve.generator().unwrap(), PointsBuilder::new(&curve));
    assert_eq!(builder.append(&PointsBuilder::new(&other).finish()), Err(Error::CurveMismatch));
    (1..=3).try_for_each(|k| builder.push(&g.mul_vartime(&k.into()))).unwrap();

    let (prepared, scalars) = (builder.finish().prepare(1 << 16).unwrap(), Scalars::from_bytes([1, 10], 1).unwrap());
    assert_eq!(prepared.sum_from_vartime(1, &scalars, 1), Ok(g.mul_vartime(&32.into())));
    for first in [2, usize::MAX] {
        assert!(matches!(prepared.sum_from_vartime(first, &scalars, 1), Err(Error::LengthMismatch(_))));
    }
    for width in [24, usize::MAX] {
        assert!(matches!(ByteOrderCheck::new(&curve, width).accept(&scalars), Err(Error::LengthMismatch(_))));
    }
}
