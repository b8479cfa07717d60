//! A key file gives the key that it means, or a message that names the cause, in the command and the library alike.

use crate::BINARY;
use crate::desk::Desk;
use polyradix::{Curve, Error, PublicKey, SecretKey};

/// The keys `a` and `b` on P-256, each as `.key`, `.pub`, `.crt` and `.csr`, with a signature of `message` in `.sig`.
fn two_keys() -> Desk {
    let desk = Desk::new();
    for name in ["a", "b"] {
        desk.openssl(&format!("ecparam -genkey -noout -name prime256v1 -out {name}.key"));
        desk.openssl(&format!("pkey -in {name}.key -pubout -out {name}.pub"));
        desk.openssl(&format!("req -new -x509 -key {name}.key -subj /CN={name} -out {name}.crt"));
        desk.openssl(&format!("req -new -key {name}.key -subj /CN={name} -out {name}.csr"));
        desk.openssl(&format!("dgst -sha256 -sign {name}.key -out {name}.sig message"));
    }
    desk
}

fn tlv(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    let length = body.len().to_be_bytes().into_iter().skip_while(|&byte| byte == 0).collect::<Vec<_>>();
    let header =
        if body.len() < 128 { vec![body.len() as u8] } else { [vec![128 + length.len() as u8], length].concat() };
    [vec![tag], header, body].concat()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn each_line(text: &str, prefix: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

impl Desk {
    fn joined(&self, names: &str) -> Vec<u8> {
        names.split(' ').flat_map(|name| self.read(name)).collect()
    }

    fn base64(&self, bytes: &[u8]) -> String {
        self.write("bytes", bytes);
        String::from_utf8(self.openssl("base64 -in bytes")).unwrap()
    }

    fn pem(&self, label: &str, der: &[u8]) -> String {
        format!("-----BEGIN {label}-----\n{}-----END {label}-----\n", self.base64(der))
    }

    #[track_caller]
    fn is_public(&self, file: impl AsRef<[u8]>, name: &str) {
        let (file, shown) = (file.as_ref(), String::from_utf8_lossy(file.as_ref()));
        assert_eq!(
            PublicKey::decode(file).and_then(|key| key.to_pem()),
            Ok(self.text(&format!("{name}.pub"))),
            "{shown}"
        );
        self.write("file", file);
        self.output(BINARY, &format!("verify --key file --signature {name}.sig message"));
    }

    #[track_caller]
    fn is_private(&self, file: impl AsRef<[u8]>, name: &str) {
        let (file, expected) = (file.as_ref(), self.text(&format!("{name}.pub")));
        let ours = SecretKey::decode(file).and_then(|key| key.public_key().to_pem());
        assert_eq!(ours.as_ref(), Ok(&expected), "{}", String::from_utf8_lossy(file));
        self.write("file", file);
        assert_eq!(self.output(BINARY, "pubkey file"), expected.as_bytes());
    }

    #[track_caller]
    fn refuses<K: std::fmt::Debug>(
        &self,
        decode: fn(&[u8]) -> Result<K, Error>,
        command: &str,
        file: &[u8],
        cause: &str,
    ) {
        let message = decode(file).expect_err(cause).to_string();
        assert!(message.contains(cause) && !message.contains("--"), "{message:?} does not say {cause:?}");
        self.write("file", file);
        self.fails(command, 2, &message);
    }

    #[track_caller]
    fn is_no_public(&self, file: impl AsRef<[u8]>, cause: &str) {
        self.refuses(PublicKey::decode, "verify --key file --signature a.sig message", file.as_ref(), cause);
    }

    #[track_caller]
    fn is_no_private(&self, file: impl AsRef<[u8]>, cause: &str) {
        self.refuses(SecretKey::decode, "sign --key file message", file.as_ref(), cause);
    }
}

#[test]
fn a_key_quoted_in_a_certificate_is_only_a_comment() {
    let desk = two_keys();
    desk.openssl("ecparam -name secp384r1 -out curve");
    for lead in ["", "See\n"] {
        let comment = tlv(0x16, &[lead.as_bytes(), &desk.joined("b.pub b.key curve")]);
        let request = format!("req -new -x509 -key a.key -subj /CN=a -addext nsComment=DER:{}", hex::encode(comment));
        let der = desk.openssl(&format!("{request} -outform DER"));
        desk.is_public(&der, "a");
        desk.fails("verify --key file --signature b.sig message", 1, "does not verify");
        desk.is_no_private(&der, "holds a certificate");
        desk.refuses(Curve::decode, "mul --curve file 1", &der, "holds a certificate");
        desk.is_public(hex::encode(&der), "a");
        desk.is_no_public(&der[..der.len() - 9], "cut short");
        desk.is_no_public(&der[1..], "binary data");
        desk.is_public(desk.openssl(&format!("{request} -text")), "a");
        if lead.is_empty() {
            let listing = PublicKey::decode(&desk.openssl(&format!("{request} -text -noout")));
            assert!(listing.unwrap_err().to_string().contains("a public key or a certificate is needed"));
        }
    }
}

#[test]
fn text_that_only_looks_like_a_block_is_not_one() {
    let desk = two_keys();
    let (a, b) = (desk.text("a.pub"), desk.text("b.pub"));
    let flat = b.replace('\n', " ");
    for lookalike in [
        format!("The old key was {b}"),
        format!("# {flat}\n"),
        each_line(&b, "# "),
        each_line(&b, "> "),
        format!("Before:\n{}", each_line(&b, "    ")),
        "A key starts with -----BEGIN PUBLIC KEY----- and has two lines.\n".into(),
        "-----BEGIN PUBLIC KEY----- is its first line.\n".into(),
        "0 is the first byte of DER, and of this title\n".into(),
        b.replace("PUBLIC KEY", "COMMENT"),
        b.replace("PUBLIC KEY", "X509 CRL"),
    ] {
        desk.is_public(format!("{lookalike}{a}"), "a");
        desk.is_public(format!("{a}{lookalike}"), "a");
    }
    desk.is_no_public(format!("# {flat}{flat}"), "commented out");
    desk.is_no_public(each_line(&b, "// "), "commented out");
    desk.write("file", format!("note: {b}{}", desk.text("a.key")));
    assert!(PublicKey::decode(&desk.read("file")).unwrap_err().to_string().contains("holds a private key"));
    desk.output(BINARY, "verify --key file --signature a.sig message");
    desk.is_no_public(b.replace("PUBLIC KEY", "COMMENT"), "the label COMMENT");
    desk.is_no_public(b.replace("PUBLIC", "PRIVATE"), "the label PRIVATE KEY");

    let mut json: serde_json::Value = Curve::named("P-192").unwrap().to_json().parse().unwrap();
    json["note"] = String::from_utf8(desk.openssl("ecparam -name secp384r1")).unwrap().into();
    desk.write("curve", json.to_string());
    assert_eq!(desk.output(BINARY, "mul --curve curve 5"), desk.output(BINARY, "mul --curve P-192 5"));
}

#[test]
fn of_several_blocks_the_one_that_openssl_takes() {
    let desk = two_keys();
    for (name, command) in [
        ("locked", "ec -in b.key -aes128 -passout pass:word"),
        ("locked8", "pkcs8 -in b.key -topk8 -passout pass:word"),
        ("curve", "ecparam -name secp384r1"),
        ("unknown", "ecparam -name secp224k1"),
        ("dh", "genpkey -genparam -algorithm DH -pkeyopt group:ffdhe2048"),
        ("rsa.crt", "req -x509 -newkey rsa:1024 -nodes -keyout rsa.key -subj /CN=rsa"),
    ] {
        desk.openssl(&format!("{command} -out {name}"));
    }
    desk.write("junk", "-----BEGIN NOTE-----\nNot base64!\n-----END NOTE-----\n");
    desk.write("ssh", desk.pem("OPENSSH PRIVATE KEY", b"openssh-key-v1"));
    desk.write("bad.crt", desk.text("b.crt").replacen("MI", "M", 1));
    desk.write("cut.crt", &desk.read("b.crt")[..93]);
    let others = "locked locked8 curve unknown dh junk ssh b.csr";
    let check = |others: &str, ours: &str, oracle: &str, is_read: fn(&Desk, Vec<u8>, &str)| {
        for names in others.split(' ').flat_map(|other| [format!("{other} {ours}"), format!("{ours} {other}")]) {
            is_read(&desk, desk.joined(&names), "a");
            assert_eq!(desk.openssl(&format!("{oracle} -in file -passin pass:none")), desk.read("a.pub"), "{names}");
        }
    };
    check(&format!("{others} b.key rsa.key b.crt rsa.crt bad.crt"), "a.pub", "pkey -pubin", Desk::is_public);
    check(&format!("{others} b.pub b.crt bad.crt"), "a.key", "pkey -pubout", Desk::is_private);
    check("curve unknown junk b.key b.csr", "a.crt", "x509 -pubkey -noout", Desk::is_public);
    for names in ["a.crt locked", "locked a.crt", "a.crt b.crt", "a.pub b.pub", "a.crt cut.crt", "cut.crt a.pub"] {
        desk.is_public(desk.joined(names), "a");
    }
    desk.is_private(desk.joined("a.key b.key"), "a");
    assert_eq!(Curve::decode(&desk.joined("dh locked junk curve unknown")).unwrap().name(), "P-384");

    // The next certificate of a chain is another's, so it never stands in for the first.
    desk.is_no_public(desk.joined("rsa.crt a.crt"), "algorithm is RSA");
    desk.is_no_public(desk.joined("curve bad.crt a.crt"), "the CERTIFICATE block at line 4");
    desk.is_no_public(desk.joined("cut.crt a.crt"), "cut short");
    desk.is_no_private(desk.joined("a.crt locked"), "encrypted");
    desk.is_no_private(desk.joined("a.crt locked8"), "encrypted");
    let chain = String::from_utf8(desk.joined("a.crt b.crt")).unwrap();
    for saved in [
        format!(" {chain}"),
        format!("\u{200b}{chain}"),
        format!("\u{ef}\u{bb}\u{bf}{chain}"),
        format!("-{chain}"),
        format!("export CHAIN=\"{chain}\""),
        format!("chain: {}", chain.replace('\n', " ")),
        format!("chain: {}", chain.replace('\n', "\n  ")),
        chain.replace("-\n-", "--"),
        chain.replace("-----BEGIN", "\u{feff}-----BEGIN"),
    ] {
        desk.is_public(saved, "a");
    }
}

#[test]
fn a_damaged_begin_line_never_hands_the_job_to_the_next_block() {
    let desk = two_keys();
    let (first, second) = (desk.text("b.crt"), desk.text("a.crt"));
    let body = first.split_once('\n').unwrap().1;
    let lines = [
        "----BEGIN CERTIFICATE-----\n",
        "-----BEGIN CERTIFICATE----\n",
        "-----BEGIN CERTIFICATE\n",
        "-----BEGN CERTIFICATE-----\n",
        "-----BEGINCERTIFICATE-----\n",
        "-----begin certificate-----\n",
        "-----BEGIN CERTIFICAT-----\n",
        "x-----BEGIN CERTIFICATE-----\n",
        "#-----BEGIN CERTIFICATE-----\n",
        "The chain:\n  -----BEGIN CERTIFICATE-----\n",
        "",
    ];
    let whole = [first.replace("-----", "\u{2014}"), body.replace("-----END CERTIFICATE-----", "")];
    for damaged in lines.map(|line| format!("{line}{body}")).into_iter().chain(whole) {
        desk.is_no_public(format!("{damaged}{second}"), "no proper BEGIN line");
        desk.is_public(format!("{second}{damaged}"), "a");
    }
    desk.is_public(each_line(&first, "# ") + &second, "a");
    desk.is_no_public(&desk.joined("b.pub a.pub")[1..], "no proper BEGIN line");
    desk.is_no_private(&desk.joined("b.key a.key")[1..], "no proper BEGIN line");
}

#[test]
fn every_label_and_layout() {
    let desk = two_keys();
    let der = |command: &str| desk.openssl(&format!("{command} -outform DER"));
    let (public, certificate, request) = (der("pkey -in a.key -pubout"), der("x509 -in a.crt"), der("req -in a.csr"));
    let (sec1, pkcs8) = (der("ec -in a.key"), der("pkcs8 -in a.key -topk8 -nocrypt"));
    for (labels, der) in [
        ("PUBLIC KEY,ECDSA PUBLIC KEY,EC PUBLIC KEY", &public),
        ("CERTIFICATE,X509 CERTIFICATE,X.509 CERTIFICATE", &certificate),
        ("CERTIFICATE REQUEST,NEW CERTIFICATE REQUEST", &request),
    ] {
        labels.split(',').for_each(|label| desk.is_public(desk.pem(label, der), "a"));
        desk.is_public(der, "a");
        desk.is_public([der, &b"\r\n"[..]].concat(), "a");
    }
    for label in ["PRIVATE KEY", "EC PRIVATE KEY", "ANY PRIVATE KEY", "ECDSA PRIVATE KEY"] {
        [&sec1, &pkcs8].iter().for_each(|der| desk.is_private(desk.pem(label, der), "a"));
    }
    for command in [
        "x509 -in a.crt -addtrust serverAuth -setalias alias -trustout",
        "x509 -in a.crt -text",
        "x509 -req -in a.csr -signkey a.key",
        "req -in a.csr -text -newhdr",
        "spkac -key a.key -digest sha256",
    ] {
        desk.is_public(desk.openssl(command), "a");
    }
    desk.is_public([certificate, der("x509 -in b.crt")].concat(), "a");
    desk.openssl("pkcs12 -export -inkey a.key -in a.crt -passout pass: -name a -out a.p12");
    let unpacked = desk.openssl("pkcs12 -in a.p12 -passin pass: -nodes");
    desk.is_public(&unpacked, "a");
    desk.is_private(&unpacked, "a");
    desk.is_no_private(desk.read("a.p12"), "openssl pkcs12");
    desk.is_no_public(der("crl2pkcs7 -nocrl -certfile a.crt"), "openssl pkcs7");
    desk.is_no_public(desk.openssl("crl2pkcs7 -nocrl -certfile a.crt"), "openssl pkcs7");

    // The curve beside the key, and only inside it.
    let (curve, bare) = (der("ecparam -name prime256v1"), tlv(0x30, &[&sec1[2..39]]));
    desk.is_private([&curve[..], &sec1].concat(), "a");
    desk.is_private(desk.pem("EC PARAMETERS", &curve) + &desk.pem("EC PRIVATE KEY", &bare), "a");
    desk.is_no_private(&bare, "which curve");
    let wrapped = |curve: &[u8]| tlv(0x30, &[&[2, 1, 0], &tlv(0x30, &[&public[4..13], curve]), &tlv(4, &[&sec1])]);
    desk.is_private(wrapped(&[]), "a");
    desk.is_no_private(wrapped(&der("ecparam -name secp256k1")), "two different curves");
    let mut changed = sec1.clone();
    changed[30] ^= 1;
    desk.is_no_private(changed, "does not match the public key");
}

#[test]
fn sm2_and_ed25519_keys_of_other_releases() {
    let desk = Desk::new();
    desk.openssl("genpkey -algorithm SM2 -out a.key");
    let (sec1, oid) = (desk.openssl("ec -in a.key -outform DER"), desk.openssl("ecparam -name SM2 -outform DER"));
    let (point, expected) = (&sec1[sec1.len() - 68..], SecretKey::decode(&desk.read("a.key")).unwrap().public_key());
    desk.write("a.pub", expected.to_pem().unwrap());
    assert_eq!(expected.point().to_bytes().unwrap(), point[3..]);
    desk.is_private(desk.pem("SM2 PARAMETERS", &oid) + &desk.pem("SM2 PRIVATE KEY", &sec1), "a");
    assert_eq!(Curve::decode(desk.pem("SM2 PARAMETERS", &oid).as_bytes()).unwrap().name(), "SM2");
    for parameters in [&oid[..], &desk.openssl("ecparam -name SM2 -param_enc explicit -outform DER"), &[5, 0], &[]] {
        let algorithm = tlv(0x30, &[&oid, parameters]);
        assert_eq!(PublicKey::decode(&tlv(0x30, &[&algorithm, point])).as_ref(), Ok(&expected));
        desk.is_private(tlv(0x30, &[&[2, 1, 0], &algorithm, &tlv(4, &[&sec1])]), "a");
    }

    // PKCS #8 with attributes, and its second version, which holds the public key too.
    desk.openssl("genpkey -algorithm ed25519 -outform DER -out a.key");
    desk.openssl("pkey -inform DER -in a.key -pubout -out a.pub");
    let (key, point) = (desk.read("a.key"), desk.openssl("pkey -pubin -in a.pub -outform DER").split_off(11));
    let usage = tlv(0xa0, &[&hex::decode("300b0603551d0f310403020780").unwrap()]);
    desk.is_private(tlv(0x30, &[&key[2..], &usage]), "a");
    let mut second = tlv(0x30, &[&[2, 1, 1], &key[5..], &usage, &tlv(0x81, &[&point])]);
    desk.is_private(&second, "a");
    second[20] ^= 1;
    desk.is_no_private(second, "does not match the public key");
}

#[test]
fn the_identifiers_of_wtls() {
    let desk = Desk::new();
    for (number, name) in [(3, "K-163"), (10, "K-233"), (11, "B-233"), (12, "P-224")] {
        for encoding in ["named_curve", "explicit"] {
            let key =
                desk.openssl(&format!("ecparam -genkey -name wap-wsg-idm-ecid-wtls{number} -param_enc {encoding}"));
            assert_eq!(SecretKey::decode(&key).unwrap().curve().name(), name);
        }
    }
}

/// A file as it arrives by clipboard, editor or environment variable.
fn mangled(desk: &Desk, pem: &str, der: &[u8]) -> Vec<Vec<u8>> {
    let (base64, hex) = (desk.base64(der), hex::encode(der));
    let pairs: Vec<_> = der.iter().map(|byte| format!("{byte:02X}")).collect();
    let texts = [
        pem.replace('\n', "\r"),
        pem.replace('\n', " "),
        pem.replace('\n', ""),
        pem.replace('\n', "\\n"),
        pem.replace('\n', "\\\\r\\\\n"),
        format!("My\0key\n{pem}\0"),
        format!("\u{feff}{}\x1a", pem.replace('\n', " \r\n\r\n")),
        format!("KEY='{}'\n", pem.replace('\n', "\\n")),
        format!("key: |\n{}", each_line(pem, "  ")),
        serde_json::json!({"id": 1, "key": pem}).to_string().replace('/', "\\/"),
        format!("export KEY=\"{}\"\n", base64.replace('\n', "")),
        base64.replace(['\n', '='], ""),
        base64,
        desk.base64(pem.as_bytes()),
        format!("0x{hex}\n"),
        pairs.join(":"),
        pairs.chunks(16).map(|row| row.join(" ") + "\r\n").collect(),
    ];
    let marked = [(pem, u16::to_le_bytes as fn(_) -> _), (pem, u16::to_be_bytes), (&hex, u16::to_le_bytes)]
        .map(|(text, unit)| utf16(&format!("\u{feff}{text}"), unit));
    let latin1 = [b"Cl\xe9 de Ren\xe9\n", pem.as_bytes()].concat();
    texts.map(Vec::from).into_iter().chain(marked).chain([latin1]).collect()
}

#[test]
fn a_mangled_file_gives_the_same_key() {
    let desk = two_keys();
    let forms = |command: &str| {
        let pem = String::from_utf8(desk.openssl(command)).unwrap();
        mangled(&desk, &pem, &desk.openssl(&format!("{command} -outform DER")))
    };
    forms("ec -in a.key").iter().for_each(|file| desk.is_private(file, "a"));
    forms("ec -in a.key -pubout").iter().chain(&forms("x509 -in a.crt")).for_each(|file| desk.is_public(file, "a"));
    let expected = desk.output(BINARY, "mul --curve P-256 5");
    for file in forms("ecparam -name prime256v1").iter().chain(&forms("ecparam -name prime256v1 -param_enc explicit")) {
        assert_eq!(Curve::decode(file).unwrap().name(), "P-256");
        desk.write("file", file);
        assert!(file.starts_with(b"{") || desk.output(BINARY, "mul --curve file 5") == expected);
    }
}

#[test]
fn a_refusal_says_what_the_file_looks_like() {
    let desk = two_keys();
    let (pem, der) = (desk.text("a.pub"), desk.openssl("pkey -in a.key -pubout -outform DER"));
    let (hex, base64) = (hex::encode(&der), desk.base64(&der));
    for (file, cause) in [
        (hex[52..].into(), "a bare point or private key of 65 bytes in hex"),
        (format!("30{}", "7f".repeat(31)), "32 bytes in hex"),
        (desk.base64(&[0xab; 32]), "32 bytes in base64"),
        (hex[..101].into(), "odd number of digits"),
        (hex[..100].into(), "cut short"),
        (base64[..64].into(), "cut short"),
        (format!("{}-_", &base64[..62]), "base64url"),
        (format!("00000000: {}  0Y0.\n00000004: 0607  ..", &hex[..8]), "hex dump"),
        ("0x30, 0x59, 0x30".into(), "source code"),
        (pem.replace("-----", "\u{2014}\u{2013}"), "five plain hyphens"),
        (pem[1..].into(), "five plain hyphens"),
        (pem[27..].into(), "damaged BEGIN or END"),
        (pem.replace('\n', "%0A").replace(' ', "%20"), "percent-encoded"),
        (pem.replace("\nMF", "\n\u{a0}MF"), "no-break space"),
        (pem.replace("\nMF", "\nComment: mine\n\nMF"), "header line"),
        (pem.replace("\nMF", "\n*MF"), "line 1 is not base64"),
        (String::from_utf8(desk.openssl("pkey -in a.key -text_pub -noout")).unwrap(), "without its PEM block"),
        (r#"{"kty": "EC", "crv": "P-256"}"#.into(), "JSON Web Key"),
        ("<!DOCTYPE html><title>Not found</title>".into(), "HTML"),
        ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me@home".into(), "OpenSSH"),
        (desk.pem("PGP PUBLIC KEY BLOCK", b"\x99"), "OpenPGP"),
        ("$PUBLIC_KEY\n".into(), "variable"),
        ("keys/public.pem".into(), "name of a file"),
        (" \r\n".into(), "empty"),
        (String::from_utf8_lossy(&der).into(), "saved as text"),
    ] {
        desk.is_no_public(file, cause);
    }
    desk.is_no_private(desk.pem("OPENSSH PRIVATE KEY", b"openssh-key-v1"), "OpenSSH key is malformed");
    desk.is_no_public(&der[26..], "a bare point or private key of 65 bytes");
    desk.is_no_public(utf16(&pem, u16::to_le_bytes), "UTF-16 without a byte-order mark");
    desk.is_no_public(desk.read("a.sig"), "a signature");
}
