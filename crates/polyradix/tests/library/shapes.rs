//! Which curves admit which models, and every model at full size against PARI/GP.

use crate::oracle::Oracle;
use crate::{assert_refused, curves_of_form, every_multiplier, integer, pari, random_scalar, scalar};
use polyradix::{Curve, Point, Scalar};
use std::collections::BTreeMap;

pub const MODELS: [&str; 10] = [
    "jacobian",
    "jacobian-3",
    "edwards",
    "inverted-edwards",
    "extended-edwards",
    "jacobi-quartic",
    "jacobi-intersection",
    "hessian",
    "twisted-hessian",
    "3dik",
];

/// Every curve of both forms over a few fields goes through each map that it admits, at every point.
#[test]
fn the_models_that_a_curve_admits_are_found_and_mapped() {
    let mut admitted = BTreeMap::new();
    for (p, form) in [5, 7, 11, 13].into_iter().flat_map(|p| [(p, "short-weierstrass"), (p, "twisted-edwards")]) {
        for (a, c) in (0..p * p).map(|i| (i / p, i % p)) {
            let json = format!(r#"{{"form": "{form}", "field": {{"p": {p}}}, "a": {a}, "b": {c}, "d": {c}}}"#);
            let Ok(oracle) = Curve::from_json(&json).map(Oracle::new) else { continue };
            let points = oracle.points();
            let torsion = |n: i32| points.iter().filter(|q| oracle.mul(q, &n.into()) == oracle.identity()).count();
            let cases = points.iter().flat_map(|q| {
                [1, -2, 3, 5, 7, 23].map(|k| ((oracle.point(q), k.into()), oracle.point(&oracle.mul(q, &k.into()))))
            });
            let (rows, expected): (Vec<(Point, Scalar)>, Vec<_>) = cases.unzip();
            for model in MODELS {
                let multiplier =
                    oracle.curve.multiplier(&"mbnaf:bases=2+3+5".parse().unwrap(), Some(model.parse().unwrap()));
                match model {
                    "edwards" | "inverted-edwards" => assert_eq!(multiplier.is_ok(), torsion(4) > torsion(2), "{json}"),
                    "hessian" => assert_eq!(multiplier.is_ok(), torsion(3) == if p % 3 == 1 { 9 } else { 3 }, "{json}"),
                    "twisted-hessian" => assert_eq!(multiplier.is_ok(), torsion(3) > 1, "{json}"),
                    "jacobi-quartic" | "jacobi-intersection" if p % 4 == 3 => {
                        assert_eq!(multiplier.is_ok(), torsion(2) == 4, "{json}")
                    }
                    _ => {}
                }
                match multiplier {
                    Ok(multiplier) => {
                        assert_eq!(multiplier.mul_batch_vartime(&rows).unwrap(), expected, "{model} on {json}");
                        *admitted.entry((form, model)).or_insert(0) += 1;
                    }
                    refused => assert_refused(refused, &format!("does not admit {model}, which needs")),
                }
            }
        }
    }
    assert!(admitted.len() == 2 * MODELS.len() && admitted.values().all(|&count| count >= 10), "{admitted:?}");
}

fn against_pari(curves: Vec<Curve>) {
    let mut rng = fastrand::Rng::with_seed(15);
    for curve in curves {
        let (n, bits) = (curve.order().unwrap(), curve.field_bits());
        let mut points = vec![curve.generator().unwrap()];
        if curve.cofactor() != Some(1.into()) {
            // Points of small order, and one outside the subgroup.
            let small = std::iter::repeat_n(format!("ellmul(E, random(E), {n})"), 12);
            points.extend(pari::evaluate(&curve, &small.chain(["random(E)".into()]).collect::<Vec<_>>()));
            points.sort_by_cached_key(Point::to_string);
            points.dedup();
            assert!(points.iter().any(|p| !p.is_identity() && p.mul_vartime(&curve.cofactor().unwrap()).is_identity()));
        }
        let scalars = [random_scalar(&mut rng, bits), -n.clone(), 6.into(), scalar(&(integer(&n) + 2))];
        let multipliers = every_multiplier(&curve, &[]);
        for p in points {
            // A point of small order leaves the formulas at most steps, which is slow.
            let scalars = if p.mul_vartime(&curve.cofactor().unwrap()).is_identity() {
                &[(-0x7654_3211).into(), 6.into()]
            } else {
                &scalars[..]
            };
            let expected = pari::products(&p, scalars);
            let rows: Vec<_> = scalars.iter().map(|k| (p.clone(), k.clone())).collect();
            crate::jobs::check_every_job(&curve, &rows, &expected);
            for multiplier in &multipliers {
                assert_eq!(
                    multiplier.precompute(&p).unwrap().mul_batch_vartime(scalars).unwrap(),
                    expected,
                    "{p:?} by {multiplier:?}"
                );
            }
        }
    }
}

#[test]
fn weierstrass_curves_against_pari() {
    against_pari(curves_of_form("short-weierstrass"));
}

#[test]
fn edwards_curves_against_pari() {
    // A quotient has no points of small order, and runs on the arithmetic of Ed25519 or Ed448.
    against_pari(curves_of_form("twisted-edwards").into_iter().filter(|curve| !curve.is_quotient()).collect());
}

#[test]
fn each_shape_has_a_study_curve() {
    for model in MODELS {
        let name = model.replace("inverted-", "").replace("extended-", "twisted-");
        let curve = Curve::named(&format!("study-{name}")).unwrap();
        assert!(curve.multiplier(&Default::default(), Some(model.parse().unwrap())).is_ok());
        assert!(
            curve.field_bits() == 256
                && curve.cofactor() <= Some(16.into())
                && curve.to_json().contains("not for deployment")
        );
    }
}

#[test]
fn the_public_keys_of_rfc_8032() {
    let Ok(folder) = std::env::var("POLYRADIX_SHARED") else { return eprintln!("skipped: POLYRADIX_SHARED is unset") };
    let vectors: serde_json::Value =
        std::fs::read_to_string(format!("{folder}/vectors/rfc/rfc8032-eddsa.json")).unwrap().parse().unwrap();
    assert_eq!(vectors.as_array().unwrap().len(), 21);
    for (name, hash, low, top) in
        [("Ed25519", &["-sha512"][..], 3, 254), ("Ed448", &["-shake256", "-xoflen", "114"], 2, 447)]
    {
        let curve = Curve::named(name).unwrap();
        let (g, multipliers) = (curve.generator().unwrap(), curve.multipliers());
        for vector in
            vectors.as_array().unwrap().iter().filter(|vector| vector["algorithm"].as_str().unwrap().starts_with(name))
        {
            let [secret, public] = ["secret", "public"].map(|key| hex::decode(vector[key].as_str().unwrap()).unwrap());
            let digest = pari::pipe("openssl", &[&["dgst", "-binary"], hash].concat(), &secret);
            let one = num_bigint::BigInt::from(1);
            let k = (num_bigint::BigInt::from_bytes_le(num_bigint::Sign::Plus, &digest) % (&one << top)) >> low << low
                | one << top;
            assert!(multipliers.iter().all(|m| m.mul_vartime(&g, &scalar(&k)).unwrap().to_bytes().unwrap() == public));
            assert_eq!(curve.decode_point(&public).unwrap(), g.mul_vartime(&scalar(&k)));
        }
    }
}

#[test]
fn bad_edwards_input_is_refused() {
    let curve = Curve::named("Ed25519").unwrap();
    assert_eq!(curve.parse_point("infinity").unwrap(), curve.parse_point("0,1").unwrap());
    for (text, cause) in [
        (format!("01{}80", "00".repeat(30)), "not on the curve"),
        (format!("02{}", "00".repeat(31)), "not on the curve"),
        (format!("ee{}7f", "ff".repeat(30)), "out of range"),
        ("0100".into(), "32 bytes"),
        ("infinity,1".into(), "not on the curve"),
    ] {
        assert_refused(curve.parse_point(&text), cause);
    }
    assert_refused(
        Curve::from_json(r#"{"form": "twisted-edwards", "field": {"p": 13}, "a": -1, "d": 12}"#),
        "singular",
    );
    let json = r#"{"form": "twisted-edwards", "field": {"p": 19}, "a": 1, "d": 2, "gx": 0, "gy": 1, "order": 5}"#;
    assert_refused(Curve::from_json(json), "the generator is the identity");
}
