//! A failed verification says what was assumed, in the command and the library alike.

use crate::desk::Desk;
use polyradix::{Error, PublicKey, Scheme, verify_batch};

fn with_hash(name: &str) -> Scheme {
    Scheme::default().with_hash(name.parse().unwrap())
}

impl Desk {
    /// `sig` does not hold for `file` under `public`, and every way of asking says each of `facts`.
    #[track_caller]
    fn assumes(&self, options: &str, file: &str, scheme: Scheme, facts: &[&str]) -> String {
        let (key, message, sig) = (PublicKey::decode(&self.read("public")).unwrap(), self.read(file), self.read("sig"));
        let verdict = key.verify(&message, &sig, &scheme);
        assert_eq!(key.prepared().verify_reader(&message[..], &sig, &scheme), verdict);
        assert_eq!(verify_batch(&[(&key, &message, &sig)], &scheme, 1).unwrap()[0], verdict);
        let Err(error @ Error::Invalid(_)) = verdict else { panic!("{verdict:?}") };
        let text = error.to_string();
        assert!(facts.iter().all(|fact| text.contains(fact)) && !text.contains("--"), "{text:?} lacks {facts:?}");
        self.fails(&format!("verify --key public --signature sig {options} {file}"), 1, &text);
        text
    }
}

#[test]
fn the_curve_and_the_hash() {
    let desk = Desk::new();
    desk.generate("ecparam -genkey -name secp384r1");
    desk.openssl("dgst -sha384 -sign key -out sig message");
    let text = desk.assumes("", "message", Scheme::default(), &["ECDSA on P-384", "default hash, sha256"]);
    assert!(!text.contains("key file") && !text.contains("identifier"));
    desk.assumes("--hash sha512", "message", with_hash("sha512"), &["P-384 with sha512"]);
    desk.write("sig", [0; 96]);
    desk.assumes("", "message", Scheme::default(), &["r or s is 0", "P-384", "sha256"]);

    for (name, hash) in [("Ed25519", "sha512"), ("Ed448", "shake256")] {
        desk.generate(&format!("genpkey -algorithm {name}"));
        desk.openssl("pkeyutl -sign -inkey key -rawin -in message -out sig");
        desk.assumes("", "altered", Scheme::default(), &[&format!("{name} with {hash} and an empty context")]);
        desk.assumes("--prehash", "message", Scheme::default().with_prehash(), &[&format!("{name}ph")]);
        desk.assumes("--context-hex FF:00", "message", Scheme::default().with_context(&[255, 0]), &["'ff00' in hex"]);
    }
}

#[test]
fn the_identifier_of_sm2() {
    let desk = Desk::new();
    desk.generate("genpkey -algorithm SM2");
    desk.openssl("pkeyutl -sign -inkey key -rawin -in message -digest sm3 -pkeyopt distid:1234567812345678 -out sig");
    for options in ["", "--hash sm3", "--algorithm SM2", "--context 1234567812345678"] {
        desk.ours(&format!("verify --key public --signature sig {options} message"));
    }
    let plain = Scheme::default;
    desk.assumes("--hash sha256", "message", with_hash("sha256"), &["ECDSA on SM2", "the SM2 signature"]);
    desk.assumes("--context=", "message", plain().with_context(b""), &["an empty identifier", "1234567812345678"]);
    desk.fails("verify --key public --signature sig --algorithm SM2 --context= message", 1, "an empty identifier");
    desk.assumes("--context me", "message", plain().with_context(b"me"), &["identifier 'me'"]);
    assert!(!desk.assumes("", "altered", plain(), &["1234567812345678"]).contains("it holds"));
    desk.fails("verify --key public --signature sig --hash sha256 --context me message", 2, "leave out the hash");

    for (options, cure) in [("--context=", "--context ''"), ("--hash sha256", "--hash sha256")] {
        desk.ours(&format!("sign --key key {options} --output sig message"));
        desk.ours(&format!("verify --key public --signature sig {options} message"));
        desk.assumes("", "message", plain(), &["it holds"]);
        desk.fails("verify --key public --signature sig message", 1, cure);
    }
}

#[test]
fn that_a_digest_was_given() {
    let desk = Desk::new();
    desk.generate("ecparam -genkey -name prime256v1");
    desk.openssl("dgst -sha256 -sign key -out sig message");
    desk.write("digest", [0x80; 32]);
    desk.assumes("--digest", "digest", Scheme::default().with_digest_given(), &["P-256", "digest of 32 bytes"]);
}

#[test]
fn which_key_of_several() {
    let desk = Desk::new();
    desk.generate("ecparam -genkey -name prime256v1");
    desk.openssl("dgst -sha256 -sign other -out sig message");
    let (ours, theirs) = (desk.read("public"), desk.read("peer"));
    let [own, other, rsa] = ["-key key", "-key other", "-newkey rsa:1024 -nodes -keyout rsa"]
        .map(|key| desk.openssl(&format!("req -new -x509 {key} -subj /CN=test")));
    for (blocks, fact) in [
        ([&ours, &theirs], Some("the first of two keys")),
        ([&own, &other], Some("the first of two keys")),
        ([&other, &ours], Some("the second of two keys")),
        ([&own, &ours], None),
        ([&own, &rsa], None),
    ] {
        desk.write("public", blocks.map(Vec::as_slice).concat());
        assert_eq!(
            desk.assumes("", "message", Scheme::default(), fact.as_slice()).contains("key file"),
            fact.is_some()
        );
    }
}
