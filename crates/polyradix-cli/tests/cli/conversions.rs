//! `pubkey` and `import` among the forms of a key.

use crate::desk::Desk;

#[test]
fn a_public_key_goes_round_every_form() {
    let desk = Desk::new();
    for curve in ["P-256", "P-521", "Ed25519", "X25519", "K-233"] {
        desk.keygen(curve);
        desk.write("last", desk.read("public"));
        let skipped = match curve {
            "K-233" => &["jwk", "openssh"][..],
            "X25519" => &["openssh"],
            _ => &[],
        };
        for format in ["der", "jwk", "openssh", "hex"].into_iter().filter(|format| !skipped.contains(format)) {
            desk.ours(&format!("pubkey last --format {format} --output next"));
            desk.write("last", desk.read("next"));
        }
        assert_eq!(desk.ours(&format!("pubkey last --curve {curve}")), desk.read("public"));
        assert_eq!(desk.ours("pubkey key --format der"), desk.openssl("pkey -in key -pubout -outform DER"));
    }
    let compressed = desk.openssl("ec -in key -pubout -conv_form compressed -outform DER");
    let digits = hex::encode(&compressed[compressed.len() - 31..]) + "\n";
    assert_eq!(desk.ours("pubkey key --format hex --compressed"), digits.as_bytes());
    desk.fails("pubkey key --format openssh", 2, "only on Ed25519");
    desk.write("other", desk.read("key"));
    desk.fails("pubkey key --output other", 2, "holds a private key");
}

#[test]
fn a_damaged_private_key_does_not_give_way_to_the_public_one_beside_it() {
    let desk = Desk::new();
    desk.keygen("P-256");
    desk.write("both", desk.text("key").replacen("MI", "M", 1) + &desk.text("public"));
    desk.fails("pubkey both", 2, "PRIVATE KEY block");
}

#[test]
fn verify_takes_the_public_half_of_a_private_key() {
    let desk = Desk::new();
    desk.keygen("P-256");
    desk.openssl("dgst -sha256 -sign key -out sig message");
    desk.ours("verify --key key --signature sig message");
    desk.fails("verify --key key --signature sig altered", 1, "does not verify");
    desk.fails("verify --key key --curve P-384 --signature sig message", 2, "another curve");
}

#[test]
fn a_private_key_in_hex_is_imported() {
    let (desk, digits) = (Desk::new(), "01".repeat(32));
    desk.write("der", hex::decode(format!("302e0201010420{digits}a00706052b8104000a")).unwrap());
    let expected = desk.openssl("ec -inform DER -in der -pubout");
    for saved in [format!("{digits}\n"), format!("\u{feff}0x{digits}\r\n"), format!("KEY=\"00:{}\"", "01:".repeat(32))]
    {
        let key = crate::succeed("import --curve secp256k1 -", saved);
        assert_eq!(crate::succeed("pubkey -", key).as_bytes(), expected);
    }
    desk.write("hex", &digits[2..]);
    desk.fails("import --curve secp256k1 hex", 2, "it has 62 digits, and a key has 64");
    desk.fails("pubkey --curve secp256k1 hex", 2, "goes through import");
    desk.write("hex", &digits);
    desk.write("open", "horse");
    desk.ours("import --curve X25519 hex --passphrase-file open --format der --output locked");
    assert!(desk.openssl("pkey -inform DER -in locked -passin file:open -outform DER").ends_with(&[1; 32]));
    assert!(desk.ours("import locked --passphrase-file open").starts_with(b"-----BEGIN ENCRYPTED"));
    assert_eq!(desk.ours("import locked --passphrase-file open --decrypt"), desk.ours("import --curve X25519 hex"));
}
