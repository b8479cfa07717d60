//! Single commands and their machine-readable output.

use crate::{json, refuse, succeed};
use serde_json::json;

#[test]
fn mul_prints_full_width_hex() {
    let toy = "mul --curve ../../docs/examples/toy-curve.json";
    assert_eq!(json(&format!("{toy} -0x1")), json!({"x": "0x03", "y": "0x5b"}));
    assert_eq!(json(&format!("{toy} --hex a --point 50,a")), json!({"x": "infinity", "y": "infinity"}));
    assert_eq!(succeed(&format!("{toy} 2 --point 0203"), ""), "x = 0x50\ny = 0x0a\n");
    assert_eq!(succeed(&format!("{toy} 0x00:02 --point 04:03:06"), ""), "x = 0x50\ny = 0x0a\n");
    assert_eq!(json("mul --curve p-521 1")["x"].as_str().unwrap().len(), 2 + 132);
}

#[test]
fn bad_arguments_exit_2_with_their_cause() {
    for (arguments, cause) in [
        ("mul --curve P-256 1 --point 1,2", "not on the curve"),
        ("mul --curve P-255 1", "unknown curve"),
        ("mul --curve missing.json 1", "curve file missing.json"),
        ("mul --curve src/main.rs 1", "JSON is not valid"),
        ("mul --curve /dev/zero 1", "1 MiB"),
        ("mul --curve P-256 1 --method quick", "unknown method"),
        ("mul --curve P-256 1 --method wnaf:w=22", "64 MiB"),
        ("mul --curve P-256 1 --model round", "unknown model"),
        ("mul --curve P-256 abc", "--hex"),
        ("mul --curve P-256 1 --point a,b", "--hex"),
        ("recode ab:cd --method naf", "--hex"),
        ("mul --curve P-256 --batch missing.csv", "cannot read missing.csv"),
        ("mul --curve P-256 --batch - --threads 0", "--threads"),
        ("mul --curve P-256", "<K>"),
        (&format!("mul --curve P-256 0x{}", "f".repeat(4097)), "16384 bits"),
    ] {
        assert_eq!(refuse(arguments, "", cause), "");
    }
}

#[test]
fn recode_shows_terms_and_operations() {
    let report = json("recode -618 --method mbnaf:bases=2+3");
    assert_eq!(report["terms"][0], json!({"digit": -1, "powers": {"2": 6, "3": 2}}));
    assert_eq!([&report["operations"]["doublings"], &report["operations"]["additions"]], [6, 2]);
    assert!(succeed("recode 618 --method mbnaf", "").contains("terms: 2^6*3^2 + 2^4*3^1 - 2^1*3^1\n"));
    assert!(succeed("recode 0 --method naf", "").contains("terms: 0\n"));
    assert!(succeed("recode 2 --method tnaf", "").contains("notation: 1 0 1 0\nterms: tau^3 + tau^1\n"));
    let on_curve = json(&format!("recode 0x{} --method tau-comb:w=8 --curve K-233", "9".repeat(57)));
    assert_eq!(on_curve["operations"]["frobenius"], 29);
}

#[test]
fn bench_covers_every_listed_method() {
    let report = json("bench --curve secp160r1 --rounds 1");
    assert_eq!(
        report["methods"].as_array().unwrap().len(),
        json("methods --curve secp160r1").as_array().unwrap().len()
    );
    assert!(["mul_ns", "sqr_ns", "inv_ns", "add_ns"].iter().all(|key| report["field"][key].is_number()));
}

#[test]
fn every_subcommand_has_an_example() {
    for name in [
        "mul",
        "curves",
        "methods",
        "recode",
        "bench",
        "cost",
        "plan",
        "chain",
        "reproduce",
        "sum",
        "hash-to-curve",
        "verify",
        "pubkey",
        "ecdh",
    ] {
        assert!(succeed(&format!("{name} --help"), "").contains(&format!("\n  polyradix {name} ")));
    }
}
