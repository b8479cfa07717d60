//! Published vectors through `mul --batch`, by every method.

use crate::{json, succeed};
use num_bigint::BigUint;
use std::collections::BTreeMap;

type Record = BTreeMap<String, String>;

/// The `key = value` paragraphs of a vector file that have `key`, each with its section's curve.
fn records(file: &str, key: &str) -> Option<Vec<Record>> {
    let folder =
        std::env::var("POLYRADIX_SHARED").inspect_err(|_| eprintln!("skipped: POLYRADIX_SHARED is unset")).ok()?;
    let text = std::fs::read_to_string(format!("{folder}/vectors/{file}")).unwrap().replace('\r', "");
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

fn number(hex: &str) -> BigUint {
    BigUint::parse_bytes(hex.trim_start_matches("0x").as_bytes(), 16).unwrap()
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
        for method in listed.as_array().unwrap().iter().map(option).chain([String::new()]) {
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
}

#[test]
fn rfc_7027() {
    let Some(records) = records("rfc/rfc7027-brainpool-ecdh.txt", "dA") else { return };
    assert_eq!(records.len(), 3);
    check(&records, &["dA"], &["x_qA", "y_qA"]);
    check(&records, &["dB"], &["x_qB", "y_qB"]);
    check(&records, &["dA", "x_qB", "y_qB"], &["x_Z", "y_Z"]);
    check(&records, &["dB", "x_qA", "y_qA"], &["x_Z", "y_Z"]);
}
