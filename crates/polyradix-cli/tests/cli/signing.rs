//! `keygen`, `sign` and `recover` against the real `openssl`.

use crate::BINARY;
use crate::desk::Desk;
use polyradix::{Curve, SecretKey};
use std::os::unix::fs::PermissionsExt;

#[test]
fn openssl_accepts_our_keys_and_signatures_on_each_of_its_curves() {
    let (desk, mut count) = (Desk::new(), 0);
    let list = String::from_utf8(desk.openssl("ecparam -list_curves")).unwrap();
    let names =
        list.lines().filter(|line| line.starts_with("  ")).filter_map(|line| Some(line.split_once(':')?.0.trim()));
    for name in names.filter(|name| *name != "SM2" && !name.starts_with("Oakley")) {
        desk.openssl(&format!("ecparam -name {name} -param_enc explicit -out parameters"));
        if let Err(error) = Curve::decode(&desk.read("parameters")) {
            assert!(error.to_string().contains("the binary field must have"), "{name}: {error}");
            continue;
        }
        desk.keygen("./parameters");
        for hash in ["sha1", "sha512"] {
            desk.ours(&format!("sign --key key --hash {hash} --output sig message"));
            desk.openssl(&format!("dgst -{hash} -verify public -signature sig message"));
        }
        assert!(!desk.run("openssl", "dgst -sha512 -verify public -signature sig altered").status.success());
        // The shortest and the longest.
        for digest in [vec![0x89; 20], vec![0xfe; 64]] {
            desk.write("digest", digest);
            desk.ours("sign --key key --digest --hedged --low-s --output sig digest");
            desk.openssl("pkeyutl -verify -pubin -inkey public -sigfile sig -in digest");
        }
        count += 1;
    }
    assert!(count >= 51, "{count}");
}

#[test]
fn openssl_reads_a_key_on_every_named_curve() {
    let desk = Desk::new();
    for curve in Curve::all().iter().filter(|curve| !curve.is_quotient() && SecretKey::generate(curve).is_ok()) {
        desk.keygen(curve.name());
        desk.write("sig", desk.ours("sign --key key message"));
        assert_eq!(desk.ours("verify --key public --signature sig message"), b"verified\n", "{curve:?}");
    }
}

#[test]
fn edwards_and_sm2_signatures_are_openssls() {
    let desk = Desk::new();
    desk.write("long", vec![7; 17 << 20]);
    for curve in ["Ed25519", "Ed448"] {
        desk.keygen(curve);
        let theirs = |file| desk.openssl(&format!("pkeyutl -sign -inkey key -rawin -in {file}"));
        assert_eq!(desk.ours("sign --key key --algorithm EdDSA message"), theirs("message"));
        assert_eq!(desk.ours("sign --key key long"), theirs("long"));
        desk.write("piped", format!("cat long | {BINARY} sign --key key -"));
        assert_eq!(desk.output("sh", "piped"), theirs("long"));
        desk.ours("sign --key key --hedged --output sig message");
        desk.openssl("pkeyutl -verify -pubin -inkey public -rawin -in message -sigfile sig");
    }
    desk.keygen("SM2");
    for (ours, identifier) in
        [("", "1234567812345678"), ("--algorithm sm2", "1234567812345678"), ("--hash sm3 --context me", "me")]
    {
        desk.ours(&format!("sign --key key {ours} --output sig message"));
        let theirs = format!("-rawin -digest sm3 -pkeyopt distid:{identifier}");
        desk.openssl(&format!("pkeyutl -verify -pubin -inkey public {theirs} -in message -sigfile sig"));
    }
}

#[test]
fn openssl_agrees_on_x25519_and_x448() {
    let desk = Desk::new();
    for function in ["X25519", "x448"] {
        desk.generate(&format!("genpkey -algorithm {function}"));
        desk.keygen(function);
        assert_eq!(desk.ours("pubkey key"), desk.read("public"));
        let shared = hex::encode(desk.openssl("pkeyutl -derive -inkey key -peerkey peer")) + "\n";
        assert_eq!(desk.ours("ecdh --key key --peer peer"), shared.as_bytes());
        assert_eq!(desk.ours("ecdh --key other --peer public"), shared.as_bytes());
        let mut zero = desk.openssl("pkey -pubin -in peer -outform DER");
        zero[12..].fill(0);
        desk.write("zero", zero);
        desk.fails("ecdh --key key --peer zero", 2, "all zeros");
        desk.fails("sign --key key message", 2, "has no signatures");
    }
}

#[test]
fn a_key_file_is_private_and_never_replaced() {
    let desk = Desk::new();
    desk.ours("keygen --curve P-256 --output key");
    assert_eq!(desk.path("key").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let key = desk.read("key");
    std::os::unix::fs::symlink("nowhere", desk.path("dangling")).unwrap();
    for name in ["key", "dangling"] {
        desk.fails(&format!("keygen --curve P-256 --output {name}"), 2, "never overwritten");
    }
    desk.fails("sign --key key --output key message", 2, "would replace");
    desk.fails("keygen --curve SM2 --format jwk --output new", 2, "cannot be on the curve");
    assert!(desk.read("key") == key && !desk.path("nowhere").exists() && !desk.path("new").exists());
    assert_ne!(desk.ours("keygen --curve P-256"), key);
}

#[test]
fn armour_recovery_and_bare_keys() {
    let desk = Desk::new();
    desk.keygen("secp256k1");
    let raw = desk.ours("sign --key key --algorithm ES256K message");
    for armor in ["hex", "base64", "base64url"] {
        let options = format!("--algorithm ES256K --armor {armor}");
        let text = String::from_utf8(desk.ours(&format!("sign --key key {options} message"))).unwrap();
        assert!(armor != "hex" || text == hex::encode(&raw) + "\n");
        desk.write("sig", format!("\u{feff}{}\r\n{}", &text[..64], &text[64..]));
        desk.ours(&format!("verify --key public --signature sig {options} message"));
        desk.fails(&format!("verify --key public --signature sig {options} altered"), 1, "does not verify");
    }
    desk.fails("verify --key public --signature sig --armor hex message", 2, "--armor names");
    desk.fails(
        "verify --key public --signature sig --armor base64 --algorithm ES256 message",
        2,
        "needs a key on P-256",
    );

    desk.write("digest", hex::encode(desk.openssl("dgst -sha256 -binary message")) + "\n");
    desk.ours("sign --key key --encoding recoverable --armor hex --digest --output sig digest");
    assert_eq!(desk.ours("recover --curve secp256k1 --signature sig --armor hex message"), desk.read("public"));
    assert_ne!(desk.ours("recover --curve secp256k1 --signature sig --armor hex altered"), desk.read("public"));
    desk.write("short", raw);
    desk.fails("recover --curve secp256k1 --signature short message", 2, "r‖s‖v has 65");

    desk.write("x", hex::encode(SecretKey::decode(&desk.read("key")).unwrap().public_key().point().x().unwrap()));
    desk.ours("sign --key key --algorithm BIP340 --output sig message");
    desk.ours("verify --key x --curve secp256k1 --algorithm BIP340 --signature sig message");
}

#[test]
fn ethereums_signature_is_that_of_its_libraries() {
    let desk = Desk::new();
    let key = SecretKey::from_bytes(&Curve::named("secp256k1").unwrap(), &[7]).unwrap();
    desk.write("key", key.to_pem().unwrap().as_bytes());
    desk.write("message", "hi");
    let signature = desk.ours("sign --key key --hash keccak256 --encoding recoverable --armor hex message");
    assert!(signature.starts_with(b"c19eff73"), "{}", String::from_utf8_lossy(&signature));
}
