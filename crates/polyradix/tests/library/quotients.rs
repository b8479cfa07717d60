//! ristretto255 and decaf448 are never taken for the Edwards curves that they are built on.

use polyradix::{Curve, Error, PublicKey, Scheme, SecretKey};

fn pairs() -> [[Curve; 2]; 2] {
    [["ristretto255", "Ed25519"], ["decaf448", "Ed448"]].map(|names| names.map(|name| Curve::named(name).unwrap()))
}

#[test]
fn their_elements_mix_with_no_edwards_point() {
    for [quotient, edwards] in pairs() {
        assert!(quotient.is_quotient() && !edwards.is_quotient() && quotient != edwards);
        assert_ne!(quotient.identity(), edwards.identity());
        assert_eq!(quotient.identity().add(&edwards.identity()), Err(Error::CurveMismatch));
    }
}

#[test]
fn a_curve_file_keeps_them_apart() {
    for [quotient, edwards] in pairs() {
        let read = Curve::from_json(&quotient.to_json()).unwrap();
        assert_eq!((&read, read.hash_suite()), (&quotient, quotient.hash_suite()));
        let unmarked = Curve::from_json(&quotient.to_json().replace("rfc9496", "other")).unwrap();
        assert!(!unmarked.is_quotient() && unmarked.has_equation_of(&edwards));
    }
    let marked = Curve::named("P-256").unwrap().to_json().replacen('{', r#"{"encoding":"rfc9496","#, 1);
    assert!(Curve::from_json(&marked).unwrap_err().to_string().contains("of ristretto255 or decaf448"));
}

#[test]
fn their_keys_agree_on_an_element_and_have_no_files() {
    for [quotient, edwards] in pairs() {
        let [ours, theirs] = [3, 5].map(|k| SecretKey::from_bytes(&quotient, &[k]).unwrap());
        let expected = quotient.generator().unwrap().mul_vartime(&15.into()).to_bytes().unwrap();
        assert_eq!(ours.ecdh(&theirs.public_key()).unwrap().as_bytes(), expected);
        let other = SecretKey::generate(&edwards).unwrap().public_key();
        for (error, cause) in [
            (ours.to_pem().err(), "no key file"),
            (ours.public_key().to_der().err(), "no key file"),
            (ours.to_jwk(None).err(), quotient.name()),
            (quotient.for_key_files().err(), "no key file"),
            (ours.sign(b"", &Scheme::default()).err(), "no signature is defined"),
            (ours.ecdh(&other).err(), "another curve"),
            (PublicKey::decode_on(&quotient, &other.to_der().unwrap()).err(), "another curve"),
        ] {
            assert!(error.as_ref().is_some_and(|error| error.to_string().contains(cause)), "{error:?} for {cause}");
        }
    }
}
