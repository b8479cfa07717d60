//! What release 0.1.0 promised to Rust programs. The data files beside this one were written by that release: add to
//! these tests, but never change what they hold.

mod api;

use polyradix::{Curve, CurveBuilder, Hash, Method, Model, Scalar};
use serde_json::Value;

/// `to_json` of each named curve, and then of a custom curve of each form.
const NAMED: &str = include_str!("named-curves.jsonl");
const CUSTOM: &str = include_str!("custom-curves.jsonl");
/// A curve, a SPEC, and that SPEC as it prints.
const SPECS: &str = include_str!("specs.txt");

/// Asserts that `curve` still writes each field of `file` alike, but for more aliases and the wording of its source.
fn assert_writes(curve: &Curve, file: &str) {
    let (then, now): (Value, Value) = (file.parse().unwrap(), curve.to_json().parse().unwrap());
    for (key, value) in then.as_object().unwrap() {
        let is_kept = match (key.as_str(), value) {
            ("source", _) => now[key].is_string(),
            (_, Value::Object(field)) => field.iter().all(|(inner, value)| now[key][inner] == *value),
            (_, Value::Array(aliases)) => aliases.iter().all(|alias| now[key].as_array().unwrap().contains(alias)),
            (_, Value::Null) => now.get(key).is_some(),
            _ => now[key] == *value,
        };
        assert!(is_kept, "{key} of {file} is now {}", now[key]);
    }
}

#[test]
fn each_name_and_alias_gives_the_same_curve() {
    for file in NAMED.lines() {
        let (entry, stored): (Value, _) = (file.parse().unwrap(), Curve::from_json(file).unwrap());
        for name in entry["aliases"].as_array().unwrap().iter().chain([&entry["name"]]) {
            let curve = Curve::named(&name.as_str().unwrap().to_uppercase()).unwrap();
            assert_writes(&curve, file);
            assert_eq!((curve.generator(), curve.order()), (stored.generator(), stored.order()));
            assert!(Curve::all().contains(&curve));
        }
    }
}

#[test]
fn stored_curve_files_open() {
    for file in CUSTOM.lines() {
        assert_writes(&Curve::from_json(file).unwrap(), file);
    }
    let toy = Curve::from_json(CUSTOM.lines().next().unwrap()).unwrap();
    assert_eq!(toy.generator().unwrap().mul_vartime(&2.into()).to_string(), "0x50,0x0a");
}

fn assert_multiplies(curve: &str, method: &Method, model: Option<Model>) {
    let (curve, k) = (Curve::named(curve).unwrap(), Scalar::from(-314_159_265));
    let (g, multiplier) = (curve.generator().unwrap(), curve.multiplier(method, model).unwrap());
    assert_eq!(multiplier.mul_vartime(&g, &k).unwrap(), g.mul_vartime(&k), "{multiplier:?}");
}

#[test]
fn each_spec_means_the_same() {
    for line in SPECS.lines() {
        let [curve, spec, printed] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let method: Method = spec.parse().unwrap();
        assert_eq!((method.to_string(), printed.parse()), (printed.into(), Ok(method.clone())));
        assert_multiplies(curve, &method, None);
    }
    assert_eq!(("auto".parse(), Method::default().to_string()), (Ok(Method::default()), "auto".into()));
}

#[test]
fn each_model_runs() {
    for (name, curve) in [
        ("jacobian", "secp256k1"),
        ("jacobian-3", "brainpoolP256r1"),
        ("edwards", "Curve1174"),
        ("inverted-edwards", "Curve1174"),
        ("extended-edwards", "Ed25519"),
        ("jacobi-quartic", "study-jacobi-quartic"),
        ("jacobi-intersection", "study-jacobi-intersection"),
        ("hessian", "study-hessian"),
        ("3dik", "study-3dik"),
        ("lopez-dahab", "B-163"),
        ("lambda", "K-163"),
    ] {
        let model: Model = name.parse().unwrap();
        assert_eq!(model.to_string(), name);
        assert_multiplies(curve, &Method::default(), Some(model));
    }
}

#[test]
fn each_hash_keeps_its_name() {
    let names = "sha1 sha224 sha256 sha384 sha512 sha512-224 sha512-256 sha3-224 sha3-256 sha3-384 sha3-512 sm3";
    for name in names.split(' ') {
        assert_eq!(name.parse::<Hash>().unwrap().to_string(), name);
    }
    assert_eq!("SHA2-256".parse(), Ok(Hash::default()));
}

#[test]
fn a_stored_curves_numbers_build_it_again() {
    for file in NAMED.lines().chain(CUSTOM.lines()) {
        let (entry, stored): (Value, _) = (file.parse().unwrap(), Curve::decode_any(file.as_bytes()).unwrap());
        let number = |key: &str| Some(entry[key].as_str().or(entry["field"][key].as_str())?.parse::<Scalar>().unwrap());
        let parameters = stored.parameters();
        assert_eq!(parameters.form(), entry["form"]);
        assert!(parameters.numbers().all(|(key, value)| number(key).as_ref() == Some(value)), "{file}");

        let mut builder = CurveBuilder::new(parameters).with_name(stored.name());
        if let Some((x, y)) = number("gx").zip(number("gy")) {
            builder = builder.with_generator(x, y);
        }
        builder = number("order").into_iter().fold(builder, CurveBuilder::with_order);
        let built = number("cofactor").into_iter().fold(builder, CurveBuilder::with_cofactor).build().unwrap();
        assert_eq!(built.to_json(), stored.to_json());
        assert!(!built.is_named());
    }
    assert!(Curve::all().iter().all(Curve::is_named));
}
