//! `verify`, `pubkey` and `ecdh` against the real `openssl`.

use crate::BINARY;
use crate::desk::Desk;
use num_bigint::BigUint;
use polyradix::{Curve, SecretKey};

impl Desk {
    /// `signature` holds for `file`, and no longer once anything is altered.
    #[track_caller]
    fn check_signature(&self, mut signature: Vec<u8>, options: &str, [file, altered]: [&str; 2]) {
        let verify = |key: &str, file: &str| format!("verify --key {key} --signature sig {options} {file}");
        self.write("sig", &signature);
        assert_eq!(self.output(BINARY, &verify("public", file)), b"verified\n");
        self.fails(&verify("public", altered), 1, "does not verify");
        self.fails(&verify("peer", file), 1, "does not verify");
        *signature.iter_mut().nth_back(2).unwrap() ^= 1;
        self.write("sig", signature);
        self.fails(&verify("public", file), 1, "does not verify");
    }

    #[track_caller]
    fn check_ecdh(&self, key: &str) {
        for (ours, theirs) in [("", 0), ("--cofactor", 1)] {
            let shared = self
                .openssl(&format!("pkeyutl -derive -inkey {key} -peerkey peer -pkeyopt ecdh_cofactor_mode:{theirs}"));
            assert_eq!(
                self.output(BINARY, &format!("ecdh --key {key} --peer peer {ours}")),
                (hex::encode(shared) + "\n").as_bytes()
            );
        }
    }
}

#[test]
fn every_weierstrass_curve_of_openssl() {
    let (desk, mut counts) = (Desk::new(), [0; 3]);
    let list = String::from_utf8(desk.openssl("ecparam -list_curves")).unwrap();
    let names =
        list.lines().filter(|line| line.starts_with("  ")).filter_map(|line| Some(line.split_once(':')?.0.trim()));
    let mut hashes = [
        "sha1",
        "sha224",
        "sha256",
        "SHA384",
        "SHA2-512",
        "sha512-224",
        "sha512-256",
        "sha3-224",
        "sha3-256",
        "sha3-384",
        "sha3-512",
    ]
    .iter()
    .cycle();
    for name in names.filter(|name| *name != "SM2" && !name.starts_with("Oakley")) {
        let named = Curve::named(name).is_ok();
        desk.generate(&format!(
            "ecparam -genkey -name {name} -param_enc {}",
            if named { "named_curve" } else { "explicit" }
        ));
        let curve = match Curve::decode(&desk.read("key")) {
            Ok(curve) => curve,
            Err(_) => {
                desk.fails("pubkey key", 2, "the binary field must have");
                counts[2] += 1;
                continue;
            }
        };
        counts[usize::from(!named)] += 1;
        desk.write("ours", desk.output(BINARY, "pubkey key"));
        let point = |file| {
            let text = String::from_utf8(desk.openssl(&format!("pkey -pubin -in {file} -text -noout"))).unwrap();
            text.lines().skip(2).take_while(|line| line.starts_with(' ')).collect::<String>()
        };
        assert!(point("ours").len() > 50 && point("ours") == point("public"), "{name}");
        assert!(!named || desk.output(BINARY, "pubkey key") == desk.openssl("pkey -in key -pubout"));
        desk.check_ecdh("key");
        let own_curve = if named { "" } else { "--curve ./key" };
        for hash in hashes.by_ref().take(if named { 2 } else { 1 }) {
            let signature = desk.openssl(&format!("dgst -{hash} -sign key message"));
            desk.check_signature(signature, &format!("--hash {hash} {own_curve}"), ["message", "altered"]);
        }

        // Digests that are short, long, led by zeros, 0, and the order itself.
        let n = BigUint::from_bytes_be(&curve.order().unwrap().to_be_bytes());
        let order = ((&n << 512u32) >> n.bits()).to_bytes_be();
        desk.write("other-digest", [0x55, 0xaa].repeat(16));
        for digest in [vec![0x89; 20], vec![0xfe; 64], [[0; 7], [7; 7], [7; 7], [7; 7]].concat(), vec![0; 32], order] {
            if named {
                desk.write("digest", digest);
                desk.check_signature(
                    desk.openssl("pkeyutl -sign -inkey key -in digest"),
                    "--digest",
                    ["digest", "other-digest"],
                );
            }
        }
    }
    assert!(counts[0] == 31 && counts[1] >= 20, "{counts:?}");
}

#[test]
fn edwards_and_sm2_signatures() {
    let desk = Desk::new();
    for algorithm in ["ed25519", "ed448", "SM2"] {
        desk.generate(&format!("genpkey -algorithm {algorithm}"));
        assert_eq!(desk.output(BINARY, "pubkey key"), desk.openssl("pkey -in key -pubout"));
        let (theirs, ours) =
            if algorithm == "SM2" { ("-digest sm3 -pkeyopt distid:me", "--hash sm3 --context me") } else { ("", "") };
        desk.check_signature(
            desk.openssl(&format!("pkeyutl -sign -inkey key -rawin -in message {theirs}")),
            ours,
            ["message", "altered"],
        );
        let shared = |key, peer| desk.output(BINARY, &format!("ecdh --key {key} --peer {peer}"));
        assert_eq!(shared("key", "peer"), shared("other", "public"));
    }
}

#[test]
fn keys_in_every_form() {
    let desk = Desk::new();
    for name in ["prime256v1", "sect233k1", "sect283r1"] {
        desk.generate(&format!("ecparam -genkey -name {name}"));
        desk.openssl("dgst -sha256 -sign key -out sig message");
        let expected = desk.openssl("pkey -in key -pubout");
        let mut forms =
            vec!["ec -in key", "ec -in key -no_public", "ec -in key -param_enc explicit -conv_form compressed"];
        forms.extend(["pkcs8 -in key -topk8 -nocrypt", "pkey -in key -ec_param_enc explicit"]);
        let public = ["", "-conv_form compressed", "-conv_form hybrid", "-param_enc explicit"]
            .map(|form| format!("ec -in key -pubout {form}"));
        for encoding in ["PEM", "DER"] {
            for form in &forms {
                desk.openssl(&format!("{form} -outform {encoding} -out form"));
                assert_eq!(desk.output(BINARY, "pubkey form"), expected, "{form}");
            }
            for form in public.iter().map(String::as_str).chain(["req -new -x509 -key key -subj /CN=test"]) {
                desk.openssl(&format!("{form} -outform {encoding} -out form"));
                desk.output(BINARY, "verify --key form --signature sig message");
            }
            for parameters in ["named_curve", "explicit"] {
                desk.openssl(&format!("ecparam -name {name} -param_enc {parameters} -outform {encoding} -out form"));
                assert_eq!(
                    desk.output(BINARY, "mul --curve form 5"),
                    desk.output(BINARY, &format!("mul --curve {name} 5"))
                );
            }
        }
        let text = String::from_utf8(desk.openssl("pkey -in key -text")).unwrap();
        let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [
            format!("\u{feff}My key\n{text}").into(),
            text.replace('\n', " \r\n  ").into(),
            text.replace('\n', "").into(),
            utf16,
        ] {
            desk.write("form", saved);
            assert_eq!(desk.output(BINARY, "pubkey form"), expected);
        }
    }
}

#[test]
fn a_shared_secret_keeps_its_leading_zeros() {
    let desk = Desk::new();
    desk.generate("ecparam -genkey -name prime256v1");
    let peer = polyradix::PublicKey::decode(&desk.openssl("pkey -in other -pubout")).unwrap();
    let shared = |d: &u32| SecretKey::from_bytes(peer.curve(), &d.to_be_bytes()).unwrap().ecdh(&peer).unwrap();
    let d = (1..).find(|d| shared(d).as_bytes()[0] == 0).unwrap();
    desk.write("small", hex::decode(format!("30310201010420{d:064x}a00a06082a8648ce3d030107")).unwrap());
    desk.check_ecdh("small");
}

#[test]
fn a_refusal_says_why() {
    let desk = Desk::new();
    desk.generate("ecparam -genkey -name sect233k1");
    let signature = desk.openssl("dgst -sha256 -sign key message");
    let mut der = desk.openssl("pkey -in key -pubout -outform DER");
    for (name, bytes) in [("sig", &signature[..]), ("cut-sig", &signature[..30]), ("cut", &der[..50]), ("empty", &[])] {
        desk.write(name, bytes);
    }
    desk.write("hex-sig", hex::encode(&signature));
    desk.write("cut-pem", &desk.openssl("pkey -in key")[..90]);
    *der.last_mut().unwrap() ^= 1;
    desk.write("off", &der);
    // (0, 1) has order 2.
    der.iter_mut().rev().take(60).enumerate().for_each(|(i, byte)| *byte = u8::from(i == 0));
    desk.write("small", &der);
    for (name, command) in [
        ("p256", "genpkey -algorithm EC -pkeyopt group:P-256"),
        ("unknown", "genpkey -algorithm EC -pkeyopt group:secp224k1"),
        ("x25519", "genpkey -algorithm x25519"),
        ("ed", "genpkey -algorithm ed25519"),
        ("ed-public", "pkey -in ed -pubout"),
        ("locked", "pkcs8 -in key -topk8 -passout pass:word"),
        ("locked-der", "pkcs8 -in key -topk8 -passout pass:word -outform DER"),
        ("locked-old", "ec -in key -aes128 -passout pass:word"),
        ("parameters", "ecparam -name secp384r1"),
    ] {
        desk.openssl(&format!("{command} -out {name}"));
    }
    for (arguments, cause) in [
        ("ecdh --key key --peer off", "not on the curve"),
        ("ecdh --key key --peer small", "wrong subgroup"),
        ("ecdh --key p256 --peer public", "another curve: K-233, not P-256"),
        ("ecdh --key key --peer cut", "malformed DER"),
        ("ecdh --key key --peer key", "holds a private key"),
        ("sign --key public message", "holds a public key"),
        ("pubkey parameters", "only curve parameters"),
        ("pubkey unknown", "-param_enc explicit"),
        ("ecdh --key x25519 --peer public", "not for X25519"),
        ("pubkey locked", "--passphrase-file"),
        ("pubkey locked-der", "--passphrase-file"),
        ("pubkey locked-old", "--passphrase-file"),
        ("pubkey cut-pem", "cut short"),
        ("pubkey message", "neither PEM nor DER"),
        ("pubkey empty", "empty"),
        ("pubkey /dev/zero", "1 MiB"),
        ("verify --key public --signature cut-sig message", "malformed DER"),
        ("verify --key public --signature hex-sig message", "hex or base64"),
        ("verify --key public --signature sig --encoding raw message", "r‖s has 58"),
        ("verify --key public --signature sig --hash md5 message", "unknown hash"),
        ("verify --key public --signature sig --prehash message", "no prehash"),
        ("verify --key public --signature sig --hash sha256 --digest message", "32 bytes, not 6"),
        ("verify --key public --signature sig missing", "cannot read missing"),
        ("verify --key public --signature sig .", "cannot read the message"),
        ("verify --key ed-public --signature cut-sig message", "64 bytes, not 30"),
        ("verify --key ed-public --signature sig --hash sha1 message", "its own hash"),
    ] {
        desk.fails(arguments, 2, cause);
    }
}
