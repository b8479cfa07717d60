//! Published vectors: products through `mul --batch` by every method, and keys and signatures through the library.

use crate::signing_vectors::signed;
use crate::{json, succeed};
use num_bigint::BigUint;
use polyradix::{Curve, Error, PublicKey, Scalar, Scheme, SecretKey, verify_batch};
use std::collections::BTreeMap;

pub type Record = BTreeMap<String, String>;

pub fn read(file: &str) -> Option<String> {
    let folder =
        std::env::var("POLYRADIX_SHARED").inspect_err(|_| eprintln!("skipped: POLYRADIX_SHARED is unset")).ok()?;
    Some(std::fs::read_to_string(format!("{folder}/vectors/{file}")).unwrap().replace('\r', ""))
}

/// The `key = value` paragraphs of a vector file that have `key`, each with its section's curve.
fn records(file: &str, key: &str) -> Option<Vec<Record>> {
    let text = read(file)?;
    let (mut records, mut curve) = (Vec::new(), "");
    for paragraph in text.split("\n\n") {
        let section = paragraph.lines().find_map(|line| line.strip_prefix('[')?.strip_suffix(']'));
        curve = section.filter(|name| !name.contains(' ')).unwrap_or(curve);
        let pairs = [("curve", curve)].into_iter().chain(paragraph.lines().filter_map(|line| line.split_once(" = ")));
        records.push(pairs.map(|(key, value)| (key.into(), value.into())).collect::<Record>());
    }
    records.retain(|record| record.contains_key(key));
    Some(records)
}

pub fn number(hex: &str) -> BigUint {
    BigUint::parse_bytes(hex.trim_start_matches("0x").as_bytes(), 16).unwrap()
}

fn curve(record: &Record) -> Curve {
    Curve::named(record["curve"].split(',').next().unwrap()).unwrap()
}

fn public_key(record: &Record, coordinates: [&str; 2]) -> Result<PublicKey, Error> {
    let [x, y] = coordinates.map(|key| Scalar::from_hex(&record[key]).unwrap());
    PublicKey::new(curve(record).point(&x, &y)?)
}

fn secret_key(record: &Record, key: &str) -> SecretKey {
    SecretKey::from_bytes(&curve(record), &number(&record[key]).to_bytes_be()).unwrap()
}

/// The one verdict of a single verification, a prepared key and a batch.
fn verdict(key: &PublicKey, message: &[u8], signature: &[u8], scheme: &Scheme, prepare: bool) -> Result<(), Error> {
    let verdict = key.verify(message, signature, scheme);
    assert_eq!(verify_batch(&[(key, message, signature); 4], scheme, 1).unwrap(), vec![verdict.clone(); 4]);
    assert!(!prepare || key.prepared().verify_reader(message, signature, scheme) == verdict);
    verdict
}

/// Multiplies the columns `inputs` (k, then x and y if any) of each record, and expects the columns `outputs`.
fn check(records: &[Record], inputs: &[&str], outputs: &[&str]) {
    for records in records.chunk_by(|a, b| a["curve"] == b["curve"]) {
        let curve = &records[0]["curve"];
        let row = |record: &Record| inputs.iter().map(|key| record[*key].as_str()).collect::<Vec<_>>().join(",");
        let batch = format!(
            "{}\n{}",
            ["k", "x", "y"][..inputs.len()].join(","),
            records.iter().map(row).collect::<Vec<_>>().join("\n")
        );
        let listed = json(&format!("methods --curve {curve}"));
        let option =
            |m: &serde_json::Value| format!("--method {} --model {}", m["method"], m["model"]).replace('"', "");
        for method in listed.as_array().unwrap().iter().map(option).chain(["", "--vartime"].map(String::from)) {
            let output = succeed(&format!("mul --curve {curve} --hex --batch - {method}"), &batch);
            assert_eq!(output.lines().count(), records.len() + 1);
            for (line, record) in output.lines().skip(1).zip(records) {
                for (coordinate, key) in line.split(',').zip(outputs) {
                    assert_eq!(number(coordinate), number(&record[*key]), "{curve} {method}");
                }
            }
        }
    }
}

#[test]
fn nist_key_pairs() {
    let Some(records) = records("nist-cavp/KeyPair.rsp", "d") else { return };
    assert_eq!(records.len(), 150);
    check(&records, &["d"], &["Qx", "Qy"]);
    assert!(records.iter().all(|record| Ok(secret_key(record, "d").public_key()) == public_key(record, ["Qx", "Qy"])));
}

#[test]
fn nist_cofactor_diffie_hellman() {
    let Some(mut records) = records("nist-cavp/KAS_ECC_CDH_PrimitiveTest.txt", "ZIUT") else { return };
    assert_eq!(records.len(), 375);
    let curves = json("curves");
    for record in &mut records {
        let curve = curves.as_array().unwrap().iter().find(|curve| curve["name"] == record["curve"]).unwrap();
        record.insert(
            "hd".into(),
            format!("{:x}", number(curve["cofactor"].as_str().unwrap()) * number(&record["dIUT"])),
        );
    }
    check(&records, &["dIUT"], &["QIUTx", "QIUTy"]);
    check(&records, &["hd", "QCAVSx", "QCAVSy"], &["ZIUT"]);
    for record in &records {
        let (key, peer) = (secret_key(record, "dIUT"), public_key(record, ["QCAVSx", "QCAVSy"]).unwrap());
        assert_eq!(Ok(key.public_key()), public_key(record, ["QIUTx", "QIUTy"]));
        assert_eq!(BigUint::from_bytes_be(key.ecdh_cofactor(&peer).unwrap().as_bytes()), number(&record["ZIUT"]));
    }
}

#[test]
fn rfc_7027() {
    let Some(records) = records("rfc/rfc7027-brainpool-ecdh.txt", "dA") else { return };
    assert_eq!(records.len(), 3);
    check(&records, &["dA"], &["x_qA", "y_qA"]);
    check(&records, &["dB"], &["x_qB", "y_qB"]);
    check(&records, &["dA", "x_qB", "y_qB"], &["x_Z", "y_Z"]);
    check(&records, &["dB", "x_qA", "y_qA"], &["x_Z", "y_Z"]);
    for record in &records {
        let shared = secret_key(record, "dA").ecdh(&public_key(record, ["x_qB", "y_qB"]).unwrap()).unwrap();
        assert_eq!(hex::encode_upper(shared.as_bytes()), record["x_Z"]);
    }
}

#[test]
fn nist_public_key_validation() {
    let Some(records) = records("nist-cavp/PKV.rsp", "Result") else { return };
    assert_eq!(records.len(), 180);
    for record in &records {
        let outcome = public_key(record, ["Qx", "Qy"]).map_or_else(|error| error.to_string(), |_| "valid".into());
        let expected = ["valid", "out of range", "not on the curve"][record["Result"][3..4].parse::<usize>().unwrap()];
        assert!(outcome.contains(expected), "{record:?}: {outcome}");
    }
}

#[test]
fn nist_signatures() {
    let Some(records) = records("nist-cavp/SigVer.rsp", "Result") else { return };
    let mut valid = 0;
    for (i, record) in records.iter().enumerate() {
        let key = public_key(record, ["Qx", "Qy"]).unwrap();
        let digits = 2 * key.curve().order().unwrap().to_be_bytes().len();
        let signature = hex::decode(format!("{:0digits$x}{:0digits$x}", number(&record["R"]), number(&record["S"])));
        let scheme = Scheme::default().with_hash(record["curve"].split_once(',').unwrap().1.parse().unwrap());
        match verdict(&key, &hex::decode(&record["Msg"]).unwrap(), &signature.unwrap(), &scheme, i % 75 < 15) {
            Ok(()) if record["Result"].starts_with('P') => valid += 1,
            Err(Error::Invalid(_)) if record["Result"].starts_with('F') => {}
            other => panic!("{record:?}: {other:?}"),
        }
    }
    assert_eq!((records.len(), valid), (1125, 225));
}

fn check_eddsa(curve: &str, [secret, public, message, signature]: [&str; 4], scheme: &Scheme) {
    let [secret, public, message, mut signature] =
        [secret, public, message, signature].map(|x| hex::decode(x).unwrap());
    let secret = SecretKey::from_bytes(&Curve::named(curve).unwrap(), &secret).unwrap();
    assert_eq!(signed(&secret, &message, scheme), signature);
    let key = secret.public_key();
    assert_eq!(key.point().to_bytes().unwrap(), public);
    assert_eq!(verdict(&key, &message, &signature, scheme, true), Ok(()));
    let is_invalid = |signature: &[u8], scheme: &Scheme| {
        matches!(verdict(&key, &message, signature, scheme, false), Err(Error::Invalid(_)))
    };
    assert!(is_invalid(&signature, &scheme.clone().with_context(b"other")));
    signature[public.len() + 1] ^= 1;
    assert!(is_invalid(&signature, scheme));
}

#[test]
fn rfc_8032() {
    let Some(text) = read("rfc/rfc8032-eddsa.json") else { return };
    let vectors: Vec<Record> = serde_json::from_str(&text).unwrap();
    assert_eq!(vectors.len(), 21);
    for vector in vectors {
        let (name, scheme) =
            (&vector["algorithm"], Scheme::default().with_context(&hex::decode(&vector["context"]).unwrap()));
        let scheme = if name.ends_with("ph") { scheme.with_prehash() } else { scheme };
        let parts = ["secret", "public", "message", "signature"].map(|key| vector[key].as_str());
        check_eddsa(name.trim_end_matches(char::is_alphabetic), parts, &scheme);
    }
}

#[test]
fn ed25519_reference_signatures() {
    let Some(text) = read("rfc/ed25519-sign-first128.input") else { return };
    assert_eq!(text.lines().count(), 128);
    for fields in text.lines().map(|line| line.split(':').collect::<Vec<_>>()) {
        check_eddsa("Ed25519", [&fields[0][..64], fields[1], fields[2], &fields[3][..128]], &Scheme::default());
    }
}
