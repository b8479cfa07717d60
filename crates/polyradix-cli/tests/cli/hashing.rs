//! `hash-to-curve`.

use crate::vectors::read;
use crate::{refuse, run, succeed};
use polyradix::text::decode_hex_vartime;
use polyradix::{Curve, Layout};
use serde_json::Value;

#[test]
fn the_vectors_of_rfc_9380() {
    for name in ["P-256", "P-384", "secp256k1", "Ed25519", "Ed448", "BLS12-381"] {
        let suite = Curve::named(name).unwrap().hash_suite().unwrap().replace(':', "_");
        for (ending, option) in
            [("RO", ""), ("NU", "--nonuniform")].iter().take(if name == "secp256k1" { 1 } else { 2 })
        {
            let Some(file) = read(&format!("rfc9380/{}.json", suite.replace("RO_", ending))) else { return };
            let file: Value = file.parse().unwrap();
            let dst = file["dst"].as_str().unwrap();
            for case in (0..5).map(|i| &file["vectors"][i]) {
                let command = format!("hash-to-curve --curve {name} --dst {dst} {option} --format json -");
                assert_eq!(succeed(&command, case["msg"].as_str().unwrap()).parse::<Value>().unwrap(), case["P"]);
            }
        }
    }
}

/// Its private key is a hash to a scalar, and its blinded element a multiple of a hash to the group.
#[test]
fn the_keys_and_elements_of_rfc_9497() {
    let Some(file) = read("rfc9497/allVectors.json") else { return };
    let (file, text) = (file.parse::<Value>().unwrap(), |value: &Value| value.as_str().unwrap().to_owned());
    for (identifier, name, layout) in
        [("ristretto255-SHA512", "ristretto255", "little-endian"), ("P256-SHA256", "P-256", "polyradix")]
    {
        let suite = file.as_array().unwrap().iter().find(|suite| suite["identifier"] == identifier).unwrap();
        let (command, case) = (format!("hash-to-curve --curve {name} --format hex -"), &suite["vectors"][0]);
        let dst = base16ct::lower::encode_string(format!("DeriveKeyPairOPRFV1-\0-{identifier}").as_bytes());
        let input = decode_hex_vartime(&format!("{}0008{}00", text(&suite["seed"]), text(&suite["keyInfo"]))).unwrap();
        let key = succeed(&format!("{command} --dst-hex {dst} --scalar --layout {layout}"), input);
        assert_eq!(key.trim(), suite["skSm"]);

        let input = decode_hex_vartime(&text(&case["Input"])).unwrap();
        let element = succeed(&format!("{command} --dst-hex {}", text(&suite["groupDST"])), input);
        let mut blind = decode_hex_vartime(&text(&case["Blind"])).unwrap();
        if layout == "little-endian" {
            blind.reverse();
        }
        let mul = |k: &str, point: &str| succeed(&format!("mul --curve {name} 0x{k} --point {point}"), "");
        assert_eq!(mul(&base16ct::lower::encode_string(&blind), &element), mul("1", &text(&case["BlindedElement"])));
    }
}

#[test]
fn a_long_message_in_each_format() {
    let (curve, message) = (Curve::named("BN254").unwrap(), vec![7; 200_000]);
    let printed = |options: &str| run(&format!("hash-to-curve --curve BN254 --dst tag {options} -"), &message).stdout;
    let point = curve.hash_to_curve(&message, b"tag").unwrap();
    assert_eq!(printed("--format csv"), format!("x,y\n{point}\n").as_bytes());
    assert_eq!(printed("--format packed --layout arkworks"), point.to_bytes_in(Layout::Arkworks).unwrap());
    let k = curve.hash_to_scalar(&message, b"tag").unwrap().to_be_bytes();
    assert_eq!(printed("--scalar"), format!("k = 0x{}\n", base16ct::lower::encode_string(&k)).as_bytes());
    assert_eq!(printed("--scalar --format packed"), k);
}

#[test]
fn bad_input_exits_2_with_its_cause() {
    for (arguments, cause) in [
        ("--curve P-256 -", "--dst"),
        ("--curve P-256 --dst= -", "tag is empty"),
        ("--curve P-256 --dst-hex 7g -", "--dst-hex"),
        ("--curve K-233 --dst tag -", "only to prime curves"),
        ("--curve P-256 --dst tag missing.txt", "cannot read missing.txt"),
        ("--curve P-256 --dst tag src", "cannot read the message"),
        ("--curve P-256 --dst tag --scalar --nonuniform -", "cannot be used with"),
        ("--curve P-256 --dst tag --layout sec1 -", "--layout needs"),
        ("--curve P-256 --dst tag --layout blst --format hex -", "has no form"),
    ] {
        assert_eq!(refuse(&format!("hash-to-curve {arguments}"), "", cause), "");
    }
}
