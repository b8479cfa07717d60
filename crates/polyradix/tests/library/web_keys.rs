//! JSON Web Keys and their sets.

use crate::assert_refused;
use polyradix::{
    Algorithm, Curve, KeySet, PublicKey, Scheme, SecretKey, Xdh, XdhPublicKey, XdhSecretKey, sign_batch, verify_batch,
};
use serde_json::{Value, json};

fn key(name: &str) -> SecretKey {
    SecretKey::generate(&Curve::named(name).unwrap()).unwrap()
}

fn object(key: &SecretKey, kid: &str) -> Value {
    key.to_jwk(Some(kid)).unwrap().parse().unwrap()
}

#[test]
fn every_curve_of_jose_is_written_and_read_as_people_save_it() {
    for key in ["P-256", "P-384", "P-521", "secp256k1", "Ed25519", "Ed448"].map(key) {
        let (text, public) = (key.to_jwk(Some("a \"quoted\"\nname")).unwrap().to_string(), key.public_key());
        let utf16 = format!("\u{feff}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let pretty = format!("{:#}", text.parse::<Value>().unwrap()).replace('\n', "\r\n");
        let standard = text.replace('_', "/").replace("\"}", "==\"}");
        let texts = [format!("JWK='{text}'\n"), format!("{{\"keys\": [{text}]}}"), pretty, standard, text];
        for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(SecretKey::decode(&file).unwrap().to_bytes(), key.to_bytes());
            assert_eq!(PublicKey::decode(&file).as_ref(), Ok(&public));
        }
        assert_refused(SecretKey::decode(public.to_jwk(None).unwrap().as_bytes()), "has no d");
    }
    for key in [Xdh::X25519, Xdh::X448].map(|function| XdhSecretKey::generate(function).unwrap()) {
        assert_eq!(XdhSecretKey::decode(key.to_jwk(None).unwrap().as_bytes()).unwrap().to_bytes(), key.to_bytes());
        assert_eq!(XdhPublicKey::decode(key.public_key().to_jwk(None).unwrap().as_bytes()), Ok(key.public_key()));
    }
    assert_refused(key("SM2").to_jwk(None), "cannot be on the curve SM2");
}

#[test]
fn a_damaged_key_is_refused_without_quoting_its_secret() {
    let (good, other) = (object(&key("P-256"), "a"), object(&key("P-256"), "b"));
    let changed = |name: &str, value: &Value| {
        let mut object = good.clone();
        object[name] = value.clone();
        object.to_string()
    };
    for (text, cause) in [
        (changed("d", &other["d"]), "does not match"),
        (changed("y", &other["y"]), "not on the curve"),
        (changed("y", &Value::Null), "has no y"),
        (changed("x", &json!("a*b")), "not base64url"),
        (changed("crv", &json!("Ed25519")), "those of the type EC"),
        (changed("kty", &json!("RSA")), "type 'RSA'"),
        (changed("keys", &good["d"]), "wrong type"),
        (good.to_string().replace("\"kid\"", "\"x\""), "twice"),
        (good.to_string().replace('}', ""), "cut short"),
    ] {
        assert_refused(SecretKey::decode(text.as_bytes()), cause);
        assert!(
            !SecretKey::decode(text.as_bytes()).unwrap_err().to_string().contains(&good["d"].as_str().unwrap()[..8])
        );
    }
}

#[test]
fn a_set_skips_what_it_cannot_use_and_says_so_when_asked() {
    let keys = ["P-256", "Ed25519", "P-384"].map(key);
    let rsa = |kid| json!({"kty": "RSA", "kid": kid, "n": "AQAB", "e": "AQAB", "x5c": ["AA"]});
    let members = [
        rsa("old"),
        rsa("a"),
        object(&keys[0], "a"),
        object(&keys[1], "b"),
        object(&keys[1], "twin"),
        object(&keys[2], "twin"),
    ];
    let text = json!({"keys": members, "note": " ".repeat(2 << 20)}).to_string();
    let set = KeySet::decode(text.as_bytes()).unwrap();
    assert_eq!(set.ids().collect::<Vec<_>>(), ["a", "b", "twin", "twin"]);
    assert_eq!(set.public_key("a"), Ok(&keys[0].public_key()));
    assert_eq!(set.secret_key("b").unwrap().to_bytes(), keys[1].to_bytes());
    assert_refused(set.public_key("old"), "the key 'old' was skipped: the JSON Web Key has the type 'RSA'");
    assert_refused(set.public_key("twin"), "different keys have the kid");
    assert_refused(set.public_key("A"), "no key has the kid 'A'");
    assert_refused(PublicKey::decode(text.as_bytes()), "has 4 keys");
    let published = KeySet::decode(set.to_json().unwrap().as_bytes()).unwrap();
    assert_eq!(published.public_key("b"), set.public_key("b"));
    assert_refused(published.secret_key("b"), "has no d");
    assert_refused(KeySet::decode((text + &" ".repeat(14 << 20)).as_bytes()), "16 MiB");
    assert_refused(PublicKey::decode(br#"{"keys": []}"#), "empty");
}

/// The private key and the public one of a JWK with more members.
fn with_members(key: &SecretKey, members: Value) -> (SecretKey, PublicKey) {
    let mut object = object(key, "a");
    object.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    let text = object.to_string();
    (SecretKey::decode(text.as_bytes()).unwrap(), PublicKey::decode(text.as_bytes()).unwrap())
}

#[test]
fn the_alg_of_a_key_is_its_default_and_its_limit() {
    let (plain, es384) = (Scheme::default(), Scheme::default().with_algorithm(Algorithm::Es384));
    let free = key("P-384");
    let (secret, public) = with_members(&free, json!({"alg": "ES384"}));
    let signature = free.sign(b"pay", &es384).unwrap();
    assert_eq!(secret.sign(b"pay", &plain).as_ref(), Ok(&signature));
    assert_eq!(sign_batch(&[(&secret, b"pay")], &plain, 1).unwrap(), std::slice::from_ref(&signature));
    let weaker = free.sign(b"pay", &plain).unwrap();
    let rewritten = PublicKey::decode(public.to_jwk(None).unwrap().as_bytes()).unwrap();
    for key in [public.prepared(), secret.public_key(), rewritten, public] {
        assert_eq!(key.verify_reader(&b"pay"[..], &signature, &plain), Ok(()));
        let verdicts = verify_batch(&[(&key, b"pay", &signature), (&key, b"pay", &weaker)], &plain, 1).unwrap();
        assert!(matches!(verdicts[..], [Ok(()), Err(_)]));
        assert_refused(key.verify(b"pay", &weaker, &plain.clone().with_hash(Default::default())), "not sha256");
    }

    let schnorr = Scheme::default().with_algorithm(Algorithm::Bip340);
    let free = key("secp256k1");
    let (secret, public) = with_members(&free, json!({"alg": "ES256K"}));
    assert_refused(secret.sign(b"pay", &schnorr), "for ES256K alone");
    assert_refused(public.verify(b"pay", &free.sign(b"pay", &schnorr).unwrap(), &schnorr), "for ES256K alone");
    // One batch on one curve then holds two kinds of signature.
    let other = with_members(&free, json!({"alg": "BIP340"})).0;
    let singly = [&other, &secret].map(|key| key.sign(b"pay", &plain).unwrap());
    assert_eq!(sign_batch(&[(&other, b"pay"), (&secret, b"pay")], &plain, 1).unwrap(), singly);

    let secret = with_members(&key("Ed25519"), json!({"alg": "EdDSA"})).0;
    assert!(secret.sign(b"pay", &plain.clone().with_algorithm(Algorithm::Ed25519)).is_ok());
    assert_refused(secret.sign(b"pay", &plain.with_prehash()), "no prehash");
}

#[test]
fn a_key_serves_only_what_it_says() {
    let (free, plain) = (key("P-256"), Scheme::default().with_algorithm(Algorithm::Es256));
    let signature = free.sign(b"pay", &plain).unwrap();
    for (members, expected) in [
        (json!({}), [true, true, true, true]),
        (json!({"use": "sig"}), [true, true, false, false]),
        (json!({"alg": "ES256"}), [true, true, false, false]),
        (json!({"key_ops": ["sign"]}), [true, true, false, false]),
        (json!({"key_ops": ["verify"]}), [false, true, false, false]),
        (json!({"use": "enc"}), [false, false, true, true]),
        (json!({"alg": "ECDH-ES"}), [false, false, true, true]),
        (json!({"key_ops": ["deriveBits"]}), [false, false, true, true]),
        (json!({"key_ops": []}), [false, false, false, true]),
    ] {
        let (secret, public) = with_members(&free, members.clone());
        let found = [
            secret.sign(b"pay", &plain).is_ok(),
            public.verify(b"pay", &signature, &plain).is_ok(),
            secret.ecdh(&free.public_key()).is_ok(),
            free.ecdh(&public).is_ok(),
        ];
        assert_eq!(found, expected, "{members}");
    }
    let free = XdhSecretKey::generate(Xdh::X25519).unwrap();
    let text = free.to_jwk(None).unwrap().replacen('{', r#"{"use": "sig", "#, 1);
    assert_refused(XdhSecretKey::decode(text.as_bytes()).unwrap().ecdh(&free.public_key()), "its use is 'sig'");
    assert_refused(free.ecdh(&XdhPublicKey::decode(text.as_bytes()).unwrap()), "its use is 'sig'");
}

#[test]
fn the_published_set_keeps_all_that_is_public_and_nothing_else() {
    let mut ours = object(&key("P-256"), "a");
    ours.as_object_mut().unwrap().remove("kid");
    let d = ours["d"].take();
    let public = json!({"kid": "a", "use": "sig", "key_ops": ["verify"], "x5c": ["AA"], "issuer": {"name": "us"}});
    let rsa = json!({"kty": "RSA", "kid": "r", "n": "AQAB", "e": "AQAB", "use": "sig"});
    let joined = |parts: &[&Value]| {
        let members = parts.iter().flat_map(|part| part.as_object().unwrap().clone());
        Value::Object(members.filter(|(_, value)| !value.is_null()).collect())
    };
    let hidden = json!({"d": d, "key_ops": ["sign"], "backup": d, "privatePem": "x", "old": [{"d": "AQ"}]});
    let factors = json!({"d": "AQ", "p": "AQ", "q": "AQ", "dp": "AQ", "dq": "AQ", "qi": "AQ", "oth": [{"r": "AQ"}]});
    let members = [joined(&[&ours, &public, &hidden]), joined(&[&rsa, &factors]), json!({"kty": "oct", "k": "AQ"})];
    let publish = |set: Value| KeySet::decode(set.to_string().as_bytes()).unwrap().to_json();
    assert_eq!(
        publish(json!({"keys": members, "sequence": 3})).unwrap().parse::<Value>().unwrap(),
        json!({"keys": [joined(&[&ours, &public]), rsa], "sequence": 3})
    );
    assert_refused(publish(json!({"keys": [{"kty": "new", "z": "AQ"}]})), "whether its member 'z' may be published");
}

#[test]
fn one_odd_member_spoils_only_its_own_key() {
    let (good, koblitz) = (key("P-256"), key("secp256k1"));
    let changed = |key: &SecretKey, kid: &str, old: &str, new: &str| object(key, kid).to_string().replace(old, new);
    let members = [
        "null, 7, \"text\", []".into(),
        changed(&good, "seven", "\"seven\"", "7"),
        changed(&good, "ops", "\"kty\"", "\"key_ops\": \"verify\", \"kty\""),
        changed(&good, "twice", "\"kty\"", "\"use\": \"sig\", \"use\": \"enc\", \"kty\""),
        changed(&good, "vault", "\"EC\"", "\"EC-HSM\""),
        changed(&koblitz, "k", "secp256k1", "P-256K"),
    ];
    let set = KeySet::decode(format!("{{\"keys\": [{}]}}", members.join(",")).as_bytes()).unwrap();
    assert_eq!(set.ids().collect::<Vec<_>>(), ["vault", "k"]);
    assert_eq!([set.public_key("vault"), set.public_key("k")], [Ok(&good.public_key()), Ok(&koblitz.public_key())]);
    for (kid, cause) in [("7", "must be a string"), ("ops", "must be a list"), ("twice", "its use twice")] {
        assert_refused(set.public_key(kid), cause);
    }
}

#[test]
fn an_ed25519_seed_may_have_its_public_key_after_it() {
    let key = key("Ed25519");
    let mut both = [&key.to_bytes()[..], &key.public_key().point().to_bytes().unwrap()].concat();
    for read in [
        SecretKey::from_bytes(key.curve(), &both),
        SecretKey::decode(&both),
        SecretKey::decode(format!("{}\n", hex::encode(&both)).as_bytes()),
    ] {
        assert_eq!(read.unwrap().to_bytes(), key.to_bytes());
    }
    both[40] ^= 1;
    assert_refused(SecretKey::from_bytes(key.curve(), &both), "not a seed on Ed25519 and then its public key");
}
