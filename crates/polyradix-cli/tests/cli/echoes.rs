//! No error repeats a private key, wherever it was put by mistake.

use crate::BINARY;
use crate::desk::Desk;
use polyradix::SecretKey;
use std::process::Command;

/// The forms of one key, each with a piece that only it has.
fn forms(desk: &Desk) -> Vec<(String, String)> {
    desk.keygen("P-256");
    let (pem, key) = (desk.text("key"), SecretKey::decode(&desk.read("key")).unwrap());
    let (jwk, hex) = (key.to_jwk(None).unwrap().to_string(), hex::encode(key.to_bytes()));
    let base64: String = pem.lines().filter(|line| !line.starts_with('-')).collect();
    let d = jwk.rsplit('"').nth(1).unwrap().to_string();
    let (of_der, of_hex, of_d) = (&base64[48..60], &hex[8..24], &d[8..20]);
    [(&pem, of_der), (&base64, of_der), (&jwk, of_d), (&hex, of_hex), (&format!("0x{hex}"), of_hex)]
        .map(|(text, piece)| (text.clone(), piece.into()))
        .into()
}

#[test]
fn as_an_argument() {
    let desk = Desk::new();
    for (text, piece) in forms(&desk) {
        for line in [
            r#"sign --key "$K" message"#,
            r#"sign --key="$K" message"#,
            r#"sign --key $K message"#,
            r#"sign --key key "$K""#,
            r#"sign --key key --hash "$K" message"#,
            r#"pubkey "$K""#,
            r#"pubkey -- "$K""#,
            r#"ecdh --key key --peer "$K""#,
            r#"keygen --curve "$K""#,
            r#""$K""#,
        ] {
            let mut shell = Command::new("sh");
            let output =
                shell.args(["-c", &format!("{BINARY} {line}")]).env("K", &text).current_dir(desk.path("")).output();
            let output = output.unwrap();
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(output.status.code() == Some(2) && message.contains("private key"), "{line}: {message}");
            assert!(!message.contains(&piece), "{line}: {message}");
        }
    }
    desk.fails(&format!("pubkey {}/NoSuchKeyFileWithAVeryLongName2027", desk.path("").display()), 2, "NoSuchKey");
}

#[test]
fn as_the_wrong_file() {
    let desk = Desk::new();
    for (text, piece) in forms(&desk) {
        desk.write("secret", text);
        for line in [
            "verify --key secret --curve P-384 --signature message message",
            "verify --key public --signature secret --armor hex message",
            "verify --key public --signature message --armor hex --digest secret",
            "mul --curve ./secret 1",
            "verify --batch secret --key public",
            "verify --batch secret --tokens --key public",
        ] {
            let output = desk.run(BINARY, line);
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!output.status.success() && !printed.contains(&piece), "{line}: {printed}");
        }
    }
}
