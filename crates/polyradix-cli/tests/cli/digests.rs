//! What `--digest` signs is a digest, and never a file or a text that only passes for one.

use crate::desk::Desk;
use polyradix::{Error, Scheme, SecretKey};

#[test]
fn a_file_that_has_no_hashs_length_is_refused() {
    let desk = Desk::new();
    desk.keygen("P-256");
    desk.ours("sign --key key --output sig message");
    let key = SecretKey::decode(&desk.read("key")).unwrap();
    for length in [0, 1, 24, 31, 33, 65, 292, 5000] {
        desk.write("file", vec![0x80; length]);
        desk.fails("sign --key key --digest file", 2, "20, 28, 32, 48 or 64 bytes");
        desk.fails("verify --key public --signature sig --digest file", 2, "20, 28, 32, 48 or 64 bytes");
        let signature = key.sign(&desk.read("file"), &Scheme::default().with_digest_given());
        assert!(matches!(signature, Err(Error::Signature(_))), "{length}");
    }
}

#[test]
fn text_is_refused_by_every_kind_of_signature() {
    let desk = Desk::new();
    let hex = hex::encode(desk.openssl("dgst -sha256 -binary message"));
    let utf16 = format!("\u{feff}{hex}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [hex.clone().into(), hex[..32].into(), desk.output("sha256sum", "message"), utf16];
    for (curve, options) in [
        ("P-256", ""),
        ("P-521", "--hash sha512"),
        ("secp256k1", "--algorithm BIP340"),
        ("Ed25519", "--prehash"),
        ("SM2", "--algorithm SM2"),
    ] {
        desk.keygen(curve);
        desk.ours(&format!("sign --key key {options} --output sig message"));
        for text in &texts {
            desk.write("digest", text);
            desk.fails(&format!("sign --key key {options} --digest digest"), 2, "--armor hex");
            desk.fails(&format!("verify --key public --signature sig {options} --digest digest"), 2, "--armor hex");
        }
    }
}

#[test]
fn a_line_of_a_checksum_tool_gives_its_digest() {
    let desk = Desk::new();
    desk.keygen("P-256");
    let expected = desk.ours("sign --key key --armor hex message");
    // The name is hex, of just the length that would make the digest one of SHA-384.
    let name = "ab".repeat(16);
    desk.write(&name, desk.read("message"));
    let plain = String::from_utf8(desk.output("sha256sum", &name)).unwrap();
    for line in [
        plain.clone().into(),
        format!("\u{feff}{}", plain.to_uppercase().replace('\n', "\r\n")).into(),
        desk.output("sha256sum", &format!("--binary {name}")),
        desk.output("sha256sum", &format!("--tag {name}")),
        desk.openssl(&format!("dgst -sha256 {name}")),
        desk.openssl(&format!("dgst -sha256 -c {name}")),
    ] {
        desk.write("digest", line);
        assert_eq!(desk.ours("sign --key key --armor hex --digest digest"), expected, "{}", desk.text("digest"));
    }
    desk.write("digest", desk.output("sha256sum", "message altered"));
    desk.fails("sign --key key --armor hex --digest digest", 2, "several files");
}
